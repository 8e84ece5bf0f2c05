//! Which campaign a request means.

use super::caller::Caller;
use super::parsed::NotDone;
use crate::referee::campaign::{Campaign, CampaignRows, Membership, load};
use crate::referee::failure::Failure;
use crate::referee::ids::CampaignId;
use crate::referee::instance::Referee;
use crate::referee::present::buttons::Action;
use crate::referee::protocol::{Origin, Reply};
use crate::referee::transaction::{CampaignTx, Change};
use crate::report::Weight;
use crate::rules::Registry;
use crate::rules::seam::{Refusal, Who};
use crate::store::{self, Connection, campaigns};
use crate::text::code;

enum Located {
    One(CampaignId),
    /// A DM from someone who is in all of these.
    Several(Vec<CampaignId>),
    Nothing(Refusal),
}

async fn search(db: &mut Connection, caller: &Caller<'_>) -> store::Result<Located> {
    if let Some(id) = caller.scope.campaign {
        return Ok(Located::One(id));
    }
    if let Some(channel) = caller.channel() {
        return Ok(match campaigns::in_channel(db, &channel.id).await? {
            Some(id) => Located::One(CampaignId(id)),
            None => Located::Nothing(Refusal::not_now(format!(
                "This channel has no campaign. Start one with {}, or find one with {}.",
                code("/campaign create"),
                code("/campaign list")
            ))),
        });
    }
    let memberships = Membership::all(db, &caller.person.person_id()).await?;
    Ok(meant_by_dm(&memberships, caller.needs.who))
}

fn meant_by_dm(memberships: &[Membership], who: Who) -> Located {
    let active = || memberships.iter().filter(|one| one.is_active());
    // A choice stands even if the command does not fit it: an order must never go to another war.
    if let Some(chosen) = active().find(|one| one.chosen) {
        return Located::One(chosen.campaign);
    }
    let fits = |one: &Membership| if who == Who::Gm { one.roles.gm } else { one.roles.player };
    let any_fits = active().any(fits);
    let ids: Vec<CampaignId> =
        active().filter(|one| fits(one) || !any_fits).map(|one| one.campaign).collect();
    match (&ids[..], memberships.iter().find(|one| one.has_role())) {
        ([only], _) => Located::One(*only),
        ([_, _, ..], _) => Located::Several(ids),
        ([], Some(ended)) => Located::One(ended.campaign),
        ([], None) => Located::Nothing(Refusal::not_now(format!(
            "You are in no campaign yet. Use {} in a campaign's channel, or see {}.",
            code("/join"),
            code("/help")
        ))),
    }
}

/// The campaign's id. Without one, the refusal says how to name it.
pub async fn id(
    db: &mut Connection,
    registry: &Registry,
    caller: &Caller<'_>,
) -> Result<CampaignId, NotDone> {
    match search(db, caller).await? {
        Located::One(id) => Ok(id),
        Located::Nothing(refusal) => Err(refusal.into()),
        Located::Several(ids) => {
            let why = "You are in several campaigns, so that was not taken. \
                       Pick the one that your DMs are for, and send it again.";
            let button = |campaign: Campaign| {
                Action::run("campaign use").button(campaign.id, campaign.state.name, Weight::Main)
            };
            let buttons = load::read_all(db, registry, ids).await?.into_iter().map(button);
            Err(NotDone::Refused(Box::new(
                Reply::from(Refusal::not_now(why)).with_buttons(buttons),
            )))
        }
    }
}

/// The campaign, only to be read, once the caller's rights are checked.
pub async fn read(
    db: &mut Connection,
    registry: &Registry,
    caller: &Caller<'_>,
) -> Result<Campaign, NotDone> {
    let id = id(db, registry, caller).await?;
    let campaign = load::read(db, registry, id).await?;
    caller.check_rights(&campaign)?;
    Ok(campaign)
}

/// The campaign, locked for a change, once the request is known to be new and its rights are
/// checked.
pub async fn lock(referee: &Referee, caller: &Caller<'_>) -> Result<Change, NotDone> {
    let mut db = referee.store().write().await?;
    let id = id(&mut db, referee.registry(), caller).await?;
    let rows = CampaignRows::lock(&mut db, &[id]).await?.pop();
    // The state is parsed while the database is at work.
    let open = async { rows.ok_or(Failure::Gone)?.open(referee.registry()) };
    let (is_new, campaign) =
        tokio::join!(campaigns::note_request(&mut db, caller.request_id, referee.now()), open);
    if !is_new? {
        return Err(NotDone::Repeat);
    }
    let campaign = campaign?;
    caller.check_rights(&campaign)?;
    let mut tx = CampaignTx::new(referee, campaign);
    tx.set_author(caller.person);
    super::old_text::admit(&mut tx, caller)?;
    Ok(Change { db, tx })
}

/// The campaign, if there is one that the caller may know of, for commands that can do without.
pub async fn if_any(
    db: &mut Connection,
    registry: &Registry,
    caller: &Caller<'_>,
) -> Result<Option<Campaign>, Failure> {
    let Located::One(id) = search(db, caller).await? else { return Ok(None) };
    let is_visible = |campaign: &Campaign| match caller.origin {
        Origin::Channel(_) => caller.channel_in_guild_of(campaign).is_some(),
        Origin::Dm => caller.member(campaign).is_some(),
    };
    match load::read(db, registry, id).await {
        Err(Failure::Gone) => Ok(None),
        loaded => Ok(Some(loaded?).filter(is_visible)),
    }
}

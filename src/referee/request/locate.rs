//! Which campaign a request means.

use super::caller::Caller;
use super::parsed::NotDone;
use crate::referee::campaign::{Campaign, Membership, listing, load};
use crate::referee::failure::Failure;
use crate::referee::ids::{CampaignId, GuildId};
use crate::referee::instance::Referee;
use crate::referee::present::buttons::Action;
use crate::referee::protocol::Reply;
use crate::report::Weight;
use crate::rules::Registry;
use crate::rules::seam::{Refusal, Who};
use crate::store::{self, Connection, campaigns};
use crate::text::code;

#[derive(Clone)]
pub enum Located {
    One(CampaignId),
    /// A DM from someone who is in all of these.
    Several(Vec<CampaignId>),
    Nothing(Refusal),
}

pub async fn search(db: &mut Connection, caller: &Caller<'_>) -> store::Result<Located> {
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

/// The guild whose share of the threads a request uses: its own, or for a DM its campaign's.
pub async fn guild(
    db: &mut Connection,
    caller: &Caller<'_>,
    found: &Located,
) -> store::Result<GuildId> {
    let id = match (caller.channel(), found) {
        (Some(channel), _) => return Ok(channel.guild_id()),
        (None, Located::One(id)) => Some(id),
        (None, Located::Several(ids)) => ids.first(),
        (None, Located::Nothing(_)) => None,
    };
    let Some(id) = id else { return Ok(GuildId::default()) };
    Ok(campaigns::guild_of(db, id.0).await?.map(GuildId).unwrap_or_default())
}

/// The campaign, once the caller's rights are checked. Without one, the refusal says how to name it.
pub async fn open(
    referee: &Referee,
    caller: &Caller<'_>,
    found: &Located,
) -> Result<Campaign, NotDone> {
    match found {
        Located::One(id) => {
            let campaign = load::open(referee, *id).await?;
            caller.check_rights(&campaign)?;
            Ok(campaign)
        }
        Located::Nothing(refusal) => Err(refusal.clone().into()),
        Located::Several(ids) => {
            let why = "You are in several campaigns, so that was not taken. \
                       Pick the one that your DMs are for, and send it again.";
            let own = listing::of(referee, &caller.person.person_id()).await?;
            let buttons = own.into_iter().filter(|one| ids.contains(&one.id));
            let buttons = buttons
                .map(|one| Action::run("campaign use").button(one.id, one.name, Weight::Main));
            Err(NotDone::Refused(Box::new(
                Reply::from(Refusal::not_now(why)).with_buttons(buttons),
            )))
        }
    }
}

/// The campaign, if there is one that the caller may know of, for commands that can do without.
pub async fn if_any(
    db: &mut Connection,
    registry: &Registry,
    caller: &Caller<'_>,
) -> Result<Option<Campaign>, Failure> {
    let Located::One(id) = search(db, caller).await? else { return Ok(None) };
    let is_visible = |campaign: &Campaign| caller.may_know(campaign);
    match load::read(db, registry, id).await {
        Err(Failure::Gone) => Ok(None),
        loaded => Ok(Some(loaded?).filter(is_visible)),
    }
}

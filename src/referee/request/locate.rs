//! Which campaign a request means.

use super::caller::Caller;
use super::parsed::NotDone;
use crate::referee::campaign::{Campaign, Membership, Status, listing, load};
use crate::referee::failure::Failure;
use crate::referee::ids::{CampaignId, GuildId};
use crate::referee::instance::Referee;
use crate::referee::present::buttons::Action;
use crate::referee::present::{cards, practice};
use crate::referee::protocol::{Channel, Reply};
use crate::report::Weight;
use crate::rules::Registry;
use crate::rules::seam::{Refusal, Who};
use crate::store::campaigns::PRACTICE_GUILD;
use crate::store::{self, Connection, campaigns, presence};
use crate::text::{bold, channel, code, small};

/// How many other campaigns are offered to someone whose own takes no orders.
const MAX_OFFERED: usize = 5;

#[derive(Clone)]
pub enum Located {
    One(CampaignId),
    /// A DM from someone who is in all of these.
    Several(Vec<CampaignId>),
    Nothing(Refusal),
}

pub async fn search(db: &mut Connection, caller: &Caller<'_>) -> store::Result<Located> {
    Ok(search_past_practice(db, caller).await?.0)
}

/// The same, and whether it is a typed DM that the caller's practice game was not given.
pub async fn search_past_practice(
    db: &mut Connection,
    caller: &Caller<'_>,
) -> store::Result<(Located, bool)> {
    if let Some(id) = caller.scope.campaign {
        return Ok((Located::One(id), false));
    }
    if caller.channel().is_some() {
        let found = match here(db, caller).await? {
            Some(id) => Located::One(id),
            None => Located::Nothing(Refusal::not_now(format!(
                "This channel has no campaign. Start one with {}, or find one with {}.",
                code("/campaign create"),
                code("/campaign list")
            ))),
        };
        return Ok((found, false));
    }
    let person = caller.person.person_id();
    let mut real = Membership::all(db, &person).await?;
    let practice = real.extract_if(.., |one| one.is_practice).last();
    let found = meant_by_dm(&real, caller.needs.who);
    let is_for_a_gm = caller.needs.who == Who::Gm && real.iter().any(|one| one.roles.gm);
    let Some(practice) = practice.filter(|_| !is_for_a_gm) else { return Ok((found, false)) };
    if Membership::at_war_until(db, &person).await? <= caller.sent {
        return Ok((Located::One(practice.campaign), false));
    }
    Ok(match found {
        Located::Nothing(_) => {
            let why = "That was not taken: it may be meant for the war that you were in, and you \
                       have no part there now. For a day, play your practice game by its buttons.";
            (Located::Nothing(Refusal::not_now(why)), false)
        }
        found => (found, !practice.ended),
    })
}

/// The campaign of the caller's channel or room. A thread that has none of its own has its channel's.
pub async fn here(db: &mut Connection, caller: &Caller<'_>) -> store::Result<Option<CampaignId>> {
    let channels: Vec<&str> = caller.channel_ids().collect();
    for channel in channels {
        if let Some(id) = campaigns::in_channel(db, channel).await? {
            return Ok(Some(CampaignId(id)));
        }
    }
    Ok(None)
}

/// Tells someone who is practising too where their order went.
pub fn note_real_war(reply: &mut Reply, campaign: &Campaign) {
    let name = bold(&campaign.state.name);
    let note =
        small(format!("That was for {name}, your real war. Practice takes only its buttons."));
    reply.message.text = format!("{}\n{note}", reply.message.text).trim_start().to_owned();
}

fn meant_by_dm(memberships: &[Membership], who: Who) -> Located {
    // A choice stands even if the command does not fit it: an order must never go to another war.
    if let Some(chosen) = memberships.iter().find(|one| one.is_active() && one.chosen) {
        return Located::One(chosen.campaign);
    }
    // Anyone can name a person in an import, so it counts only if they play nowhere else.
    let plays = memberships.iter().any(|one| one.is_active() && !one.muted);
    let active = || memberships.iter().filter(|one| one.is_active() && !(plays && one.muted));
    let latest = memberships.iter().filter(|one| one.has_role()).min_by_key(|one| one.muted);
    let fits = |one: &Membership| if who == Who::Gm { one.roles.gm } else { one.roles.player };
    let any_fits = active().any(fits);
    let ids: Vec<CampaignId> =
        active().filter(|one| fits(one) || !any_fits).map(|one| one.campaign).collect();
    // A watcher's DM is for the latest war that they watch, unless they have a part in any.
    let watched = memberships.iter().filter(|one| one.roles.watcher && who == Who::Anyone);
    let watched = watched.min_by_key(|one| one.ended).filter(|one| !one.ended || latest.is_none());
    match (&ids[..], watched.or(latest)) {
        ([only], _) => Located::One(*only),
        ([_, _, ..], _) => Located::Several(ids),
        ([], Some(other)) => Located::One(other.campaign),
        ([], None) if memberships.iter().any(|one| one.roles.watcher && !one.ended) => {
            let why = format!(
                "You are watching, and so give no orders. You can write {} or {}, or use {}.",
                code("status"),
                code("map"),
                code("/ask")
            );
            Located::Nothing(Refusal::not_yours(why))
        }
        ([], None) => Located::Nothing(Refusal::not_now(format!(
            "You are in no campaign yet. Use {} in a campaign's channel, or see {}.",
            code("/join"),
            code("/help")
        ))),
    }
}

/// The guild whose share of the threads a request uses: its own, or for a DM or a practice game its
/// campaign's.
pub async fn guild(
    db: &mut Connection,
    caller: &Caller<'_>,
    found: &Located,
) -> store::Result<GuildId> {
    let id = match (caller.channel(), found) {
        (Some(_), _) => caller.scope.campaign,
        (None, Located::One(id)) => Some(*id),
        (None, Located::Several(ids)) => ids.first().copied(),
        (None, Located::Nothing(_)) => None,
    };
    let own = match id {
        Some(id) => campaigns::guild_of(db, id.0).await?.map(GuildId).unwrap_or_default(),
        None => GuildId::default(),
    };
    Ok(caller.channel().filter(|_| own.0 != PRACTICE_GUILD).map_or(own, Channel::guild_id))
}

/// The campaign, once the caller's rights are checked. Without one, the refusal says how to name it.
pub async fn open(
    referee: &Referee,
    caller: &Caller<'_>,
    found: &Located,
) -> Result<Campaign, NotDone> {
    match found {
        Located::One(id) => {
            let campaign = match load::open(referee, *id).await {
                Err(Failure::Gone) if caller.pressed() && caller.channel().is_none() => {
                    return Err(gone().into());
                }
                loaded => loaded?,
            };
            need_fit_for_practice(caller, &campaign)?;
            caller.check_rights(&campaign)?;
            need_at_home(referee, caller, &campaign).await?;
            caller.reach(&campaign);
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

fn gone() -> Refusal {
    Refusal::not_now(format!(
        "That campaign has been deleted. If it was a practice game, it was ended, replaced or left \
         idle: {} starts another.",
        code("/practice")
    ))
}

/// Refuses a GM's command in a practice game, and an order after its end, with what to do instead.
fn need_fit_for_practice(caller: &Caller, campaign: &Campaign) -> Result<(), NotDone> {
    let is_over = campaign.state.status == Status::Ended;
    let why = match caller.needs.who {
        _ if !campaign.is_practice() || !caller.may_know(campaign) => return Ok(()),
        Who::Gm => "A practice game has no GM.".to_owned(),
        Who::Player | Who::PlayerOrGm if is_over => {
            format!("This practice game is over. {}.", cards::verdict(campaign))
        }
        _ => return Ok(()),
    };
    let next =
        if is_over { practice::again_button(campaign) } else { practice::end_button(campaign.id) };
    let reply = Reply::from(Refusal::not_now(why)).with_buttons([next, practice::menu_button()]);
    Err(NotDone::Refused(Box::new(reply)))
}

/// Whether a campaign's channel has been deleted, or its guild has removed the bot.
pub async fn is_stranded(db: &mut Connection, campaign: &Campaign) -> store::Result<bool> {
    Ok(presence::is_gone(db, &campaign.channel.0).await?
        || presence::is_gone(db, &campaign.guild.0).await?)
}

/// Refuses an order for a campaign that has moved, or that can only move: the war that goes on would
/// not have it. A GM can still export, resume, end and delete it.
async fn need_at_home(
    referee: &Referee,
    caller: &Caller<'_>,
    campaign: &Campaign,
) -> Result<(), NotDone> {
    let (needs, name) = (caller.needs, bold(&campaign.state.name));
    let is_order = matches!(needs.who, Who::Player | Who::PlayerOrGm);
    let is_upkeep = needs.rescue || (!is_order && !caller.pressed() && caller.is_gm(campaign));
    let mut why = match &campaign.state.moved {
        Some(moved) if !is_upkeep => format!(
            "That was not taken, since {name} has moved to {}. Play there. If it is not there, the \
             GM can import it again, or use {} in its old channel.",
            channel(&moved.to.0),
            code(if campaign.state.started { "/gm resume" } else { "/campaign start" }),
        ),
        None if is_order
            && campaign.state.status == Status::Paused
            && is_stranded(&mut *referee.store().read().await?, campaign).await? =>
        {
            format!(
                "That was not taken, since {name} has lost its channel or its server. It is paused \
                 until its GM brings it back or moves it."
            )
        }
        _ => return Ok(()),
    };
    let all = listing::of(referee, &caller.person.person_id()).await?;
    let mut buttons = Vec::new();
    for other in all.into_iter().filter(|one| one.id != campaign.id).take(MAX_OFFERED) {
        why +=
            &format!("\nYou are also in {} in {}.", bold(&other.name), channel(&other.channel.0));
        let label = format!("DMs to {}", other.name);
        buttons.push(Action::run("campaign use").button(other.id, label, Weight::Quiet));
    }
    Err(NotDone::Refused(Box::new(Reply::from(Refusal::not_now(why)).with_buttons(buttons))))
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

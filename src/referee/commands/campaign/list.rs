//! `/campaign list` and `use`.

use futures_util::{StreamExt, stream};

use crate::referee::campaign::{Campaign, Membership, load};
use crate::referee::ids::CampaignId;
use crate::referee::instance::Referee;
use crate::referee::present::buttons::Action;
use crate::referee::protocol::Reply;
use crate::referee::request::{Caller, Handled, NotDone, ParsedRequest};
use crate::report::{Message, Weight};
use crate::rules::seam::Card;
use crate::store::{Timed, campaigns, people};
use crate::text::{bold, channel, code, names};

/// How many channels the front end is asked about at once.
const ASKED_AT_ONCE: usize = 5;

pub async fn list(referee: &Referee, request: &ParsedRequest<'_>) -> Result<Handled, NotDone> {
    let (registry, caller) = (referee.registry(), &request.caller);
    let (mut db, person) = (referee.store().read().await?, caller.person.person_id());
    let own = load::active_of(&mut db, registry, &person).await?;
    let chosen = Membership::all(&mut db, &person).await?.into_iter().find(|one| one.chosen);
    let line = |campaign: &Campaign| {
        let seat = caller.member(campaign).map(|member| {
            campaign.seat_of(member).map_or("GM".to_owned(), |seat| campaign.title_of(seat))
        });
        let stage =
            if campaign.state.started { campaign.game.title() } else { "open to join".to_owned() };
        let is_chosen = chosen.is_some_and(|chosen| chosen.campaign == campaign.id);
        let dms = is_chosen.then(|| "your DMs go here".to_owned());
        let facts: Vec<String> = [stage].into_iter().chain(seat).chain(dms).collect();
        format!(
            "{} in {}: {}",
            bold(&campaign.state.name),
            channel(&campaign.channel.0),
            facts.join(", ")
        )
    };
    let in_guild = match caller.channel() {
        Some(here) => campaigns::live_in_guild(&mut db, &here.guild).await?,
        None => Vec::new(),
    };
    let others =
        in_guild.into_iter().map(CampaignId).filter(|id| own.iter().all(|own| own.id != *id));
    let others = load::read_all(&mut db, registry, others.collect()).await?;
    drop(db);
    let others = visible_lines(referee, caller, others).await;
    let mut card = Card::new("Campaigns")
        .field("Yours", own.iter().map(line))
        .field("Others on this server", others);
    if card.fields.is_empty() {
        card = card.line(format!("None yet. {} starts one.", code("/campaign create")));
    }
    let button = |campaign: &Campaign| {
        let label = format!("DMs to {}", campaign.state.name);
        Action::run("campaign use").button(campaign.id, label, Weight::Quiet)
    };
    let buttons = if own.len() > 1 { own.iter().map(button).collect() } else { Vec::new() };
    Ok(Handled::Reply(Message::card(card).with_buttons(buttons).into()))
}

/// A line for each of these campaigns, but for those in a private thread that the caller is not
/// writing from.
async fn visible_lines(referee: &Referee, caller: &Caller<'_>, all: Vec<Campaign>) -> Vec<String> {
    let front_end = referee.front_end();
    let mut lines = Vec::new();
    for campaign in all {
        let asked = front_end.clone().filter(|_| !caller.may_know(&campaign));
        let (id, status) = (campaign.channel.0, campaign.state.status.name());
        lines.push(async move {
            let is_private = match asked {
                Some(front_end) => front_end.is_private(&id).await,
                None => false,
            };
            // The caller may be unable to see its channel, so only Discord's own link names it.
            (!is_private).then(|| format!("{}: {status}", channel(&id)))
        });
    }
    let lines: Vec<Option<String>> = stream::iter(lines).buffered(ASKED_AT_ONCE).collect().await;
    lines.into_iter().flatten().collect()
}

/// Chooses the campaign that the caller's DMs go to. If it is not clear which, it lists them.
pub async fn use_for_dms(
    referee: &Referee,
    request: &ParsedRequest<'_>,
) -> Result<Handled, NotDone> {
    let caller = &request.caller;
    let (mut db, person) = (referee.store().read().await?, caller.person.person_id());
    let own = load::active_of(&mut db, referee.registry(), &person).await?;
    let here = match caller.channel() {
        Some(here) => campaigns::in_channel(&mut db, &here.id).await?.map(CampaignId),
        None => None,
    };
    drop(db);
    let chosen = match request.command.get("name") {
        Some(name) => {
            let names = own.iter().map(|campaign| &campaign.state.name);
            own.get(names::position("campaign of yours", name, names)?)
        }
        None if own.len() == 1 => own.first(),
        None => own.iter().find(|campaign| Some(campaign.id) == caller.scope.campaign.or(here)),
    };
    let Some(chosen) = chosen else { return list(referee, request).await };
    let mut db = referee.store().write().await?;
    people::choose(&mut db, &person.0, chosen.id.0).await?;
    db.commit().timed().await?;
    Ok(Handled::Reply(Reply::text(format!("✅ Your DMs now go to {}.", bold(&chosen.state.name)))))
}

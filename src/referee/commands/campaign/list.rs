//! `/campaign list` and `use`.

use futures_util::{StreamExt, stream};

use crate::referee::campaign::listing::{self, Listing};
use crate::referee::campaign::{Membership, load};
use crate::referee::failure::Failure;
use crate::referee::instance::Referee;
use crate::referee::present::buttons::Action;
use crate::referee::present::practice;
use crate::referee::protocol::Reply;
use crate::referee::request::{Caller, Handled, NotDone, ParsedRequest, locate};
use crate::report::{Message, Weight};
use crate::rules::seam::Card;
use crate::store::{Timed, campaigns, people};
use crate::text::{bold, channel, code, names};

/// How many channels the front end is asked about at once.
const ASKED_AT_ONCE: usize = 5;

async fn own(referee: &Referee, caller: &Caller<'_>) -> Result<Vec<Listing>, Failure> {
    listing::active_of(referee, &caller.person.person_id(), |id| load::on_worker(referee, id)).await
}

pub async fn list(referee: &Referee, request: &ParsedRequest<'_>) -> Result<Handled, NotDone> {
    let own = own(referee, &request.caller).await?;
    let line = |campaign: &Listing| {
        let facts = [
            campaign.turn.as_deref().unwrap_or("open to join"),
            campaign.seat.as_deref().unwrap_or("GM"),
        ];
        let dms = if campaign.chosen { ", your DMs go here" } else { "" };
        let (name, place) = (bold(&campaign.name), channel(&campaign.channel.0));
        format!("{name} in {place}: {}{dms}", facts.join(", "))
    };
    let others = others(referee, &request.caller, &own).await?;
    let person = request.caller.person.person_id();
    let game = Membership::practice(&mut *referee.store().read().await?, &person).await?;
    let game = game.filter(|game| !game.ended).map(|game| game.campaign);
    let practising = game.map(|_| "A practice game against the computer".to_owned());
    let mut card = Card::new("Campaigns")
        .field("Yours", own.iter().map(line).chain(practising))
        .field("Others on this server", others);
    if card.fields.is_empty() {
        card = card.line(format!("None yet. {} starts one.", code("/campaign create")));
    }
    let button = |campaign: &Listing| {
        let label = format!("DMs to {}", campaign.name);
        Action::run("campaign use").button(campaign.id, label, Weight::Quiet)
    };
    let buttons = if own.len() > 1 { own.iter().map(button).collect() } else { Vec::new() };
    let back = game.map(|game| practice::card_link(game, "My practice game"));
    Ok(Handled::Reply(Message::card(card).with_buttons(back.into_iter().chain(buttons)).into()))
}

/// A line for each other campaign of the caller's guild, but for those in a private thread that the
/// caller is not writing from.
async fn others(
    referee: &Referee,
    caller: &Caller<'_>,
    own: &[Listing],
) -> Result<Vec<String>, Failure> {
    let Some(here) = caller.channel() else { return Ok(Vec::new()) };
    let all = campaigns::live_channels(&mut *referee.store().read().await?, &here.guild).await?;
    let mut lines = Vec::new();
    for (_, id, status) in all.into_iter().filter(|it| own.iter().all(|own| own.id.0 != it.0)) {
        let asked = referee.front_end().filter(|_| !caller.surely_sees(&id));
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
    Ok(lines.into_iter().flatten().collect())
}

/// Chooses the campaign that the caller's DMs go to. If it is not clear which, it lists them.
pub async fn use_for_dms(
    referee: &Referee,
    request: &ParsedRequest<'_>,
) -> Result<Handled, NotDone> {
    let caller = &request.caller;
    let (own, person) = (own(referee, caller).await?, caller.person.person_id());
    let mut db = referee.store().read().await?;
    let here = locate::here(&mut db, caller).await?;
    drop(db);
    let chosen = match request.command.get("name") {
        Some(name) => {
            let names = own.iter().map(|campaign| &campaign.name);
            own.get(names::position("campaign of yours", name, names)?)
        }
        None if own.len() == 1 => own.first(),
        None => own.iter().find(|campaign| Some(campaign.id) == caller.scope.campaign.or(here)),
    };
    let Some(chosen) = chosen else { return list(referee, request).await };
    let mut db = referee.store().write().await?;
    people::choose(&mut db, &person.0, chosen.id.0).await?;
    db.commit().timed().await?;
    Ok(Handled::Reply(Reply::text(format!("✅ Your DMs now go to {}.", bold(&chosen.name)))))
}

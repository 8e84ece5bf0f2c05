//! `/history`.

use crate::ledger::{Act, Entry};
use crate::referee::campaign::{Campaign, log};
use crate::referee::failure::Failure;
use crate::referee::instance::Referee;
use crate::referee::present::buttons::Action;
use crate::referee::present::past::{self, actor_name, gm_act, turn_name, without_copies};
use crate::referee::protocol::Reply;
use crate::referee::request::ParsedRequest;
use crate::report::{Attachment, Message, Weight, merged};
use crate::rules::seam::{Audience, Card, Refusal, Viewer};
use crate::store::Connection;
use crate::store::history::turn_snapshots;
use crate::text::bold;

pub async fn history(
    _: &Referee,
    db: &mut Connection,
    campaign: &Campaign,
    request: &ParsedRequest<'_>,
) -> Result<Reply, Failure> {
    let (viewer, now) = (request.caller.map_viewer(campaign), campaign.game.turn());
    let (first, last) = match request.command.number("turn")? {
        Some(turn) if turn > now => {
            let why = format!("That turn has not come yet. The latest is {now}.");
            return Err(Refusal::not_now(why).into());
        }
        Some(turn) => (turn, turn),
        None => (now.saturating_sub(1), now),
    };
    let mut hears = vec![Audience::All];
    if let Viewer::Seat(seat) = viewer {
        let rooms = campaign.rooms_of(seat, &campaign.game.rooms());
        hears.extend(rooms.into_iter().map(Audience::Room).chain([Audience::Seat(seat)]));
    }
    let entries = log::entries(db, campaign, first..=last).await?;
    let last_of_first =
        entries.iter().filter(|(_, entry)| entry.turn == first).map(|(number, _)| *number).max();
    let cards = entries.into_iter().flat_map(|(_, entry)| heard(campaign, viewer, &hears, entry));
    let mut message = Message::cards(merged(cards));
    let since = if last > first { ", and since" } else { "" };
    message.text = format!("📖 {}{since}", bold(turn_name(campaign, first)));
    if message.cards.is_empty() {
        message.cards.push(Card::note("Nothing that you know of has happened."));
    }

    // The map as that turn ended is the first one kept after its last entry.
    let snapshots = turn_snapshots(db, campaign.id.0).await?;
    let after =
        snapshots.iter().find(|(number, _)| last_of_first.is_some_and(|last| *number > last));
    if let Some(&(snapshot, _)) = after.or(snapshots.last()) {
        message = message.with(Attachment::Map { campaign: campaign.id.0, snapshot, viewer });
    }
    let step = |turn: u32, label: String| {
        Action::run(format!("history turn:{turn}")).button(campaign.id, label, Weight::Quiet)
    };
    let back =
        first.checked_sub(1).map(|turn| step(turn, format!("◀ {}", turn_name(campaign, turn))));
    let on = (last < now).then(|| step(first + 1, format!("{} ▶", turn_name(campaign, first + 1))));
    Ok(message.with_buttons(back.into_iter().chain(on)).into())
}

/// What one viewer was told in an entry, their own orders included.
fn heard(campaign: &Campaign, viewer: Viewer, hears: &[Audience], entry: Entry) -> Vec<Card> {
    let all = viewer == Viewer::Gm;
    let act = match &entry.act {
        Act::Order { by, text, .. } if all || by.viewer() == viewer => {
            Some(format!("📝 {}: {text}", bold(actor_name(campaign, *by))))
        }
        Act::Letter { from, to, text } if all || Viewer::Seat(*from) == viewer => Some(format!(
            "✉️ {} to {}: {text}",
            bold(campaign.title_of(*from)),
            bold(campaign.title_of(*to))
        )),
        act @ Act::Edit { .. } if all => gm_act(act).map(|line| format!("📋 {line}")),
        _ => None,
    };
    let mut cards: Vec<Card> = act.map(Card::note).into_iter().collect();
    let told = entry.events.into_iter().filter(|event| all || hears.contains(&event.to));
    for event in without_copies(told.collect()) {
        let card = if all { past::with_audience(campaign, event) } else { event.card };
        if cards.last() != Some(&card) {
            cards.push(card);
        }
    }
    cards
}

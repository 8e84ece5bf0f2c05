//! Reading the log back, and `/history`.

use std::ops::RangeInclusive;

use super::{Ask, looking};
use crate::ledger::{Act, Entry};
use crate::referee::action::Action;
use crate::referee::campaign::{Campaign, Phrasebook};
use crate::referee::{Failure, Reply};
use crate::report::{Attachment, Message, Weight, merged};
use crate::rules::Registry;
use crate::rules::seam::{Actor, Audience, Card, Event, Game, Refusal, Viewer};
use crate::store::Connection;
use crate::store::history::{self, SnapshotRow};
use crate::text::{bold, list};

/// The entries of these turns, with their numbers.
pub async fn entries(
    db: &mut Connection,
    campaign: &Campaign,
    turns: RangeInclusive<u32>,
) -> Result<Vec<(i64, Entry)>, Failure> {
    let rows = history::entries(db, campaign.id, turns).await?;
    let bodies: Vec<&String> = rows.iter().map(|row| &row.body).collect();
    let words = Phrasebook::fetch(db, campaign.id, &campaign.members, bodies).await?;
    rows.iter().map(|row| Ok((row.number, serde_json::from_str(&words.fill(&row.body))?))).collect()
}

pub async fn snapshot(
    db: &mut Connection,
    registry: &Registry,
    campaign: &Campaign,
    number: i64,
) -> Result<Box<dyn Game>, Failure> {
    let row = history::snapshot(db, campaign.id, number).await?.ok_or(Failure::Gone)?;
    open(db, registry, campaign, row).await
}

pub async fn open(
    db: &mut Connection,
    registry: &Registry,
    campaign: &Campaign,
    row: SnapshotRow,
) -> Result<Box<dyn Game>, Failure> {
    let words = Phrasebook::fetch(db, campaign.id, &campaign.members, [&row.game]).await?;
    Ok(registry.load(campaign.game.info().name, &words.fill(&row.game))?)
}

pub fn turn_name(campaign: &Campaign, turn: u32) -> String {
    if turn == 0 {
        "Setting up".to_owned()
    } else {
        format!("{} {turn}", campaign.game.info().turn_word)
    }
}

pub fn giver(campaign: &Campaign, by: Actor) -> String {
    match by {
        Actor::Seat(seat) => campaign.title_of(seat),
        Actor::Gm => "The GM".to_owned(),
    }
}

/// A GM's act in full, which may be more than the players were told.
pub fn gm_act(act: &Act) -> Option<String> {
    Some(match act {
        Act::Edit { name, field, value, .. } => format!("The GM set {name}'s {field} to {value}."),
        Act::SetDice { dice } => format!("The GM set the next dice: {}.", list(dice)),
        Act::Close { by_gm: true, .. } => "The GM closed a window early.".to_owned(),
        Act::Undo => "The GM undid the last close.".to_owned(),
        Act::Import { .. } => "The campaign was imported, and its dice got a new seed.".to_owned(),
        Act::Gm { what } => what.clone(),
        _ => return None,
    })
}

/// For one reader of them all: without the copies that seats got of what a room or everyone was
/// told.
pub fn without_copies(events: Vec<Event>) -> Vec<Event> {
    let (own, shared): (Vec<_>, Vec<_>) =
        events.iter().partition(|event| matches!(event.to, Audience::Seat(_)));
    let copies: Vec<_> = own
        .into_iter()
        .filter(|own| shared.iter().any(|event| event.card == own.card))
        .cloned()
        .collect();
    events.into_iter().filter(|event| !copies.contains(event)).collect()
}

/// What one viewer was told in an entry, their own orders included.
fn heard(campaign: &Campaign, viewer: Viewer, hears: &[Audience], entry: Entry) -> Vec<Card> {
    let all = viewer == Viewer::Gm;
    let act = match &entry.act {
        Act::Order { by, text, .. } if all || by.viewer() == viewer => {
            Some(format!("📝 {}: {text}", bold(giver(campaign, *by))))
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
    for event in without_copies(
        entry.events.into_iter().filter(|event| all || hears.contains(&event.to)).collect(),
    ) {
        let card = match event.to {
            to if all && to != Audience::All => {
                event.card.footer(format!("Told to {}", campaign.audience_name(to)))
            }
            _ => event.card,
        };
        if cards.last() != Some(&card) {
            cards.push(card);
        }
    }
    cards
}

pub async fn history(
    db: &mut Connection,
    campaign: &Campaign,
    ask: &Ask<'_>,
) -> Result<Reply, Failure> {
    let (viewer, now) = (looking::hindsight(campaign, ask), campaign.game.turn());
    let turns = match ask.command().number("turn")? {
        Some(turn) if turn > now => {
            return Err(Refusal::not_now(format!(
                "That turn has not come yet. The latest is {now}."
            ))
            .into());
        }
        Some(turn) => turn..=turn,
        None => now.saturating_sub(1)..=now,
    };
    let mut hears = vec![Audience::All];
    if let Viewer::Seat(seat) = viewer {
        hears.extend(
            campaign.rooms_of(seat, &campaign.game.rooms()).into_iter().map(Audience::Room),
        );
        hears.push(Audience::Seat(seat));
    }
    let (first, entries) = (*turns.start(), entries(db, campaign, turns.clone()).await?);
    let last_of_first =
        entries.iter().filter(|(_, entry)| entry.turn == first).map(|(number, _)| *number).max();
    let cards = entries.into_iter().flat_map(|(_, entry)| heard(campaign, viewer, &hears, entry));
    let mut message = Message::cards(merged(cards));
    let since = if turns.end() > turns.start() { ", and since" } else { "" };
    message.text = format!("📖 {}{since}", bold(turn_name(campaign, first)));
    if message.cards.is_empty() {
        message.cards.push(Card::note("Nothing that you know of has happened."));
    }
    // The map as that turn ended is the first one kept after its last entry.
    let snapshots = history::turn_snapshots(db, campaign.id).await?;
    let after = snapshots
        .iter()
        .find(|(number, _)| last_of_first.is_some_and(|last| *number > last))
        .or(snapshots.last());
    message.attachments.extend(after.map(|(snapshot, _)| Attachment::Map {
        campaign: campaign.id,
        snapshot: *snapshot,
        viewer,
    }));
    let step = |turn: u32, label: String| {
        Action::run(format!("history turn:{turn}")).button(campaign.id, label, Weight::Quiet)
    };
    let back =
        first.checked_sub(1).map(|turn| step(turn, format!("◀ {}", turn_name(campaign, turn))));
    let on = (*turns.end() < now)
        .then(|| step(first + 1, format!("{} ▶", turn_name(campaign, first + 1))));
    Ok(message.with_buttons(back.into_iter().chain(on)).into())
}

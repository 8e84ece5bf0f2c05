//! Reading the log back: `/history`, and the chronicle.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::{Ask, looking};
use crate::ledger::{Act, Entry, commitment};
use crate::referee::action::Action;
use crate::referee::campaign::{Campaign, Phrasebook};
use crate::referee::{Failure, Reply};
use crate::report::chronicle::{self, Chronicle, Fortune, Told};
use crate::report::{Attachment, Message, Weight, merged};
use crate::rules::Registry;
use crate::rules::seam::{Actor, Audience, Card, Drawing, Game, Refusal, Viewer};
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

fn turn_name(campaign: &Campaign, turn: u32) -> String {
    if turn == 0 { "Setting up".to_owned() } else { format!("{} {turn}", campaign.game.info().turn_word) }
}

fn giver(campaign: &Campaign, by: Actor) -> String {
    match by {
        Actor::Seat(seat) => campaign.title_of(seat),
        Actor::Gm => "The GM".to_owned(),
    }
}

/// A GM's act in full, which may be more than the players were told.
fn gm_act(act: &Act) -> Option<String> {
    Some(match act {
        Act::Edit { name, field, value, .. } => format!("The GM set {name}'s {field} to {value}."),
        Act::Option { name, value } => format!("The GM set the option {name} to {value}."),
        Act::SetDice { dice } => format!("The GM set the next dice: {}.", list(dice)),
        Act::Close { by_gm: true, .. } => "The GM closed a window early.".to_owned(),
        Act::Undo => "The GM undid the last close.".to_owned(),
        Act::Import { .. } => "The campaign was imported, and its dice got a new seed.".to_owned(),
        Act::Gm { what } => what.clone(),
        _ => return None,
    })
}

/// What one viewer was told in an entry, their own orders included.
fn heard(campaign: &Campaign, viewer: Viewer, hears: &[Audience], entry: Entry) -> Vec<Card> {
    let all = viewer == Viewer::Gm;
    let act = match &entry.act {
        Act::Order { by, text, .. } if all || by.viewer() == viewer => {
            Some(format!("📝 {}: {text}", bold(giver(campaign, *by))))
        }
        Act::Letter { from, to, text } if all || Viewer::Seat(*from) == viewer => {
            Some(format!("✉️ {} to {}: {text}", bold(campaign.title_of(*from)), bold(campaign.title_of(*to))))
        }
        act @ Act::Edit { .. } if all => gm_act(act).map(|line| format!("📋 {line}")),
        _ => None,
    };
    let mut cards: Vec<Card> = act.map(Card::note).into_iter().collect();
    for event in entry.events.into_iter().filter(|event| all || hears.contains(&event.to)) {
        let card = match event.to {
            to if all && to != Audience::All => event.card.footer(format!("Told to {}", campaign.audience_name(to))),
            _ => event.card,
        };
        if cards.last() != Some(&card) {
            cards.push(card);
        }
    }
    cards
}

pub async fn history(db: &mut Connection, campaign: &Campaign, ask: &Ask<'_>) -> Result<Reply, Failure> {
    let (viewer, now) = (looking::hindsight(campaign, ask), campaign.game.turn());
    let turns = match ask.command().number("turn")? {
        Some(turn) if turn > now => {
            return Err(Refusal::not_now(format!("That turn has not come yet. The latest is {now}.")).into());
        }
        Some(turn) => turn..=turn,
        None => now.saturating_sub(1)..=now,
    };
    let mut hears = vec![Audience::All];
    if let Viewer::Seat(seat) = viewer {
        hears.extend(campaign.rooms_of(seat, &campaign.game.rooms()).into_iter().map(Audience::Room));
        hears.push(Audience::Seat(seat));
    }
    let (first, entries) = (*turns.start(), entries(db, campaign, turns.clone()).await?);
    let last_of_first = entries.iter().filter(|(_, entry)| entry.turn == first).map(|(number, _)| *number).max();
    let cards = entries.into_iter().flat_map(|(_, entry)| heard(campaign, viewer, &hears, entry));
    let mut message = Message::cards(merged(cards));
    let since = if turns.end() > turns.start() { ", and since" } else { "" };
    message.text = format!("📖 {}{since}", bold(turn_name(campaign, first)));
    if message.cards.is_empty() {
        message.cards.push(Card::note("Nothing that you know of has happened."));
    }
    // The map as that turn ended is the first one kept after its last entry.
    let snapshots = history::turn_snapshots(db, campaign.id).await?;
    let after =
        snapshots.iter().find(|(number, _)| last_of_first.is_some_and(|last| *number > last)).or(snapshots.last());
    message.attachments.extend(after.map(|(snapshot, _)| Attachment::Map {
        campaign: campaign.id,
        snapshot: *snapshot,
        viewer,
    }));
    let step = |turn: u32, label: String| {
        Action::run(format!("history turn:{turn}")).button(campaign.id, label, Weight::Quiet)
    };
    let back = first.checked_sub(1).map(|turn| step(turn, format!("◀ {}", turn_name(campaign, turn))));
    let on = (*turns.end() < now).then(|| step(first + 1, format!("{} ▶", turn_name(campaign, first + 1))));
    Ok(message.with_buttons(back.into_iter().chain(on)).into())
}

/// `maps` are the true maps with the numbers of their snapshots, in order.
pub fn chronicle(campaign: &Campaign, entries: Vec<(i64, Entry)>, maps: Vec<(i64, Drawing)>) -> Chronicle {
    let mut luck: BTreeMap<_, Fortune> = BTreeMap::new();
    let mut turns: Vec<(u32, chronicle::Turn)> = Vec::new();
    let mut maps = maps.into_iter().peekable();
    for (number, entry) in entries {
        // After an undo a turn comes round again, and is told again.
        if turns.last().is_none_or(|(turn, _)| *turn != entry.turn) {
            turns.push((entry.turn, chronicle::Turn { title: turn_name(campaign, entry.turn), ..Default::default() }));
        }
        let Some((_, turn)) = turns.last_mut() else { continue };
        while let Some((_, map)) = maps.next_if(|(snapshot, _)| *snapshot <= number + 1) {
            turn.map = Some(map);
        }
        turn.acts.extend(gm_act(&entry.act));
        let announced = matches!(entry.act, Act::Gm { .. } | Act::Edit { .. } | Act::End { .. });
        match entry.act {
            Act::Order { by, text, .. } => turn.orders.push(chronicle::Order { giver: giver(campaign, by), text }),
            Act::Letter { from, to, text } => {
                turn.letters.push(chronicle::Letter { from: campaign.title_of(from), to: campaign.title_of(to), text });
            }
            _ => {}
        }
        entry.luck.into_iter().for_each(|throw| luck.entry(throw.seat).or_default().add(throw));
        for event in
            entry.events.into_iter().filter(|event| !announced || event.card.tone == crate::rules::seam::Tone::Story)
        {
            let told = match event.to {
                Audience::All => Told::All,
                Audience::Chronicle => Told::Nobody,
                to => Told::Only(campaign.audience_name(to)),
            };
            turn.cards.push((told, event.card));
        }
    }
    let desk = &campaign.desk;
    let side = |(index, side): (usize, crate::rules::seam::Side)| {
        let seats = campaign
            .seats()
            .filter(|(seat, _)| campaign.game.place(*seat).is_some_and(|place| place.side.index() == index));
        let player = |(seat, _)| chronicle::Player {
            title: campaign.title_of(seat),
            name: campaign.player_of(seat),
            luck: luck.get(&seat).copied().unwrap_or_default(),
        };
        let won = desk.outcome.iter().flat_map(|outcome| &outcome.winners).any(|winner| winner.index() == index);
        chronicle::Side { name: side.name, colour: side.colour, won, players: seats.map(player).collect() }
    };
    Chronicle {
        name: desk.name.clone(),
        about: desk.about.clone(),
        outcome: crate::referee::cards::verdict(campaign),
        story: desk.outcome.as_ref().map(|outcome| outcome.story.clone()).unwrap_or_default(),
        epilogue: desk.epilogue.clone(),
        sides: campaign
            .game
            .sides()
            .into_iter()
            .enumerate()
            .map(side)
            .filter(|side| !side.players.is_empty())
            .collect(),
        turns: turns.into_iter().map(|(_, turn)| turn).collect(),
        seed: desk.cup.seed.clone(),
        commitment: commitment(&desk.cup.seed),
        head: desk.head.clone(),
    }
}

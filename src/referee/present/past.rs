//! Wording for the log's entries, in `/history` and the chronicle.

use crate::ledger::Act;
use crate::referee::campaign::Campaign;
use crate::rules::seam::{Actor, Audience, Card, Event};
use crate::text::{faces, list};

pub fn turn_name(campaign: &Campaign, turn: u32) -> String {
    campaign.game.info().title(turn)
}

pub fn actor_name(campaign: &Campaign, by: Actor) -> String {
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

/// For a reader who sees all of these events: drops the copies that seats got of what a room or
/// everyone was told. The log does not mark a copy, so it is known by being equal to its original.
pub fn without_copies(events: Vec<Event>) -> Vec<Event> {
    let is_personal = |event: &Event| matches!(event.to, Audience::Seat(_));
    let shared: Vec<Card> =
        events.iter().filter(|event| !is_personal(event)).map(|event| event.card.clone()).collect();
    events
        .into_iter()
        .filter(|event| !is_personal(event) || !shared.contains(&event.card))
        .collect()
}

/// An event's card for one who sees every secret, with whom it was told to.
pub fn with_audience(campaign: &Campaign, event: Event) -> Card {
    match event.to {
        Audience::All => event.card,
        to => {
            let told = format!("Told to {}", campaign.audience_name(to));
            // A speaker's footer may say that the voice is the GM's.
            let own = &event.card.footer;
            let keeps_own = !own.is_empty() && faces::speaker_in(&event.card.title).is_some();
            let footer = if keeps_own { format!("{own} · {told}") } else { told };
            event.card.footer(footer)
        }
    }
}

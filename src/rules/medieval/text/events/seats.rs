//! What a seat is told that its own order did not bring about.

use super::incidents::tell;
use crate::rules::kit::named::Named;
use crate::rules::medieval::event::{Blow, Incident, Loss};
use crate::rules::medieval::state::{Board, enemy_of};
use crate::rules::medieval::text::{fate_text, side_tone};
use crate::rules::seam::{Card, Tone};
use crate::text::{bold, count};

/// More losses or blows than this are only counted.
const MAX_NAMED: usize = 5;

/// What the active side has missed. `None` if nothing is worth telling.
pub fn your_go(board: &Board, losses: &[Loss], opening: &[Incident]) -> Option<Card> {
    let lost = [board.active, enemy_of(board.active)].into_iter().filter_map(|side| {
        let own = losses.iter().filter_map(|loss| {
            let (id, what) = match *loss {
                Loss::Stands(id, stands) => (id, count(stands, "stand")),
                Loss::Unit(id, status) => (id, bold(status.name())),
            };
            (id.side == side).then(|| format!("{} ({what})", board.unit_name(id)))
        });
        let (name, own) = (bold(board.side_name(side)), first_few(own.collect()).join(", "));
        (!own.is_empty()).then(|| format!("{name} lost since your last go: {own}."))
    });
    let outcomes = opening.iter().filter_map(|incident| tell(board, incident, false).outcome);
    let card = Card::default().lines(lost).lines(outcomes).tone(side_tone(board, board.active));
    (!card.lines.is_empty()).then_some(card)
}

/// The first blow is the title, which a phone shows.
pub fn blows(board: &Board, blows: &[Blow]) -> Option<Card> {
    let mut blows = blows.iter().map(|blow| match *blow {
        Blow::Unit(id, status) => format!("{} are {}", board.unit_name(id), status.name()),
        Blow::Person(who, fate) => fate_text(board, who, fate),
    });
    let card = Card::new(format!("🚩 {}", blows.next()?)).tone(Tone::Warning);
    Some(card.lines(first_few(blows.collect()).into_iter().map(|blow| blow + ".")))
}

fn first_few(mut items: Vec<String>) -> Vec<String> {
    if items.len() > MAX_NAMED + 1 {
        let more = items.split_off(MAX_NAMED).len();
        items.push(format!("and {more} more"));
    }
    items
}

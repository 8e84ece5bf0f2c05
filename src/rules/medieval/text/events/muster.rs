//! What is told while the armies are raised, and as they meet.

use crate::rules::medieval::state::{Board, Budget, SIDES, UnitId};
use crate::rules::medieval::text::status::bill;
use crate::rules::medieval::text::{person_heading, side_tone};
use crate::rules::seam::{Card, SideId, Tone};
use crate::text::bold;

pub fn opening(board: &Board) -> Card {
    let ([south, north], agreed) = (SIDES.map(|side| board.side_name(side)), board.options.points);
    Card::new("The muster")
        .line(format!(
            "The heralds of {south} and {north} have ridden out, and the shires are answering."
        ))
        .line(format!(
            "Each side raises about {agreed} points of troops in secret. Then the armies meet."
        ))
        .tone(Tone::Opening)
}

pub fn ready_made(board: &Board, side: SideId, budget: &Budget) -> Card {
    let (army, total, status) = (board.army(side), budget.total, bold("Status"));
    Card::note(format!(
        "The ready-made army costs {} of {total} points, and breaks at {} lost. {status} has the bill.",
        army.cost, army.break_point
    ))
}

pub fn no_list() -> Card {
    Card::note("Your side has the ready-made army.")
}

/// An army as the enemy first sees it.
pub fn order_of_battle(board: &Board, side: SideId) -> Card {
    let army = board.army(side);
    let card = Card::new(format!("{} takes the field", board.side_name(side)))
        .tone(side_tone(board, side))
        .line(format!("{} points; it breaks at {} lost.", army.cost, army.break_point));
    let unit = |id: UnitId| {
        let troops = bill::describe(&army.list.units[usize::from(id.n)]);
        format!("{} {}: {troops}", bold(id.number()), board.unit_name(id))
    };
    board.persons(side).fold(card, |card, (who, _)| {
        card.field(person_heading(board, who), board.line(who).map(|(id, _)| unit(id)))
    })
}

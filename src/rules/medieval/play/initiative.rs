//! Initiative, and the markers that lower it (M18, M19).

use super::cards;
use super::context::Context;
use crate::rules::medieval::event::PersonIncident;
use crate::rules::medieval::state::{Board, PersonId, Setback, UnitId, leadership, passes};

/// Rolls a personality's initiative. A success deals his cards; a failure is left to his retainers.
pub fn roll(cx: &mut Context, who: PersonId) -> Option<Setback> {
    if !cx.game.board[who].commands() {
        return None;
    }
    let number = leadership::initiative(&cx.game.board, who).value();
    let (roll, passed) = cx.roll_check(who, number, "initiative", who.key());
    if !passed {
        return Some(Setback::Initiative { roll });
    }
    deal(cx, who, roll);
    None
}

/// Deals the cards that a roll has earned, and removes his markers.
pub fn deal(cx: &mut Context, who: PersonId, roll: u32) {
    let board = &mut cx.game.board;
    let number = leadership::initiative(board, who);
    let full = if board.warlord(who.side) == who { 5 } else { 3 } + usize::from(roll == 1);
    let over = (roll as i32 - number.value()).max(0) as usize;
    let passed = passes(roll, number.value());
    let drawn = if passed { full } else { full.saturating_sub(1 + over.div_ceil(5)) };
    board[who].markers = 0;
    cards::deal(cx, who, drawn, full);
    let held = cx.game.board[who].cards;
    cx.record_person(who, PersonIncident::Initiative { number, roll, passed, drawn, held });
}

/// Gives a commander a marker, or if he is lost the highest left, and says who got it.
pub fn add_marker(board: &mut Board, commander: PersonId) -> Option<PersonId> {
    let who = if board[commander].commands() {
        commander
    } else {
        board.highest_commander(commander.side)?
    };
    board[who].markers = board[who].markers.saturating_add(1);
    Some(who)
}

/// Gives a marker to the commander of a unit that acts unbidden.
pub fn mark_unbidden(board: &mut Board, unit: UnitId) {
    add_marker(board, board.commander(unit));
}

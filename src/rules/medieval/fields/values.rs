//! Reading the values that the GM types, and when they may be set.

use std::ops::RangeInclusive;

use crate::rules::kit::fields::Typed;
use crate::rules::medieval::Medieval;
use crate::rules::medieval::parse::lookup;
use crate::rules::medieval::state::{Board, Square};
use crate::rules::medieval::text::refusals;
use crate::rules::seam::{Refusal, SideId};
use crate::text::names;

pub fn in_battle(game: &Medieval) -> Result<(), Refusal> {
    if game.board.turn > 0 { Ok(()) } else { Err(refusals::edit_before_battle()) }
}

pub fn small_number(typed: Typed, range: RangeInclusive<u8>) -> Result<u8, Refusal> {
    let (min, max) = range.into_inner();
    Ok(typed.number(min.into()..=max.into())? as u8)
}

pub fn square_on_grid(board: &Board, typed: Typed) -> Result<Square, Refusal> {
    if !board.is_grid() {
        return Err(refusals::edit_without_grid());
    }
    lookup::square(typed.field, typed.text)
}

/// The place in its list of one of a side's personalities who still command.
pub fn commander_named(board: &Board, side: SideId, typed: Typed) -> Result<u8, Refusal> {
    let persons = board.persons(side).filter(|(_, person)| person.commands());
    Ok(names::find(
        refusals::COMMANDER,
        typed.text,
        persons.map(|(who, _)| (board.person_name(who), who.n)),
    )?)
}

/// The place in its list of one of a side's units on the table.
pub fn unit_named(board: &Board, side: SideId, typed: Typed) -> Result<u8, Refusal> {
    let units = board.units(side).map(|(id, _)| (board.unit_name(id), id.n));
    Ok(names::find(refusals::UNIT, typed.text, units)?)
}

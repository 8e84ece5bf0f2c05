//! Finding sides, units, personalities and squares by what was typed.

use crate::rules::medieval::check::commands::on_table;
use crate::rules::medieval::check::rights;
use crate::rules::medieval::state::{PersonId, SIDES, Square, UnitId, enemy_of};
use crate::rules::medieval::text::refusals::{self, explained};
use crate::rules::medieval::view::View;
use crate::rules::seam::{Refusal, SideId};
use crate::text::names;

pub fn square(option: &str, typed: &str) -> Result<Square, Refusal> {
    Square::parse(typed).ok_or_else(|| refusals::not_a_square(option, typed))
}

/// The viewer's side, once it has an army to name pieces of.
pub fn own_army(view: &View) -> Result<SideId, Refusal> {
    let side = explained(view, rights::own_side(view))?;
    explained(view, rights::sees_army(view, side)).map(|()| side)
}

pub fn side(view: &View, typed: &str) -> Result<SideId, Refusal> {
    Ok(names::find(refusals::SIDE, typed, SIDES.map(|side| (view.board.side_name(side), side)))?)
}

/// One of a side's units, by its number on the map, its name or its square.
pub fn unit(view: &View, side: SideId, typed: &str) -> Result<UnitId, Refusal> {
    explained(view, rights::sees_army(view, side))?;
    let board = &view.board;
    let units = || board.all_units(side).map(|(id, _)| id);
    let number = typed.trim().trim_start_matches('#').parse::<u8>().ok();
    if let Some(id) = units().find(|id| Some(id.number()) == number) {
        return Ok(id);
    }
    let is_enemy = view.side.is_some_and(|own| own != side);
    let what = if is_enemy { refusals::ENEMY_UNIT } else { refusals::UNIT };
    names::find(what, typed, units().map(|id| (board.unit_name(id), id))).or_else(|error| {
        let there = Square::parse(typed).and_then(|at| board.unit_at(at));
        there.filter(|id| board.is_grid() && id.side == side).ok_or(error.into())
    })
}

/// A unit of the other side that is still on the table.
pub fn enemy(view: &View, side: SideId, typed: &str) -> Result<UnitId, Refusal> {
    let id = unit(view, enemy_of(side), typed)?;
    explained(view, on_table(&view.board, id)).map(|()| id)
}

pub fn optional_enemy(
    view: &View,
    side: SideId,
    typed: Option<&str>,
) -> Result<Option<UnitId>, Refusal> {
    typed.map(|name| enemy(view, side, name)).transpose()
}

pub fn person(view: &View, side: SideId, typed: &str) -> Result<PersonId, Refusal> {
    let persons = view.board.persons(side).map(|(who, _)| (view.board.person_name(who), who));
    Ok(names::find(refusals::PERSONALITY, typed, persons)?)
}

/// A player's own unit if one has that name, or else either side's.
pub fn any_unit(view: &View, typed: &str) -> Result<UnitId, Refusal> {
    if let Some(own) = view.side.and_then(|side| unit(view, side, typed).ok()) {
        return Ok(own);
    }
    let all = SIDES.into_iter().flat_map(|side| view.board.all_units(side));
    Ok(names::find(refusals::UNIT, typed, all.map(|(id, _)| (view.board.unit_name(id), id)))?)
}

/// A player's own personality if one has that name, or else either side's.
pub fn any_person(view: &View, typed: &str) -> Result<PersonId, Refusal> {
    if let Some(own) = view.side.and_then(|side| person(view, side, typed).ok()) {
        return Ok(own);
    }
    let all = SIDES.into_iter().flat_map(|side| view.board.persons(side));
    Ok(names::find(
        refusals::PERSONALITY,
        typed,
        all.map(|(who, _)| (view.board.person_name(who), who)),
    )?)
}

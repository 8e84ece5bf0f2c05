//! Who hears of an event.

use crate::rules::seam::Audience;
use crate::rules::tsuke::event::{Event, NearMiss, Resolution};
use crate::rules::tsuke::state::{Board, PersonId, Team};

pub fn public<E: Into<Event>>(res: &mut Resolution, event: impl FnOnce() -> E) {
    res.emit(Audience::All, || event().into());
}

pub fn gm<E: Into<Event>>(res: &mut Resolution, event: impl FnOnce() -> E) {
    res.emit(Audience::Gm, || event().into());
}

pub fn side<E: Into<Event>>(res: &mut Resolution, team: Team, event: impl FnOnce() -> E) {
    res.emit(team.audience(), || event().into());
}

/// Tells the player who answers for a character.
pub fn player<E: Into<Event>>(
    res: &mut Resolution,
    board: &Board,
    id: PersonId,
    event: impl FnOnce() -> E,
) {
    if res.is_watched()
        && let Some(seat) = board.commander(id)
    {
        res.emit(Audience::Seat(seat), || event().into());
    }
}

/// Tells a character's side, and the player who answers for them.
pub fn friends<E: Into<Event>>(
    res: &mut Resolution,
    board: &Board,
    id: PersonId,
    event: impl Fn() -> E,
) {
    if let Some(team) = board[id].team {
        side(res, team, &event);
        player(res, board, id, event);
    }
}

pub fn chronicle(res: &mut Resolution, near_miss: impl FnOnce() -> NearMiss) {
    res.emit(Audience::Chronicle, || Event::NearMiss(near_miss()));
}

/// Credits a roll to the player who answers for a character.
pub fn luck(res: &mut Resolution, board: &Board, id: PersonId, expected: f64, got: f64) {
    if res.is_watched()
        && let Some(seat) = board.commander(id)
    {
        res.luck(seat, expected, got);
    }
}

//! Spies (T11).

use super::{sightings, tell};
use crate::rules::tsuke::event::{CharacterNews, Resolution};
use crate::rules::tsuke::state::{Board, PersonId, Task, Team};

const FINDS_ON: u32 = 6;

/// A task for each spy. Sightings are updated first, so that spies look only for those who hide.
pub fn tasks(board: &mut Board) -> Vec<(Team, Task)> {
    let spies = board.people.iter().filter(|person| person.spy && person.is_active());
    let tasks: Vec<_> = spies.filter_map(|spy| Some((spy.team?, Task::Spy(spy.id)))).collect();
    if !tasks.is_empty() {
        sightings::update(board);
    }
    tasks
}

/// The die is rolled whether or not anyone hides, so that rolling tells nothing.
pub fn spy(board: &mut Board, spy: PersonId, res: &mut Resolution) {
    let Some(team) = board[spy].team else { return };
    let roll = res.roll(6, "spy", spy.piece());
    tell::luck(res, board, spy, 1.0 / 6.0, f64::from(u8::from(roll == FINDS_ON)));
    let hidden = if roll == FINDS_ON { sightings::hidden_from(board, team) } else { Vec::new() };
    let Some(&who) = hidden.get(res.pick(hidden.len(), "spied on", spy.piece())) else {
        return tell::side(res, team, || CharacterNews::Spied { spy, roll, found: None });
    };
    sightings::glimpse(board, who, team);
    let found = Some((who, board[who].spot));
    tell::friends(res, board, spy, || CharacterNews::Spied { spy, roll, found });
}

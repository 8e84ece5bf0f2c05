//! Turns and goes (M15, M24).

use super::context::Context;
use super::{casualties, ending};
use crate::rules::medieval::event::{Event, Go, Heading, Loss, PersonIncident};
use crate::rules::medieval::state::{
    Board, Phase, SIDES, SOUTH, THREAT, Task, TurnRecord, Unit, UnitId, enemy_of,
};
use crate::rules::seam::{Audience, SideId};

pub fn begin_turn(cx: &mut Context) {
    let board = &mut cx.game.board;
    for army in &mut board.armies {
        army.units.iter_mut().for_each(|unit| unit.turn = TurnRecord::default());
        army.persons.iter_mut().for_each(|person| person.has_ridden = false);
    }
    // At a real table the armies are near unless a player says otherwise.
    (board.lull.near, board.lull.combat) = (!board.is_grid(), false);
    begin(cx, cx.game.board.first);
}

/// Replaces a lost Warlord, and puts the side's initiative on the agenda.
fn begin(cx: &mut Context, side: SideId) {
    let board = &mut cx.game.board;
    (board.phase, board.active) = (Phase::Between, side);
    cx.res.emit(Audience::All, || Event::Score(Go::present(board)));
    for unit in &mut board.army_mut(side).units {
        (unit.trail.from, unit.trail.shot_at) = (Some(unit.at), None);
    }
    if !board[board.warlord(side)].commands()
        && let Some(heir) = board.highest_commander(side)
    {
        board.army_mut(side).warlord = heir.n;
        casualties::hand_over_lines(board, side);
        cx.record_person(heir, PersonIncident::TookCommand);
    }
    let board = &mut cx.game.board;
    let checks: Vec<_> = board.persons(side).map(|(who, _)| Task::Initiative(who)).collect();
    board.agenda.extend(checks.into_iter().chain([Task::OpenGo]));
}

/// Lets the active side give commands.
pub fn open(cx: &mut Context) {
    cx.game.board.phase = Phase::Go;
    let (board, side) = (&cx.game.board, cx.game.board.active);
    for seat in board.seats(side).filter(|seat| Some(*seat) != cx.actor) {
        cx.res.emit(Audience::Seat(seat), || Event::YourGo { losses: recent_losses(board) });
    }
    // The cards of the side that waits are brought up to date once a go, in silence.
    for seat in board.seats(enemy_of(side)) {
        cx.res.show_map(Audience::Seat(seat));
    }
    cx.report(Heading::Opening);
    if cx.game.board.is_grid() {
        cx.res.show_map(Audience::All);
    }
}

/// What both armies have lost since the active side last ended a go.
fn recent_losses(board: &Board) -> Vec<Loss> {
    let loss = |(id, unit): (UnitId, &Unit)| match unit
        .fallen()
        .saturating_sub(unit.trail.fallen[board.active.index()])
    {
        0 => None,
        stands if unit.is_on_table() => Some(Loss::Stands(id, stands)),
        _ => Some(Loss::Unit(id, unit.status)),
    };
    SIDES.into_iter().flat_map(|side| board.all_units(side)).filter_map(loss).collect()
}

/// Takes no more commands, and puts on the agenda what units do without one.
pub fn close(cx: &mut Context) {
    let board = &mut cx.game.board;
    board.phase = Phase::Between;
    for unit in board.armies.iter_mut().flat_map(|army| &mut army.units) {
        unit.trail.fallen[board.active.index()] = unit.fallen();
    }
    if board.is_grid() {
        let units: Vec<UnitId> = board.units(board.active).map(|(id, _)| id).collect();
        board.agenda.extend(units.iter().copied().map(Task::Impetuous));
        board.agenda.extend(units.into_iter().map(Task::FightOn));
    }
    board.agenda.push_back(Task::EndGo);
}

/// Gathers the cards that were played, and begins the next go.
pub fn end(cx: &mut Context) {
    cx.report(Heading::Untitled);
    cx.update_score();
    cx.game.deck.gather();
    let board = &mut cx.game.board;
    for unit in board.armies.iter_mut().flat_map(|army| &mut army.units) {
        unit.turn.spent = 0;
    }
    let is_near =
        |(id, _)| board.enemies(id).any(|(_, foe)| foe.at.distance(board[id].at) <= THREAT);
    board.lull.near |= board.is_grid() && board.units(SOUTH).any(is_near);
    if board.active == board.first {
        return begin(cx, enemy_of(cx.game.board.first));
    }
    ending::count_lull(cx);
    if cx.game.board.phase != Phase::Over {
        cx.game.board.turn += 1;
        begin_turn(cx);
    }
}

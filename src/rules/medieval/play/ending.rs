//! The ends of a battle (M22, M23).

use std::cmp::Ordering;

use super::context::Context;
use crate::rules::medieval::event::{Ending, GoIncident, Incident};
use crate::rules::medieval::state::{
    Board, NORTH, Phase, SIDES, SOUTH, TURNS_APART, TURNS_QUIET, enemy_of,
};
use crate::rules::medieval::text::outcome;
use crate::rules::seam::SideId;

/// On the grid the counts start in this turn at the latest.
const LATEST_START: u32 = 6;

pub fn end(board: &mut Board, winner: Option<SideId>, ending: Ending) {
    board.outcome = Some(outcome::of(board, winner, ending));
    (board.phase, board.question) = (Phase::Over, None);
    board.agenda.clear();
}

fn is_leaderless(board: &Board, side: SideId) -> bool {
    board.persons(side).all(|(_, person)| !person.is_free())
}

pub fn is_beaten(board: &Board, side: SideId) -> bool {
    board.loss_share(side) >= 1.0
        || is_leaderless(board, side)
        || board.units(side).next().is_none()
}

/// Ends the battle at once if an army is beaten. If both are, the one that is further gone loses.
pub fn end_if_beaten(board: &mut Board) {
    if !matches!(board.phase, Phase::Go | Phase::Between) {
        return;
    }
    let loser = match SIDES.map(|side| is_beaten(board, side)) {
        [false, false] => return,
        [true, false] => SOUTH,
        [false, true] => NORTH,
        [true, true] => match board.loss_share(SOUTH).total_cmp(&board.loss_share(NORTH)) {
            Ordering::Greater => SOUTH,
            Ordering::Less => NORTH,
            Ordering::Equal => return end(board, None, Ending::BothBroken),
        },
    };
    let ending = if is_leaderless(board, loser) {
        Ending::LastPersonalityLost(loser)
    } else if board.is_camp_entered(loser) {
        Ending::BrokenInCamp(loser)
    } else {
        Ending::Broken(loser)
    };
    end(board, Some(enemy_of(loser)), ending);
}

/// Counts a turn that has ended towards M23, and warns when the end is near.
pub fn count_lull(cx: &mut Context) {
    let board = &mut cx.game.board;
    let must_begin = board.turn >= LATEST_START || !board.is_grid();
    let lull = &mut board.lull;
    lull.begun |= lull.near || lull.combat || must_begin;
    if !lull.begun {
        return;
    }
    lull.turns_apart = if lull.near { 0 } else { lull.turns_apart + 1 };
    lull.turns_quiet = if lull.combat { 0 } else { lull.turns_quiet + 1 };
    let apart_left = TURNS_APART.saturating_sub(lull.turns_apart);
    let quiet_left = TURNS_QUIET.saturating_sub(lull.turns_quiet);
    if apart_left == 0 {
        end(board, winner_on_losses(board), Ending::Apart);
    } else if quiet_left == 0 {
        end(board, winner_on_losses(board), Ending::NoCombat);
    } else if apart_left < TURNS_APART {
        cx.record(Incident::Go(GoIncident::ArmiesApart { turns_left: apart_left }));
    } else if quiet_left <= 2 {
        cx.record(Incident::Go(GoIncident::NoCombat { turns_left: quiet_left }));
    }
}

/// The side that has lost less, by at least a quarter of the other's break point.
fn winner_on_losses(board: &Board) -> Option<SideId> {
    SIDES.into_iter().find(|&side| {
        let margin = board.lost(enemy_of(side)).saturating_sub(board.lost(side));
        margin > 0 && margin >= board.army(enemy_of(side)).break_point / 4
    })
}

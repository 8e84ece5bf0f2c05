//! The ways to win (T30 to T34).

use super::tell;
use crate::rules::seam::Outcome;
use crate::rules::tsuke::event::{Ending, NearMiss, Resolution};
use crate::rules::tsuke::state::{Board, Camp, Control, Phase, Rout, Spot, Team};
use crate::rules::tsuke::text;

/// T33: the Lord must have more than this many troops to each of the Prince's.
const ROUT_ODDS: u32 = 5;

/// Ends the war, unless it has ended already.
pub fn declare(board: &mut Board, outcome: Outcome) {
    if !board.is_over() {
        board.outcome = Some(outcome);
        board.phase = Phase::Over;
    }
}

pub fn end(board: &mut Board, ending: Ending) {
    declare(board, text::outcome::outcome(board, ending));
}

/// T30.
pub fn check_leaders(board: &mut Board) {
    match Team::BOTH.map(|team| board.leader(team).is_active()) {
        [true, true] => {}
        [false, false] => end(board, Ending::BothLeadersFell),
        [false, true] => end(board, Ending::LeaderFell(Team::Prince)),
        [true, false] => end(board, Ending::LeaderFell(Team::Lord)),
    }
}

/// T33, after a battle in which the Prince was with this camp.
pub fn check_rout(board: &mut Board, camp: &Camp, res: &mut Resolution) {
    let [prince_troops, lord_troops] = Team::BOTH.map(|team| board.total(team));
    let is_outnumbered = lord_troops > ROUT_ODDS * prince_troops;
    let is_routed = match board.options.rout {
        Rout::Both => camp.beaten && is_outnumbered,
        Rout::Either => camp.beaten || is_outnumbered,
    };
    if is_routed {
        end(board, if camp.beaten { Ending::PrinceBeaten } else { Ending::PrinceOutnumbered });
    } else if camp.beaten && lord_troops + ROUT_ODDS > ROUT_ODDS * prince_troops {
        tell::chronicle(res, || NearMiss::AlmostRouted { prince_troops, lord_troops });
    }
}

/// T31, T32 and T34.
pub fn check_day(board: &mut Board) {
    let (capital, towns) = (board.land.capital, board.towns_held(Team::Prince));
    let is_in_capital = board.leader(Team::Prince).spot == Spot::Town(capital);
    if is_in_capital && board.control(capital) == Control::Held(Team::Prince) {
        end(board, Ending::CapitalTaken);
    } else if towns >= board.options.towns_to_win {
        end(board, Ending::TownsHeld(towns));
    } else if board.day >= board.options.days {
        end(board, Ending::TimeRanOut);
    }
}

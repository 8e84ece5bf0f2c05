//! The contests of a fight (T16).

use std::cmp::Ordering;

use super::tell;
use crate::rules::kit::contest::contest;
use crate::rules::tsuke::event::Resolution;
use crate::rules::tsuke::state::{Board, Camp, CampId, Fight, FightEvent, FightKind, PersonId};

/// Rolls a d6 for each side. The purpose and the fight key the dice.
pub fn roll(fight: &Fight, purpose: &'static str, res: &mut Resolution) -> ([u32; 2], Ordering) {
    let dice = [(); 2].map(|()| res.roll(6, purpose, fight.key));
    (dice, contest(dice[0], dice[1]))
}

/// T20: rolls for a camp that tries to withdraw.
pub fn withdraw(board: &Board, fight: &mut Fight, camp: CampId, res: &mut Resolution) -> Ordering {
    // A duel's dice are secret, and so must not move a battle's.
    let purpose = match fight.kind {
        FightKind::Duel => "duel withdrawal",
        FightKind::Battle => "withdrawal",
    };
    let (dice, result) = roll(fight, purpose, res);
    fight.log.push(FightEvent::Withdrawal { camp, dice });
    note_camps_luck(board, [&fight.camps[camp], &fight.camps[camp.other()]], result, res);
    result
}

/// `result` is as the first of the camps saw it.
pub fn note_camps_luck(board: &Board, camps: [&Camp; 2], result: Ordering, res: &mut Resolution) {
    for (camp, result) in camps.into_iter().zip([result, result.reverse()]) {
        if let Some(team) = camp.team {
            note_luck(board, camp.chief.unwrap_or(board.leader(team).id), result, res);
        }
    }
}

pub fn note_luck(board: &Board, id: PersonId, result: Ordering, res: &mut Resolution) {
    tell::luck(res, board, id, 0.5, f64::from(result as i8 + 1) / 2.0);
}

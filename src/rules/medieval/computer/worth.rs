//! What shots, fights and positions are worth, in half points of stands.

use crate::rules::medieval::chance::{chance, contest};
use crate::rules::medieval::field::board::Board;
use crate::rules::medieval::field::combat::Throw;
use crate::rules::medieval::field::morale::Factor;
use crate::rules::medieval::field::movement::Approach;
use crate::rules::medieval::field::pieces::{Unit, UnitId};

/// The share of a unit's worth that disorder puts at risk.
const DISORDER: f64 = 0.15;

/// The worth of the stands that a throw removes, on average.
fn damage(board: &Board, throw: Throw, target: &Unit) -> f64 {
    let hits = f64::from(throw.dice) * chance(throw.number.value());
    (hits / f64::from(board.options.hits_per_stand)).min(target.stands.into())
        * f64::from(target.profile.halves)
}

/// What a morale check costs a unit, on average.
fn fright(board: &Board, id: UnitId, before_horse: bool) -> f64 {
    let (unit, factors) = (&board[id], board.factors(id));
    let nerve = board
        .nerve(id, factors.with(Factor::Cavalry, before_horse || factors.has(Factor::Cavalry)));
    (1.0 - chance(nerve.value()))
        * f64::from(unit.worth())
        * if unit.is_disordered() { 1.0 } else { DISORDER }
}

pub fn of_shot(board: &Board, id: UnitId, target: UnitId) -> f64 {
    let volley = |from: UnitId, at: UnitId| {
        let harm = damage(board, board.volley(from, at), &board[at]);
        harm + (harm / f64::from(board[at].profile.halves)).min(1.0) * fright(board, at, false)
    };
    volley(id, target) - if board.shoots_back(target, id) { volley(target, id) } else { 0.0 }
}

pub fn of_melee(board: &Board, id: UnitId, target: UnitId, approach: Approach) -> f64 {
    let (unit, foe, melee) = (&board[id], &board[target], board.melee(id, target, approach));
    let dice = |throw: Throw| (throw.dice, throw.number.value());
    let (win, lose) = contest(dice(melee.attack), dice(melee.defence));
    let volley = if board.meets_with_volley(target, approach) {
        damage(board, board.volley(target, id), unit)
    } else {
        0.0
    };
    damage(board, melee.attack, foe) - damage(board, melee.defence, unit) - volley
        + win * fright(board, target, unit.is_formed_cavalry())
        - lose * fright(board, id, foe.is_formed_cavalry())
}

/// How one unit would fare against another, before either has moved.
pub fn of_match(board: &Board, id: UnitId, target: UnitId) -> f64 {
    let (attack, defence) = board.head_on(id, target);
    damage(board, attack, &board[target]) - damage(board, defence, &board[id])
}

/// How far a side has gone towards breaking, with the harm that is plainly coming to it.
fn peril(board: &Board, side: u8) -> f64 {
    let coming = board.units(side).map(|(id, unit)| {
        let disorder = if unit.is_disordered() { DISORDER * f64::from(unit.worth()) } else { 0.0 };
        let melee = board
            .opponent(id)
            .map_or(0.0, |(target, approach)| of_melee(board, id, target, approach));
        disorder
            + f64::from(unit.hits * unit.profile.halves) / f64::from(board.options.hits_per_stand)
            - melee
    });
    let absent = board.persons(side).filter(|(_, person)| !person.is_free()).count() as f64;
    board.strain(side)
        + coming.sum::<f64>() / 2.0 / f64::from(board.army(side).break_point.max(1))
        + 0.15 * absent
}

pub fn score(board: &Board, side: u8) -> f64 {
    1.0 / (1.0 + (3.0 * (peril(board, side) - peril(board, 1 - side))).exp())
}

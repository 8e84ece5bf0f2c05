//! What shots, fights and positions are worth, in half points of stands.

use std::cell::OnceCell;

use crate::rules::medieval::odds::{average_hits, chance, melee_chances};
use crate::rules::medieval::state::{
    Approach, Board, Factor, Factors, SIDES, Throw, Unit, UnitId, combat, enemy_of, morale,
};
use crate::rules::seam::SideId;

/// The share of a unit's worth that disorder puts at risk.
const DISORDER: f64 = 0.15;

/// The worth of the stands that a throw removes, on average.
fn damage(board: &Board, throw: Throw, target: &Unit) -> f64 {
    let hits = average_hits(throw);
    (hits / f64::from(board.options.hits_per_stand)).min(target.stands.into())
        * f64::from(target.profile.halves)
}

/// What a morale check costs a unit, on average.
fn morale_risk(board: &Board, id: UnitId, factors: Factors) -> f64 {
    let unit = &board[id];
    (1.0 - chance(morale::number(board, id, factors).value()))
        * f64::from(unit.worth())
        * if unit.is_disordered() { 1.0 } else { DISORDER }
}

/// Each unit's morale modifiers, worked out when they are first needed: a plan weighs every unit
/// against every enemy.
pub struct Spirits<'a> {
    board: &'a Board,
    known: [Vec<OnceCell<Factors>>; 2],
}

impl<'a> Spirits<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self { board, known: SIDES.map(|side| vec![OnceCell::new(); board.army(side).units.len()]) }
    }

    fn of(&self, id: UnitId) -> Factors {
        *self.known[id.side.index()][usize::from(id.n)]
            .get_or_init(|| morale::factors(self.board, id))
    }

    /// The modifiers that a unit would have in a melee with `foe`.
    fn against(&self, id: UnitId, foe: &Unit) -> Factors {
        let factors = self.of(id);
        factors.with(Factor::Cavalry, foe.is_formed_cavalry() || factors.has(Factor::Cavalry))
    }
}

pub fn of_shot(spirits: &Spirits, id: UnitId, target: UnitId) -> f64 {
    let board = spirits.board;
    let volley = |from: UnitId, at: UnitId| {
        let harm = damage(board, combat::volley(board, from, at), &board[at]);
        harm + (harm / f64::from(board[at].profile.halves)).min(1.0)
            * morale_risk(board, at, spirits.of(at))
    };
    volley(id, target)
        - if combat::shoots_back(board, target, id) { volley(target, id) } else { 0.0 }
}

pub fn of_melee(spirits: &Spirits, id: UnitId, target: UnitId, approach: Approach) -> f64 {
    let board = spirits.board;
    let (unit, foe, melee) =
        (&board[id], &board[target], combat::melee(board, id, target, approach));
    let (win, lose) = melee_chances(melee);
    let volley = if combat::meets_with_volley(board, target, approach) {
        damage(board, combat::volley(board, target, id), unit)
    } else {
        0.0
    };
    damage(board, melee.attack, foe) - damage(board, melee.defence, unit) - volley
        + win * morale_risk(board, target, spirits.against(target, unit))
        - lose * morale_risk(board, id, spirits.against(id, foe))
}

/// How one unit would fare against another, before either has moved.
pub fn of_match(board: &Board, id: UnitId, target: UnitId) -> f64 {
    let (attack, defence) = combat::head_on(board, id, target);
    damage(board, attack, &board[target]) - damage(board, defence, &board[id])
}

/// How far a side has gone towards breaking, with the harm that is plainly coming to it.
fn danger(board: &Board, side: SideId) -> f64 {
    let spirits = Spirits::new(board);
    let coming = board.units(side).map(|(id, unit)| {
        let disorder = if unit.is_disordered() { DISORDER * f64::from(unit.worth()) } else { 0.0 };
        let melee = combat::opponent(board, id)
            .map_or(0.0, |(target, approach)| of_melee(&spirits, id, target, approach));
        disorder
            + f64::from(unit.hits * unit.profile.halves) / f64::from(board.options.hits_per_stand)
            - melee
    });
    let absent = board.persons(side).filter(|(_, person)| !person.is_free()).count() as f64;
    board.loss_share(side)
        + coming.sum::<f64>() / 2.0 / f64::from(board.army(side).break_point.max(1))
        + 0.15 * absent
}

pub fn score(board: &Board, side: SideId) -> f64 {
    1.0 / (1.0 + (3.0 * (danger(board, side) - danger(board, enemy_of(side)))).exp())
}

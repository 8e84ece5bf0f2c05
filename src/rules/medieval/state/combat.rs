//! The dice and numbers of shooting and melee (M26, M27).

use super::board::Board;
use super::checks::{CheckNumber, Factor, Reason, Throw};
use super::formation::{FRONTAGE, Shape};
use super::grid::Square;
use super::ids::UnitId;
use super::paths::Approach;
use super::restriction::Restriction;
use super::terrain::Terrain;
use super::troops::{Extra, Troop};
use super::unit::Unit;

/// What one side of a melee has going for it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Advantages {
    pub charging: bool,
    pub on_flank: bool,
    pub led: bool,
}

/// A round of melee, before the dice.
#[derive(Clone, Copy, Debug)]
pub struct Melee {
    pub attack: Throw,
    pub defence: Throw,
    /// Whether the defenders answer the charge with their own.
    pub answered: bool,
    /// A neighbour that lends the defenders a stand.
    pub support: Option<UnitId>,
}

/// The dice that a unit shoots with, wherever the two stand.
pub fn shooting_throw(unit: &Unit, target: &Unit, in_cover: bool) -> Throw {
    let (first, second) = unit.formation.front_ranks(unit.stands);
    let all_ranks = unit.formation.shape == Shape::Herce;
    let dice = if all_ranks { unit.stands } else { first.min(FRONTAGE) + second.min(FRONTAGE) };
    let number = CheckNumber::new(unit.profile.shoots.into())
        .with(target.profile.armour, -2, Reason::Armour)
        .with(in_cover || target.extras.has(Extra::Pavises), -2, Reason::Factor(Factor::Cover));
    Throw { dice, number }
}

/// The dice that a unit strikes with, wherever the two stand.
pub fn melee_throw(unit: &Unit, foe: &Unit, advantages: Advantages) -> Throw {
    let (first, second) = unit.formation.front_ranks(unit.stands);
    // A block may be overlapped, and all its own stands fight (M7).
    let frontage = if foe.is_block() { u8::MAX } else { FRONTAGE };
    let dice =
        if unit.is_block() { unit.stands } else { first.min(frontage) + second.min(frontage) / 2 };
    let is_stopped = foe.is_block() || (foe.extras.has(Extra::Stakes) && !advantages.on_flank);
    let has_weight = advantages.charging && unit.is_formed_cavalry() && !is_stopped;
    let number = CheckNumber::new(i32::from(unit.morale / 2))
        .with(has_weight, 3, Reason::Factor(Factor::Charge))
        .with(advantages.on_flank && !foe.is_block(), 3, Reason::Factor(Factor::Flank))
        .with(advantages.led, 2, Reason::Factor(Factor::Led))
        .with(unit.is_disordered(), -3, Reason::Disorder)
        .with(unit.profile.melee != 0, unit.profile.melee, Reason::Weapons);
    Throw { dice, number }
}

/// Whether `target` is in its arc: the front, flank to flank for a herce, all round for light
/// troops.
fn bears_on(unit: &Unit, target: Square) -> bool {
    match unit.formation.shape {
        _ if matches!(unit.troop(), Troop::Sk | Troop::Ha | Troop::Lc) => true,
        Shape::Herce => unit.at.bearing(unit.facing, target).0 >= 0,
        _ => unit.fronts(target),
    }
}

/// The dice of a shot, if the table allows it.
pub fn shot(board: &Board, id: UnitId, target: UnitId) -> Result<Throw, Restriction> {
    let (unit, foe) = (&board[id], &board[target]);
    if !unit.shoots() {
        Err(Restriction::NoMissiles)
    } else if unit.at.distance(foe.at) > unit.range() {
        Err(Restriction::OutOfRange)
    } else if !bears_on(unit, foe.at) {
        Err(Restriction::OutOfArc)
    } else if board.is_engaged(id) {
        Err(Restriction::ShootingFromMelee)
    } else if board.is_engaged(target) {
        Err(Restriction::ShootingIntoMelee)
    } else if !has_sight(board, unit, unit.at, foe.at) {
        Err(Restriction::NoClearShot)
    } else {
        Ok(volley(board, id, target))
    }
}

/// The easiest target: rather one that does not shoot back, and then one that carries hits.
pub fn easiest_shot(board: &Board, id: UnitId) -> Option<UnitId> {
    let shots = board
        .enemies(id)
        .filter_map(|(foe, _)| Some((foe, shot(board, id, foe).ok()?.number.value())));
    shots
        .max_by_key(|(foe, number)| (*number, !shoots_back(board, *foe, id), board[*foe].hits))
        .map(|(foe, _)| foe)
}

/// The dice of a shot, with the cover that the table gives.
pub fn volley(board: &Board, id: UnitId, target: UnitId) -> Throw {
    shooting_throw(&board[id], &board[target], board.land.at(board[target].at) == Terrain::Woods)
}

/// Woods stop every shot. From or at a hill, nothing else does. Bows shoot over other units.
pub fn has_sight(board: &Board, unit: &Unit, from: Square, to: Square) -> bool {
    let is_high = [from, to].into_iter().any(|end| board.land.at(end) == Terrain::Hill);
    let overhead = is_high || matches!(unit.troop(), Troop::Lb | Troop::Bw);
    from.between(to).all(|square| match board.land.at(square) {
        Terrain::Woods => false,
        Terrain::Hill if !is_high => false,
        _ => overhead || square == unit.at || board.unit_at(square).is_none(),
    })
}

/// Whether a unit that is shot at, or charged, shoots back (M26).
pub fn shoots_back(board: &Board, id: UnitId, at: UnitId) -> bool {
    board[id].is_on_table() && !board[id].turn.shot_back && shot(board, id, at).is_ok()
}

/// Whether the target of a charge can shoot at it on its way in.
pub fn meets_with_volley(board: &Board, target: UnitId, approach: Approach) -> bool {
    let foe = &board[target];
    approach.with_run
        && !approach.on_flank
        && foe.shoots()
        && !foe.turn.shot_back
        && !board.is_engaged(target)
}

/// The round that `id` would fight from the end of its approach.
pub fn melee(board: &Board, id: UnitId, target: UnitId, approach: Approach) -> Melee {
    let (unit, foe) = (&board[id], &board[target]);
    let is_free = |other: UnitId| {
        board[other].is_steady() && board.touching(other).all(|(enemy, _)| enemy == id)
    };
    let is_head_on = approach.with_run && !approach.on_flank;
    let answered = is_head_on && foe.is_formed_cavalry() && is_free(target);
    let helps = |other: UnitId, friend: &Unit| {
        let is_near = friend.at.distance(foe.at) == 1 && friend.at.distance(approach.at) == 1;
        is_near && friend.troop().is_formed() && is_free(other)
    };
    let support = board
        .friends(target)
        .find(|(other, friend)| is_head_on && helps(*other, friend))
        .map(|(id, _)| id);
    let is_firm = [approach.at, foe.at].into_iter().all(|square| !board.land.at(square).is_rough());
    let advantages = |id: UnitId, charging: bool, on_flank: bool| {
        let led = board.leading(id).next().is_some();
        Advantages { charging: charging && is_firm, on_flank, led }
    };
    let attack = melee_throw(unit, foe, advantages(id, approach.with_run, approach.on_flank));
    let mut defence = melee_throw(foe, unit, advantages(target, answered, false));
    defence.dice += u8::from(support.is_some());
    Melee { attack, defence, answered, support }
}

/// The throws of attacker and defender if one charged the other's front on open ground.
pub fn head_on(board: &Board, id: UnitId, target: UnitId) -> (Throw, Throw) {
    let advantages = |id: UnitId, charging: bool| Advantages {
        charging,
        on_flank: false,
        led: board.is_grid() && board.leading(id).next().is_some(),
    };
    let (unit, foe) = (&board[id], &board[target]);
    (
        melee_throw(unit, foe, advantages(id, true)),
        melee_throw(foe, unit, advantages(target, foe.is_steady())),
    )
}

/// The enemy that a unit fights at the end of its go, without a command: the one most nearly
/// ahead.
pub fn opponent(board: &Board, id: UnitId) -> Option<(UnitId, Approach)> {
    let unit = &board[id];
    let ahead = board.touching(id).filter(|(_, foe)| unit.is_on_table() && unit.fronts(foe.at));
    let (target, foe) =
        ahead.min_by_key(|(_, foe)| unit.at.bearing(unit.facing, foe.at).1.abs())?;
    Some((target, Approach { at: unit.at, on_flank: !foe.fronts(unit.at), with_run: false }))
}

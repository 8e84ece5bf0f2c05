//! The modifiers of a morale check (M21).

use super::board::Board;
use super::checks::{CheckNumber, Factor, Factors, Reason};
use super::grid::{Square, THREAT};
use super::ids::{UnitId, enemy_of};
use super::personality::Banner;
use super::terrain::Terrain;
use super::unit::Unit;
use crate::rules::seam::SideId;

/// How far off, in squares, a unit heeds another that falls back, or rallies to its banner.
const EARSHOT: u8 = 2;

/// A unit's number for a morale check, before the randomizer.
pub fn number(board: &Board, id: UnitId, factors: Factors) -> CheckNumber {
    let unit = &board[id];
    let has_banner = board.bears_banner(id) || factors.has(Factor::Banner);
    let support = if has_banner { Factor::Banner } else { Factor::Line };
    let faces_horse = unit.is_mounted() || (unit.troop().has_spears() && unit.is_steady());
    CheckNumber::new(unit.morale.into())
        .with(factors.has(Factor::Friends), 10, Reason::Factor(Factor::Friends))
        .with(factors.has(Factor::Terrain), 5, Reason::Factor(Factor::Terrain))
        .with(has_banner || factors.has(Factor::Line), 5, Reason::Factor(support))
        .with(factors.has(Factor::Flank) && !unit.is_block(), -5, Reason::Factor(Factor::Flank))
        .with(factors.has(Factor::Cavalry) && !faces_horse, -10, Reason::Factor(Factor::Cavalry))
        .with(factors.has(Factor::FriendBack), -5, Reason::Factor(Factor::FriendBack))
        .with(factors.has(Factor::EnemyBack), 5, Reason::Factor(Factor::EnemyBack))
}

/// The modifiers that the grid shows for a unit.
pub fn factors(board: &Board, id: UnitId) -> Factors {
    let unit = &board[id];
    let beside = || {
        board
            .friends(id)
            .filter(|(_, friend)| friend.at.distance(unit.at) == 1)
            .map(|(_, unit)| unit)
    };
    let sheltered = is_sheltered(board, id);
    let steady = beside().filter(|friend| friend.troop().is_formed() && friend.is_steady()).count();
    let falls_back = |side: SideId| {
        let mut others =
            board.all_units(side).filter(|(other, _)| *other != id).map(|(_, other)| other);
        others.any(|other| {
            other.turn.fell_back
                && other.troop().is_formed()
                && other.at.distance(unit.at) <= EARSHOT
        })
    };
    let touches_cavalry = board.touching(id).any(|(_, foe)| foe.is_formed_cavalry());
    Factors::default()
        .with(Factor::Friends, steady + usize::from(sheltered) >= 2)
        .with(Factor::Terrain, sheltered)
        .with(Factor::Line, beside().any(|friend| friend.commander == unit.commander))
        .with(Factor::Flank, board.enemies(id).any(|(_, foe)| threatens_flank(board, id, foe)))
        .with(Factor::Cavalry, touches_cavalry && !board.land.at(unit.at).is_rough())
        .with(Factor::FriendBack, falls_back(id.side))
        .with(Factor::EnemyBack, falls_back(enemy_of(id.side)))
}

/// The modifiers for a reorder, in which men rally to their commander's banner (M14).
pub fn rally_factors(board: &Board, id: UnitId) -> Factors {
    let near = |n: u8| board[UnitId { side: id.side, n }].at.distance(board[id].at) <= EARSHOT;
    let rallies = matches!(board[board.commander(id)].banner, Banner::With(n) if near(n));
    factors(board, id).with(Factor::Banner, rallies)
}

/// Friendly terrain is one's own camp, and for foot a wood or a hill.
fn is_sheltered(board: &Board, id: UnitId) -> bool {
    let unit = &board[id];
    let shelters = |square: Square| matches!(board.land.at(square), Terrain::Woods | Terrain::Hill);
    let by_camp =
        board.army(id.side).camp.camp_squares().any(|square| square.distance(unit.at) <= 1);
    by_camp || (!unit.is_mounted() && (shelters(unit.at) || unit.at.neighbours().any(shelters)))
}

/// A flank is open unless a friend, rough ground or the table's edge lies next to it, on that
/// enemy's side.
fn threatens_flank(board: &Board, id: UnitId, foe: &Unit) -> bool {
    let unit = &board[id];
    if unit.fronts(foe.at) || unit.at.distance(foe.at) > THREAT {
        return false;
    }
    let (ahead, right) = unit.at.bearing(unit.facing, foe.at);
    let eighths = if -ahead > right.abs() { 4 } else { 2 * right.signum() };
    let is_open = |at: Square| {
        !board.land.at(at).is_rough() && board.friends(id).all(|(_, friend)| friend.at != at)
    };
    unit.at.distance(foe.at) == 1 || unit.at.step(unit.facing.turned(eighths)).is_some_and(is_open)
}

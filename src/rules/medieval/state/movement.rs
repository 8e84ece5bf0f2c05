//! Groups, facing after a move, impetuous knights and retreats (M20, M25, M28).

use std::cmp::Reverse;

use super::board::Board;
use super::grid::{Facing, Square, THREAT};
use super::ids::UnitId;
use super::unit::{CommandKind, Unit};

/// In squares: as far as any unit can go.
pub const FULL_MOVE: u8 = 8;

pub enum Retreat {
    To(Square),
    HemmedIn,
    OffTable,
}

/// Sorts those of `units` that can still advance into groups that stand side by side in one
/// battle line.
pub fn groups(board: &Board, units: impl IntoIterator<Item = UnitId>) -> Vec<Vec<UnitId>> {
    let is_free =
        |id: &UnitId| !board[*id].has_done(CommandKind::Manoeuvre) && !board.is_engaged(*id);
    let mut left: Vec<UnitId> = units.into_iter().filter(is_free).collect();
    let beside = |a: &Unit, b: &Unit| {
        let abreast =
            [2, -2].into_iter().any(|eighths| a.at.step(a.facing.turned(eighths)) == Some(b.at));
        abreast && a.facing == b.facing && a.commander == b.commander
    };
    let mut groups = Vec::new();
    while !left.is_empty() {
        let mut group = vec![left.remove(0)];
        while let Some(next) = left
            .iter()
            .position(|id| group.iter().any(|member| beside(&board[*member], &board[*id])))
        {
            group.push(left.remove(next));
        }
        groups.push(group);
    }
    groups.sort_by_key(|group| Reverse(group.len()));
    groups
}

/// The way that a unit faces after a move, unless it is told: it keeps the nearest enemy to its
/// front.
pub fn facing_after(board: &Board, id: UnitId, at: Square) -> Facing {
    let facing = board[id].facing;
    let nearest = board.nearest_enemy(id.side, at).map(|(_, enemy)| enemy.at);
    nearest.filter(|enemy| !at.fronts(facing, *enemy)).map_or(facing, |enemy| at.towards(enemy))
}

/// The enemy that these knights will charge at the end of the go, unless they get a command
/// (M20).
pub fn impetuous_target(board: &Board, id: UnitId) -> Option<UnitId> {
    let unit = &board[id];
    if !unit.is_impetuous()
        || !unit.is_on_table()
        || unit.has_done(CommandKind::Manoeuvre)
        || board.is_engaged(id)
    {
        return None;
    }
    let tempts = |foe: &Unit| {
        foe.troop().is_formed() && foe.at.distance(unit.at) <= THREAT && unit.fronts(foe.at)
    };
    board
        .enemies(id)
        .filter(|(_, foe)| tempts(foe))
        .min_by_key(|(_, foe)| foe.at.distance_squared(unit.at))
        .map(|(id, _)| id)
}

/// Where a unit falls back to from an enemy at `from` (M28).
pub fn retreat(board: &Board, id: UnitId, from: Square) -> Retreat {
    let unit = &board[id];
    let away = from.towards(unit.at);
    let is_free =
        |at: &Square| board.unit_at(*at).is_none() && unit.cost_of(board.land.at(*at)).is_some();
    let ways = [0, 1, -1]
        .into_iter()
        .filter_map(|eighths| unit.at.step(away.turned(eighths)))
        .filter(is_free);
    let safest =
        ways.min_by_key(|at| board.enemies(id).any(|(_, enemy)| enemy.at.distance(*at) == 1));
    match (unit.at.step(away), safest) {
        (None, _) => Retreat::OffTable,
        (_, Some(at)) => Retreat::To(at),
        (_, None) => Retreat::HemmedIn,
    }
}

//! Who may move (S6), build (S13) and meditate (S23).

use super::illegal::{Illegal, IllegalUnit};
use crate::rules::skyrim::state::building::{may_begin_castle, own_shouts};
use crate::rules::skyrim::state::movement::{has_room, nearest_free_sector};
use crate::rules::skyrim::state::{Sector, Terrain, Unit, War};

/// Where a unit stands, if it may act.
pub fn ready_unit(war: &War, unit: Unit) -> Result<Sector, Illegal> {
    let why = match (war.place_of(unit), unit) {
        (Some(at), _) if war.may_act(unit) => return Ok(at),
        (None, Unit::Leader(_)) => IllegalUnit::OffMap,
        (None, Unit::Sector(_)) => IllegalUnit::NotYours,
        _ if !war.has_action() => return Err(Illegal::NoAction),
        _ if war.turn.acted.contains(&unit) => IllegalUnit::HasActed,
        _ => IllegalUnit::NotInHomeGround,
    };
    Err(Illegal::Unit(unit, why))
}

pub fn check_land(war: &War, sector: Sector) -> Result<(), Illegal> {
    let terrain = war.map.terrain(sector);
    if terrain.is_land() { Ok(()) } else { Err(Illegal::Impassable(sector, terrain)) }
}

/// The unit that would make this move.
pub fn plan_move(war: &War, to: Sector, unit: Option<Unit>) -> Result<Unit, Illegal> {
    check_land(war, to)?;
    let unit = unit
        .or_else(|| war.free_leaders().next().map(|(index, _)| Unit::Leader(index)))
        .or_else(|| nearest_free_sector(war, to).map(Unit::Sector))
        .ok_or(Illegal::NoAction)?;
    let from = ready_unit(war, unit)?;
    if is_walk(war, unit, from, to) || has_room(war) { Ok(unit) } else { Err(Illegal::NoRoom) }
}

/// Whether a move is worth making even if it can claim nothing.
pub fn is_walk(war: &War, unit: Unit, from: Sector, to: Sector) -> bool {
    unit.is_leader() && war.owns(war.turn.hold, to) && from != to
}

/// The Leader named, or else a free one: the first whose sector `suits`, if any does.
fn free_leader(
    war: &War,
    named: Option<u8>,
    suits: impl Fn(Sector) -> bool,
) -> Result<(u8, Sector), Illegal> {
    if let Some(index) = named {
        return Ok((index, ready_unit(war, Unit::Leader(index))?));
    }
    let none = || if war.has_action() { Illegal::NoFreeLeader } else { Illegal::NoAction };
    war.free_leaders().min_by_key(|(_, at)| !suits(*at)).ok_or_else(none)
}

/// The Leader who would build, and where.
pub fn plan_castle(war: &War, leader: Option<u8>) -> Result<(u8, Sector), Illegal> {
    let (index, at) = free_leader(war, leader, |at| may_begin_castle(war, at))?;
    if may_begin_castle(war, at) { Ok((index, at)) } else { Err(Illegal::CastleTooNear(at)) }
}

/// The Leader who would meditate, and on which shout sector.
pub fn plan_meditation(
    war: &War,
    leader: Option<u8>,
    at: Option<Sector>,
) -> Result<(u8, Sector), Illegal> {
    let (index, stands) = free_leader(war, leader, |_| true)?;
    let nearest = match at {
        Some(at) => {
            (war.owns(war.turn.hold, at) && war.map.terrain(at) == Terrain::Shout).then_some(at)
        }
        None => own_shouts(war).min_by_key(|shout| war.map.distance(*shout, stands)),
    };
    Ok((index, nearest.ok_or(Illegal::NoShoutSector)?))
}

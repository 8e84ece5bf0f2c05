//! What sectors are worth, where a plain one counts 10. Buttons and computer players go by it, and
//! so do proposals: a change here changes how old games replay.

use std::cell::LazyCell;

use super::hold::Hold;
use super::map::{Sector, Terrain};
use super::movement::is_stable;
use super::pool::pool;
use super::routes::FAR;
use super::turn::Purpose;
use super::war::War;

pub const SECTOR: i32 = 10;

/// A dead Leader costs an action a turn.
const LEADER: i32 = 380;

pub const CAPITAL: i32 = 1400;

/// What an enemy's sector threatens, by its distance from one's own capital.
const PERIL: [i32; 4] = [0, 190, 60, 35];

/// What a sector promises, by its distance from an enemy's capital.
pub const PRESSURE: [i32; 5] = [0, 115, 35, 20, 4];

pub fn by_distance<const N: usize>(table: [i32; N], distance: u32) -> i32 {
    table.get(distance as usize).copied().unwrap_or(0)
}

/// What a special sector would give the Hold whose turn it is.
pub fn prize_at(war: &War, sector: Sector) -> i32 {
    let hold = war.turn.hold;
    match war.map.terrain(sector) {
        Terrain::Stone | Terrain::Shout if !war.has_visited(hold, sector) => 45,
        Terrain::Stable if is_stable(war, sector) => 70,
        Terrain::Throat if !war[hold].sent_dragon => 200,
        Terrain::Dwemer => 12,
        _ => 0,
    }
}

/// What it gains if a sector's owner loses it.
pub fn harm(war: &War, sector: Sector) -> i32 {
    let hold = war.turn.hold;
    let Some(owner) = war.map.owner(sector) else { return 0 };
    if war.is_capital(sector) {
        return 0;
    }
    let worth = SECTOR
        + LEADER * i32::from(war.has_leader(sector))
        + SECTOR * i32::from(war.castles.contains(&sector));
    if war.is_enemy(hold, owner) {
        worth + by_distance(PERIL, war.map.distance(sector, war[hold].capital))
    } else {
        -worth
    }
}

/// What it gains by owning a sector.
pub fn gain(war: &War, sector: Sector) -> i32 {
    let nearest =
        war.enemies(war.turn.hold).map(|enemy| war.map.distance(sector, war[enemy].capital)).min();
    SECTOR
        + prize_at(war, sector)
        + nearest.map_or(0, |distance| by_distance(PRESSURE, distance) - distance as i32)
}

/// How near the nearest enemy is to a sector.
pub fn enemy_distance(war: &War, hold: Hold, sector: Sector) -> u32 {
    let held = war.enemies(hold).flat_map(|enemy| war.map.land_of(enemy));
    held.map(|at| war.map.distance(at, sector)).min().unwrap_or(u32::from(FAR))
}

/// Tells how good a sector would be for a purpose.
pub fn merits(war: &War, purpose: Purpose) -> impl Fn(Sector) -> i32 {
    let enemies = LazyCell::new(|| {
        war.map.nearest(war.enemies(war.turn.hold).flat_map(|enemy| war.map.land_of(enemy)))
    });
    move |sector| {
        let safety = || enemies.to(sector).map_or(FAR.into(), |at| war.map.distance(at, sector));
        merit(war, purpose, sector, safety)
    }
}

/// `safety` gives the sector's [`enemy_distance`].
fn merit(war: &War, purpose: Purpose, sector: Sector, safety: impl Fn() -> u32) -> i32 {
    let (hold, map) = (war.turn.hold, &war.map);
    let others = || map.around(sector).filter(|near| !war.owns(hold, *near));
    match purpose {
        Purpose::Steed => {
            SECTOR * i32::from(war.has_leader(sector))
                - 40 * map.distance(sector, war[hold].capital) as i32
        }
        Purpose::Thief => harm(war, sector) + gain(war, sector),
        Purpose::Marked => {
            let attacked =
                war.attacks.iter().any(|attack| attack.target == sector) && !war.is_capital(sector);
            let kin = others().filter(|near| map.owner(*near) == map.owner(sector));
            kin.map(|near| harm(war, near)).sum::<i32>() - 10 * CAPITAL * i32::from(!attacked)
        }
        Purpose::Force => others().map(|near| harm(war, near)).sum(),
        Purpose::Dragon { .. } => {
            harm(war, sector) + map.around(sector).map(|near| harm(war, near)).sum::<i32>() / 2
        }
        Purpose::Capital => 20 * safety().min(9) as i32 - others().count() as i32,
        Purpose::Ultimate(_) if hold == Hold::Whiterun => -(safety() as i32),
        Purpose::Move(_) | Purpose::Sprint { .. } | Purpose::Ultimate(_) => gain(war, sector),
    }
}

/// The pool, with the best to propose first.
pub fn ranked(war: &War, purpose: Purpose, toward: Sector) -> Vec<Sector> {
    let mut pool = pool(war, purpose);
    match purpose {
        Purpose::Move(_) | Purpose::Sprint { .. } => {
            pool.sort_by_key(|sector| war.map.distance(*sector, toward))
        }
        _ => {
            let merit = merits(war, purpose);
            pool.sort_by_cached_key(|sector| -merit(*sector));
        }
    }
    pool
}

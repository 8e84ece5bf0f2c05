//! What borders what for one Hold, once rivers and mountains are counted (S7, S16).

use super::hold::Hold;
use super::map::{Rivers, Sector, Terrain, sectors_in};
use super::war::War;
use crate::rules::kit::ids::Id;

/// Whether a Hold passes this river or mountain.
pub fn passes(war: &War, hold: Hold, over: Sector, rivers: Rivers) -> bool {
    let freely = |native: Hold| {
        war.has_ability(hold, native) && war.map.ground(over) == Some(native)
            || war[hold].unbound && !war.is_bent(hold)
            || war.turn.shadow && war.turn.hold == hold
    };
    match war.map.terrain(over) {
        Terrain::River => {
            !war.hinders(Hold::Haafingar, hold, over)
                && (rivers == Rivers::Fordable || freely(Hold::Eastmarch))
        }
        Terrain::Mountain => freely(Hold::Winterhold),
        _ => false,
    }
}

/// Visits the land that counts as bordering a sector, some of it more than once.
pub fn each_bordering(
    war: &War,
    hold: Hold,
    from: Sector,
    rivers: Rivers,
    visit: impl FnMut(Sector),
) {
    war.map.each_step(from, |over| passes(war, hold, over, rivers), visit);
}

/// The land that counts as bordering a sector, in reading order.
pub fn bordering(war: &War, hold: Hold, from: Sector, rivers: Rivers) -> Vec<Sector> {
    let mut found = Vec::new();
    each_bordering(war, hold, from, rivers, |sector| found.push(sector));
    found.sort();
    found.dedup();
    found
}

/// All the land, unclaimed or another's, that borders a Hold's own, in reading order.
pub fn frontier(war: &War, hold: Hold, rivers: Rivers) -> Vec<Sector> {
    let mut found = vec![0; war.map.size().div_ceil(64)];
    for own in war.map.land_of(hold) {
        each_bordering(war, hold, own, rivers, |sector| {
            found[sector.index() / 64] |= 1 << (sector.index() % 64)
        });
    }
    sectors_in(found).filter(|sector| !war.owns(hold, *sector)).collect()
}

/// Whether a Leader may stand there: the Pale lets only one enemy Leader into its home ground.
pub fn may_stand(war: &War, hold: Hold, leader: u8, at: Sector) -> bool {
    let intrudes = |other: Hold| {
        war[other].leaders_on_map().any(|(index, at)| {
            (other, index) != (hold, leader) && war.hinders(Hold::Pale, other, at)
        })
    };
    !war.hinders(Hold::Pale, hold, at) || !war.playing().any(intrudes)
}

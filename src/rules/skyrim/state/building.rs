//! Where a Leader can build (S13) and meditate (S23).

use super::map::{Sector, Terrain};
use super::power::Power;
use super::war::War;

pub fn may_begin_castle(war: &War, sector: Sector) -> bool {
    !war.sites.contains(&sector) && may_place_castle(war, sector)
}

/// Whether a castle may be placed at once, which may finish one that is being built there.
pub fn may_place_castle(war: &War, sector: Sector) -> bool {
    let clear = |other: &Sector| war.map.distance(*other, sector) > 1;
    war.castles.iter().all(clear) && war.sites.iter().all(|site| clear(site) || *site == sector)
}

/// The shout sectors of the Hold whose turn it is.
pub fn own_shouts(war: &War) -> impl Iterator<Item = Sector> + '_ {
    war.map.all(Terrain::Shout).filter(|sector| war.owns(war.turn.hold, *sector))
}

/// The shout that a sector gave to the Hold whose turn it is.
pub fn shout_of(war: &War, sector: Sector) -> Option<Power> {
    let visited = &war[war.turn.hold].visited;
    visited.iter().find(|(at, power)| *at == sector && !power.is_stone()).map(|(_, power)| *power)
}

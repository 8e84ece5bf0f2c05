//! Where a Leader can build (S13) and meditate (S23).

use super::map::{Sector, Terrain};
use super::power::Power;
use super::war::War;

pub fn may_begin_castle(war: &War, sector: Sector) -> bool {
    !war.sites.contains(&sector) && may_place_castle(war, sector)
}

/// Whether a castle may be placed at once, which may finish one that is being built there.
pub fn may_place_castle(war: &War, sector: Sector) -> bool {
    let is_built = |near: Sector| war.castles.contains(&near) || war.sites.contains(&near);
    !war.castles.contains(&sector) && !war.map.around(sector).any(is_built)
}

/// The shout sectors of the Hold whose turn it is.
pub fn own_shouts(war: &War) -> impl Iterator<Item = Sector> + '_ {
    war.map.owned(war.turn.hold, Terrain::Shout)
}

/// The shout that a sector gave to the Hold whose turn it is.
pub fn shout_of(war: &War, sector: Sector) -> Option<Power> {
    let visited = &war[war.turn.hold].visited;
    visited.iter().find(|(at, power)| *at == sector && !power.is_stone()).map(|(_, power)| *power)
}

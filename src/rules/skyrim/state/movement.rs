//! What a move can claim (S6), with Dwemer holds (S18), the Throat (S19) and stables (S21).

use super::hold::{Hold, Talent};
use super::map::{Rivers, Sector, Terrain};
use super::passage::frontier;
use super::turn::{MoveRoll, Unit};
use super::war::War;

/// The roll that opens the Dwemer tunnels.
const TUNNEL: u8 = 3;

/// A move's roll, with all that changes it.
#[derive(Clone, Copy, Debug)]
pub struct MoveTotal {
    pub roll: MoveRoll,
    pub bonus: u8,
    pub doubled: bool,
    pub halved: bool,
}

impl MoveTotal {
    /// The total if the move claims these sectors, one of which may be a stable.
    pub fn of(war: &War, roll: MoveRoll, claimed: &[Sector]) -> Self {
        let hold = war.turn.hold;
        Self {
            roll,
            bonus: u8::from(roll.unit.is_leader()) + u8::from(war[hold].fury),
            doubled: claimed.iter().chain([&roll.from]).any(|sector| is_stable(war, *sector)),
            halved: war.hinders(Hold::Falkreath, hold, roll.from),
        }
    }

    /// How many sectors the move gives.
    pub fn sectors(self) -> usize {
        usize::from(self.roll.die() + self.bonus) << usize::from(self.doubled)
            >> usize::from(self.halved)
    }
}

/// The plain sector that would best move toward a place: a stable, or else the nearest.
pub fn nearest_free_sector(war: &War, to: Sector) -> Option<Sector> {
    let free = war.map.land_of(war.turn.hold).filter(|sector| war.may_act(Unit::Sector(*sector)));
    free.min_by_key(|at| (!is_stable(war, *at), war.map.distance(*at, to)))
}

/// Whether the proposed move may be rolled again, by the Reach's ability or talent 3.
pub fn may_reroll(war: &War) -> bool {
    let hold = war.turn.hold;
    war.move_roll().is_some_and(|roll| {
        let pathfinder = roll.unit.is_leader() && war.has_talent(hold, Talent::Pathfinder);
        roll.replaced.is_none() && (pathfinder || war.has_ability(hold, Hold::Reach))
    })
}

pub fn tunnels_open(war: &War, die: u8) -> bool {
    die == TUNNEL && war.owns_a(war.turn.hold, Terrain::Dwemer)
}

/// Whether the sector is unclaimed, and this die is good enough for it.
pub fn may_claim(war: &War, sector: Sector, die: u8) -> bool {
    let climbs = die == 6 && !war[war.turn.hold].sent_dragon;
    war.map.is_unclaimed(sector) && (war.map.terrain(sector) != Terrain::Throat || climbs)
}

/// All that a move with this die could claim.
pub fn claimable(war: &War, die: u8) -> Vec<Sector> {
    let mut sectors = frontier(war, war.turn.hold, Rivers::on_roll(die));
    if tunnels_open(war, die) {
        sectors.extend(war.map.all(Terrain::Dwemer));
        sectors.sort();
        sectors.dedup();
    }
    sectors.retain(|sector| may_claim(war, *sector, die));
    sectors
}

/// Whether it is a stable that serves the Hold whose turn it is.
pub fn is_stable(war: &War, sector: Sector) -> bool {
    war.map.terrain(sector) == Terrain::Stable
        && !war.hinders(Hold::Whiterun, war.turn.hold, sector)
}

/// Whether a move could claim anything, on any roll.
pub fn has_room(war: &War) -> bool {
    let mut beside = war.map.land_of(war.turn.hold).flat_map(|own| war.map.around(own));
    // The first test is only a short cut: it nearly always succeeds, and builds no list.
    beside.any(|near| may_claim(war, near, 6))
        || [TUNNEL, 6].into_iter().any(|die| !claimable(war, die).is_empty())
}

//! Clans and their armies.

use serde::{Deserialize, Serialize};

use super::options::Options;
use crate::rules::kit::ids::IdSet;
use crate::rules::seam::SideId;

pub const MAX_CLANS: usize = 8;
/// The armies of one clan.
pub const ARMIES: usize = 3;
pub const ALL_ARMIES: usize = MAX_CLANS * ARMIES;
/// What each Daimyo shares out (R6).
pub const RESOURCES: u32 = 3;

pub type Clans = IdSet<SideId>;

/// Armies are numbered clan by clan, in the scenario's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ArmyId(pub u8);

impl ArmyId {
    pub fn of(clan: SideId) -> [Self; ARMIES] {
        [0, 1, 2].map(|slot| Self(clan.0 * ARMIES as u8 + slot))
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    pub fn clan(self) -> SideId {
        SideId(self.0 / ARMIES as u8)
    }

    /// Its place among its clan's armies, from 0.
    pub fn slot(self) -> usize {
        self.index() % ARMIES
    }
}

/// An army as its Warlord knows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ArmyStrength {
    pub resources: u32,
    /// Those of them that add nothing until its next go (R14).
    pub bowed: u32,
    /// Absent between battles, unless the GM has set it for the next.
    pub force: Option<u32>,
}

impl ArmyStrength {
    pub fn force(&self, options: &Options) -> u32 {
        self.force.unwrap_or(options.entry_force(self.resources))
    }
}

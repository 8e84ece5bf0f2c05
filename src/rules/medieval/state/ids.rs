//! The two sides, and the ids of their pieces.

use serde::{Deserialize, Serialize};

use crate::rules::seam::SideId;

/// The first side listed, which holds the south edge.
pub const SOUTH: SideId = SideId(0);
pub const NORTH: SideId = SideId(1);
pub const SIDES: [SideId; 2] = [SOUTH, NORTH];

pub fn enemy_of(side: SideId) -> SideId {
    if side == SOUTH { NORTH } else { SOUTH }
}

/// A unit's place in its own side's list, so that an id says nothing of the other list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnitId {
    pub side: SideId,
    pub n: u8,
}

impl UnitId {
    /// The number on its counter.
    pub fn number(self) -> u8 {
        self.n + 1
    }

    /// The piece that its dice are keyed by.
    pub fn key(self) -> u32 {
        dice_key(self.side, self.n)
    }
}

/// A personality's place in his own side's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PersonId {
    pub side: SideId,
    pub n: u8,
}

impl PersonId {
    /// The piece that his dice are keyed by.
    pub fn key(self) -> u32 {
        dice_key(self.side, self.n)
    }
}

fn dice_key(side: SideId, n: u8) -> u32 {
    u32::from(side.0) * 100 + u32::from(n)
}

/// Something that the GM can edit.
#[derive(Clone, Copy, Debug)]
pub enum PieceId {
    Campaign,
    Side(SideId),
    Unit(UnitId),
    Person(PersonId),
}

impl PieceId {
    pub fn side(self) -> Option<SideId> {
        match self {
            Self::Campaign => None,
            Self::Side(side)
            | Self::Unit(UnitId { side, .. })
            | Self::Person(PersonId { side, .. }) => Some(side),
        }
    }
}

//! The turn that is being played (S4), and the sectors that the bot has proposed in it (S6).

use serde::{Deserialize, Serialize};

use super::attack::Defence;
use super::hold::{Hold, Holds};
use super::map::Sector;
use super::power::Power;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    /// Counts every Hold's turn, from 1.
    pub number: u32,
    pub hold: Hold,
    /// Who plays it under Bend Will.
    pub bender: Option<Hold>,
    pub skipped: bool,
    /// Until the attacks on the Hold are settled.
    pub defending: bool,
    /// The dice against the first of them, while the defender weighs a power.
    pub defence: Option<Defence>,
    pub proposal: Option<Proposal>,
    /// Whether its player has given any order.
    pub played: bool,
    pub acted: Vec<Unit>,
    /// The Rift's extra action is among them.
    pub extra_used: bool,
    pub targets: Vec<Sector>,
    /// Claimed this turn (S8).
    pub fresh: Vec<Sector>,
    pub ultimate_used: bool,
    /// The Leaders who may ride, and where to; with no sectors, to any of their own.
    pub riders: Vec<u8>,
    pub ride_to: Vec<Sector>,
    pub warrior: u8,
    pub shadow: bool,
}

/// Who acts (S4).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Unit {
    /// From 0.
    Leader(u8),
    Sector(Sector),
}

impl Unit {
    pub fn is_leader(self) -> bool {
        matches!(self, Self::Leader(_))
    }
}

/// A move whose die is rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveRoll {
    pub unit: Unit,
    pub from: Sector,
    /// The second is Whiterun's.
    pub dice: (u8, Option<u8>),
    /// The roll that was thrown away.
    pub replaced: Option<u8>,
}

impl MoveRoll {
    pub fn die(self) -> u8 {
        self.dice.0.max(self.dice.1.unwrap_or(0))
    }
}

/// What sectors are chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Purpose {
    Move(MoveRoll),
    Sprint {
        die: u8,
    },
    /// With the Holds that were entered when it was called.
    Ultimate(Holds),
    Steed,
    Thief,
    Marked,
    Force,
    Dragon {
        leader: u8,
    },
    Capital,
}

impl Purpose {
    /// Whether nothing has been rolled or spent for it yet.
    pub fn is_revocable(self) -> bool {
        !matches!(self, Self::Move(_) | Self::Sprint { .. } | Self::Ultimate(_))
    }

    pub fn power(self) -> Option<Power> {
        match self {
            Self::Sprint { .. } => Some(Power::Sprint),
            Self::Steed => Some(Power::Steed),
            Self::Thief => Some(Power::Thief),
            Self::Marked => Some(Power::Marked),
            Self::Force => Some(Power::Force),
            Self::Dragon { .. } => Some(Power::Dragon),
            Self::Move(_) | Self::Ultimate(_) | Self::Capital => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proposal {
    pub purpose: Purpose,
    pub toward: Sector,
    pub sectors: Vec<Sector>,
    /// How many of them, from the first, the player picked.
    pub picked: usize,
}

impl Proposal {
    pub fn picks(&self) -> &[Sector] {
        self.sectors.get(..self.picked).unwrap_or_default()
    }
}

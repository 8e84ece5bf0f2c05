//! The one-use powers: stones (S22), shouts (S23) and the dragon (S20).

use std::fmt;

use crate::rules::kit::named::{Named, named};

/// How many stones, and how many shouts, a Hold keeps.
pub const MAX_KEPT: usize = 2;

/// The turns for which the Lover keeps an enemy from attacking.
pub const LOVER_TURNS: u8 = 3;

named! {
    #[derive(PartialOrd, Ord, Hash)]
    pub enum Power("power") {
        Lover = ["Lover"],
        Serpent = ["Serpent"],
        Shadow = ["Shadow"],
        Steed = ["Steed"],
        Thief = ["Thief"],
        Warrior = ["Warrior"],
        Ethereal = ["Become Ethereal"],
        BendWill = ["Bend Will"],
        Marked = ["Marked for Death"],
        SlowTime = ["Slow Time"],
        Force = ["Unrelenting Force"],
        Sprint = ["Whirlwind Sprint"],
        Dragon = ["Dragon"],
    }
}

impl Power {
    pub const STONES: [Self; 6] =
        [Self::Lover, Self::Serpent, Self::Shadow, Self::Steed, Self::Thief, Self::Warrior];

    pub const SHOUTS: [Self; 6] =
        [Self::Ethereal, Self::BendWill, Self::Marked, Self::SlowTime, Self::Force, Self::Sprint];

    /// The entry of a table for a d6.
    pub fn rolled(table: [Self; 6], die: u8) -> Self {
        table[usize::from(die.clamp(1, 6) - 1)]
    }

    pub fn is_stone(self) -> bool {
        self <= Self::Warrior
    }

    /// Whether it is aimed at a Hold.
    pub fn names_enemy(self) -> bool {
        matches!(self, Self::Lover | Self::Serpent | Self::BendWill)
    }

    /// Whether it is aimed at sectors.
    pub fn names_sectors(self) -> bool {
        matches!(
            self,
            Self::Steed | Self::Thief | Self::Marked | Self::Force | Self::Sprint | Self::Dragon
        )
    }
}

impl fmt::Display for Power {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

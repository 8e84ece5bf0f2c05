//! The one-use powers: stones (S22), shouts (S23) and the dragon (S20).

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text::names::{self, NameError};

/// How many stones, and how many shouts, a Hold keeps.
pub const MAX_KEPT: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Power {
    Lover,
    Serpent,
    Shadow,
    Steed,
    Thief,
    Warrior,
    Ethereal,
    BendWill,
    Marked,
    SlowTime,
    Force,
    Sprint,
    Dragon,
}

const POWERS: [(&str, &str); 13] = [
    ("Lover", "One enemy cannot attack you for 3 turns."),
    ("Serpent", "One enemy skips a turn."),
    ("Shadow", "This turn, pass mountains and rivers and ignore castles."),
    ("Steed", "Place a castle on any sector of yours at once."),
    ("Thief", "Take 3 enemy sectors that border yours."),
    ("Warrior", "+1 to all attack dice this turn."),
    ("Become Ethereal", "Cancel the attacks on you for a turn."),
    ("Bend Will", "Play one enemy's next turn for them."),
    ("Marked for Death", "If the sector is taken within a round, its owner loses all around it."),
    ("Slow Time", "All others skip a turn."),
    ("Unrelenting Force", "Others' sectors around one of yours become unclaimed."),
    ("Whirlwind Sprint", "Roll, and claim a chain of that many sectors."),
    ("Dragon", "Give up a Leader and the Throat: a sector and 1d6 around it become unclaimed."),
];

impl Power {
    pub const STONES: [Self; 6] =
        [Self::Lover, Self::Serpent, Self::Shadow, Self::Steed, Self::Thief, Self::Warrior];
    pub const SHOUTS: [Self; 6] =
        [Self::Ethereal, Self::BendWill, Self::Marked, Self::SlowTime, Self::Force, Self::Sprint];

    pub fn all() -> impl Iterator<Item = Self> {
        Self::STONES.into_iter().chain(Self::SHOUTS).chain([Self::Dragon])
    }

    /// The entry of a table for a d6.
    pub fn rolled(table: [Self; 6], die: u8) -> Self {
        table[usize::from(die.clamp(1, 6) - 1)]
    }

    pub fn name(self) -> &'static str {
        POWERS[self as usize].0
    }

    pub fn about(self) -> &'static str {
        POWERS[self as usize].1
    }

    pub fn is_stone(self) -> bool {
        self <= Self::Warrior
    }

    pub fn rule(self) -> &'static str {
        match self {
            Self::Dragon => "S20",
            stone if stone.is_stone() => "S22",
            _ => "S23",
        }
    }

    /// Whether it is aimed at a Hold.
    pub fn names_enemy(self) -> bool {
        matches!(self, Self::Lover | Self::Serpent | Self::BendWill)
    }

    pub fn find(typed: &str, among: impl IntoIterator<Item = Self>) -> Result<Self, NameError> {
        names::find("power", typed, among.into_iter().map(|power| (power.name(), power)))
    }
}

impl fmt::Display for Power {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

//! The nine Holds (S16) and the five talents (S17).

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text::names::{self, NameError};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Hold {
    #[default]
    Haafingar,
    Reach,
    Hjaalmarch,
    Whiterun,
    Falkreath,
    Pale,
    Winterhold,
    Eastmarch,
    Rift,
}

/// Name, ability and ultimate.
const HOLDS: [[&str; 3]; 9] = [
    [
        "Haafingar",
        "No enemy crosses a river in your home ground.",
        "Claim 3 unclaimed sectors along a river that you border.",
    ],
    ["The Reach", "You may roll a move again.", "Up to 5 sectors move or attack this turn."],
    [
        "Hjaalmarch",
        "On a 6 for a shout, with a shout sector of your home ground in hand, you choose the shout.",
        "Claim 2 unclaimed sectors in Holds that you have entered.",
    ],
    [
        "Whiterun",
        "You move on the higher of two dice. Enemies get nothing from stables in your home ground.",
        "Turn up to 5 unclaimed sectors of your home ground into mountains.",
    ],
    [
        "Falkreath",
        "Enemies' moves from your home ground are halved.",
        "Claim 3 sectors on the edge of a Hold that you have entered; a Leader may ride to one.",
    ],
    [
        "The Pale",
        "Only 1 enemy Leader may be in your home ground.",
        "Drive enemy Leaders from your home ground and from Holds that you have entered.",
    ],
    [
        "Winterhold",
        "You pass mountains in your home ground.",
        "Pass all mountains and rivers until one of your Leaders dies.",
    ],
    [
        "Eastmarch",
        "You pass rivers in your home ground on any roll.",
        "Every riverbank in Holds that you have entered becomes unclaimed; claim 1 of them.",
    ],
    [
        "The Rift",
        "One more sector in your home ground may move or attack each turn.",
        "Move your Leaders to any sectors that you own.",
    ],
];

impl Hold {
    pub const ALL: [Self; 9] = [
        Self::Haafingar,
        Self::Reach,
        Self::Hjaalmarch,
        Self::Whiterun,
        Self::Falkreath,
        Self::Pale,
        Self::Winterhold,
        Self::Eastmarch,
        Self::Rift,
    ];

    pub fn index(self) -> usize {
        self as usize
    }

    /// What keys this Hold's dice.
    pub fn piece(self) -> u32 {
        self as u32
    }

    pub fn name(self) -> &'static str {
        HOLDS[self.index()][0]
    }

    pub fn ability(self) -> &'static str {
        HOLDS[self.index()][1]
    }

    pub fn ultimate(self) -> &'static str {
        HOLDS[self.index()][2]
    }

    pub fn aliases(self) -> &'static [&'static str] {
        match self {
            Self::Haafingar => &["Haffingar"],
            Self::Eastmarch => &["Fastmarch"],
            _ => &[],
        }
    }

    pub fn find(typed: &str, among: impl IntoIterator<Item = Self>) -> Result<Self, NameError> {
        let among: Vec<Self> = among.into_iter().collect();
        let alias =
            among.iter().find(|hold| hold.aliases().iter().any(|alias| names::same(alias, typed)));
        match alias {
            Some(hold) => Ok(*hold),
            None => names::find("Hold", typed, among.iter().map(|hold| (hold.name(), *hold))),
        }
    }
}

impl fmt::Display for Hold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A set of Holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Holds(u16);

impl Holds {
    pub fn has(self, hold: Hold) -> bool {
        self.0 & 1 << hold.index() != 0
    }

    pub fn set(&mut self, hold: Hold, member: bool) {
        self.0 = self.0 & !(1 << hold.index()) | u16::from(member) << hold.index();
    }

    pub fn iter(self) -> impl Iterator<Item = Hold> {
        Hold::ALL.into_iter().filter(move |hold| self.has(*hold))
    }
}

impl FromIterator<Hold> for Holds {
    fn from_iter<I: IntoIterator<Item = Hold>>(holds: I) -> Self {
        Self(holds.into_iter().fold(0, |bits, hold| bits | 1 << hold.index()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Talent {
    Conqueror,
    Guardian,
    Pathfinder,
    Mason,
    Slayer,
}

impl Talent {
    pub const ALL: [Self; 5] =
        [Self::Conqueror, Self::Guardian, Self::Pathfinder, Self::Mason, Self::Slayer];

    pub fn number(self) -> u32 {
        self as u32 + 1
    }

    pub fn numbered(number: u32) -> Option<Self> {
        Self::ALL.into_iter().find(|talent| talent.number() == number)
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Conqueror => "After a Leader's winning attack, take 1 more sector.",
            Self::Guardian => "A defending Leader rolls an extra die.",
            Self::Pathfinder => "A moving Leader may roll again.",
            Self::Mason => "Castles are placed at once.",
            Self::Slayer => "When your Leader kills a Leader, all your rolls get +1 next turn.",
        }
    }
}

impl fmt::Display for Talent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({self:?})", self.number())
    }
}

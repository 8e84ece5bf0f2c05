//! The nine Holds (S16) and the five talents (S17).

use std::fmt;

use crate::rules::kit::ids::{Id, IdSet};
use crate::rules::kit::named::{Named, named};
use crate::text::names::{self, NameError};

named! {
    #[derive(Default, PartialOrd, Ord, Hash)]
    pub enum Hold("Hold") {
        #[default]
        Haafingar = ["Haafingar"],
        Reach = ["The Reach"],
        Hjaalmarch = ["Hjaalmarch"],
        Whiterun = ["Whiterun"],
        Falkreath = ["Falkreath"],
        Pale = ["The Pale"],
        Winterhold = ["Winterhold"],
        Eastmarch = ["Eastmarch"],
        Rift = ["The Rift"],
    }
}

pub type Holds = IdSet<Hold>;

impl Hold {
    pub const COUNT: usize = Self::ALL.len();

    pub fn all() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied()
    }

    /// The piece number that this Hold's rolls are logged under.
    pub fn piece(self) -> u32 {
        self as u32
    }

    /// The original game's spellings. Unlike a name, each must be typed in full.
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
            None => Self::parse_among(typed, among),
        }
    }
}

impl Id for Hold {
    fn index(self) -> usize {
        self as usize
    }

    fn from_index(index: usize) -> Option<Self> {
        Self::ALL.get(index).copied()
    }
}

impl fmt::Display for Hold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

named! {
    #[derive(Hash)]
    pub enum Talent("talent") {
        Conqueror = ["Conqueror"],
        Guardian = ["Guardian"],
        Pathfinder = ["Pathfinder"],
        Mason = ["Mason"],
        Slayer = ["Slayer"],
    }
}

impl Talent {
    pub fn number(self) -> u32 {
        self as u32 + 1
    }

    pub fn numbered(number: u32) -> Option<Self> {
        Self::ALL.iter().copied().find(|talent| talent.number() == number)
    }
}

impl fmt::Display for Talent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.number(), self.name())
    }
}

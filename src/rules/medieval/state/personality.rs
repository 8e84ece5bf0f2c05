//! The Warlord and his Leaders, with their banners and retainers (M14 to M17).

use serde::{Deserialize, Serialize};

use crate::rules::kit::named::{Named, named};

named! {
    pub enum Retainer("retainer") {
        Page = ["page"],
        Squire = ["squire"],
        Sergeant = ["sergeant"],
    }
}

impl Retainer {
    /// His success roll (M17).
    pub fn number(self) -> i32 {
        [10, 15, 19][self as usize]
    }
}

named! {
    pub enum Fate("status") {
        Well = ["well", "unhurt"],
        Wounded = ["wounded"],
        Captured = ["captured", "captive"],
        Dead = ["dead", "killed"],
        Swept = ["swept", "swept from the field"],
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Banner {
    /// With that unit of his own side.
    With(u8),
    /// Held by that enemy unit.
    Taken(u8),
    Fallen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Personality {
    pub rank: u8,
    pub fate: Fate,
    /// A captive keeps his wound.
    pub wounded: bool,
    /// The enemy unit that holds him, where that is known.
    pub captor: Option<u8>,
    /// The unit that he goes with.
    pub with: u8,
    /// Whether he is in its ranks, or keeps behind it, out of harm's way.
    pub leading: bool,
    pub has_ridden: bool,
    pub banner: Banner,
    /// By [`Retainer`].
    pub retainers: [bool; 3],
    pub markers: u8,
    /// How many cards he holds. Which they are is his side's secret.
    pub cards: u8,
}

impl Personality {
    pub fn warlord(rank: u8, unit: u8) -> Self {
        Self { retainers: [true; 3], ..Self::leader(rank, unit) }
    }

    /// A Leader has no sergeant (M17).
    pub fn leader(rank: u8, unit: u8) -> Self {
        Self {
            rank,
            fate: Fate::Well,
            wounded: false,
            captor: None,
            with: unit,
            leading: true,
            has_ridden: false,
            banner: Banner::With(unit),
            retainers: [true, true, false],
            markers: 0,
            cards: 0,
        }
    }

    pub fn is_free(&self) -> bool {
        matches!(self.fate, Fate::Well | Fate::Wounded)
    }

    /// A captive's staff plays on (M16).
    pub fn commands(&self) -> bool {
        self.is_free() || self.fate == Fate::Captured
    }

    /// The retainers that he still has, the least skilled first.
    pub fn retainers_left(&self) -> impl DoubleEndedIterator<Item = Retainer> + use<> {
        let left = self.retainers;
        Retainer::ALL.iter().copied().filter(move |retainer| left[*retainer as usize])
    }
}

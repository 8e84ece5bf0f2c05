//! What a stand can be (M4, M5, M10).

use crate::rules::kit::ids::{Id, IdSet};
use crate::rules::kit::named::{Named, named};

named! {
    pub enum Troop("troop type") {
        Kn = ["knights", "Kn", "knight", "mounted knights"],
        Fkn = ["feudal knights", "Fkn", "feudal knight"],
        Sp = ["spears", "Sp", "spear", "spearmen"],
        Pk = ["pikes", "Pk", "pike", "pikemen"],
        Maa = ["men-at-arms", "Maa", "man-at-arms", "billmen", "bills"],
        Cv = ["cavalry", "Cv", "cav"],
        Lb = ["longbows", "Lb", "longbow", "longbowmen"],
        Xbw = ["crossbows", "Xbw", "crossbow", "crossbowmen"],
        Bw = ["bows", "Bw", "bow", "bowmen"],
        Lv = ["levy", "Lv", "levies"],
        Sk = ["skirmishers", "Sk", "skirmisher"],
        Lc = ["light cavalry", "Lc", "light horse"],
        Ha = ["horse archers", "Ha", "horse archer"],
        Art = ["artillery", "Art", "guns", "cannon"],
    }
}

impl Troop {
    pub fn code(self) -> &'static str {
        self.spellings()[1]
    }

    pub fn is_formed(self) -> bool {
        !matches!(self, Self::Sk | Self::Lc | Self::Ha | Self::Art)
    }

    pub fn is_knight(self) -> bool {
        matches!(self, Self::Kn | Self::Fkn)
    }

    pub fn has_horses(self) -> bool {
        self.is_knight() || matches!(self, Self::Cv | Self::Lc | Self::Ha)
    }

    pub fn has_spears(self) -> bool {
        matches!(self, Self::Sp | Self::Pk)
    }

    /// The most stands in one unit (M6).
    pub fn largest_unit(self) -> u8 {
        match self {
            Self::Art => 1,
            Self::Sk => 6,
            horse if horse.has_horses() => 6,
            _ => 12,
        }
    }

    /// A stand's cost in half points, unless the domain differs (M12).
    pub fn usual_halves(self) -> u8 {
        match self {
            Self::Kn | Self::Fkn | Self::Art => 4,
            Self::Lv | Self::Sk => 1,
            _ => 2,
        }
    }
}

named! {
    pub enum Grade("grade") {
        Knight = ["knight", "knights", "knightly"],
        Trained = ["trained"],
        Untrained = ["untrained"],
    }
}

named! {
    pub enum Quality("quality") {
        Elite = ["elite"],
        Average = ["average", "avg"],
        Poor = ["poor"],
    }
}

/// M5.
pub fn morale_value(grade: Grade, quality: Quality) -> u8 {
    18 - 3 * (grade as u8 + quality as u8)
}

named! {
    /// What a domain may sell to a unit besides its stands (M12).
    pub enum Extra("extra") {
        Dismounted = ["dismounted", "on foot"],
        Stakes = ["stakes"],
        Pavises = ["pavises", "pavise"],
    }
}

impl Id for Extra {
    fn index(self) -> usize {
        self as usize
    }

    fn from_index(index: usize) -> Option<Self> {
        Self::ALL.get(index).copied()
    }
}

pub type Extras = IdSet<Extra>;

/// The social ranks, from 1, as lists may name them (M10).
pub const RANKS: [&str; 10] = [
    "Knight",
    "Banneret",
    "Baron",
    "Great Baron",
    "Count",
    "Earl",
    "Duke",
    "Grand Duke",
    "Petty King",
    "King",
];

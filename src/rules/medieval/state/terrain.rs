//! The ground of the table (M24).

use serde::{Deserialize, Serialize};

use super::grid::{SQUARES, Square};
use crate::rules::kit::named::{Named, named};

named! {
    pub enum Terrain("terrain") {
        Open = ["open"],
        Hill = ["hill", "hills"],
        Woods = ["woods", "wood", "forest"],
        Marsh = ["marsh", "bog"],
        Stream = ["stream", "brook"],
    }
}

impl Terrain {
    /// Whether it slows troops down. A hill is a gentle slope.
    pub fn is_rough(self) -> bool {
        !matches!(self, Self::Open | Self::Hill)
    }
}

/// The terrain of every square. It is stored as one digit a square.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Land([Terrain; SQUARES]);

impl Land {
    pub const OPEN: Self = Self([Terrain::Open; SQUARES]);

    pub fn at(&self, square: Square) -> Terrain {
        self.0[square.index()]
    }

    pub fn set(&mut self, square: Square, terrain: Terrain) {
        self.0[square.index()] = terrain;
    }
}

impl From<Land> for String {
    fn from(land: Land) -> Self {
        land.0.iter().map(|terrain| (b'0' + *terrain as u8) as char).collect()
    }
}

impl From<String> for Land {
    fn from(digits: String) -> Self {
        let mut land = Self::OPEN;
        for (terrain, digit) in land.0.iter_mut().zip(digits.bytes()) {
            *terrain = Terrain::ALL
                .get(usize::from(digit.wrapping_sub(b'0')))
                .copied()
                .unwrap_or(Terrain::Open);
        }
        land
    }
}

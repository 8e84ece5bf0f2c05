//! Distances and stands for the size of the figures (M3).

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::troops::Troop;
use super::unit::Unit;

/// The height of the figures, in millimetres.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "String")]
pub struct Scale(u8);

#[derive(Deserialize)]
#[serde(untagged)]
enum Written {
    Millimetres(u8),
    Text(String),
    Other(IgnoredAny),
}

/// Why a value is no scale.
pub enum ScaleError {
    WrongType,
    Unknown(String),
}

impl Default for Scale {
    fn default() -> Self {
        Self(25)
    }
}

impl TryFrom<Written> for Scale {
    type Error = ScaleError;

    fn try_from(written: Written) -> Result<Self, ScaleError> {
        let text = match written {
            Written::Millimetres(size) => size.to_string(),
            Written::Text(text) => text.to_lowercase(),
            Written::Other(_) => return Err(ScaleError::WrongType),
        };
        match text.trim().trim_end_matches("mm").trim().parse() {
            Ok(size @ (2..=10 | 15..=20 | 25..=32)) => Ok(Self(size)),
            _ => Err(ScaleError::Unknown(text)),
        }
    }
}

impl From<Scale> for String {
    fn from(scale: Scale) -> Self {
        format!("{}mm", scale.0)
    }
}

impl Scale {
    /// A distance of the rules, as it is measured on this table.
    pub fn inches(self, inches: u32) -> f64 {
        let hundredths = match self.0 {
            ..=10 => 33,
            11..=20 => 50,
            21.. => 100,
        };
        f64::from(inches * hundredths) / 100.0
    }

    /// The width and depth of a unit's stands, in millimetres.
    pub fn stand(self, unit: &Unit) -> (u8, u8) {
        let depth = match unit.troop() {
            troop if unit.is_mounted() || troop == Troop::Art => self.pick(40, 30),
            Troop::Lb | Troop::Xbw | Troop::Bw | Troop::Sk | Troop::Lv => self.pick(30, 20),
            _ => self.pick(20, 15),
        };
        (self.pick(60, 40), depth)
    }

    /// The width and depth of a personality's stand.
    pub fn personal_stand(self) -> (u8, u8) {
        (self.pick(20, 15), self.pick(40, 30))
    }

    fn pick(self, large: u8, small: u8) -> u8 {
        if self.0 > 20 { large } else { small }
    }
}

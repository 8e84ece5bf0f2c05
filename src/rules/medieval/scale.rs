//! Distances and stands for the size of the figures (M3).

use serde::{Deserialize, Serialize};

use super::army::troops::Troop;
use super::field::pieces::Unit;

/// The height of the figures, in millimetres.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "String")]
pub struct Scale(u8);

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "invalid value: a scale, expected the size of the figures, such as \"15mm\""
)]
enum Written {
    Millimetres(u8),
    Text(String),
}

impl Default for Scale {
    fn default() -> Self {
        Self(25)
    }
}

impl TryFrom<Written> for Scale {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        let text = match written {
            Written::Millimetres(size) => size.to_string(),
            Written::Text(text) => text.to_lowercase(),
        };
        match text.trim().trim_end_matches("mm").trim().parse() {
            Ok(size @ (2..=10 | 15..=20 | 25..=32)) => Ok(Self(size)),
            // In serde's words, which the readers of scenarios and options put plainly.
            _ => Err(format!(
                "unknown variant `{text}`, expected one of `25mm`, `20mm`, `15mm`, `10mm`, `6mm`, `2mm`"
            )),
        }
    }
}

impl From<Scale> for String {
    fn from(scale: Scale) -> Self {
        format!("{}mm", scale.0)
    }
}

impl Scale {
    /// A distance of the rules as it is measured on this table: `7.5"`.
    pub fn inches(self, inches: u32) -> String {
        let hundredths = match self.0 {
            ..=10 => 33,
            11..=20 => 50,
            _ => 100,
        };
        format!("{}\"", f64::from(inches * hundredths) / 100.0)
    }

    fn pick(self, large: u8, small: u8) -> u8 {
        if self.0 > 20 { large } else { small }
    }

    pub fn stand(self, unit: &Unit) -> String {
        let depth = match unit.troop() {
            troop if unit.is_mounted() || troop == Troop::Art => self.pick(40, 30),
            Troop::Lb | Troop::Xbw | Troop::Bw | Troop::Sk | Troop::Lv => self.pick(30, 20),
            _ => self.pick(20, 15),
        };
        format!("{}×{depth} mm", self.pick(60, 40))
    }

    pub fn personality(self) -> String {
        format!("{}×{} mm", self.pick(20, 15), self.pick(40, 30))
    }
}

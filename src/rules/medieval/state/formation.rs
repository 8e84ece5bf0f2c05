//! Formations, and the ranks that they make (M7).

use serde::{Deserialize, Serialize};

use crate::rules::kit::named::named;

/// At most this many stands of a rank shoot or fight (M24).
pub const FRONTAGE: u8 = 4;
const MAX_RANKS: u8 = 4;

named! {
    pub enum Shape("formation") {
        Line = ["line"],
        Column = ["column"],
        Herce = ["herce", "wedge"],
        Block = ["block", "schiltron"],
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Formation {
    pub shape: Shape,
    /// The stands in a full rank of a line. Losses come off the rear.
    pub width: u8,
}

impl Formation {
    /// The shape at its best for so many stands.
    pub fn of(shape: Shape, stands: u8) -> Self {
        Self { shape, width: stands.clamp(1, FRONTAGE) }
    }

    /// A line so many ranks deep, if the stands can make one.
    pub fn line(stands: u8, ranks: u32) -> Option<Self> {
        let ranks = u8::try_from(ranks).ok().filter(|ranks| (1..=MAX_RANKS).contains(ranks))?;
        let width = stands.div_ceil(ranks).max(1);
        let is_sound = stands.div_ceil(width) == ranks && (width > ranks || stands <= 2);
        is_sound.then_some(Self { shape: Shape::Line, width })
    }

    /// Whether so many stands can be drawn up this way.
    pub fn suits(self, stands: u8) -> bool {
        self == Self::of(self.shape, stands)
            || (1..=MAX_RANKS).any(|ranks| Self::line(stands, ranks.into()) == Some(self))
    }

    /// The stands in the first two ranks.
    pub fn front_ranks(self, stands: u8) -> (u8, u8) {
        let (first, second) = match self.shape {
            Shape::Line | Shape::Block => (self.width, self.width),
            Shape::Column => (1, 1),
            Shape::Herce => (1, 2),
        };
        (stands.min(first), stands.saturating_sub(first).min(second))
    }
}

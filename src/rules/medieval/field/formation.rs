//! Formations, and the ranks that they make (M7).

use serde::{Deserialize, Serialize};

use super::pieces::{Bar, Unit};
use crate::rules::medieval::army::troops::Grade;
use crate::rules::medieval::named::named;

/// At most this many stands of a rank shoot or fight (M24).
pub const FRONTAGE: u8 = 4;
const DEEPEST: u8 = 4;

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

    pub fn line(stands: u8, ranks: u32) -> Result<Self, Bar> {
        let bar = Bar(
            "M7",
            "cannot stand so: a line has full ranks but the last, at most 4, and is wider than deep",
        );
        let ranks =
            u8::try_from(ranks).ok().filter(|ranks| (1..=DEEPEST).contains(ranks)).ok_or(bar)?;
        let width = stands.div_ceil(ranks).max(1);
        let sound = stands.div_ceil(width) == ranks && (width > ranks || stands <= 2);
        sound.then_some(Self { shape: Shape::Line, width }).ok_or(bar)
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

impl Unit {
    pub fn may_form(&self, shape: Shape) -> Result<(), Bar> {
        let bar = |why| Err(Bar("M7", why));
        match shape {
            Shape::Herce if !self.profile.herce || self.profile.grade != Grade::Trained => bar(
                "cannot form a herce: only trained English longbows of the Hundred Years War can",
            ),
            Shape::Herce if !(3..=10).contains(&self.stands) => {
                bar("cannot form a herce, which takes 3 to 10 stands")
            }
            Shape::Block if !self.troop().has_spears() => {
                bar("cannot form a block: only spears and pikes can")
            }
            Shape::Block if self.stands < 4 => {
                bar("cannot form a block, which takes 4 stands or more")
            }
            _ => Ok(()),
        }
    }

    pub fn is_block(&self) -> bool {
        self.formation.shape == Shape::Block
    }
}

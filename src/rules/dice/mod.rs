//! Where chance comes from.

mod cards;
mod fast;
mod paired;

pub use crate::compat::dice::*;
pub use cards::{PlayingCard, Rank};
pub use fast::FastRng;
pub use paired::Paired;

/// What a roll is for. With the turn, it keys the roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cause {
    pub purpose: &'static str,
    pub piece: u32,
}

/// The roll of a d1 that stands in the log where a step was cut short. This is a stored format.
pub(crate) const CUT_SHORT: Cause = Cause { purpose: "cut short", piece: 0 };

pub trait Dice {
    /// An index below `len`, which is at least 1.
    fn pick(&mut self, len: usize, cause: Cause) -> usize;

    /// From 1 to `sides`.
    fn roll(&mut self, sides: u32, cause: Cause) -> u32 {
        self.pick(sides as usize, cause) as u32 + 1
    }

    /// The position of a card in a deck that is not empty.
    fn draw(&mut self, deck: &[PlayingCard], cause: Cause) -> usize {
        self.pick(deck.len(), cause)
    }

    /// Whether a step that has used up its dice stops here. Only the replay of a log that was
    /// written with no such limit goes on.
    fn cut_short(&mut self) -> bool {
        self.pick(1, CUT_SHORT);
        true
    }
}

//! What the game says to a player. All of it comes from a view.

pub mod labels;
pub mod odds;
pub mod status;

use crate::rules::kit::canvas::Livery;

/// Blue for the first side and vermilion for the second, as York and Lancaster wore them.
pub fn livery(side: u8) -> Livery {
    Livery::of(usize::from(side == 0))
}

pub fn side_colour(side: u8) -> u32 {
    livery(side).colour
}

//! Computer players, for any rule set. Each sees only its seat's view.

mod playout;
mod search;

pub use playout::{MAX_ORDERS, self_play, self_play_among, sides_of};

pub use super::seam::strength::{Effort, Played, Strength, any_order};
pub use crate::compat::computer::*;

use super::dice::FastRng;
use super::seam::{Rules, Seat};

/// A seat's next order, or `None` when it is done.
pub fn think<R: Rules>(
    view: &R::View,
    seat: Seat,
    strength: Strength,
    effort: Effort,
    rng: &mut FastRng,
) -> Option<R::Order> {
    match strength {
        Strength::Random => R::random(view, rng),
        Strength::Greedy => R::greedy(view, rng),
        Strength::Search => search::best::<R>(view, seat, effort, rng),
    }
}

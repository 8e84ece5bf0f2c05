//! Computer players, for any rule set. Each sees only its seat's view.

mod playout;
mod search;

use serde::{Deserialize, Serialize};

pub use playout::{MOST_ORDERS, Played, self_play, self_play_among, sides_of};

use super::dice::Quick;
use super::seam::{Rules, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Strength {
    Random,
    Greedy,
    Search,
}

impl Strength {
    pub const ALL: [Self; 3] = [Self::Random, Self::Greedy, Self::Search];

    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Greedy => "greedy",
            Self::Search => "search",
        }
    }
}

/// How hard `search` may think about one order.
#[derive(Clone, Copy)]
pub struct Effort<'a> {
    /// Hidden states to sample, each played out for every order that it weighs.
    pub samples: u32,
    /// The caller's clock: the rules have none.
    pub time_is_up: &'a (dyn Fn() -> bool + Sync),
}

impl Effort<'static> {
    /// With no time limit, so that a seed always gives the same game.
    pub const fn samples(samples: u32) -> Self {
        Self { samples, time_is_up: &|| false }
    }
}

/// A seat's next order, or `None` when it is done.
pub fn think<R: Rules>(
    view: &R::View,
    seat: Seat,
    strength: Strength,
    effort: Effort,
    luck: &mut Quick,
) -> Option<R::Order> {
    match strength {
        Strength::Random => R::random(view, luck),
        Strength::Greedy => R::greedy(view, luck),
        Strength::Search => search::best::<R>(view, seat, effort, luck),
    }
}

/// Any of these orders, or, one time in five, none.
pub fn any_order<O>(mut orders: Vec<O>, luck: &mut Quick) -> Option<O> {
    (!orders.is_empty() && !luck.chance(0.2)).then(|| orders.swap_remove(luck.below(orders.len())))
}

//! What is asked of a computer player, and what comes of a game among them.

use serde::{Deserialize, Serialize};

use super::Outcome;
use crate::rules::dice::FastRng;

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

/// How a game among computers went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    /// Absent if the game did not end.
    pub outcome: Option<Outcome>,
    pub rounds: u32,
    /// More than the rounds, where each player has a turn of their own.
    pub turns: u32,
    pub orders: u64,
}

/// Any of these orders, or, one time in five, none.
pub fn any_order<O>(mut orders: Vec<O>, rng: &mut FastRng) -> Option<O> {
    (!orders.is_empty() && !rng.chance(0.2)).then(|| orders.swap_remove(rng.below(orders.len())))
}

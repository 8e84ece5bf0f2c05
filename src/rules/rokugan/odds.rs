//! Exact odds of a battle between two armies, fought to the end (R21).

use super::state::{Options, RESOURCES};
use crate::rules::kit::contest::battle_endings;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chances {
    pub win: f64,
    pub lose: f64,
    pub both_fall: f64,
}

impl Chances {
    /// For armies of these Forces.
    pub fn of(mine: u32, theirs: u32) -> Self {
        let mut chances = Self::default();
        for (chance, left) in battle_endings(mine, theirs) {
            match left {
                [0, 0] => chances.both_fall += chance,
                [0, _] => chances.lose += chance,
                [_, _] => chances.win += chance,
            }
        }
        chances
    }
}

/// Against an army that is not known, as in a meeting: the chances for each share of Resources that
/// it could have started with.
pub fn against_unknown(options: &Options, force: u32) -> impl Iterator<Item = (u32, Chances)> {
    (0..=RESOURCES)
        .map(move |resources| (resources, Chances::of(force, options.entry_force(resources))))
}

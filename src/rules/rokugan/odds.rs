//! Exact odds of a battle between two armies, fought to the end (R21).

use super::state::{Options, RESOURCES};
use crate::rules::kit::contest::{LossTable, battle_endings};

/// Of one battle under a house table, which can be so mild that it has very many endings.
const MAX_STEPS: u64 = 20_000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chances {
    pub win: f64,
    pub lose: f64,
    pub both_fall: f64,
}

impl Chances {
    /// For armies of these Forces.
    pub fn of(mine: u32, theirs: u32) -> Self {
        Self::from_endings(battle_endings(mine, theirs))
    }

    /// The same by a war's own table, unless that is too long to work out.
    pub fn under(options: &Options, mine: u32, theirs: u32) -> Option<Self> {
        match options.losses() {
            LossTable::USUAL => Some(Self::of(mine, theirs)),
            table => table.endings([mine, theirs], MAX_STEPS).map(Self::from_endings),
        }
    }

    fn from_endings(endings: Vec<(f64, [u32; 2])>) -> Self {
        let mut chances = Self::default();
        for (chance, left) in endings {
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
pub fn against_unknown(
    options: &Options,
    force: u32,
) -> impl Iterator<Item = (u32, Option<Chances>)> {
    (0..=RESOURCES).map(move |resources| {
        (resources, Chances::under(options, force, options.entry_force(resources)))
    })
}

//! Many games among computers, on all cores.

use std::time::Instant;

use rayon::prelude::*;

use super::Tally;
use crate::rules::computer::{Effort, Strength};
use crate::rules::dice::FastRng;
use crate::rules::seam::{Game, Refusal, SideId};

#[derive(Clone, Debug)]
pub struct Trial {
    pub games: u64,
    pub seed: u64,
    /// The sides that may play, in the order that strengths are dealt to them.
    pub sides: Vec<SideId>,
    /// How many of them are drawn for each game; all, if absent.
    pub at_once: Option<usize>,
    pub players: Vec<Strength>,
    /// Moves the strengths on by one side in each game.
    pub swap: bool,
    pub samples: u32,
}

impl Trial {
    /// Plays copies of `lobby`, and calls `done` after each. A game depends only on the seed and
    /// its number, so the tally, times aside, is the same on any number of cores.
    pub fn play(&self, lobby: &dyn Game, done: impl Fn() + Sync) -> Result<Tally, Refusal> {
        let game = |number| {
            let (sides, strengths) = self.table(number);
            let began = Instant::now();
            let played = lobby.self_play_among(
                &sides,
                &strengths,
                Effort::samples(self.samples),
                self.seed_of(number),
            )?;
            done();
            Ok(Tally::of(&played, &sides, &strengths, began.elapsed()))
        };
        (0..self.games).into_par_iter().map(game).try_reduce(Tally::default, |a, b| Ok(a.merged(b)))
    }

    /// Scrambled first, so that the trials of seeds 1 and 2 share no game.
    fn seed_of(&self, number: u64) -> u64 {
        FastRng::new(self.seed).seed().wrapping_add(number)
    }

    /// The sides of one game, and the strength of each.
    pub(super) fn table(&self, number: u64) -> (Vec<SideId>, Vec<Strength>) {
        // The same sides meet until each has had every strength.
        let round = if self.swap { self.players.len().max(1) as u64 } else { 1 };
        let mut sides = self.sides.clone();
        if let Some(at_once) = self.at_once {
            FastRng::new(!self.seed_of(number / round)).shuffle(&mut sides);
            sides.truncate(at_once);
        }
        let strengths = self
            .players
            .iter()
            .cycle()
            .skip((number % round) as usize)
            .take(sides.len())
            .copied()
            .collect();
        (sides, strengths)
    }
}

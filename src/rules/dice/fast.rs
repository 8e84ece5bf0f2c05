//! Fast throw-away chance, for computer players and previews. Nothing stored depends on it.

use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::{Cause, Dice};

#[derive(Clone, Debug)]
pub struct FastRng(SmallRng);

impl FastRng {
    pub fn new(seed: u64) -> Self {
        Self(SmallRng::seed_from_u64(seed))
    }

    pub fn seed(&mut self) -> u64 {
        self.0.random()
    }

    /// An index below `len`; 0 if `len` is 0.
    pub fn below(&mut self, len: usize) -> usize {
        self.0.random_range(0..len.max(1))
    }

    /// From 0 up to 1.
    pub fn share(&mut self) -> f64 {
        self.0.random()
    }

    pub fn chance(&mut self, chance: f64) -> bool {
        self.share() < chance
    }

    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }
}

impl Dice for FastRng {
    fn pick(&mut self, len: usize, _cause: Cause) -> usize {
        self.below(len)
    }
}

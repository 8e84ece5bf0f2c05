//! Throw-away dice for comparing two lines of play.

use std::collections::BTreeMap;

use super::{Cause, Dice, FastRng};

/// Each purpose and piece has a stream of its own. With one seed, a piece has the same fortune in
/// both lines, however many more dice the others roll.
#[derive(Debug)]
pub struct Paired {
    seed: u64,
    streams: BTreeMap<(u32, &'static str), FastRng>,
}

impl Paired {
    pub fn new(seed: u64) -> Self {
        Self { seed, streams: BTreeMap::new() }
    }
}

impl Dice for Paired {
    fn pick(&mut self, len: usize, cause: Cause) -> usize {
        let stream = self.streams.entry((cause.piece, cause.purpose)).or_insert_with(|| {
            let key = cause
                .purpose
                .bytes()
                .fold(u64::from(cause.piece), |key, byte| key.wrapping_mul(257) ^ u64::from(byte));
            FastRng::new(self.seed ^ key)
        });
        stream.below(len)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_pieces_rolls_do_not_move_anothers() {
        let rolls = |dice: &mut Paired, piece| {
            [(); 8].map(|()| dice.roll(20, Cause { purpose: "melee", piece }))
        };
        let (mut busy, mut idle) = (Paired::new(3), Paired::new(3));
        let other = rolls(&mut busy, 1);
        let own = rolls(&mut busy, 2);
        assert_eq!(own, rolls(&mut idle, 2));
        assert_ne!(own, other);
    }
}

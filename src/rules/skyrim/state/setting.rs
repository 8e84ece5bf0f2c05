//! Setting defence dice against attack dice in the best way (S10).

use std::cmp::Reverse;

/// At most this many sectors attack together.
pub const MAX_DICE: usize = 6;
/// One from talent 2, one from the Throat.
pub const MAX_EXTRAS: usize = 2;
/// A defence die, or an empty place where an extra die stands alone.
const PLACES: usize = MAX_DICE + MAX_EXTRAS;

/// A defence die, with the extra dice added to it, and the attack dice that it stops.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Block {
    pub defence: Vec<u8>,
    pub stops: Vec<u8>,
}

/// Gives each attack die, the highest first, a place with room for it. An extra die is added
/// only when a place needs it, which loses no way of holding.
struct Search<'a> {
    attack: &'a [u8],
    extras: &'a [u8],
    places: usize,
    room: [u8; PLACES],
    /// For each attack die, its place and the extra dice that came with it, as bits.
    chosen: [(usize, usize); MAX_DICE],
}

impl<'a> Search<'a> {
    fn run(attack: &'a [u8], defence: &[u8], extras: &'a [u8]) -> Option<Self> {
        let sum = |dice: &[u8]| dice.iter().map(|die| u32::from(*die)).sum::<u32>();
        let fits =
            attack.len() <= MAX_DICE && defence.len() <= MAX_DICE && extras.len() <= MAX_EXTRAS;
        if !fits || sum(attack) > sum(defence) + sum(extras) {
            return None;
        }
        let mut room = [0; PLACES];
        room[..defence.len()].copy_from_slice(defence);
        let mut search = Self {
            attack,
            extras,
            places: defence.len() + extras.len(),
            room,
            chosen: [(0, 0); MAX_DICE],
        };
        search.place(0, (1 << extras.len()) - 1).then_some(search)
    }

    fn added(&self, bits: usize) -> impl Iterator<Item = u8> {
        self.extras
            .iter()
            .enumerate()
            .filter(move |(index, _)| bits >> index & 1 == 1)
            .map(|(_, die)| *die)
    }

    fn place(&mut self, index: usize, spare: usize) -> bool {
        let Some(&die) = self.attack.get(index) else { return true };
        for bits in (0..=spare).filter(|bits| bits & !spare == 0) {
            let added: u8 = self.added(bits).sum();
            for place in 0..self.places {
                let room = self.room[place];
                if room + added < die
                    || bits != 0 && room >= die
                    || self.room[..place].contains(&room)
                {
                    continue;
                }
                self.room[place] = room + added - die;
                self.chosen[index] = (place, bits);
                if self.place(index + 1, spare & !bits) {
                    return true;
                }
                self.room[place] = room;
            }
        }
        false
    }

    fn blocks(&self, defence: &[u8]) -> Vec<Block> {
        let block = |place| Block {
            defence: defence.get(place).copied().into_iter().collect(),
            stops: Vec::new(),
        };
        let mut blocks: Vec<Block> = (0..self.places).map(block).collect();
        for (die, (place, bits)) in self.attack.iter().zip(self.chosen) {
            blocks[place].stops.push(*die);
            blocks[place].defence.extend(self.added(bits));
        }
        blocks.retain(|block| !block.stops.is_empty());
        blocks
    }
}

/// Whether all can be stopped. It is quickest with the highest attack die first.
pub fn holds(attack: &[u8], defence: &[u8], extras: &[u8]) -> bool {
    Search::run(attack, defence, extras).is_some()
}

/// The setting that stops the most attack dice, and those that get through it.
pub fn best(attack: &[u8], defence: &[u8], extras: &[u8]) -> (Vec<Block>, Vec<u8>) {
    let mut attack = attack[..attack.len().min(MAX_DICE)].to_vec();
    attack.sort_by_key(|die| Reverse(*die));
    let part = |bits: u32| -> Vec<u8> {
        attack
            .iter()
            .zip(0..)
            .filter(|(_, index)| bits >> index & 1 == 1)
            .map(|(die, _)| *die)
            .collect()
    };
    let mut subsets: Vec<u32> = (0..1 << attack.len()).collect();
    subsets.sort_by_key(|bits| Reverse(bits.count_ones()));
    let found = subsets.into_iter().find_map(|bits| {
        Some((Search::run(&part(bits), defence, extras)?.blocks(defence), part(!bits)))
    });
    found.unwrap_or_else(|| (Vec::new(), attack.clone()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::dice::FastRng;

    /// The most attack dice that can be stopped, by trying every die in every place.
    fn brute_force(attack: &[u8], defence: &[u8], extras: &[u8]) -> usize {
        let places = defence.len() + extras.len();
        let digit = |code: usize, index: usize, base: usize| code / base.pow(index as u32) % base;
        let mut most = 0;
        for adding in 0..places.pow(extras.len() as u32) {
            let mut strength = defence.to_vec();
            strength.resize(places, 0);
            extras
                .iter()
                .enumerate()
                .for_each(|(index, die)| strength[digit(adding, index, places)] += die);
            for setting in 0..(places + 1).pow(attack.len() as u32) {
                let (mut load, mut stopped) = ([0; PLACES + 1], 0);
                for (index, die) in attack.iter().enumerate() {
                    let place = digit(setting, index, places + 1);
                    load[place] += die;
                    stopped += usize::from(place < places);
                }
                if stopped > most
                    && strength.iter().zip(load).all(|(strength, load)| *strength >= load)
                {
                    most = stopped;
                }
            }
        }
        most
    }

    #[test]
    fn the_rulebooks_examples_hold() {
        assert!(holds(&[5, 3, 1], &[5, 6], &[]));
        assert!(!holds(&[5, 3, 3], &[5, 5], &[]));
        assert!(holds(&[5], &[2], &[3]));
        assert!(!holds(&[5, 1, 1], &[3, 4], &[]));
    }

    #[test]
    fn the_setting_is_as_good_as_brute_force_and_is_sound() {
        let mut rng = FastRng::new(10);
        let mut held = 0;
        for case in 0..1500 {
            let (size, extras) = match case % 100 {
                0 => (6, 0),
                1..=3 => (5, rng.below(2)),
                _ => (1 + rng.below(4), rng.below(3)),
            };
            let mut roll =
                |dice: usize| (0..dice).map(|_| 1 + rng.below(8) as u8).collect::<Vec<_>>();
            let (attack, defence, extras) = (roll(size), roll((size - 1).max(1)), roll(extras));
            let most = brute_force(&attack, &defence, &extras);
            let (blocks, through) = best(&attack, &defence, &extras);
            let case = format!("{attack:?} against {defence:?} and {extras:?}");
            assert_eq!(holds(&attack, &defence, &extras), most == size, "{case}");
            assert_eq!(through.len(), size - most, "{case}");
            let mut unused = [defence, extras].concat();
            for block in &blocks {
                assert!(block.defence.iter().sum::<u8>() >= block.stops.iter().sum(), "{case}");
                for die in &block.defence {
                    unused.remove(unused.iter().position(|spare| spare == die).expect(&case));
                }
            }
            held += usize::from(most == size);
        }
        assert!((300..1200).contains(&held), "both results must be common, but {held} held");
    }
}

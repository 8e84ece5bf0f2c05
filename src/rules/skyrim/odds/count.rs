//! Counting the ways in which an attack wins (S10), against all defences at once.
//!
//! A defence holds if the attack dice can be heaped so that each heap, less any extra dice that are
//! put against it, is no higher than a defence die of its own.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use crate::rules::skyrim::state::attack::{counted, defence_dice};
use crate::rules::skyrim::state::setting::MAX_DICE;

/// The dice of a fight, but for what bears on the first attack die alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Dice {
    pub attack: usize,
    pub bonus: u8,
    pub guard: i8,
    pub extras: usize,
}

/// The ways to win with a first die of 1 to 7. A Leader's counts one more than it shows.
pub type Wins = [u64; 7];

/// Dice or heaps of dice, the highest first and then zeros.
type Heaps = [u8; MAX_DICE];

/// A bit for each throw of the defence dice. Five dice have 252.
type Throws = [u64; 4];

impl Dice {
    pub fn wins(self) -> Wins {
        let mut defences = Defences::new(self);
        let all = 6_u64.pow((defence_dice(self.attack) + self.extras) as u32);
        let mut beaten = HashMap::new();
        let others = throws(self.attack - 1, self.bonus as i8);
        std::array::from_fn(|first| {
            let wins = others.iter().map(|(others, ways)| {
                let attack = changed(*others, MAX_DICE - 1, first as u8 + 1 + self.bonus);
                ways * *beaten.entry(attack).or_insert_with(|| all - defences.ways_to_hold(attack))
            });
            wins.sum()
        })
    }
}

fn changed(mut heaps: Heaps, index: usize, to: u8) -> Heaps {
    heaps[index] = to;
    heaps.sort_unstable_by_key(|heap| Reverse(*heap));
    heaps
}

/// Each throw of so many dice, and the number of ways in which it can fall.
fn throws(dice: usize, bonus: i8) -> Vec<(Heaps, u64)> {
    let mut throws = BTreeMap::from([(Heaps::default(), 1)]);
    for index in 0..dice {
        for (throw, ways) in std::mem::take(&mut throws) {
            for die in 1..=6 {
                *throws.entry(changed(throw, index, counted(die, bonus))).or_default() += ways;
            }
        }
    }
    throws.into_iter().collect()
}

/// Its answers are lists: the throws that hold, for each fall of the extra dice.
struct Defences {
    throws: Vec<(Heaps, u64)>,
    faces: [u8; 6],
    extras: usize,
    /// By place and number: the throws whose die in that place is at least so high.
    reaching: [Vec<Throws>; MAX_DICE],
    heaped: HashMap<Heaps, Rc<[Throws]>>,
    matched: HashMap<(Heaps, usize), Rc<[Throws]>>,
}

impl Defences {
    fn new(dice: Dice) -> Self {
        let throws = throws(defence_dice(dice.attack), dice.guard);
        let faces = [1, 2, 3, 4, 5, 6].map(|die| counted(die, dice.guard));
        let reaching = std::array::from_fn(|place| {
            let mut sets = vec![Throws::default(); usize::from(faces[5]) + 1];
            for (bit, (throw, _)) in throws.iter().enumerate() {
                for set in &mut sets[..=usize::from(throw[place])] {
                    set[bit / 64] |= 1 << (bit % 64);
                }
            }
            sets
        });
        let (heaped, matched) = Default::default();
        Self { throws, faces, extras: dice.extras, reaching, heaped, matched }
    }

    fn ways_to_hold(&mut self, attack: Heaps) -> u64 {
        let holding = self.heaped(attack);
        let ways = |set: &Throws| {
            let throws = self.throws.iter().enumerate();
            throws.map(|(bit, (_, ways))| (set[bit / 64] >> (bit % 64) & 1) * ways).sum::<u64>()
        };
        holding.iter().map(ways).sum()
    }

    /// Whether the heaps are too high for the best of throws, however they are heaped further.
    fn is_hopeless(&self, heaps: Heaps, extras: usize) -> bool {
        let needed = heaps.iter().map(|heap| usize::from(heap.saturating_sub(1) / self.faces[5]));
        needed.sum::<usize>() > extras
    }

    /// What holds against these heaps, which may be put together.
    fn heaped(&mut self, heaps: Heaps) -> Rc<[Throws]> {
        if let Some(known) = self.heaped.get(&heaps) {
            return Rc::clone(known);
        }
        let mut holding = self.match_up(heaps, self.extras);
        for high in (0..MAX_DICE).filter(|high| is_first_of_its_height(heaps, *high)) {
            for low in (high + 1..MAX_DICE).filter(|low| heaps[*low] > 0) {
                let mut fewer = heaps;
                fewer[low] = 0;
                let fewer = changed(fewer, high, heaps[high] + heaps[low]);
                let is_new = low == high + 1 || is_first_of_its_height(heaps, low);
                if is_new && !self.is_hopeless(fewer, self.extras) {
                    add(&mut holding, &self.heaped(fewer));
                }
            }
        }
        Rc::clone(self.heaped.entry(heaps).or_insert(holding.into()))
    }

    /// What holds against these heaps as they are, with so many extra dice.
    fn match_up(&mut self, heaps: Heaps, extras: usize) -> Vec<Throws> {
        let Some(later) = extras.checked_sub(1) else { return vec![self.unaided(heaps)] };
        let falls = 6_usize.pow(later as u32);
        let mut holding = vec![Throws::default(); 6 * falls];
        for (face, holding) in self.faces.into_iter().zip(holding.chunks_mut(falls)) {
            for index in (0..MAX_DICE).filter(|index| is_first_of_its_height(heaps, *index)) {
                let rest = changed(heaps, index, heaps[index].saturating_sub(face));
                if later == 0 {
                    add(holding, &[self.unaided(rest)]);
                } else if let Some(known) = self.matched.get(&(rest, later)) {
                    add(holding, known);
                } else if !self.is_hopeless(rest, later) {
                    let found = self.match_up(rest, later);
                    add(holding, &found);
                    self.matched.insert((rest, later), found.into());
                }
            }
        }
        holding
    }

    /// The throws whose highest die stops the highest heap, and so on down.
    fn unaided(&self, heaps: Heaps) -> Throws {
        let mut holding = [u64::MAX; 4];
        for (reaching, heap) in self.reaching.iter().zip(heaps) {
            let Some(set) = reaching.get(usize::from(heap)) else { return Throws::default() };
            holding.iter_mut().zip(set).for_each(|(kept, bits)| *kept &= bits);
        }
        holding
    }
}

fn is_first_of_its_height(heaps: Heaps, index: usize) -> bool {
    index == 0 || heaps[index] != heaps[index - 1]
}

fn add(sets: &mut [Throws], more: &[Throws]) {
    sets.as_flattened_mut().iter_mut().zip(more.as_flattened()).for_each(|(a, b)| *a |= b);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::dice::FastRng;
    use crate::rules::skyrim::state::setting::holds;

    #[test]
    fn the_count_is_that_of_setting_every_defence() {
        let mut rng = FastRng::new(3);
        for (attack, extras) in
            (1..=MAX_DICE).flat_map(|dice| [0, 1, 2].map(|extras| (dice, extras)))
        {
            let dice =
                Dice { attack, bonus: rng.below(3) as u8, guard: rng.below(5) as i8 - 1, extras };
            let (mut defences, spares) = (Defences::new(dice), throws(extras, dice.guard));
            for _ in 0..4 {
                let (throw, _) = *rng.choose(&throws(attack, dice.bonus as i8)).unwrap();
                let mut held = 0;
                for (defence, ways) in &defences.throws {
                    let defence = &defence[..defence_dice(attack)];
                    let enough = spares
                        .iter()
                        .filter(|(spare, _)| holds(&throw[..attack], defence, &spare[..extras]));
                    held += ways * enough.map(|(_, ways)| ways).sum::<u64>();
                }
                assert_eq!(defences.ways_to_hold(throw), held, "{throw:?} with {dice:?}");
            }
        }
    }
}

//! Checks, the values of cards, and their exact chances (M1, M2).

use std::fmt;

use crate::rules::dice::{PlayingCard, Rank};

/// The number of a check, with the modifiers that made it.
#[derive(Clone, Copy, Debug)]
pub struct Number {
    base: i32,
    modifiers: [(i8, &'static str); 10],
    used: usize,
}

impl Number {
    pub fn new(base: i32) -> Self {
        Self { base, modifiers: [(0, ""); 10], used: 0 }
    }

    pub fn with(mut self, applies: bool, by: i8, why: &'static str) -> Self {
        if let Some(slot) = self.modifiers.get_mut(self.used).filter(|_| applies) {
            *slot = (by, why);
            self.used += 1;
        }
        self
    }

    pub fn value(&self) -> i32 {
        self.base + self.modifiers[..self.used].iter().map(|(by, _)| i32::from(*by)).sum::<i32>()
    }
}

/// "9 (6 +3 flank)".
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.value())?;
        if self.used > 0 {
            let parts: Vec<_> = self.modifiers[..self.used]
                .iter()
                .map(|(by, why)| format!("{by:+} {why}"))
                .collect();
            write!(f, " ({} {})", self.base, parts.join(" "))?;
        }
        Ok(())
    }
}

/// A 1 always succeeds, and a 20 always fails.
pub fn passes(roll: u32, number: i32) -> bool {
    roll as i32 <= number.clamp(1, 19)
}

pub fn chance(number: i32) -> f64 {
    f64::from(number.clamp(1, 19)) / 20.0
}

pub fn points(card: PlayingCard) -> u8 {
    match card.rank() {
        Rank::Number => 1,
        Rank::Face => 2,
        Rank::Ace | Rank::Joker => 3,
    }
}

pub fn randomizer(card: PlayingCard) -> i8 {
    points(card) as i8 * if card.is_red() { -1 } else { 1 }
}

/// The chance of a morale check, with its randomizer from a full deck.
pub fn morale_chance(number: i32) -> f64 {
    let cards = [(1, 18.0), (2, 6.0), (3, 3.0)];
    cards.iter().map(|(by, cards)| cards * (chance(number + by) + chance(number - by))).sum::<f64>()
        / 54.0
}

/// The chance of each count of successes, from 0 to `dice`.
pub fn successes(dice: u8, number: i32) -> impl Iterator<Item = f64> + Clone {
    let (p, dice) = (chance(number), i32::from(dice));
    (0..=dice).scan((1.0 - p).powi(dice), move |next, hits| {
        let this = *next;
        *next *= f64::from(dice - hits) / f64::from(hits + 1) * p / (1.0 - p);
        Some(this)
    })
}

/// The chances that the first throw scores more than the second, and fewer.
pub fn contest(first: (u8, i32), second: (u8, i32)) -> (f64, f64) {
    let (mut more, mut fewer) = (0.0, 0.0);
    for (mine, p) in successes(first.0, first.1).enumerate() {
        for (theirs, q) in successes(second.0, second.1).enumerate() {
            more += if mine > theirs { p * q } else { 0.0 };
            fewer += if mine < theirs { p * q } else { 0.0 };
        }
    }
    (more, fewer)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::dice::FastRng;

    #[test]
    fn known_values_hold() {
        assert_eq!([chance(-4), chance(12), chance(30)], [0.05, 0.6, 0.95]);
        assert!((morale_chance(12) - 0.6).abs() < 1e-12);
        assert!((successes(2, 10).nth(1).unwrap() - 0.5).abs() < 1e-12);
        assert!((contest((1, 10), (1, 5)).0 - 0.375).abs() < 1e-12);
    }

    #[test]
    fn exact_odds_agree_with_thrown_dice() {
        let (mut rng, deck, trials) = (FastRng::new(1), PlayingCard::deck(), 40_000);
        let (mut won, mut stood) = (0, 0);
        for _ in 0..trials {
            let card = randomizer(*rng.choose(&deck).unwrap());
            let mut hits = |dice: u8, number| {
                (0..dice).filter(|_| passes(rng.below(20) as u32 + 1, number)).count()
            };
            won += i32::from(hits(4, 12) > hits(6, 6));
            stood += hits(1, 18 + i32::from(card)) as i32;
        }
        let share = |count: i32| f64::from(count) / f64::from(trials);
        assert!((share(won) - contest((4, 12), (6, 6)).0).abs() < 0.01);
        assert!((share(stood) - morale_chance(18)).abs() < 0.005);
    }
}

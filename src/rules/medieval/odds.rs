//! The exact chances of checks, volleys and melees (M1, M2).

use super::state::{Board, Melee, Throw, UnitId};

/// The chance that one die succeeds.
pub fn chance(number: i32) -> f64 {
    f64::from(number.clamp(1, 19)) / 20.0
}

/// The chance of a morale check, with its randomizer from a full deck.
pub fn morale_chance(number: i32) -> f64 {
    let cards = [(1, 18.0), (2, 6.0), (3, 3.0)];
    cards.iter().map(|(by, cards)| cards * (chance(number + by) + chance(number - by))).sum::<f64>()
        / 54.0
}

/// The chance of each count of successes, from 0 to `dice`.
fn successes(dice: u8, number: i32) -> impl Iterator<Item = f64> + Clone {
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

/// The chance of so many successes, or more.
pub fn at_least(hits: u8, (dice, number): (u8, i32)) -> f64 {
    successes(dice, number).skip(hits.into()).sum()
}

pub fn average_hits(throw: Throw) -> f64 {
    f64::from(throw.dice) * chance(throw.number.value())
}

/// The chance that a throw removes a stand, with the hits that its target carries (M28).
pub fn stand_falls(board: &Board, throw: Throw, target: UnitId) -> f64 {
    let needed = board.options.hits_per_stand.saturating_sub(board[target].hits);
    at_least(needed, throw.dice_and_number())
}

/// The chances that the attacker deals more hits than it takes, and fewer.
pub fn melee_chances(melee: Melee) -> (f64, f64) {
    contest(melee.attack.dice_and_number(), melee.defence.dice_and_number())
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::rules::dice::{FastRng, PlayingCard};
    use crate::rules::medieval::state::{passes, randomizer};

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

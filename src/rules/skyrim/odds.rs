//! The exact chance that an attack wins.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::RwLock;

use super::state::attack::{counted, defence_dice};
use super::state::combat::{Approach, attack_bonus, extra_dice, guard, joins_ally};
use super::state::{AttackPlan, FirstDie, War, setting};

/// All that the chance depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fight {
    pub dice: usize,
    pub need: FirstDie,
    pub leader: bool,
    /// To every attack die.
    pub bonus: u8,
    /// To every defence die.
    pub guard: i8,
    pub extras: usize,
}

/// Throws, each with its highest die first, and the number of ways in which it can fall.
type Throws = BTreeMap<Vec<u8>, u64>;

fn with_dice(mut throws: Throws, dice: usize, bonus: i8) -> Throws {
    for _ in 0..dice {
        let mut next = Throws::new();
        for (throw, ways) in &throws {
            for die in 1..=6 {
                let mut longer = [throw, &[counted(die, bonus)][..]].concat();
                longer.sort_by_key(|die| Reverse(*die));
                *next.entry(longer).or_default() += ways;
            }
        }
        throws = next;
    }
    throws
}

impl Fight {
    /// The fight as things stand now.
    pub fn of(war: &War, plan: &AttackPlan) -> Self {
        let allied = war.attacks.iter().any(|earlier| joins_ally(war, plan, earlier));
        Self {
            dice: plan.dice,
            need: plan.need,
            leader: plan.unit.is_leader(),
            bonus: attack_bonus(war) + u8::from(allied),
            guard: guard(
                war,
                plan.target,
                Approach { shadow: war.turn.shadow, tunnel: plan.tunnel },
            ),
            extras: extra_dice(war, plan.defender, plan.target),
        }
    }

    /// The chance that the attack wins. It is cached, since computer players keep asking about the
    /// same few fights.
    pub fn chance(self) -> f64 {
        static KNOWN: RwLock<BTreeMap<Fight, f64>> = RwLock::new(BTreeMap::new());
        if let Some(chance) = KNOWN.read().ok().and_then(|known| known.get(&self).copied()) {
            return chance;
        }
        let chance = self.count();
        if let Ok(mut known) = KNOWN.write() {
            known.insert(self, chance);
        }
        chance
    }

    fn count(self) -> f64 {
        let first = (1..=6)
            .filter(|die| self.need.is_met(*die))
            .map(|die| (vec![die + self.bonus + u8::from(self.leader)], 1));
        let attacks = with_dice(first.collect(), self.dice - 1, self.bonus as i8);
        let throws = |dice| with_dice(Throws::from([(Vec::new(), 1)]), dice, self.guard);
        let defences = throws(defence_dice(self.dice));
        let extras: Vec<_> = throws(self.extras).into_iter().collect();
        let mut wins = 0;
        for (attack, attack_ways) in &attacks {
            for (defence, defence_ways) in &defences {
                // Higher extra dice hold wherever lower ones do, which spares most of the searches.
                let holds = |extra: &[u8]| setting::holds(attack, defence, extra);
                let hopeless =
                    self.extras > 0 && extras.last().is_some_and(|(highest, _)| !holds(highest));
                let mut enough: Vec<&[u8]> = Vec::new();
                for (extra, extra_ways) in &extras {
                    if enough
                        .iter()
                        .any(|lower| lower.iter().zip(extra).all(|(low, high)| low <= high))
                    {
                        continue;
                    }
                    if !hopeless && holds(extra) {
                        enough.push(extra);
                    } else {
                        wins += attack_ways * defence_ways * extra_ways;
                    }
                }
            }
        }
        wins as f64 / 6f64.powi((self.dice + defence_dice(self.dice) + self.extras) as i32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::dice::FastRng;

    const PLAIN: Fight =
        Fight { dice: 1, need: FirstDie::Any, leader: false, bonus: 0, guard: 0, extras: 0 };

    #[test]
    fn known_values_are_exact() {
        let cases = [
            (PLAIN, 15.0 / 36.0),
            (Fight { leader: true, ..PLAIN }, 21.0 / 36.0),
            (Fight { dice: 2, ..PLAIN }, 181.0 / 216.0),
            (Fight { need: FirstDie::Low, ..PLAIN }, 3.0 / 36.0),
            (Fight { need: FirstDie::Six, ..PLAIN }, 5.0 / 36.0),
            (Fight { extras: 1, ..PLAIN }, 20.0 / 216.0),
            (Fight { guard: -1, ..PLAIN }, 20.0 / 36.0),
        ];
        for (fight, chance) in cases {
            assert!((fight.chance() - chance).abs() < 1e-12, "{fight:?}");
        }
    }

    #[test]
    fn the_count_agrees_with_thrown_dice() {
        let mut rng = FastRng::new(8);
        let fights = [
            Fight { dice: 3, leader: true, guard: 2, ..PLAIN },
            Fight { dice: 3, bonus: 1, guard: 1, extras: 2, ..PLAIN },
            Fight { dice: 4, need: FirstDie::Low, leader: true, guard: -1, extras: 1, ..PLAIN },
            Fight { dice: 5, ..PLAIN },
        ];
        for fight in fights {
            let mut roll = |dice: usize, bonus: i8| {
                (0..dice).map(|_| counted(1 + rng.below(6) as u8, bonus)).collect::<Vec<_>>()
            };
            let wins = (0..20_000).filter(|_| {
                let mut attack = roll(fight.dice, fight.bonus as i8);
                let happens = fight.need.is_met(attack[0] - fight.bonus);
                attack[0] += u8::from(fight.leader);
                happens
                    && !setting::holds(
                        &attack,
                        &roll(fight.dice - 1, fight.guard),
                        &roll(fight.extras, fight.guard),
                    )
            });
            assert!((wins.count() as f64 / 20_000.0 - fight.chance()).abs() < 0.012, "{fight:?}");
        }
    }
}

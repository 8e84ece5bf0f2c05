//! The exact chance that an attack wins.

mod count;

use std::collections::BTreeMap;
use std::sync::RwLock;

use self::count::{Dice, Wins};
use super::state::attack::defence_dice;
use super::state::combat::{Approach, attack_bonus, extra_dice, guard, joins_ally};
use super::state::{AttackPlan, FirstDie, War};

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

    /// The chance that the attack wins. Counts are cached, since menus and computer players keep
    /// asking about the same few dice, of which there are about a thousand kinds in all.
    pub fn chance(self) -> f64 {
        static KNOWN: RwLock<BTreeMap<Dice, Wins>> = RwLock::new(BTreeMap::new());
        let Self { dice, need, leader, bonus, guard, extras } = self;
        let kind = Dice { attack: dice, bonus, guard, extras };
        let known = KNOWN.read().ok().and_then(|known| known.get(&kind).copied());
        let wins = known.unwrap_or_else(|| {
            let wins = kind.wins();
            if let Ok(mut known) = KNOWN.write() {
                known.insert(kind, wins);
            }
            wins
        });
        let firsts = (1..=6).filter(|die| need.is_met(*die));
        let wins: u64 = firsts.map(|die| wins[usize::from(die - 1) + usize::from(leader)]).sum();
        wins as f64 / 6f64.powi((dice + defence_dice(dice) + extras) as i32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::dice::FastRng;
    use crate::rules::skyrim::state::attack::counted;
    use crate::rules::skyrim::state::setting;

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

//! The exact chance that an attack wins.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::RwLock;

use super::setting::{self, MAX_DICE, MAX_EXTRAS};
use crate::rules::seam::{Card, Refusal};
use crate::rules::skyrim::model::FORD;
use crate::text::{bold, percent};

/// What the first die must show for the attack to happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Any,
    /// Across a river (S7).
    Low,
    /// On the Throat (S19).
    Six,
}

impl Need {
    pub fn is_met(self, die: u8) -> bool {
        match self {
            Self::Any => true,
            Self::Low => die <= FORD,
            Self::Six => die == 6,
        }
    }
}

/// All that the chance depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fight {
    pub dice: usize,
    pub need: Need,
    pub leader: bool,
    /// To every attack die.
    pub bonus: u8,
    /// To every defence die.
    pub guard: i8,
    pub extras: usize,
}

/// S5: no die counts less than 1.
pub fn counted(die: u8, bonus: i8) -> u8 {
    die.saturating_add_signed(bonus).max(1)
}

/// S9.
pub fn defence_dice(attack_dice: usize) -> usize {
    attack_dice.saturating_sub(1).max(1)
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
    /// Few fights differ, and computer players ask about them all the time.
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

    pub fn card(self, title: String) -> Card {
        let dice = |n: usize| format!("{n} {}", if n == 1 { "die" } else { "dice" });
        let each =
            |bonus: i8| if bonus == 0 { String::new() } else { format!(", {bonus:+} to each") };
        let leader = if self.leader { ", +1 to the Leader's" } else { "" };
        let extras =
            if self.extras == 0 { String::new() } else { format!(" and {} extra", self.extras) };
        let need = match self.need {
            Need::Any => None,
            Need::Low => Some("The first die must show 1 to 3, to cross the river.".to_owned()),
            Need::Six => Some("The first die must show 6, to climb the Throat.".to_owned()),
        };
        Card::new(title)
            .line(format!("Attack: {}{}{leader}.", dice(self.dice), each(self.bonus as i8)))
            .line(format!(
                "Defence: {}{extras}{}.",
                dice(defence_dice(self.dice)),
                each(self.guard)
            ))
            .lines(need)
            .line(format!("The attack wins {} of the time.", bold(percent(self.chance()))))
    }
}

/// `/odds of:attack`.
pub fn calculate(mine: &[u32], theirs: &[u32]) -> Result<Card, Refusal> {
    if mine.is_empty() || mine.len() > 3 || theirs.len() > 2 {
        return Err(Refusal::unreadable(format!("Give these numbers. {USAGE}")));
    }
    let number = |numbers: &[u32], index: usize, what: &str, least: usize, most: usize| {
        let given = numbers.get(index).map_or(0, |number| *number as usize);
        let fault =
            || Refusal::unreadable(format!("{what} must be from {least} to {most}, not {given}."));
        (least..=most).contains(&given).then_some(given).ok_or_else(fault)
    };
    let fight = Fight {
        dice: number(mine, 0, "The attacking sectors", 1, MAX_DICE)?,
        need: Need::Any,
        leader: number(mine, 1, "The attacking Leaders", 0, 1)? == 1,
        bonus: number(mine, 2, "The bonus to each attack die", 0, 4)? as u8,
        guard: number(theirs, 0, "The bonus to each defence die", 0, 3)? as i8,
        extras: number(theirs, 1, "The extra defence dice", 0, MAX_EXTRAS)?,
    };
    Ok(fight.card("An attack".to_owned()))
}

pub const USAGE: &str = "mine: attacking sectors, 1 if a Leader leads, bonus to each die. \
    theirs: bonus to each die, extra dice. A Leader and two more sectors against a castle: mine:3 1 theirs:1";

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::dice::FastRng;

    const PLAIN: Fight =
        Fight { dice: 1, need: Need::Any, leader: false, bonus: 0, guard: 0, extras: 0 };

    #[test]
    fn known_values_are_exact() {
        let cases = [
            (PLAIN, 15.0 / 36.0),
            (Fight { leader: true, ..PLAIN }, 21.0 / 36.0),
            (Fight { dice: 2, ..PLAIN }, 181.0 / 216.0),
            (Fight { need: Need::Low, ..PLAIN }, 3.0 / 36.0),
            (Fight { need: Need::Six, ..PLAIN }, 5.0 / 36.0),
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
            Fight { dice: 4, need: Need::Low, leader: true, guard: -1, extras: 1, ..PLAIN },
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

    #[test]
    fn the_calculator_refuses_what_no_game_can_reach() {
        assert!(calculate(&[2], &[]).unwrap().lines.concat().contains("83.8%"));
        for (mine, theirs) in
            [(&[][..], &[][..]), (&[0], &[]), (&[7], &[]), (&[2, 2], &[]), (&[2], &[0, 3])]
        {
            assert!(calculate(mine, theirs).is_err());
        }
    }
}

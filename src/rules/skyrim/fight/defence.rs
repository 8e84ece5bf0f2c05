//! Defending at the start of a turn (S9 to S12).

use serde::{Deserialize, Serialize};

use super::attack::{Attack, die_text};
use super::odds::{counted, defence_dice};
use super::setting;
use crate::rules::seam::{Audience, Card, Step, Tone};
use crate::rules::skyrim::model::{Power, Sector, Talent, Terrain, War, d6};
use crate::text::{bold, capital, list};

/// Defence dice, as they fell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Defence {
    dice: Vec<u8>,
    extras: Vec<u8>,
}

impl Defence {
    fn values(&self, guard: i8) -> [Vec<u8>; 2] {
        [&self.dice, &self.extras].map(|dice| dice.iter().map(|die| counted(*die, guard)).collect())
    }

    fn holds(&self, attack: &Attack, guard: i8) -> bool {
        let [dice, extras] = self.values(guard);
        setting::holds(&attack.values(), &dice, &extras)
    }

    /// S12: a 1 against a 6, on the first die of each.
    fn is_fatal(&self, attack: &Attack) -> bool {
        self.dice.first() == Some(&1) && attack.dice.first() == Some(&6)
    }
}

impl War {
    fn next_attack(&self) -> Option<&Attack> {
        self.attacks.iter().find(|attack| attack.defender == self.turn.hold)
    }

    fn take_next_attack(&mut self) -> Option<(Attack, Option<Defence>)> {
        let index = self.attacks.iter().position(|attack| attack.defender == self.turn.hold)?;
        Some((self.attacks.remove(index), self.turn.defence.take()))
    }

    /// The attack whose defence is rolled and waits for the defender's choice.
    pub fn stand(&self) -> Option<(&Attack, &Defence)> {
        self.next_attack().zip(self.turn.defence.as_ref())
    }

    fn guard_against(&self, attack: &Attack) -> i8 {
        self.guard(attack.target, attack.shadow, attack.tunnel)
    }

    /// The defender's powers that would change the outcome of the rolled defence (S10).
    pub fn saviours(&self) -> Vec<Power> {
        let Some((attack, defence)) = self.stand() else { return Vec::new() };
        let guard = self.guard_against(attack);
        let saves = |power: &Power| match power {
            Power::Ethereal => {
                !defence.holds(attack, guard)
                    || defence.is_fatal(attack) && self.has_leader(attack.target)
            }
            _ => {
                !attack.shadow
                    && self.may_build(attack.target, true)
                    && !defence.holds(attack, guard)
                    && defence.holds(attack, guard + 1)
            }
        };
        [Power::Steed, Power::Ethereal]
            .into_iter()
            .filter(|power| self[attack.defender].powers.contains(power))
            .filter(saves)
            .collect()
    }

    /// Settles the attacks on the Hold whose turn it is, in order. Unless it is `silent`, it stops
    /// at one that a power could change, and returns false.
    pub fn defend(&mut self, silent: bool, step: &mut Step) -> bool {
        let hold = self.turn.hold;
        while let Some(attack) = self.next_attack().filter(|_| self.outcome.is_none()).cloned() {
            let Attack { attacker, target, .. } = attack;
            let lapsed = !self.owns(hold, target);
            if lapsed || self[hold].ethereal {
                let why = if lapsed {
                    "lapses: the sector has changed hands"
                } else {
                    "passes through thin air"
                };
                self.announce(step, &[hold, attacker], || {
                    Card::note(format!("{attacker}'s attack on {} {why}.", self.map.name(target)))
                });
                self.take_next_attack();
                continue;
            }
            if self.turn.defence.is_none() {
                let mut roll =
                    |dice: usize| (0..dice).map(|_| d6(step, "defence", hold)).collect::<Vec<_>>();
                let defence = Defence {
                    dice: roll(defence_dice(attack.dice.len())),
                    extras: roll(self.extra_dice(hold, target)),
                };
                self.note_luck(hold, &defence.dice, step);
                self.turn.defence = Some(defence);
            }
            if !silent && !self.saviours().is_empty() {
                return false;
            }
            self.resolve(step);
        }
        true
    }

    /// Lets the rolled defence stand.
    pub fn resolve(&mut self, step: &mut Step) {
        let Some((attack, Some(defence))) = self.take_next_attack() else { return };
        let Attack { attacker, defender, target, .. } = attack;
        let (held, was_capital) =
            (defence.holds(&attack, self.guard_against(&attack)), self.is_capital(target));
        let spoils = if held { Vec::new() } else { self.spoils(&attack) };
        self.announce(step, &[defender, attacker], || {
            let name = self.map.name(target);
            let (title, result) = match &spoils[..] {
                _ if held => (format!("{defender} holds {name}"), None),
                [] => (format!("{attacker} takes {name}"), None),
                more => (
                    format!("{attacker} takes {name}"),
                    Some(format!("Spoils: {}.", bold(self.map.names(more)))),
                ),
            };
            let fatal = (held && defence.is_fatal(&attack) && self.has_leader(target))
                .then(|| "But a 1 against a 6 is death.".to_owned());
            Card::new(title)
                .lines(self.dice_lines(&attack, &defence))
                .lines(result)
                .lines(fatal)
                .tone(Tone::Fight)
        });
        if held && was_capital && !defence.holds(&attack, self.guard_against(&attack) - 1) {
            step.note(Audience::Chronicle, || {
                format!("{defender}'s capital held against {attacker} by a single pip.")
            });
        }
        let slew = match held {
            true => defence.is_fatal(&attack) && self.kill_on(target, step),
            false => self.seize(attacker, &[&[target], &spoils[..]].concat(), step),
        };
        if slew && attack.leader && self.has_talent(attacker, Talent::Slayer) {
            self[attacker].fury = true;
            self.say(step, || {
                format!("{attacker} has slain a Leader: +1 to all its rolls next turn.")
            });
        }
        if was_capital && !held {
            self.put_out(defender, "last capital", step);
            if self.outcome.is_none() {
                self.event_after_fall(step);
            }
        }
    }

    /// Every die, and the best way to set them.
    pub fn dice_lines(&self, attack: &Attack, defence: &Defence) -> Vec<String> {
        let guard = self.guard_against(attack);
        let rolled = defence.dice.iter().map(|die| die_text(*die, guard));
        let rolled = rolled
            .chain(defence.extras.iter().map(|die| format!("an extra {}", die_text(*die, guard))));
        let [dice, extras] = defence.values(guard);
        let (blocks, through) = setting::best(&attack.values(), &dice, &extras);
        let sum = |dice: &[u8]| dice.iter().map(u8::to_string).collect::<Vec<_>>().join("+");
        let mut parts: Vec<String> = blocks
            .iter()
            .map(|block| format!("{} stops {}", sum(&block.defence), list(&block.stops)))
            .collect();
        parts.extend((!through.is_empty()).then(|| format!("nothing stops {}", list(&through))));
        vec![
            format!("{} attacks with {}.", attack.attacker, attack.dice_text()),
            format!("{} defends with {}.", attack.defender, list(rolled)),
            format!("{}.", capital(&parts.join("; "))),
        ]
    }

    /// S11, and talent 1, whose sector may lie one step further if none is left around the target.
    fn spoils(&self, attack: &Attack) -> Vec<Sector> {
        let Attack { attacker, defender, target, .. } = *attack;
        let around = |centres: &[Sector]| {
            let spared = |sector: Sector| {
                matches!(self.map.terrain(sector), Terrain::Capital | Terrain::Throat)
                    || self.has_leader(sector)
                    || !attack.shadow && self.castles.contains(&sector)
            };
            let near = centres.iter().flat_map(|centre| self.map.around(*centre));
            let near = near.filter(|sector| {
                *sector != target && !centres.contains(sector) && !spared(*sector)
            });
            let mut near: Vec<Sector> = near
                .filter(|sector| self.owns(defender, *sector) || self.map.is_unclaimed(*sector))
                .collect();
            near.sort_by_key(|sector| {
                (
                    !self.owns(defender, *sector),
                    self.map.distance(*sector, self[defender].capital),
                    *sector,
                )
            });
            near
        };
        let lowest = usize::from(attack.dice.iter().copied().min().unwrap_or(0));
        let conqueror = attack.leader && self.has_talent(attacker, Talent::Conqueror);
        let mut spoils = around(&[target]);
        if conqueror && spoils.len() <= lowest {
            let further = around(&spoils).first().copied();
            spoils.extend(further);
        }
        spoils.truncate(lowest + usize::from(conqueror));
        spoils
    }
}

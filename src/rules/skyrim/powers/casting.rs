//! Using a stone (S22), a shout (S23) or the dragon (S20).

use crate::rules::seam::{Audience, Card, Refusal, Step};
use crate::rules::skyrim::fight::die_text;
use crate::rules::skyrim::model::{Casting, Hold, Power, Sector, Terrain, Unit, War, d6};
use crate::rules::skyrim::play::Purpose;
use crate::text::{bold, code, either, list};

const LOVER_TURNS: u8 = 3;

impl War {
    /// Each once.
    pub fn powers_of(&self, hold: Hold) -> Vec<Power> {
        let mut powers = self[hold].powers.clone();
        powers.extend(self.owns_a(hold, Terrain::Throat).then_some(Power::Dragon));
        powers.sort();
        powers.dedup();
        powers
    }

    /// Every way to use a power that would do something now, before any sectors are chosen.
    pub fn castings(&self) -> Vec<Casting> {
        let (hold, mut castings) = (self.turn.hold, Vec::new());
        let attacked = || self.attacks.iter().any(|attack| attack.turn == self.turn.number);
        for power in self.powers_of(hold).into_iter().filter(|_| !self.is_bent(hold)) {
            let plain = Casting::of(power);
            match power {
                _ if self.turn.defending => castings.push(plain),
                // It is better kept until the defence dice are seen.
                Power::Ethereal => {}
                Power::Warrior | Power::Shadow if !self.has_action() && !attacked() => {}
                Power::Dragon => castings.extend(
                    self[hold]
                        .afield()
                        .map(|(index, _)| Casting { leader: Some(index), ..plain.clone() }),
                ),
                _ if power.names_enemy() => castings.extend(
                    self.enemies(hold).map(|enemy| Casting { enemy: Some(enemy), ..plain.clone() }),
                ),
                _ => castings.push(plain),
            }
        }
        castings.retain(|casting| self.check_casting(casting).is_ok());
        castings
    }

    /// Of the Leaders on the map, one who has acted is given up first.
    fn rider(&self, named: Option<u8>) -> Option<u8> {
        let leaders = self[self.turn.hold]
            .afield()
            .map(|(index, _)| index)
            .filter(|index| named.is_none_or(|named| named == *index));
        leaders.min_by_key(|index| self.may_act(Unit::Leader(*index)))
    }

    pub fn purpose_of(&self, casting: &Casting) -> Option<Purpose> {
        match casting.power {
            Power::Steed => Some(Purpose::Steed),
            Power::Thief => Some(Purpose::Thief),
            Power::Marked => Some(Purpose::Marked),
            Power::Force => Some(Purpose::Force),
            Power::Dragon => self.rider(casting.leader).map(|leader| Purpose::Dragon { leader }),
            _ => None,
        }
    }

    /// Whether what a proposal would spend is still there.
    pub fn may_still(&self, purpose: Purpose) -> bool {
        let rides =
            !matches!(purpose, Purpose::Dragon { leader } if self.rider(Some(leader)).is_none());
        rides && purpose.power().is_none_or(|power| self.powers_of(self.turn.hold).contains(&power))
    }

    /// The enemy named, or the only one.
    pub fn victim(&self, casting: &Casting) -> Result<Hold, Refusal> {
        let enemies: Vec<Hold> = self.enemies(self.turn.hold).collect();
        let why = match (casting.enemy, &enemies[..]) {
            (Some(enemy), _) if enemies.contains(&enemy) => return Ok(enemy),
            (None, [only]) => return Ok(*only),
            (_, []) => "It works on an enemy, and you have only allies.".to_owned(),
            _ => format!("Name an enemy with {}: {}.", code("target:"), either(&enemies)),
        };
        Err(Refusal::rule(casting.power.rule(), why))
    }

    pub fn check_casting(&self, casting: &Casting) -> Result<(), Refusal> {
        let (hold, power) = (self.turn.hold, casting.power);
        let refuse = |why: String| Err(Refusal::rule(power.rule(), why));
        if !self.powers_of(hold).contains(&power) {
            return match self.powers_of(hold) {
                _ if power == Power::Dragon => refuse(
                    "Only the owner of the Throat of the World can send the dragon.".to_owned(),
                ),
                held if held.is_empty() => refuse(format!(
                    "You do not have {power}. Stones and shouts come from claiming their sectors."
                )),
                held => refuse(format!("You do not have {power}. You have {}.", list(held))),
            };
        }
        if self[hold].surplus().any(|held| held == power) {
            return refuse(format!(
                "You may keep only two. First give one up with {}.",
                code("/skyrim drop")
            ));
        }
        if let Some((attack, _)) = self.stand() {
            let elsewhere = casting.sectors.iter().any(|sector| *sector != attack.target);
            return if self.saviours().contains(&power) && !elsewhere {
                Ok(())
            } else {
                Err(self.defend_first())
            };
        }
        if let Some(purpose) = self.purpose_of(casting) {
            return self.check_sectors(purpose, &casting.sectors);
        }
        match power {
            Power::Dragon => refuse("The dragon needs a Leader who is on the map.".to_owned()),
            Power::Sprint if casting.sectors.len() > 1 => refuse(
                "Name one sector to sprint toward. You pick the chain after the roll.".to_owned(),
            ),
            Power::Sprint => self.check_sectors(Purpose::Sprint { die: 1 }, &[]),
            Power::Shadow if self.turn.shadow => {
                refuse("The Shadow already hides you this turn.".to_owned())
            }
            Power::Ethereal if self[hold].ethereal => {
                refuse("You are already ethereal.".to_owned())
            }
            Power::BendWill => match self.victim(casting)? {
                enemy if self[enemy].bent_by.is_some() => {
                    refuse(format!("{enemy}'s next turn is already bent. Wait until it is played."))
                }
                _ => Ok(()),
            },
            _ if power.names_enemy() => self.victim(casting).map(drop),
            _ => Ok(()),
        }
    }

    pub fn cast(&mut self, casting: &Casting, step: &mut Step) {
        let (hold, power, now) = (self.turn.hold, casting.power, self.turn.number);
        if let Some(purpose) = self.purpose_of(casting) {
            let besieged = self.stand().map(|(attack, _)| vec![attack.target]);
            return self.choose(purpose, besieged.as_ref().unwrap_or(&casting.sectors), step);
        }
        self[hold].spend(power);
        let victim = self.victim(casting).ok().filter(|_| power.names_enemy());
        let effect = match (power, victim) {
            (Power::Lover, Some(enemy)) => {
                self[enemy].charmed.retain(|(by, _)| *by != hold);
                self[enemy].charmed.push((hold, LOVER_TURNS));
                format!("{enemy} cannot attack it for {LOVER_TURNS} turns")
            }
            (Power::Serpent, Some(enemy)) => {
                self[enemy].skips = self[enemy].skips.saturating_add(1);
                format!("{enemy} skips a turn")
            }
            (Power::BendWill, Some(enemy)) => {
                self[enemy].bent_by = Some(hold);
                format!("it will play {enemy}'s next turn")
            }
            (Power::Shadow, _) => {
                self.turn.shadow = true;
                self.attacks
                    .iter_mut()
                    .filter(|attack| attack.turn == now)
                    .for_each(|attack| attack.shadow = true);
                "this turn it passes mountains and rivers, and ignores castles".to_owned()
            }
            (Power::Warrior, _) => {
                self.turn.warrior = self.turn.warrior.saturating_add(1).min(9);
                self.attacks
                    .iter_mut()
                    .filter(|attack| attack.turn == now)
                    .for_each(|attack| attack.bonus = (attack.bonus + 1).min(10));
                "+1 to all its attack dice this turn".to_owned()
            }
            (Power::Ethereal, _) => {
                self[hold].ethereal = true;
                format!(
                    "the attacks on it are cancelled {} turn",
                    if self.turn.defending { "this" } else { "next" }
                )
            }
            (Power::SlowTime, _) => {
                for other in self.playing().filter(|other| *other != hold).collect::<Vec<_>>() {
                    self[other].skips = self[other].skips.saturating_add(1);
                }
                "all others skip a turn".to_owned()
            }
            _ => {
                let die = d6(step, "sprint", hold);
                self.note_luck(hold, &[die], step);
                let toward =
                    casting.sectors.first().copied().unwrap_or_else(|| self.nearest_rival(hold));
                return self.propose(Purpose::Sprint { die }, toward, step);
            }
        };
        self.announce(step, &[hold, victim.unwrap_or(hold)], || {
            Card::note(format!("{hold} uses {}: {effect}.", bold(power)))
        });
    }

    /// The powers that work on sectors.
    pub fn finish_power(&mut self, purpose: Purpose, sectors: &[Sector], step: &mut Step) {
        let (hold, Some(power)) = (self.turn.hold, purpose.power()) else { return };
        if purpose.is_revocable() {
            self[hold].spend(power);
        }
        self.announce(step, &self.owners_and_player(sectors), || {
            let names = self.map.names(sectors);
            Card::note(match purpose {
                Purpose::Sprint { die } => {
                    let roll = die_text(die, i8::from(self[hold].fury));
                    format!("{hold} uses {}, rolls {roll}, and claims {names}.", bold(power))
                }
                Purpose::Thief => format!("{hold} uses {}, and takes {names}.", bold(power)),
                Purpose::Dragon { leader } => {
                    format!(
                        "{hold} gives up Leader {} to send a {} against {names}.",
                        leader + 1,
                        bold("dragon")
                    )
                }
                _ => format!("{hold} uses {} on {names}.", bold(power)),
            })
        });
        match (purpose, sectors) {
            (Purpose::Steed, &[at]) => self.raise_castle(at, step),
            (Purpose::Marked, &[at]) => {
                self.marks.retain(|(marked, _)| *marked != at);
                self.marks.push((at, hold));
            }
            (Purpose::Force, &[at]) => {
                let blasted = self.map.around(at).filter(|near| !self.owns(hold, *near)).collect();
                self.lay_waste("The shout", blasted, step);
            }
            (Purpose::Dragon { leader }, &[at]) => self.send_dragon(leader, at, step),
            _ => drop(self.seize(hold, sectors, step)),
        }
    }

    /// It burns enemies first, the nearest to their capital first, and its sender last.
    fn send_dragon(&mut self, leader: u8, target: Sector, step: &mut Step) {
        let hold = self.turn.hold;
        self.withdraw(hold, leader, 0);
        self[hold].sent_dragon = true;
        let (die, bonus) = (d6(step, "dragon", hold), self[hold].fury);
        self.note_luck(hold, &[die], step);
        let around = self
            .map
            .around(target)
            .filter(|near| self.map.terrain(*near).is_land() && !self.is_capital(*near));
        let mut burnt: Vec<Sector> = around.collect();
        burnt.sort_by_key(|near| match self.map.owner(*near) {
            Some(owner) if self.is_enemy(hold, owner) => {
                (0, self.map.distance(*near, self[owner].capital))
            }
            None => (1, 0),
            Some(owner) => (2, u32::from(owner == hold)),
        });
        burnt.truncate(usize::from(die) + usize::from(bonus));
        burnt.insert(0, target);
        self.lay_waste(
            &format!("The dragon rolls {}, and", die_text(die, i8::from(bonus))),
            burnt,
            step,
        );
        let throats = self.map.all(Terrain::Throat).filter(|throat| self.owns(hold, *throat));
        let summit = throats
            .flat_map(|throat| [throat].into_iter().chain(self.map.around(throat)))
            .collect();
        self.lay_waste("Its flight from the Throat", summit, step);
    }

    pub fn drop_power(&mut self, hold: Hold, power: Power, step: &mut Step) {
        self[hold].spend(power);
        step.note(Audience::All, || format!("{hold} gives up {power}."));
    }

    /// What Hjaalmarch chooses on landing is also what that sector gives to its meditation.
    pub fn choose_shout(&mut self, hold: Hold, power: Power, step: &mut Step) {
        let realm = &mut self[hold];
        let Some(sector) = realm.choices.pop() else { return };
        realm
            .visited
            .iter_mut()
            .filter(|(at, _)| *at == sector)
            .for_each(|(_, given)| *given = power);
        realm.powers.push(power);
        step.note(Audience::All, || format!("{hold} chooses {}. {}", bold(power), power.about()));
    }
}

//! Announcing an attack (S8), over land, across a river (S7) or through a Dwemer tunnel (S18).

use serde::{Deserialize, Serialize};

use super::odds::{Fight, Need};
use super::setting::MAX_DICE;
use crate::rules::seam::{Audience, Card, Refusal, Step, Tone};
use crate::rules::skyrim::model::{Hold, Sector, Talent, Terrain, Unit, War, d6};
use crate::rules::skyrim::play::no_action;
use crate::text::{bold, code, count, list};

/// An attack whose dice are rolled, and which waits for the defender's turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attack {
    pub attacker: Hold,
    pub defender: Hold,
    pub target: Sector,
    pub from: Sector,
    pub turn: u32,
    /// As they fell.
    pub dice: Vec<u8>,
    pub leader: bool,
    /// To every die, from the Warrior and talent 5.
    pub bonus: u8,
    pub allied: bool,
    pub tunnel: bool,
    pub shadow: bool,
}

impl Attack {
    fn bonuses(&self) -> impl Iterator<Item = (u8, u8)> + '_ {
        let bonus =
            |index: usize| self.bonus + u8::from(self.allied) + u8::from(self.leader && index == 0);
        self.dice.iter().enumerate().map(move |(index, die)| (*die, bonus(index)))
    }

    /// What the dice count.
    pub fn values(&self) -> Vec<u8> {
        self.bonuses().map(|(die, bonus)| die + bonus).collect()
    }

    /// "5+1, 3 and 1".
    pub fn dice_text(&self) -> String {
        list(self.bonuses().map(|(die, bonus)| die_text(die, bonus as i8)))
    }
}

pub fn die_text(die: u8, bonus: i8) -> String {
    if bonus == 0 { die.to_string() } else { format!("{die}{bonus:+}") }
}

/// An attack that may be made.
#[derive(Clone, Copy, Debug)]
pub struct Assault {
    pub unit: Unit,
    pub target: Sector,
    pub defender: Hold,
    from: Sector,
    dice: usize,
    need: Need,
    tunnel: bool,
}

impl War {
    /// The sectors that would attack a target.
    fn attackers(&self, target: Sector, low: bool) -> Vec<Sector> {
        let mut sectors = self.bordering(self.turn.hold, target, low);
        let too_new = |sector: &Sector| self.is_capital(target) && self.turn.fresh.contains(sector);
        sectors.retain(|sector| self.owns(self.turn.hold, *sector) && !too_new(sector));
        sectors
    }

    /// Its owner, unless something forbids any attack on it.
    fn defender_of(&self, target: Sector) -> Result<Hold, Refusal> {
        let (hold, name) = (self.turn.hold, || self.map.name(target));
        let Some(defender) = self.map.owner(target).filter(|owner| *owner != hold) else {
            let hint = if self.map.is_unclaimed(target) {
                format!("Claim it with {}", code("/move"))
            } else {
                "Name one that is".to_owned()
            };
            return Err(Refusal::rule(
                "S8",
                format!("{} is not an enemy's sector. {hint}.", name()),
            ));
        };
        if self.turn.targets.contains(&target) {
            return Err(Refusal::rule(
                "S8",
                format!("You have attacked {} this turn. Choose another target.", name()),
            ));
        }
        if let Some((_, turns)) = self[hold].charmed.iter().find(|(by, _)| *by == defender) {
            let why = format!(
                "The Lover keeps you from attacking {defender} for {}.",
                count(turns, "more turn")
            );
            return Err(Refusal::rule("S22", why));
        }
        if self.map.terrain(target) == Terrain::Throat && self[hold].sent_dragon {
            return Err(Refusal::rule(
                "S20",
                "You have sent the dragon, and may never take the Throat again.",
            ));
        }
        Ok(defender)
    }

    pub fn plan_attack(&self, target: Sector, unit: Option<Unit>) -> Result<Assault, Refusal> {
        let defender = self.defender_of(target)?;
        let named = unit.map(|unit| self.ready_unit(unit).map(|at| (unit, at))).transpose()?;
        let throat = self.map.terrain(target) == Terrain::Throat;
        for low in [false, true] {
            let sectors = self.attackers(target, low);
            let leaders = self.free_leaders().map(|(index, at)| (Unit::Leader(index), at));
            let plain = sectors
                .iter()
                .map(|at| (Unit::Sector(*at), *at))
                .filter(|(unit, _)| self.may_act(*unit));
            let leads = |found: &(Unit, Sector)| {
                sectors.contains(&found.1) && named.is_none_or(|named| named == *found)
            };
            let Some((unit, from)) = leaders.chain(plain).find(leads) else { continue };
            let need = match (low, throat) {
                (true, true) => {
                    return Err(Refusal::rule(
                        "S19",
                        "No die shows both 1 to 3 for the river and 6 for the Throat. Get across first.",
                    ));
                }
                (true, false) => Need::Low,
                (false, true) => Need::Six,
                (false, false) => Need::Any,
            };
            return Ok(Assault {
                unit,
                target,
                defender,
                from,
                dice: sectors.len().min(MAX_DICE),
                need,
                tunnel: false,
            });
        }
        Err(self.out_of_reach(target, named))
    }

    /// One attack on each sector that can be attacked now.
    pub fn assaults(&self) -> Vec<Assault> {
        let held = self
            .frontier(self.turn.hold, true)
            .into_iter()
            .filter(|target| self.map.owner(*target).is_some());
        held.filter_map(|target| self.plan_attack(target, None).ok()).collect()
    }

    fn out_of_reach(&self, target: Sector, named: Option<(Unit, Sector)>) -> Refusal {
        let (hold, name) = (self.turn.hold, self.map.name(target));
        let mut near = self.bordering(hold, target, true);
        near.retain(|sector| self.owns(hold, *sector));
        let barred = |over| {
            self.map.terrain(over) == Terrain::River && self.hinders(Hold::Haafingar, hold, over)
        };
        let why = match named {
            _ if !self.has_action() => return no_action(),
            _ if near.is_empty() && self.map.around(target).any(barred) => {
                return Refusal::rule(
                    "S16",
                    format!(
                        "None of your sectors borders {name}: no enemy crosses Haafingar's rivers."
                    ),
                );
            }
            _ if near.is_empty() => {
                format!("None of your sectors borders {name}. Move toward it first.")
            }
            Some((unit, at)) if !near.contains(&at) => {
                format!(
                    "{} does not border {name}. Leave out {} to attack from a sector that does.",
                    self.unit_name(unit),
                    code("unit:")
                )
            }
            None if !self.attackers(target, true).is_empty() => {
                format!("No sector that borders {name} can still act this turn.")
            }
            _ => "A sector claimed this turn cannot attack a capital. Wait for your next turn."
                .to_owned(),
        };
        Refusal::rule("S8", why)
    }

    /// The attack that a move of 3 may become.
    pub fn plan_tunnel(&self, target: Sector) -> Result<Assault, Refusal> {
        let hold = self.turn.hold;
        let stride = self.stride().filter(|stride| self.tunnels_open(stride.die()));
        let gate = self.map.all(Terrain::Dwemer).find(|gate| self.owns(hold, *gate));
        let (Some(stride), Some(from), Terrain::Dwemer) = (stride, gate, self.map.terrain(target))
        else {
            return Err(Refusal::rule(
                "S18",
                "Tunnels lead from your Dwemer hold to another, on a move of 3.",
            ));
        };
        let dice = (1 + self.attackers(target, false).iter().filter(|near| **near != from).count())
            .min(MAX_DICE);
        Ok(Assault {
            unit: stride.unit,
            target,
            defender: self.defender_of(target)?,
            from,
            dice,
            need: Need::Any,
            tunnel: true,
        })
    }

    fn attack_bonus(&self) -> u8 {
        self.turn.warrior + u8::from(self[self.turn.hold].fury)
    }

    fn joins_ally(&self, assault: &Assault, earlier: &Attack) -> bool {
        earlier.target == assault.target && self[self.turn.hold].allies.has(earlier.attacker)
    }

    /// What is added to every die that defends a sector (S5, S13, S17, S18).
    pub fn guard(&self, target: Sector, shadow: bool, tunnel: bool) -> i8 {
        let fury = self.map.owner(target).is_some_and(|owner| self[owner].fury);
        let castle = !shadow && self.castles.contains(&target);
        i8::from(self.has_leader(target)) + i8::from(castle) + i8::from(fury) - i8::from(tunnel)
    }

    /// From talent 2 and the Throat.
    pub fn extra_dice(&self, defender: Hold, target: Sector) -> usize {
        let guardian = self.has_talent(defender, Talent::Guardian) && self.has_leader(target);
        usize::from(guardian) + usize::from(self.owns_a(defender, Terrain::Throat))
    }

    /// The fight as things stand now.
    pub fn fight(&self, assault: &Assault) -> Fight {
        let allied = self.attacks.iter().any(|earlier| self.joins_ally(assault, earlier));
        Fight {
            dice: assault.dice,
            need: assault.need,
            leader: assault.unit.is_leader(),
            bonus: self.attack_bonus() + u8::from(allied),
            guard: self.guard(assault.target, self.turn.shadow, assault.tunnel),
            extras: self.extra_dice(assault.defender, assault.target),
        }
    }

    pub fn launch(&mut self, assault: Assault, step: &mut Step) {
        let Assault { unit, target, defender, from, tunnel, .. } = assault;
        let hold = self.turn.hold;
        if tunnel {
            self.turn.proposal = None;
        } else {
            self.spend_action(unit);
        }
        self.turn.targets.push(target);
        if self[hold].allies.has(defender) {
            self.end_alliance(hold, defender, step);
        }
        let first = d6(step, "attack", hold);
        if !assault.need.is_met(first) {
            let why = if assault.need == Need::Low {
                "the river needs 1 to 3"
            } else {
                "the Throat needs a 6"
            };
            let (who, name) = (|| self.unit_title(unit), || self.map.name(target));
            if assault.need == Need::Six && first == 5 {
                step.note(Audience::Chronicle, || {
                    format!("{hold} came one pip short of storming the Throat.")
                });
            }
            return self.say(step, || {
                format!(
                    "{} rolls {first} against {}, but {why}. The action is lost.",
                    who(),
                    name()
                )
            });
        }
        let dice = [first]
            .into_iter()
            .chain((1..assault.dice).map(|_| d6(step, "attack", hold)))
            .collect();
        let mut allied = false;
        for index in 0..self.attacks.len() {
            if self.joins_ally(&assault, &self.attacks[index]) {
                (self.attacks[index].allied, allied) = (true, true);
            }
        }
        let (turn, shadow, bonus, leader) =
            (self.turn.number, self.turn.shadow, self.attack_bonus(), unit.is_leader());
        let attack = Attack {
            attacker: hold,
            defender,
            target,
            from,
            turn,
            dice,
            leader,
            bonus,
            allied,
            tunnel,
            shadow,
        };
        self.note_luck(self.player(), &attack.dice, step);
        self.announce(step, &[self.player()], || {
            let what = if self.is_capital(target) { "capital " } else { "" };
            let way = if tunnel { " through the Dwemer tunnels" } else { "" };
            let (who, name) = (self.unit_title(unit), bold(self.map.name(target)));
            let together =
                allied.then(|| "The allies strike together: +1 to all their dice.".to_owned());
            Card::note(format!(
                "{who} attacks {defender}'s {what}{name}{way} with {}.",
                attack.dice_text()
            ))
            .lines(together)
            .tone(Tone::Fight)
        });
        self.attacks.push(attack);
    }

    /// For dice that are better the higher they fall.
    pub fn note_luck(&self, hold: Hold, dice: &[u8], step: &mut Step) {
        if let Some(seat) = self[hold].seat {
            dice.iter().for_each(|die| step.luck(seat, 0.5, f64::from(die - 1) / 5.0));
        }
    }
}

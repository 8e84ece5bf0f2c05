//! The start (S3), and a turn from its opening to its end (S4).

use serde::{Deserialize, Serialize};

use super::proposal::Proposal;
use crate::rules::seam::{Audience, Card, Refusal, Step, Tone};
use crate::rules::skyrim::fight::Defence;
use crate::rules::skyrim::model::{
    Hold, Leader, Power, Sector, Status, Talent, Terrain, Unit, War, d6,
};
use crate::text::{bold, code, list};

/// Rounds between world events (S24).
pub const EVENT_ROUNDS: u32 = 10;
/// The actions that the Reach's ultimate gives.
const SURGE: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    /// Counts every Hold's turn, from 1.
    pub number: u32,
    pub hold: Hold,
    /// Who plays it under Bend Will.
    pub bender: Option<Hold>,
    pub skipped: bool,
    /// Until the attacks on the Hold are settled.
    pub defending: bool,
    /// The dice against the first of them, while the defender weighs a power.
    pub defence: Option<Defence>,
    pub proposal: Option<Proposal>,
    /// Whether its player has given any order.
    pub played: bool,
    pub acted: Vec<Unit>,
    /// The Rift's extra action is among them.
    pub extra_used: bool,
    pub targets: Vec<Sector>,
    /// Claimed this turn (S8).
    pub fresh: Vec<Sector>,
    pub ultimate_used: bool,
    /// The Leaders who may ride, and where to; with no sectors, to any of their own.
    pub riders: Vec<u8>,
    pub ride_to: Vec<Sector>,
    pub warrior: u8,
    pub shadow: bool,
}

impl War {
    /// Whose player gives the orders now. A Hold under Bend Will still defends itself.
    pub fn player(&self) -> Hold {
        self.turn.bender.filter(|_| !self.turn.defending).unwrap_or(self.turn.hold)
    }

    pub fn is_bent(&self, hold: Hold) -> bool {
        self.turn.hold == hold && self.player() != hold
    }

    /// The actions left that any unit may take.
    pub fn actions_left(&self) -> usize {
        let turn = &self.turn;
        let counts = |(leader, index): &(&Leader, u8)| {
            leader.at.is_some() || turn.acted.contains(&Unit::Leader(*index))
        };
        let leaders = self[turn.hold].leaders.iter().zip(0..).filter(counts).count();
        let least = if turn.ultimate_used && turn.hold == Hold::Reach { SURGE } else { 1 };
        (leaders.max(least) + usize::from(turn.extra_used)).saturating_sub(turn.acted.len())
    }

    fn may_use_extra(&self, sector: Sector) -> bool {
        !self.turn.extra_used
            && self.has_ability(self.turn.hold, Hold::Rift)
            && self.map.ground(sector) == Some(Hold::Rift)
    }

    /// Whether the Rift still has its extra action, and a sector to take it.
    pub fn has_extra(&self) -> bool {
        let fit =
            |sector| self.may_use_extra(sector) && !self.turn.acted.contains(&Unit::Sector(sector));
        self.turn.hold == Hold::Rift && self.map.land_of(Hold::Rift).any(fit)
    }

    pub fn has_action(&self) -> bool {
        self.actions_left() > 0 || self.has_extra()
    }

    /// Where a unit of the Hold whose turn it is stands.
    pub fn place_of(&self, unit: Unit) -> Option<Sector> {
        match unit {
            Unit::Leader(index) => self[self.turn.hold].leader_at(index),
            Unit::Sector(sector) => self.owns(self.turn.hold, sector).then_some(sector),
        }
    }

    pub fn may_act(&self, unit: Unit) -> bool {
        let extra = matches!(unit, Unit::Sector(sector) if self.may_use_extra(sector));
        self.place_of(unit).is_some()
            && !self.turn.acted.contains(&unit)
            && (extra || self.actions_left() > 0)
    }

    pub fn free_leaders(&self) -> impl Iterator<Item = (u8, Sector)> + '_ {
        self[self.turn.hold].afield().filter(|(index, _)| self.may_act(Unit::Leader(*index)))
    }

    /// Where a unit stands, if it may act.
    pub fn ready_unit(&self, unit: Unit) -> Result<Sector, Refusal> {
        let why = match (self.place_of(unit), unit) {
            (Some(at), _) if self.may_act(unit) => return Ok(at),
            (None, Unit::Leader(_)) => "is not on the map. Name another Leader or a sector",
            (None, Unit::Sector(_)) => "is not yours. Name a Leader or one of your sectors",
            _ if !self.has_action() => return Err(no_action()),
            _ if self.turn.acted.contains(&unit) => {
                "has acted this turn. Name another Leader or sector"
            }
            _ => "cannot act: the action that is left belongs to a sector of your home ground",
        };
        Err(Refusal::rule("S4", format!("{} {why}.", self.unit_name(unit))))
    }

    pub fn unit_name(&self, unit: Unit) -> String {
        match unit {
            Unit::Leader(index) => format!("Leader {}", u32::from(index) + 1),
            Unit::Sector(sector) => self.map.name(sector),
        }
    }

    /// For the channel: "Winterhold's Leader 1", or "Winterhold's C3".
    pub fn unit_title(&self, unit: Unit) -> String {
        format!("{}'s {}", self.turn.hold, self.unit_name(unit))
    }

    pub fn spend_action(&mut self, unit: Unit) {
        self.turn.extra_used |= matches!(unit, Unit::Sector(sector) if self.may_use_extra(sector));
        self.turn.acted.push(unit);
        self.turn.riders.clear();
    }

    /// Whether the turn has an action or a choice left in it, powers aside.
    pub fn has_business(&self) -> bool {
        let realm = &self[self.turn.hold];
        let owes = realm.talent.is_none()
            || realm.uproar
            || !realm.choices.is_empty()
            || realm.surplus().next().is_some();
        self.turn.proposal.is_some() || self.has_action() || owes && self.turn.bender.is_none()
    }

    /// The war as a Hold would find it if its turn came now, with no attack to defend.
    pub fn foreseen(&self, hold: Hold) -> Self {
        Self {
            turn: Turn { number: self.turn.number + 1, hold, ..Turn::default() },
            ..self.clone()
        }
    }

    /// S3.
    pub fn begin(&mut self, step: &mut Step) -> Result<(), Refusal> {
        if self.order.len() < 2 {
            let how = format!("{} or {}", code("/join"), code("/gm computer"));
            return Err(Refusal::not_now(format!(
                "The war needs two Holds. Fill another with {how}."
            )));
        }
        for capital in self.map.all(Terrain::Capital).collect::<Vec<_>>() {
            self.map.set_terrain(capital, Terrain::Land);
        }
        let mut lines = Vec::new();
        self.order = roll_off(&self.order, &mut lines, step);
        for hold in self.order.clone() {
            self.found(hold);
        }
        step.tell(Audience::All, || {
            let story = "The High King is dead, and every Jarl has a claim. Spread over the land, guard your capital, and take theirs: the last Hold with a capital wins.";
            Card::new("The war of the Holds").line(story).tone(Tone::Opening)
        });
        step.tell(Audience::All, || {
            Card::new("Who goes first")
                .lines(lines)
                .line(format!("The order of play: {}.", list(&self.order)))
        });
        self.round = 1;
        self.changed = Default::default();
        if let Some(&first) = self.order.first() {
            self.open_turn(first, step);
        }
        Ok(())
    }

    /// Gives a Hold its capital, with its Leaders on it.
    pub fn found(&mut self, hold: Hold) {
        let capital = self[hold].capital;
        self.map.set_terrain(capital, Terrain::Capital);
        self.set_owner(capital, Some(hold));
        self[hold].status = Status::Playing;
        self[hold].leaders =
            vec![Leader { at: Some(capital), wait: 0 }; self.options.leaders as usize];
    }

    pub fn open_turn(&mut self, hold: Hold, step: &mut Step) {
        let realm = &mut self[hold];
        let skipped = realm.skips > 0;
        realm.skips = realm.skips.saturating_sub(1);
        let bender = realm.bent_by.take_if(|_| !skipped);
        self.turn = Turn {
            number: self.turn.number + 1,
            hold,
            bender,
            skipped,
            defending: true,
            ..Turn::default()
        };
        self.marks.retain(|(_, by)| *by != hold);
        let capital = self[hold].capital;
        for index in 0..self[hold].leaders.len() {
            if self[hold].leaders[index] == (Leader { at: None, wait: 0 }) {
                self[hold].put_leader(index as u8, capital);
                self.say(step, || {
                    format!("{hold}'s Leader {} returns at {}.", index + 1, self.map.name(capital))
                });
            }
        }
    }

    /// After the defence, or else a castle placed at once (talent 4) would be worth no more.
    pub fn finish_defending(&mut self, step: &mut Step) {
        let hold = self.turn.hold;
        self[hold].ethereal = false;
        for site in
            self.sites.iter().copied().filter(|site| self.owns(hold, *site)).collect::<Vec<_>>()
        {
            self.raise_castle(site, step);
        }
        if self.turn.skipped {
            self.say(step, || format!("{hold} skips this turn."));
        } else if let Some(bender) = self.turn.bender {
            self.announce(step, &[hold, bender], || {
                Card::note(format!("{}: {bender} plays {hold}'s turn.", bold("Bend Will")))
            });
        }
        self.turn.defending = false;
    }

    /// Settles what silence settles, and runs the Hold's clocks on.
    pub fn end_turn(&mut self, step: &mut Step) {
        let hold = self.turn.hold;
        self.accept(step);
        if !self.turn.skipped && self.turn.bender.is_none() {
            self.settle_choices(step);
        }
        let rested = !self.turn.ultimate_used;
        let realm = &mut self[hold];
        realm.fury = false;
        realm.cooldown = realm.cooldown.saturating_sub(u32::from(rested));
        realm.leaders.iter_mut().for_each(|leader| leader.wait = leader.wait.saturating_sub(1));
        realm.charmed.iter_mut().for_each(|(_, turns)| *turns = turns.saturating_sub(1));
        realm.charmed.retain(|(_, turns)| *turns > 0);
        self.warn_capitals(step);
    }

    fn settle_choices(&mut self, step: &mut Step) {
        let hold = self.turn.hold;
        self[hold].uproar = false;
        if self[hold].talent.is_none() {
            self.take_talent(hold, Talent::Mason, step);
        }
        while !self[hold].choices.is_empty() {
            self.choose_shout(hold, Power::Sprint, step);
        }
        loop {
            let Some(oldest) = self[hold].surplus().next() else { break };
            self.drop_power(hold, oldest, step);
        }
    }

    pub fn take_talent(&mut self, hold: Hold, talent: Talent, step: &mut Step) {
        self[hold].talent = Some(talent);
        step.note(Audience::All, || format!("{hold} takes talent {talent}. {}", talent.about()));
    }

    /// S15. Those who played early in the last round still defend, or attacks on them would be
    /// wasted.
    fn end_war(&mut self, step: &mut Step) {
        let last = std::mem::take(&mut self.turn);
        for hold in self.playing().collect::<Vec<_>>() {
            self.turn = Turn { number: last.number, hold, defending: true, ..Turn::default() };
            self.defend(true, step);
        }
        self.turn = last;
        if self.outcome.is_none() {
            self.count_land(step);
        }
    }

    /// Passes play to the next Hold, ending the round or the war on the way.
    pub fn next_turn(&mut self, step: &mut Step) {
        let later = self.order.iter().copied().skip_while(|hold| *hold != self.turn.hold).skip(1);
        if let Some(next) = later.into_iter().find(|hold| self.is_playing(*hold)) {
            return self.open_turn(next, step);
        }
        let first = self.playing().next();
        let Some(first) = first.filter(|_| self.round < self.options.rounds) else {
            return self.end_war(step);
        };
        if self.round.is_multiple_of(EVENT_ROUNDS) {
            self.roll_event(step);
        }
        self.round += 1;
        self.open_turn(first, step);
    }
}

pub fn no_action() -> Refusal {
    Refusal::rule("S4", format!("You have no action left. End your turn with {}.", code("/ready")))
}

/// The Holds from the highest roll to the lowest; those who tie roll again.
fn roll_off(holds: &[Hold], lines: &mut Vec<String>, step: &mut Step) -> Vec<Hold> {
    if holds.len() < 2 {
        return holds.to_vec();
    }
    let rolls: Vec<(Hold, u8)> =
        holds.iter().map(|hold| (*hold, d6(step, "first turn", *hold))).collect();
    let again = if lines.is_empty() { "Rolled" } else { "Tied, and rolled again" };
    lines.push(format!(
        "{again}: {}.",
        list(rolls.iter().map(|(hold, die)| format!("{hold} {die}")))
    ));
    let with = |face: u8| {
        rolls.iter().filter(|(_, die)| *die == face).map(|(hold, _)| *hold).collect::<Vec<_>>()
    };
    (1..=6).rev().flat_map(|face| roll_off(&with(face), lines, step)).collect()
}

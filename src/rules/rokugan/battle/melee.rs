//! What both kinds of battle share: the meeting, seats, late arrivals, eliminations and the end.

use std::cmp::Reverse;

use super::{Answer, Fight, Fighter, Stage};
use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::land::{ArmyId, Battles, Land, ProvinceId};
use crate::rules::rokugan::roster::Hall;
use crate::rules::rokugan::state::Phase;
use crate::rules::seam::{Audience, Card, Step, Tone};
use crate::text::{bold, count};

/// One clash while a step works on it, with the lines that its watchers will get as one card.
pub(super) struct Melee<'a, 'b> {
    pub game: &'a mut Rokugan,
    pub step: &'a mut Step<'b>,
    pub at: ProvinceId,
    pub fight: Fight,
    /// Set when it ends with more than one clan left.
    pub ended: bool,
    pub lines: Vec<String>,
}

impl Melee<'_, '_> {
    pub fn say(&mut self, line: impl FnOnce(&Land) -> String) {
        if self.step.is_watched() {
            self.lines.push(line(&self.game.table.land));
        }
    }

    fn all_offer_truce(&self) -> bool {
        let offered = self.fight.seated.iter().all(|fighter| fighter.answer == Some(Answer::Truce));
        offered && self.fight.waiting.is_empty() && !self.fight.is_meeting()
    }

    pub fn is_over(&self) -> bool {
        self.ended || self.fight.clans().count() < 2 || self.all_offer_truce()
    }

    pub fn all_friends(&self) -> bool {
        self.fight
            .armies()
            .all(|army| self.fight.clans().iter().all(|clan| self.game.is_friend(army, clan)))
    }

    /// Armies without a Warlord keep nobody waiting (R1).
    pub fn play_on(&mut self) {
        let waits = |melee: &Self| {
            let asked =
                |army: ArmyId| melee.fight.awaits(army) && melee.game.table.leader(army).is_some();
            matches!(melee.fight.stage, Stage::Table { .. }) || melee.fight.seats().any(asked)
        };
        while !self.is_over() && !waits(self) {
            self.silence();
        }
    }

    pub fn silence(&mut self) {
        match self.fight.stage {
            Stage::Meeting => self.settle_meeting(),
            Stage::Go => self.silent_go(),
            Stage::Round(round) => self.fight_round(round),
            Stage::Table { .. } => self.stop_asking(),
        }
    }

    pub fn admit(&mut self, newcomers: Vec<ArmyId>) {
        if self.fight.is_meeting() {
            self.fight.seated.extend(newcomers.into_iter().map(Fighter::new));
            self.fight.seated.sort_by_key(|fighter| fighter.army);
            return;
        }
        for army in newcomers {
            self.enter(army);
            self.fight.waiting.push(army);
            self.say(|land| {
                format!(
                    "{} marches in, and waits until this go is over (R17).",
                    bold(land.army(army))
                )
            });
        }
        self.ask_again();
    }

    pub fn settle_meeting(&mut self) {
        let clans = self.fight.clans();
        let fights = |fighter: &Fighter| match fighter.answer {
            Some(Answer::Fight) => true,
            Some(Answer::Truce) => false,
            Some(Answer::ByStance) | None => {
                !clans.iter().all(|clan| self.game.is_friend(fighter.army, clan))
            }
        };
        if self.fight.seated.iter().any(fights) {
            self.begin_battle();
        } else {
            self.say(|_| "All agree to a truce.".to_owned());
            self.ended = true;
        }
    }

    fn enter(&mut self, army: ArmyId) {
        self.game.troops[army.index()].force = Some(self.game.force(army));
    }

    pub fn begin_battle(&mut self) {
        let mut rolls: Vec<(ArmyId, Vec<u32>)> =
            self.fight.seats().map(|army| (army, Vec::new())).collect();
        // Those who are level on all their rolls so far roll again, in the order of the clans
        // (R21).
        loop {
            let level =
                |mine: &Vec<u32>| rolls.iter().filter(|(_, theirs)| theirs == mine).count() > 1;
            let again: Vec<usize> =
                (0..rolls.len()).filter(|index| level(&rolls[*index].1)).collect();
            if again.is_empty() {
                break;
            }
            for index in again {
                let (army, rolled) = &mut rolls[index];
                rolled.push(self.step.roll(20, "seat", army.0.into()));
            }
        }
        rolls.sort_by(|a, b| Reverse(&a.1).cmp(&Reverse(&b.1)));
        self.fight.seated = rolls.iter().map(|(army, _)| Fighter::new(*army)).collect();
        self.fight.since = self.game.table.turn;
        self.fight.stage = match self.game.table.options.battles {
            Battles::Dice => Stage::Go,
            Battles::Table => Stage::Table { asking: true, claim: None },
        };
        self.say(|_| "Battle is joined. Seats go by 1d20:".to_owned());
        for (army, rolled) in rolls {
            self.enter(army);
            if self.step.is_watched() {
                let rolled = rolled.iter().map(u32::to_string).collect::<Vec<_>>().join(", then ");
                let strength = self.strength(army);
                self.say(|land| format!("{} (rolled {rolled}): {strength}", bold(land.army(army))));
            }
        }
        if self.fight.stage != Stage::Go {
            self.open_table();
        }
    }

    fn strength(&self, army: ArmyId) -> String {
        self.game.troops[army.index()].text(&self.game.table.options)
    }

    /// The go passes on from this army, to late arrivals first (R17).
    pub fn next_go(&mut self, from: ArmyId) {
        if self.fight.acting() == Some(from) {
            self.fight.seated.rotate_left(1);
        }
        self.fight.step += 1;
        let mut seat = 0;
        while !self.fight.waiting.is_empty() {
            let index = self.step.pick(self.fight.waiting.len(), "late seat", from.0.into());
            let army = self.fight.waiting.remove(index);
            self.fight.seated.insert(seat, Fighter::new(army));
            seat += 1;
            let strength = if self.step.is_watched() { self.strength(army) } else { String::new() };
            self.say(|land| {
                format!(
                    "{} sits down behind {}: {strength}.",
                    bold(land.army(army)),
                    land.army(from)
                )
            });
        }
        if matches!(self.fight.stage, Stage::Table { .. }) {
            if seat > 0 {
                self.say(|_| super::table::LATE_ARRIVALS.to_owned());
            }
        } else {
            self.fight.stage = Stage::Go;
            self.straighten();
        }
    }

    pub fn offer_truce(&mut self, army: ArmyId) {
        if let Some(fighter) = self.fight.seated.iter_mut().find(|fighter| fighter.army == army) {
            fighter.answer = Some(Answer::Truce);
        }
        self.say(|land| format!("{} offers a truce.", bold(land.army(army))));
    }

    pub fn withdraw_offers(&mut self) {
        for fighter in &mut self.fight.seated {
            fighter.answer = None;
        }
    }

    /// The army is no longer part of this clash, and its Force is whole again.
    pub fn release(&mut self, army: ArmyId) {
        self.fight.seated.retain(|fighter| fighter.army != army);
        self.fight.waiting.retain(|other| *other != army);
        self.game.board.tokens[army.index()].held = false;
        if !self.fight.is_meeting() {
            let troop = &mut self.game.troops[army.index()];
            (troop.force, troop.bowed) = (None, 0);
        }
    }

    /// Its Resources go to the victor, bowed (R14), or with no victor left to its own Daimyo (R21).
    pub fn eliminate(&mut self, army: ArmyId, victor: Option<ArmyId>) {
        self.release(army);
        let spoils = self.game.remove(army, self.step);
        match victor {
            Some(victor) => {
                let troop = &mut self.game.troops[victor.index()];
                troop.resources += spoils;
                troop.bowed += spoils;
            }
            None => self.game.restock(army, spoils, self.step),
        }
        self.say(|land| {
            let resources = count(spoils, "Resource");
            let fate = match victor {
                _ if spoils == 0 => String::new(),
                Some(victor) => format!(" {} takes its {resources}, bowed.", land.army(victor)),
                None => format!(" Its Daimyo gets back {resources}."),
            };
            format!("{} is eliminated.{fate}", bold(land.army(army)))
        });
    }

    pub fn pull_out(&mut self, armies: &[ArmyId]) {
        let Some(acting) =
            self.fight.acting().filter(|_| armies.iter().any(|army| self.fight.has(*army)))
        else {
            return;
        };
        for &army in armies {
            if self.fight.has(army) {
                self.release(army);
                self.say(|land| format!("{} leaves the field.", bold(land.army(army))));
            }
        }
        let broken = matches!(self.fight.stage, Stage::Round(round) if round.armies.iter().any(|it| armies.contains(it)));
        let unopposed = self.fight.opponents(acting).next().is_none();
        match &mut self.fight.stage {
            Stage::Meeting => {}
            Stage::Table { claim, .. } => {
                *claim = None;
                self.next_go(acting);
            }
            _ if broken || unopposed || armies.contains(&acting) => self.next_go(acting),
            _ => {}
        }
    }

    /// A battle that a close finds still going.
    pub fn outlast_turn(&mut self) {
        for fighter in &mut self.fight.seated {
            fighter.cornered = false;
        }
        let (land, turns) = (&self.game.table.land, self.game.table.turn + 1 - self.fight.since);
        if turns >= 2 {
            self.step.tell(Audience::Gm, || {
                let (place, armies) = (land.place(self.at), land.armies(self.fight.armies()));
                let line =
                    format!("The battle at {place} ({armies}) has outlasted {turns} turns (R19).");
                Card::new("Is this battle stalling?").line(line).tone(Tone::Warning)
            });
        }
        if let (Stage::Table { .. }, Some(acting), false) =
            (&self.fight.stage, self.fight.acting(), self.fight.waiting.is_empty())
        {
            self.next_go(acting);
        }
    }

    pub fn disband(&mut self) {
        let armies: Vec<ArmyId> = self.fight.armies().collect();
        match (self.fight.clans().count(), self.ended) {
            (_, true) => {}
            (0, _) => self.say(|_| "Nobody is left standing.".to_owned()),
            (1, _) => self
                .say(|land| format!("The field is left to {}.", bold(land.armies(armies.clone())))),
            _ => self.say(|_| "All have offered a truce, and the battle is over.".to_owned()),
        }
        for army in armies {
            self.release(army);
            if self.game.table.active.has(army.clan()) {
                let (court, land) = (Hall::Court(army.clan()).audience(), &self.game.table.land);
                self.step.note(court, || format!("{} is free.", bold(land.army(army))));
                // A fresh card, since the Daimyo's last one shows it held.
                let idle =
                    self.game.order_of(army).is_none() && self.game.table.phase == Phase::Orders;
                if let Some(daimyo) = self
                    .game
                    .table
                    .daimyo(army.clan())
                    .filter(|_| idle && self.game.table.options.wall)
                {
                    self.step.note(Audience::Seat(daimyo), || {
                        format!("{} can march again.", bold(land.army(army)))
                    });
                }
            }
        }
    }

    /// Its own Warlords are told where it is. The war room hears of battles only, and not where
    /// (R3).
    pub fn publish(self, mut cast: Vec<ArmyId>) -> Fight {
        if self.lines.is_empty() {
            return self.fight;
        }
        cast.sort();
        cast.dedup();
        let (table, place) = (&self.game.table, self.game.table.land.place(self.at));
        let card = |title: String| Card::new(title).lines(self.lines.clone()).tone(Tone::Fight);
        let meeting = self.fight.is_meeting();
        if !meeting {
            let place = if table.options.wall { String::new() } else { format!(" at {place}") };
            self.step.tell(Hall::War.audience(), || {
                card(format!("Battle{place}: {}", table.land.armies(cast.clone())))
            });
        }
        for seat in table.leaders_of(cast) {
            let what = if meeting { "Meeting" } else { "Battle" };
            self.step.tell(Audience::Seat(seat), || card(format!("{what} at {place}")));
        }
        self.fight
    }
}

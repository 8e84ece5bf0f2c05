//! Meeting what lives in the province (T27), rewards, and spies (T11).

use std::sync::Arc;

use super::Scribe;
use super::day::Task;
use crate::rules::seam::Audience;
use crate::rules::tsuke::model::{
    Band, Control, Invention, Knows, Name, Person, PersonId, Rank, Spawn, Spot, Stats, Status,
    Tale, Team, Watcher,
};
use crate::rules::tsuke::{Tsuke, words};
use crate::text::{bold, count, list};

const SPY_FINDS_ON: u32 = 6;

impl Tsuke {
    /// Everyone meets what is in their town. Gives the fights that the hostile force.
    pub(super) fn encounters(&mut self, log: &mut Scribe) -> Vec<(Team, Task)> {
        let mut ambushes = Vec::new();
        for team in self.turn_order() {
            for at in 0..self.board.people.len() {
                let person = &self.board.people[at];
                if let Some(town) = person.spot.town().filter(|_| person.fights_for(team)) {
                    self.board.marks[town.index()].visited[team.index()] = true;
                }
            }
            for id in (0..self.board.people.len() as u16).map(PersonId) {
                let Some(by) = self.finder(id, team) else { continue };
                if !self.board[id].was_met_by(team) {
                    self.meet(id, by, log);
                } else if self.loses_temper(id, team) {
                    self.board[id].hostile = true;
                    log.about(&self.board, by, || {
                        format!("{} has waited long enough for pay.", self.board.name(id))
                    });
                }
                if self.board[id].hostile {
                    ambushes.push((team, Task::Ambush(id, team)));
                }
            }
        }
        ambushes
    }

    /// The character of a side who stands before a free encounter: the one it has found, else the
    /// senior.
    pub(in crate::rules::tsuke) fn finder(&self, id: PersonId, team: Team) -> Option<PersonId> {
        let wild = Some(&self.board[id]).filter(|wild| wild.is_free())?;
        let found = wild
            .serves
            .filter(|it| self.board[*it].fights_for(team) && self.board[*it].spot == wild.spot);
        let visited =
            wild.spot.town().filter(|town| self.board.marks[town.index()].visited[team.index()]);
        found.or_else(|| visited.and_then(|_| self.board.senior_at(team, wild.spot)))
    }

    fn loses_temper(&self, id: PersonId, team: Team) -> bool {
        let wild = &self.board[id];
        let has_waited =
            wild.is_in_sight_of(team) && self.board.offers.iter().all(|offer| offer.ally != id);
        has_waited
            && !wild.hostile
            && !wild.claimed
            && wild.tale.as_ref().is_some_and(|tale| tale.temper)
    }

    fn meet(&mut self, id: PersonId, by: PersonId, log: &mut Scribe) {
        let Some(team) = self.board[by].team else { return };
        let is_gift = self.board[id].tale.as_ref().is_some_and(|tale| tale.gift);
        let gifts = if is_gift { self.hand_all(id, by, log) } else { None };
        let board = &self.board;
        log.step.tell(team.audience(), || words::meeting(board, id, by, gifts.as_deref()));
        if let Some(seat) = board.commander(by) {
            log.step.tell(Audience::Seat(seat), || words::meeting(board, id, by, gifts.as_deref()));
        }
        if board[id].claimed {
            let place = || board.land.place(board[id].spot);
            log.say(Audience::Gm, || {
                format!(
                    "{} meets {} {}: you speak for them.",
                    board.name(by),
                    board.name(id),
                    place()
                )
            });
        }
        if is_gift {
            self.remove(id, Status::Gone);
        }
        self.witness(id, Watcher(Some(team)), Knows::Met);
    }

    /// An encounter that found a traveller settles in the next town, or if hostile, is shaken off.
    pub(super) fn part_ways(&mut self) {
        for person in self
            .board
            .people
            .iter_mut()
            .filter(|person| person.is_free() && person.serves.is_some())
        {
            if person.hostile {
                (person.spot, person.serves) = (Spot::Nowhere, None);
            } else if person.spot.town().is_some() {
                person.serves = None;
            }
        }
    }

    pub(super) fn spawn(&mut self, encounter: PersonId, at: Spawn, log: &mut Scribe) {
        let id = if self.board[encounter].is_spent_template() {
            self.copy(encounter)
        } else {
            encounter
        };
        self.loosen(id);
        let (spot, traveller) = match at {
            Spawn::In(town) => (Spot::Town(town), None),
            Spawn::On(traveller) => (self.board[traveller].spot, Some(traveller)),
        };
        let wild = &mut self.board[id];
        wild.spot = spot;
        wild.serves = traveller.filter(|_| wild.hostile || spot.town().is_none());
        for team in self.turn_order() {
            let there = spot.town().and_then(|_| self.board.senior_at(team, spot));
            let by = traveller.filter(|it| self.board[*it].fights_for(team)).or(there);
            if let Some(by) = by.filter(|_| self.board[id].is_free()) {
                self.meet(id, by, log);
            }
        }
    }

    /// Another of a hostile encounter, as the scenario or the GM first made it.
    fn copy(&mut self, template: PersonId) -> PersonId {
        let (id, first) = (self.board.next_id(), &self.board[template]);
        let (host, gold) = first.tale.as_ref().map_or((0, 0), |tale| tale.mould);
        let stats = Stats { body: first.stats.max_body(), ..first.stats };
        let blank = Person::new(id, first.name.clone(), Rank::Ally);
        let copy = Person { stats, host, gold, hostile: true, tale: first.tale.clone(), ..blank };
        self.board.people.push(copy);
        id
    }

    pub(super) fn invent(&mut self, new: &Invention, log: &mut Scribe) {
        let id = self.board.next_id();
        let tale = Tale {
            about: new.about.clone(),
            price: new.price.clone(),
            spy: new.spy,
            lure: new.lure,
            commander: new.troops > 0,
            mould: (new.troops, new.gold),
            ..Tale::default()
        };
        self.board.people.push(Person {
            stats: Stats::new(new.body, new.damage),
            gold: new.gold,
            host: new.troops,
            hostile: new.hostile,
            spy: new.spy,
            lure: new.lure,
            tale: Some(Arc::new(tale)),
            ..Person::new(id, Name::new(new.name.clone()), Rank::Ally)
        });
        if let Some(at) = new.at {
            self.spawn(id, at, log);
        }
    }

    pub(super) fn rewards(&mut self, log: &mut Scribe) {
        for team in self.turn_order() {
            for town in self.board.camps(team).into_iter().filter_map(Spot::town) {
                let spot = Spot::Town(town);
                let (gold, levy) = (self.board.land[town].gold, self.board.land[town].levy);
                if !self.board.would_reward(team, town)
                    || self.board.control(town) != Control::Held(team)
                {
                    continue;
                }
                self.board.marks[town.index()].rewarded = true;
                let senior = self.board.senior_at(team, spot);
                let purse = senior.unwrap_or(self.board.leader(team).id);
                self.board[purse].gold = self.board[purse].gold.saturating_add(gold);
                self.board.enlist(Band::new(team, spot, senior, levy));
                log.public(|| {
                    let parts = [
                        (levy > 0).then(|| count(levy, "troop")),
                        (gold > 0).then(|| format!("{gold} gold")),
                    ];
                    format!(
                        "{} gives the {} {}.",
                        self.board.town(town),
                        team.name(),
                        list(parts.into_iter().flatten())
                    )
                });
            }
        }
    }

    /// The enemy characters that a side cannot see.
    pub(super) fn hidden_from(&self, team: Team) -> Vec<PersonId> {
        self.board
            .members(team.enemy())
            .filter(|it| !it.is_in_sight_of(team))
            .map(|person| person.id)
            .collect()
    }

    /// T11. The die is rolled whether or not anyone hides, so that rolling tells nothing.
    pub(super) fn spy(&mut self, spy: PersonId, log: &mut Scribe) {
        let Some(team) = self.board[spy].team else { return };
        let roll = log.step.roll(6, "spy", spy.piece());
        self.note_luck(spy, 1.0 / 6.0, f64::from(u8::from(roll == SPY_FINDS_ON)), log);
        let hidden = if roll == SPY_FINDS_ON { self.hidden_from(team) } else { Vec::new() };
        let Some(&found) = hidden.get(log.step.pick(hidden.len(), "spied on", spy.piece())) else {
            return log.side(team, || {
                format!("{} spies, rolls {roll}, and finds nobody.", self.board.name(spy))
            });
        };
        self.glimpse(found, team);
        let board = &self.board;
        log.about(board, spy, || {
            let place = board.land.place(board[found].spot);
            format!(
                "{} spies, rolls {roll}, and finds {} {place}.",
                board.name(spy),
                bold(board.name(found))
            )
        });
    }
}

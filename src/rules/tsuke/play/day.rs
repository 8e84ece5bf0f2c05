//! The close of a day (T8). It can stop for a live fight, and go on from there.

use serde::{Deserialize, Serialize};

use super::Scribe;
use super::march::Arrival;
use crate::rules::seam::{Audience, Viewer};
use crate::rules::tsuke::fight::Fight;
use crate::rules::tsuke::model::{Act, Leg, PersonId, Phase, Plan, Spot, Team, TownId, Unit};
use crate::rules::tsuke::{Tsuke, words};

/// The step of the close that comes next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Stage {
    #[default]
    Duels,
    Battles,
    Rests,
    Marches,
    Assaults,
    Encounters,
    Spies,
    Victory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    Duel(PersonId),
    Battle(Team, TownId),
    Rest(PersonId),
    /// The Prince's army, and the Lord's.
    Meeting([Leg; 2]),
    Ambush(PersonId, Team),
    Lure(PersonId, PersonId),
    Spy(PersonId),
}

/// How far the close has come.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dusk {
    stage: Stage,
    /// The next is last.
    tasks: Vec<Task>,
    pub fight: Option<Fight>,
    /// Their rests are cancelled.
    pub fought: Vec<PersonId>,
    /// They withdrew when challenged, and cannot be challenged again today (T20).
    pub spared: Vec<PersonId>,
    pub arrivals: Vec<Arrival>,
    pub battles: u32,
}

impl Dusk {
    /// A close of which nothing is known but a fight that it waits for.
    pub fn waiting_for(fight: Option<Fight>) -> Self {
        Self { stage: Stage::Victory, fight, ..Self::default() }
    }
}

impl Tsuke {
    pub fn open_day(&mut self, log: &mut Scribe) {
        self.board.day += 1;
        self.board.phase = Phase::Orders;
        // Dated now, or the first secret act of the day would do it, and so show.
        let sightings =
            self.board.people.iter_mut().flat_map(|person| person.seen.iter_mut().flatten());
        sightings.filter(|seen| seen.now).for_each(|seen| seen.day = self.board.day);
        if log.step.is_watched() {
            log.step.tell(Audience::All, || words::opening(&self.board, &self.lore));
            for team in Team::BOTH {
                log.step.tell(team.audience(), || {
                    words::advice(&self.see(Viewer::Room(team.room())), &self.lore, team)
                });
            }
        }
        for to in [Audience::All, Team::Prince.audience(), Team::Lord.audience()] {
            log.step.show_map(to);
        }
    }

    /// T8: the Prince's side goes first on odd days.
    pub(in crate::rules::tsuke) fn turn_order(&self) -> [Team; 2] {
        if self.board.day % 2 == 1 {
            [Team::Prince, Team::Lord]
        } else {
            [Team::Lord, Team::Prince]
        }
    }

    pub fn close_day(&mut self, log: &mut Scribe) {
        if self.board.phase == Phase::Orders {
            self.board.phase = Phase::Closing;
            self.replace_marches();
        }
        let mut fight = self.dusk.fight.take();
        while !self.is_over() {
            if let Some(waiting) = fight.take().and_then(|fight| self.fight_on(fight, log)) {
                self.dusk.fight = Some(waiting);
                return self.look();
            }
            match self.dusk.tasks.pop() {
                _ if self.is_over() => {}
                Some(task) => fight = self.run(task, log),
                None if self.dusk.stage == Stage::Victory => break,
                None => self.next_stage(log),
            }
        }
        self.end_day(log);
    }

    /// A later order replaces a march that was going on.
    fn replace_marches(&mut self) {
        let board = &mut self.board;
        for plan in &board.plans {
            match plan.unit {
                Unit::Person(id) => board.people[id.index()].bound = None,
                Unit::Garrison(town) => {
                    board
                        .bands
                        .iter_mut()
                        .filter(|band| band.guards(plan.team, town))
                        .for_each(|it| it.bound = None);
                }
            }
        }
    }

    fn next_stage(&mut self, log: &mut Scribe) {
        let (next, tasks) = match self.dusk.stage {
            Stage::Duels => (
                Stage::Battles,
                self.planned(|plan| match (plan.unit, &plan.act) {
                    (Unit::Person(id), Act::Duel { .. }) => Some(Task::Duel(id)),
                    _ => None,
                }),
            ),
            Stage::Battles => (
                Stage::Rests,
                self.planned(|plan| {
                    let town =
                        self.board.spot_of(plan.unit).town().filter(|_| plan.act == Act::Battle)?;
                    self.board
                        .holds(plan.team.enemy(), town)
                        .then_some(Task::Battle(plan.team, town))
                }),
            ),
            Stage::Rests => (
                Stage::Marches,
                self.planned(|plan| match (plan.unit, &plan.act) {
                    (Unit::Person(id), Act::Rest { .. }) => Some(Task::Rest(id)),
                    _ => None,
                }),
            ),
            Stage::Marches => (Stage::Assaults, self.march(log)),
            Stage::Assaults => (Stage::Encounters, self.arrive(log)),
            Stage::Encounters => {
                self.board.plans.clear();
                let mut tasks = self.encounters(log);
                let lures = std::mem::take(&mut self.board.lures).into_iter();
                tasks.extend(lures.filter_map(|(by, target)| {
                    Some((self.board[by].team?, Task::Lure(by, target)))
                }));
                (Stage::Spies, tasks)
            }
            Stage::Spies | Stage::Victory => {
                self.part_ways();
                self.rewards(log);
                let spies =
                    self.board.people.iter().filter(|person| person.spy && person.is_active());
                let tasks: Vec<_> =
                    spies.filter_map(|spy| Some((spy.team?, Task::Spy(spy.id)))).collect();
                if !tasks.is_empty() {
                    self.look();
                }
                (Stage::Victory, tasks)
            }
        };
        self.dusk.stage = next;
        self.dusk.tasks = self.alternate(&tasks);
    }

    fn planned(&self, task: impl Fn(&Plan) -> Option<Task>) -> Vec<(Team, Task)> {
        self.board.plans.iter().filter_map(|plan| Some((plan.team, task(plan)?))).collect()
    }

    /// T8: the sides take turns, each in its own order. The first to run comes last.
    fn alternate(&self, tasks: &[(Team, Task)]) -> Vec<Task> {
        let mut sides =
            self.turn_order().map(|team| tasks.iter().filter(move |(of, _)| *of == team));
        let mut order = Vec::with_capacity(tasks.len());
        while order.len() < tasks.len() {
            order.extend(sides.iter_mut().filter_map(Iterator::next).map(|(_, task)| *task));
        }
        order.reverse();
        order
    }

    fn run(&mut self, task: Task, log: &mut Scribe) -> Option<Fight> {
        match task {
            Task::Duel(challenger) => return self.challenge(challenger, log),
            Task::Battle(team, town) => return self.give_battle(team, [Spot::Town(town); 2], log),
            Task::Meeting(legs) => {
                return self.give_battle(Team::Prince, legs.map(Spot::Road), log);
            }
            Task::Ambush(wild, team) => return self.ambush(wild, team),
            Task::Rest(id) => self.rest(id, log),
            Task::Lure(by, target) => self.lure(by, target, log),
            Task::Spy(id) => self.spy(id, log),
        }
        None
    }

    fn end_day(&mut self, log: &mut Scribe) {
        self.check_day();
        self.dusk = Dusk::default();
        self.board.plans.clear();
        for band in &mut self.board.bands {
            band.weary = band.weary.saturating_sub(1);
        }
        for player in &mut self.board.players {
            (player.fresh, player.acted, player.focus, player.looks_far) =
                (false, false, None, false);
        }
        for offer in std::mem::take(&mut self.board.offers) {
            if self.board.can_pay(offer) {
                self.board.offers.push(offer);
            } else {
                log.about(&self.board, offer.by, || {
                    format!("The offer to {} lapses.", self.board.name(offer.ally))
                });
            }
        }
        self.look();
        if log.step.is_watched() {
            self.near_misses(log);
            for to in [Audience::All, Team::Prince.audience(), Team::Lord.audience()] {
                let lines = log.take(to);
                log.step.tell(to, || words::end_of_day(&self.see(to.viewer()), lines));
            }
        }
        if self.is_over() {
            log.step.show_map(Audience::All);
        } else {
            self.open_day(log);
        }
    }

    fn near_misses(&self, log: &mut Scribe) {
        for team in Team::BOTH {
            let (leader, board) = (self.board.leader(team), &self.board);
            let guards = board.troops_at(team.enemy(), leader.spot);
            if leader.is_active() && guards > 0 && !leader.is_in_sight_of(team.enemy()) {
                let place = board.land.place(leader.spot);
                log.aside(|| {
                    format!(
                        "{} passes unnoticed among {guards} enemy troops {place}.",
                        leader.name.full
                    )
                });
            }
        }
    }
}

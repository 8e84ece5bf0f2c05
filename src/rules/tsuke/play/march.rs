//! Marches (T9 to T13), and the battles that they bring on (T23).

use serde::{Deserialize, Serialize};

use super::Scribe;
use super::day::Task;
use crate::rules::tsuke::model::{
    Act, Band, Control, Leg, March, PersonId, Plan, Spot, Team, TownId, Unit, stragglers,
};
use crate::rules::tsuke::{Tsuke, words};
use crate::text::{bold, count, list};

/// Troops that came to a town today.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arrival {
    pub team: Team,
    pub leg: Leg,
    attack: bool,
    /// The enemy alone had troops there.
    against_holders: bool,
}

impl Tsuke {
    /// Everyone sets out and walks for a day. Gives the meetings on the roads.
    pub(super) fn march(&mut self, log: &mut Scribe) -> Vec<(Team, Task)> {
        for at in 0..self.board.plans.len() {
            if let Plan { team, unit, act: Act::March { march, troops, forced } } =
                self.board.plans[at]
            {
                self.set_out(team, unit, march, troops, forced, log);
            }
        }
        for at in 0..self.board.people.len() {
            let person = &self.board.people[at];
            if let (Some(team), Some(march)) = (person.team, person.bound) {
                self.set_out(team, Unit::Person(person.id), march, None, false, log);
            }
        }
        let land = self.board.land.clone();
        for band in &mut self.board.bands {
            if let (Spot::Town(town), Some(march)) = (band.spot, band.bound) {
                band.spot = land.first_leg(town, march.to, false).map_or(band.spot, Spot::Road);
            }
        }
        let people = self
            .board
            .people
            .iter_mut()
            .filter(|person| person.is_active())
            .map(|person| &mut person.spot);
        for spot in people.chain(self.board.bands.iter_mut().map(|band| &mut band.spot)) {
            if let Spot::Road(leg) = spot {
                leg.gone = leg.gone.saturating_add(1);
            }
        }
        if log.step.is_watched() {
            self.passing_travellers(log);
        }
        let [princes, lords] = Team::BOTH.map(|team| self.marching(team));
        let pairs = princes.iter().flat_map(|a| lords.iter().map(move |b| [*a, *b]));
        pairs
            .filter(|[a, b]| a.crosses(*b))
            .map(|legs| (Team::Prince, Task::Meeting(legs)))
            .collect()
    }

    /// Where a side's armies are on the roads.
    fn marching(&self, team: Team) -> Vec<Leg> {
        let mut legs = Vec::new();
        for band in &self.board.bands {
            match band.spot {
                Spot::Road(leg) if band.team == team && !legs.contains(&leg) => legs.push(leg),
                _ => {}
            }
        }
        legs
    }

    fn set_out(
        &mut self,
        team: Team,
        unit: Unit,
        march: March,
        troops: Option<u32>,
        forced: bool,
        log: &mut Scribe,
    ) {
        let Some(town) = self.board.spot_of(unit).town() else { return };
        let Some(leg) = self.board.land.first_leg(town, march.to, forced) else { return };
        let (board, road) = (&mut self.board, Spot::Road(leg));
        let guards = |band: &Band| band.guards(team, town);
        let lost = match unit {
            Unit::Garrison(_) => {
                let going = troops.unwrap_or(u32::MAX).min(board.garrison(team, town));
                let lost = if forced { stragglers(going) } else { 0 };
                board.detach(lost, guards);
                board.regroup(going - lost, guards, |band| {
                    (band.spot, band.bound) = (road, Some(march))
                });
                lost
            }
            Unit::Person(head) => {
                let party = board.party(head);
                let along = |band: &Band| band.is_with(&party);
                let have = board.count(along);
                let wanted = troops.unwrap_or(have);
                board.regroup(have.saturating_sub(wanted), along, |band| band.holder = None);
                board.regroup(wanted.saturating_sub(have), guards, |band| {
                    (band.holder, band.bound) = (Some(head), None)
                });
                let lost = if forced { stragglers(board.count(along)) } else { 0 };
                board.detach(lost, along);
                board.carry(head, road);
                board[head].bound = Some(march);
                lost
            }
        };
        if lost > 0 {
            let (from, side) = (self.board.town(town), team.name());
            log.public(|| {
                format!("A forced march from {from} costs the {side} {}.", count(lost, "troop"))
            });
        }
    }

    fn passing_travellers(&self, log: &mut Scribe) {
        let board = &self.board;
        for one in board.members(Team::Prince).filter(|person| !person.is_follower()) {
            for other in board.members(Team::Lord).filter(|person| !person.is_follower()) {
                let (Spot::Road(a), Spot::Road(b)) = (one.spot, other.spot) else { continue };
                if a.crosses(b)
                    && board
                        .troops_at(Team::Prince, one.spot)
                        .min(board.troops_at(Team::Lord, other.spot))
                        == 0
                {
                    let (one, other, place) =
                        (&one.name.full, &other.name.full, board.land.place(one.spot));
                    log.aside(|| format!("{one} and {other} pass each other unawares {place}."));
                }
            }
        }
    }

    /// Those whose road has run out enter their towns. Gives the assaults.
    pub(super) fn arrive(&mut self, log: &mut Scribe) -> Vec<(Team, Task)> {
        let mut arrivals = Vec::new();
        for team in self.turn_order() {
            if log.step.is_watched() {
                self.report_marches(team, log);
            }
            for leg in self.marching(team).into_iter().filter(|leg| leg.left() == 0) {
                let (board, road) = (&self.board, Spot::Road(leg));
                let bands =
                    board.bands.iter().filter(|band| band.is_at(team, road)).map(|band| band.bound);
                let attack = bands
                    .chain(board.members_at(team, road).map(|it| it.bound))
                    .flatten()
                    .any(|it| it.attack);
                let against_holders = board.control(leg.to) == Control::Held(team.enemy());
                arrivals.push(Arrival { team, leg, attack, against_holders });
            }
        }
        let enter = |spot: &mut Spot, bound: &mut Option<March>| match *spot {
            Spot::Road(leg) if leg.left() == 0 => {
                (*spot, *bound) = (Spot::Town(leg.to), bound.filter(|it| it.to != leg.to))
            }
            _ => {}
        };
        for person in self.board.people.iter_mut().filter(|person| person.is_active()) {
            enter(&mut person.spot, &mut person.bound);
        }
        if !arrivals.is_empty() {
            let is_in = |band: &Band| matches!(band.spot, Spot::Road(leg) if leg.left() == 0);
            self.board.regroup(u32::MAX, is_in, |band| enter(&mut band.spot, &mut band.bound));
        }
        let assaults =
            arrivals.iter().filter_map(|arrival| self.assault(*arrival, &arrivals)).collect();
        self.dusk.arrivals = arrivals;
        assaults
    }

    /// T23: who attacks, if anyone, now that these troops have come.
    fn assault(&self, arrival: Arrival, all: &[Arrival]) -> Option<(Team, Task)> {
        let (board, team, town) = (&self.board, arrival.team, arrival.leg.to);
        let (enemy, spot) = (team.enemy(), Spot::Town(town));
        if !board.holds(enemy, town) {
            return None;
        }
        if arrival.attack && board.fit_at(team, spot) > 0 {
            return Some((team, Task::Battle(team, town)));
        }
        let is_stormed = all.iter().any(|it| it.team == team && it.leg.to == town && it.attack);
        let waits = |plan: &Plan| {
            plan.team == enemy && plan.act == Act::Battle && board.spot_of(plan.unit) == spot
        };
        let is_strong =
            arrival.against_holders && board.fit_at(enemy, spot) >= 2 * board.troops_at(team, spot);
        let yields = is_stormed && board.fit_at(team, spot) > 0;
        (!yields && (is_strong || board.plans.iter().any(waits)))
            .then_some((enemy, Task::Battle(enemy, town)))
    }

    /// T12 for the armies, T11 for those who travel without troops.
    fn report_marches(&self, team: Team, log: &mut Scribe) {
        let board = &self.board;
        let progress = |leg: Leg| {
            let (from, to) = (board.town(leg.from), board.town(leg.to));
            match leg.left() {
                0 => format!("{from} → {}", bold(to)),
                left => format!("{from} → {to}, {} to go", count(left, "day")),
            }
        };
        for leg in self.marching(team) {
            log.public(|| {
                format!("{}: {}", words::army(board, team, Spot::Road(leg)), progress(leg))
            });
        }
        for person in board.members(team).filter(|person| board.follows(person).is_none()) {
            let Spot::Road(leg) = person.spot else { continue };
            let party: Vec<PersonId> = board.party(person.id);
            let line =
                || format!("{}: {}", list(party.iter().map(|id| board.short(*id))), progress(leg));
            if board.troops_with(person.id) == 0 {
                log.side(team, || format!("In secret, {}", line()));
            }
            log.player(board, person.id, line);
        }
    }

    /// The town that a side's troops at `town` came from today.
    pub(in crate::rules::tsuke) fn came_from(&self, team: Team, town: TownId) -> Option<TownId> {
        self.dusk
            .arrivals
            .iter()
            .find(|it| it.team == team && it.leg.to == town)
            .map(|it| it.leg.from)
    }
}

//! Who is with whom, and who sees an order happen (T11, T12).

use std::collections::BTreeMap;

use super::Tsuke;
use super::event::{Event, TroopNews};
use super::order::Order;
use super::state::{
    Act, Board, Camp, Fight, FightKind, Person, PersonId, Spot, Team, TownId, Unit,
};
use crate::rules::seam::{Audience, Company, Cue, Seat, Sighting, Witnesses};
use crate::rules::skeleton::Presence;

/// The slot of an answer in a live fight. People and garrisons have the others.
const ANSWER: u32 = u32::MAX;

impl Presence for Tsuke {
    fn companies(&self) -> Option<Vec<Company>> {
        let mut groups: BTreeMap<(Spot, Option<Team>), Vec<Seat>> = BTreeMap::new();
        for (seat, person) in played(&self.board) {
            let apart = person.team.filter(|_| !is_in_the_open(&self.board, person));
            groups.entry((person.spot, apart)).or_default().push(seat);
        }
        let company = |((spot, _), seats)| Company::meeting(name(&self.board, spot), seats);
        Some(groups.into_iter().map(company).collect())
    }

    fn witnesses(&self, seat: Seat, order: &Order) -> Witnesses {
        let Some(team) = self.board.player(seat).map(|player| player.team) else {
            return Witnesses::NONE;
        };
        Witnesses::Later(match (order, &self.pending.fight) {
            (Order::Plan(unit, act), _) => cue(&self.board, team, *unit, act),
            (Order::Cancel(unit), _) => Cue::taking_back(Some(slot(*unit))),
            (Order::Answer(_), Some(fight)) => Cue::on(ANSWER, round(fight), "In the fight"),
            _ => return Witnesses::Now(vec![team.audience()]),
        })
    }

    fn sightings(&self, events: &[(Audience, Event)]) -> Vec<Sighting> {
        let (board, mut seen) = (&self.board, Vec::new());
        for (to, event) in events {
            match event {
                Event::Troops(TroopNews::Marched { army, leg }) => {
                    let units = army.captains.iter().copied().map(Unit::Person);
                    let units = units.chain([Unit::Garrison(leg.from)]);
                    seen.extend(units.map(|unit| (march(army.team, unit), *to)));
                    // Word spreads of those who lead troops, and not of whom they serve.
                    let masters = army.captains.iter().filter_map(|id| board[*id].serves);
                    let own = |id| (march(army.team, Unit::Person(id)), army.team.audience());
                    seen.extend(masters.map(own));
                }
                Event::Troops(TroopNews::TravelledInSecret { party, .. }) => {
                    for person in party.iter().take(1).map(|id| &board[*id]) {
                        seen.extend(close_by(board, person, march));
                    }
                }
                Event::Fought(report) => seen.extend(signs(&report.fight).map(|sign| (sign, *to))),
                Event::DayEnded { .. } if *to == Audience::All => {
                    let all = board.people.iter().filter(|person| person.is_traveller());
                    seen.extend(all.flat_map(|person| close_by(board, person, stay)));
                }
                _ => {}
            }
        }
        seen
    }
}

/// The players' characters who are in the province.
fn played(board: &Board) -> impl Iterator<Item = (Seat, &Person)> {
    let all = board.seated().map(|player| (player.seat, &board[player.plays]));
    all.filter(|(_, person)| person.is_active() && person.spot != Spot::Nowhere)
}

/// Enemies in one town see each other. On a road they do not.
fn is_in_the_open(board: &Board, person: &Person) -> bool {
    let is_seen = |it: &Person| it.team.is_some_and(|team| it.is_in_sight_of(team.enemy()));
    let mut here = played(board).filter(|(_, other)| other.spot == person.spot);
    person.spot.town().is_some() && here.all(|(_, other)| is_seen(other))
}

fn name(board: &Board, spot: Spot) -> String {
    match spot {
        Spot::Road(leg) => format!("the {}–{} road", board.town(leg.from), board.town(leg.to)),
        spot => spot.town().map(|town| board.town(town).to_owned()).unwrap_or_default(),
    }
}

fn slot(unit: Unit) -> u32 {
    match unit {
        Unit::Person(id) => id.piece(),
        Unit::Garrison(town) => (1 << 16) + town.index() as u32,
    }
}

fn cue(board: &Board, team: Team, unit: Unit, act: &Act) -> Cue {
    let (sign, occasion) = match (act, unit, board.spot_of(unit).town()) {
        (Act::March { .. }, ..) => (march(team, unit), "On the march"),
        (Act::Duel { target, .. }, Unit::Person(id), _) => (duel(id, *target), "In a duel"),
        (Act::Battle, _, Some(town)) => (battle(team, town), "In battle"),
        _ => (stay(team, unit), "At day's end"),
    };
    Cue::on(slot(unit), sign, occasion)
}

fn march(team: Team, unit: Unit) -> String {
    format!("march {} {}", team.index(), slot(unit))
}

fn stay(team: Team, unit: Unit) -> String {
    format!("stay {} {}", team.index(), slot(unit))
}

fn duel(by: PersonId, target: PersonId) -> String {
    format!("duel {} {}", by.0, target.0)
}

fn battle(team: Team, town: TownId) -> String {
    format!("battle {} {}", team.index(), town.index())
}

fn round(fight: &Fight) -> String {
    format!("round {}", fight.key)
}

/// The orders that a fight carries out.
fn signs(fight: &Fight) -> impl Iterator<Item = String> {
    let [first, second] = &fight.camps;
    let sign = |(camp, other): (&Camp, &Camp)| match fight.kind {
        FightKind::Duel => Some(duel(camp.chief?, other.chief?)),
        FightKind::Battle => Some(battle(camp.team?, camp.spot.town()?)),
    };
    [sign((first, second)), sign((second, first)), Some(round(fight))].into_iter().flatten()
}

/// Someone is seen by their own side, and by the enemy's players in their town.
fn close_by(board: &Board, person: &Person, sign: fn(Team, Unit) -> String) -> Vec<Sighting> {
    let Some(team) = person.team else { return Vec::new() };
    let is_met = person.spot.town().is_some() && person.is_in_sight_of(team.enemy());
    let enemies = played(board)
        .filter(|(_, other)| is_met && other.spot == person.spot && other.team != person.team);
    let witnesses = enemies.map(|(seat, _)| Audience::Seat(seat)).chain([team.audience()]);
    witnesses.map(|to| (sign(team, Unit::Person(person.id)), to)).collect()
}

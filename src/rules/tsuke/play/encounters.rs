//! Meeting what lives in the province (T27), and the encounters that the GM adds.

use std::sync::Arc;

use super::{casualties, items, sightings, tell};
use crate::rules::tsuke::event::{AllyNews, Event, Resolution};
use crate::rules::tsuke::order::{Invention, Spawn};
use crate::rules::tsuke::state::{
    Board, Knows, Name, Person, PersonId, Profile, Rank, Spot, Stats, Status, Task, Team, TownId,
    Watcher,
};

/// Everyone meets what is in their town. Returns the fights that the hostile ones force.
pub fn meet_all(board: &mut Board, res: &mut Resolution) -> Vec<(Team, Task)> {
    let mut ambushes = Vec::new();
    for team in board.turn_order() {
        let members = board.people.iter().filter(|person| person.fights_for(team));
        for town in members.filter_map(|person| person.spot.town()) {
            board.marks[town.index()].visited[team.index()] = true;
        }
        for id in (0..board.people.len() as u16).map(PersonId) {
            let Some(by) = finder(board, id, team) else { continue };
            if !board[id].was_met_by(team) {
                meet(board, id, by, res);
            } else if loses_temper(board, id, team) {
                board[id].hostile = true;
                tell::friends(res, board, by, || AllyNews::LostTemper(id));
            }
            if board[id].hostile {
                ambushes.push((team, Task::Ambush(id, team)));
            }
        }
    }
    ambushes
}

/// The character of a side who faces a free encounter: the one it has found, else the senior.
pub fn finder(board: &Board, id: PersonId, team: Team) -> Option<PersonId> {
    let encounter = &board[id];
    if !encounter.is_free() {
        return None;
    }
    let found = encounter
        .serves
        .filter(|it| board[*it].fights_for(team) && board[*it].spot == encounter.spot);
    let is_visited = |town: TownId| board.marks[town.index()].visited[team.index()];
    if found.is_none() && encounter.spot.town().is_some_and(is_visited) {
        board.senior_at(team, encounter.spot)
    } else {
        found
    }
}

fn loses_temper(board: &Board, id: PersonId, team: Team) -> bool {
    let encounter = &board[id];
    let has_waited =
        encounter.is_in_sight_of(team) && board.offers.iter().all(|offer| offer.ally != id);
    let has_asked = board.talks.get(Some(team), id).is_some_and(|talk| talk.asked.is_some());
    has_waited && !has_asked && !encounter.hostile && !encounter.claimed && encounter.has_temper()
}

fn meet(board: &mut Board, id: PersonId, by: PersonId, res: &mut Resolution) {
    let Some(team) = board[by].team else { return };
    let is_gift = board[id].profile.as_ref().is_some_and(|profile| profile.gift);
    let gifts = if is_gift { items::give_all(board, id, by) } else { Vec::new() };
    tell::friends(res, board, by, || Event::Met {
        encounter: Box::new(board[id].clone()),
        by,
        gifts: gifts.clone(),
    });
    if board[id].claimed {
        tell::gm(res, || AllyNews::MetClaimed { by, encounter: id, spot: board[id].spot });
    }
    if is_gift {
        casualties::remove(board, id, Status::Gone);
    }
    sightings::witness(board, id, Watcher(Some(team)), Knows::Met);
}

/// An encounter that found a traveller settles in the next town, or if hostile, is shaken off.
pub fn leave_travellers(board: &mut Board) {
    for person in board.people.iter_mut().filter(|it| it.is_free() && it.serves.is_some()) {
        if person.hostile {
            (person.spot, person.serves) = (Spot::Nowhere, None);
        } else if person.spot.town().is_some() {
            person.serves = None;
        }
    }
}

pub fn spawn(board: &mut Board, template: PersonId, at: Spawn, res: &mut Resolution) {
    let id = if board[template].is_spent_template() { copy(board, template) } else { template };
    casualties::cut_ties(board, id);
    let (spot, traveller) = match at {
        Spawn::In(town) => (Spot::Town(town), None),
        Spawn::On(traveller) => (board[traveller].spot, Some(traveller)),
    };
    let encounter = &mut board[id];
    encounter.spot = spot;
    encounter.serves = if encounter.hostile || spot.town().is_none() { traveller } else { None };
    for team in board.turn_order() {
        let senior = spot.town().and(board.senior_at(team, spot));
        let by = traveller.filter(|it| board[*it].fights_for(team)).or(senior);
        if board[id].is_free()
            && let Some(by) = by
        {
            meet(board, id, by, res);
        }
    }
}

/// Adds another of a hostile encounter, as the scenario or the GM first made it.
fn copy(board: &mut Board, template: PersonId) -> PersonId {
    let (id, first) = (board.next_id(), &board[template]);
    let (own_troops, gold) = first.profile.as_ref().map_or((0, 0), |profile| profile.original);
    let stats = Stats { body: first.stats.max_body(), ..first.stats };
    let blank = Person::new(id, first.name.clone(), Rank::Ally);
    let copy =
        Person { stats, own_troops, gold, hostile: true, profile: first.profile.clone(), ..blank };
    board.people.push(copy);
    id
}

pub fn invent(board: &mut Board, new: &Invention, res: &mut Resolution) {
    let id = board.next_id();
    let profile = Profile {
        about: new.about.clone(),
        price: new.price.clone(),
        spy: new.spy,
        lure: new.lure,
        commander: new.troops > 0,
        original: (new.troops, new.gold),
        ..Profile::default()
    };
    board.people.push(Person {
        stats: Stats::new(new.body, new.damage),
        gold: new.gold,
        own_troops: new.troops,
        hostile: new.hostile,
        spy: new.spy,
        lure: new.lure,
        profile: Some(Arc::new(profile)),
        ..Person::new(id, Name::new(new.name.clone()), Rank::Ally)
    });
    if let Some(at) = new.at {
        spawn(board, id, at, res);
    }
}

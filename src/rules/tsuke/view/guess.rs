//! A whole board made up from one view, for `search` to play on.

use std::sync::Arc;

use super::known::{Perspective, View};
use crate::rules::dice::FastRng;
use crate::rules::tsuke::play::sightings;
use crate::rules::tsuke::state::{
    Board, Name, Person, PersonId, Price, Profile, Rank, Spot, Stats, Status, Team, TownId, Watcher,
};
use crate::rules::tsuke::text;

/// The share of unvisited towns where an ally is supposed to wait.
const ALLIES: f64 = 0.5;
const MAX_MADE_UP: usize = 20;

pub fn board(view: &View, rng: &mut FastRng) -> Board {
    let mut board = view.board.clone();
    if view.perspective == Perspective::Gm {
        return board;
    }
    let (watcher, stranger) = (Watcher(view.team()), Name::new(text::outcome::STRANGER));
    let size = view.board.people.last().map_or(0, |last| last.id.0 + 1);
    let fill = |id| match &view.board[id] {
        known if known.id == id => known.clone(),
        _ => Person { status: Status::Gone, ..Person::new(id, stranger.clone(), Rank::Ally) },
    };
    board.people = (0..size).map(PersonId).map(fill).collect();
    for team in Team::BOTH.into_iter().filter(|team| !watcher.owns(Some(*team))) {
        place_hidden(&mut board, team, watcher, rng);
    }
    if let Some(team) = view.team() {
        add_allies(&mut board, team, &stranger, rng);
    }
    // The others learn what they would know, and the viewer's own sightings are put back.
    for id in (0..size).map(PersonId).filter(|id| view.board[*id].rank != Rank::Ally) {
        sightings::announce(&mut board, id);
    }
    sightings::update(&mut board);
    for person in &mut board.people {
        person.seen[watcher.index()] = view.board[person.id].seen[watcher.index()];
    }
    board
}

/// Those out of sight have wandered from where they were last seen, or are with their leader.
fn place_hidden(board: &mut Board, team: Team, watcher: Watcher, rng: &mut FastRng) {
    let (leader, armies) = (board.leader(team).id, board.army_spots(team));
    let others = board.members(team).map(|person| person.id).filter(|id| *id != leader);
    for id in std::iter::once(leader).chain(others).collect::<Vec<_>>() {
        let Some(seen) = board[id].seen[watcher.index()] else { continue };
        if seen.stats.is_none() {
            board[id].stats = Stats::new(14, 3);
        }
        board[id].gold = rng.below(6) as u32;
        board[id].serves = board[id].is_follower().then_some(leader);
        if seen.now {
            continue;
        }
        board[id].spot = match seen.spot.next_town() {
            _ if board[id].is_follower() => board[leader].spot,
            Some((town, _)) => {
                Spot::Town(wander(board, town, board.day.saturating_sub(seen.day), rng))
            }
            None => {
                let start = rng.choose(&armies).and_then(|spot| spot.next_town());
                Spot::Town(wander(
                    board,
                    start.map_or(board.land.capital, |(town, _)| town),
                    board.day.saturating_sub(1),
                    rng,
                ))
            }
        };
    }
}

fn wander(board: &Board, from: TownId, days: u32, rng: &mut FastRng) -> TownId {
    (0..days.min(4))
        .fold(from, |town, _| rng.choose(&board.land[town].roads).map_or(town, |(next, _)| *next))
}

fn add_allies(board: &mut Board, team: Team, name: &Arc<Name>, rng: &mut FastRng) {
    let unseen = board.land.ids().filter(|town| !board.marks[town.index()].visited[team.index()]);
    let homes = unseen.flat_map(|town| rng.chance(ALLIES).then_some(town)).take(MAX_MADE_UP);
    for town in homes.collect::<Vec<_>>() {
        let own_troops = 2 + rng.below(3) as u32;
        let profile = Profile {
            price: Some(Price { gold: own_troops, ..Price::default() }),
            commander: true,
            ..Profile::default()
        };
        let blank = Person::new(board.next_id(), name.clone(), Rank::Ally);
        board.people.push(Person {
            spot: Spot::Town(town),
            stats: Stats::new(10, 2),
            own_troops,
            profile: Some(Arc::new(profile)),
            ..blank
        });
    }
}

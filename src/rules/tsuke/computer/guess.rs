//! A whole game made up from one view, for `search` to play on.

use std::sync::Arc;

use crate::rules::dice::FastRng;
use crate::rules::tsuke::Tsuke;
use crate::rules::tsuke::model::{
    Board, Name, Person, PersonId, Phase, Price, Rank, Spot, Stats, Status, Tale, Team, TownId,
    Watcher,
};
use crate::rules::tsuke::play::{Dusk, Eyes, View};
use crate::rules::tsuke::scenario::Lore;

/// The share of unvisited towns where an ally is supposed to wait.
const ALLIES: f64 = 0.5;
const MAX_MADE_UP: usize = 20;

pub fn guess(view: &View, rng: &mut FastRng) -> Tsuke {
    let dusk = if view.board.phase == Phase::Closing {
        Dusk::waiting_for(view.fight.clone())
    } else {
        Dusk::default()
    };
    let lore = Arc::new(Lore { items: view.items.clone(), ..Lore::default() });
    let mut game = Tsuke { board: view.board.clone(), lore, dusk };
    if view.eyes == Eyes::Gm {
        return game;
    }
    let (watcher, stranger) = (Watcher(view.team()), Name::new("A stranger"));
    let size = view.board.people.last().map_or(0, |last| last.id.0 + 1);
    let fill = |id| match &view.board[id] {
        known if known.id == id => known.clone(),
        _ => Person { status: Status::Gone, ..Person::new(id, stranger.clone(), Rank::Ally) },
    };
    game.board.people = (0..size).map(PersonId).map(fill).collect();
    for team in Team::BOTH.into_iter().filter(|team| !watcher.owns(Some(*team))) {
        place_hidden(&mut game.board, team, watcher, rng);
    }
    if let Some(team) = view.team() {
        add_allies(&mut game.board, team, &stranger, rng);
    }
    // The others learn what they would know, and the viewer's own sightings are put back.
    for id in (0..size).map(PersonId).filter(|id| view.board[*id].rank != Rank::Ally) {
        game.announce(id);
    }
    game.look();
    for person in &mut game.board.people {
        person.seen[watcher.index()] = view.board[person.id].seen[watcher.index()];
    }
    game
}

/// Those out of sight have wandered from where they were last seen, or are with their leader.
fn place_hidden(board: &mut Board, team: Team, watcher: Watcher, rng: &mut FastRng) {
    let leader = board.leader(team).id;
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
                let start = rng.choose(&board.camps(team)).and_then(|spot| spot.next_town());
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
    for town in unseen.filter(|_| rng.chance(ALLIES)).take(MAX_MADE_UP).collect::<Vec<_>>() {
        let host = 2 + rng.below(3) as u32;
        let tale = Tale {
            price: Some(Price { gold: host, ..Price::default() }),
            commander: true,
            ..Tale::default()
        };
        let blank = Person::new(board.next_id(), name.clone(), Rank::Ally);
        board.people.push(Person {
            spot: Spot::Town(town),
            stats: Stats::new(10, 2),
            host,
            tale: Some(Arc::new(tale)),
            ..blank
        });
    }
}

//! Who knows what of whom (T11, T12, T27).

use std::collections::BTreeSet;

use crate::rules::tsuke::state::{Board, Knows, Person, PersonId, Sighting, Spot, Team, Watcher};

/// The places that a side can see.
struct Lookouts {
    team: Option<Team>,
    /// By town, whether it has a character there.
    near: Vec<bool>,
    /// By town, whether an ally's secret watches it.
    afar: Vec<bool>,
}

fn is_among(towns: &[bool], spot: Spot) -> bool {
    spot.town().is_some_and(|town| towns[town.index()])
}

impl Lookouts {
    fn of(board: &Board, Watcher(team): Watcher) -> Self {
        let [mut near, mut afar] = [(); 2].map(|()| vec![false; board.land.towns.len()]);
        for person in team.into_iter().flat_map(|team| board.members(team)) {
            if let Spot::Town(town) = person.spot {
                near[town.index()] = true;
            }
            for town in person.secret.iter().flat_map(|secret| &secret.watches) {
                afar[town.index()] = true;
            }
        }
        Self { team, near, afar }
    }

    /// Whether someone is in a town with one of the side's characters, or is an encounter on the
    /// road with one.
    fn is_close(&self, board: &Board, person: &Person) -> bool {
        let is_ours = |id: PersonId| board[id].team == self.team && board[id].spot == person.spot;
        is_among(&self.near, person.spot)
            || person.team.is_none() && person.serves.is_some_and(is_ours)
    }

    /// Whether the side can tell that an encounter is no longer where it was seen.
    fn misses(&self, person: &Person, seen: Sighting) -> bool {
        let has_left = person.spot != seen.spot || !person.is_free();
        let can_tell = || seen.spot.town().is_none() || is_among(&self.near, seen.spot);
        seen.team.is_none() && has_left && can_tell()
    }
}

/// Brings every sighting up to date.
pub fn update(board: &mut Board) {
    let leading: BTreeSet<PersonId> =
        board.contingents.iter().filter_map(|contingent| contingent.holder).collect();
    for watcher in Watcher::ALL {
        let lookouts = Lookouts::of(board, watcher);
        for at in 0..board.people.len() {
            let person = &board.people[at];
            let last = person.seen[watcher.index()];
            if watcher.owns(person.team) || last.is_none() && person.team.is_none() {
                continue;
            }
            let is_close = lookouts.is_close(board, person);
            let is_noticed = if person.team.is_some() {
                is_close || leading.contains(&person.id) || is_among(&lookouts.afar, person.spot)
            } else {
                is_close && last.is_some_and(|seen| seen.knows == Knows::Met)
            };
            let seen = if is_noticed && person.is_active() {
                let seen = from_afar(person, last, board.day);
                Some(if is_close { Sighting { stats: Some(person.stats), ..seen } } else { seen })
            } else {
                last.map(|seen| {
                    let spot =
                        if lookouts.misses(person, seen) { Spot::Nowhere } else { seen.spot };
                    Sighting { now: false, spot, ..seen }
                })
            };
            board.people[at].seen[watcher.index()] = seen;
        }
    }
}

/// All that can be seen of someone without coming close.
fn from_afar(person: &Person, last: Option<Sighting>, day: u32) -> Sighting {
    Sighting {
        day,
        spot: person.spot,
        now: person.is_active(),
        knows: last.map_or(Knows::Name, |seen| seen.knows),
        team: person.team,
        status: person.status,
        stats: last.and_then(|seen| seen.stats),
        own_troops: person.own_troops,
        hostile: person.hostile,
    }
}

/// Records a sighting from afar, and returns it to be amended.
fn learn(board: &mut Board, id: PersonId, watcher: Watcher) -> &mut Sighting {
    let seen = from_afar(&board[id], board[id].seen[watcher.index()], board.day);
    board[id].seen[watcher.index()].insert(seen)
}

/// A watcher sees someone from close by.
pub fn witness(board: &mut Board, id: PersonId, watcher: Watcher, knows: Knows) {
    let stats = board[id].stats;
    let seen = learn(board, id, watcher);
    (seen.stats, seen.knows) = (Some(stats), seen.knows.max(knows));
}

/// A side learns where someone is, by a spy or by magic.
pub fn glimpse(board: &mut Board, id: PersonId, team: Team) {
    learn(board, id, Watcher(Some(team)));
}

/// Everyone learns where someone is: they have fought in a battle.
pub fn expose(board: &mut Board, id: PersonId) {
    for watcher in Watcher::ALL {
        learn(board, id, watcher);
    }
}

/// A watcher learns what has become of someone, but not where they are.
pub fn hear_of(board: &mut Board, id: PersonId, watcher: Watcher) {
    let seen = learn(board, id, watcher);
    (seen.spot, seen.now) = (Spot::Nowhere, false);
}

/// Makes someone known to all by name, as leaders, bodyguards and players' characters are.
pub fn announce(board: &mut Board, id: PersonId) {
    for watcher in Watcher::ALL {
        let Person { team, status, seen, .. } = board[id];
        if seen[watcher.index()].is_none_or(|seen| (seen.team, seen.status) != (team, status)) {
            hear_of(board, id, watcher);
        }
    }
}

/// The enemy characters that a side cannot see.
pub fn hidden_from(board: &Board, team: Team) -> Vec<PersonId> {
    let hidden = board.members(team.enemy()).filter(|person| !person.is_in_sight_of(team));
    hidden.map(|person| person.id).collect()
}

//! Who knows what (T11, T12, T27), and the view that is built from it.

use std::sync::Arc;

use crate::rules::seam::{Seat, Viewer};
use crate::rules::tsuke::Tsuke;
use crate::rules::tsuke::fight::Fight;
use crate::rules::tsuke::model::{
    Band, Board, Item, Knows, Person, PersonId, Player, Sighting, Spot, Status, Team, TownMarks,
    Watcher,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eyes {
    Public,
    Side(Team),
    Seat(Seat, Team),
    Gm,
}

#[derive(Debug, PartialEq)]
pub struct View {
    pub eyes: Eyes,
    /// Anyone who is not the viewer's stands as last seen, and those never heard of are left out.
    pub board: Board,
    /// The live fight that the viewer is in.
    pub fight: Option<Fight>,
    /// The scenario's items, for the GM.
    pub items: Vec<Arc<Item>>,
}

impl View {
    pub fn team(&self) -> Option<Team> {
        match self.eyes {
            Eyes::Side(team) | Eyes::Seat(_, team) => Some(team),
            Eyes::Public | Eyes::Gm => None,
        }
    }

    pub fn player(&self) -> Option<&Player> {
        let Eyes::Seat(seat, _) = self.eyes else { return None };
        self.board.player(seat)
    }

    /// `None` for those who are seen as they are.
    pub fn sighting(&self, person: &Person) -> Option<Sighting> {
        person.seen[Watcher(self.team()).index()].filter(|_| self.eyes != Eyes::Gm)
    }

    pub fn sees_now(&self, person: &Person) -> bool {
        self.sighting(person).is_none_or(|seen| seen.now)
    }
}

/// Where a side has eyes.
struct Lookouts {
    team: Option<Team>,
    near: Vec<Spot>,
    afar: Vec<Spot>,
}

impl Tsuke {
    /// Brings every sighting up to date.
    pub fn look(&mut self) {
        let day = self.board.day;
        let leading: Vec<PersonId> =
            self.board.bands.iter().filter_map(|band| band.holder).collect();
        for watcher in Watcher::ALL {
            let eyes = self.lookouts(watcher);
            for at in 0..self.board.people.len() {
                let person = &self.board.people[at];
                let last = person.seen[watcher.index()];
                if watcher.owns(person.team) || last.is_none() && person.team.is_none() {
                    continue;
                }
                let is_close = self.is_close(person, &eyes);
                let in_sight = match person.team {
                    _ if !person.is_active() => false,
                    Some(_) => {
                        is_close || leading.contains(&person.id) || eyes.afar.contains(&person.spot)
                    }
                    None => is_close && last.is_some_and(|seen| seen.knows == Knows::Met),
                };
                let is_missed = |seen: Sighting| {
                    let has_left = person.spot != seen.spot || !person.is_free();
                    seen.team.is_none()
                        && has_left
                        && (seen.spot.town().is_none() || eyes.near.contains(&seen.spot))
                };
                let seen = match last {
                    _ if in_sight => Some(Self::sight_of(person, last, day, is_close)),
                    Some(seen) if is_missed(seen) => {
                        Some(Sighting { now: false, spot: Spot::Nowhere, ..seen })
                    }
                    last => last.map(|seen| Sighting { now: false, ..seen }),
                };
                self.board.people[at].seen[watcher.index()] = seen;
            }
        }
    }

    fn lookouts(&self, Watcher(team): Watcher) -> Lookouts {
        let mut eyes = Lookouts { team, near: Vec::new(), afar: Vec::new() };
        for person in team.into_iter().flat_map(|team| self.board.members(team)) {
            if person.spot.town().is_some() && !eyes.near.contains(&person.spot) {
                eyes.near.push(person.spot);
            }
            eyes.afar.extend(
                person
                    .secret
                    .iter()
                    .flat_map(|secret| &secret.watches)
                    .map(|town| Spot::Town(*town)),
            );
        }
        eyes
    }

    /// In a town with one of the side's characters, or an encounter on the road with one.
    fn is_close(&self, person: &Person, eyes: &Lookouts) -> bool {
        let found =
            person.serves.filter(|_| person.team.is_none()).map(|traveller| &self.board[traveller]);
        eyes.near.contains(&person.spot)
            || found.is_some_and(|it| it.team == eyes.team && it.spot == person.spot)
    }

    fn sight_of(person: &Person, last: Option<Sighting>, day: u32, is_close: bool) -> Sighting {
        Sighting {
            day,
            spot: person.spot,
            now: person.is_active(),
            knows: last.map_or(Knows::Name, |seen| seen.knows),
            team: person.team,
            status: person.status,
            stats: if is_close { Some(person.stats) } else { last.and_then(|seen| seen.stats) },
            host: person.host,
            hostile: person.hostile,
        }
    }

    fn learn(
        &mut self,
        id: PersonId,
        watcher: Watcher,
        is_close: bool,
        change: impl FnOnce(&mut Sighting),
    ) {
        let person = &self.board[id];
        let mut seen =
            Self::sight_of(person, person.seen[watcher.index()], self.board.day, is_close);
        change(&mut seen);
        self.board[id].seen[watcher.index()] = Some(seen);
    }

    /// A watcher sees someone from close by.
    pub(in crate::rules::tsuke) fn witness(
        &mut self,
        id: PersonId,
        watcher: Watcher,
        knows: Knows,
    ) {
        self.learn(id, watcher, true, |seen| seen.knows = seen.knows.max(knows));
    }

    /// A side learns where someone is, by a spy or by magic.
    pub(super) fn glimpse(&mut self, id: PersonId, team: Team) {
        self.learn(id, Watcher(Some(team)), false, |_| {});
    }

    /// Everyone learns where someone is: they have fought in a battle.
    pub(in crate::rules::tsuke) fn expose(&mut self, id: PersonId) {
        Watcher::ALL.into_iter().for_each(|watcher| self.learn(id, watcher, false, |_| {}));
    }

    /// A watcher learns what has become of someone, but not where they are.
    pub(super) fn hear_of(&mut self, id: PersonId, watcher: Watcher) {
        self.learn(id, watcher, false, |seen| (seen.spot, seen.now) = (Spot::Nowhere, false));
    }

    /// Leaders, bodyguards and players' characters are known to all by name.
    pub(in crate::rules::tsuke) fn announce(&mut self, id: PersonId) {
        for watcher in Watcher::ALL {
            let person = &self.board[id];
            if person.seen[watcher.index()]
                .is_none_or(|seen| (seen.team, seen.status) != (person.team, person.status))
            {
                self.hear_of(id, watcher);
            }
        }
    }

    pub fn see(&self, viewer: Viewer) -> View {
        let eyes = match viewer {
            Viewer::Gm => {
                let (board, fight) = (self.board.clone(), self.dusk.fight.clone());
                return View { eyes: Eyes::Gm, board, fight, items: self.lore.items.clone() };
            }
            Viewer::Seat(seat) => {
                self.board.player(seat).map_or(Eyes::Public, |player| Eyes::Seat(seat, player.team))
            }
            Viewer::Room(room) => {
                Team::BOTH.into_iter().find(|it| it.room() == room).map_or(Eyes::Public, Eyes::Side)
            }
            Viewer::Public => Eyes::Public,
        };
        let (watcher, fight) = match eyes {
            Eyes::Seat(seat, team) => {
                (Watcher(Some(team)), self.dusk.fight.as_ref().and_then(|it| it.seen_by(seat)))
            }
            Eyes::Side(team) => (Watcher(Some(team)), None),
            Eyes::Public | Eyes::Gm => (Watcher(None), None),
        };
        View { eyes, board: known_board(&self.board, watcher), fight, items: Vec::new() }
    }
}

fn known_board(all: &Board, watcher: Watcher) -> Board {
    let owns = |team: Team| watcher.owns(Some(team));
    let is_mine = |id: PersonId| watcher.owns(all[id].team);
    let player = |it: &Player| {
        if owns(it.team) { it.clone() } else { Player::new(it.seat, it.team, it.plays) }
    };
    let marks = |it: &TownMarks| TownMarks {
        visited: Team::BOTH.map(|team| owns(team) && it.visited[team.index()]),
        ..*it
    };
    let mut people = Vec::with_capacity(all.people.len());
    people.extend(all.people.iter().filter_map(|person| known_person(person, watcher)));
    Board {
        land: all.land.clone(),
        options: all.options,
        day: all.day,
        phase: all.phase,
        outcome: all.outcome.clone(),
        leaders: all.leaders,
        players: all.seated().map(player).collect(),
        people,
        bands: known_bands(all, watcher),
        things: all.things.iter().filter(|held| is_mine(held.by)).cloned().collect(),
        marks: all.marks.iter().map(marks).collect(),
        plans: all.plans.iter().filter(|plan| owns(plan.team)).cloned().collect(),
        offers: all.offers.iter().filter(|offer| is_mine(offer.by)).copied().collect(),
        lures: all.lures.iter().filter(|(by, _)| is_mine(*by)).copied().collect(),
        feats: all.feats.iter().filter(|(team, _)| owns(*team)).copied().collect(),
    }
}

fn known_person(person: &Person, watcher: Watcher) -> Option<Person> {
    if watcher.owns(person.team) {
        let secret = person.secret.clone().filter(|_| person.status == Status::Active);
        return Some(Person { seen: [None; 3], claimed: false, secret, ..person.clone() });
    }
    let seen = person.seen[watcher.index()]?;
    let mut known = Person::new(person.id, person.name.clone(), person.rank);
    (known.team, known.seat, known.status, known.spot) =
        (seen.team, person.seat, seen.status, seen.spot);
    (known.stats, known.host, known.hostile) =
        (seen.stats.unwrap_or_default(), seen.host, seen.hostile);
    known.tale = person.tale.as_ref().filter(|_| seen.knows >= Knows::Tale).cloned();
    known.seen[watcher.index()] = Some(seen);
    Some(known)
}

/// T12: of the enemy's troops one knows the number, the place and who leads them, but not where
/// they are bound or who brought them.
fn known_bands(all: &Board, watcher: Watcher) -> Vec<Band> {
    let mut bands = Vec::with_capacity(all.bands.len());
    bands.extend(all.bands.iter().filter(|band| watcher.owns(Some(band.team))));
    let own = bands.len();
    for band in all.bands.iter().filter(|band| !watcher.owns(Some(band.team))) {
        let key = |it: &Band| (it.team, it.spot, it.holder, it.weary);
        match bands[own..].binary_search_by_key(&key(band), key) {
            Ok(at) => bands[own + at].troops += band.troops,
            Err(at) => bands.insert(own + at, Band { source: None, bound: None, ..*band }),
        }
    }
    bands
}

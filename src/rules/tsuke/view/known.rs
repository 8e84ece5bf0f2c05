//! A view, and the part of the board that it shows.

use std::sync::Arc;

use super::menu::Menu;
use crate::rules::seam::{Seat, Viewer};
use crate::rules::tsuke::state::{
    Board, Contingent, Fight, Item, Knows, Person, PersonId, Player, Retold, Sighting, Spot, Team,
    TownMarks, Watcher,
};

/// Whose view it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Perspective {
    Public,
    Side(Team),
    Seat(Seat, Team),
    Gm,
}

impl Perspective {
    pub fn of(board: &Board, viewer: Viewer) -> Self {
        match viewer {
            Viewer::Gm => Self::Gm,
            Viewer::Seat(seat) => {
                board.player(seat).map_or(Self::Public, |player| Self::Seat(seat, player.team))
            }
            Viewer::Room(room) => {
                Team::BOTH.into_iter().find(|it| it.room() == room).map_or(Self::Public, Self::Side)
            }
            Viewer::Public => Self::Public,
        }
    }

    fn team(self) -> Option<Team> {
        match self {
            Self::Side(team) | Self::Seat(_, team) => Some(team),
            Self::Public | Self::Gm => None,
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct View {
    pub perspective: Perspective,
    /// Anyone who is not the viewer's stands as last seen, and those never heard of are left out.
    pub board: Board,
    /// The live fight that the viewer is in.
    pub fight: Option<Fight>,
    /// The scenario's items, for the GM.
    pub items: Vec<Arc<Item>>,
    pub menu: Menu,
}

impl View {
    pub fn team(&self) -> Option<Team> {
        self.perspective.team()
    }

    pub fn player(&self) -> Option<&Player> {
        let Perspective::Seat(seat, _) = self.perspective else { return None };
        self.board.player(seat)
    }

    /// `None` for those who are seen as they are.
    pub fn sighting(&self, person: &Person) -> Option<Sighting> {
        if self.perspective == Perspective::Gm {
            None
        } else {
            person.seen[Watcher(self.team()).index()]
        }
    }

    pub fn sees_now(&self, person: &Person) -> bool {
        self.sighting(person).is_none_or(|seen| seen.now)
    }

    /// Whether one of the side's characters is in this town, and so sees every enemy there (T11).
    pub fn has_eyes_at(&self, spot: Spot) -> bool {
        spot.town().is_some()
            && self.team().is_some_and(|team| self.board.senior_at(team, spot).is_some())
    }
}

pub fn board(all: &Board, perspective: Perspective) -> Board {
    if perspective == Perspective::Gm {
        return all.clone();
    }
    let watcher = Watcher(perspective.team());
    let owns = |team: Team| watcher.owns(Some(team));
    let is_mine = |id: PersonId| watcher.owns(all[id].team);
    let player = |it: &Player| {
        if owns(it.team) {
            it.clone()
        } else {
            Player { pronouns: it.pronouns, ..Player::new(it.seat, it.team, it.plays) }
        }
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
        contingents: known_contingents(all, watcher),
        items: all.items.iter().filter(|held| is_mine(held.by)).cloned().collect(),
        marks: all.marks.iter().map(marks).collect(),
        plans: all.plans.iter().filter(|plan| owns(plan.team)).cloned().collect(),
        offers: all.offers.iter().filter(|offer| is_mine(offer.by)).copied().collect(),
        lures: all.lures.iter().filter(|(by, _)| is_mine(*by)).copied().collect(),
        kills: all.kills.iter().filter(|(team, _)| owns(*team)).copied().collect(),
        setting: all.setting.clone(),
        retold: all.retold.iter().map(|it| Retold { shown_to: Vec::new(), ..it.clone() }).collect(),
        talks: all.talks.of(watcher.0),
    }
}

fn known_person(person: &Person, watcher: Watcher) -> Option<Person> {
    if watcher.owns(person.team) {
        let secret = if person.is_active() { person.secret.clone() } else { None };
        return Some(Person { seen: [None; 3], claimed: false, secret, ..person.clone() });
    }
    let seen = person.seen[watcher.index()]?;
    let mut known = Person::new(person.id, person.name.clone(), person.rank);
    (known.team, known.seat, known.status, known.spot) =
        (seen.team, person.seat, seen.status, seen.spot);
    (known.stats, known.own_troops, known.hostile) =
        (seen.stats.unwrap_or_default(), seen.own_troops, seen.hostile);
    known.profile = if seen.knows >= Knows::Profile { person.profile.clone() } else { None };
    known.pronouns = person.pronouns;
    known.seen[watcher.index()] = Some(seen);
    Some(known)
}

/// T12: of the enemy's troops one knows the number, the place and who leads them, but not where
/// they are bound or who brought them.
fn known_contingents(all: &Board, watcher: Watcher) -> Vec<Contingent> {
    let mut contingents = Vec::with_capacity(all.contingents.len());
    contingents
        .extend(all.contingents.iter().filter(|contingent| watcher.owns(Some(contingent.team))));
    let others = all.contingents.iter().filter(|contingent| !watcher.owns(Some(contingent.team)));
    let mut others: Vec<_> =
        others.map(|it| Contingent { source: None, bound: None, ..*it }).collect();
    let key = |it: &Contingent| (it.team, it.spot, it.holder, it.weary);
    others.sort_unstable_by_key(key);
    let alike = others.chunk_by(|a, b| key(a) == key(b));
    contingents.extend(
        alike.map(|all| Contingent { troops: all.iter().map(|it| it.troops).sum(), ..all[0] }),
    );
    contingents
}

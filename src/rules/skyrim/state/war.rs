//! All that everyone may know of a game.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

use super::attack::Attack;
use super::hold::{Hold, Holds, Talent};
use super::map::{Map, Sector, Terrain};
use super::power::Power;
use super::realm::{Realm, Status};
use super::turn::Turn;
use crate::rules::kit::chart::Chart;
use crate::rules::kit::ids::Id;
use crate::rules::kit::later;
use crate::rules::kit::named::Named;
use crate::rules::seam::{Outcome, Seat, SideId};
use crate::text::glossary::Glossary;
use crate::text::names::{self, NameError};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub leaders: u32,
    pub auto_end: bool,
    pub leader_return: u32,
    pub rounds: u32,
    /// What a Leader (S5) and a castle (S13) add to each die that defends their sector.
    pub leader_guard: u32,
    pub castle_guard: u32,
    /// The turns for which an ultimate rests.
    pub ultimate_rest: u32,
    /// Rounds between world events (S24).
    pub event_rounds: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            leaders: 2,
            auto_end: false,
            leader_return: 3,
            rounds: 120,
            leader_guard: 1,
            castle_guard: 1,
            ultimate_rest: 20,
            event_rounds: 10,
        }
    }
}

impl Options {
    fn store<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let first = ["leaders", "auto_end", "leader_return", "rounds"];
        later::store(self, |name| !first.contains(&name), to)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct War {
    pub name: String,
    #[serde(serialize_with = "Options::store")]
    pub options: Options,
    /// The scenario's own words, and its names for the Holds.
    #[serde(default, skip_serializing_if = "Glossary::is_empty")]
    pub titles: Glossary,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub colours: BTreeMap<Hold, u32>,
    pub map: Map,
    #[serde(default, skip_serializing_if = "Chart::is_blank")]
    pub(crate) chart: Arc<Chart>,
    /// The Holds that have a capital on this map.
    pub sides: Vec<Hold>,
    pub realms: [Realm; Hold::COUNT],
    /// The order of joining, and from the start the order of play.
    pub order: Vec<Hold>,
    pub round: u32,
    pub turn: Turn,
    /// Announced, and not yet defended.
    pub attacks: Vec<Attack>,
    pub castles: Vec<Sector>,
    /// Where castles are being built (S13).
    pub sites: Vec<Sector>,
    /// Sectors Marked for Death, and by whom.
    pub marks: Vec<(Sector, Hold)>,
    /// For the map: what changed before its last posting, and what since.
    pub changed: [Vec<Sector>; 2],
    pub outcome: Option<Outcome>,
}

impl Index<Hold> for War {
    type Output = Realm;

    fn index(&self, hold: Hold) -> &Realm {
        &self.realms[hold.index()]
    }
}

impl IndexMut<Hold> for War {
    fn index_mut(&mut self, hold: Hold) -> &mut Realm {
        &mut self.realms[hold.index()]
    }
}

impl War {
    pub fn new(
        name: String,
        map: Map,
        capitals: &BTreeMap<Hold, Sector>,
        options: Options,
    ) -> Self {
        let realm = |hold| Realm {
            capital: capitals.get(&hold).copied().unwrap_or_default(),
            ..Realm::default()
        };
        Self {
            name,
            options,
            titles: Glossary::default(),
            colours: BTreeMap::new(),
            map,
            chart: Arc::default(),
            sides: capitals.keys().copied().collect(),
            realms: std::array::from_fn(|index| realm(Hold::ALL[index])),
            order: Vec::new(),
            round: 0,
            turn: Turn::default(),
            attacks: Vec::new(),
            castles: Vec::new(),
            sites: Vec::new(),
            marks: Vec::new(),
            changed: Default::default(),
            outcome: None,
        }
    }

    /// A sentence need not ask, since its words are replaced on their way out.
    pub fn name_of(&self, hold: Hold) -> &str {
        self.titles.word(hold.name())
    }

    /// By the scenario's name for it, or else by its original one.
    pub fn find_hold(
        &self,
        typed: &str,
        among: impl IntoIterator<Item = Hold>,
    ) -> Result<Hold, NameError> {
        let among: Vec<Hold> = among.into_iter().collect();
        let found =
            names::find("Hold", typed, among.iter().map(|hold| (self.name_of(*hold), *hold)));
        found.or_else(|error| Hold::find(typed, among).map_err(|_| error))
    }

    pub fn has_started(&self) -> bool {
        self.turn.number > 0
    }

    pub fn is_running(&self) -> bool {
        self.has_started() && self.outcome.is_none()
    }

    pub fn side(&self, hold: Hold) -> SideId {
        SideId(self.sides.iter().position(|side| *side == hold).unwrap_or(0) as u8)
    }

    pub fn hold_of(&self, seat: Seat) -> Option<Hold> {
        self.order.iter().copied().find(|hold| self[*hold].seat == Some(seat))
    }

    pub fn is_playing(&self, hold: Hold) -> bool {
        self[hold].status == Status::Playing
    }

    /// In order of play.
    pub fn playing(&self) -> impl Iterator<Item = Hold> + '_ {
        self.order.iter().copied().filter(|hold| self.is_playing(*hold))
    }

    pub fn is_enemy(&self, hold: Hold, other: Hold) -> bool {
        hold != other && self.is_playing(other) && !self[hold].allies.has(other)
    }

    pub fn enemies(&self, hold: Hold) -> impl Iterator<Item = Hold> + '_ {
        self.playing().filter(move |other| self.is_enemy(hold, *other))
    }

    /// The owner of a sector, if that is an enemy of `hold`.
    pub fn enemy_at(&self, hold: Hold, sector: Sector) -> Option<Hold> {
        self.map.owner(sector).filter(|owner| self.is_enemy(hold, *owner))
    }

    pub fn owns(&self, hold: Hold, sector: Sector) -> bool {
        self.map.owner(sector) == Some(hold)
    }

    pub fn owns_a(&self, hold: Hold, terrain: Terrain) -> bool {
        self.map.owned(hold, terrain).next().is_some()
    }

    pub fn size_of(&self, hold: Hold) -> usize {
        self.map.land_of(hold).count()
    }

    pub fn is_capital(&self, sector: Sector) -> bool {
        self.map.terrain(sector) == Terrain::Capital
    }

    pub fn has_leader(&self, sector: Sector) -> bool {
        self.map
            .owner(sector)
            .is_some_and(|owner| self[owner].leaders_on_map().any(|(_, at)| at == sector))
    }

    pub fn leaders_on(&self, sector: Sector) -> Vec<u8> {
        let Some(owner) = self.map.owner(sector) else { return Vec::new() };
        self[owner]
            .leaders_on_map()
            .filter(|(_, at)| *at == sector)
            .map(|(index, _)| index)
            .collect()
    }

    pub fn has_talent(&self, hold: Hold, talent: Talent) -> bool {
        self[hold].talent == Some(talent)
    }

    /// Whether a stone or a shout has given to this Hold.
    pub fn has_visited(&self, hold: Hold, sector: Sector) -> bool {
        self[hold].visited.iter().any(|(visited, _)| *visited == sector)
    }

    /// The powers that a Hold has, each once.
    pub fn powers_of(&self, hold: Hold) -> Vec<Power> {
        let mut powers = self[hold].powers.clone();
        powers.extend(self.owns_a(hold, Terrain::Throat).then_some(Power::Dragon));
        powers.sort();
        powers.dedup();
        powers
    }

    /// The home grounds, other than its own, in which it owns a sector (S16).
    pub fn entered(&self, hold: Hold) -> Holds {
        self.map
            .land_of(hold)
            .filter_map(|sector| self.map.ground(sector))
            .filter(|ground| *ground != hold)
            .collect()
    }

    /// The Holds whose land touches this one's.
    pub fn neighbours(&self, hold: Hold) -> Holds {
        let near = self.map.land_of(hold).flat_map(|sector| self.map.around(sector));
        near.filter_map(|sector| self.map.owner(sector)).filter(|owner| *owner != hold).collect()
    }

    /// The capital of the nearest enemy, or failing that of the nearest ally.
    pub fn nearest_rival(&self, hold: Hold) -> Sector {
        let home = self[hold].capital;
        let others = self.playing().filter(|other| *other != hold);
        let rival = others.min_by_key(|other| {
            (self[hold].allies.has(*other), self.map.distance(home, self[*other].capital))
        });
        rival.map_or(home, |rival| self[rival].capital)
    }

    /// Changes a sector's owner. Its castle falls (S13), and any mark on it ends.
    pub fn set_owner(&mut self, sector: Sector, owner: Option<Hold>) {
        if self.map.owner(sector) != owner {
            self.map.set_owner(sector, owner);
            self.castles.retain(|castle| *castle != sector);
            self.sites.retain(|site| *site != sector);
            self.marks.retain(|(marked, _)| *marked != sector);
            self.changed[1].push(sector);
        }
    }
}

//! The towns and roads, which everyone knows.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use serde::{Deserialize, Serialize};

use crate::rules::kit::chart::Chart;
use crate::rules::kit::graph;
use crate::rules::kit::ids::Id;
use crate::text::names;
use crate::text::names::NameError;

/// With more towns than this, the days between every two are too many to keep.
const LARGE: usize = 500;
/// The rows of days that a large province keeps.
const RECENT_ROWS: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TownId(pub u16);

impl TownId {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl Id for TownId {
    fn index(self) -> usize {
        self.index()
    }

    fn from_index(index: usize) -> Option<Self> {
        index.try_into().ok().map(Self)
    }
}

/// One road, as someone travels it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Leg {
    pub from: TownId,
    pub to: TownId,
    /// Halved on a forced march.
    pub days: u8,
    pub gone: u8,
}

impl Leg {
    pub fn left(self) -> u32 {
        u32::from(self.days.saturating_sub(self.gone))
    }

    /// The same road by forced march (T13).
    pub fn forced(self) -> Self {
        Self { days: self.days.div_ceil(2), ..self }
    }

    /// Whether today's step brought these two together, or past each other (T23).
    pub fn crosses(self, other: Self) -> bool {
        // Shares of the road, over a common denominator.
        let (mine, theirs) = (i32::from(other.days), i32::from(self.days));
        let (a, b, whole) =
            (i32::from(self.gone) * mine, i32::from(other.gone) * theirs, mine * theirs);
        let (a_before, b_before) = (a - mine, b - theirs);
        if (self.from, self.to) == (other.to, other.from) {
            return a_before + b_before < whole && a + b >= whole;
        }
        let level = a == b && a < whole;
        (self.from, self.to) == (other.from, other.to)
            && (level || (a_before - b_before).signum() * (a - b) < 0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Spot {
    Town(TownId),
    Road(Leg),
    /// Not in the province, or in a view, not known.
    Nowhere,
}

impl Spot {
    pub fn town(self) -> Option<TownId> {
        match self {
            Self::Town(town) => Some(town),
            Self::Road(_) | Self::Nowhere => None,
        }
    }

    /// The town where it is or will next be, and the days until then.
    pub fn next_town(self) -> Option<(TownId, u32)> {
        match self {
            Self::Town(town) => Some((town, 0)),
            Self::Road(leg) => Some((leg.to, leg.left())),
            Self::Nowhere => None,
        }
    }
}

/// A march that goes on from day to day (T9).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct March {
    pub to: TownId,
    pub attack: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Town {
    pub name: String,
    pub about: String,
    pub village: bool,
    pub at: Option<(i32, i32)>,
    /// The reward of the first side to take it.
    pub gold: u32,
    pub levy: u32,
    /// Its neighbours in the order of the list of towns, with the days to each.
    pub roads: Vec<(TownId, u8)>,
}

/// What those do who have set no stance (T26).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DefaultStance {
    pub withdraw_body: Option<u32>,
    pub withdraw_troops: Option<u32>,
    pub bodyguards_stand_in: bool,
    pub outnumbered_withdraw: bool,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Province {
    pub name: String,
    pub towns: Vec<Town>,
    pub capital: TownId,
    #[serde(rename = "habits")]
    pub default_stance: DefaultStance,
    #[serde(default, skip_serializing_if = "Chart::is_blank")]
    pub(crate) chart: Chart,
    #[serde(skip)]
    distances: Distances,
}

/// A row of days for each town, worked out when first asked for: a whole table could be huge.
#[derive(Default)]
struct Distances {
    all: OnceLock<Vec<OnceLock<Days>>>,
    /// In a large province, in place of `all`.
    recent: Mutex<BTreeMap<TownId, Days>>,
}

/// The days between one town and each other, by index. They are the same both ways.
type Days = Arc<[u32]>;

impl PartialEq for Distances {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Distances {}

impl fmt::Debug for Distances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl std::ops::Index<TownId> for Province {
    type Output = Town;

    fn index(&self, town: TownId) -> &Town {
        &self.towns[town.index()]
    }
}

impl Province {
    /// The days to a town that cannot be reached.
    pub const FAR: u32 = u32::MAX / 2;

    pub fn new(
        name: String,
        towns: Vec<Town>,
        capital: TownId,
        default_stance: DefaultStance,
    ) -> Self {
        Self {
            name,
            towns,
            capital,
            default_stance,
            chart: Chart::default(),
            distances: Distances::default(),
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = TownId> + use<> {
        (0..self.towns.len() as u16).map(TownId)
    }

    pub fn find(&self, typed: &str) -> Result<TownId, NameError> {
        names::find("town", typed, self.ids().map(|town| (&self[town].name, town)))
    }

    /// The days from one town to each other that is within `most`, by the roads that `open` allows.
    pub fn distances(
        &self,
        from: TownId,
        most: u32,
        open: impl Fn(TownId, TownId) -> bool,
    ) -> Vec<Option<u32>> {
        let open = &open;
        graph::distances(self.towns.len(), from, most, |town| {
            let roads = self[town].roads.iter().filter(move |(next, _)| open(town, *next));
            roads.map(|&(next, days)| (next, days.into()))
        })
    }

    pub fn is_large(&self) -> bool {
        self.towns.len() > LARGE
    }

    /// Each new town costs a search of the whole province, so ask about few.
    pub fn days_from(&self, town: TownId) -> Cow<'_, Days> {
        let search = || -> Days {
            let days = self.distances(town, Self::FAR, |_, _| true);
            days.into_iter().map(|days| days.unwrap_or(Self::FAR)).collect()
        };
        if !self.is_large() {
            let blank = || self.towns.iter().map(|_| OnceLock::new()).collect();
            let rows = self.distances.all.get_or_init(blank);
            return Cow::Borrowed(rows[town.index()].get_or_init(search));
        }
        let mut rows = self.distances.recent.lock().unwrap_or_else(PoisonError::into_inner);
        if rows.len() >= RECENT_ROWS && !rows.contains_key(&town) {
            rows.clear();
        }
        Cow::Owned(rows.entry(town).or_insert_with(search).clone())
    }

    /// It searches from `from`, so of many pairs put the town that they share first.
    pub fn days(&self, from: TownId, to: TownId) -> u32 {
        self.days_from(from)[to.index()]
    }

    /// The days until whoever is at a spot could be in this town.
    pub fn days_to(&self, to: TownId) -> impl Fn(Spot) -> u32 {
        let days = self.days_from(to);
        move |spot: Spot| {
            spot.next_town().map_or(Self::FAR, |(next, left)| left + days[next.index()])
        }
    }

    /// The towns that whoever is at `spot` could be in at today's close.
    pub fn within_a_day(&self, spot: Spot) -> impl Iterator<Item = TownId> {
        let near = spot.next_town().filter(|(_, left)| *left <= 1);
        near.into_iter().flat_map(move |(town, left)| {
            let roads = self[town].roads.iter().filter(move |(_, days)| left == 0 && *days == 1);
            std::iter::once(town).chain(roads.map(|(next, _)| *next))
        })
    }

    /// The first road of the shortest way (T9); of equal ways, the one with the longest first road,
    /// so that a town is reached by its own road where that is as quick.
    pub fn first_leg(&self, from: TownId, to: TownId) -> Option<Leg> {
        self.leg_towards(from, &self.days_from(to))
    }

    /// `days` are those to the end of the way.
    fn leg_towards(&self, from: TownId, days: &[u32]) -> Option<Leg> {
        if days[from.index()] == 0 {
            return None;
        }
        let roads = self[from].roads.iter();
        let &(next, road) = roads
            .min_by_key(|(next, road)| (u32::from(*road) + days[next.index()], Reverse(*road)))?;
        Some(Leg { from, to: next, days: road, gone: 0 })
    }

    /// The towns after `from` on the shortest way.
    pub fn way(&self, from: TownId, to: TownId) -> impl Iterator<Item = TownId> {
        let days = self.days_from(to);
        let next = move |town: &TownId| self.leg_towards(*town, &days).map(|leg| leg.to);
        std::iter::successors(next(&from), next).take(self.towns.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn leg(from: u16, to: u16, days: u8, gone: u8) -> Leg {
        Leg { from: TownId(from), to: TownId(to), days, gone }
    }

    #[test]
    fn a_large_province_keeps_few_rows_of_days() {
        let size = LARGE as u16 + 1;
        let town = |at: u16| Town {
            name: at.to_string(),
            about: String::new(),
            village: false,
            at: None,
            gold: 0,
            levy: 0,
            roads: [(at + size - 1) % size, (at + 1) % size].map(|next| (TownId(next), 2)).into(),
        };
        let towns = (0..size).map(town).collect();
        let ring = Province::new(String::new(), towns, TownId(0), DefaultStance::default());
        for at in 0..size {
            assert_eq!(ring.days(TownId(at), TownId(0)), 2 * u32::from(at.min(size - at)));
            assert!(ring.distances.recent.lock().unwrap().len() <= RECENT_ROWS);
        }
        assert!(ring.distances.all.get().is_none());
    }

    #[test]
    fn armies_from_both_ends_cross_exactly_once() {
        let crossings = |days| {
            (1..=days).filter(|&gone| leg(0, 1, days, gone).crosses(leg(1, 0, days, gone))).count()
        };
        assert_eq!([1, 2, 3, 4].map(crossings), [1; 4]);
        assert!(!leg(0, 1, 1, 1).crosses(leg(1, 2, 1, 1)));
    }

    #[test]
    fn an_army_that_is_caught_up_on_the_road_is_met() {
        assert!(leg(0, 1, 2, 1).crosses(leg(0, 1, 4, 2)));
        assert!(!leg(0, 1, 3, 1).crosses(leg(0, 1, 3, 2)));
        assert!(!leg(0, 1, 1, 1).crosses(leg(0, 1, 1, 1)));
    }
}

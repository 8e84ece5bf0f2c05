//! What a scenario fixes: the clans, the provinces and the house options.

use serde::{Deserialize, Serialize};

use crate::rules::seam::{Refusal, SideId};
use crate::text::names;

pub const MAX_CLANS: usize = 8;
pub const ARMIES: usize = 3;
pub const ALL_ARMIES: usize = MAX_CLANS * ARMIES;
/// What each Daimyo shares out (R6).
pub const RESOURCES: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ProvinceId(pub u16);

impl ProvinceId {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// Armies are numbered clan by clan, in the scenario's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ArmyId(pub u8);

impl ArmyId {
    pub fn of(clan: SideId) -> [Self; ARMIES] {
        [0, 1, 2].map(|slot| Self(clan.0 * ARMIES as u8 + slot))
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    pub fn clan(self) -> SideId {
        SideId(self.0 / ARMIES as u8)
    }

    /// Its place among its clan's armies, from 0.
    pub fn slot(self) -> usize {
        self.index() % ARMIES
    }
}

/// A set of clans.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clans(u8);

impl Clans {
    pub fn has(self, clan: SideId) -> bool {
        self.0 >> clan.0 & 1 == 1
    }

    pub fn set(&mut self, clan: SideId, member: bool) {
        self.0 = self.0 & !(1 << clan.0) | u8::from(member) << clan.0;
    }

    pub fn without(mut self, clan: SideId) -> Self {
        self.set(clan, false);
        self
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn iter(self) -> impl Iterator<Item = SideId> {
        (0..MAX_CLANS as u8).map(SideId).filter(move |clan| self.has(*clan))
    }
}

impl FromIterator<SideId> for Clans {
    fn from_iter<I: IntoIterator<Item = SideId>>(clans: I) -> Self {
        Self(clans.into_iter().fold(0, |set, clan| set | 1 << clan.0))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Battles {
    Dice,
    Table,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub wall: bool,
    pub strict_orders: bool,
    pub battles: Battles,
    pub tactics: bool,
    pub withdrawal: bool,
    pub force: u32,
    pub resource_force: u32,
    pub provinces_to_win: Option<u32>,
    pub turns: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            wall: true,
            strict_orders: false,
            battles: Battles::Dice,
            tactics: false,
            withdrawal: false,
            force: 10,
            resource_force: 2,
            provinces_to_win: None,
            turns: 14,
        }
    }
}

impl Options {
    /// A refusal for each number that is out of bounds, with the option's name.
    pub fn out_of_bounds(&self) -> Vec<(&'static str, Refusal)> {
        let bounds = [
            ("force", self.force, 1, 1000),
            ("resource_force", self.resource_force, 0, 100),
            ("provinces_to_win", self.provinces_to_win.unwrap_or(1), 1, 5000),
            ("turns", self.turns, 1, 1000),
        ];
        let broken =
            bounds.into_iter().filter(|(_, value, least, most)| !(least..=most).contains(&value));
        let refuse = |name, value: u32, least, most| {
            Refusal::value(
                name,
                &value.to_string(),
                format!("a whole number from {least} to {most}"),
            )
        };
        broken.map(|(name, value, least, most)| (name, refuse(name, value, least, most))).collect()
    }

    /// The Force that an army enters a battle with (R21).
    pub fn entry_force(&self, resources: u32) -> u32 {
        self.force + self.resource_force * resources
    }
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clan {
    pub name: String,
    pub colour: Option<u32>,
    /// The capital first, and then as listed (R6).
    pub provinces: Vec<ProvinceId>,
    pub capital: ProvinceId,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Province {
    pub name: String,
    /// A shorter name for the map.
    pub label: Option<String>,
    pub landmark: Option<Landmark>,
    pub home: Option<SideId>,
    /// In the order that the provinces are listed.
    pub borders: Vec<ProvinceId>,
    pub spot: Option<[i32; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Terrain {
    Mountains,
    Forest,
}

/// A small picture above a province's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Landmark {
    Lake,
    Temple,
    Tower,
}

/// What lies between two groups of provinces (R4).
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Barrier {
    pub name: String,
    pub terrain: Terrain,
    pub sides: [Vec<ProvinceId>; 2],
}

impl Barrier {
    pub fn parts(&self, a: ProvinceId, b: ProvinceId) -> bool {
        let on = |side: usize, province| self.sides[side].binary_search(&province).is_ok();
        on(0, a) && on(1, b) || on(0, b) && on(1, a)
    }
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Land {
    pub name: String,
    pub clans: Vec<Clan>,
    pub provinces: Vec<Province>,
    pub barriers: Vec<Barrier>,
    /// Points of open water, which give the map its coast.
    pub sea: Vec<[i32; 2]>,
}

impl Land {
    pub fn clan(&self, clan: SideId) -> &Clan {
        &self.clans[clan.index()]
    }

    pub fn clan_ids(&self) -> impl Iterator<Item = SideId> + use<> {
        (0..self.clans.len() as u8).map(SideId)
    }

    pub fn province(&self, province: ProvinceId) -> &Province {
        &self.provinces[province.index()]
    }

    pub fn province_ids(&self) -> impl Iterator<Item = ProvinceId> + use<> {
        (0..self.provinces.len() as u16).map(ProvinceId)
    }

    pub fn place(&self, province: ProvinceId) -> &str {
        &self.province(province).name
    }

    pub fn neighbours(&self, province: ProvinceId) -> &[ProvinceId] {
        &self.province(province).borders
    }

    pub fn touches(&self, a: ProvinceId, b: ProvinceId) -> bool {
        self.neighbours(a).binary_search(&b).is_ok()
    }

    /// For each other province that can be reached: the turns that it takes, and the first step.
    pub fn routes(&self, from: ProvinceId) -> Vec<Option<(u16, ProvinceId)>> {
        let mut routes = vec![None; self.provinces.len()];
        let mut queue = Vec::with_capacity(routes.len());
        queue.push(from);
        let mut next = 0;
        while let Some(&here) = queue.get(next) {
            next += 1;
            for &there in self.neighbours(here) {
                if there != from && routes[there.index()].is_none() {
                    let route = routes[here.index()]
                        .map_or((1, there), |(turns, first)| (turns + 1, first));
                    routes[there.index()] = Some(route);
                    queue.push(there);
                }
            }
        }
        routes
    }

    pub fn is_capital(&self, province: ProvinceId) -> bool {
        self.province(province).home.is_some_and(|clan| self.clan(clan).capital == province)
    }

    /// "Lion 1".
    pub fn army(&self, army: ArmyId) -> String {
        format!("{} {}", self.clan(army.clan()).name, army.slot() + 1)
    }

    /// "Lion 1 and Crab 2".
    pub fn armies(&self, armies: impl IntoIterator<Item = ArmyId>) -> String {
        crate::text::list(armies.into_iter().map(|army| self.army(army)))
    }

    pub fn find_province(&self, typed: &str) -> Result<ProvinceId, names::NameError> {
        let named = self.provinces.iter().zip(self.province_ids());
        let spellings = named
            .flat_map(|(it, id)| [Some(&it.name), it.label.as_ref()].map(|name| Some((name?, id))));
        names::find("province", typed, spellings.flatten())
    }
}

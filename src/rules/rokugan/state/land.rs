//! What a scenario fixes: the clans and the provinces.

use serde::{Deserialize, Serialize};

use super::army::{ARMIES, ArmyId};
use super::spellings::{self, Spelling, Spellings};
use crate::rules::kit::chart::Chart;
use crate::rules::kit::graph::{self, Route};
use crate::rules::kit::ids::Id;
use crate::rules::seam::SideId;
use crate::text::glossary::Glossary;
use crate::text::names::NameError;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ProvinceId(pub u16);

impl Id for ProvinceId {
    fn index(self) -> usize {
        usize::from(self.0)
    }

    fn from_index(index: usize) -> Option<Self> {
        index.try_into().ok().map(Self)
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

impl Clan {
    /// Whether it has too few provinces to give each army its own (R6).
    pub fn doubles_up(&self) -> bool {
        self.provinces.len() < ARMIES
    }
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
    pub fn separates(&self, a: ProvinceId, b: ProvinceId) -> bool {
        let on = |side: usize, province| self.sides[side].binary_search(&province).is_ok();
        on(0, a) && on(1, b) || on(0, b) && on(1, a)
    }

    /// The borders across it, from its first side.
    pub fn crossings(&self, land: &Land) -> impl Iterator<Item = (ProvinceId, ProvinceId)> {
        let [near, far] = self.sides.each_ref().map(|side| {
            let mut is_on = vec![false; land.provinces.len()];
            side.iter().for_each(|at| is_on[at.index()] = true);
            is_on
        });
        let borders = |&a: &ProvinceId| land.neighbours(a).iter().map(move |b| (a, *b));
        let all = self.sides[0].iter().flat_map(borders);
        all.filter(move |(a, b)| far[b.index()] || near[b.index()] && far[a.index()])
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
    #[serde(default, skip_serializing_if = "Glossary::is_empty")]
    pub titles: Glossary,
    #[serde(default, skip_serializing_if = "Chart::is_blank")]
    pub(crate) chart: Chart,
    #[serde(skip)]
    pub spellings: Spellings,
}

impl Land {
    pub fn clan(&self, clan: SideId) -> &Clan {
        &self.clans[clan.index()]
    }

    pub fn clan_name(&self, clan: SideId) -> &str {
        &self.clan(clan).name
    }

    /// The capital of an army's clan, where it Returns (R16).
    pub fn capital_of(&self, army: ArmyId) -> ProvinceId {
        self.clan(army.clan()).capital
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

    pub fn province_name(&self, province: ProvinceId) -> &str {
        &self.province(province).name
    }

    pub fn neighbours(&self, province: ProvinceId) -> &[ProvinceId] {
        &self.province(province).borders
    }

    pub fn touches(&self, a: ProvinceId, b: ProvinceId) -> bool {
        self.neighbours(a).binary_search(&b).is_ok()
    }

    /// The shortest way to each province, by its index. A step takes a turn.
    pub fn routes(&self, from: ProvinceId) -> Vec<Option<Route<ProvinceId>>> {
        self.routes_from([from])
    }

    /// The same, from the nearest of several provinces.
    pub fn routes_from(
        &self,
        starts: impl IntoIterator<Item = ProvinceId>,
    ) -> Vec<Option<Route<ProvinceId>>> {
        graph::routes(self.provinces.len(), starts, |here, frontier| {
            for &there in self.neighbours(here) {
                frontier.step_to(there, || true);
            }
        })
    }

    pub fn is_capital(&self, province: ProvinceId) -> bool {
        self.province(province).home.is_some_and(|clan| self.clan(clan).capital == province)
    }

    /// "Lion 1".
    pub fn army_name(&self, army: ArmyId) -> String {
        format!("{} {}", self.clan_name(army.clan()), army.slot() + 1)
    }

    /// Every name and label.
    fn all_spellings(&self) -> impl Iterator<Item = (&Spelling, ProvinceId)> {
        let all = self.spellings.of(&self.provinces).iter().zip(self.province_ids());
        all.flat_map(|((name, label), id)| [name].into_iter().chain(label).map(move |it| (it, id)))
    }

    pub fn find_province(&self, typed: &str) -> Result<ProvinceId, NameError> {
        spellings::find(typed, self.all_spellings())
    }

    /// One of these provinces, by its name and not its label.
    pub fn find_among(&self, typed: &str, among: &[ProvinceId]) -> Result<ProvinceId, NameError> {
        let all = self.spellings.of(&self.provinces);
        spellings::find(typed, among.iter().map(|at| (&all[at.index()].0, *at)))
    }
}

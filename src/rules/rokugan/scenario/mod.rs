//! Reading a scenario file into a [`Land`], and the house options.

mod world;

use std::collections::BTreeSet;

use serde::Deserialize;
use toml::Spanned;

use super::Rokugan;
use super::state::{
    Barrier, Clan, Land, Landmark, MAX_CLANS, Options, Province, ProvinceId, Public, Terrain,
};
use super::text::scenario as errors;
use crate::rules::kit::chart;
use crate::rules::kit::fields::NONE;
use crate::rules::kit::ids::Id;
use crate::rules::kit::scenario::{Bound, Checker, MAX_PLACES, NameIndex, NameRule, Source};
use crate::rules::kit::titles::{self, TitleKeys};
use crate::rules::seam::{Diagnostic, Refusal, SideId};
use crate::rules::skeleton::Setup;
use crate::text::{colour, shorten};

const MAX_NAME_CHARS: usize = 40;
const MAX_BORDERS: usize = 40;
const MAX_BARRIERS: usize = 20;
const MAX_SEA: usize = 200;
/// With more, the rest of the file is not looked at.
const MAX_CLANS_CHECKED: usize = 100;
/// A barrier can have 200,000.
const MAX_GAPS_NAMED: usize = 25;
const CLAN: NameRule = NameRule { what: "clan", max_chars: MAX_NAME_CHARS, reserved: &[NONE] };
const PROVINCE: NameRule = NameRule { what: "province", ..CLAN };

type Name = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    options: Options,
    #[serde(default)]
    titles: TitleKeys,
    clans: Vec<ClanEntry>,
    provinces: Vec<ProvinceEntry>,
    #[serde(default)]
    barriers: Vec<BarrierEntry>,
    #[serde(default)]
    sea: Vec<[i32; 2]>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ClanEntry {
    name: Name,
    capital: Name,
    colour: Option<Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ProvinceEntry {
    name: Name,
    label: Option<String>,
    landmark: Option<Landmark>,
    clan: Option<Name>,
    #[serde(default)]
    borders: Vec<Name>,
    x: Option<i32>,
    y: Option<i32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BarrierEntry {
    name: Name,
    terrain: Terrain,
    sides: [Vec<Name>; 2],
    #[serde(default)]
    gaps: Vec<[Name; 2]>,
}

impl Setup for Rokugan {
    fn open(source: &Source) -> Result<Self, Vec<Diagnostic>> {
        let (file, mut checker) = Checker::read::<File>(source)?;
        checker.options(bounds(&file.options));
        checker.count(("clans", "clans"), file.clans.len(), 2..=MAX_CLANS);
        checker.count(("sea", "points of sea"), file.sea.len(), 0..=MAX_SEA);
        let fits = checker.count(("provinces", "provinces"), file.provinces.len(), 2..=MAX_PLACES)
            & checker.count(("barriers", "barriers"), file.barriers.len(), 0..=MAX_BARRIERS);
        if !fits || !(1..=MAX_CLANS_CHECKED).contains(&file.clans.len()) {
            return Err(checker.give_up());
        }
        let clans = checker.index(CLAN, file.clans.iter().map(|clan| &clan.name));
        let before = checker.found();
        let provinces = checker.index(PROVINCE, file.provinces.iter().map(|it| &it.name));
        let land = LandReader { checker: &mut checker, clans, provinces }.land(&file, before);
        checker.finish()?;
        Ok(Self::blank(Public::new(land, file.options)))
    }

    fn options(&self) -> &Options {
        &self.public.options
    }

    fn set_options(&mut self, options: Options) -> Result<(), Refusal> {
        Bound::check_all(bounds(&options))?;
        self.public.options = options;
        Ok(())
    }
}

fn bounds(options: &Options) -> [Bound; 5] {
    [
        Bound::new("force", options.force, 1..=1000),
        Bound::new("resource_force", options.resource_force, 0..=100),
        Bound::new("provinces_to_win", options.provinces_to_win.unwrap_or(1), 1..=5000),
        Bound::new("turns", options.turns, 1..=1000),
        Bound::new("turns_away", options.turns_away, 1..=1000),
    ]
}

struct LandReader<'a, 'b> {
    checker: &'a mut Checker<'b>,
    clans: NameIndex<'a>,
    provinces: NameIndex<'a>,
}

impl LandReader<'_, '_> {
    /// `before` is the number of errors before the provinces' names were checked.
    fn land(mut self, file: &File, before: usize) -> Land {
        let entries = file.provinces.iter().zip(self.borders(&file.provinces));
        // A province that a broken border cuts off needs no error of its own.
        let has_borders =
            self.checker.found() == before && self.checker.has_read(&["name", "borders"]);
        let is_drawn = self.checker.has_read(&["x", "y"])
            && file.provinces.iter().any(|entry| entry.x.is_some() || entry.y.is_some());
        let mut provinces = Vec::new();
        for (entry, borders) in entries {
            let province = self.province(entry, borders);
            if is_drawn && province.spot.is_none() {
                self.checker.error(&entry.name, errors::no_coordinates(&province.name));
            }
            provinces.push(province);
        }
        let clans = (0..).map(SideId).zip(&file.clans);
        let clans = clans.map(|(id, entry)| self.clan(id, entry, &provinces)).collect();
        let (name, sea) = (self.checker.source.name(), file.sea.clone());
        let spellings = Default::default();
        let titles = titles::read(self.checker, &file.titles, world::TITLES);

        let spot = |it: &ProvinceEntry| it.x.map(f64::from).zip(it.y.map(f64::from));
        let places = file.provinces.iter().map(|entry| (&entry.name, spot(entry)));
        let chart = chart::of_places(self.checker, &self.provinces, places);
        let mut land =
            Land { name, clans, provinces, barriers: Vec::new(), sea, titles, chart, spellings };
        land.barriers = file.barriers.iter().map(|entry| self.barrier(entry, &land)).collect();
        let places = land.provinces.iter().flat_map(|it| it.label.iter().chain([&it.name]));
        let others =
            land.clans.iter().map(|it| &it.name).chain(land.barriers.iter().map(|it| &it.name));
        places.chain(others).for_each(|name| land.titles.keep(name));
        if has_borders {
            self.check_connected(&land, &file.provinces);
        }
        land
    }

    fn find_province(&mut self, name: &Name) -> Option<ProvinceId> {
        self.checker.find(&self.provinces, name).and_then(ProvinceId::from_index)
    }

    /// Each province's neighbours. A border need be listed on one side only.
    fn borders(&mut self, entries: &[ProvinceEntry]) -> Vec<BTreeSet<ProvinceId>> {
        let mut borders = vec![BTreeSet::new(); entries.len()];
        for (entry, here) in entries.iter().zip((0..).map(ProvinceId)) {
            for name in &entry.borders {
                match self.find_province(name) {
                    Some(there) if there == here => {
                        self.checker.error(name, errors::borders_itself(name.get_ref()));
                    }
                    Some(there) => {
                        borders[here.index()].insert(there);
                        borders[there.index()].insert(here);
                    }
                    None => {}
                }
            }
        }
        borders
    }

    fn province(&mut self, entry: &ProvinceEntry, borders: BTreeSet<ProvinceId>) -> Province {
        let name = entry.name.get_ref().trim().to_owned();
        if borders.len() > MAX_BORDERS {
            let error = errors::too_many_borders(&name, borders.len(), MAX_BORDERS);
            self.checker.error(&entry.name, error);
        }
        let home = entry.clan.as_ref().and_then(|clan| self.checker.find(&self.clans, clan));
        Province {
            name,
            label: entry.label.as_ref().map(|label| shorten(label, MAX_NAME_CHARS)),
            landmark: entry.landmark,
            home: home.and_then(SideId::from_index),
            borders: borders.into_iter().collect(),
            spot: entry.x.zip(entry.y).map(<[i32; 2]>::from),
        }
    }

    fn clan(&mut self, id: SideId, entry: &ClanEntry, provinces: &[Province]) -> Clan {
        let name = entry.name.get_ref().trim().to_owned();
        let is_home = |at: &ProvinceId| provinces[at.index()].home == Some(id);
        let capital = self.find_province(&entry.capital);
        if capital.is_some_and(|it| !is_home(&it)) && self.checker.has_read(&["name", "clan"]) {
            let error = errors::foreign_capital(entry.capital.get_ref(), &name);
            self.checker.error(&entry.capital, error);
        }
        let capital = capital.unwrap_or(ProvinceId(0));
        let home = (0..provinces.len()).filter_map(ProvinceId::from_index).filter(is_home);
        Clan {
            name,
            colour: entry.colour.as_ref().and_then(|typed| self.colour(typed)),
            provinces: [capital].into_iter().chain(home.filter(|at| *at != capital)).collect(),
            capital,
        }
    }

    fn colour(&mut self, typed: &Name) -> Option<u32> {
        let digits = typed.get_ref().strip_prefix('#').filter(|digits| digits.len() == 6);
        let code = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let colour = code.or_else(|| colour::parse(typed.get_ref()));
        if colour.is_none() {
            self.checker.error(typed, errors::BAD_COLOUR);
        }
        colour
    }

    /// A side of a barrier lists provinces and whole clans.
    fn side(&mut self, names: &[Name], land: &Land) -> Vec<ProvinceId> {
        let (mut side, mut whole_clans) = (BTreeSet::new(), BTreeSet::new());
        for name in names {
            if let (Some(clan), None) =
                (self.clans.get(name.get_ref()), self.provinces.get(name.get_ref()))
            {
                whole_clans.insert(clan);
            } else {
                side.extend(self.find_province(name));
            }
        }
        side.extend(whole_clans.into_iter().flat_map(|clan| &land.clans[clan].provinces));
        side.into_iter().collect()
    }

    fn barrier(&mut self, entry: &BarrierEntry, land: &Land) -> Barrier {
        let name = shorten(entry.name.get_ref().trim(), MAX_NAME_CHARS);
        let sides = entry.sides.each_ref().map(|side| self.side(side, land));
        let barrier = Barrier { name, terrain: entry.terrain, sides };
        if !self.checker.has_read(&["name", "clan", "borders", "sides", "gaps"]) {
            return barrier;
        }
        let mut gaps = BTreeSet::new();
        for [first, second] in &entry.gaps {
            let (Some(a), Some(b)) = (self.find_province(first), self.find_province(second)) else {
                continue;
            };
            if !barrier.separates(a, b) || !land.touches(a, b) {
                self.checker.error(first, errors::false_gap(land, [a, b], &barrier));
            }
            gaps.extend([(a, b), (b, a)]);
        }
        let unlisted = barrier.crossings(land).filter(|ends| !gaps.contains(ends));
        for (a, b) in unlisted.take(MAX_GAPS_NAMED) {
            self.checker.error(&entry.name, errors::unlisted_gap(land, [a, b], &barrier));
        }
        barrier
    }

    fn check_connected(&mut self, land: &Land, entries: &[ProvinceEntry]) {
        let first = ProvinceId(0);
        let routes = land.routes(first);
        if let Some(at) = land.province_ids().find(|at| routes[at.index()].is_none()) {
            self.checker.error(&entries[at.index()].name, errors::cut_off(land, [first, at]));
        }
    }
}

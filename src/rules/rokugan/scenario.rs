//! Reading a scenario file into a [`Land`].

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use toml::Spanned;

use super::land::{
    Barrier, Clan, Land, Landmark, MAX_CLANS, Options, Province, ProvinceId, Terrain,
};
use crate::rules::kit::scenario::{MAX_PLACES, Source};
use crate::rules::seam::{Diagnostic, SideId};
use crate::text::{names, plain, shorten};

const MAX_NAME_CHARS: usize = 40;
const MAX_BORDERS: usize = 40;
const MAX_BARRIERS: usize = 20;
const MAX_SEA: usize = 200;
/// Each fault costs a search for the name that was meant, and nobody reads more.
const MAX_FAULTS: usize = 30;

type Name = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    options: Options,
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

/// The names of one kind of thing, in the file's order.
struct Index<'a> {
    what: &'static str,
    names: Vec<&'a str>,
    positions: BTreeMap<String, usize>,
}

impl Index<'_> {
    fn get(&self, name: &Name) -> Option<usize> {
        self.positions.get(&key(name.get_ref())).copied()
    }
}

fn key(name: &str) -> String {
    names::fold(name).replace(' ', "")
}

struct Reader<'a> {
    source: &'a Source<'a>,
    faults: Vec<Diagnostic>,
}

pub fn read(source: &Source) -> Result<(Land, Options), Vec<Diagnostic>> {
    let file: File = source.read()?;
    check_sizes(&file)?;
    let mut reader = Reader { source, faults: Vec::new() };
    let clan_names = reader.index("clan", file.clans.iter().map(|clan| &clan.name));
    let places = reader.index("province", file.provinces.iter().map(|province| &province.name));
    let provinces = reader.provinces(&file.provinces, &clan_names, &places);
    let clans = (0..)
        .map(SideId)
        .zip(&file.clans)
        .map(|(id, clan)| reader.clan(id, clan, &provinces, &places));
    let clans = clans.collect();
    let mut land =
        Land { name: source.name(), clans, provinces, barriers: Vec::new(), sea: file.sea };
    land.barriers = file
        .barriers
        .iter()
        .map(|entry| reader.barrier(entry, &land, &clan_names, &places))
        .collect();
    if reader.faults.is_empty() {
        reader.check_connected(&land, &file.provinces);
    }
    let options = file.options;
    for (name, refusal) in options.out_of_bounds() {
        reader.faults.push(Diagnostic::new(
            source.option_line(name),
            plain(&refusal.to_string()),
            "Change that number.",
        ));
    }
    reader.faults.sort_by_key(|fault| fault.line);
    if reader.faults.is_empty() { Ok((land, options)) } else { Err(reader.faults) }
}

fn check_sizes(file: &File) -> Result<(), Vec<Diagnostic>> {
    let sizes = [
        ("clans", file.clans.len(), 2, MAX_CLANS),
        ("provinces", file.provinces.len(), 2, MAX_PLACES),
        ("barriers", file.barriers.len(), 0, MAX_BARRIERS),
        ("points of sea", file.sea.len(), 0, MAX_SEA),
    ];
    let broken =
        sizes.into_iter().filter(|(_, found, least, most)| !(least..=most).contains(&found));
    let fault = |(what, found, least, most)| {
        Diagnostic::new(
            None,
            format!("The number of {what} is {found}."),
            format!("List from {least} to {most}."),
        )
    };
    let faults: Vec<Diagnostic> = broken.map(fault).collect();
    if faults.is_empty() { Ok(()) } else { Err(faults) }
}

impl Reader<'_> {
    fn fault(&mut self, at: &Name, cause: impl Into<String>, mend: impl Into<String>) {
        if self.faults.len() < MAX_FAULTS {
            self.faults.push(self.source.fault(at.span(), cause, mend));
        }
    }

    fn index<'n>(
        &mut self,
        what: &'static str,
        entries: impl Iterator<Item = &'n Name>,
    ) -> Index<'n> {
        let mut index = Index { what, names: Vec::new(), positions: BTreeMap::new() };
        for (position, entry) in entries.enumerate() {
            let name = entry.get_ref().trim();
            if name.is_empty() || name.chars().count() > MAX_NAME_CHARS || key(name) == "none" {
                let cause = format!(
                    "\"{}\" cannot be the name of a {what}.",
                    shorten(name, MAX_NAME_CHARS)
                );
                self.fault(
                    entry,
                    cause,
                    format!("Use 1 to {MAX_NAME_CHARS} characters, and not the word none."),
                );
            } else if *index.positions.entry(key(name)).or_insert(position) != position {
                self.fault(entry, format!("Two {what}s are called {name}."), "Rename one of them.");
            }
            index.names.push(name);
        }
        index
    }

    fn find(&mut self, index: &Index, name: &Name) -> Option<usize> {
        let found = index.get(name);
        if found.is_none() && self.faults.len() < MAX_FAULTS {
            let mend = match names::nearest(name.get_ref(), index.names.iter().copied()) {
                Some(near) => format!("Did you mean {near}?"),
                None => format!("Add it under [[{}s]], or mend the name.", index.what),
            };
            self.fault(
                name,
                format!("There is no {} called \"{}\".", index.what, shorten(name.get_ref(), 60)),
                mend,
            );
        }
        found
    }

    fn province(&mut self, places: &Index, name: &Name) -> Option<ProvinceId> {
        self.find(places, name).map(|position| ProvinceId(position as u16))
    }

    fn provinces(
        &mut self,
        entries: &[ProvinceEntry],
        clans: &Index,
        places: &Index,
    ) -> Vec<Province> {
        let mut borders = vec![Vec::new(); entries.len()];
        for (entry, here) in entries.iter().zip((0..).map(ProvinceId)) {
            for name in &entry.borders {
                match self.province(places, name) {
                    Some(there) if there == here => {
                        self.fault(
                            name,
                            format!("{} borders itself.", name.get_ref()),
                            "Take that border out.",
                        );
                    }
                    Some(there) => {
                        borders[here.index()].push(there);
                        borders[there.index()].push(here);
                    }
                    None => {}
                }
            }
        }
        let drawn = entries.iter().any(|entry| entry.x.is_some() || entry.y.is_some());
        let read = |(entry, mut borders): (&ProvinceEntry, Vec<ProvinceId>)| {
            let name = entry.name.get_ref().trim().to_owned();
            borders.sort();
            borders.dedup();
            if borders.len() > MAX_BORDERS {
                let cause = format!("{name} has {} borders.", borders.len());
                self.fault(&entry.name, cause, format!("Give it at most {MAX_BORDERS}."));
            }
            let spot = entry.x.zip(entry.y).map(<[i32; 2]>::from);
            if drawn && spot.is_none() {
                self.fault(
                    &entry.name,
                    format!("{name} lacks x or y."),
                    "Give both to every province, or to none.",
                );
            }
            let home = entry
                .clan
                .as_ref()
                .and_then(|clan| self.find(clans, clan))
                .map(|clan| SideId(clan as u8));
            let label = entry.label.as_ref().map(|label| shorten(label, MAX_NAME_CHARS));
            Province { name, label, landmark: entry.landmark, home, borders, spot }
        };
        entries.iter().zip(borders).map(read).collect()
    }

    fn clan(
        &mut self,
        id: SideId,
        entry: &ClanEntry,
        provinces: &[Province],
        places: &Index,
    ) -> Clan {
        let name = entry.name.get_ref().trim().to_owned();
        let capital = self.province(places, &entry.capital);
        if capital.is_some_and(|capital| provinces[capital.index()].home != Some(id)) {
            let cause =
                format!("The capital {} is no province of {name}.", entry.capital.get_ref());
            self.fault(
                &entry.capital,
                cause,
                format!("Give it clan = \"{name}\", or choose another capital."),
            );
        }
        let capital = capital.unwrap_or(ProvinceId(0));
        let listed = provinces.iter().zip((0..).map(ProvinceId));
        let others = listed
            .filter(|(province, at)| province.home == Some(id) && *at != capital)
            .map(|(_, at)| at);
        let colour = entry.colour.as_ref().and_then(|typed| {
            let digits = typed.get_ref().strip_prefix('#').filter(|digits| digits.len() == 6);
            let colour = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
            if colour.is_none() {
                self.fault(typed, "That is no colour.", "Write it as \"#0072B2\".");
            }
            colour
        });
        Clan { name, colour, provinces: [capital].into_iter().chain(others).collect(), capital }
    }

    /// A side of a barrier lists provinces and whole clans.
    fn side(
        &mut self,
        entries: &[Name],
        land: &Land,
        clans: &Index,
        places: &Index,
    ) -> Vec<ProvinceId> {
        let mut side = BTreeSet::new();
        let mut whole = [false; MAX_CLANS];
        for name in entries {
            match clans.get(name).filter(|_| places.get(name).is_none()) {
                Some(clan) => whole[clan] = true,
                None => side.extend(self.province(places, name)),
            }
        }
        side.extend(
            land.clans
                .iter()
                .zip(whole)
                .filter(|(_, whole)| *whole)
                .flat_map(|(clan, _)| &clan.provinces),
        );
        side.into_iter().collect()
    }

    fn barrier(
        &mut self,
        entry: &BarrierEntry,
        land: &Land,
        clans: &Index,
        places: &Index,
    ) -> Barrier {
        let name = shorten(entry.name.get_ref().trim(), MAX_NAME_CHARS);
        let sides = entry.sides.each_ref().map(|side| self.side(side, land, clans, places));
        let barrier = Barrier { name, terrain: entry.terrain, sides };
        let mut gaps = BTreeSet::new();
        for [first, second] in &entry.gaps {
            let (Some(a), Some(b)) = (self.province(places, first), self.province(places, second))
            else {
                continue;
            };
            if !barrier.parts(a, b) || !land.touches(a, b) {
                let cause = format!(
                    "{} to {} is no border across {}.",
                    land.place(a),
                    land.place(b),
                    barrier.name
                );
                self.fault(
                    first,
                    cause,
                    "A gap names two provinces that border each other, one from each side.",
                );
            }
            gaps.extend([(a, b), (b, a)]);
        }
        for &a in &barrier.sides[0] {
            for &b in land
                .neighbours(a)
                .iter()
                .filter(|b| barrier.parts(a, **b) && !gaps.contains(&(a, **b)))
            {
                let cause =
                    format!("{} borders {} across {}.", land.place(a), land.place(b), barrier.name);
                self.fault(&entry.name, cause, "Take that border out, or list it under gaps.");
            }
        }
        barrier
    }

    fn check_connected(&mut self, land: &Land, entries: &[ProvinceEntry]) {
        let reached = land.routes(ProvinceId(0));
        let cut_off = land.province_ids().find(|at| at.0 > 0 && reached[at.index()].is_none());
        if let Some(at) = cut_off {
            let cause = format!(
                "No army could march from {} to {}.",
                land.place(ProvinceId(0)),
                land.place(at)
            );
            self.fault(&entries[at.index()].name, cause, "Add a border that joins them.");
        }
    }
}

/// What was read. It names no province, since Warlords see it too (R3).
pub fn summary(land: &Land) -> Vec<String> {
    let borders = land.provinces.iter().map(|province| province.borders.len()).sum::<usize>() / 2;
    let clans = land.clans.iter().map(|clan| format!("{} ({})", clan.name, clan.provinces.len()));
    vec![
        format!(
            "{} provinces with {}.",
            land.provinces.len(),
            crate::text::count(borders, "border")
        ),
        format!("{} clans, with their provinces: {}.", land.clans.len(), crate::text::list(clans)),
    ]
}

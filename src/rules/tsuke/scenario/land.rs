//! A scenario's towns and roads.

use super::file::{File, RoadEntry, TownEntry};
use super::values;
use crate::rules::kit::chart;
use crate::rules::kit::scenario::{Checker, NameIndex};
use crate::rules::tsuke::state::{Province, Town, TownId};
use crate::rules::tsuke::text::scenario as errors;

const MAX_ROAD_DAYS: u32 = 100;
/// Coordinates are kept as whole numbers of hundredths.
const UNITS_PER_COORDINATE: f64 = 100.0;

pub fn province(checker: &mut Checker, file: &File, index: &NameIndex) -> Province {
    let mut towns: Vec<Town> = file.towns.iter().map(|entry| town(checker, entry)).collect();
    let is_drawn = file.towns.iter().any(|entry| entry.x.is_some() || entry.y.is_some());
    if is_drawn && checker.has_read(&["x", "y"]) {
        for (entry, _) in file.towns.iter().zip(&towns).filter(|(_, town)| town.at.is_none()) {
            checker.error(&entry.name, errors::no_coordinates(entry.name.get_ref()));
        }
    }
    let built = file.roads.iter().filter_map(|it| add_road(checker, it, index, &mut towns)).count();
    towns.iter_mut().for_each(|town| town.roads.sort_unstable());
    let mut land = Province::new(checker.source.name(), towns, capital(checker, file), file.stance);
    let places = file.towns.iter().map(|entry| (&entry.name, entry.x.zip(entry.y)));
    land.chart = chart::of_places(checker, index, places);
    // A town that a broken road cuts off needs no error of its own.
    if built == file.roads.len() && checker.has_read(&["roads"]) {
        let days = land.days_from(land.capital);
        for (entry, _) in
            file.towns.iter().zip(days.iter()).filter(|(_, days)| **days == Province::FAR)
        {
            let problem = errors::unreachable_town(entry.name.get_ref(), &land[land.capital].name);
            checker.error(&entry.name, problem);
        }
    }
    land
}

fn town(checker: &mut Checker, entry: &TownEntry) -> Town {
    let at = entry.x.zip(entry.y).filter(|(x, y)| x.abs() <= 1e6 && y.abs() <= 1e6);
    let stored = |coordinate: f64| (coordinate * UNITS_PER_COORDINATE) as i32;
    Town {
        name: entry.name.get_ref().trim().to_owned(),
        about: entry.about.trim().to_owned(),
        village: entry.village,
        at: at.map(|(x, y)| (stored(x), stored(y))),
        gold: values::amount(checker, "gold", &entry.gold),
        levy: values::amount(checker, "levy", &entry.levy),
        roads: Vec::new(),
    }
}

/// Joins two towns, unless the entry does not name a new pair.
fn add_road(
    checker: &mut Checker,
    road: &RoadEntry,
    index: &NameIndex,
    towns: &mut [Town],
) -> Option<()> {
    let days = road.days.as_ref().map_or(1, |it| checker.number("days", it, 1..=MAX_ROAD_DAYS));
    let [a, b] = road.between.get_ref().as_slice() else {
        checker.error(&road.between, errors::ROAD_ENDS);
        return None;
    };
    let (a, b) = checker.find(index, a).zip(checker.find(index, b))?;
    let problem = if a == b {
        errors::road_to_itself(&towns[a].name)
    } else if towns[a].roads.iter().any(|(next, _)| next.index() == b) {
        errors::second_road(&towns[a].name, &towns[b].name)
    } else {
        towns[a].roads.push((TownId(b as u16), days as u8));
        towns[b].roads.push((TownId(a as u16), days as u8));
        return Some(());
    };
    checker.error(&road.between, problem);
    None
}

fn capital(checker: &mut Checker, file: &File) -> TownId {
    let mut capitals = file.towns.iter().zip(0..).filter(|(town, _)| town.capital);
    let Some((first, at)) = capitals.next() else {
        if checker.has_read(&["capital"]) {
            checker.error_in("towns", errors::NO_CAPITAL);
        }
        return TownId(0);
    };
    for (second, _) in capitals {
        let problem = errors::second_capital(second.name.get_ref(), first.name.get_ref());
        checker.error(&second.name, problem);
    }
    TownId(at)
}

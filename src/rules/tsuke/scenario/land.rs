//! A scenario's towns and roads.

use super::file::{File, TownEntry};
use super::{Index, Reader};
use crate::rules::seam::Diagnostic;
use crate::rules::tsuke::model::{Province, Town, TownId};

const MAX_ROAD_DAYS: u32 = 100;
/// Coordinates are kept as whole numbers of hundredths.
const FINENESS: f64 = 100.0;

impl Reader<'_> {
    pub(super) fn province(&mut self, file: &File, index: &Index) -> Province {
        let is_drawn = file.towns.iter().any(|town| town.x.is_some() || town.y.is_some());
        let mut towns: Vec<Town> =
            file.towns.iter().map(|entry| self.town(entry, is_drawn)).collect();
        let faults = self.faults.len();
        for road in &file.roads {
            let days = self.number("days", road.days.as_ref(), 1..=MAX_ROAD_DAYS, 1) as u8;
            let [a, b] = road.between.get_ref().as_slice() else {
                self.fault(
                    road.between.span(),
                    "A road joins two towns.",
                    "Write between = [\"One\", \"Other\"].",
                );
                continue;
            };
            let (Some(a), Some(b)) = (self.find(index, a), self.find(index, b)) else { continue };
            if a == b {
                self.fault(
                    road.between.span(),
                    format!("This road leads from {} to itself.", towns[a].name),
                    "Name another town.",
                );
            } else if towns[a].roads.iter().any(|(next, _)| next.index() == b) {
                let cause = format!(
                    "There is already a road between {} and {}.",
                    towns[a].name, towns[b].name
                );
                self.fault(road.between.span(), cause, "Take one of them out.");
            } else {
                towns[a].roads.push((TownId(b as u16), days));
                towns[b].roads.push((TownId(a as u16), days));
            }
        }
        let roads_are_sound = self.faults.len() == faults;
        towns.iter_mut().for_each(|town| town.roads.sort_unstable());
        let land = Province::new(self.source.name(), towns, self.capital(file), file.stance);
        for (entry, days) in file.towns.iter().zip(land.days_from(land.capital)) {
            if *days == Province::FAR && roads_are_sound {
                let cause = format!(
                    "{} cannot be reached from {}.",
                    entry.name.get_ref(),
                    land[land.capital].name
                );
                self.fault(entry.name.span(), cause, "Add a road to it.");
            }
        }
        land
    }

    fn town(&mut self, entry: &TownEntry, is_drawn: bool) -> Town {
        let at = entry.x.zip(entry.y).filter(|(x, y)| x.abs() <= 1e6 && y.abs() <= 1e6);
        if is_drawn && at.is_none() {
            let cause =
                format!("{} needs an x and a y, each within a million of 0.", entry.name.get_ref());
            self.fault(entry.name.span(), cause, "Give every town coordinates, or none.");
        }
        Town {
            name: entry.name.get_ref().trim().to_owned(),
            about: entry.about.trim().to_owned(),
            village: entry.village,
            at: at.map(|(x, y)| ((x * FINENESS) as i32, (y * FINENESS) as i32)),
            gold: self.amount("gold", entry.gold.as_ref()),
            levy: self.amount("levy", entry.levy.as_ref()),
            roads: Vec::new(),
        }
    }

    fn capital(&mut self, file: &File) -> TownId {
        let mut capitals = file.towns.iter().zip(0..).filter(|(town, _)| town.capital);
        let Some((first, at)) = capitals.next() else {
            self.faults.push(Diagnostic::new(
                None,
                "No town is the capital.",
                "Add capital = true to one of the [[towns]].",
            ));
            return TownId(0);
        };
        for (second, _) in capitals {
            let cause = format!(
                "{} is a second capital, after {}.",
                second.name.get_ref(),
                first.name.get_ref()
            );
            self.fault(second.name.span(), cause, "Keep capital = true on one of them.");
        }
        TownId(at)
    }
}

//! Ways over the map, whoever owns it.

use std::collections::VecDeque;

use super::map::{Map, Rivers, Sector, Terrain};
use crate::rules::kit::graph::{self, Route};
use crate::rules::kit::ids::Id;

/// The distance to a sector that cannot be reached.
pub const FAR: u16 = u16::MAX;

/// How many steps away each sector is.
pub struct Steps(Vec<Option<Route<Sector>>>);

impl Steps {
    pub fn to(&self, sector: Sector) -> u16 {
        self.0.get(sector.index()).copied().flatten().map_or(FAR, |route| route.steps)
    }
}

/// For each sector, the nearest of some others as the crow flies.
pub struct Nearest(Vec<Option<Sector>>);

impl Nearest {
    pub fn to(&self, sector: Sector) -> Option<Sector> {
        self.0.get(sector.index()).copied().flatten()
    }
}

impl Map {
    /// Of sources that are equally near, the first listed counts.
    pub fn nearest(&self, sources: impl IntoIterator<Item = Sector>) -> Nearest {
        let mut queue: VecDeque<Sector> = sources.into_iter().collect();
        let mut nearest = vec![None; self.size()];
        queue.iter().for_each(|source| nearest[source.index()] = Some(*source));
        while let Some(from) = queue.pop_front() {
            for near in self.around(from) {
                if nearest[near.index()].is_none() {
                    nearest[near.index()] = nearest[from.index()];
                    queue.push_back(near);
                }
            }
        }
        Nearest(nearest)
    }

    /// Visits the land beside a sector, and the land beyond each neighbour that `passes`.
    pub fn each_step(
        &self,
        from: Sector,
        passes: impl Fn(Sector) -> bool,
        mut visit: impl FnMut(Sector),
    ) {
        for near in self.around(from) {
            if self.terrain(near).is_land() {
                visit(near);
            } else if passes(near) {
                self.around(near)
                    .filter(|far| *far != from && self.terrain(*far).is_land())
                    .for_each(&mut visit);
            }
        }
    }

    /// Each sector's steps from the nearest of `sources`, through land that is `open`.
    pub fn steps_from(
        &self,
        sources: impl IntoIterator<Item = Sector>,
        passes: impl Fn(Sector) -> bool,
        open: impl Fn(Sector) -> bool,
    ) -> Steps {
        Steps(graph::routes(self.size(), sources, |from, frontier| {
            self.each_step(from, &passes, |sector| frontier.step_to(sector, || open(sector)));
        }))
    }

    /// The steps over land from a sector, with or without crossing rivers.
    pub fn overland(&self, from: Sector, rivers: Rivers) -> Steps {
        let passes = |over| rivers == Rivers::Fordable && self.terrain(over) == Terrain::River;
        self.steps_from([from], passes, |_| true)
    }

    /// For each capital, the first capital that it can reach.
    pub fn linked_capitals(&self, rivers: Rivers) -> Vec<Sector> {
        let mut regions: Vec<(Sector, Steps)> = Vec::new();
        let link = |capital: Sector| {
            let known =
                regions.iter().find(|(_, steps)| steps.to(capital) != FAR).map(|(first, _)| *first);
            known.unwrap_or_else(|| {
                regions.push((capital, self.overland(capital, rivers)));
                capital
            })
        };
        self.all(Terrain::Capital).map(link).collect()
    }

    /// Each river, as the sectors that it runs through.
    pub fn rivers(&self) -> Vec<Vec<Sector>> {
        let (mut rivers, mut seen) = (Vec::new(), vec![false; self.size()]);
        for spring in self.all(Terrain::River) {
            let (mut river, mut open) = (Vec::new(), vec![spring]);
            while let Some(sector) = open.pop() {
                if self.terrain(sector) == Terrain::River
                    && !std::mem::replace(&mut seen[sector.index()], true)
                {
                    river.push(sector);
                    open.extend(self.around(sector));
                }
            }
            rivers.extend((!river.is_empty()).then_some(river));
        }
        rivers
    }
}

//! What borders what, once rivers and mountains are counted (S7, S16).

use std::collections::VecDeque;

use super::hold::Hold;
use super::map::{Map, Sector, Terrain, sectors_in};
use super::war::War;

/// The highest roll that passes a river.
pub const FORD: u8 = 3;
/// The distance to a sector that cannot be reached.
pub const FAR: u16 = u16::MAX;

impl War {
    /// Whether `hold` is that Hold, and not under Bend Will.
    pub fn has_ability(&self, hold: Hold, of: Hold) -> bool {
        hold == of && !self.is_bent(hold)
    }

    /// Whether the ability of `keeper` works against `hold` in this sector.
    pub fn hinders(&self, keeper: Hold, hold: Hold, sector: Sector) -> bool {
        self.map.ground(sector) == Some(keeper) && self.is_enemy(hold, keeper)
    }

    /// Whether a Hold passes this river or mountain; `low` is a roll of 1 to 3.
    pub fn passes(&self, hold: Hold, over: Sector, low: bool) -> bool {
        let freely = |native: Hold| {
            self.has_ability(hold, native) && self.map.ground(over) == Some(native)
                || self[hold].unbound && !self.is_bent(hold)
                || self.turn.shadow && self.turn.hold == hold
        };
        match self.map.terrain(over) {
            Terrain::River => {
                !self.hinders(Hold::Haafingar, hold, over) && (low || freely(Hold::Eastmarch))
            }
            Terrain::Mountain => freely(Hold::Winterhold),
            _ => false,
        }
    }

    /// Visits the land that counts as bordering a sector, some of it more than once.
    pub fn each_bordering(&self, hold: Hold, from: Sector, low: bool, visit: impl FnMut(Sector)) {
        self.map.each_step(from, |over| self.passes(hold, over, low), visit);
    }

    /// In reading order.
    pub fn bordering(&self, hold: Hold, from: Sector, low: bool) -> Vec<Sector> {
        let mut found = Vec::new();
        self.each_bordering(hold, from, low, |sector| found.push(sector));
        found.sort();
        found.dedup();
        found
    }

    /// All the land, unclaimed or another's, that borders a Hold's own, in reading order.
    pub fn frontier(&self, hold: Hold, low: bool) -> Vec<Sector> {
        let mut found = vec![0; self.map.size().div_ceil(64)];
        for own in self.map.land_of(hold) {
            self.each_bordering(hold, own, low, |sector| {
                found[sector.index() / 64] |= 1 << (sector.index() % 64)
            });
        }
        sectors_in(found).filter(|sector| !self.owns(hold, *sector)).collect()
    }

    /// The Pale lets only one enemy Leader into its home ground.
    pub fn may_stand(&self, hold: Hold, leader: u8, at: Sector) -> bool {
        let intrudes = |other: Hold| {
            self[other].afield().any(|(index, at)| {
                (other, index) != (hold, leader) && self.hinders(Hold::Pale, other, at)
            })
        };
        !self.hinders(Hold::Pale, hold, at) || !self.playing().any(intrudes)
    }

    /// S16: no new mountain or river may border a capital or cut it off.
    pub fn may_block(&self, earlier: &[Sector], sector: Sector, terrain: Terrain) -> bool {
        if self.map.is_beside(sector, Terrain::Capital) {
            return false;
        }
        let mut after = self.map.clone();
        for &blocked in earlier.iter().chain([&sector]) {
            after.set_terrain(blocked, terrain);
        }
        [false, true]
            .into_iter()
            .all(|fording| after.linked_capitals(fording) == self.map.linked_capitals(fording))
    }
}

impl Map {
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
        let mut steps = vec![FAR; self.size()];
        let mut queue: VecDeque<Sector> =
            sources.into_iter().filter(|source| source.index() < self.size()).collect();
        for source in &queue {
            steps[source.index()] = 0;
        }
        while let Some(from) = queue.pop_front() {
            let next = steps[from.index()] + 1;
            self.each_step(from, &passes, |sector| {
                if steps[sector.index()] == FAR && open(sector) {
                    steps[sector.index()] = next;
                    queue.push_back(sector);
                }
            });
        }
        Steps(steps)
    }

    /// The steps over land from a sector, with or without crossing rivers.
    pub fn overland(&self, from: Sector, fording: bool) -> Steps {
        self.steps_from([from], |over| fording && self.terrain(over) == Terrain::River, |_| true)
    }

    /// For each capital, the first capital that it can reach.
    pub fn linked_capitals(&self, fording: bool) -> Vec<Sector> {
        let mut regions: Vec<(Sector, Steps)> = Vec::new();
        let link = |capital: Sector| {
            let known =
                regions.iter().find(|(_, steps)| steps.to(capital) != FAR).map(|(first, _)| *first);
            known.unwrap_or_else(|| {
                regions.push((capital, self.overland(capital, fording)));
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

pub struct Steps(Vec<u16>);

impl Steps {
    pub fn to(&self, sector: Sector) -> u16 {
        self.0.get(sector.index()).copied().unwrap_or(FAR)
    }
}

//! Where each of the nine ultimates can strike (S16).

use super::blocking::blockable;
use super::hold::{Hold, Holds};
use super::map::{Sector, Terrain};
use super::war::War;
use crate::rules::kit::ids::Id;

/// Whether it has rested, and the turn is its own and has had no action yet.
pub fn ultimate_is_due(war: &War) -> bool {
    war[war.turn.hold].cooldown == 0 && war.turn.acted.is_empty() && war.turn.bender.is_none()
}

/// The sectors that the Pale's ultimate would empty.
pub fn intruders(war: &War) -> Vec<Sector> {
    let mut grounds = war.entered(Hold::Pale);
    grounds.set(Hold::Pale, true);
    let leaders =
        war.enemies(Hold::Pale).flat_map(|enemy| war[enemy].leaders_on_map()).map(|(_, at)| at);
    let mut sectors: Vec<Sector> =
        leaders.filter(|at| lies_in(war, *at, grounds) && !war.is_capital(*at)).collect();
    sectors.sort();
    sectors.dedup();
    sectors
}

fn lies_in(war: &War, sector: Sector, grounds: Holds) -> bool {
    war.map.ground(sector).is_some_and(|ground| grounds.has(ground))
}

/// The sectors that Eastmarch's ultimate would wash clear.
pub fn riverbanks(war: &War, entered: Holds) -> impl Iterator<Item = Sector> + '_ {
    let bank =
        move |at: &Sector| lies_in(war, *at, entered) && war.map.is_beside(*at, Terrain::River);
    war.map.sectors().filter(bank).filter(|at| !war.is_capital(*at))
}

/// Tells whether a sector lies along a river that the Hold borders, and that runs by all `chosen`.
fn along_river<'a>(war: &'a War, chosen: &[Sector]) -> impl Fn(Sector) -> bool + use<'a> {
    let mut is_water = vec![false; war.map.size()];
    for river in war.map.rivers() {
        let banks = || river.iter().flat_map(|at| war.map.around(*at));
        if banks().any(|bank| war.owns(war.turn.hold, bank))
            && chosen.iter().all(|at| banks().any(|bank| bank == *at))
        {
            river.iter().for_each(|at| is_water[at.index()] = true);
        }
    }
    move |sector| war.map.around(sector).any(|near| is_water[near.index()])
}

/// The sectors that the ultimate could choose, each taken alone.
pub fn ultimate_pool(war: &War, entered: Holds) -> Vec<Sector> {
    let (hold, map) = (war.turn.hold, &war.map);
    let open =
        map.sectors().filter(|at| map.is_unclaimed(*at) && map.terrain(*at) != Terrain::Throat);
    match hold {
        Hold::Haafingar => {
            let is_along = along_river(war, &[]);
            open.filter(|at| is_along(*at)).collect()
        }
        Hold::Hjaalmarch => open.filter(|at| lies_in(war, *at, entered)).collect(),
        Hold::Whiterun => open
            .filter(|at| map.ground(*at) == Some(hold) && map.terrain(*at) == Terrain::Land)
            .collect(),
        Hold::Falkreath => {
            let inside = |at: Sector| {
                map.around(at).filter(|near| map.ground(*near) == map.ground(at)).count() == 6
            };
            open.filter(|at| lies_in(war, *at, entered) && !inside(*at)).collect()
        }
        Hold::Eastmarch => {
            riverbanks(war, entered).filter(|at| map.terrain(*at) != Terrain::Throat).collect()
        }
        Hold::Reach | Hold::Pale | Hold::Winterhold | Hold::Rift => Vec::new(),
    }
}

/// Tells whether the ultimate may choose a sector along with those chosen so far.
pub fn ultimate_allows<'a>(war: &'a War, chosen: &'a [Sector]) -> Box<dyn Fn(Sector) -> bool + 'a> {
    match war.turn.hold {
        Hold::Haafingar => Box::new(along_river(war, chosen)),
        Hold::Whiterun => Box::new(blockable(&war.map, chosen, Terrain::Mountain)),
        Hold::Falkreath => {
            Box::new(|sector| chosen.iter().all(|at| war.map.ground(*at) == war.map.ground(sector)))
        }
        _ => Box::new(|_| true),
    }
}

/// How many sectors the ultimate may choose.
pub fn ultimate_limit(war: &War) -> usize {
    match war.turn.hold {
        Hold::Whiterun => 5,
        Hold::Haafingar | Hold::Falkreath => 3,
        Hold::Hjaalmarch => 2,
        _ => 1,
    }
}

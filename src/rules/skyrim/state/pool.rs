//! Which sectors may be chosen for a move, an ultimate or a power, and how many.

use super::building::may_place_castle;
use super::map::{Rivers, Sector, Terrain};
use super::movement::{MoveTotal, claimable, may_claim};
use super::passage::{each_bordering, frontier};
use super::routes::FAR;
use super::turn::Purpose;
use super::ultimate::{ultimate_allows, ultimate_limit, ultimate_pool};
use super::war::War;

/// The sectors that could be chosen for a purpose, each taken alone.
pub fn pool(war: &War, purpose: Purpose) -> Vec<Sector> {
    let (hold, map) = (war.turn.hold, &war.map);
    let all = |fit: &dyn Fn(Sector) -> bool| map.sectors().filter(|sector| fit(*sector)).collect();
    let exposed = |sector: Sector| {
        map.owner(sector).is_some_and(|owner| owner != hold) && !war.is_capital(sector)
    };
    match purpose {
        Purpose::Move(roll) => claimable(war, roll.die()),
        Purpose::Sprint { die } => all(&|sector| may_claim(war, sector, die)),
        Purpose::Ultimate(entered) => ultimate_pool(war, entered),
        Purpose::Steed => {
            map.land_of(hold).filter(|sector| may_place_castle(war, *sector)).collect()
        }
        Purpose::Thief => {
            let loot = |at: &Sector| {
                war.enemy_at(hold, *at).is_some()
                    && exposed(*at)
                    && map.terrain(*at) != Terrain::Throat
            };
            frontier(war, hold, Rivers::Barred).into_iter().filter(loot).collect()
        }
        Purpose::Marked => all(&|sector| war.enemy_at(hold, sector).is_some()),
        Purpose::Force => {
            map.land_of(hold).filter(|sector| map.around(*sector).any(exposed)).collect()
        }
        Purpose::Dragon { .. } => {
            all(&|sector| map.terrain(sector).is_land() && !war.is_capital(sector))
        }
        Purpose::Capital => {
            let steps = map.overland(war[hold].capital, Rivers::Fordable);
            let free = |at: Sector| {
                map.terrain(at) == Terrain::Land && map.owner(at).is_none_or(|owner| owner == hold)
            };
            all(&|sector| {
                map.ground(sector) == Some(hold) && free(sector) && steps.to(sector) != FAR
            })
        }
    }
}

/// Tells whether a sector of the pool may follow those chosen so far. Making the test can take a
/// search of the map, and using it takes little.
pub fn may_follow<'a>(
    war: &'a War,
    purpose: Purpose,
    chosen: &'a [Sector],
) -> impl Fn(Sector) -> bool {
    let hold = war.turn.hold;
    let fits: Box<dyn Fn(Sector) -> bool> = match purpose {
        Purpose::Sprint { die } => Box::new(move |sector| {
            let mut linked = false;
            let link = |near| chosen.last().map_or(war.owns(hold, near), |last| *last == near);
            each_bordering(war, hold, sector, Rivers::on_roll(die), |near| linked |= link(near));
            linked
        }),
        Purpose::Ultimate(_) => ultimate_allows(war, chosen),
        _ => Box::new(|_| true),
    };
    move |sector| !chosen.contains(&sector) && fits(sector)
}

/// How many sectors may be chosen, if these are among them.
pub fn limit(war: &War, purpose: Purpose, chosen: &[Sector]) -> usize {
    match purpose {
        Purpose::Move(roll) => MoveTotal::of(war, roll, chosen).sectors(),
        Purpose::Sprint { die } => usize::from(die) + usize::from(war[war.turn.hold].fury),
        Purpose::Ultimate(_) => ultimate_limit(war),
        Purpose::Thief => 3,
        Purpose::Steed
        | Purpose::Marked
        | Purpose::Force
        | Purpose::Dragon { .. }
        | Purpose::Capital => 1,
    }
}

//! Whether a player's choice of sectors fits its purpose.

use super::illegal::{Illegal, IllegalSectors};
use crate::rules::skyrim::state::passage::frontier;
use crate::rules::skyrim::state::pool::{limit, may_follow, pool};
use crate::rules::skyrim::state::worth::ranked;
use crate::rules::skyrim::state::{Proposal, Purpose, Rivers, Sector, Terrain, War};

/// With no sectors, it asks only whether any would do.
pub fn check_sectors(war: &War, purpose: Purpose, sectors: &[Sector]) -> Result<(), Illegal> {
    let refuse = |why| Err(Illegal::Sectors { hold: war.turn.hold, purpose, why });
    let pool = pool(war, purpose);
    if sectors.is_empty() && !pool.iter().copied().any(may_follow(war, purpose, &[])) {
        return refuse(IllegalSectors::NoneFits);
    }
    let limit = limit(war, purpose, sectors);
    if sectors.len() > limit {
        return refuse(IllegalSectors::TooMany { limit, named: sectors.len() });
    }
    for (index, &sector) in sectors.iter().enumerate() {
        if sectors[..index].contains(&sector) {
            return refuse(IllegalSectors::Twice(sector));
        }
        if !pool.contains(&sector) || !may_follow(war, purpose, &sectors[..index])(sector) {
            return refuse(why_unfit(war, purpose, sector));
        }
    }
    Ok(())
}

/// The sectors that [`check_sectors`] would take after these picks, the best first.
pub fn next_picks<'a>(war: &'a War, proposal: &'a Proposal) -> impl Iterator<Item = Sector> {
    let (purpose, picks) = (proposal.purpose, proposal.picks());
    let follows = may_follow(war, purpose, picks);
    ranked(war, purpose, proposal.toward).into_iter().filter(move |sector| {
        limit(war, purpose, &[picks, &[*sector]].concat()) > picks.len() && follows(*sector)
    })
}

fn why_unfit(war: &War, purpose: Purpose, sector: Sector) -> IllegalSectors {
    let die = match purpose {
        Purpose::Move(roll) if war.map.is_unclaimed(sector) => roll.die(),
        _ => return IllegalSectors::Unfit(sector),
    };
    let (hold, is_throat) = (war.turn.hold, war.map.terrain(sector) == Terrain::Throat);
    if is_throat && war[hold].sent_dragon {
        IllegalSectors::ThroatForbidden
    } else if is_throat && die < 6 {
        IllegalSectors::ThroatNeedsSix { die }
    } else if frontier(war, hold, Rivers::Fordable).contains(&sector) {
        IllegalSectors::AcrossRiver { sector, die }
    } else {
        IllegalSectors::Unfit(sector)
    }
}

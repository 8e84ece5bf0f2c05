//! When an ultimate may be used, and the ride that two of them give (S16).

use super::illegal::{Illegal, IllegalUltimate};
use super::sectors::check_sectors;
use crate::rules::skyrim::state::passage::may_stand;
use crate::rules::skyrim::state::ultimate::{intruders, ultimate_is_due};
use crate::rules::skyrim::state::{Hold, Purpose, Sector, Unit, War};

pub fn check_ultimate(war: &War, sectors: &[Sector]) -> Result<(), Illegal> {
    let (hold, refuse) = (war.turn.hold, |why| Err(Illegal::Ultimate(why)));
    if let turns @ 1.. = war[hold].cooldown {
        return refuse(IllegalUltimate::Resting { turns });
    }
    if !ultimate_is_due(war) {
        return refuse(IllegalUltimate::TooLate);
    }
    match hold {
        Hold::Reach | Hold::Pale | Hold::Winterhold if !sectors.is_empty() => {
            refuse(IllegalUltimate::TakesNoSectors)
        }
        Hold::Pale if intruders(war).is_empty() => refuse(IllegalUltimate::NoIntruders),
        Hold::Winterhold if war[hold].unbound => refuse(IllegalUltimate::AlreadyPassing),
        Hold::Reach | Hold::Pale | Hold::Winterhold => Ok(()),
        Hold::Rift => check_rides(war, sectors).map_err(Illegal::Ultimate),
        Hold::Haafingar | Hold::Hjaalmarch | Hold::Whiterun | Hold::Falkreath | Hold::Eastmarch => {
            check_sectors(war, Purpose::Ultimate(war.entered(hold)), sectors)
        }
    }
}

/// Whether the Leaders on the map may ride to these sectors, one after the other.
fn check_rides(war: &War, sectors: &[Sector]) -> Result<(), IllegalUltimate> {
    let hold = war.turn.hold;
    let leaders = war[hold].leaders_on_map().count();
    if leaders < sectors.len().max(1) {
        return Err(IllegalUltimate::TooFewLeaders(leaders));
    }
    let mut after = war.clone();
    for ((index, _), &to) in war[hold].leaders_on_map().zip(sectors) {
        check_destination(&after, index, to)?;
        after[hold].put_leader(index, to);
    }
    Ok(())
}

fn check_destination(war: &War, leader: u8, to: Sector) -> Result<(), IllegalUltimate> {
    let (hold, only) = (war.turn.hold, &war.turn.ride_to);
    if !only.is_empty() && !only.contains(&to) {
        Err(IllegalUltimate::RideOnlyTo(only.clone()))
    } else if !war.owns(hold, to) {
        Err(IllegalUltimate::NotYours(to))
    } else if !may_stand(war, hold, leader, to) {
        Err(IllegalUltimate::PaleIsFull)
    } else {
        Ok(())
    }
}

/// The Leader who would ride.
pub fn plan_ride(war: &War, leader: Option<u8>, to: Sector) -> Result<u8, Illegal> {
    let fits = |index: &u8| {
        war.place_of(Unit::Leader(*index)).is_some() && leader.is_none_or(|named| named == *index)
    };
    let index = war
        .turn
        .riders
        .iter()
        .copied()
        .find(fits)
        .ok_or(Illegal::Ultimate(IllegalUltimate::NoRide))?;
    check_destination(war, index, to).map_err(Illegal::Ultimate)?;
    Ok(index)
}

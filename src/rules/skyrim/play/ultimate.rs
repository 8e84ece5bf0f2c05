//! What the nine ultimates do (S16).

use super::audience::{report, tell_all};
use super::land::{lay_waste, reshape, seize};
use crate::rules::skeleton::Resolution;
use crate::rules::skyrim::event::{ActionEvent, Clearing, Event, PowerEvent};
use crate::rules::skyrim::state::ultimate::{intruders, riverbanks};
use crate::rules::skyrim::state::{Hold, Purpose, Sector, Terrain, War};

/// Does all of an ultimate that comes before sectors are chosen. If some must be, it says what for.
pub fn use_ultimate(
    war: &mut War,
    sectors: &[Sector],
    res: &mut Resolution<Event>,
) -> Option<Purpose> {
    let hold = war.turn.hold;
    let entered = war.entered(hold);
    war[hold].cooldown = war.options.ultimate_rest;
    war.turn.ultimate_used = true;
    tell_all(res, || PowerEvent::UltimateUsed(hold));
    match hold {
        Hold::Reach => {}
        Hold::Winterhold => war[hold].unbound = true,
        Hold::Pale => lay_waste(war, Clearing::PaleUltimate, intruders(war), res),
        Hold::Rift => {
            war.turn.riders = war[hold].leaders_on_map().map(|(index, _)| index).collect();
            for (index, to) in war.turn.riders.clone().into_iter().zip(sectors) {
                ride(war, index, *to, res);
            }
        }
        Hold::Eastmarch => {
            lay_waste(war, Clearing::EastmarchUltimate, riverbanks(war, entered).collect(), res);
            return Some(Purpose::Ultimate(entered));
        }
        Hold::Haafingar | Hold::Hjaalmarch | Hold::Whiterun | Hold::Falkreath => {
            return Some(Purpose::Ultimate(entered));
        }
    }
    None
}

pub fn finish_ultimate(war: &mut War, sectors: &[Sector], res: &mut Resolution<Event>) {
    let hold = war.turn.hold;
    if hold == Hold::Whiterun {
        report(war, res, || PowerEvent::MountainsRaised(sectors.to_vec()));
        return sectors.iter().for_each(|sector| reshape(war, *sector, Terrain::Mountain, res));
    }
    report(war, res, || PowerEvent::UltimateClaimed { hold, sectors: sectors.to_vec() });
    seize(war, hold, sectors, res);
    if hold == Hold::Falkreath && !sectors.is_empty() {
        war.turn.riders = war[hold].leaders_on_map().map(|(index, _)| index).collect();
        war.turn.ride_to = sectors.to_vec();
    }
}

pub fn ride(war: &mut War, index: u8, to: Sector, res: &mut Resolution<Event>) {
    let hold = war.turn.hold;
    war.turn.riders.retain(|rider| *rider != index && hold == Hold::Rift);
    war[hold].put_leader(index, to);
    report(war, res, || ActionEvent::Rode { hold, leader: index, to });
}

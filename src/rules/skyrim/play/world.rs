//! World events (S24).

use std::ops::RangeInclusive;

use super::audience::{tell_all, tell_losers};
use super::land::{kill, lay_waste, reshape};
use crate::rules::skeleton::Resolution;
use crate::rules::skyrim::event::{Clearing, Disaster, DisasterCause, Event, Loss, WorldEvent};
use crate::rules::skyrim::state::blocking::blockable;
use crate::rules::skyrim::state::{Sector, Terrain, War};

/// Each with its numbers on the d60. After a capital's fall, a d6 picks one in this order.
const DISASTERS: [(Disaster, RangeInclusive<u32>); 6] = [
    (Disaster::Earthquake, 1..=10),
    (Disaster::Drought, 15..=30),
    (Disaster::Flood, 35..=40),
    (Disaster::Hurricane, 41..=45),
    (Disaster::Rampage, 50..=50),
    (Disaster::Uproar, 60..=60),
];

pub fn roll_event(war: &mut War, res: &mut Resolution<Event>) {
    let (round, roll) = (war.round, res.roll(60, "event", 0));
    match DISASTERS.iter().find(|(_, numbers)| numbers.contains(&roll)) {
        Some((disaster, _)) => {
            strike(war, *disaster, DisasterCause::RoundEnded { round, roll }, res)
        }
        None => tell_all(res, || WorldEvent::Quiet { round, roll }),
    }
}

pub fn event_after_fall(war: &mut War, res: &mut Resolution<Event>) {
    let roll = res.roll(6, "event after a fall", 0);
    if let Some((disaster, _)) = DISASTERS.get(roll as usize - 1) {
        strike(war, *disaster, DisasterCause::CapitalFell { roll }, res);
    }
}

fn strike(war: &mut War, disaster: Disaster, cause: DisasterCause, res: &mut Resolution<Event>) {
    tell_all(res, || WorldEvent::Struck { disaster, cause });
    match disaster {
        Disaster::Earthquake => turn_to_land(war, Terrain::Mountain, 1, res),
        Disaster::Drought => turn_to_land(war, Terrain::River, 5, res),
        Disaster::Flood => flood(war, res),
        Disaster::Hurricane => {
            let coast = war
                .map
                .sectors()
                .filter(|at| war.map.is_beside(*at, Terrain::Sea) && !war.is_capital(*at));
            let struck = draw_up_to(30, coast, res);
            lay_waste(war, Clearing::Hurricane, struck, res);
        }
        Disaster::Rampage => rampage(war, res),
        Disaster::Uproar => {
            for hold in war.playing().collect::<Vec<_>>() {
                war[hold].uproar = true;
            }
            tell_all(res, || WorldEvent::CapitalsMayMove);
        }
    }
}

fn turn_to_land(war: &mut War, terrain: Terrain, most: usize, res: &mut Resolution<Event>) {
    let sectors = draw_up_to(most, war.map.all(terrain), res);
    sectors.iter().for_each(|sector| reshape(war, *sector, Terrain::Land, res));
    tell_all(res, || WorldEvent::TurnedToLand { from: terrain, sectors });
}

fn flood(war: &mut War, res: &mut Resolution<Event>) {
    let mut banks =
        war.map.all(Terrain::Land).filter(|at| war.map.is_beside(*at, Terrain::River)).collect();
    let mut drowned = Vec::new();
    let mut may_drown = blockable(&war.map, &drowned, Terrain::River);
    while drowned.len() < 5 && !res.is_spent() {
        let Some(bank) = draw(&mut banks, res) else { break };
        if may_drown(bank) {
            drowned.push(bank);
            may_drown = blockable(&war.map, &drowned, Terrain::River);
        }
    }
    if drowned.len() < 5 && !banks.is_empty() {
        tell_all(res, || WorldEvent::FloodCutShort);
    }
    drowned.sort();
    tell_all(res, || WorldEvent::Flooded(drowned.clone()));
    tell_losers(war, res, None, Loss::Flood, &drowned);
    drowned.iter().for_each(|bank| reshape(war, *bank, Terrain::River, res));
}

fn rampage(war: &mut War, res: &mut Resolution<Event>) {
    for hold in war.playing().collect::<Vec<_>>() {
        let leaders: Vec<(u8, Sector)> = war[hold].leaders_on_map().collect();
        let Some(&(index, at)) = leaders.get(res.pick(leaders.len(), "rampage", hold.piece()))
        else {
            continue;
        };
        kill(war, hold, index, None, res);
        if !war.is_capital(at) {
            tell_all(res, || WorldEvent::Scorched(at));
            tell_losers(war, res, None, Loss::Rampage, &[at]);
            reshape(war, at, Terrain::Scorched, res);
        }
    }
}

/// Takes one of the sectors at random.
fn draw(sectors: &mut Vec<Sector>, res: &mut Resolution<Event>) -> Option<Sector> {
    (!sectors.is_empty()).then(|| sectors.remove(res.pick(sectors.len(), "event sector", 0)))
}

fn draw_up_to(
    most: usize,
    sectors: impl Iterator<Item = Sector>,
    res: &mut Resolution<Event>,
) -> Vec<Sector> {
    let mut sectors = sectors.collect();
    let mut drawn: Vec<Sector> = (0..most).map_while(|_| draw(&mut sectors, res)).collect();
    drawn.sort();
    drawn
}

//! The start of the war, and a latecomer's (S3).

use super::audience::tell_all;
use super::dice::d6;
use super::proposal::redraft;
use super::turn::{open_round, open_turn};
use crate::rules::skeleton::Resolution;
use crate::rules::skyrim::event::{Event, WarEvent};
use crate::rules::skyrim::state::{Hold, Leader, Sector, Status, Terrain, War};

pub fn begin(war: &mut War, res: &mut Resolution<Event>) {
    for capital in war.map.all(Terrain::Capital).collect::<Vec<_>>() {
        war.map.set_terrain(capital, Terrain::Land);
    }
    let mut throws = Vec::new();
    war.order = roll_off(&war.order, &mut throws, res);
    for hold in war.order.clone() {
        found(war, hold);
    }
    tell_all(res, || WarEvent::Began);
    tell_all(res, || WarEvent::OrderRolled { throws, order: war.order.clone() });
    open_round(war, 1, res);
    war.changed = Default::default();
    if let Some(&first) = war.order.first() {
        open_turn(war, first, res);
    }
}

/// Brings a Hold into a war that has begun.
pub fn join_late(war: &mut War, hold: Hold, capital: Sector, res: &mut Resolution<Event>) {
    war[hold].capital = capital;
    found(war, hold);
    tell_all(res, || WarEvent::JoinedLate { hold, capital });
    redraft(war);
}

/// Gives a Hold its capital, with its Leaders on it.
fn found(war: &mut War, hold: Hold) {
    let capital = war[hold].capital;
    war.map.set_terrain(capital, Terrain::Capital);
    war.set_owner(capital, Some(hold));
    war[hold].status = Status::Playing;
    war[hold].leaders = vec![Leader { at: Some(capital), wait: 0 }; war.options.leaders as usize];
}

/// The Holds from the highest roll to the lowest; those who tie roll again.
fn roll_off(
    holds: &[Hold],
    throws: &mut Vec<Vec<(Hold, u8)>>,
    res: &mut Resolution<Event>,
) -> Vec<Hold> {
    if holds.len() < 2 {
        return holds.to_vec();
    }
    let rolls: Vec<(Hold, u8)> =
        holds.iter().map(|hold| (*hold, d6(res, "first turn", *hold))).collect();
    throws.push(rolls.clone());
    let with = |face: u8| {
        rolls.iter().filter(|(_, die)| *die == face).map(|(hold, _)| *hold).collect::<Vec<_>>()
    };
    (1..=6).rev().flat_map(|face| roll_off(&with(face), throws, res)).collect()
}

//! Rolling for a Hold.

use crate::rules::skeleton::Resolution;
use crate::rules::skyrim::event::Event;
use crate::rules::skyrim::state::{Hold, War};

pub fn d6(res: &mut Resolution<Event>, purpose: &'static str, hold: Hold) -> u8 {
    res.roll(6, purpose, hold.piece()) as u8
}

/// Adds to a player's tally of luck, for dice that are better the higher they fall.
pub fn note_luck(war: &War, hold: Hold, dice: &[u8], res: &mut Resolution<Event>) {
    if let Some(seat) = war[hold].seat {
        dice.iter().for_each(|die| res.luck(seat, 0.5, f64::from(die - 1) / 5.0));
    }
}

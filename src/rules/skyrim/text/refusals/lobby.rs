//! Refusals to join or to start.

use crate::rules::seam::Refusal;
use crate::rules::skyrim::state::Hold;
use crate::text::code;

pub fn no_such_hold() -> Refusal {
    Refusal::unreadable("This map has no such Hold.")
}

pub fn hold_taken(hold: Hold) -> Refusal {
    Refusal::rule("S3", format!("{hold} has a player. Pick another Hold."))
}

pub fn cannot_change_hold(own: Hold) -> Refusal {
    Refusal::rule("S3", format!("You play {own}, and cannot change Holds in mid-war."))
}

pub fn no_room_to_join(hold: Hold) -> Refusal {
    let why =
        format!("{hold}'s home ground has no unclaimed land for a capital. Pick another Hold.");
    Refusal::rule("S3", why)
}

pub fn too_few_holds() -> Refusal {
    let (join, computer) = (code("/join"), code("/gm computer"));
    Refusal::not_now(format!("The war needs two Holds. Fill another with {join} or {computer}."))
}

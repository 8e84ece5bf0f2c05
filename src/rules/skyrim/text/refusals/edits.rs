//! Refusals of the GM's edits.

use crate::rules::kit::fields::Typed;
use crate::rules::seam::Refusal;
use crate::rules::skyrim::state::Hold;
use crate::rules::skyrim::state::power::MAX_KEPT;

pub fn edit_needs_war() -> Refusal {
    Refusal::not_now("That can be edited only while the war is on.")
}

pub fn edit_of_fallen_hold(hold: Hold) -> Refusal {
    Refusal::rule("S15", format!("{hold} is out. Only an undo brings it back."))
}

pub fn sectors_are_counted() -> Refusal {
    Refusal::unreadable("That is counted from the map. Edit a sector's owner instead.")
}

pub fn allies_are_chosen() -> Refusal {
    Refusal::unreadable("Only the players can make and end alliances.")
}

pub fn too_many_powers(typed: Typed) -> Refusal {
    typed.must_be(format!("at most {MAX_KEPT} names, with a comma between them"))
}

pub fn unfit_capital(typed: Typed, hold: Hold) -> Refusal {
    typed.must_be(format!("plain land that {hold} owns"))
}

pub fn capital_cannot_be_given() -> Refusal {
    Refusal::rule(
        "S15",
        "A capital falls only to an attack. Move it, or set its Hold's status to out.",
    )
}

pub fn capital_cannot_be_drawn() -> Refusal {
    Refusal::rule("S15", "A capital is not drawn or erased. Edit its Hold's capital instead.")
}

pub fn castle_needs_owner() -> Refusal {
    Refusal::rule("S13", "A castle stands on a Hold's sector. Set the owner first.")
}

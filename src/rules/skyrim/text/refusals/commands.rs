//! Refusals of commands that cannot be understood.

use crate::rules::kit::named::Named;
use crate::rules::seam::Refusal;
use crate::rules::skyrim::state::{Hold, Map, Sector, Talent};
use crate::rules::skyrim::text::leader_name;
use crate::text::{code, either, shorten};

pub fn unknown_order() -> Refusal {
    Refusal::unreadable(format!("That is not an order in this game. {} lists them.", code("/help")))
}

pub fn no_such_sector(map: &Map, typed: &str) -> Refusal {
    let (typed, last) = (shorten(typed, 30), map.name(Sector(map.size() as u16 - 1)));
    Refusal::unreadable(format!(
        "There is no sector called \"{typed}\". They run from A1 to {last}."
    ))
}

pub fn too_many_sectors(max: usize) -> Refusal {
    Refusal::unreadable(format!("No order takes more than {max} sectors. Name fewer."))
}

pub fn no_such_unit(typed: &str, leaders: u8) -> Refusal {
    let units = (0..leaders).map(leader_name).chain(["a sector of yours".to_owned()]);
    Refusal::value("unit", typed, either(units))
}

pub fn not_a_leader() -> Refusal {
    Refusal::rule("S4", "Only a Leader can do that. Name one by number.")
}

pub fn not_a_talent(option: &str, typed: &str) -> Refusal {
    Refusal::value(option, typed, either(Talent::ALL))
}

pub fn not_one_of(typed: &str, holds: &[Hold]) -> Refusal {
    Refusal::value("with", typed, either(holds))
}

pub fn which_hold(holds: &[Hold]) -> Refusal {
    Refusal::rule("S14", format!("Say which Hold, with {}: {}.", code("with:"), either(holds)))
}

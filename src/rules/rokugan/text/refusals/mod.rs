//! Refusals: of illegal orders in `illegal`, and here of the lobby, the GM's edits and parsing.

mod illegal;

use super::{clan_list, role_title};
use crate::rules::kit::named::Named;
use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::check::Illegal;
use crate::rules::rokugan::state::{ArmyId, Clans, Land, Role};
use crate::rules::rokugan::view::View;
use crate::rules::seam::Refusal;
use crate::rules::skeleton::RefusalText;
use crate::text::{code, either, plain};

/// What a name was looked for among, as in "There is no rival army called ...".
pub mod sought {
    pub const COMMANDER: &str = "Warlord of the clan";
    pub const FIGHTING_ARMY: &str = "army in a battle";
    pub const KNOWN_ARMY: &str = "army whose Force you know";
    pub const OPPONENT: &str = "opponent here";
    pub const RIVAL: &str = "rival army";
    pub const SEATED: &str = "army seated here";
}

/// The result of a part of `check`, with any refusal in words.
pub fn explained<T>(view: &View, checked: Result<T, Illegal>) -> Result<T, Refusal> {
    checked.map_err(|illegal| Rokugan::explain(view, illegal))
}

// The lobby.

pub const LETTER_ACROSS_WALL: &str = "No letter crosses the wall between Daimyo and Warlords (R3).";
pub const LETTER_PAST_KARO: &str = "No letter crosses the wall: send word by your Karo (R3).";

pub fn no_such_clan() -> Refusal {
    Refusal::unreadable("There is no such clan.")
}

pub fn no_vacancy(clan: &str, role: Role, open: &[Role]) -> Refusal {
    let instead = if open.is_empty() {
        "Join another clan.".to_owned()
    } else {
        format!("Join as {}, or join another clan.", either(open.iter().map(|role| role.name())))
    };
    Refusal::rule("R1", format!("{clan} has no seat for a {} now. {instead}", role_title(role)))
}

pub fn no_daimyo(land: &Land, clans: Clans) -> Refusal {
    let names = clan_list(land, clans);
    let why =
        format!("Every clan with players needs a Daimyo. Seat a person or a computer for {names}.");
    Refusal::rule("R1", why)
}

pub fn too_few_clans() -> Refusal {
    let how = code("/join side: role:daimyo");
    Refusal::rule("R1", format!("The war needs two clans with a Daimyo each: {how}."))
}

// The GM's edits.

pub fn army_not_editable() -> Refusal {
    Refusal::not_now("An army can be changed only while the war is on, once it is deployed.")
}

pub fn force_off_map() -> Refusal {
    Refusal::not_now("Put that army on the map first.")
}

pub fn return_on_map() -> Refusal {
    Refusal::not_now("That army is on the map, so it needs no Return.")
}

pub fn no_rival_there() -> Refusal {
    let why = format!("No other clan's army is with it. Set its {} field first.", code("at"));
    Refusal::rule("R13", why)
}

pub fn battle_there() -> Refusal {
    Refusal::rule("R13", "A battle has begun there. Set its armies free first.")
}

// Commands.

pub fn unknown_verb(verb: &str) -> Refusal {
    Refusal::unreadable(format!("There is no order called {}.", code(verb)))
}

pub fn not_an_army(typed: &str) -> Refusal {
    Refusal::value("unit", &plain(typed), "one of your clan's armies: 1, 2 or 3")
}

pub fn no_warlords() -> Refusal {
    Refusal::rule(
        "R1",
        "The clan has no Warlord. An army without one follows its Daimyo's stances.",
    )
}

fn could_be_for(land: &Land, armies: impl IntoIterator<Item = ArmyId>) -> String {
    format!("That could be for {}.", either(armies.into_iter().map(|army| land.army_name(army))))
}

pub fn needs_unit(land: &Land, armies: impl IntoIterator<Item = ArmyId>) -> Refusal {
    Refusal::unreadable(format!("{} Add {}.", could_be_for(land, armies), code("unit:")))
}

pub fn empty_report() -> Refusal {
    let (loser, winner) = (code("loser:"), code("winner:"));
    Refusal::unreadable(format!(
        "Name the {loser} of an elimination, or the {winner} of the battle."
    ))
}

// Marches and order sheets.

pub fn needs_number(land: &Land, armies: impl IntoIterator<Item = ArmyId>) -> Refusal {
    Refusal::unreadable(format!("{} Give its number.", could_be_for(land, armies)))
}

pub fn no_army_can() -> Refusal {
    let why = "None of your armies can do that. Name one by its number, and I will say why.";
    Refusal::rule("R7", why)
}

pub fn move_then_capture() -> Refusal {
    Refusal::rule("R7", "A move is never followed by a capture. Move now, and capture next turn.")
}

//! Errors in a scenario file, each as its cause and a hint at the fix.

use crate::rules::kit::named::Named;
use crate::rules::kit::scenario::MAX_TROOPS;
use crate::rules::tsuke::state::{Class, Team, Title};
use crate::text::{either, shorten};

pub const PERSON: &str = "character or encounter";
pub const PEOPLE: &str = "characters and encounters";

pub const WEATHER: &str = "lines of weather";
pub const CLASS_BONUSES: &str =
    "usual, or classes with a bonus from -99 to 99, such as monk +1, spy 0";

type Problem = (String, &'static str);

pub const ROAD_ENDS: (&str, &str) =
    ("A road joins two towns.", "Write between = [\"One\", \"Other\"].");
pub const NO_CAPITAL: (&str, &str) =
    ("No town is the capital.", "Add capital = true to one of the [[towns]].");

pub const BAD_COLOUR: (&str, &str) =
    ("This is not a colour.", "Write it as \"#RRGGBB\", such as \"#AA3377\".");

pub fn same_sides(name: &str) -> Problem {
    (format!("Both sides are called \"{}\".", shorten(name, 60)), "Give each a name of its own.")
}

pub fn same_classes(name: &str) -> Problem {
    (format!("There is already a class called \"{}\".", shorten(name, 60)), "Rename one of them.")
}

pub fn unknown_title(key: &str) -> (String, String) {
    let keys = [Title::names(|_| true), Class::names(|_| true)].concat();
    (
        format!("There is no title called \"{}\".", shorten(key, 60)),
        format!("Use {}.", either(keys)),
    )
}

pub fn unknown_side(typed: &str) -> Problem {
    (format!("There is no side called \"{}\".", shorten(typed, 60)), "Write Prince or Lord.")
}

pub fn too_many_troops(team: Team, troops: u32) -> (String, String) {
    let cause = format!("The {}'s side could have {troops} Troop Points.", team.name());
    (cause, format!("Keep to {MAX_TROOPS}, with levies and encounters."))
}

pub fn road_to_itself(town: &str) -> Problem {
    (format!("This road leads from {town} to itself."), "Name another town.")
}

pub fn second_road(one: &str, other: &str) -> Problem {
    (format!("There is already a road between {one} and {other}."), "Take one of them out.")
}

pub fn unreachable_town(town: &str, capital: &str) -> Problem {
    (format!("{town} cannot be reached from {capital}."), "Add a road to it.")
}

pub fn no_coordinates(town: &str) -> Problem {
    let cause = format!("{town} needs an x and a y, each within a million of 0.");
    (cause, "Give every town coordinates, or none.")
}

pub fn second_capital(second: &str, first: &str) -> Problem {
    (format!("{second} is a second capital, after {first}."), "Keep capital = true on one of them.")
}

pub fn never_used_up(item: &str) -> Problem {
    let cause = format!("{item} is never used up, so it cannot heal, scry or lift a curse.");
    (cause, "Add kind = \"potion\" or kind = \"spell\".")
}

pub fn no_leader(team: Team) -> (String, String) {
    let side = team.name();
    let hint = format!("Give one of the [[characters]] side = \"{side}\" and leader = true.");
    (format!("The {side}'s side has no leader."), hint)
}

pub fn second_leader(second: &str, first: &str) -> Problem {
    (format!("{second} is a second leader, after {first}."), "Keep leader = true on one of them.")
}

pub fn gift_with_terms(encounter: &str) -> Problem {
    let cause = format!("{encounter} is a gift, and so cannot be hostile or have a price.");
    (cause, "Take out gift = true, or the other key.")
}

pub fn second_favour(encounter: &str) -> Problem {
    let cause = format!("{encounter} asks for more than one favour.");
    (cause, "Keep one of hold, visit, slay, item and favour.")
}

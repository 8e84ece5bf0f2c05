//! Errors in a scenario's drawings.

use super::sector_list;
use crate::rules::kit::scenario::MAX_PLACES;
use crate::rules::skyrim::state::{Hold, Map, Sector};
use crate::text::names::NameError;
use crate::text::{count, either, shorten};

/// A cause, and a hint at the fix.
type Problem = (String, &'static str);

pub fn unknown_hold(error: &NameError) -> Problem {
    (error.to_string(), "Name one of the nine Holds.")
}

pub fn not_a_letter(key: &str) -> Problem {
    (
        format!("The key \"{}\" is not one letter.", shorten(key, 30)),
        "Write each Hold as w = \"Winterhold\".",
    )
}

pub fn empty_terrain() -> Problem {
    ("The terrain is empty.".to_owned(), "Draw it in rows such as C . . ^ ~ . C")
}

pub fn too_large(size: usize) -> (String, String) {
    (format!("The map has {size} sectors."), format!("Draw at most {MAX_PLACES}."))
}

pub fn ragged_row(length: usize, columns: usize) -> Problem {
    (
        format!("This row has {}, and the terrain's first has {columns}.", count(length, "sector")),
        "Make all rows as long as each other.",
    )
}

pub fn row_counts_differ(ground: usize, terrain: usize) -> Problem {
    (
        format!("The ground has {}, and the terrain has {terrain}.", count(ground, "row")),
        "Give every sector a Hold's letter.",
    )
}

pub fn unknown_sign(sign: char) -> Problem {
    let hint = "Use . land, ^ mountain, ~ river, = sea, C capital, D Dwemer, T Throat, H stable, \
        S stone or V shout.";
    (format!("The terrain has no sign \"{sign}\"."), hint)
}

pub fn unknown_letter(letter: char) -> Problem {
    (format!("No Hold has the letter \"{letter}\"."), "Add it under [holds], or use another.")
}

pub fn two_capitals(map: &Map, hold: Hold, capitals: [Sector; 2]) -> Problem {
    (
        format!("{hold} has capitals at both {}.", sector_list(map, &capitals)),
        "Keep one C in each home ground.",
    )
}

pub fn second_throat(map: &Map, throat: Sector) -> Problem {
    (format!("{} is a second Throat of the World.", map.name(throat)), "Keep one T.")
}

pub fn too_few_capitals(capitals: usize) -> Problem {
    (
        format!("The map has {}, and a war needs two.", count(capitals, "capital")),
        "Draw a C in the home ground of each playable Hold.",
    )
}

pub const THROAT_IN_FULL: &str = "Throat of the World";

pub fn unknown_side<'a>(key: &str, known: impl Iterator<Item = &'a str>) -> (String, String) {
    let cause = format!("There is no Hold with the key \"{}\".", shorten(key, 60));
    (cause, format!("Use {}.", either(known)))
}

pub fn name_taken(name: &str) -> Problem {
    (format!("\"{name}\" already names a Hold, a title or a sector."), "Choose another name.")
}

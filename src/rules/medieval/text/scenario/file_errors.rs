//! The errors of a scenario file that the shared checker does not word.

use std::fmt;

use super::{Problem, list_errors, problem};
use crate::rules::kit::named::Named;
use crate::rules::medieval::check::army_list::ListRule;
use crate::rules::medieval::state::{ScaleError, Terms, Terrain, Troop};

pub const SIDE: &str = "side";

pub fn not_two_sides() -> Problem {
    problem("A battle has exactly two sides.", "Write two [[sides]], each with a name.")
}

pub fn too_many_armies(side: &str, max: usize) -> Problem {
    problem(format!("{side} has too many armies."), format!("Keep {max}."))
}

pub fn no_legal_army(broken: &ListRule, terms: Terms) -> Problem {
    let (points, (why, _)) = (terms.total, list_errors::of_rule(broken, terms));
    let cause =
        format!("A side may have only {points} points, and then finds no legal army. {why}");
    problem(cause, "Loosen the domain's least and most stands.")
}

pub fn too_much_terrain(max: u8) -> Problem {
    problem("A Warlord has no room for so many terrain_pieces.", format!("Use 0 to {max}."))
}

pub fn troop_listed_twice(troop: Troop) -> Problem {
    problem(format!("The domain lists {} twice.", troop.name()), "Keep one.")
}

pub fn bad_cost(cost: f64) -> Problem {
    problem(format!("A stand cannot cost {cost}."), "Use 0.5 to 10, in halves.")
}

pub fn herce_without_longbows() -> Problem {
    problem("Only longbows form a herce (M7).", "Take herce out.")
}

pub fn area_off_table() -> Problem {
    problem("This is not on the table.", "Write a square from A1 to X16, or two as C7-D9.")
}

pub fn rough_edge(terrain: Terrain) -> Problem {
    problem(
        "The two rows at each side's edge must be open or hill, for its army and camp (M13).",
        format!("Keep {} to rows 3 to 14.", terrain.name()),
    )
}

/// In the form of serde's own errors, which the readers of scenarios and options put plainly.
impl fmt::Display for ScaleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongType => f.write_str(
                "invalid value: a scale, expected the size of the figures, such as \"15mm\"",
            ),
            Self::Unknown(typed) => write!(
                f,
                "unknown variant `{typed}`, expected one of `25mm`, `20mm`, `15mm`, `10mm`, `6mm`, \
                 `2mm`"
            ),
        }
    }
}

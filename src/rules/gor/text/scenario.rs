//! The errors in a scenario file that `Checker` has no words for.

use crate::rules::seam::Refusal;
use crate::text::names::NameError;

/// An error's cause, and a hint at the fix.
pub type Problem = (String, String);

fn problem(cause: impl Into<String>, hint: impl Into<String>) -> Problem {
    (cause.into(), hint.into())
}

/// For an option that was set by a command, and so has no line.
pub fn as_refusal((cause, hint): Problem) -> Refusal {
    Refusal::unreadable(format!("{cause} {hint}"))
}

pub fn not_two_sides(found: usize) -> Problem {
    problem(
        format!("A war has two sides, and this has {found}."),
        "Write exactly two [[sides]] tables, each with a name.",
    )
}

pub fn same_name() -> Problem {
    problem("Both sides have the same name.", "Rename one of them.")
}

pub fn not_one_ubar() -> Problem {
    problem("A side has one Ubar (G1).", "List \"ubar\" exactly once.")
}

pub fn too_many_squads(max: usize) -> Problem {
    problem("This side has too many squads.", format!("List at most {max}."))
}

pub fn too_many_citizens(max_points: u32) -> Problem {
    problem(format!("These citizens come to more than {max_points} Blood Points."), "List fewer.")
}

pub fn unknown_homeland(error: &NameError) -> Problem {
    problem(error.to_string(), "The homeland is a side.")
}

pub fn no_homeland() -> Problem {
    problem("A siege needs a homeland.", "Set homeland to the side that defends its city.")
}

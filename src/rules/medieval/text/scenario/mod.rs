//! Errors in scenario files and army lists.

pub mod file_errors;
pub mod list_errors;

use crate::rules::seam::Diagnostic;

/// An error's cause, and a hint at the fix.
pub type Problem = (String, String);

pub fn problem(cause: impl Into<String>, hint: impl Into<String>) -> Problem {
    (cause.into(), hint.into())
}

pub fn on_line(line: Option<usize>, (cause, hint): Problem) -> Diagnostic {
    Diagnostic::new(line, cause, hint)
}

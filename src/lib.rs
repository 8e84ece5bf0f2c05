//! gunbai referees war campaigns. `docs/architecture.md` is the map of this code.

pub mod paint;
pub mod report;
pub mod rules;
pub mod text;

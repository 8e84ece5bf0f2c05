//! The rules that change the true state.

mod allies;
mod apply;
mod day;
mod encounters;
mod fates;
mod march;
mod pieces;
mod rest;
mod scribe;
mod seats;
mod sight;

pub use day::Dusk;
pub use pieces::Thing;
pub use scribe::Scribe;
pub use sight::{Eyes, View};

//! What the referee does with nobody asking. `timer` and `computers` are the loops; `closing` and
//! `thinking` are their work on one campaign.

pub mod alerts;
pub(super) mod closing;
pub mod computers;
mod recovery;
mod runner;
pub mod scenes;
mod sweeping;
pub(super) mod thinking;
pub mod timer;

pub use runner::Runner;

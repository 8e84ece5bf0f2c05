//! gunbai referees war campaigns. `docs/architecture.md` is the map of this code.

pub mod cli;
mod compat;
pub mod discord;
pub mod ledger;
pub mod monitor;
pub mod paint;
mod picture;
#[cfg(test)]
#[path = "../tests/suite/property.rs"]
mod property;
pub mod referee;
pub mod report;
pub mod rules;
pub mod store;
pub mod terminal;
pub mod text;

pub use compat::root::*;

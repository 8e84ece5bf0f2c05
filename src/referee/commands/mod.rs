//! The commands. Slash commands, typed lines, `/help` and the reference are all made from one
//! table, whose rows hold each command's handler, rights and completers.

mod blocks;
pub(super) mod campaign;
pub(super) mod character;
mod complete;
pub(super) mod deeds;
mod doctor;
mod family;
pub(super) mod gm;
mod help;
mod history;
mod lobby;
mod notify;
mod odds;
pub(super) mod orders;
mod personal;
mod practice;
mod readings;
mod remove;
mod roll;
pub(super) mod row;
mod rulebook;
pub(super) mod shared_verbs;
mod social;
pub(super) mod speech;
pub(super) mod table;
mod treaties;
pub(super) mod undo;
mod views;
mod warnings;
mod watchers;

pub use family::Family;
pub use shared_verbs::shared;
pub use table::{families, find};

pub use super::request::parsed::usage;

//! Skyrim: the war of the Holds. Up to nine players take turns to spread over a map of hexes.

mod check;
#[path = "../../compat/skyrim.rs"]
mod compat;
mod computer;
mod event;
mod fields;
mod info;
mod lobby;
mod map;
mod odds;
mod offers;
mod order;
mod parse;
mod play;
mod presence;
mod scenario;
mod state;
#[cfg(test)]
mod tests;
mod text;
mod view;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::state::{Secrets, War};
pub use self::view::View;
use super::seam::Info;
use super::skeleton::RuleSet;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Skyrim {
    /// Shared with every view, and copied only if it changes while one is held.
    war: Arc<War>,
    secrets: Secrets,
}

impl RuleSet for Skyrim {
    const INFO: &'static Info = &info::INFO;

    type View = View;
    type Order = order::Order;
    type Illegal = check::Illegal;
    type Event = event::Event;
    type Options = state::Options;
    type Piece = fields::PieceId;
}

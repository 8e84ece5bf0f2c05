//! The Prince against the Lord: two teams, secret daily orders, duels, battles and allies.

mod check;
#[path = "../../compat/tsuke.rs"]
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

use self::check::Illegal;
use self::event::Event;
use self::fields::PieceId;
use self::order::Order;
use self::state::{Board, Options, PendingClose, ScenarioContent};
use self::view::View;
use crate::rules::seam::Info;
use crate::rules::skeleton::RuleSet;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tsuke {
    board: Board,
    #[serde(rename = "lore")]
    content: Arc<ScenarioContent>,
    #[serde(rename = "dusk")]
    pending: PendingClose,
}

impl RuleSet for Tsuke {
    const INFO: &'static Info = &info::INFO;

    type View = View;
    type Order = Order;
    type Illegal = Illegal;
    type Event = Event;
    type Options = Options;
    type Piece = PieceId;
}

//! medieval: two sides buy armies and fight one battle, on a drawn grid or with real figures.

mod check;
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
use self::order::Order;
use self::state::{Board, Budget, Deck, Options, PieceId, Preferences};
use self::view::View;
use crate::rules::seam::{Info, Seat};
use crate::rules::skeleton::RuleSet;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Medieval {
    board: Board,
    deck: Deck,
    #[serde(rename = "purses")]
    budgets: [Arc<Budget>; 2],
    #[serde(rename = "habits")]
    preferences: Vec<(Seat, Preferences)>,
}

impl RuleSet for Medieval {
    const INFO: &'static Info = &info::INFO;

    type View = View;
    type Order = Order;
    type Illegal = Illegal;
    type Event = Event;
    type Options = Options;
    type Piece = PieceId;
}

//! The clan war. Daimyo give orders on a map, Warlords fight the battles, and a wall stands between
//! them.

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

use serde::{Deserialize, Serialize};

use self::state::{
    ALL_ARMIES, ArmyStrength, Board, Clash, Closing, Court, MAX_CLANS, Public, Stances,
};
use super::seam::{Info, Seat};
use super::skeleton::RuleSet;

/// A game, in layers that follow the wall: the board is the map room's, a court is its clan's, and
/// the strengths and clashes are the war room's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rokugan {
    #[serde(rename = "table")]
    public: Public,
    board: Board,
    courts: [Court; MAX_CLANS],
    #[serde(rename = "troops")]
    strengths: [ArmyStrength; ALL_ARMIES],
    clashes: Vec<Clash>,
    #[serde(rename = "marks")]
    warlord_stances: Vec<(Seat, Stances)>,
    closing: Closing,
}

impl RuleSet for Rokugan {
    const INFO: &'static Info = info::INFO;

    type View = view::View;
    type Order = order::Order;
    type Illegal = check::Illegal;
    type Event = event::Event;
    type Options = state::Options;
    type Piece = fields::PieceId;
}

//! Gor: a war between two cities, with one squad for each player. The rules are
//! `docs/rules/gor.md`, and `rules::skeleton` says what each file is for.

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

use super::seam::Info;
use super::skeleton::RuleSet;

/// What is public and what is secret are kept apart, so that a view shares the one and never
/// touches the other.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Gor {
    war: Arc<state::War>,
    /// One for each squad, in the same order.
    sheets: Vec<order::OrderSheet>,
}

impl RuleSet for Gor {
    const INFO: &'static Info = &info::INFO;

    type View = view::View;
    type Order = order::Order;
    type Illegal = check::Illegal;
    type Event = event::Event;
    type Options = state::Options;
    type Piece = state::PieceId;
}

//! One entry of the log. This is a stored format: add to it, and never rename.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Roll;
use crate::rules::seam::{Actor, Event, Game, Joining, Luck, Outcome, Refusal, Seat, SideId, Step};
use crate::rules::world::Edit;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Act {
    Create {
        scenario: String,
        commitment: String,
        rehearsal: bool,
    },
    /// One of the rule set's options, or an edit of the scenario.
    Option {
        name: String,
        value: String,
    },
    /// In the lobby, `stir` is the interaction's id, which is mixed into the dice as entropy.
    Join {
        seat: Seat,
        joining: Joining,
        stir: Option<String>,
    },
    Leave {
        seat: Seat,
    },
    /// A seat that is in the game has a new player.
    HandOver {
        seat: Seat,
        player: String,
    },
    Start {
        stir: String,
    },
    /// `text` is the receipt.
    Order {
        by: Actor,
        order: Value,
        text: String,
    },
    Ready {
        seat: Seat,
    },
    Close {
        window: String,
        by_gm: bool,
    },
    Edit {
        piece: usize,
        name: String,
        field: String,
        value: String,
    },
    Concede {
        side: SideId,
    },
    Letter {
        from: Seat,
        to: Seat,
        text: String,
    },
    SetDice {
        dice: Vec<u32>,
    },
    /// Back to just before the last entry that is a checkpoint.
    Undo,
    /// Any other act of a GM. It leaves the game as it is.
    Gm {
        what: String,
    },
    /// Something that the referee only announced.
    Notice,
    End {
        outcome: Option<Outcome>,
    },
    /// The dice have a new seed from here on.
    Import {
        commitment: String,
        rehearsal: bool,
    },
}

impl Act {
    /// The edit that it makes to the scenario, as JSON, if it makes one.
    pub(crate) fn scenario_edit(&self) -> Option<&str> {
        match self {
            Self::Option { name, value } if name == Edit::OPTION => Some(value),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// The turn in which the act began.
    pub turn: u32,
    pub undos: u32,
    pub rules_version: u32,
    pub turn_seconds: u32,
    pub act: Act,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rolls: Vec<Roll>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Event>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub luck: Vec<Luck>,
    /// It ended a turn, so an undo goes back to just before it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub checkpoint: bool,
}

/// Applies an act to a game. Live play and replays both use it.
pub fn perform(game: &mut dyn Game, act: &Act, step: &mut Step) -> Result<(), Refusal> {
    match act {
        // That takes the scenario's text, so it is for whoever has the log.
        Act::Option { .. } if act.scenario_edit().is_some() => {}
        Act::Option { name, value } => game.set_option(name, value)?,
        Act::Join { seat, joining, .. } => game.join(*seat, joining, step)?,
        Act::Leave { seat } => game.leave(*seat),
        Act::HandOver { seat, player } => game.hand_over(*seat, player),
        Act::Start { .. } => game.start(step)?,
        Act::Order { by, order, .. } => game.apply(*by, order, step)?,
        Act::Ready { seat } => game.ready(*seat),
        Act::Close { window, .. } => {
            let open = game.windows().into_iter().find(|open| open.id.to_string() == *window);
            game.close(open.ok_or_else(|| Refusal::not_now("That window has closed."))?.id, step);
        }
        Act::Edit { piece, field, value, .. } => game.edit(*piece, field, value, step)?,
        Act::Concede { side } => game.concede(*side, step),
        Act::Create { .. }
        | Act::Letter { .. }
        | Act::SetDice { .. }
        | Act::Undo
        | Act::Gm { .. }
        | Act::Notice
        | Act::End { .. }
        | Act::Import { .. } => {}
    }
    Ok(())
}

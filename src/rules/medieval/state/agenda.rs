//! What the game still has to do, and the question that it may be waiting on.

use serde::{Deserialize, Serialize};

use super::ids::{PersonId, UnitId};
use super::personality::Retainer;
use crate::rules::dice::PlayingCard;
use crate::rules::seam::Seat;

/// A step of the game that may have to wait for a player's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    Initiative(PersonId),
    OpenGo,
    Personal { who: PersonId, number: i32, captor: Option<UnitId> },
    Delegated(Seat, Option<PersonId>),
    Volley(UnitId),
    Impetuous(UnitId),
    FightOn(UnitId),
    EndGo,
}

/// A die or card that a retainer could still change (M17).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub who: PersonId,
    #[serde(rename = "matter")]
    pub setback: Setback,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Setback {
    Initiative {
        roll: u32,
    },
    /// A failed personal check. In a melee there is a captor.
    Peril {
        number: i32,
        captor: Option<UnitId>,
    },
    Wound {
        card: PlayingCard,
        captor: Option<UnitId>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    Accept,
    Save(Retainer),
    Again(Retainer),
}

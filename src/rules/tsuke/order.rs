//! Everything that a player or the GM can order.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::state::{
    Act, Answer, Class, Item, PersonId, Point, Price, RecruitOffer, Stance, Terms, TownId, Unit,
    is_blank,
};
use crate::rules::kit::pronouns::Pronouns;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gift {
    pub gold: u32,
    pub item: Option<Arc<Item>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Spawn {
    In(TownId),
    On(PersonId),
}

/// An encounter that the GM makes up during the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invention {
    pub name: String,
    pub about: String,
    pub body: u32,
    pub damage: u32,
    pub troops: u32,
    pub gold: u32,
    pub price: Option<Price>,
    pub hostile: bool,
    pub spy: bool,
    pub lure: bool,
    pub at: Option<Spawn>,
}

/// A turn in a talk between a character and an encounter (T35).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Approach {
    pub by: PersonId,
    pub ally: PersonId,
    pub words: Option<String>,
    pub terms: Option<Terms>,
}

/// A player's answer to the `nth` offer of a talk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settlement {
    pub by: PersonId,
    pub ally: PersonId,
    pub nth: u32,
    pub accept: bool,
}

/// An item is named by its holder and its place among their items, since its name may be a GM's
/// words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    Plan(Unit, Act),
    Cancel(Unit),
    /// Format 1: turned the buttons to another unit. A menu link does that now.
    Focus(Unit),
    /// Format 1: listed far towns too.
    LookFar,
    Stance(Stance),
    Answer(Answer),

    /// Rolls anew for a player whose character has fallen.
    Class {
        class: Class,
        name: Option<String>,
    },
    Point(Option<Point>),
    TakeOver(PersonId),

    Recruit(RecruitOffer),
    Retract(RecruitOffer),
    /// With no target, calls the lure off.
    Lure {
        by: PersonId,
        target: Option<PersonId>,
    },
    Use {
        by: PersonId,
        slot: usize,
        on: PersonId,
    },
    Give {
        by: PersonId,
        to: PersonId,
        gold: u32,
        slot: Option<usize>,
    },

    Spawn {
        encounter: PersonId,
        at: Spawn,
    },
    Invent(Box<Invention>),
    Claim {
        encounter: PersonId,
        claimed: bool,
    },
    Judge {
        offer: RecruitOffer,
        accept: bool,
        words: Option<String>,
        /// Which offer of a talk it is, so that an old button answers no later one.
        #[serde(default, skip_serializing_if = "is_blank")]
        nth: u32,
    },
    Grant {
        to: PersonId,
        gift: Gift,
    },
    Take {
        from: PersonId,
        slot: usize,
    },
    Pronouns(Pronouns),
    Talk(Box<Approach>),
    Settle(Settlement),
    /// The GM speaks for the encounter. With neither words nor terms, it states its price.
    Voice(Box<Approach>),
}

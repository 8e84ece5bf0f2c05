//! Everything that a player or the GM can order.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Class, Item, March, PersonId, Point, Price, Stance, Team, TownId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unit {
    Person(PersonId),
    Garrison(TownId),
}

/// The one action of a day (T6).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Act {
    /// Without `troops`, those who are with the character at the close.
    March {
        march: March,
        troops: Option<u32>,
        forced: bool,
    },
    Rest {
        recall: Vec<TownId>,
        troops: Option<u32>,
    },
    Duel {
        target: PersonId,
        champion: Option<PersonId>,
    },
    Battle,
    /// Ends a march, or keeps a follower behind.
    Wait,
}

impl Act {
    pub const REST: Self = Self::Rest { recall: Vec::new(), troops: None };

    pub fn march(to: TownId, attack: bool, troops: Option<u32>) -> Self {
        Self::March { march: March { to, attack }, troops, forced: false }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub team: Team,
    pub unit: Unit,
    pub act: Act,
}

/// T27.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub by: PersonId,
    pub ally: PersonId,
    pub gold: u32,
    pub troops: u32,
}

/// A choice between two rounds of a live fight (T26).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    FightOn,
    /// Fights on, with this friend against that foe (T19).
    Pair(PersonId, PersonId),
    Withdraw,
    Rearguard(Vec<PersonId>),
    RearguardTroops(u32),
}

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

/// An item is named by its holder and its place among their things, since its name may be a GM's
/// words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    Plan(Unit, Act),
    Cancel(Unit),
    /// Turns the buttons to another unit.
    Focus(Unit),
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

    Recruit(Offer),
    Retract(Offer),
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
        offer: Offer,
        accept: bool,
        words: Option<String>,
    },
    Grant {
        to: PersonId,
        gift: Gift,
    },
    Take {
        from: PersonId,
        slot: usize,
    },
}

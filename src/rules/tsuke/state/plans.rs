//! What players have decided, and the close has yet to resolve.

use serde::{Deserialize, Serialize};

use super::{March, PersonId, Team, TownId};

/// The orders and marches that a side may have at once. It bounds the battles of a close.
pub const MAX_UNDER_WAY: usize = 100;
/// The garrisons or characters that one order may name.
pub const MAX_NAMED: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unit {
    Person(PersonId),
    Garrison(TownId),
}

impl Unit {
    pub fn person(self) -> Option<PersonId> {
        match self {
            Self::Person(id) => Some(id),
            Self::Garrison(_) => None,
        }
    }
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

    pub fn march(to: TownId, troops: Option<u32>) -> Self {
        Self::March { march: March { to, attack: false }, troops, forced: false }
    }

    pub fn attack(to: TownId, troops: Option<u32>) -> Self {
        Self::March { march: March { to, attack: true }, troops, forced: false }
    }

    /// Where it goes, if it is a march.
    pub fn route(&self) -> Option<March> {
        if let Self::March { march, .. } = self { Some(*march) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub team: Team,
    pub unit: Unit,
    pub act: Act,
}

/// What a character offers an encounter to join (T27).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RecruitOffer {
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

impl Answer {
    pub fn pair(&self) -> Option<(PersonId, PersonId)> {
        if let Self::Pair(friend, foe) = *self { Some((friend, foe)) } else { None }
    }
}

//! What a player can order.

use serde::{Deserialize, Serialize};

use super::hold::{Hold, Talent};
use super::map::Sector;
use super::power::Power;

/// Who acts (S4).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unit {
    /// From 0.
    Leader(u8),
    Sector(Sector),
}

impl Unit {
    pub fn is_leader(self) -> bool {
        matches!(self, Self::Leader(_))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    /// A step of the turn that is being played.
    Play(Play),
    /// A step of the giver's next turn.
    Queue(Play),
    /// Takes one step out of the queue, or all.
    Unqueue(Option<Play>),
    Talent(Talent),
    Drop(Power),
    /// Hjaalmarch's choice of a shout.
    Choose(Power),
    /// Offers an alliance, or accepts the offer of one.
    Ally {
        with: Hold,
        terms: Option<String>,
    },
    /// Ends an alliance, or declines or withdraws an offer.
    Break(Hold),
}

/// Where a unit or Leader is left out, the likeliest one acts. Where sectors are, the bot proposes
/// some.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Play {
    Move {
        to: Sector,
        unit: Option<Unit>,
    },
    Attack {
        target: Sector,
        unit: Option<Unit>,
    },
    Castle {
        leader: Option<u8>,
    },
    Meditate {
        leader: Option<u8>,
        at: Option<Sector>,
    },
    Ultimate {
        sectors: Vec<Sector>,
    },
    /// The free move of a Leader that Falkreath's and the Rift's ultimates give.
    Ride {
        leader: Option<u8>,
        to: Sector,
    },
    Power(Casting),
    /// After a political uproar.
    Capital(Option<Sector>),
    /// Lets the rolled defence stand, and uses no power.
    Defend,
    /// Accepts the proposal.
    Accept,
    /// Takes these sectors in its place.
    Claim(Vec<Sector>),
    /// Puts one sector into it.
    Pick(Sector),
    Reroll,
    /// Turns a move of 3 into an attack on a Dwemer hold (S18).
    Tunnel(Sector),
    /// Puts back a power that has only been proposed.
    Cancel,
}

/// The use of a power.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Casting {
    pub power: Power,
    pub enemy: Option<Hold>,
    pub sectors: Vec<Sector>,
    /// Who is given up for the dragon.
    pub leader: Option<u8>,
}

impl Casting {
    pub fn of(power: Power) -> Self {
        Self { power, enemy: None, sectors: Vec::new(), leader: None }
    }
}

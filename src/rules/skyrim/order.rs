//! What a player can order.

use serde::{Deserialize, Serialize};

use super::state::{Hold, Power, Sector, Talent, Unit};
use crate::rules::kit::named::{Named, named};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Order {
    /// A step of the turn that is being played.
    Play(TurnStep),
    /// A step of the giver's next turn.
    Queue(TurnStep),
    /// Takes one step out of the queue, or all.
    Unqueue(Option<TurnStep>),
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

/// One step of a turn. Where a unit or Leader is left out, the likeliest one acts. Where sectors
/// are left out, the bot proposes some.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TurnStep {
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
    Power(PowerUse),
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
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PowerUse {
    pub power: Power,
    pub enemy: Option<Hold>,
    pub sectors: Vec<Sector>,
    /// Who is given up for the dragon.
    pub leader: Option<u8>,
}

impl PowerUse {
    pub fn of(power: Power) -> Self {
        Self { power, enemy: None, sectors: Vec::new(), leader: None }
    }
}

named! {
    /// The commands that give orders.
    pub enum OrderVerb("order") {
        Move = ["move"],
        Attack = ["attack"],
        Castle = ["castle"],
        Meditate = ["meditate", "rest"],
        Ultimate = ["ultimate"],
        Ride = ["ride"],
        Power = ["power"],
        Capital = ["capital"],
        Defend = ["defend"],
        Claim = ["claim"],
        Reroll = ["reroll"],
        Cancel = ["cancel"],
        Queue = ["queue"],
        Talent = ["talent"],
        Drop = ["drop"],
        Choose = ["choose"],
        Ally = ["ally"],
        Break = ["break"],
    }
}

impl OrderVerb {
    /// The verb that is spelt exactly so.
    pub fn called(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|verb| verb.spellings().contains(&name))
    }
}

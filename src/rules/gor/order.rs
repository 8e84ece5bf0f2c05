//! Orders, and the secret sheet on which a squad's orders wait for the close.

use serde::{Deserialize, Serialize};

use super::scenario::Citizens;
use super::squad::{Arm, Fate, Ground, SquadId, Zone};
use crate::rules::seam::SideId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    Squad(SquadId),
    Walls,
}

/// The one thing that a squad does in a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// In a camp turn, the return to camp (G26).
    Hold,
    Move(Zone),
    Attack(Target),
    Capture(SquadId),
    Retreat,
    Surrender,
    Defect,
}

/// Changes to the orders that outlast a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stance {
    /// G21.
    pub repeat: Option<bool>,
    /// G19.
    pub block: Option<bool>,
    /// G13.
    pub mounted: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    Act(Action),
    /// Takes back the action.
    Cancel,
    Stance(Stance),
    Arm(Arm),
    List(Citizens),
    Object,
    Settle {
        side: SideId,
        reserve: u32,
    },
    /// With no points, it takes back what was promised.
    Reinforce {
        squad: SquadId,
        points: u32,
    },
    /// Whether what is left of the reserve is shared among all who return.
    Share(bool),
    Prisoner {
        squad: SquadId,
        fate: Fate,
    },
    Battle(Ground),
}

/// All that is secret about a squad.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sheet {
    pub action: Option<Action>,
    /// The action is an attack that was carried over from the last round.
    pub standing: bool,
    /// Its player has said `/ready` this turn, or given an order that is no action.
    pub heard: bool,
    pub repeat: bool,
    pub lets_go: bool,
    /// Its choice in the muster.
    pub arm: Option<Arm>,
    pub promised: Vec<(SquadId, u32)>,
    pub shares: bool,
    /// Prisoners who are not listed are held.
    pub fates: Vec<(SquadId, Fate)>,
    pub battle: Option<Ground>,
}

impl Sheet {
    /// The next turn's sheet, which keeps only the stance.
    pub fn turned(&self) -> Self {
        Self { repeat: self.repeat, lets_go: self.lets_go, ..Self::default() }
    }

    pub fn fate(&self, squad: SquadId) -> Fate {
        self.fates.iter().find(|(id, _)| *id == squad).map_or(Fate::Hold, |(_, fate)| *fate)
    }
}

//! Orders, and the secret sheet on which a squad's orders wait for the close.

use serde::{Deserialize, Serialize};

use super::state::{Arm, BattleKind, Citizens, Squad, SquadId, Target, Zone};
use crate::rules::kit::named::named;
use crate::rules::seam::SideId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    Act(Action),
    /// Takes back the action.
    Cancel,
    Stance(Stance),
    /// G3.
    Arm(Arm),
    /// G4.
    List(Citizens),
    /// G4: objects to the enemy's list.
    Object,
    /// G4: the only order that the GM gives.
    Settle {
        side: SideId,
        reserve: u32,
    },
    /// G26. With no points, it takes back what was promised.
    Reinforce {
        squad: SquadId,
        points: u32,
    },
    /// G26: whether what is left of the reserve is shared among all who return.
    Share(bool),
    /// G25.
    Prisoner {
        squad: SquadId,
        fate: Fate,
    },
    /// G27: names the next battle.
    Battle(BattleKind),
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

impl Stance {
    pub(crate) const UNCHANGED: Self = Self { repeat: None, block: None, mounted: None };
}

named! {
    /// G25: what becomes of a prisoner.
    #[serde(rename_all = "lowercase")]
    pub enum Fate("fate") {
        Release = ["release"],
        Hold = ["hold"],
        Execute = ["execute"],
    }
}

/// All that is secret about a squad.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct OrderSheet {
    pub action: Option<Action>,
    /// The action is an attack that was carried over from the last round.
    pub standing: bool,
    /// Its player has said `/ready` this turn, or given an order that is not an action.
    #[serde(rename = "heard")]
    pub answered: bool,
    /// G21: its attacks stand from round to round.
    pub repeat: bool,
    /// G19: an Ubar lets enemies retreat without a roll.
    pub lets_go: bool,
    /// Its choice in the muster.
    pub arm: Option<Arm>,
    /// G26: the Blood Points that an Ubar has promised from the reserve.
    pub promised: Vec<(SquadId, u32)>,
    /// G26: an Ubar shares out the rest of the reserve.
    pub shares: bool,
    /// Prisoners who are not listed are held.
    pub fates: Vec<(SquadId, Fate)>,
    /// G27: the next battle, as the winning Ubar has named it.
    pub battle: Option<BattleKind>,
}

impl OrderSheet {
    /// Blanks all but the stance, for a new turn.
    pub fn reset(&mut self) {
        *self = Self { repeat: self.repeat, lets_go: self.lets_go, ..Self::default() };
    }

    /// Replaces the action, even one that stands from the last round.
    pub fn set_action(&mut self, action: Option<Action>) {
        self.action = action;
        self.standing = false;
    }

    /// G21: whether its squad counts as having an order this turn.
    pub fn has_order_for(&self, squad: &Squad) -> bool {
        self.answered || self.action.is_some() || squad.record.crossing.is_some()
    }

    pub fn promised_to(&self, squad: SquadId) -> u32 {
        self.promised.iter().find(|(id, _)| *id == squad).map_or(0, |(_, points)| *points)
    }

    pub fn fate_of(&self, squad: SquadId) -> Fate {
        self.fates.iter().find(|(id, _)| *id == squad).map_or(Fate::Hold, |(_, fate)| *fate)
    }
}

//! Every order, as it is stored in the log.

use serde::{Deserialize, Serialize};

use super::battle::{Answer, Claim, Tactic};
use super::land::{ARMIES, ArmyId, Land, ProvinceId};
use super::state::Sealed;
use crate::rules::seam::{Seat, SideId};

/// An army's one order of the turn (R7).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum March {
    Stand,
    Move(ProvinceId),
    Capture { at: ProvinceId, then: Option<ProvinceId> },
    Return,
}

impl March {
    pub fn destination(self) -> Option<ProvinceId> {
        match self {
            Self::Move(to) => Some(to),
            Self::Capture { then, .. } => then,
            Self::Stand | Self::Return => None,
        }
    }

    /// "capture Soshi, then move to Ikoma".
    pub fn text(self, land: &Land, army: ArmyId) -> String {
        match self {
            Self::Stand => "stand".to_owned(),
            Self::Move(to) => format!("move to {}", land.place(to)),
            Self::Capture { at, then: None } => format!("capture {}", land.place(at)),
            Self::Capture { at, then: Some(to) } => {
                format!("capture {}, then move to {}", land.place(at), land.place(to))
            }
            Self::Return => format!("Return at {}", land.place(land.clan(army.clan()).capital)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    Deploy {
        army: ArmyId,
        to: ProvinceId,
        warlord: Option<Seat>,
        resources: Option<u32>,
    },
    /// All three armies' Resources at once, while deploying.
    Share([u32; ARMIES]),
    Appoint {
        army: ArmyId,
        warlord: Seat,
    },
    March {
        army: ArmyId,
        march: March,
    },
    Sealed(Sealed),
    /// Takes back an army's order or deployment.
    Cancel(ArmyId),
    /// With no answer, it takes back the one that was lodged.
    Answer {
        at: ProvinceId,
        veto: Option<bool>,
    },
    Stance {
        clan: SideId,
        ally: bool,
    },
    Talk(SideId),
    Deal {
        army: ArmyId,
        count: u32,
    },
    SendBack {
        army: ArmyId,
        count: u32,
    },
    /// For the meeting or battle that this army is in.
    Fight {
        army: ArmyId,
        act: Act,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Act {
    Meet(Answer),
    Attack {
        target: ArmyId,
        tactic: Option<Tactic>,
    },
    Truce,
    Withdraw,
    Pick(Tactic),
    Report(Claim),
    Confirm,
    Dispute,
    /// This army's go at the table is over, so late arrivals sit down behind it (R17).
    Done,
}

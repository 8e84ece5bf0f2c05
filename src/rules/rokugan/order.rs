//! Every order, as it is stored in the log.

use serde::{Deserialize, Serialize};

use super::state::{ARMIES, Answer, ArmyId, Clans, March, ProvinceId, Report, Sealed, Tactic};
use crate::rules::kit::named::{Named, named};
use crate::rules::seam::{Seat, SideId};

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
    /// Talks with all of these other clans at once.
    Council(Clans),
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

/// What an army does in a meeting or a battle.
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
    Report(Report),
    Confirm,
    Dispute,
    /// This army's go at the table is over, so late arrivals sit down behind it (R17).
    #[serde(rename = "Done")]
    Pass,
}

named! {
    /// The commands that give an [`Act`].
    pub enum FightVerb("order") {
        Battle = ["battle"],
        Truce = ["truce"],
        Attack = ["attack"],
        Tactic = ["tactic"],
        Withdraw = ["withdraw"],
        Report = ["report"],
        Confirm = ["confirm"],
        Dispute = ["dispute"],
        Pass = ["pass"],
    }
}

impl Act {
    /// The command that gives this act, or that may be given at just the same times.
    pub fn verb(&self) -> FightVerb {
        match self {
            Self::Meet(Answer::Fight | Answer::ByStance) => FightVerb::Battle,
            Self::Meet(Answer::Truce) | Self::Truce => FightVerb::Truce,
            Self::Attack { .. } => FightVerb::Attack,
            Self::Withdraw => FightVerb::Withdraw,
            Self::Pick(_) => FightVerb::Tactic,
            Self::Report(_) => FightVerb::Report,
            Self::Confirm => FightVerb::Confirm,
            Self::Dispute => FightVerb::Dispute,
            Self::Pass => FightVerb::Pass,
        }
    }
}

impl FightVerb {
    pub fn of(verb: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|known| known.name() == verb)
    }
}

//! What can happen, as data. An event holds nothing that its audience may not know (R3).

use std::cmp::Ordering;

use super::state::{
    ARMIES, ArmyId, ArmyStrength, Clans, ClashId, Deployment, ProvinceId, Report, Round,
};
use crate::rules::kit::contest::Blow;
use crate::rules::seam::{Seat, SideId};

#[derive(Debug)]
pub enum Event {
    MapRoomOpened {
        provinces_to_win: u32,
    },
    WarRoomOpened,
    KaroBriefed,
    ClanEntered {
        clan: SideId,
        provinces_to_win: u32,
    },
    ClanConceded(SideId),
    /// For the map room: where each clan's armies start.
    Deployed(Vec<(SideId, [Deployment; ARMIES])>),
    /// For a clan's camp: each army's Warlord and Resources.
    CampDeployed {
        clan: SideId,
        armies: [(Option<Seat>, u32); ARMIES],
    },
    WarlordBriefed,

    Appointed {
        army: ArmyId,
        warlord: Option<Seat>,
    },
    CommandGiven(ArmyId),
    CommandLost(ArmyId),
    TalksOpened {
        by: SideId,
        with: Clans,
    },
    /// For the Daimyo who did not open them.
    AskedToTalk {
        by: SideId,
        with: Clans,
    },
    ResourcesDealt {
        army: ArmyId,
        count: u32,
    },
    ResourcesReturned {
        army: ArmyId,
        count: u32,
        reserve: u32,
    },

    /// A sealed order, with the reason that was stored in it (R8).
    NotUnderstood {
        words: String,
        why: String,
    },
    /// A line of the next [`TurnClosed`](Self::TurnClosed).
    March(MarchResult),
    TurnClosed(TurnSummary),
    /// For the Warlord of an army that has Returned.
    BackOnMap(ArmyId),
    NearMiss {
        came: ArmyId,
        at: ProvinceId,
        left: ArmyId,
    },

    Clash(ClashNews),
    Gone {
        army: ArmyId,
        returns: u32,
    },
    Freed(ArmyId),
    CanMarchAgain(ArmyId),
    FellBack {
        army: ArmyId,
        to: ProvinceId,
    },
    NarrowWin {
        victor: ArmyId,
        fallen: ArmyId,
        at: ProvinceId,
    },
    Stalling {
        at: ProvinceId,
        armies: Vec<ArmyId>,
        turns: u32,
    },
    GmNeeded {
        at: ProvinceId,
        armies: Vec<ArmyId>,
        report: Option<Report>,
        why: GmTask,
    },

    Edited {
        piece: String,
        field: &'static str,
        value: String,
    },
    PutByGm {
        army: ArmyId,
        at: ProvinceId,
    },
    HeldByGm(ProvinceId),
    RemovedByGm(ArmyId),
}

#[derive(Debug)]
pub struct TurnSummary {
    pub turn: u32,
    /// The provinces where armies meet, with those armies.
    pub meetings: Vec<(ProvinceId, Vec<ArmyId>)>,
    pub standings: Vec<(SideId, u32)>,
    pub provinces_to_win: u32,
}

/// What came of one army's order.
#[derive(Debug)]
pub enum MarchResult {
    Captured { army: ArmyId, at: ProvinceId, from: Option<SideId> },
    Moved { army: ArmyId, from: ProvinceId, to: ProvinceId },
    Returned(ArmyId),
    Failed { army: ArmyId, attempt: Attempt, why: Obstacle },
    NotUnderstood(ArmyId),
}

#[derive(Clone, Copy, Debug)]
pub enum Attempt {
    Capture(ProvinceId),
    Move(ProvinceId),
    Return,
}

/// Why an order that was legal when it was given fails at the close.
#[derive(Clone, Copy, Debug)]
pub enum Obstacle {
    OffMap,
    Held,
    Elsewhere,
    NotCapturable,
    NotAdjacent,
    NotDue,
    Vetoed(Clans),
    RivalCapture,
    LostSwap { blocker: ArmyId, roll: u32 },
}

/// All that one step did to one meeting or battle, and how that left it.
#[derive(Clone, Debug)]
pub struct ClashNews {
    pub id: ClashId,
    /// The war room is told the place only where there is no wall.
    pub at: Option<ProvinceId>,
    pub is_meeting: bool,
    pub is_over: bool,
    /// Every army that has been in it during the step.
    pub armies: Vec<ArmyId>,
    /// Those that are in it still, or were at its end. The first has the go.
    pub standing: Vec<Standing>,
    pub events: Vec<ClashEvent>,
}

#[derive(Clone, Copy, Debug)]
pub struct Standing {
    pub army: ArmyId,
    /// At a meeting it is secret.
    pub strength: Option<ArmyStrength>,
    pub is_seated: bool,
}

impl ClashNews {
    /// The armies that the step eliminated.
    pub fn fallen(&self) -> impl Iterator<Item = ArmyId> {
        self.events.iter().filter_map(|event| match event {
            ClashEvent::Eliminated { army, .. } => Some(*army),
            _ => None,
        })
    }

    /// Whether the whole of a battle took one step.
    pub fn is_whole_battle(&self) -> bool {
        self.is_over && self.events.iter().any(|event| matches!(event, ClashEvent::BattleBegan))
    }
}

/// Something that happened in a meeting or a battle. None names a province.
#[derive(Clone, Debug)]
pub enum ClashEvent {
    Met,
    TruceAgreed,
    BattleBegan,
    Seated {
        army: ArmyId,
        rolls: Vec<u32>,
        strength: ArmyStrength,
    },
    ArrivedLate(ArmyId),
    SeatedLate {
        army: ArmyId,
        behind: ArmyId,
        strength: ArmyStrength,
    },
    TruceOffered(ArmyId),
    Eliminated {
        army: ArmyId,
        victor: Option<ArmyId>,
        spoils: u32,
    },
    PulledOut(ArmyId),

    Contest {
        round: Round,
        faces: [u32; 2],
        result: Ordering,
    },
    Hit {
        army: ArmyId,
        blow: Blow,
        before: u32,
        after: u32,
    },
    Straightened {
        army: ArmyId,
        resources: u32,
        force: u32,
    },
    Cornered(ArmyId),
    GotAway(ArmyId),
    Caught(ArmyId),

    TableOpened,
    /// Late arrivals at the table take their two production turns (R17).
    LateProduction,
    Reported(Report),
    AwaitsConfirmation(Vec<ArmyId>),
    Disputed,
    Spared {
        winner: ArmyId,
        spared: Vec<ArmyId>,
    },

    NobodyLeft,
    FieldLeftTo(Vec<ArmyId>),
    AllOfferedTruce,
    AllAreAllies,
    WarEnded,
}

/// Why a battle at the table needs the GM (R20).
#[derive(Clone, Copy, Debug)]
pub enum GmTask {
    NoWarlord,
    Unconfirmed,
    Disputed,
}

//! What happened, as data. `play` emits it, and `text::events` tells it after the step.

use super::order::Fate;
use super::state::{Battle, Citizens, PieceId, SquadId, Target, War, Zone};
use crate::rules::seam::SideId;

#[derive(Debug)]
pub enum Event {
    // The muster (G4).
    MusterOpened,
    Listed {
        side: SideId,
        citizens: Citizens,
    },
    /// The enemy Ubar may object to `side`'s list.
    MayObject {
        side: SideId,
        citizens: Citizens,
    },
    /// `side`'s list is disputed, and only `counted` of its Blood Points count for now.
    Disputed {
        side: SideId,
        listed: u32,
        counted: u32,
    },
    /// The GM is asked to settle that dispute.
    MustSettle {
        side: SideId,
        listed: u32,
    },
    Settled {
        side: SideId,
        reserve: u32,
    },

    // A battle.
    BattleBegan,
    Mounted(SquadId),
    Dismounted(SquadId),
    Deed(SquadId, Deed),
    NearMiss {
        battle: Battle,
        squad: SquadId,
        kind: NearMiss,
    },
    WallsFell,
    /// `war` is as the round left it: a verdict may yet free prisoners and end the battle.
    RoundClosed {
        war: Box<War>,
        wall_damage: u32,
    },

    // Absence (G21).
    SilenceWarning {
        has_vanished_before: bool,
    },
    VanishedWarning {
        squad: SquadId,
        grace: Grace,
    },
    Returned(SquadId),
    GraceEnded,

    // Between battles (G25 to G27).
    BattleWon {
        victor: SideId,
        number: u32,
        cause: BattleEnd,
    },
    PrisonersFreed {
        captor: SideId,
        squads: Vec<SquadId>,
    },
    Reinforced {
        side: SideId,
        shares: Vec<(SquadId, u32)>,
    },
    PrisonerJudged {
        captor: SideId,
        squad: SquadId,
        fate: Fate,
    },
    /// The hearer has been executed.
    Executed {
        captor: SideId,
    },

    /// The GM has set a field.
    Edited {
        piece: PieceId,
        field: &'static str,
    },
}

/// What one squad did or suffered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Deed {
    /// G21: the first silent close of a long round.
    Silent,
    Vanished,
    /// G21: it was not back in time, or vanished a second time.
    Forfeited,
    Surrendered,
    Defected {
        lost: u32,
    },
    /// G19: it retreated, and the enemy did not try to block it.
    LetGo,
    Retreat {
        own: [u32; 2],
        block: [u32; 2],
        got_away: bool,
    },
    Capture {
        target: SquadId,
        own: u32,
        theirs: u32,
        taken: bool,
    },
    /// It is `redirected` if it was meant for a squad that has gone.
    Attack {
        target: Target,
        rolls: Vec<u32>,
        damage: u32,
        redirected: bool,
    },
    /// An attack or a capture found nobody.
    NoTarget,
    /// G23: another captor has had the one attempt on this squad.
    TooLate(SquadId),
    Destroyed,
    Moved(Zone),
    Crossing(Zone),
    /// G8: its crossing waits in the field.
    Barred,
    /// G17.
    FellWithWalls {
        lost: u32,
    },
    /// G9: an Ubar with no other squad left is placed on the line.
    Exposed,
}

impl Deed {
    /// The squad that leaves the battle by this deed of `doer`'s, if one does.
    pub fn removes(&self, doer: SquadId) -> Option<SquadId> {
        if let Self::Capture { target, taken: true, .. } = self {
            return Some(*target);
        }
        let leaves = matches!(
            self,
            Self::Forfeited
                | Self::Surrendered
                | Self::LetGo
                | Self::Retreat { got_away: true, .. }
                | Self::Destroyed
        );
        leaves.then_some(doer)
    }
}

/// A close call, which only the chronicle tells.
#[derive(Clone, Copy, Debug)]
pub enum NearMiss {
    RetreatTied,
    RetreatFailedByOne,
    EscapedByOne,
    UbarNearlyFell,
}

/// G21: how long a player who has vanished has to come back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grace {
    FiveMinutes,
    OneRound,
}

/// G27: why a battle ended.
#[derive(Clone, Copy, Debug)]
pub enum BattleEnd {
    NoSquadLeft { loser: SideId },
    BothQuit,
    Standstill,
}

/// G28: why the war ended. It is not emitted, but stored in words as the war's outcome.
#[derive(Clone, Copy, Debug)]
pub enum WarEnd {
    UbarCaptured {
        loser: SideId,
        ubar: SquadId,
    },
    UbarKilled {
        loser: SideId,
        ubar: SquadId,
    },
    CityTaken {
        loser: SideId,
    },
    BattlesLost {
        loser: SideId,
    },
    Conceded {
        loser: SideId,
    },
    BothUbarsLost,
    /// G27: a battle ended with neither side favoured.
    Undecided(BattleEnd),
}

impl WarEnd {
    /// `None` in a draw.
    pub fn loser(self) -> Option<SideId> {
        match self {
            Self::UbarCaptured { loser, .. }
            | Self::UbarKilled { loser, .. }
            | Self::CityTaken { loser }
            | Self::BattlesLost { loser }
            | Self::Conceded { loser } => Some(loser),
            Self::BothUbarsLost | Self::Undecided(_) => None,
        }
    }
}

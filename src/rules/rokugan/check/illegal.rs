//! Why an order is not allowed. Each reason holds only what its viewer already knows.

use crate::rules::rokugan::state::{ArmyId, Clans, ProvinceId};
use crate::rules::seam::SideId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    // Who gives it.
    NotStarted,
    WarOver,
    NoSeat,
    Conceded,
    Karo,
    NotDaimyo,
    DaimyoInFight,
    GmInFight,
    LeadsNoArmy,
    NotLed,
    NotOwnArmy,

    // Other clans.
    OwnClan,
    NotInWar(SideId),
    TalksOpen(Clans),
    TooManyCouncils(usize),

    // Setting up.
    AlreadyDeployed,
    NotHome(SideId),
    StartTaken { by: ArmyId, at: ProvinceId },
    ShareTooLarge { left: u32 },
    SharesDoNotAddUp,
    NotCommander,
    AppointWhileHeld(ArmyId),

    // A turn's orders.
    NotDeployed,
    OrdersSealed,
    NotStrict,
    NothingToCancel,
    OffMap { army: ArmyId, returns: u32 },
    NeedsNoReturn { army: ArmyId, at: ProvinceId },
    NotAdjacent { army: ArmyId, from: ProvinceId, to: ProvinceId },
    CaptureElsewhere { army: ArmyId, at: ProvinceId },
    OwnProvince { army: ArmyId, at: ProvinceId },
    UnplayedProvince(ProvinceId),
    NotAsked(ProvinceId),
    NoVeto(ProvinceId),

    // Resources.
    ResourcesBeforeDeployment,
    ResourcesWhileHeld(ArmyId),
    ResourcesOffMap(ArmyId),
    ResourcesInBattle(ArmyId),
    NotRecallable(ArmyId),
    ZeroResources,
    ArmyHasOnly { army: ArmyId, resources: u32 },
    ReserveHasOnly(u32),

    // Meetings and battles.
    NoClash,
    NotSeated(ArmyId),
    NoBattleYet,
    BattleHasBegun,
    PlayedAtTable,
    PlayedWithDice,
    NoTactics,
    NotInRound,
    PickingTactics([ArmyId; 2]),
    GoIsWith(Option<ArmyId>),
    NotOpponent(ArmyId),
    NoWithdrawal,
    NoRoundYet,
    Cornered,
    NobodyWaiting,
    NoReport,
    NotLoser,
    SameClan,
    ReportDoesNotFit,
}

pub fn require(holds: bool, otherwise: Illegal) -> Result<(), Illegal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

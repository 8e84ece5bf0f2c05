//! Why an order is not allowed.

use super::army_list::Violation;
use crate::rules::medieval::order::Mark;
use crate::rules::medieval::state::{PersonId, Restriction, Retainer, UnitId};
use crate::rules::seam::SideId;

#[derive(Clone, Debug, PartialEq)]
pub enum Illegal {
    // When, and by whom.
    NotStarted,
    Over,
    NotMet,
    WaitingForRetainers(PersonId),
    EnemyGo,
    NoSide,
    NotOwnSide,
    OthersLine(PersonId),
    GridOnly,
    TableOnly,
    // The muster.
    BuyingTooEarly,
    BuyingTooLate,
    NotWarlord,
    NoArmy,
    EnemyHidden,
    BadList(Vec<Violation>),
    AlreadyDeployed,
    BlockOnRoughGround,
    BadCamp,
    NoTerrainLeft,
    TerrainRows,
    TerrainNotOpen,
    OpenTerrain,
    // Commands.
    Unit(UnitId, Restriction),
    NotAnEnemy,
    NamedTwice(UnitId),
    NoAdvance,
    NoVolley,
    // Personalities and retainers.
    RiderNotFree(PersonId),
    RideOutsideLine(PersonId),
    RideInEnemyGo(PersonId),
    AlreadyRidden(PersonId),
    RideTooFar(PersonId),
    NoRedraw,
    NoQuestion,
    NothingToSave,
    RetainerGone(PersonId, Retainer),
    // The umpire.
    OthersToRecord(SideId),
    Amount { option: &'static str, given: u32, max: u8 },
    MarkDoesNotFit(Mark),
    TooFewStands(UnitId),
    NoStandLost(UnitId),
    NotCaptive(PersonId),
    NotFree(PersonId),
}

pub fn require<E>(holds: bool, otherwise: E) -> Result<(), E> {
    if holds { Ok(()) } else { Err(otherwise) }
}

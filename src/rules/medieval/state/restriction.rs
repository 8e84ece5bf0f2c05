//! Why a unit cannot do something.

use super::grid::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restriction {
    // Taking a command.
    OffTable,
    NoCommander,
    AlreadyPerformed,
    InGoodOrder,
    EnemyGo,
    NoCard,
    RetainerGone,
    ReorderInEnemyGo,
    // Deploying and moving.
    OutsideHomeRows,
    ImpassableGround,
    OutOfReach(Square),
    Blocked,
    // Forming up.
    UnsoundFormation,
    HerceTroops,
    HerceSize,
    BlockTroops,
    BlockSize,
    BlockGround,
    FormingInContact,
    FormingTooFar,
    // Charging.
    ChargeInBlock,
    ChargeWithGuns,
    ChargeFromContact,
    ChargeTooFar,
    ChargeNotAhead,
    // Shooting.
    NoMissiles,
    OutOfRange,
    OutOfArc,
    ShootingFromMelee,
    ShootingIntoMelee,
    NoClearShot,
    SplitFire,
}

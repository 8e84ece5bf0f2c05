//! The public state of a war, and its queries. Secret orders are in `order::OrderSheet`.

mod setup;
mod squad;
mod war;

pub use self::setup::{
    BattleKind, CAMPAIGN, Citizens, Damage, Options, Scenario, SideSetup, WALLS,
};
pub use self::squad::{
    Arm, BattleRecord, Crossing, Place, Rank, SIDES, Squad, SquadId, Status, Target, Zone, enemy_of,
};
pub use self::war::{Battle, City, Claim, Phase, PieceId, QUIET_ROUNDS, War};

//! The data of a game, and all that follows from it without dice.

mod agenda;
mod army_list;
mod board;
mod checks;
pub mod combat;
mod deck;
mod domain;
mod formation;
mod grid;
mod ids;
pub mod leadership;
pub mod morale;
pub mod movement;
mod paths;
mod personality;
mod preferences;
mod restriction;
mod scale;
mod scenario;
mod terrain;
mod troops;
mod unit;

pub use self::agenda::{Answer, Question, Setback, Task};
pub use self::army_list::{ArmyList, PersonEntry, UnitEntry};
pub use self::board::{Army, Board, Lull, Phase, Player, TURNS_APART, TURNS_QUIET};
pub use self::checks::{CheckNumber, Factor, Factors, MAX_DICE, Reason, Throw, passes};
pub use self::combat::{Advantages, Melee};
pub use self::deck::{Deck, HeldCard, credit, hand, lowest, points, randomizer};
pub use self::domain::{Domain, ExtraPrice, Prices, Profile, Terms};
pub use self::formation::{Formation, Shape};
pub use self::grid::{DEPTH, Facing, HOME_ROWS, INCHES_PER_SQUARE, Square, THREAT, WIDTH};
pub use self::ids::{NORTH, PersonId, PieceId, SIDES, SOUTH, UnitId, enemy_of};
pub use self::movement::{FULL_MOVE, Retreat};
pub use self::paths::{Approach, Pathfinder};
pub use self::personality::{Banner, Fate, Personality, Retainer};
pub use self::preferences::{Preferences, StandingOrder};
pub use self::restriction::Restriction;
pub use self::scale::ScaleError;
#[cfg(test)]
pub use self::scenario::Ground;
pub use self::scenario::{Budget, Options, Scenario, SideSetup};
pub use self::terrain::{Land, Terrain};
pub use self::troops::{Extra, Extras, Grade, Quality, RANKS, Troop, morale_value};
pub use self::unit::{CommandKind, Status, TurnRecord, Unit};

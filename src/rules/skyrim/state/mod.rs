//! What a game is made of, and what can be asked of it.
//!
//! [`War`] is all that is public, and [`Secrets`] is the rest. The public modules hold the queries
//! of one part of the rulebook each. Where they name no Hold, they mean the one whose turn it is.

mod actions;
pub mod attack;
pub mod blocking;
pub mod building;
pub mod combat;
mod hold;
mod map;
pub mod movement;
pub mod passage;
pub mod pool;
pub mod power;
mod realm;
pub mod routes;
pub mod secrets;
pub mod setting;
mod turn;
pub mod ultimate;
pub mod war;
pub mod worth;

pub use self::attack::{Attack, AttackPlan, Defence, FirstDie};
pub use self::hold::{Hold, Holds, Talent};
pub use self::map::{Map, Rivers, Sector, Terrain};
pub use self::power::Power;
pub use self::realm::{Leader, Realm, Status};
pub use self::secrets::{Pact, Secrets};
pub use self::turn::{MoveRoll, Proposal, Purpose, Turn, Unit};
pub use self::war::{Options, War};

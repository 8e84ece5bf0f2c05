//! What the game is made of: Holds, sectors, powers, orders, and the public state that holds them.

mod hold;
mod map;
mod order;
mod passage;
mod power;
mod secrets;
mod war;

pub use hold::{Hold, Holds, Talent};
pub use map::{Map, Sector, TERRAINS, Terrain};
pub use order::{Casting, Order, Play, Unit};
pub use passage::{FAR, FORD};
pub use power::{MAX_KEPT, Power};
pub use secrets::{MAX_QUEUED, Pact, Secrets};
pub use war::{Leader, Realm, Status, War, d6};

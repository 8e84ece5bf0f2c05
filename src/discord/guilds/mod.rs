//! What the bot knows about guilds: from the gateway's events, and from asking.

mod cache;
mod events;
pub mod gone;
mod hello;
pub mod place;
pub mod snapshot;
mod update;

pub use cache::RoleCache;
pub use events::GuildEvent;
pub use hello::Greeter;
pub use update::{Guild, GuildUpdate};

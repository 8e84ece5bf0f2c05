//! Changing a campaign. A [`CampaignTx`] gathers the changes, and none is real until its commit.
//!
//! The rules work on a copy, outside any database transaction. The commit writes their result only if
//! the stored campaign is still the one that was read; if not, the work is done again.

pub mod answers;
pub mod attendance;
pub mod change;
pub mod clocks;
pub mod commit;
pub mod cues;
pub mod deeds;
mod finale;
pub mod inbox;
mod live;
mod news;
mod personal;
pub mod pings;
mod play;
pub mod poses;
mod posts;
mod practice;
pub mod progress;
pub mod receipt;
pub mod save;
pub mod scenes;
pub mod seating;
pub mod speech;
#[cfg(test)]
mod tests;
pub mod treaties;
mod turns;
mod tx;
pub mod uploads;
pub mod watchers;

pub use save::PendingWrite;
pub use tx::{Asked, CampaignTx, Ending, is_enough};

//! Changing a campaign. A [`CampaignTx`] gathers the changes, and none is real until its commit.

pub mod attendance;
pub mod clocks;
pub mod commit;
pub mod pings;
mod play;
mod posts;
pub mod save;
pub mod seating;
mod turns;
mod tx;

pub use commit::Change;
pub use save::PendingWrite;
pub use tx::{CampaignTx, Ending};

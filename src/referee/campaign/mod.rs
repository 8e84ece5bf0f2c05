//! A campaign in memory, and loading it.

mod alert;
pub mod cast;
pub mod company;
mod erased;
pub mod hearers;
pub mod inbox;
pub mod inherited;
pub mod layout;
pub mod listing;
pub mod load;
pub mod log;
mod members;
mod model;
pub mod options;
pub mod practice;
pub mod recent;
pub mod scenes;
pub mod sight;
pub mod speech;
mod state;
mod tally;
pub mod treaties;
mod user_text;
pub mod watchers;
mod windows;
pub mod world;

pub use alert::{Alert, AlertKind};
pub use members::{Member, Membership, Roles};
pub use model::{Campaign, MAX_CAMPAIGNS_IN_A_GUILD, MAX_PLAYERS, PRACTICE_GUILD};
pub use state::{
    Applicant, CampaignState, Clock, Holder, Letter, MAX_MISSED_TURNS, Moved, SeatState, Sent,
    Status, Story,
};
pub use tally::{Figures, Tally};
pub use user_text::{UserText, UserTextWriter};

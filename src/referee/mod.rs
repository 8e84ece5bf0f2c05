//! The referee. Every front end goes through it, and every right and rule is checked in it.
//!
//! Each layer uses only those listed before it, and no two files import each other.
//!
//! | Layer | Job |
//! | --- | --- |
//! | `ids`, `protocol`, `failure`, `timing`, `pace`, `findings` | The vocabulary |
//! | `rehearsal`, `workers`, `pictures`, `open_menus`, `unsent`, `front_end`, `instance` | What a [`Referee`] holds |
//! | `campaign` | A campaign in memory, and loading it |
//! | `present` | Cards, buttons and attachments, made from a campaign |
//! | `transaction` | Changing a campaign: its log, clocks and posts, and the commit |
//! | `request` | Who asks, of which campaign, and by what right |
//! | `archive`, `bundle` | A campaign to and from an export; a scenario with its pictures |
//! | `commands`, `line` | Each command's handler, the table of them, and reading a typed one |
//! | `serve` | The way of a request, from its input to its reply |
//! | `jobs` | What nobody asks for: the timer, computer players and alerts |
//! | `api`, `operator` | The entry points, where raw ids become typed ones |

mod api;
mod archive;
pub(crate) mod bundle;
mod campaign;
pub mod commands;
mod failure;
pub(crate) mod findings;
pub(crate) mod front_end;
mod ids;
mod instance;
pub(crate) mod jobs;
pub mod line;
mod open_menus;
pub(crate) mod operator;
pub mod pace;
mod pictures;
mod present;
mod protocol;
mod rehearsal;
mod request;
mod serve;
mod timing;
mod transaction;
mod unsent;
mod workers;

pub(crate) use campaign::layout::watcher_role;
pub(crate) use campaign::treaties::{Seals, Treaties};
pub(crate) use campaign::{Alert, AlertKind, MAX_CAMPAIGNS_IN_A_GUILD, MAX_PLAYERS};
pub use failure::Failure;
pub(crate) use ids::{CampaignId, ChannelId, GuildId};
pub use instance::Referee;
pub(crate) use present::hello::hello;
pub use protocol::{Channel, Input, Layout, Origin, Outage, Person, Reply, Request};
pub(crate) use protocol::{Original, Setting};
pub use rehearsal::{Crash, Rehearsal};
pub(crate) use timing::{QuietHours, Schedule};

pub use crate::compat::referee::*;

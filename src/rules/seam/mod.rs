//! The seam between the referee and a rule set. Start with [`Rules`].

mod card;
mod command;
mod extent;
mod game;
mod info;
mod offer;
pub(crate) mod options;
mod refusal;
mod rules;
mod seat;
pub(crate) mod source;
mod step;
mod story;
pub(crate) mod strength;
mod telling;
pub(crate) mod usage;
pub(crate) mod vocabulary;
mod window;
pub(crate) mod world;

pub use card::{Card, Drawing, Event, Tone};
pub use command::{Command, Upload};
pub use extent::Extent;
pub use game::{Choice, DynView, Game};
pub use info::{BuiltIn, Calculator, Info, Kind, Param, Shared, Verb, Who};
pub use offer::{Link, MenuEntry, MenuId, Offer, Target};
pub use refusal::{Diagnostic, Refusal};
pub use rules::{Given, Label, Letters, Outcome, Piece, Rules};
pub use seat::{Actor, Audience, Joining, Room, RoomId, Seat, SeatInfo, Side, SideId, Viewer};
pub(crate) use source::Source;
pub use step::{Luck, Record, Step};
pub(crate) use story::Sighting;
pub use story::{Company, Cue, Petition, Witnesses};
pub(crate) use strength::{Effort, Played, Strength};
pub use telling::Reckoning;
pub(crate) use telling::{Asides, Cues, Feat, Manner, Part, Score, Telling};
pub(crate) use usage::Usage;
pub use vocabulary::Vocabulary;
pub use window::{Length, Window, WindowId};

pub use crate::compat::seam::*;

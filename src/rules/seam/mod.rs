//! The seam between the referee and a rule set. Start with [`Rules`].

mod card;
mod command;
mod game;
mod info;
mod refusal;
mod rules;
mod seat;
mod step;
mod window;

pub use card::{Card, Drawing, Event, Tone};
pub use command::{Command, Upload};
pub use game::{Choice, Game, Sight};
pub use info::{BuiltIn, Calculator, Info, Kind, Param, Shared, Verb, Who};
pub use refusal::{Fault, Refusal};
pub use rules::{Given, Label, Letters, Outcome, Piece, Rules};
pub use seat::{Actor, Audience, Joining, Place, Room, RoomId, Seat, Side, SideId, Viewer};
pub use step::{Luck, Record, Step};
pub use window::{Length, Window, WindowId};

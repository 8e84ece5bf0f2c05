//! Slash commands, buttons, forms and DM text, turned into requests for the referee.

mod answer;
mod attached;
mod caller;
pub mod catch_up;
mod command_list;
mod commands;
mod dm;
mod events;
mod interaction;
mod missed;
mod queue;
mod responder;
mod tap;
mod throttle;
mod upload;

pub use command_list::register_commands;
pub use events::{receive_edit, receive_interaction, receive_message};
pub use queue::Intake;

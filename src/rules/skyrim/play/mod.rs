//! A turn and its actions, from checking a step to running the game on.

mod build;
mod flow;
mod land;
mod movement;
mod proposal;
mod step;
mod turn;

pub use flow::Player;
pub use proposal::{Proposal, Purpose};
pub use turn::{EVENT_ROUNDS, Turn, no_action};

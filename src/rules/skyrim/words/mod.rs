//! What the game says to a player. All of it comes from a view.

mod labels;
mod status;

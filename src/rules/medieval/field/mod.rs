//! What anyone can see on the table, and all that follows from it without dice.

pub mod board;
pub mod combat;
pub mod deploy;
pub mod formation;
pub mod grid;
pub mod morale;
pub mod movement;
pub mod pieces;

//! The subcommands of `/gm`. Each that changes the game is logged.

pub mod answer;
pub mod applicants;
pub mod blind;
mod changes;
pub mod clock;
pub mod desk;
pub mod edit;
pub mod edit_menu;
pub mod inbox;
pub mod pieces;
pub mod seats;
pub mod story;
pub mod views;
pub mod whisper;

//! The subcommands of `/gm`. Each that changes the game is logged.

pub mod applicants;
pub mod blind;
pub mod clock;
pub mod desk;
pub mod edit;
pub mod seats;
pub mod story;
pub mod views;

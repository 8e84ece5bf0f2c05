//! Cards, buttons and attachments. All are made from a campaign, and none changes it.

pub mod attachments;
pub mod buttons;
pub mod cards;
pub mod character;
mod chronicle;
pub mod clock;
pub mod ending;
mod ground;
pub mod hello;
mod honours;
pub mod inbox;
pub mod joining;
pub mod length;
pub mod lobby;
pub mod options;
pub mod paging;
pub mod panel;
pub mod past;
pub mod posts;
pub mod practice;
pub mod scenes;
pub mod speech;
pub mod treaties;
pub mod voice;
pub mod watchers;
pub mod world;

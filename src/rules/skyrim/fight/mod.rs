//! Attacks, their defence, and their odds.

mod attack;
mod defence;
mod odds;
mod setting;

pub use attack::{Assault, Attack, die_text};
pub use defence::Defence;
pub use odds::{Fight, USAGE, calculate};

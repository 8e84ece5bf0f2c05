//! The rows for deeds and the GM's answers.

use crate::referee::commands::row::CommandRow;

pub fn playing() -> Vec<CommandRow> {
    vec![]
}

pub fn game_master() -> Vec<CommandRow> {
    vec![]
}

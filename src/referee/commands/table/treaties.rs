//! The rows for treaties and watchers.

use crate::referee::commands::row::CommandRow;

pub fn playing() -> Vec<CommandRow> {
    vec![]
}

pub fn game_master() -> Vec<CommandRow> {
    vec![]
}

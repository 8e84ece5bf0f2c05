//! The rows for speech.

use crate::referee::commands::row::CommandRow;

pub fn playing() -> Vec<CommandRow> {
    vec![]
}

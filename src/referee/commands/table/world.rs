//! The rows for a GM's own world.

use crate::referee::commands::row::CommandRow;

pub fn campaigns() -> Vec<CommandRow> {
    vec![]
}

//! The house options.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub days: u32,
    pub towns_to_win: u32,
    pub fights: Fights,
    pub rout: Rout,
}

/// T26.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fights {
    Auto,
    Live,
}

/// Whether T33 needs both a defeat and five to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rout {
    Both,
    Either,
}

impl Default for Options {
    fn default() -> Self {
        Self { days: 30, towns_to_win: 8, fights: Fights::Auto, rout: Rout::Both }
    }
}

//! What a practice game has that a real campaign has not: one person against the computer, by DM.

use serde::{Deserialize, Serialize};

use crate::store::Millis;

const DAY: Millis = 24 * 3_600_000;
/// Of the whole bot, not counting those that have ended.
pub const MAX_GAMES: usize = 200;
/// A game is erased once it has been left alone for so long.
pub const IDLE_DAYS: Millis = 3;
/// For so long after their part in a war has ended, what a person types may still be meant for it.
pub const AFTER_A_WAR: Millis = DAY;

/// This is a stored format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Practice {
    /// The name of its built-in scenario.
    pub built_in: String,
    /// When it last changed.
    pub played: Millis,
}

impl Practice {
    pub fn expires(&self) -> Millis {
        self.played + IDLE_DAYS * DAY
    }
}

//! The house options.

use serde::{Deserialize, Serialize, Serializer};

use crate::rules::kit::contest::LossTable;
use crate::rules::kit::house::Deals;
use crate::rules::kit::later;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Battles {
    Dice,
    Table,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub wall: bool,
    pub strict_orders: bool,
    pub battles: Battles,
    pub tactics: bool,
    pub withdrawal: bool,
    pub force: u32,
    pub resource_force: u32,
    pub provinces_to_win: Option<u32>,
    pub turns: u32,
    /// R15: how long an eliminated army is off the map.
    pub turns_away: u32,
    pub winner_deals: Deals<1>,
    pub loser_deals: Deals<0>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            wall: true,
            strict_orders: false,
            battles: Battles::Dice,
            tactics: false,
            withdrawal: false,
            force: 10,
            resource_force: 2,
            provinces_to_win: None,
            turns: 14,
            turns_away: 2,
            winner_deals: LossTable::USUAL.winner,
            loser_deals: LossTable::USUAL.loser,
        }
    }
}

impl Options {
    pub(super) fn store<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        later::store(self, |name| ["turns_away", "winner_deals", "loser_deals"].contains(&name), to)
    }

    /// R21.
    pub(crate) fn losses(&self) -> LossTable {
        LossTable { winner: self.winner_deals, loser: self.loser_deals }
    }

    /// The Force that an army enters a battle with (R21).
    pub fn entry_force(&self, resources: u32) -> u32 {
        self.force + self.resource_force * resources
    }
}

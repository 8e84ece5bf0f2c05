//! The words on and under the map.

use super::{sector_list, turn_title};
use crate::rules::skyrim::state::{Hold, Proposal, War};
use crate::text::{count, list};

pub const PROPOSED: &str = "proposed";
pub const MAY_BE_PICKED: &str = "to pick";
pub const CHANGED: &str = "changed";
pub const ATTACK: &str = "attack";
pub const IN_REACH: &str = "in reach";
pub const QUEUED: &str = "queued";
pub const YOU: &str = "You";
pub const CASTLE: &str = "castle";
pub const CASTLE_BEGUN: &str = "castle begun";
pub const ZOOM_HINT: &str = "Use /map near: to zoom in and read the sectors' names.";

/// A Hold in the legend, with its size.
pub fn hold_key(war: &War, hold: Hold) -> String {
    format!("{} {}", war.name_of(hold), war.size_of(hold))
}

pub fn caption(war: &War, proposal: Option<&Proposal>) -> String {
    let mut caption = format!("{}. {}.", war.name, turn_title(war));
    if war.has_started() {
        let size = |hold| format!("{hold} has {}", count(war.size_of(hold), "sector"));
        caption += &format!(" {}.", list(war.playing().map(size)));
    }
    if let Some(proposal) = proposal {
        caption += &format!(" Proposed: {}.", sector_list(&war.map, &proposal.sectors));
    }
    caption
}

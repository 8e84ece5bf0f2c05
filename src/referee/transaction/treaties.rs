//! Noticing when a treaty is broken.

use super::tx::CampaignTx;
use crate::rules::seam::SideId;

/// Call it after each act, with the attacks that were made in it.
pub(super) fn after_act(_tx: &mut CampaignTx, _attacks: &[(SideId, SideId)]) {}

pub(super) fn undo(_tx: &mut CampaignTx) {}

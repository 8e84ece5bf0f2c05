//! Opening and closing scenes as characters meet and part.

use super::tx::CampaignTx;
use crate::rules::seam::Company;
use crate::store::posts::Address;

pub(super) fn sync(_tx: &mut CampaignTx) {}

/// The thread of a meeting, unless its speech is relayed by DM.
pub fn thread_of(_tx: &CampaignTx, _company: &Company) -> Option<Address> {
    None
}

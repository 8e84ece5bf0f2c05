//! Keeping the GM's inbox up to date.

use super::news::News;
use super::tx::CampaignTx;
use crate::report::Post;
use crate::store::posts::Address;

pub(super) fn at_close(_tx: &mut CampaignTx) {}

pub(super) fn sync(_tx: &mut CampaignTx) {}

pub(super) fn posts(_tx: &mut CampaignTx, _news: &News) -> Vec<(Address, Post)> {
    Vec::new()
}

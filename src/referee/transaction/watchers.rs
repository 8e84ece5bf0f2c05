//! What is sent to those who watch.

use super::news::News;
use super::tx::CampaignTx;
use crate::report::Post;
use crate::store::posts::Address;

pub(super) fn posts(_tx: &mut CampaignTx, _news: &News) -> Vec<(Address, Post)> {
    Vec::new()
}

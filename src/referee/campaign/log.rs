//! Reading a campaign's log and snapshots back.

use std::ops::RangeInclusive;

use super::model::Campaign;
use super::user_text::UserText;
use crate::ledger::Entry;
use crate::referee::failure::Failure;
use crate::rules::Registry;
use crate::rules::seam::Game;
use crate::store::Connection;
use crate::store::history::{self, SnapshotRow};

/// The entries of these turns, with their numbers.
pub async fn entries(
    db: &mut Connection,
    campaign: &Campaign,
    turns: RangeInclusive<u32>,
) -> Result<Vec<(i64, Entry)>, Failure> {
    let rows = history::entries(db, campaign.id.0, turns).await?;
    let bodies: Vec<&str> = rows.iter().map(|row| row.body.as_str()).collect();
    let words = UserText::fetch(db, campaign.id, &campaign.members, &bodies).await?;
    rows.iter().map(|row| Ok((row.number, serde_json::from_str(&words.fill(&row.body))?))).collect()
}

/// The game as it was when the log had so many entries.
pub async fn snapshot(
    db: &mut Connection,
    registry: &Registry,
    campaign: &Campaign,
    number: i64,
) -> Result<Box<dyn Game>, Failure> {
    let row = history::snapshot(db, campaign.id.0, number).await?.ok_or(Failure::Gone)?;
    open_snapshot(db, registry, campaign, row).await
}

/// The game that a snapshot holds.
pub async fn open_snapshot(
    db: &mut Connection,
    registry: &Registry,
    campaign: &Campaign,
    row: SnapshotRow,
) -> Result<Box<dyn Game>, Failure> {
    let words = UserText::fetch(db, campaign.id, &campaign.members, &[&row.game]).await?;
    Ok(registry.load(campaign.game.info().name, &words.fill(&row.game))?)
}

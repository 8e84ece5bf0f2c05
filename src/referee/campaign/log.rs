//! Reading a campaign's log and snapshots back.

use std::ops::{Range, RangeInclusive};

use super::model::Campaign;
use super::treaties::Seals;
use super::user_text::UserText;
use crate::ledger::Entry;
use crate::referee::failure::Failure;
use crate::rules::Registry;
use crate::rules::seam::Game;
use crate::store::Connection;
use crate::store::history::{self, SnapshotRow};
use crate::text::clean::Document;

/// The most of a log that one answer is made from.
const MAX_BYTES_READ: usize = 24 << 20;

/// Reads the entries of some turns a page at a time, since a log has no bound.
pub struct Reader<'a> {
    campaign: &'a Campaign,
    turns: RangeInclusive<u32>,
    unread: Range<i64>,
    bytes: usize,
}

impl<'a> Reader<'a> {
    pub async fn new(
        db: &mut Connection,
        campaign: &'a Campaign,
        turns: RangeInclusive<u32>,
    ) -> Result<Self, Failure> {
        let unread = history::span(db, campaign.id.0, turns.clone()).await?;
        Ok(Self { campaign, turns, unread, bytes: 0 })
    }

    /// The numbers of the entries that are still to be read.
    pub fn unread(&self) -> Range<i64> {
        self.unread.clone()
    }

    /// The next entries, with their numbers and without their rolls and seals. It gives `None` at the end, and
    /// sooner if the log is too long.
    pub async fn next(
        &mut self,
        db: &mut Connection,
    ) -> Result<Option<Vec<(i64, Entry)>>, Failure> {
        if self.unread.is_empty() || self.bytes >= MAX_BYTES_READ {
            return Ok(None);
        }
        let Campaign { id, members, state, .. } = self.campaign;
        let rows = history::next_page(db, id.0, &mut self.unread).await?;
        let bodies: Vec<&str> = rows.iter().map(|row| row.body.as_str()).collect();
        let words = UserText::fetch(db, *id, members, &bodies).await?;
        let mut entries = Vec::new();
        for row in &rows {
            if self.bytes >= MAX_BYTES_READ {
                self.unread.start = row.number;
                break;
            }
            let json = words.fill_and_clean(&row.body, Document::Entry, state.withheld())?;
            self.bytes += json.len().max(row.body.len());
            let mut entry = Entry { rolls: Vec::new(), ..serde_json::from_str(&json)? };
            entry.events.retain(|event| Seals::read(event).is_none());
            entries.extend(self.turns.contains(&entry.turn).then_some((row.number, entry)));
        }
        Ok((!rows.is_empty()).then_some(entries))
    }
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
    let game = words.fill_and_clean(&row.game, Document::State, campaign.state.withheld())?;
    Ok(registry.load(campaign.game.info().name, &game)?)
}

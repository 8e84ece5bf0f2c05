//! The states that an imported war's maps are drawn from, which only its replay can give.

use crate::ledger::{Act, Entry};
use crate::referee::ids::CampaignId;
use crate::referee::instance::Referee;
use crate::rules::seam::Game;
use crate::store::history::{self, SnapshotKind, SnapshotRow};
use crate::store::patch::{self, Base};
use crate::store::{self, Timed, campaigns};

/// Past any of these, a war keeps only every second snapshot, then every fourth, and so on.
const MAX_KEPT: usize = 1000;
const MAX_PATCH_BYTES: usize = 4 << 20;
const MAX_STATE_BYTES: usize = 128 << 20;
const TRANSACTION_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Snapshots {
    /// The first, on which those that are kept are patches.
    base: String,
    kept: Vec<SnapshotRow>,
    turns_seen: usize,
    halvings: u32,
}

impl Snapshots {
    /// Notes the game after an entry, if a turn has opened or the war has ended.
    pub fn follow(&mut self, number: usize, entry: &Entry, game: &dyn Game) {
        let ends = matches!(entry.act, Act::End { .. });
        if !ends && entry.turn == game.turn() {
            return;
        }
        let is_due = self.turns_seen.trailing_zeros() >= self.halvings;
        self.turns_seen += 1;
        let Some(Ok(whole)) = (ends || is_due).then(|| game.save()) else { return };
        if self.base.is_empty() {
            self.base.clone_from(&whole);
        }
        let bytes: usize = self.kept.iter().map(|row| row.game.len()).sum();
        let count = self.kept.len();
        if count >= MAX_KEPT || bytes > MAX_PATCH_BYTES || count * whole.len() > MAX_STATE_BYTES {
            self.kept = std::mem::take(&mut self.kept).into_iter().step_by(2).collect();
            self.halvings += 1;
        }
        let patch = Base::new(&self.base).pack(&whole);
        self.kept.push(SnapshotRow {
            number: number as i64 + 1,
            turn: game.turn().into(),
            game: patch,
        });
    }

    /// Stores them as patches on the campaign's own base, which it has once it is committed.
    pub async fn save(self, referee: &Referee, id: CampaignId) -> store::Result<()> {
        let stored =
            campaigns::load_all(&mut *referee.store().read().await?, &[id.0], false).await?;
        let Some(stored) = stored.into_iter().next() else { return Ok(()) };
        let (base, mut left) = (Base::new(&stored.base), self.kept.into_iter().rev().peekable());
        let mut room = 4 * MAX_PATCH_BYTES;
        while left.peek().is_some() && room > 0 {
            let (mut rows, mut bytes) = (Vec::new(), 0);
            while let Some(row) = left.next_if(|_| bytes < TRANSACTION_BYTES) {
                let game = base.pack(&patch::unpack(row.game, &self.base));
                bytes += game.len();
                rows.push(SnapshotRow { game, ..row });
            }
            room = room.saturating_sub(bytes);
            let rows: Vec<_> = rows.iter().map(|row| (id.0, SnapshotKind::Turn, row)).collect();
            let mut db = referee.store().write().await?;
            if campaigns::guild_of(&mut db, id.0).await?.is_none() {
                break;
            }
            history::save_snapshots(&mut db, &rows).await?;
            db.commit().timed().await?;
        }
        Ok(())
    }
}

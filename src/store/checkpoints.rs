//! Moves SQLite's write-ahead log into the database in the background. Otherwise SQLite would do
//! it during a player's order, and delay the answer.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use sqlx::{AnyPool, Executor};

use super::Result;

const WRITES_BETWEEN: u64 = 100;
/// A pass that moves no more pages than this was short, so few can have been written meanwhile.
const FEW_PAGES: i64 = 64;
const MAX_PASSES: usize = 4;
const BETWEEN_SCRUBS: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub(super) struct Checkpoints {
    /// It has one connection, so checkpoints never overlap.
    own: AnyPool,
    writers: AnyPool,
    writes: AtomicU64,
    /// A scrub has failed, and one task is waiting to try again for all.
    will_scrub: AtomicBool,
}

impl Checkpoints {
    pub fn new(own: AnyPool, writers: AnyPool) -> Self {
        Self { own, writers, writes: AtomicU64::new(1), will_scrub: AtomicBool::new(false) }
    }

    pub fn count_write(self: &Arc<Self>) {
        if self.writes.fetch_add(1, Ordering::Relaxed).is_multiple_of(WRITES_BETWEEN) {
            let this = self.clone();
            tokio::spawn(async move {
                if let Err(error) = this.catch_up().await {
                    tracing::debug!("a checkpoint is left for later: {error}");
                }
            });
        }
    }

    /// Runs a checkpoint. The log restarts only once all of it has been moved, so writers are held
    /// back for a last, short pass.
    async fn catch_up(&self) -> Result<()> {
        let mut db = self.own.acquire().await?;
        let mut before = 0;
        for _ in 0..MAX_PASSES {
            let (_, _, moved): (i64, i64, i64) =
                sqlx::query_as("PRAGMA wal_checkpoint(PASSIVE)").fetch_one(&mut *db).await?;
            if moved - std::mem::replace(&mut before, moved) <= FEW_PAGES {
                break;
            }
        }
        let _writer = self.writers.acquire().await?;
        db.execute("PRAGMA wal_checkpoint(PASSIVE)").await.map(drop)
    }

    /// Empties the log. While a backup or a full disk prevents that, it is tried again in the
    /// background.
    pub async fn scrub(self: &Arc<Self>) {
        if self.empty_the_log().await.is_err() && !self.will_scrub.swap(true, Ordering::SeqCst) {
            let this = self.clone();
            tokio::spawn(async move {
                loop {
                    tokio::time::sleep(BETWEEN_SCRUBS).await;
                    // Before the try, so that a scrub which fails just after it gets one of its own.
                    this.will_scrub.store(false, Ordering::SeqCst);
                    if this.own.is_closed()
                        || this.empty_the_log().await.is_ok()
                        || this.will_scrub.swap(true, Ordering::SeqCst)
                    {
                        return;
                    }
                }
            });
        }
    }

    /// Truncates the log, or fails if someone is still reading from it. Writers are held back
    /// meanwhile, so it waits only a moment.
    async fn empty_the_log(&self) -> anyhow::Result<()> {
        let mut db = self.own.acquire().await?;
        db.execute("PRAGMA busy_timeout = 50; PRAGMA wal_checkpoint(PASSIVE)").await?;
        let _writer = self.writers.acquire().await?;
        let busy: i64 =
            sqlx::query_scalar("PRAGMA wal_checkpoint(TRUNCATE)").fetch_one(&mut *db).await?;
        anyhow::ensure!(busy == 0, "the log is being read");
        Ok(())
    }

    pub async fn close(&self) {
        self.own.close().await;
    }
}

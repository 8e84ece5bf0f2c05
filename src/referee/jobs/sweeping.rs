//! Dropping the rows that can no longer matter.

use std::time::Duration;

use super::runner::Runner;
use crate::referee::instance::Referee;
use crate::store::{self, Millis, Timed, erasure, missed, presence};

const HOUR: Millis = 3_600_000;

/// Sweeps at the start and then every hour, until the process stops.
pub async fn run(runner: &Runner) {
    while !runner.stop.is_cancelled() {
        if let Err(error) = sweep(&runner.referee).await {
            tracing::warn!("old rows are left for later: {error}");
        }
        runner.sleep(Duration::from_millis(HOUR.unsigned_abs())).await;
    }
}

async fn sweep(referee: &Referee) -> store::Result<()> {
    let (store, now) = (referee.store(), referee.now());
    let orphans = erasure::expired_orphans(&mut *store.read().await?, now).await?;
    for campaign in orphans {
        erasure::erase_orphan(store, campaign).await?;
        store.scrub().await;
    }
    // A request is repeated within minutes, if at all.
    let complete = missed::complete_until(&mut *store.read().await?, now).await?;
    erasure::erase_requests(store, complete - HOUR).await?;
    let mut db = store.write().await?;
    presence::forget_outages(&mut db, now - 30 * 24 * HOUR).await?;
    presence::forget_gone(&mut db).await?;
    db.commit().timed().await
}

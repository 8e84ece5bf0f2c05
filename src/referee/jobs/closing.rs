//! Closes and reminders, of one campaign or of thousands at once.

use std::sync::{Mutex, PoisonError};

use super::recovery::{self, Attempts};
use crate::monitor::METRICS;
use crate::referee::campaign::load;
use crate::referee::failure::Failure;
use crate::referee::ids::{CampaignId, GuildId};
use crate::referee::instance::Referee;
use crate::referee::protocol::Outage;
use crate::referee::transaction::{CampaignTx, Ending, PendingWrite, change, commit, save};
use crate::referee::workers::Permit;
use crate::store::attempts::{self, Job};
use crate::store::campaigns::PRACTICE_GUILD;
use crate::store::{self, Millis, Timed, campaigns, people};

/// Campaigns in one transaction. Receipts get in between two.
const BATCH: usize = 100;

/// A campaign that is due.
pub struct Due {
    pub id: CampaignId,
    pub guild: GuildId,
    pub outages: Vec<Outage>,
    /// Its orders have been heard up to this time, so no later deadline is met.
    pub heard: Millis,
}

/// What has been worked out for a campaign, and is yet to be written.
struct Closed {
    id: CampaignId,
    /// With the deadline that it meets.
    write: Option<(PendingWrite, Millis)>,
    _lock: Permit,
}

/// Does what is due. Those who call it at the same time share transactions, since each of those waits
/// for the disk.
pub struct Closer {
    referee: Referee,
    pub attempts: Attempts,
    unwritten: Mutex<Vec<Closed>>,
    writing: tokio::sync::Mutex<()>,
}

impl Closer {
    pub fn new(referee: &Referee) -> Self {
        Self {
            referee: referee.clone(),
            attempts: Attempts::new(referee, Job::Close),
            unwritten: Mutex::default(),
            writing: tokio::sync::Mutex::default(),
        }
    }

    /// Does what is due in a campaign. If that fails, and not by the database's fault, it is paused.
    /// If it could not be written it stays due.
    pub async fn close(&self, due: Due) -> Result<(), Failure> {
        let (referee, id, guild) = (&self.referee, due.id, due.guild.clone());
        if guild.0 == PRACTICE_GUILD {
            return self.tend_practice(id, due.heard).await;
        }
        let lock = referee.lock(id).await;
        match referee.pools().closes.run(&guild, work_out(referee.clone(), due)).await {
            Ok(write) => Ok(self.write_with_others(Closed { id, write, _lock: lock }).await?),
            Err(Failure::Gone) => Ok(()),
            Err(failure @ Failure::Store(_)) => Err(failure),
            Err(failure) => {
                drop(lock);
                recovery::pause_after(referee, id, &failure).await?;
                Ok(self.attempts.finish(id).await?)
            }
        }
    }

    /// A practice game has no deadlines. It is due when it has expired, or has closes left over from
    /// a full transaction, which any commit takes up.
    async fn tend_practice(&self, id: CampaignId, heard: Millis) -> Result<(), Failure> {
        let tend = move |tx: &mut CampaignTx| {
            let practice = tx.campaign.state.practice.as_ref();
            if practice.is_none_or(|practice| practice.expires() <= heard) {
                tx.ending = Ending::Delete;
            } else if tx.campaign.due().is_none_or(|due| due > heard) {
                tx.ending = Ending::Discard;
            }
            Ok(())
        };
        match change::make(&self.referee, id, tend).await {
            Ok(()) | Err(Failure::Gone) => {}
            Err(failure @ Failure::Store(_)) => return Err(failure),
            Err(failure) => recovery::pause_after(&self.referee, id, &failure).await?,
        }
        Ok(self.attempts.finish(id).await?)
    }

    /// Whoever gets to write takes all that waits, so a caller may find its own done already.
    async fn write_with_others(&self, closed: Closed) -> store::Result<()> {
        let unwritten = || self.unwritten.lock().unwrap_or_else(PoisonError::into_inner);
        unwritten().push(closed);
        let _writing = self.writing.lock().await;
        let batch: Vec<Closed> = {
            let mut all = unwritten();
            let count = all.len().min(BATCH);
            all.drain(..count).collect()
        };
        if batch.is_empty() { Ok(()) } else { write(&self.referee, &batch).await }
    }
}

/// Does what is due in the order of the campaigns' ids, as a rehearsal's forced dice need.
pub async fn one_by_one(referee: &Referee, mut all: Vec<Due>) -> Result<(), Failure> {
    all.sort_by_key(|due| due.id);
    let closer = Closer::new(referee);
    for due in all {
        closer.close(due).await?;
    }
    Ok(())
}

async fn work_out(referee: Referee, due: Due) -> Result<Option<(PendingWrite, Millis)>, Failure> {
    let mut tx = CampaignTx::new(&referee, load::open(&referee, due.id).await?);
    let Some(deadline) = tx.campaign.due().filter(|deadline| *deadline <= due.heard) else {
        return Ok(None);
    };
    tx.tick(&due.outages, due.heard)?;
    Ok(Some((save::prepare(tx)?.0, deadline)))
}

async fn write(referee: &Referee, batch: &[Closed]) -> store::Result<()> {
    let mut writes: Vec<_> = batch.iter().filter_map(|closed| closed.write.as_ref()).collect();
    let read: Vec<(i64, &str)> = writes
        .iter()
        .map(|(write, _)| (write.row.id, write.read.as_deref().unwrap_or_default()))
        .collect();
    let ids: Vec<i64> = batch.iter().map(|closed| closed.id.0).collect();
    let mut db = referee.store().write().await?;
    let unchanged = campaigns::lock_unchanged(&mut db, &read).await?;
    writes.retain(|(write, _)| unchanged.contains(&write.row.id));
    let ending = writes.iter().filter(|(write, _)| write.ends_a_part);
    let ending: Vec<i64> = ending.map(|(write, _)| write.row.id).collect();
    people::note_leaving(&mut db, &ending, referee.now()).await?;
    PendingWrite::batch(writes.iter().map(|(write, _)| write)).write(&mut db).await?;
    attempts::finish(&mut db, Job::Close, &ids).await?;
    db.commit().timed().await?;
    for (write, deadline) in writes {
        METRICS.timer_delay(referee.now() - deadline);
        commit::after_writing(referee, write);
    }
    Ok(())
}

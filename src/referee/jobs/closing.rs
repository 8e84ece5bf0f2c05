//! Closes and reminders, of one campaign or of thousands at once.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::recovery;
use crate::monitor::METRICS;
use crate::referee::campaign::CampaignRows;
use crate::referee::failure::{Failure, catch_panic};
use crate::referee::ids::CampaignId;
use crate::referee::instance::Referee;
use crate::referee::protocol::Outage;
use crate::referee::transaction::{CampaignTx, PendingWrite, save};
use crate::store::{Connection, Millis, Timed};

/// Campaigns that are read, worked on and written together.
const GROUP: usize = 5;

/// How many groups the rules work on, in other threads, while the database writes an earlier one.
const AHEAD: usize = 3;

/// The campaigns that are due, each with its outages.
pub type Due = BTreeMap<CampaignId, Vec<Outage>>;

/// What became of a group.
#[derive(Default)]
struct Ticked {
    writes: Vec<PendingWrite>,
    deadlines: Vec<Millis>,
    failures: Vec<(CampaignId, Failure)>,
}

/// Does what is due in these campaigns, in one transaction. One that fails is paused, and harms no
/// other.
pub async fn tick(referee: &Referee, due: Due) -> Result<(), Failure> {
    // In order of id, so that two processes cannot wait for each other's rows.
    let ids: Vec<CampaignId> = due.keys().copied().collect();
    let due = Arc::new(due);
    // A rehearsal's forced dice pass from one campaign to the next.
    let (group, ahead) = if referee.rehearsal().is_some() { (1, 0) } else { (GROUP, AHEAD) };
    let mut db = referee.store().write().await?;
    let (mut deadlines, mut running) = (Vec::new(), VecDeque::new());
    for ids in ids.chunks(group) {
        let rows = CampaignRows::lock(&mut db, ids).await?;
        let (own, due) = (referee.clone(), due.clone());
        running.push_back(tokio::task::spawn_blocking(move || tick_group(&own, rows, &due)));
        for work in running.drain(..running.len().saturating_sub(ahead)) {
            deadlines.extend(write_group(referee, &mut db, work.await?).await?);
        }
    }
    for work in running {
        deadlines.extend(write_group(referee, &mut db, work.await?).await?);
    }
    db.commit().timed().await?;
    deadlines.iter().for_each(|deadline| METRICS.timer_delay(referee.now() - deadline));
    referee.wake();
    Ok(())
}

fn tick_group(referee: &Referee, group: Vec<CampaignRows>, due: &Due) -> Ticked {
    let mut ticked = Ticked::default();
    for rows in group {
        let id = rows.id();
        let outcome = catch_panic(|| {
            let mut tx = CampaignTx::new(referee, rows.open(referee.registry())?);
            if let Some(deadline) = tx.campaign.due().filter(|due| *due <= tx.now) {
                tx.tick(due.get(&id).map_or(&[], Vec::as_slice))?;
                ticked.writes.push(save::prepare(tx)?.0);
                ticked.deadlines.push(deadline);
            }
            Ok(())
        });
        ticked.failures.extend(outcome.err().map(|failure| (id, failure)));
    }
    ticked
}

/// Writes a group, and gives the deadlines that it has met.
async fn write_group(
    referee: &Referee,
    db: &mut Connection,
    ticked: Ticked,
) -> Result<Vec<Millis>, Failure> {
    PendingWrite::batch(&ticked.writes).write(db).await?;
    ticked.writes.iter().for_each(|write| referee.keep_forced_dice(&write.forced_dice));
    for (id, failure) in &ticked.failures {
        recovery::pause_after(referee, db, *id, failure).await?;
    }
    Ok(ticked.deadlines)
}

//! What the timer asks of the referee: closes and reminders, of one campaign or of thousands at
//! once.

use std::collections::{BTreeMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::campaign::{Campaign, Fetched, Sealed, Sitting};
use super::{Failure, Outage, Referee};
use crate::monitor::METRICS;
use crate::rules::seam::{Audience, Card, Tone};
use crate::store::{Connection, Millis, Timed, campaigns};
use crate::text::{bold, code};

/// How long a campaign that cannot be opened is left alone.
const SHELF_MILLIS: i64 = 10 * 60 * 1000;
/// Campaigns that are read, worked on and written together.
const GROUP: usize = 5;
/// How many groups the rules work on, in other threads, while the database writes an earlier one.
const AHEAD: usize = 3;

/// What became of a group.
#[derive(Default)]
struct Ticked {
    sealed: Vec<Sealed>,
    deadlines: Vec<Millis>,
    faults: Vec<(i64, Failure)>,
}

impl Referee {
    /// Does what is due in these campaigns, in one transaction. One that faults is paused, and
    /// harms no other.
    pub async fn tick(&self, due: &[(i64, Vec<Outage>)]) -> Result<(), Failure> {
        // In one order, so that two processes cannot wait for each other's rows.
        let due: Arc<BTreeMap<_, _>> = Arc::new(due.iter().cloned().collect());
        let ids: Vec<i64> = due.keys().copied().collect();
        // A rehearsal's set dice pass from one campaign to the next.
        let (group, ahead) = if self.rehearsal().is_some() { (1, 0) } else { (GROUP, AHEAD) };
        let mut tx = self.store().write().await?;
        let (mut deadlines, mut in_hand) = (Vec::new(), VecDeque::new());
        for ids in ids.chunks(group) {
            let (referee, due, fetched) =
                (self.clone(), due.clone(), Fetched::all(&mut tx, ids, true).await?);
            in_hand
                .push_back(tokio::task::spawn_blocking(move || referee.tick_group(fetched, &due)));
            for work in in_hand.drain(..in_hand.len().saturating_sub(ahead)) {
                deadlines.extend(self.write_group(&mut tx, work.await?).await?);
            }
        }
        for work in in_hand {
            deadlines.extend(self.write_group(&mut tx, work.await?).await?);
        }
        tx.commit().timed().await?;
        deadlines.iter().for_each(|deadline| METRICS.timer_delay(self.now() - deadline));
        self.wake();
        Ok(())
    }

    /// While this is held no map is painted and no computer thinks, so that a crowd of closes has
    /// every core.
    pub async fn rush(&self) -> impl Sized {
        (self.0.painters.hold().await, self.0.thinkers.hold().await)
    }

    fn tick_group(&self, group: Vec<Fetched>, outages: &BTreeMap<i64, Vec<Outage>>) -> Ticked {
        let mut ticked = Ticked::default();
        for fetched in group {
            let (id, now) = (fetched.id(), self.now());
            let outcome = guarded(|| {
                let campaign = fetched.open(self.registry())?;
                let Some(deadline) = campaign.due().filter(|due| *due <= now) else {
                    return Ok(());
                };
                let mut sitting = Sitting::new(campaign, now, self.rig());
                sitting.tick(outages.get(&id).map_or(&[], Vec::as_slice))?;
                ticked.sealed.push(sitting.seal()?.0);
                ticked.deadlines.push(deadline);
                Ok(())
            });
            ticked.faults.extend(outcome.err().map(|failure| (id, failure)));
        }
        ticked
    }

    /// Gives the deadlines that it has met.
    async fn write_group(
        &self,
        db: &mut Connection,
        ticked: Ticked,
    ) -> Result<Vec<Millis>, Failure> {
        Sealed::batch(&ticked.sealed).write(db).await?;
        ticked.sealed.iter().for_each(|sealed| self.keep_rig(&sealed.rig));
        for (id, failure) in &ticked.faults {
            self.halt(db, *id, failure).await?;
        }
        Ok(ticked.deadlines)
    }

    /// Pauses a campaign that has faulted, as it was before the fault.
    pub(super) async fn halt(
        &self,
        db: &mut Connection,
        id: i64,
        failure: &Failure,
    ) -> Result<(), Failure> {
        // A refusal's words may be a secret of the game.
        let cause = if matches!(failure, Failure::Refused(_)) {
            "the rules refused".to_owned()
        } else {
            failure.to_string()
        };
        tracing::error!(campaign = id, cause, "a campaign has faulted");
        METRICS.fault();
        self.note_crash(failure);
        let paused = Campaign::load(db, self.registry(), id, true).await.and_then(|campaign| {
            guarded(|| {
                let mut sitting = Sitting::new(campaign, self.now(), self.rig());
                sitting.pause();
                let line = format!(
                    "⏸️ {} The bot met a fault here. No order is lost. The GM can {} to try again, and should tell whoever runs the bot.",
                    bold("Paused."),
                    code("/gm resume")
                );
                sitting.tell(Audience::All, Card::note(line).tone(Tone::Warning));
                sitting.seal()
            })
        });
        match paused {
            Ok((sealed, _)) => Ok(Sealed::batch([&sealed]).write(db).await?),
            Err(_) => Ok(campaigns::shelve(db, id, self.now() + SHELF_MILLIS).await?),
        }
    }
}

pub(super) fn guarded<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(Failure::Panic))
}

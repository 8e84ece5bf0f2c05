//! What the timer asks of the referee: closes and reminders, of one campaign or of thousands at once.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};

use tokio::task::JoinHandle;

use super::campaign::{Campaign, Sealed, Sitting};
use super::{Failure, Outage, Referee};
use crate::monitor::METRICS;
use crate::rules::seam::{Audience, Card, Tone};
use crate::store::{Connection, campaigns};
use crate::text::{bold, code};

/// How long a campaign that cannot be opened is left alone.
const SHELF_MILLIS: i64 = 10 * 60 * 1000;
/// How many campaigns the rules work on, in other threads, while the database writes an earlier one.
const AHEAD: usize = 3;

impl Referee {
    /// Does what is due in these campaigns, in one transaction. One that faults is paused, and harms no other.
    pub async fn tick(&self, due: &[(i64, Vec<Outage>)]) -> Result<(), Failure> {
        // In one order, so that two processes cannot wait for each other's rows.
        let mut due = due.to_vec();
        due.sort_by_key(|(id, _)| *id);
        // A rehearsal's set dice pass from one campaign to the next.
        let ahead = if self.rehearsal().is_some() { 0 } else { AHEAD };
        let mut tx = self.store().write().await?;
        let (mut deadlines, mut in_hand) = (Vec::new(), VecDeque::new());
        for (id, outages) in due {
            let now = self.now();
            let campaign = match Campaign::load(&mut tx, self.registry(), id, true).await {
                Ok(campaign) => campaign,
                Err(failure) => {
                    self.store_outcome(&mut tx, id, Err(failure)).await?;
                    continue;
                }
            };
            let Some(deadline) = campaign.due().filter(|due| *due <= now) else { continue };
            deadlines.push(deadline);
            let mut sitting = Sitting::new(campaign, now, self.rig());
            let work = move || sitting.tick(&outages).map_err(Failure::from).and_then(|()| sitting.seal());
            in_hand.push_back((id, tokio::task::spawn_blocking(work)));
            self.store_all_but(&mut tx, &mut in_hand, ahead).await?;
        }
        self.store_all_but(&mut tx, &mut in_hand, 0).await?;
        tx.commit().await?;
        deadlines.iter().for_each(|deadline| METRICS.timer_delay(self.now() - deadline));
        self.wake();
        Ok(())
    }

    /// While this is held no map is painted and no computer thinks, so that a crowd of closes has every core.
    pub async fn rush(&self) -> impl Sized {
        (self.0.painters.hold().await, self.0.thinkers.hold().await)
    }

    async fn store_all_but(
        &self,
        db: &mut Connection,
        in_hand: &mut VecDeque<(i64, JoinHandle<Result<Sealed, Failure>>)>,
        kept: usize,
    ) -> Result<(), Failure> {
        for (id, work) in in_hand.drain(..in_hand.len().saturating_sub(kept)) {
            self.store_outcome(db, id, work.await.unwrap_or(Err(Failure::Panic))).await?;
        }
        Ok(())
    }

    async fn store_outcome(
        &self,
        db: &mut Connection,
        id: i64,
        outcome: Result<Sealed, Failure>,
    ) -> Result<(), Failure> {
        match outcome {
            Ok(sealed) => Ok(sealed.write(db).await.map(|()| self.keep_rig(&sealed.rig))?),
            Err(Failure::Gone) => Ok(()),
            Err(failure @ Failure::Store(_)) => Err(failure),
            Err(failure) => self.halt(db, id, &failure).await,
        }
    }

    /// Pauses a campaign that has faulted, as it was before the fault.
    pub(super) async fn halt(&self, db: &mut Connection, id: i64, failure: &Failure) -> Result<(), Failure> {
        // A refusal's words may be a secret of the game.
        let cause =
            if matches!(failure, Failure::Refused(_)) { "the rules refused".to_owned() } else { failure.to_string() };
        tracing::error!(campaign = id, cause, "a campaign has faulted");
        METRICS.fault();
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
            Ok(sealed) => Ok(sealed.write(db).await?),
            Err(_) => Ok(campaigns::shelve(db, id, self.now() + SHELF_MILLIS).await?),
        }
    }
}

pub(super) fn guarded<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(Failure::Panic))
}

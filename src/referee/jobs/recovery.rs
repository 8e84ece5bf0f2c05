//! What becomes of a campaign in which a job has failed, or has brought the process down.

use tokio::sync::{Mutex, MutexGuard};

use crate::monitor::METRICS;
use crate::referee::campaign::Status;
use crate::referee::failure::Failure;
use crate::referee::ids::CampaignId;
use crate::referee::instance::Referee;
use crate::referee::transaction::{CampaignTx, change, clocks, commit};
use crate::store::attempts::{self, Job};
use crate::store::{self, Millis, Timed, campaigns};
use crate::text::code;

/// How long a campaign that cannot be opened is left alone.
const RETRY_AFTER: Millis = 10 * 60 * 1000;
/// A job that so many processes have died in is not tried again.
const MAX_TRIES: i64 = 3;

/// Keeps one kind of job on record while it runs. A job that an earlier process left unfinished is a
/// suspect, and suspects run one at a time, so that a second death points to one of them.
pub struct Attempts {
    referee: Referee,
    job: Job,
    process: i64,
    one_suspect: Mutex<()>,
}

impl Attempts {
    pub fn new(referee: &Referee, job: Job) -> Self {
        Self {
            referee: referee.clone(),
            job,
            process: rand::random(),
            one_suspect: Mutex::default(),
        }
    }

    /// Records that the job begins in these campaigns, and returns the suspects.
    pub async fn begin(&self, ids: &[CampaignId]) -> store::Result<Vec<CampaignId>> {
        let ids: Vec<i64> = ids.iter().map(|id| id.0).collect();
        let mut db = self.referee.store().write().await?;
        let suspects = attempts::begin(&mut db, self.job, self.process, &ids).await?;
        db.commit().timed().await?;
        Ok(suspects.into_iter().map(CampaignId).collect())
    }

    /// Waits for a suspect's turn, which lasts until the guard is dropped. One that has been tried
    /// too often gets none, and is paused.
    pub async fn turn_of(&self, id: CampaignId) -> Result<Option<MutexGuard<'_, ()>>, Failure> {
        let turn = self.one_suspect.lock().await;
        let mut db = self.referee.store().write().await?;
        let tries = attempts::retry(&mut db, self.job, self.process, id.0).await?;
        db.commit().timed().await?;
        if tries <= MAX_TRIES {
            return Ok(Some(turn));
        }
        tracing::error!(
            campaign = id.0,
            "a campaign keeps bringing the process down, and is stopped"
        );
        METRICS.fault();
        if tries > MAX_TRIES + 1 {
            // Even pausing it did that.
            shelve(&self.referee, id).await?;
        } else {
            pause(&self.referee, id, "The bot has stopped several times while it worked on this.")
                .await?;
            self.finish(id).await?;
        }
        Ok(None)
    }

    pub async fn finish(&self, id: CampaignId) -> store::Result<()> {
        let mut db = self.referee.store().write().await?;
        attempts::finish(&mut db, self.job, &[id.0]).await?;
        db.commit().timed().await
    }
}

/// Pauses a campaign, as it was before the failure.
pub async fn pause_after(
    referee: &Referee,
    id: CampaignId,
    failure: &Failure,
) -> Result<(), Failure> {
    // A refusal's words may be a secret of the game.
    let is_secret = matches!(failure, Failure::Refused(_));
    let cause = if is_secret { "the rules refused".to_owned() } else { failure.to_string() };
    tracing::error!(campaign = id.0, cause, "a campaign has failed");
    METRICS.fault();
    referee.note_crash(failure);
    pause(referee, id, "The bot ran into an error here.").await
}

async fn pause(referee: &Referee, id: CampaignId, what: &'static str) -> Result<(), Failure> {
    let pause = move |tx: &mut CampaignTx| {
        let why = if tx.campaign.is_practice() {
            format!("{what} Start anew with {}, and tell whoever runs the bot.", code("/practice"))
        } else {
            format!(
                "{what} No order is lost. \
                 The GM can {} to try again, and should tell whoever runs the bot.",
                code("/gm resume")
            )
        };
        if tx.campaign.state.status == Status::Running {
            clocks::pause_because(tx, &why);
        }
        Ok(())
    };
    match change::make(referee, id, pause).await {
        outcome @ (Ok(()) | Err(Failure::Store(_))) => outcome,
        Err(_) => shelve(referee, id).await,
    }
}

/// A practice game is not worth trying again, and would never expire.
async fn shelve(referee: &Referee, id: CampaignId) -> Result<(), Failure> {
    commit::erase_practice(referee, id).await?;
    let mut db = referee.store().write().await?;
    campaigns::shelve(&mut db, id.0, referee.now() + RETRY_AFTER).await?;
    Ok(db.commit().timed().await?)
}

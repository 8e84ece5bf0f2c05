//! Keeps each campaign's private channels and roles in step with its seats.

mod audit;
mod build;
mod grants;
pub(super) mod plan;
mod reconcile;
mod scenes;
mod survey;
mod thread;
mod workspace;

use std::sync::Arc;
use std::time::Duration;

use backon::{ExponentialBuilder, Retryable};
use tokio::sync::Semaphore;

pub use audit::{audit, check_roles};

use super::guilds::gone;
use super::rest::{RestError, code};
use super::{Bot, retry};
use crate::referee::{Alert, AlertKind};
use crate::store::posts::Address;
use crate::store::rooms::{self, Job};
use crate::store::{self, Millis, Timed};
use crate::text;
use workspace::{JobError, LEASE};

/// Each is of another guild.
const MAX_JOBS: usize = 16;
/// A stuck job is tried this soon after a change in its guild, however often it has failed.
const STUCK_RETRY: Millis = 30_000;
const AFTER_AN_ERROR: ExponentialBuilder =
    retry::doubling(Duration::from_millis(500), Duration::from_secs(60));

pub async fn run(bot: Arc<Bot>) -> anyhow::Result<()> {
    let slots = Arc::new(Semaphore::new(MAX_JOBS));
    bot.runner().repeat("room builder", bot.wake.subscribe(), || round(&bot, &slots)).await;
    Ok(())
}

/// Leases and starts the jobs that are due, one for each guild, and returns how long to sleep.
async fn round(bot: &Arc<Bot>, slots: &Arc<Semaphore>) -> anyhow::Result<Duration> {
    let (now, mut db) = (bot.now(), bot.store().read().await?);
    let (jobs, next) =
        (rooms::jobs(&mut db, now, MAX_JOBS).await?, rooms::next_release(&mut db, now).await?);
    drop(db);
    for job in jobs {
        let Ok(slot) = slots.clone().try_acquire_owned() else { break };
        let job = Job { holder: bot.holder.clone(), ..job };
        let mut db = bot.store().write().await?;
        let leased = rooms::lease(&mut db, &job, now, bot.now() + LEASE).await?;
        db.commit().timed().await?;
        if leased {
            let shared = bot.clone();
            bot.tasks.spawn(async move {
                work(&shared, &job).await;
                drop(slot);
                shared.wake();
            });
        }
    }
    Ok(bot.nap(next))
}

async fn work(bot: &Bot, job: &Job) {
    let outcome = reconcile::reconcile(bot, job).await;
    let record = || async {
        match &outcome {
            Ok(()) => record_success(bot, job).await,
            Err(error) => record_failure(bot, job.clone(), error).await,
        }
    };
    // It fails only when the bot is stopping, and the next run takes the job again.
    record
        .retry(retry::every(Duration::from_secs(1)))
        .when(|_| !bot.stop.is_cancelled())
        .notify(|error, _| {
            tracing::error!(campaign = job.campaign, "a room job is not saved yet: {error}");
        })
        .await
        .ok();
}

async fn record_success(bot: &Bot, job: &Job) -> store::Result<()> {
    if !job.trouble.is_empty() {
        bot.withdraw_alerts(job.campaign, &AlertKind::RoomsStuck).await;
    }
    let mut db = bot.store().write().await?;
    rooms::finish(&mut db, job).await?;
    db.commit().timed().await
}

/// Schedules the job's next try, and alerts the GM if only the server's staff can fix it.
async fn record_failure(bot: &Bot, mut job: Job, error: &anyhow::Error) -> store::Result<()> {
    let now = bot.now();
    let (mut not_before, mut advice) = (now, None);
    let cause = (error.downcast_ref::<JobError>(), error.downcast_ref::<RestError>());
    if !matches!(cause, (Some(JobError::Interrupted), _) | (_, Some(RestError::Limited(_)))) {
        job.failures += 1;
    }
    match cause {
        (Some(JobError::Interrupted), _) => {}
        (Some(JobError::NeedsStaff(line)), _) => advice = Some(line.clone()),
        (None, Some(RestError::Limited(wait))) => not_before += wait.as_millis() as Millis,
        (None, Some(refusal)) if refusal.has_code(code::UNKNOWN_GUILD) => {
            if let Ok(guild) = job.guild.parse() {
                gone::bot_removed(bot, guild).await?;
            }
        }
        (None, Some(refusal)) if plan::full_of(refusal).is_some() => {
            advice = plan::full_of(refusal).map(|(noun, max)| {
                format!("A server can have {max} {noun}s, so delete some to make space.")
            });
        }
        (None, from_discord) => {
            tracing::warn!(campaign = job.campaign, "the rooms will be tried again: {error}");
            not_before += retry::wait_after(job.failures, AFTER_AN_ERROR);
            // A 404 means that something was deleted during the job, which the next try will see.
            if let Some(RestError::Refused { status, message, .. }) = from_discord
                && (*status != 404 || job.failures > 3)
            {
                advice = Some(format!(
                    "Discord says \"{message}\". Check the permissions of the bot's role, and \
                     its place in the list of roles."
                ));
            }
        }
    }
    if let Some(advice) = advice {
        let parking = retry::Parking::after(job.failures, now);
        (job.parked, not_before) = (parking.earliest.min(now + STUCK_RETRY), parking.latest);
        if advice != job.trouble {
            tracing::info!(campaign = job.campaign, "the rooms are stuck, and the GM is told why");
            let line = format!(
                "The bot cannot update the private rooms and roles. {advice} \
                 The rooms' posts are kept until then, and {} shows the same.",
                text::code("/history"),
            );
            // With any room's address, the alert is also posted in the campaign's channel.
            bot.alert(job.campaign, Address::Room(0), Alert::new(AlertKind::RoomsStuck, line))
                .await;
            job.trouble = advice;
        }
    }
    let mut db = bot.store().write().await?;
    rooms::release(&mut db, &job, not_before).await?;
    db.commit().timed().await
}

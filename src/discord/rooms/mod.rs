//! Keeps each campaign's rooms and roles true to its seats.

mod audit;
mod plan;
mod site;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;

pub use audit::{audit, compare};

use super::rest::{RestError, code};
use super::{Bot, back_off, watch};
use crate::referee::{Alert, AlertKind};
use crate::store::posts::Address;
use crate::store::rooms::{self, Job};
use crate::store::{self, Millis, Timed};
use crate::text;

/// Renewed at each step.
const LEASE: Millis = 60_000;
const AT_ONCE: usize = 8;
/// A stuck job is looked at this often, even if nothing in its guild has changed.
const PARKED_FOR: Millis = 3_600_000;
const STUCK: &str = "I cannot put the private rooms and roles right.";

/// Why a job stopped short.
#[derive(Debug, thiserror::Error)]
enum Halt {
    /// Something that only the server's staff can put right, as a sentence for the GM.
    #[error("{0}")]
    Trouble(String),
    #[error("the job is left to another process")]
    Interrupted,
}

pub async fn run(bot: Arc<Bot>) -> anyhow::Result<()> {
    let places = Arc::new(Semaphore::new(AT_ONCE));
    bot.serve("room builder", bot.stirred.subscribe(), || round(&bot, &places)).await;
    Ok(())
}

async fn round(bot: &Arc<Bot>, places: &Arc<Semaphore>) -> anyhow::Result<Duration> {
    let (now, mut db) = (bot.now(), bot.store().read().await?);
    let (jobs, next) =
        (rooms::jobs(&mut db, now, AT_ONCE).await?, rooms::next_release(&mut db, now).await?);
    drop(db);
    let mut guilds = HashSet::new();
    for job in jobs.into_iter().filter(|job| guilds.insert(job.guild.clone())) {
        let Ok(place) = places.clone().try_acquire_owned() else { break };
        let job = Job { holder: bot.holder.clone(), ..job };
        let mut db = bot.store().write().await?;
        let leased = rooms::lease(&mut db, &job, now, bot.now() + LEASE).await?;
        db.commit().timed().await?;
        if leased {
            let shared = bot.clone();
            bot.tasks.spawn(async move {
                let outcome = site::reconcile(&shared, &job).await;
                while let Err(error) = settle(&shared, job.clone(), &outcome).await {
                    tracing::error!(
                        campaign = job.campaign,
                        "the rooms are not on record yet: {error}"
                    );
                    shared.pause(Duration::from_secs(1)).await;
                    if shared.stop.is_cancelled() {
                        break;
                    }
                }
                drop(place);
                shared.stir();
            });
        }
    }
    Ok(bot.nap(next))
}

async fn settle(bot: &Bot, mut job: Job, outcome: &anyhow::Result<()>) -> store::Result<()> {
    let now = bot.now();
    let Err(error) = outcome else {
        if !job.trouble.is_empty() {
            bot.withdraw_alerts(job.campaign, &AlertKind::RoomsStuck).await;
        }
        let mut db = bot.store().write().await?;
        rooms::finish(&mut db, &job).await?;
        return db.commit().timed().await;
    };
    let (mut wait, mut trouble) = (0, None);
    match (error.downcast_ref::<Halt>(), error.downcast_ref::<RestError>()) {
        (Some(Halt::Interrupted), _) => {}
        (Some(Halt::Trouble(line)), _) => trouble = Some(line.clone()),
        (_, Some(RestError::Limited(told))) => wait = told.as_millis() as Millis,
        (_, Some(refusal)) if refusal.is(code::UNKNOWN_GUILD) => {
            watch::removed(bot, &job.guild).await?
        }
        (_, refusal) => {
            tracing::warn!(campaign = job.campaign, "the rooms will be tried again: {error}");
            job.failures += 1;
            wait = back_off(job.failures, 500, 60_000);
            // A 404 is something deleted since the survey, which the next one shows.
            if let Some(RestError::Refused { status, message, .. }) = refusal
                && (*status != 404 || job.failures > 3)
            {
                trouble = Some(format!(
                    "Discord says \"{message}\". Check my role's permissions and its place in the list."
                ));
            }
        }
    }
    if let Some(trouble) = trouble {
        (job.parked, wait) = (now + back_off(job.failures, 1000, PARKED_FOR), PARKED_FOR);
        if trouble != job.trouble {
            tracing::info!(campaign = job.campaign, "the rooms are stuck, and the GM is told why");
            let line = format!(
                "{STUCK} {trouble} Their posts are kept until then, and {} shows the same.",
                text::code("/history"),
            );
            // Any room's address has it said in the channel too.
            bot.alert(job.campaign, Address::Room(0), Alert::new(AlertKind::RoomsStuck, line))
                .await;
            job.trouble = trouble;
        }
    }
    let mut db = bot.store().write().await?;
    rooms::release(&mut db, &job, now + wait).await?;
    db.commit().timed().await
}

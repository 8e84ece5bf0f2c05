//! Delivers each post once, and in its channel's order, even if the process is killed.
//!
//! A lane is the posts of one campaign to one address. A process leases the first post of a lane,
//! makes one attempt at it, and records the outcome.

mod attempt;
mod dm;
mod history;
mod live;
mod notes;
mod outcome;
mod quiet;
mod schedule;
mod split;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use backon::Retryable;

use super::rest::PER_SECOND;
use super::rest::shares::Shares;
use super::scenes::access::Lookout;
use super::{Bot, locked, retry};
use crate::store::lanes::{self, Wanted};
use crate::store::outbox::{self, LaneHead, LeasedPost};
use crate::store::{Millis, Timed};
use attempt::Attempt;
use schedule::{Schedule, Slot};

/// How long a process holds a post unless it renews the lease. If two processes send it after all,
/// they use the same nonce.
pub const LEASE: Millis = 20_000;
/// The window of Discord's limit on one channel, which a dead process may have used up.
pub const CHANNEL_WINDOW: Millis = 5000;

/// How many posts are split into parts, or turned into pings, at once.
const WORKERS: usize = 4;

struct Outbox {
    bot: Arc<Bot>,
    schedule: Mutex<Schedule>,
    workers: Shares,
    lookout: Lookout,
}

/// Gives a slot back when dropped, however its delivery ends.
struct Sending(Arc<Outbox>, Slot);

impl Drop for Sending {
    fn drop(&mut self) {
        locked(&self.0.schedule).release(&self.1);
        self.0.bot.wake();
    }
}

pub async fn run(bot: Arc<Bot>) -> anyhow::Result<()> {
    let schedule = Mutex::new(Schedule::new(bot.login.shards.share(PER_SECOND)));
    let workers = Shares::keeping_room(WORKERS);
    let shared = Arc::new(Outbox { bot: bot.clone(), schedule, workers, lookout: Lookout::new() });
    bot.runner().repeat("outbox", bot.wake.subscribe(), || round(&shared)).await;
    Ok(())
}

/// Leases and starts the posts that may leave now, and returns how long to sleep.
async fn round(shared: &Arc<Outbox>) -> anyhow::Result<Duration> {
    let bot = &shared.bot;
    let (backlogged, of_a_guild) = {
        let mut schedule = locked(&shared.schedule);
        if schedule.is_full() {
            return Ok(bot.nap(None));
        }
        (schedule.backlogged(), schedule.per_guild)
    };
    let (now, but) = (bot.now(), backlogged.iter().map(String::as_str).collect::<Vec<_>>());
    let wanted = Wanted { now, in_all: 4 * of_a_guild, of_a_guild, but: &but };
    let mut db = bot.store().read().await?;
    let (listed, next) =
        (lanes::ready(&mut db, wanted).await?, outbox::next_release(&mut db, now).await?);
    drop(db);
    let slots = locked(&shared.schedule).fill(listed);
    if slots.is_empty() {
        return Ok(bot.nap(next));
    }
    let slots: Vec<Sending> = slots.into_iter().map(|slot| Sending(shared.clone(), slot)).collect();

    let mut db = bot.store().write().await?;
    let (now, mut claimed) = (bot.now(), Vec::new());
    for slot in slots {
        let leased = outbox::claim(&mut db, &slot.1.head, &bot.holder, now, now + LEASE).await?;
        if let Some(mut post) = leased {
            if post.tried == now && post.sent == 0 {
                notes::merge_into(&mut db, &mut post, now).await?;
            }
            claimed.push((slot, post));
        }
    }
    db.commit().timed().await?;
    for (slot, post) in claimed {
        bot.tasks.spawn(async move {
            let head = &slot.1.head;
            if let Err(error) = deliver(&slot.0, head, post, now).await {
                let campaign = head.campaign;
                tracing::error!(campaign, "a post waits for its lease to end: {error}");
            }
            drop(slot);
        });
    }
    Ok(bot.nap(next))
}

async fn deliver(
    shared: &Outbox,
    head: &LaneHead,
    mut post: LeasedPost,
    claimed: Millis,
) -> anyhow::Result<()> {
    let (bot, json) = (&*shared.bot, std::mem::take(&mut post.message));
    let mut attempt = Attempt::new(shared, head, post.clone(), claimed);
    let sent = tokio::select! {
        sent = attempt.send_next_part(json) => sent,
        () = renew_until_lost(bot, &post) => return Ok(()),
    };
    let outcome = match sent {
        Ok(outcome) => outcome,
        Err(error) => attempt.after_error(error).await,
    };
    // The database may be locked or restarting, and giving up blocks the lane until the lease ends.
    (|| attempt.record(&outcome))
        .retry(retry::every(Duration::from_secs(1)).with_max_times(5))
        .sleep(bot.runner().sleeper())
        .await
}

/// Keeps renewing a lease, since painting or a slow upload can outlast one. Returns if it is lost.
async fn renew_until_lost(bot: &Bot, post: &LeasedPost) {
    loop {
        tokio::time::sleep(Duration::from_millis(LEASE as u64 / 4)).await;
        let (store, post, until) = (bot.store().clone(), post.clone(), bot.now() + LEASE);
        // In a task of its own, so that the transaction is not dropped halfway when the post is
        // done.
        let renewed = tokio::spawn(async move {
            let mut db = store.write().await?;
            let kept = outbox::renew(&mut db, &post, until).await?;
            db.commit().timed().await.map(|()| kept)
        });
        if matches!(renewed.await, Ok(Ok(false))) {
            return;
        }
    }
}

//! Delivers each post once, and in its channel's order, even if the process is killed.
//!
//! A lane is the posts of one campaign to one address. A process leases the first post of a lane,
//! makes one attempt at it, and records the outcome.

mod attempt;
mod history;
mod notes;
mod outcome;

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use backon::Retryable;

use super::rest::PER_SECOND;
use super::{Bot, locked, retry};
use crate::store::outbox::{self, LaneHead, LeasedPost};
use crate::store::{self, Millis, Timed};
use attempt::Attempt;

/// How long a process holds a post unless it renews the lease. If two processes send it after all,
/// they use the same nonce.
pub const LEASE: Millis = 20_000;
/// The window of Discord's limit on one channel, which a dead process may have used up.
pub const CHANNEL_WINDOW: Millis = 5000;

#[derive(Clone, Default)]
struct Lanes {
    /// The campaign and address of each post that is being sent.
    busy: HashSet<(i64, String)>,
    /// More were waiting than the last round could take.
    crowded: bool,
}

pub async fn run(bot: Arc<Bot>) -> anyhow::Result<()> {
    let lanes = Arc::new(Mutex::new(Lanes::default()));
    bot.runner().repeat("outbox", bot.wake.subscribe(), || round(&bot, &lanes)).await;
    Ok(())
}

/// Leases and starts the posts that may leave now, and returns how long to sleep.
async fn round(bot: &Arc<Bot>, lanes: &Arc<Mutex<Lanes>>) -> anyhow::Result<Duration> {
    // About a second's worth is taken at a time, so that an urgent post never waits longer.
    let capacity = bot.login.shards.share(PER_SECOND);
    let Lanes { busy, crowded } = locked(lanes).clone();
    let free = capacity - busy.len();
    if free == 0 || (crowded && free < capacity / 4) {
        return Ok(bot.nap(None));
    }
    let now = bot.now();
    let mut db = bot.store().read().await?;
    let (mut heads, next) =
        (outbox::heads(&mut db, now, free).await?, outbox::next_release(&mut db, now).await?);
    drop(db);
    locked(lanes).crowded = heads.len() == free;
    heads.retain(|head| !busy.contains(&lane(head)));
    if heads.is_empty() {
        return Ok(bot.nap(next));
    }

    let mut db = bot.store().write().await?;
    let (now, mut claimed) = (bot.now(), Vec::new());
    for head in heads {
        if let Some(mut post) = outbox::claim(&mut db, &head, &bot.holder, now, now + LEASE).await?
        {
            if post.tried == now && post.sent == 0 {
                notes::merge_into(&mut db, &mut post).await?;
            }
            claimed.push((head, post));
        }
    }
    db.commit().timed().await?;
    for (head, post) in claimed {
        let (shared, key) = (bot.clone(), lane(&head));
        let sending = bot.tasks.spawn(async move { deliver(&shared, &head, post, now).await });
        locked(lanes).busy.insert(key.clone());
        let (bot, lanes) = (bot.clone(), lanes.clone());
        tokio::spawn(async move {
            if let Ok(Err(error)) = sending.await {
                tracing::error!(campaign = key.0, "a post waits for its lease to end: {error}");
            }
            locked(&lanes).busy.remove(&key);
            bot.wake();
        });
    }
    Ok(bot.nap(next))
}

fn lane(head: &LaneHead) -> (i64, String) {
    (head.campaign, head.address.clone())
}

async fn deliver(
    bot: &Bot,
    head: &LaneHead,
    post: LeasedPost,
    claimed: Millis,
) -> store::Result<()> {
    let mut attempt = Attempt::new(bot, head, post.clone(), claimed);
    let sent = tokio::select! {
        sent = attempt.send_next_part() => sent,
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

/// Keeps renewing a lease, since painting an animation can outlast one. Returns if it is lost.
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

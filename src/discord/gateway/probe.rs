//! Checks that a shard's connection is alive, with heartbeats of the bot's own.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use serenity::all::{ConnectionStage, ShardId, ShardManager, ShardMessenger};
use tokio::time::Instant;

use crate::discord::Bot;
use crate::store::Millis;

/// Discord's own heartbeats are some 40 s apart, which is too seldom to notice an outage. It allows
/// two a second.
const INTERVAL: Duration = Duration::from_secs(5);
const INTERVAL_NEAR_A_DEADLINE: Duration = Duration::from_secs(1);

/// Set once serenity has built its client.
pub type Manager = Arc<OnceLock<Arc<ShardManager>>>;

/// Records that Discord has just been heard from on this shard.
pub fn mark_heard(bot: &Bot, shard: ShardId) {
    bot.heard.send_modify(|heard| {
        heard.insert(shard.0, bot.now());
    });
}

pub fn last_heard(bot: &Bot, shard: ShardId) -> Option<Millis> {
    bot.heard.borrow().get(&shard.0).copied()
}

async fn status(
    manager: &Manager,
    shard: ShardId,
) -> Option<(ConnectionStage, Option<Duration>, ShardMessenger)> {
    let runners = manager.get()?.runners.lock().await;
    runners.get(&shard).map(|runner| (runner.stage, runner.latency, runner.runner_tx.clone()))
}

/// Sends heartbeats and records the answers. Returns when none has come for `max_silence`.
pub async fn until_silent(bot: &Bot, shard: ShardId, manager: &Manager, max_silence: Duration) {
    let mut listening = bot.listening.subscribe();
    let (mut latency, mut heard, mut probed, mut awaited) = (None, None, Instant::now(), false);
    // A sum of sleeps and not clock time, so that a host that was suspended can still read what
    // arrived meanwhile.
    let mut silence = Duration::ZERO;
    while silence < max_silence {
        let answer_is_due = awaited && probed.elapsed() < INTERVAL_NEAR_A_DEADLINE;
        let step = Duration::from_millis(if answer_is_due { 50 } else { 500 });
        tokio::select! {
            () = tokio::time::sleep(step) => silence += step,
            _ = listening.changed() => {}
        }
        let Some((stage, measured, socket)) = status(manager, shard).await else { continue };
        let connected = stage == ConnectionStage::Connected;
        // serenity shows an answer only as a new latency.
        if std::mem::replace(&mut latency, measured) != measured && measured.is_some() && connected
        {
            mark_heard(bot, shard);
            awaited = false;
        }
        let latest = last_heard(bot, shard);
        if std::mem::replace(&mut heard, latest) != latest {
            silence = Duration::ZERO;
        }
        // serenity spins on a socket that it failed to resume, until a write to it fails.
        let hurry = *listening.borrow() || !connected;
        if probed.elapsed() >= if hurry { INTERVAL_NEAR_A_DEADLINE } else { INTERVAL } {
            socket.websocket_message(r#"{"op":1,"d":null}"#.into());
            (probed, awaited) = (Instant::now(), true);
        }
    }
}

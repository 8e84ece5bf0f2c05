//! Notices an outage in which Discord fails requests and still answers heartbeats. It probes after
//! a failure, and before a deadline if no other request has shown that Discord is up.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;

use super::Bot;
use super::presence::shard_place;
use crate::referee::jobs::timer;
use crate::store::Millis;

/// Often enough for the timer, which closes nothing unless a request has just been served.
const INTERVAL_NEAR_A_DEADLINE: Duration = Duration::from_millis(1500);
/// This dates the start of an outage, and so decides how much time is given back.
const INTERVAL: Duration = Duration::from_secs(10);
/// A bot with no deadline this soon sends no probe, unless a request fails.
const SOON: Millis = 10 * 60 * 1000;
const BETWEEN_PROBES: Duration = Duration::from_secs(1);
/// The probes in a row that end an outage. One may get through by luck.
const TO_RECOVER: u32 = 2;

pub async fn run(bot: Arc<Bot>) -> anyhow::Result<()> {
    bot.stop.run_until_cancelled(watch(&bot)).await;
    Ok(())
}

async fn watch(bot: &Bot) {
    let places: Vec<String> = bot.login.shards.own().map(shard_place).collect();
    if places.iter().any(|place| bot.presence.borrow().is_down(place)) {
        await_recovery(bot, &places).await;
    }
    loop {
        await_doubt(bot).await;
        let since = bot.now() - bot.rest.health.idle().min(INTERVAL).as_millis() as Millis;
        if !bot.rest.probe().await {
            tracing::warn!("Discord fails the bot's requests, so no turn closes");
            bot.presence
                .send_modify(|it| places.iter().for_each(|place| it.go_down(place.clone(), since)));
            await_recovery(bot, &places).await;
        }
        sleep(BETWEEN_PROBES).await;
    }
}

/// Waits until there is reason to probe.
async fn await_doubt(bot: &Bot) {
    let mut listening = bot.listening.subscribe();
    loop {
        let interval = if *listening.borrow_and_update() {
            INTERVAL_NEAR_A_DEADLINE
        } else {
            let next = timer::next_due(&bot.referee).await.unwrap_or_default();
            if next.is_some_and(|next| next - bot.now() <= SOON) { INTERVAL } else { Duration::MAX }
        };
        let left = interval.saturating_sub(bot.rest.health.idle());
        if left.is_zero() {
            return;
        }
        tokio::select! {
            () = bot.rest.health.failure() => return,
            _ = listening.changed() => {}
            () = sleep(left.min(INTERVAL / 2)) => {}
        }
    }
}

async fn await_recovery(bot: &Bot, places: &[String]) {
    let mut passed = 0;
    while passed < TO_RECOVER {
        sleep(if passed == 0 { BETWEEN_PROBES } else { BETWEEN_PROBES / 4 }).await;
        passed = if bot.rest.probe().await { passed + 1 } else { 0 };
    }
    tracing::info!("Discord serves the bot's requests again");
    bot.presence.send_modify(|presence| {
        for place in places {
            presence.come_up(place, bot.now());
        }
    });
}

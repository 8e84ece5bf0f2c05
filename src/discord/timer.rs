//! Closes what is due, but only while the bot can hear the orders for it. It also keeps the
//! heartbeats.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Mutex;

use super::Bot;
use crate::referee::Outage;
use crate::store::{self, Millis, Timed, campaigns, presence};

/// A longer gap in a shard's heartbeat is an outage.
const OUTAGE: Millis = 30_000;
/// A shard counts as hearing for so long after it last did.
const FRESH: Millis = 2500;
/// From so long before a deadline, the shards are asked each second whether they hear.
const NEAR: Millis = 3000;
const BEAT: Millis = 4000;
/// Campaigns in one transaction. Receipts get in between two.
const BATCH: usize = 100;
/// With more than so many due at once, painting and thinking wait.
const CROWD: usize = 25;
/// How long a close waits for an order that was sent in time and is still being read.
const IN_HAND: Duration = Duration::from_secs(2);
const HOUR: Millis = 3_600_000;

#[derive(Default)]
struct Timer {
    /// The heartbeats as they were last written.
    written: BTreeMap<u32, Millis>,
    swept: Millis,
}

pub async fn run(bot: Arc<Bot>) -> anyhow::Result<()> {
    let timer = Mutex::new(Timer::default());
    bot.serve("timer", bot.heard.subscribe(), || async { timer.lock().await.round(&bot).await })
        .await;
    // So that an outage is measured from now.
    if let Err(error) = timer.lock().await.beat(&bot, 1).await {
        tracing::warn!("the last heartbeat was not written: {error}");
    }
    Ok(())
}

impl Timer {
    async fn round(&mut self, bot: &Bot) -> anyhow::Result<Duration> {
        let next = campaigns::next_due(&mut *bot.store().read().await?).await?;
        let near = next.is_some_and(|next| next - bot.now() <= NEAR);
        bot.listening.send_if_modified(|listening| std::mem::replace(listening, near) != near);
        // An outage is on record before the shard that had it counts as hearing.
        let heard = self.beat(bot, if near && bot.shares_store() { 1 } else { BEAT }).await?;
        if next.is_some_and(|next| next <= bot.now()) {
            return Ok(if close(bot, &heard).await? {
                Duration::from_millis(20)
            } else {
                Duration::from_millis(250)
            });
        }
        if !near && bot.now() - self.swept > HOUR {
            self.swept = bot.now();
            sweep(bot).await?;
        }
        Ok(bot.nap(next.map(|next| if near { next } else { next - NEAR })))
    }

    /// Writes the heartbeats that have moved on by `least`, and gives all of this process's.
    async fn beat(&mut self, bot: &Bot, least: Millis) -> store::Result<BTreeMap<u32, Millis>> {
        let heard = bot.heard.borrow().clone();
        let moved = |(shard, at): (&u32, &Millis)| {
            self.written.get(shard).is_none_or(|last| (at - last).abs() >= least)
        };
        if heard.iter().any(moved) {
            let (mut db, mut outages) = (bot.store().write().await?, Vec::new());
            for (shard, at) in
                heard.iter().filter(|(shard, at)| self.written.get(shard) != Some(at))
            {
                outages.extend(
                    presence::beat(&mut db, *shard, *at, OUTAGE)
                        .await?
                        .map(|began| (shard, at - began)),
                );
            }
            db.commit().timed().await?;
            for (shard, lost) in outages {
                tracing::warn!(
                    shard,
                    seconds = lost / 1000,
                    "an outage is over; its deadlines are moved"
                );
            }
            self.written.clone_from(&heard);
        }
        Ok(heard)
    }
}

/// Does what is due in the campaigns whose shards hear. False if there was none.
async fn close(bot: &Bot, own: &BTreeMap<u32, Millis>) -> anyhow::Result<bool> {
    let (now, shards) = (bot.now(), bot.login.shards);
    tokio::time::timeout(IN_HAND, bot.door.settled(now)).await.ok();
    let mut db = bot.store().read().await?;
    let mut heard = own.clone();
    let others =
        presence::heartbeats(&mut db).await?.into_iter().map(|(shard, at)| (shard as u32, at));
    heard.extend(others.filter(|(shard, _)| !shards.own().contains(shard)));
    let (outages, due) = (presence::outages(&mut db).await?, campaigns::due(&mut db, now).await?);
    drop(db);

    let hears = |shard: u32| heard.get(&shard).is_some_and(|at| now - at <= FRESH);
    // A campaign is closed by the process that hears its guild. Shard 0 hears its DMs.
    let due = due.into_iter().map(|(campaign, guild)| (campaign, shards.of(&guild)));
    let due = due.filter(|(_, shard)| own.contains_key(shard) && hears(*shard) && hears(0));
    let due: Vec<_> = due.map(|(campaign, shard)| (campaign, suffered(&outages, shard))).collect();
    let _rush = if due.len() > CROWD { Some(bot.referee.rush().await) } else { None };
    // The referee goes by the time of each batch, so a long round is broken off to see again who
    // hears.
    for batch in due.chunks(BATCH).take_while(|_| !bot.stop.is_cancelled()) {
        if bot.now() - now > FRESH {
            break;
        }
        bot.referee.tick(batch).await?;
    }
    Ok(!due.is_empty())
}

/// The outages of a shard and of shard 0. Those that overlap are one, so that time is given back
/// once.
fn suffered(outages: &[(i64, Millis, Millis)], shard: u32) -> Vec<Outage> {
    let mut merged: Vec<Outage> = Vec::new();
    for &(_, from, to) in
        outages.iter().filter(|outage| outage.0 == 0 || outage.0 == i64::from(shard))
    {
        match merged.last_mut() {
            Some(last) if from <= last.to => last.to = last.to.max(to),
            _ => merged.push(Outage { from, to }),
        }
    }
    merged
}

/// Drops what can no longer matter. Discord repeats an event within minutes, if at all.
async fn sweep(bot: &Bot) -> store::Result<()> {
    let mut db = bot.store().write().await?;
    campaigns::forget_requests(&mut db, bot.now() - HOUR).await?;
    presence::forget_outages(&mut db, bot.now() - 30 * 24 * HOUR).await?;
    presence::forget_gone(&mut db).await?;
    db.commit().timed().await
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outages_that_overlap_count_once_and_other_shards_not_at_all() {
        let outages = [(0, 10, 50), (1, 12, 55), (2, 60, 99), (1, 100, 140)];
        assert_eq!(
            suffered(&outages, 1),
            [Outage { from: 10, to: 55 }, Outage { from: 100, to: 140 }]
        );
        assert_eq!(suffered(&outages, 0), [Outage { from: 10, to: 50 }]);
    }
}

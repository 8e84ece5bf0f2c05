//! Runs the referee's timer and computer players, and keeps the heartbeats by which the timer knows
//! which guilds the bot can hear.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::Bot;
use crate::referee::jobs::computers;
use crate::referee::jobs::timer::{self, HEARING_LASTS, Hearing, Listener, NextDeadline};
use crate::referee::{GuildId, Outage};
use crate::store::{self, Millis, Timed, presence};

/// A longer gap in a shard's heartbeat is an outage.
const OUTAGE: Millis = 30_000;
/// How often a heartbeat is written, unless another process is about to need it.
const BEAT: Millis = 4000;
/// How long a close waits for an order that was sent in time and is still being read.
const ORDER_WAIT: Duration = Duration::from_secs(2);

pub async fn run(bot: Arc<Bot>) -> anyhow::Result<()> {
    let mut heartbeats =
        Heartbeats { bot: bot.clone(), written: BTreeMap::new(), checked: BTreeMap::new() };
    timer::run(&bot.runner(), &mut heartbeats, bot.heard.subscribe()).await;
    // So that an outage is measured from now.
    if let Err(error) = heartbeats.write(1).await {
        tracing::warn!("the last heartbeat was not written: {error}");
    }
    Ok(())
}

pub async fn run_computers(bot: Arc<Bot>) -> anyhow::Result<()> {
    let shards = bot.login.shards;
    computers::run(&bot.runner(), |guild| shards.own().contains(&shards.of(&guild.0))).await;
    Ok(())
}

/// When each of this process's shards last heard.
struct Heartbeats {
    bot: Arc<Bot>,
    /// As they were last written.
    written: BTreeMap<u32, Millis>,
    /// As they were at the last check-in. Any outage before these is on record.
    checked: BTreeMap<u32, Millis>,
}

impl Heartbeats {
    /// Writes them if any has moved on by `least`.
    async fn write(&mut self, least: Millis) -> store::Result<()> {
        let heard = self.bot.heard.borrow().clone();
        let moved = |(shard, at): (&u32, &Millis)| {
            self.written.get(shard).is_none_or(|last| (at - last).abs() >= least)
        };
        if heard.iter().any(moved) {
            let (mut db, mut outages) = (self.bot.store().write().await?, Vec::new());
            for (shard, at) in
                heard.iter().filter(|(shard, at)| self.written.get(shard) != Some(at))
            {
                let began = presence::beat(&mut db, *shard, *at, OUTAGE).await?;
                outages.extend(began.map(|began| (shard, (at - began) / 1000)));
            }
            db.commit().timed().await?;
            for (shard, seconds) in outages {
                tracing::warn!(shard, seconds, "an outage is over; its deadlines are moved");
            }
            self.written.clone_from(&heard);
        }
        self.checked = heard;
        Ok(())
    }
}

impl Listener for Heartbeats {
    async fn check_in(&mut self, next: NextDeadline) -> store::Result<()> {
        let near = next == NextDeadline::Near;
        self.bot.listening.send_if_modified(|listening| std::mem::replace(listening, near) != near);
        self.write(if near && self.bot.shares_store() { 1 } else { BEAT }).await
    }

    async fn hearing(&mut self, now: Millis) -> store::Result<Hearing> {
        let (bot, mut heard) = (&self.bot, self.checked.clone());
        let shards = bot.login.shards;
        tokio::time::timeout(ORDER_WAIT, bot.intake.settled(now)).await.ok();
        let mut db = bot.store().read().await?;
        let all =
            presence::heartbeats(&mut db).await?.into_iter().map(|(shard, at)| (shard as u32, at));
        heard.extend(all.filter(|(shard, _)| !shards.own().contains(shard)));
        let outages = presence::outages(&mut db).await?;
        Ok(Box::new(move |guild: &GuildId| {
            let hears = |shard| heard.get(&shard).is_some_and(|at| now - at <= HEARING_LASTS);
            // A campaign is closed by the process that hears its guild. Shard 0 hears its DMs.
            let shard = shards.of(&guild.0);
            (shards.own().contains(&shard) && hears(shard) && hears(0))
                .then(|| outages_of(&outages, shard))
        }))
    }
}

/// The outages of a shard and of shard 0. Those that overlap are one, so that time is given back
/// once.
fn outages_of(outages: &[(i64, Millis, Millis)], shard: u32) -> Vec<Outage> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outages_that_overlap_count_once_and_other_shards_not_at_all() {
        let outages = [(0, 10, 50), (1, 12, 55), (2, 60, 99), (1, 100, 140)];
        assert_eq!(
            outages_of(&outages, 1),
            [Outage { from: 10, to: 55 }, Outage { from: 100, to: 140 }]
        );
        assert_eq!(outages_of(&outages, 0), [Outage { from: 10, to: 50 }]);
    }
}

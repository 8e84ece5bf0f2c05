//! Runs the referee's timer and computer players, and stores the heartbeats and outages by which the
//! timer knows where people can give orders.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::Bot;
use super::intake::catch_up;
use super::presence::{Presence, shard_place};
use crate::referee::jobs::computers;
use crate::referee::jobs::timer::{self, HEARING_LASTS, Heard, Hearing, Listener, NextDeadline};
use crate::referee::{GuildId, Outage};
use crate::store::missed::{self, Gap};
use crate::store::{self, Millis, Timed, presence};

/// A longer gap in a shard's heartbeat is an outage.
const OUTAGE: Millis = 30_000;
/// How often a heartbeat is written, unless another process is about to need it.
const BEAT: Millis = 4000;
/// How long a close waits for an order that was sent in time and is still being read.
const ORDER_WAIT: Millis = 2000;

/// `stored` is what the last run left in the database.
pub async fn run(bot: Arc<Bot>, stored: Record) -> anyhow::Result<()> {
    let checked = bot.presence.borrow().clone();
    let mut heartbeats = Heartbeats { bot: bot.clone(), written: stored, checked };
    timer::run(&bot.runner(), &mut heartbeats, bot.presence.subscribe()).await;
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

/// The part of a [`Presence`] that is kept in the database.
pub struct Record {
    heard: BTreeMap<u32, Millis>,
    down: BTreeSet<(String, Millis)>,
    gap: Option<Gap>,
}

impl Record {
    pub fn of(presence: &Presence, now: Millis) -> Self {
        Self { heard: presence.heard.clone(), down: presence.lasting(now), gap: presence.gap }
    }
}

struct Heartbeats {
    bot: Arc<Bot>,
    written: Record,
    /// As it was at the last check-in. Any outage or gap before that is on record.
    checked: Presence,
}

impl Heartbeats {
    /// Stores what has changed, but a heartbeat only if it has moved on by `least`.
    async fn write(&mut self, least: Millis) -> store::Result<()> {
        let (bot, old) = (&self.bot, &self.written);
        let seen = bot.presence.borrow().clone();
        let new = Record::of(&seen, bot.now());
        let moved = |(shard, at): (&u32, &Millis)| {
            old.heard.get(shard).is_none_or(|last| (at - last).abs() >= least)
        };
        let has_new_gap = self.hears_dms() && new.gap != old.gap;
        let is_disrupted = new.down != old.down || !seen.ended.is_empty();
        if new.heard.iter().any(moved) || has_new_gap || is_disrupted {
            // In one transaction, so that no process sees a heartbeat without the gap before it.
            let (mut db, mut outages) = (bot.store().write().await?, Vec::new());
            for (&shard, &to) in &new.heard {
                if old.heard.get(&shard) != Some(&to) {
                    let began = presence::beat(&mut db, shard, to, OUTAGE).await?;
                    outages.extend(began.map(|from| (shard_place(shard), Outage { from, to })));
                }
            }
            for (place, began) in old.down.difference(&new.down) {
                presence::forget_disruption(&mut db, place, *began).await?;
            }
            for (place, began) in new.down.difference(&old.down) {
                presence::save_disruption(&mut db, place, *began, presence::LASTING).await?;
            }
            for (place, outage) in &seen.ended {
                presence::save_disruption(&mut db, place, outage.from, outage.to).await?;
            }
            if has_new_gap {
                missed::set_gap(&mut db, new.gap).await?;
            }
            db.commit().timed().await?;
            for (place, Outage { from, to }) in outages.iter().chain(&seen.ended) {
                let seconds = (to - from) / 1000;
                tracing::warn!(place, seconds, "an outage is over; its deadlines are moved");
            }
            self.update_quietly(|presence| drop(presence.ended.drain(..seen.ended.len())));
            self.written = new;
        }
        self.checked = seen;
        Ok(())
    }

    fn hears_dms(&self) -> bool {
        self.bot.login.shards.own().contains(&0)
    }

    /// Changes the presence without waking the timer.
    fn update_quietly(&self, change: impl FnOnce(&mut Presence)) {
        self.bot.presence.send_if_modified(|presence| {
            change(presence);
            false
        });
    }
}

impl Listener for Heartbeats {
    async fn check_in(&mut self, next: NextDeadline) -> store::Result<()> {
        let near = next == NextDeadline::Near;
        self.bot.listening.send_if_modified(|listening| std::mem::replace(listening, near) != near);
        if !self.hears_dms() {
            let gap = missed::gap(&mut *self.bot.store().read().await?).await?;
            self.update_quietly(|presence| presence.gap = gap);
        }
        self.write(if near && self.bot.shares_store() { 1 } else { BEAT }).await
    }

    async fn hearing(&mut self, now: Millis) -> store::Result<Hearing> {
        let (bot, checked, shards) = (&self.bot, self.checked.clone(), self.bot.login.shards);
        if bot.rest.health.idle().as_millis() > HEARING_LASTS as u128 {
            return Ok(Box::new(|_| None));
        }
        let unhandled = bot.intake.oldest_unhandled();
        let mut db = bot.store().read().await?;
        let all =
            presence::heartbeats(&mut db).await?.into_iter().map(|(shard, at)| (shard as u32, at));
        let mut heard: HashMap<u32, Millis> =
            all.filter(|(shard, _)| !shards.own().contains(shard)).collect();
        heard.extend(checked.heard.iter().filter(|(shard, _)| checked.is_connected(**shard)));

        let mut held: HashSet<String> =
            catch_up::held_guilds(&mut db, now).await?.into_iter().collect();
        let of_shards = presence::outages(&mut db).await?.into_iter();
        let of_shards = of_shards.map(|(shard, from, to)| (shard_place(shard as u32), from, to));
        let mut outages: HashMap<String, Vec<Outage>> = HashMap::new();
        for (place, from, to) in of_shards.chain(presence::disruptions(&mut db, now).await?) {
            if to == presence::LASTING {
                held.insert(place);
            } else {
                outages.entry(place).or_default().push(Outage { from, to });
            }
        }
        Ok(Box::new(move |guild: &GuildId| {
            let hears = |shard| heard.get(&shard).is_some_and(|at| now - at <= HEARING_LASTS);
            // A campaign is closed by the process that hears its guild. Shard 0 hears its DMs.
            let shard = shards.of(&guild.0);
            let places = [guild.0.clone(), shard_place(shard), shard_place(0)];
            let is_held = places.iter().any(|it| held.contains(it) || checked.is_down(it));
            (shards.own().contains(&shard) && hears(shard) && hears(0) && !is_held).then(|| {
                let own = places.iter().filter_map(|it| outages.get(it)).flatten().copied();
                // A DM may be for any guild.
                let oldest = [None, guild.0.parse().ok()].map(|from| unhandled.get(&from));
                let until =
                    oldest.into_iter().flatten().fold(now, |until, sent| until.min(sent - 1));
                Heard { until: until.max(now - ORDER_WAIT), outages: merged(own.collect()) }
            })
        }))
    }
}

/// Makes one of the outages that overlap, so that time is given back once.
fn merged(mut outages: Vec<Outage>) -> Vec<Outage> {
    outages.sort_by_key(|outage| outage.from);
    outages.dedup_by(|next, last| {
        let overlaps = next.from <= last.to;
        if overlaps {
            last.to = last.to.max(next.to);
        }
        overlaps
    });
    outages
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outages_that_overlap_count_once() {
        let outage = |(from, to)| Outage { from, to };
        assert_eq!(
            merged([(100, 140), (12, 55), (10, 50), (20, 30), (10, 50)].map(outage).into()),
            [(10, 55), (100, 140)].map(outage)
        );
    }
}

//! Decides whose missed DMs are fetched when, after a gap that no resume has filled.
//!
//! The campaign with the nearest deadline goes first, and one in which someone acts jumps the queue.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use backon::ExponentialBuilder;
use futures_util::future::join_all;
use serenity::all::UserId;
use tokio::sync::{Semaphore, watch};
use tokio::time::Instant;

use super::answer::Submitted;
use super::dm::Haste;
use super::missed::{fetch_and_answer, mark_fetched};
use crate::discord::presence::{Presence, shard_place};
use crate::discord::{Bot, Shards, locked, rest, retry};
use crate::store::missed::{self, Gap, Writer};
use crate::store::{self, Connection, Millis};

/// How long a close waits for its campaign's DMs, from its deadline or from the gap's end.
const MAX_HOLD: Millis = 60_000;
/// How long a request waits for them.
const MAX_WAIT: Duration = Duration::from_millis(1200);
/// The same for one that may close the turn, which cannot be taken back.
const MAX_WAIT_TO_CLOSE: Duration = Duration::from_secs(10);
/// The requests that may wait at once. Others that close no turn go ahead, so that receipts stay
/// quick.
const MAX_WAITING: usize = 8;
/// The campaigns that are fetched together. Few, so that a nearer deadline is soon noticed.
const AT_ONCE: usize = 8;
const RETRY: ExponentialBuilder = retry::doubling(Duration::from_secs(1), Duration::from_secs(60));
const MAX_FAILURES: i64 = 10;

pub struct CatchUp {
    /// The people whose DMs are being handled.
    claimed: watch::Sender<HashSet<String>>,
    waiting: Semaphore,
    between_fetches: Duration,
    next_fetch: Mutex<Instant>,
}

/// Releases its people when dropped.
struct Claim<'a>(&'a CatchUp, Vec<Writer>);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        let is_own = |person: &String| self.1.iter().any(|writer| writer.person == *person);
        self.0.claimed.send_modify(|claimed| claimed.retain(|person| !is_own(person)));
    }
}

impl CatchUp {
    /// It uses at most half of this process's requests.
    pub fn new(shards: Shards) -> Self {
        Self {
            claimed: watch::Sender::default(),
            waiting: Semaphore::new(MAX_WAITING),
            between_fetches: Duration::from_secs(2) / shards.share(rest::PER_SECOND) as u32,
            next_fetch: Mutex::new(Instant::now()),
        }
    }

    /// Waits for the turn of one more fetch. An urgent one only makes later ones wait.
    pub(super) async fn pace(&self, haste: Haste) {
        let turn = {
            let mut next = locked(&self.next_fetch);
            let turn = Instant::now().max(*next);
            *next = turn + self.between_fetches;
            turn
        };
        if haste == Haste::Background {
            tokio::time::sleep_until(turn).await;
        }
    }

    /// Waits until no other task is handling the DMs of any of these people.
    async fn claim(&self, writers: Vec<Writer>) -> Claim<'_> {
        let mut changes = self.claimed.subscribe();
        let take = |claimed: &mut HashSet<String>| {
            let is_free = writers.iter().all(|writer| !claimed.contains(&writer.person));
            claimed.extend(writers.iter().filter(|_| is_free).map(|it| it.person.clone()));
            is_free
        };
        while !self.claimed.send_if_modified(take) {
            changes.changed().await.ok();
        }
        Claim(self, writers)
    }
}

/// The guilds in which a close is due, and must wait for DMs to be fetched.
pub async fn held_guilds(db: &mut Connection, now: Millis) -> store::Result<Vec<String>> {
    let Some(gap) = missed::gap(db).await? else { return Ok(Vec::new()) };
    let from = if now - gap.ended < MAX_HOLD { 0 } else { now - MAX_HOLD };
    missed::guilds(db, gap, from, now).await
}

/// Catches up on a person's campaigns before their request is handled, if that is quickly done.
/// Their request may replace an order in a DM, or close the turn on someone else's.
pub(super) async fn before_request(bot: &Arc<Bot>, person: UserId, submitted: &Submitted) {
    let (Some(gap), Ok((input, _))) = (bot.presence.borrow().gap, submitted) else { return };
    let (own, may_close) = (bot.clone(), input.may_end_turn());
    if !may_close && bot.catch_up.waiting.available_permits() == 0 {
        return;
    }
    // In a task of its own, which goes on when the request stops waiting. What fails in it is left
    // to `run`.
    let work = bot.tasks.spawn(async move {
        let (bot, person) = (&own, person.to_string());
        let _place = bot.catch_up.waiting.acquire().await;
        let ids =
            missed::campaigns_of(&mut *bot.store().read().await?, gap, &person, AT_ONCE).await?;
        join_all(ids.into_iter().map(|id| campaign(bot, gap, id, Haste::Urgent))).await;
        store::Result::Ok(())
    });
    tokio::time::timeout(if may_close { MAX_WAIT_TO_CLOSE } else { MAX_WAIT }, work).await.ok();
}

/// Catches up on one campaign. Returns the people whose DMs could not be fetched.
async fn campaign(bot: &Arc<Bot>, gap: Gap, id: i64, haste: Haste) -> store::Result<Vec<Writer>> {
    let unfetched = || async { missed::writers(&mut *bot.store().read().await?, gap, id).await };
    let claim = bot.catch_up.claim(unfetched().await?).await;
    // Whoever held them before may have fetched them.
    let mut writers = unfetched().await?;
    writers.retain(|writer| claim.1.iter().any(|claimed| claimed.person == writer.person));
    if writers.is_empty() { Ok(writers) } else { fetch_and_answer(bot, gap, &writers, haste).await }
}

/// The campaigns whose DMs could not all be fetched: how often, and when they are next tried.
type Failures = HashMap<i64, (i64, Millis)>;

/// Catches up on every campaign after each gap. It runs in the process that has shard 0.
pub async fn run(bot: Arc<Bot>) -> anyhow::Result<()> {
    let (mut presence, mut failures) = (bot.presence.subscribe(), Failures::new());
    // A gap that the last run left is about to grow. In an outage every fetch would fail.
    let is_due =
        |it: &Presence| it.gap.is_some() && it.is_connected(0) && !it.is_down(&shard_place(0));
    loop {
        let next = async { presence.wait_for(is_due).await.ok()?.gap };
        let Some(Some(gap)) = bot.stop.run_until_cancelled(next).await else { return Ok(()) };
        let outcome = round(&bot, gap, &mut failures).await;
        if let Err(error) = &outcome {
            tracing::error!("fetching missed DMs will be tried again: {error}");
        }
        if !matches!(outcome, Ok(true)) {
            bot.runner().sleep(Duration::from_millis(500)).await;
        }
    }
}

/// Catches up on the most urgent campaigns, and returns whether any could be tried.
async fn round(bot: &Arc<Bot>, gap: Gap, failures: &mut Failures) -> store::Result<bool> {
    let limit = AT_ONCE + failures.len();
    let mut ids = missed::campaigns(&mut *bot.store().read().await?, gap, limit).await?;
    if ids.is_empty() {
        tracing::info!("the DMs that the bot missed have been fetched");
        bot.presence.send_if_modified(|it| it.gap.take_if(|open| *open == gap).is_some());
        failures.clear();
    }
    ids.retain(|id| failures.get(id).is_none_or(|(_, retry_at)| *retry_at <= bot.now()));
    ids.truncate(AT_ONCE);
    let outcomes = join_all(ids.iter().map(|id| campaign(bot, gap, *id, Haste::Background))).await;
    for (&id, failed) in ids.iter().zip(outcomes) {
        let (failed, count) = (failed?, failures.remove(&id).map_or(1, |(count, _)| count + 1));
        if failed.is_empty() {
            continue;
        }
        if count < MAX_FAILURES {
            failures.insert(id, (count, bot.now() + retry::wait_after(count, RETRY)));
        } else {
            tracing::error!(campaign = id, "some missed DMs cannot be fetched, and are given up");
            mark_fetched(bot, gap, &failed).await?;
        }
    }
    Ok(!ids.is_empty())
}

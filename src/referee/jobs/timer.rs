//! The timer: it closes what is due, but only where the front end can hear the orders for it.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, PoisonError};
use std::time::Duration;

use tokio::sync::{Mutex, Semaphore, watch};

use super::closing::{self, Closer, Due};
use super::runner::Runner;
use super::sweeping;
use crate::referee::campaign::MAX_CAMPAIGNS_IN_A_GUILD;
use crate::referee::failure::Failure;
use crate::referee::ids::{CampaignId, GuildId};
use crate::referee::instance::Referee;
use crate::referee::protocol::Outage;
use crate::store::{self, Millis, campaigns};

/// For how long a front end's word that it hears is trusted.
pub const HEARING_LASTS: Millis = 2500;
/// A deadline is near from so long before it.
const NEAR: Millis = 3000;
/// Each holds one close in memory until it is written.
const MAX_GUILDS_AT_ONCE: usize = 200;
/// The longest that painting and thinking wait for a mass close.
const MAX_PAUSE: Duration = Duration::from_secs(2);
/// The sleep while closes are in progress, or something is due that this process may not close.
const WHILE_OVERDUE: Duration = Duration::from_millis(250);
/// The sleep while an order that was sent in time is on its way.
const FOR_AN_ORDER: Duration = Duration::from_millis(10);
const AFTER_A_FAILURE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextDeadline {
    Near,
    Far,
}

/// What a front end has heard from a guild.
pub struct Heard {
    /// The orders that were sent by this time have reached the referee.
    pub until: Millis,
    pub outages: Vec<Outage>,
}

/// Gives `None` for a guild whose campaigns may not be closed now.
pub type Hearing = Box<dyn Fn(&GuildId) -> Option<Heard> + Send + Sync>;

/// What the timer needs to know of a front end that can lose its connection.
pub trait Listener: Send {
    /// Records that the front end hears, and any outage that has ended. It starts each round.
    fn check_in(&mut self, next: NextDeadline) -> impl Future<Output = store::Result<()>> + Send;

    /// Says which guilds are heard. It must not wait for any one of them.
    fn hearing(&mut self, now: Millis) -> impl Future<Output = store::Result<Hearing>> + Send;
}

/// Runs until the process stops. `wake` fires when the front end has heard something.
pub async fn run<T>(runner: &Runner, listener: &mut impl Listener, wake: watch::Receiver<T>) {
    let closes = Arc::new(Closes {
        runner: runner.clone(),
        closer: Closer::new(&runner.referee),
        busy: std::sync::Mutex::default(),
        places: Semaphore::new(MAX_GUILDS_AT_ONCE),
    });
    let listener = Mutex::new(listener);
    let round = || async { round(&closes, *listener.lock().await).await };
    tokio::join!(runner.repeat("timer", wake, round), sweeping::run(runner));
}

/// The closes in progress. Each guild's go one after another, and no guild waits for another's.
struct Closes {
    runner: Runner,
    closer: Closer,
    busy: std::sync::Mutex<HashSet<GuildId>>,
    places: Semaphore,
}

/// Starts what is due, and gives how long to sleep before the next round.
async fn round(closes: &Arc<Closes>, listener: &mut impl Listener) -> Result<Duration, Failure> {
    let Runner { referee, poll, .. } = &closes.runner;
    // The timer is woken by every commit, so what is overdue is listed only if there is any.
    let next = next_due(referee).await?;
    let is_near = next.is_some_and(|next| next - referee.now() <= NEAR);
    listener.check_in(if is_near { NextDeadline::Near } else { NextDeadline::Far }).await?;
    let now = referee.now();
    let until = |time: Millis| Duration::from_millis((time - referee.now()).max(1).unsigned_abs());
    match next {
        None => return Ok(*poll),
        Some(next) if next > now => {
            return Ok(until(if is_near { next } else { next - NEAR }).min(*poll));
        }
        Some(_) => {}
    }
    // Taken first: a guild that finishes meanwhile may be listed for what it has just closed.
    let busy = closes.busy().clone();
    let mut db = referee.store().read().await?;
    let mut overdue = campaigns::overdue(&mut db, now).await?;
    let next = campaigns::next_due_after(&mut db, now).await?;
    drop(db);
    overdue.retain(|(_, guild, _)| !busy.contains(&GuildId(guild.clone())));
    let (mut all, mut sleep) = (Vec::new(), WHILE_OVERDUE);
    if !overdue.is_empty() {
        let hearing = listener.hearing(now).await?;
        for (id, guild, due) in overdue {
            let (id, guild) = (CampaignId(id), GuildId(guild));
            match hearing(&guild) {
                Some(Heard { until, .. }) if until < due => sleep = FOR_AN_ORDER,
                Some(Heard { until, outages }) => {
                    all.push(Due { id, guild, outages, heard: until })
                }
                None => {}
            }
        }
    }
    closes.start(all).await?;
    Ok(next.map_or(sleep, until).min(sleep))
}

impl Closes {
    fn busy(&self) -> std::sync::MutexGuard<'_, HashSet<GuildId>> {
        self.busy.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn start(self: &Arc<Self>, all: Vec<Due>) -> store::Result<()> {
        if all.is_empty() {
            return Ok(());
        }
        let ids: Vec<CampaignId> = all.iter().map(|due| due.id).collect();
        let suspects: HashSet<_> = self.closer.attempts.begin(&ids).await?.into_iter().collect();
        let mut guilds: HashMap<GuildId, Vec<(Due, bool)>> = HashMap::new();
        for due in all {
            let is_suspect = suspects.contains(&due.id);
            guilds.entry(due.guild.clone()).or_default().push((due, is_suspect));
        }
        let mut tasks = Vec::new();
        for (guild, all) in guilds {
            self.busy().insert(guild.clone());
            let own = self.clone();
            tasks.push(self.runner.tasks.spawn(async move {
                if let Err(error) = own.close_all(all).await {
                    tracing::error!("the timer will try again: {error}");
                    own.runner.sleep(AFTER_A_FAILURE).await;
                }
                own.busy().remove(&guild);
            }));
        }
        // More than one guild can have, so that none can hold up the others' pictures.
        if ids.len() > 2 * MAX_CAMPAIGNS_IN_A_GUILD {
            let referee = self.runner.referee.clone();
            tokio::spawn(tokio::time::timeout(MAX_PAUSE, async move {
                let _paused = referee.pause_workers().await;
                futures_util::future::join_all(tasks).await;
            }));
        }
        Ok(())
    }

    async fn close_all(&self, all: Vec<(Due, bool)>) -> Result<(), Failure> {
        for (due, is_suspect) in all {
            let _turn = if is_suspect {
                let Some(turn) = self.closer.attempts.turn_of(due.id).await? else { continue };
                Some(turn)
            } else {
                None
            };
            let _place = self.places.acquire().await;
            if self.runner.stop.is_cancelled() {
                self.closer.attempts.finish(due.id).await?;
            } else {
                self.closer.close(due).await?;
            }
        }
        Ok(())
    }
}

/// When any campaign next has a deadline or a reminder.
pub async fn next_due(referee: &Referee) -> Result<Option<Millis>, Failure> {
    Ok(campaigns::next_due(&mut *referee.store().read().await?).await?)
}

/// Does all that is due, for a front end that always hears.
pub async fn close_due(referee: &Referee) -> Result<(), Failure> {
    let heard = referee.now();
    let overdue = campaigns::due(&mut *referee.store().read().await?, heard).await?;
    let due =
        |(id, guild)| Due { id: CampaignId(id), guild: GuildId(guild), outages: Vec::new(), heard };
    closing::one_by_one(referee, overdue.into_iter().map(due).collect()).await
}

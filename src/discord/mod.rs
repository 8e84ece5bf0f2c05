//! The bot: everything that knows of Discord. It holds no rule and checks no right; the referee
//! does.
//!
//! `front` answers people. `outbox`, `rooms` and `timer` are services that poll the
//! database, so that any process can do their work. `gateway` hears, and `watch` acts on what it
//! hears of guilds.

mod front;
mod gateway;
mod guilds;
mod login;
mod outbox;
mod render;
mod rest;
mod rights;
mod rooms;
mod shards;
mod skew;
mod survey;
mod timer;
mod watch;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::anyhow;
use reqwest::Url;
use tokio::sync::mpsc;
use tokio::sync::watch::{Receiver, Sender};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

pub use login::HOW_TO_GET_A_TOKEN;
pub use shards::Shards;

use crate::monitor;
use crate::referee::{Alert, AlertKind, Failure, Referee};
use crate::store::posts::Address;
use crate::store::{self, Millis, Store, Timed};

/// How long what is in hand may take after a signal to stop. Docker kills after ten seconds.
const LAST_ORDERS: Duration = Duration::from_secs(8);

pub struct Config {
    pub token: String,
    /// What stands in for `https://discord.com`.
    pub api_url: Option<Url>,
    /// By default all, and as many as Discord advises.
    pub shards: Option<Shards>,
    /// The name of the role whose holders may make campaigns.
    pub gm_role: String,
    /// For each person, after a first burst.
    pub commands_per_second: u32,
    /// Where to serve `/health` and `/metrics`.
    pub monitor: Option<std::net::SocketAddr>,
}

/// What the front end and the services share.
struct Bot {
    referee: Referee,
    rest: rest::Rest,
    login: login::Login,
    /// This process's name on a lease. It starts with its shards, so that its successor knows it.
    holder: String,
    guilds: guilds::Guilds,
    door: front::Door,
    news: mpsc::UnboundedSender<watch::News>,
    /// When each of this process's shards was last known to hear.
    heard: Sender<BTreeMap<u32, Millis>>,
    /// A deadline is near, so `heard` is wanted fresh.
    listening: Sender<bool>,
    /// Wakes the outbox and the rooms for a change that the referee did not make.
    stirred: Sender<()>,
    tasks: TaskTracker,
    stop: CancellationToken,
}

impl Bot {
    fn store(&self) -> &Store {
        self.referee.store()
    }

    fn now(&self) -> Millis {
        self.referee.now()
    }

    fn stir(&self) {
        self.stirred.send_replace(());
    }

    /// Tells a campaign's GMs of trouble.
    async fn alert(&self, campaign: i64, about: Address, alert: Alert) {
        match self.referee.raise_alert(campaign, about, alert).await {
            Ok(()) | Err(Failure::Gone) => {}
            Err(error) => tracing::error!(campaign, "the GM could not be told of trouble: {error}"),
        }
    }

    /// Withdraws the alerts of a kind.
    async fn withdraw_alerts(&self, campaign: i64, kind: &AlertKind) {
        match self.referee.withdraw_alerts(campaign, kind).await {
            Ok(()) | Err(Failure::Gone) => {}
            Err(error) => tracing::warn!(campaign, "an alert could not be withdrawn: {error}"),
        }
    }

    /// Whether other processes may be writing, whose changes wake nobody here.
    fn shares_store(&self) -> bool {
        self.store().is_postgres() || !self.login.shards.are_all()
    }

    /// How long a service may sleep when it has nothing to do before `next`.
    fn nap(&self, next: Option<Millis>) -> Duration {
        let most = if self.shares_store() { 1000 } else { 5000 };
        Duration::from_millis(next.map_or(most, |next| (next - self.now()).clamp(1, most)) as u64)
    }

    /// Runs a service until the bot stops: a `round` of work, then a sleep that a change or `also`
    /// cuts short.
    async fn serve<T, F>(&self, name: &str, mut also: Receiver<T>, mut round: impl FnMut() -> F)
    where
        F: Future<Output = anyhow::Result<Duration>>,
    {
        let mut changes = self.referee.changes();
        while !self.stop.is_cancelled() {
            changes.mark_unchanged();
            also.mark_unchanged();
            match round().await {
                Ok(nap) => tokio::select! {
                    Ok(()) = changes.changed() => {}
                    Ok(()) = also.changed() => {}
                    () = self.pause(nap) => {}
                },
                Err(error) => {
                    tracing::error!("the {name} will try again: {error}");
                    self.pause(Duration::from_secs(1)).await;
                }
            }
        }
    }

    /// Sleeps, but not past a signal to stop.
    async fn pause(&self, time: Duration) {
        self.stop.run_until_cancelled(tokio::time::sleep(time)).await;
    }
}

/// Runs the bot until `stop` fires, and then finishes what is in hand.
pub async fn run(config: Config, referee: Referee, stop: CancellationToken) -> anyhow::Result<()> {
    let listener = match config.monitor {
        Some(address) => Some(monitor::listen(address).await?),
        None => None,
    };
    let rest = rest::Rest::new(config.token, config.api_url)?;
    let Some(login) = stop.run_until_cancelled(login::log_in(&rest, config.shards)).await else {
        return Ok(());
    };
    let login = login?;
    if let Some(listener) = listener {
        let serving = monitor::serve(listener, referee.store().clone(), login.shards.own());
        tokio::spawn(stop.clone().run_until_cancelled_owned(serving));
    }
    rest.share(login.shards.share(rest::PER_SECOND));
    let (news, unread) = mpsc::unbounded_channel();
    let bot = Arc::new(Bot {
        holder: format!("{} {:016x}", login.shards, rand::random::<u64>()),
        guilds: guilds::Guilds::new(config.gm_role),
        door: front::Door::new(config.commands_per_second),
        heard: Sender::default(),
        listening: Sender::default(),
        stirred: Sender::default(),
        tasks: TaskTracker::new(),
        referee,
        rest,
        login,
        news,
        stop,
    });
    take_over(&bot).await.map_err(|error| anyhow!("the database cannot be written to: {error}"))?;

    let outcome = tokio::select! {
        outcome = services(&bot, unread) => outcome,
        () = bot.rest.rejected.cancelled() => Err(login::wrong_token()),
        () = bot.stop.cancelled() => Ok(()),
    };
    tracing::info!("stopping, once what is in hand is done");
    bot.stop.cancel();
    bot.tasks.close();
    if tokio::time::timeout(LAST_ORDERS, bot.tasks.wait()).await.is_err() {
        tracing::warn!("some work is unfinished; the next run takes it up");
    }
    outcome
}

/// Starts every service. None ends by itself, so one that does takes the process with it, to be
/// started afresh.
async fn services(
    bot: &Arc<Bot>,
    unread: mpsc::UnboundedReceiver<watch::News>,
) -> anyhow::Result<()> {
    let mut all = tokio::task::JoinSet::new();
    let mut start = |service: tokio::task::JoinHandle<anyhow::Result<()>>| drop(all.spawn(service));
    let front = Arc::new(front::framework(bot.referee.registry()));
    for shard in bot.login.shards.own() {
        start(bot.tasks.spawn(gateway::hold(bot.clone(), front.clone(), shard)));
    }
    start(bot.tasks.spawn(timer::run(bot.clone())));
    start(bot.tasks.spawn(timer::run_computers(bot.clone())));
    start(bot.tasks.spawn(outbox::run(bot.clone())));
    start(bot.tasks.spawn(rooms::run(bot.clone())));
    start(bot.tasks.spawn(watch::run(bot.clone(), unread)));
    if bot.login.shards.own().contains(&0) {
        bot.tasks.spawn(front::register(bot.clone(), front));
    }
    match all.join_next().await {
        Some(Ok(Ok(outcome))) => outcome,
        _ => Err(anyhow!(
            "a service has crashed; start gunbai again, and please report the lines above"
        )),
    }
}

/// A process with the same shards is taken to be dead, so that a restart need not wait out its
/// leases.
async fn take_over(bot: &Bot) -> store::Result<()> {
    let prefix = format!("{} ", bot.login.shards);
    let mut db = bot.store().write().await?;
    let posting =
        store::outbox::take_over(&mut db, &prefix, outbox::LEASE - outbox::CHANNEL_WINDOW).await?;
    // Its last request may still be on its way.
    let building = store::rooms::take_over(&mut db, &prefix, bot.now() + 1000).await?;
    if posting || building {
        bot.rest.skip_a_second();
    }
    db.commit().timed().await
}

/// No holder of these locks can leave their data half changed, so a panic elsewhere does not spoil
/// them.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How long to wait after so many failures in a row: twice as long each time, up to `most`.
fn back_off(failures: i64, first: Millis, most: Millis) -> Millis {
    (first << (failures - 1).clamp(0, 20)).min(most)
}

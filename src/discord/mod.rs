//! The Discord front end. It has no game rules and checks no rights: the referee does both.
//!
//! `gateway` receives events, `intake` answers people, and `guild_changes` reacts to what happens
//! in guilds. `timer` closes turns where `presence` says that people can give orders, which it learns
//! from `gateway` and `probe`. `outbox` and `rooms` poll the database, so that any process can do
//! their work. They all shape messages with `render` and send them with `rest`.

pub(crate) mod doctor;
mod faces;
mod front_end;
mod gateway;
mod guild_changes;
mod guilds;
mod incoming;
mod intake;
mod login;
mod outbox;
mod permissions;
mod presence;
mod probe;
mod render;
mod rest;
mod retry;
mod rooms;
mod scenes;
mod shards;
mod timer;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::anyhow;
use reqwest::Url;
use tokio::sync::mpsc;
use tokio::sync::watch::Sender;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

pub use login::HOW_TO_GET_A_TOKEN;
pub(crate) use rest::UserAgent;
pub use shards::Shards;

use crate::monitor;
use crate::referee::jobs::Runner;
use crate::referee::{Alert, AlertKind, Failure, Referee};
use crate::store::posts::Address;
use crate::store::{self, Millis, Store, Timed};

/// How long work in progress may take after a signal to stop. Docker kills after ten seconds.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(8);

pub struct Config {
    pub token: String,
    /// The URL to use in place of `https://discord.com`.
    pub api_url: Option<Url>,
    /// The shards of this process. By default it runs all, and as many as Discord advises.
    pub shards: Option<Shards>,
    /// The name of the role whose holders may make campaigns.
    pub gm_role: String,
    /// How many commands each person may send, after a first burst.
    pub commands_per_second: u32,
    /// Where to serve `/health` and `/metrics`.
    pub monitor: Option<std::net::SocketAddr>,
}

/// What the front end and the services share.
struct Bot {
    referee: Referee,
    rest: rest::Rest,
    login: login::Login,
    /// This process's name on a lease. It starts with its shards, so that a restart can find it.
    holder: String,
    guilds: guilds::RoleCache,
    intake: intake::Intake,
    guild_events: mpsc::UnboundedSender<guilds::GuildEvent>,
    catch_up: intake::catch_up::CatchUp,
    presence: Sender<presence::Presence>,
    /// Set while a deadline is near, so that `presence` is refreshed every second.
    listening: Sender<bool>,
    /// Wakes the outbox and the rooms for a change that the referee did not make.
    wake: Sender<()>,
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

    fn wake(&self) {
        self.wake.send_replace(());
    }

    /// Tells a campaign's GMs of a delivery problem.
    async fn alert(&self, campaign: i64, about: Address, alert: Alert) {
        match self.referee.raise_alert(campaign, about, alert).await {
            Ok(()) | Err(Failure::Gone) => {}
            Err(error) => tracing::error!(campaign, "the GM could not be alerted: {error}"),
        }
    }

    /// Withdraws the alerts of a kind.
    async fn withdraw_alerts(&self, campaign: i64, kind: &AlertKind) {
        match self.referee.withdraw_alerts(campaign, kind).await {
            Ok(()) | Err(Failure::Gone) => {}
            Err(error) => tracing::warn!(campaign, "an alert could not be withdrawn: {error}"),
        }
    }

    /// Whether other processes may write to the database. Their changes are seen only by polling.
    fn shares_store(&self) -> bool {
        self.store().is_postgres() || !self.login.shards.are_all()
    }

    /// How long a service may sleep when it has nothing to do before `next`.
    fn nap(&self, next: Option<Millis>) -> Duration {
        let max = if self.shares_store() { 1000 } else { 5000 };
        Duration::from_millis(next.map_or(max, |next| (next - self.now()).clamp(1, max)) as u64)
    }

    /// What repeats this process's jobs until it stops.
    fn runner(&self) -> Runner {
        Runner {
            referee: self.referee.clone(),
            tasks: self.tasks.clone(),
            stop: self.stop.clone(),
            poll: self.nap(None),
        }
    }
}

/// Runs the bot until `stop` fires, and then finishes the work in progress.
pub async fn run(config: Config, referee: Referee, stop: CancellationToken) -> anyhow::Result<()> {
    run_as(UserAgent::default(), config, referee, stop).await
}

/// The same, under the operator's own name for the bot.
pub(crate) async fn run_as(
    agent: UserAgent,
    config: Config,
    referee: Referee,
    stop: CancellationToken,
) -> anyhow::Result<()> {
    let listener = match config.monitor {
        Some(address) => Some(monitor::listen(address).await?),
        None => None,
    };
    let rest = rest::Rest::new(config.token, config.api_url, &agent)?;
    let Some(login) = stop.run_until_cancelled(login::log_in(&rest, config.shards)).await else {
        return Ok(());
    };
    let login = login?;
    if let Some(listener) = listener {
        let serving = monitor::serve(listener, referee.store().clone(), login.shards.own());
        tokio::spawn(stop.clone().run_until_cancelled_owned(serving));
    }
    rest.limiter.restrict_to(login.shards.share(rest::PER_SECOND));
    let (guild_events, unread) = mpsc::unbounded_channel();
    let presence =
        presence::Presence::load(&mut *referee.store().read().await?, login.shards).await?;
    let bot = Arc::new(Bot {
        holder: format!("{} {:016x}", login.shards, rand::random::<u64>()),
        guilds: guilds::RoleCache::new(config.gm_role),
        intake: intake::Intake::new(referee.registry(), config.commands_per_second),
        catch_up: intake::catch_up::CatchUp::new(login.shards),
        presence: Sender::new(presence),
        listening: Sender::default(),
        wake: Sender::default(),
        tasks: TaskTracker::new(),
        referee,
        rest,
        login,
        guild_events,
        stop,
    });
    front_end::attach(&bot);
    take_over(&bot).await.map_err(|error| anyhow!("the database cannot be written to: {error}"))?;

    let outcome = tokio::select! {
        outcome = services(&bot, unread) => outcome,
        () = bot.rest.token_rejected.cancelled() => Err(login::wrong_token()),
        () = bot.stop.cancelled() => Ok(()),
    };
    tracing::info!("stopping, once the work in progress is done");
    bot.stop.cancel();
    bot.tasks.close();
    if tokio::time::timeout(SHUTDOWN_GRACE, bot.tasks.wait()).await.is_err() {
        tracing::warn!("some work is unfinished; the next run will continue it");
    }
    outcome
}

/// Starts every service. None should ever end, so the first that does ends the process, which can
/// then be restarted.
async fn services(
    bot: &Arc<Bot>,
    unread: mpsc::UnboundedReceiver<guilds::GuildEvent>,
) -> anyhow::Result<()> {
    let mut all = tokio::task::JoinSet::new();
    let mut start = |service: tokio::task::JoinHandle<anyhow::Result<()>>| drop(all.spawn(service));
    // Before any shard can change it.
    let stored = timer::Record::of(&bot.presence.borrow(), bot.now());
    let identifies = Arc::new(gateway::Identifies::new(bot.login.max_concurrency));
    for shard in bot.login.shards.own() {
        start(bot.tasks.spawn(gateway::run(bot.clone(), identifies.clone(), shard)));
    }
    start(bot.tasks.spawn(probe::run(bot.clone())));
    start(bot.tasks.spawn(timer::run(bot.clone(), stored)));
    start(bot.tasks.spawn(timer::run_computers(bot.clone())));
    start(bot.tasks.spawn(outbox::run(bot.clone())));
    start(bot.tasks.spawn(rooms::run(bot.clone())));
    start(bot.tasks.spawn(guild_changes::run(bot.clone(), unread)));
    if bot.login.shards.own().contains(&0) {
        start(bot.tasks.spawn(intake::catch_up::run(bot.clone())));
    }
    bot.tasks.spawn(intake::register_commands(bot.clone()));
    bot.tasks.spawn(faces::find(bot.clone()));
    match all.join_next().await {
        Some(Ok(Ok(outcome))) => outcome,
        _ => Err(anyhow!(
            "a service has crashed; start gunbai again, and please report the lines above"
        )),
    }
}

/// Ends the leases of any process with the same shards early. It is assumed to be dead, so that a
/// restart need not wait for them.
async fn take_over(bot: &Bot) -> store::Result<()> {
    let prefix = format!("{} ", bot.login.shards);
    let mut db = bot.store().write().await?;
    let posting =
        store::outbox::take_over(&mut db, &prefix, outbox::LEASE - outbox::CHANNEL_WINDOW).await?;
    // Its last request may still be on its way.
    let building = store::rooms::take_over(&mut db, &prefix, bot.now() + 1000).await?;
    if posting || building {
        // It may have used up this second's requests.
        bot.rest.limiter.pause(Duration::from_secs(1));
    }
    db.commit().timed().await
}

/// Locks a mutex even if it is poisoned. No holder of these locks can leave its data half changed.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

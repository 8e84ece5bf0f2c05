//! The guild that only wants to play: two people, and a day every five seconds.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use gunbai::store::Store;

use crate::loopback::{Discord, Server, User, perm};

const FORD: &str = include_str!("../../tests/scripts/tsuke/ford.toml");
const BETWEEN_ORDERS: Duration = Duration::from_millis(100);

pub struct Neighbour {
    discord: Discord,
    channel: u64,
    ann: User,
    bob: User,
    runtime: tokio::runtime::Runtime,
    store: Store,
}

/// The longest of each.
pub struct Waits {
    /// From an order to its receipt.
    pub receipt: Duration,
    /// From a deadline until its post is in the channel, and a player has their card.
    pub post: Duration,
}

impl Neighbour {
    pub fn start(discord: &Discord, server: &Server, database: &Path) -> Result<Self> {
        let channel = server.add_channel("home");
        let [gm, ann, bob] = ["host", "near", "nigh"].map(|name| server.add_member(name));
        server.give_new_role(&gm, "Staff", perm::MANAGE_GUILD);
        let scenario = FORD.replace("days = 6", "days = 1000\nidle_turns = 0");
        gm.upload(channel, "/campaign create file:ford.toml turn:5s", scenario.as_bytes()).wait();
        ann.slash(channel, "/join side:Prince role:leader");
        bob.slash(channel, "/join side:Lord role:leader");
        let started = gm.slash(channel, "/campaign start").text();
        ensure!(started.starts_with('✅'), "{started}");
        discord.post_with(channel, "**Day 2** closes");
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let store = runtime.block_on(Store::open(database.to_str().context("an odd path")?))?;
        Ok(Self { discord: discord.clone(), channel, ann, bob, runtime, store })
    }

    pub fn play_during<T>(&self, work: impl FnOnce() -> T) -> Result<(T, Waits)> {
        let done = AtomicBool::new(false);
        std::thread::scope(|scope| {
            let orders = scope.spawn(|| longest(&done, || self.receipt()));
            let days = scope.spawn(|| longest(&done, || self.next_day()));
            let outcome = work();
            done.store(true, Ordering::Relaxed);
            let [receipt, post] =
                [orders, days].map(|it| it.join().map_err(|_| anyhow!("it was never answered"))?);
            Ok((outcome, Waits { receipt: receipt?, post: post? }))
        })
    }

    fn receipt(&self) -> Result<Duration> {
        std::thread::sleep(BETWEEN_ORDERS);
        let began = Instant::now();
        let reply = self.ann.slash(self.channel, "/rest");
        let (text, whole) = (reply.text(), began.elapsed());
        ensure!(text.starts_with('✅') || text.contains("too late"), "{text}");
        Ok(whole)
    }

    fn next_day(&self) -> Result<Duration> {
        let sql = "SELECT due, (SELECT MAX(turn) FROM snapshots WHERE campaign = id) FROM campaigns \
                   WHERE channel = $1";
        let query = sqlx::query_as(sql).bind(self.channel.to_string());
        let (due, day): (i64, i64) = self
            .runtime
            .block_on(async { query.fetch_one(&mut *self.store.read().await?).await })?;
        let now = || chrono::Utc::now().timestamp_millis();
        std::thread::sleep(Duration::from_millis((due - now()).max(0).unsigned_abs()));
        self.discord.post_with(self.channel, &format!("**Day {}** closes", day + 1));
        self.discord.post_with(self.bob.dm, &format!("Day {}", day + 1));
        Ok(Duration::from_millis((now() - due).max(0).unsigned_abs()))
    }
}

/// Takes one time after another until it is done, and gives the longest.
fn longest(done: &AtomicBool, time: impl Fn() -> Result<Duration>) -> Result<Duration> {
    let mut longest = Duration::ZERO;
    while !done.load(Ordering::Relaxed) {
        longest = longest.max(time()?);
    }
    Ok(longest)
}

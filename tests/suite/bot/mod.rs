//! The real binary against the loopback Discord.

mod answers;
mod attached;
mod campaign;
mod crashes;
mod delivery;
mod dms;
mod doctor;
mod edits;
mod gateway;
mod hello;
mod hidden;
mod kills;
mod live;
mod mentions;
mod missed;
mod moves;
mod personal;
mod requests;
mod rooms;
mod running;
mod scenes;
mod shards;
mod symbols;
mod threads;
mod time;
mod uploads;

use std::time::Duration;

use gunbai::store::Store;
use sqlx::AssertSqlSafe;
use tempfile::TempDir;

use crate::loopback::{Bot, Discord, Fault, Message, Reply, Server, User, perm};

const FORD: &str = include_str!("../../scripts/tsuke/ford.toml");
const POST: &str = "POST /channels/*/messages";
const EDIT: &str = "PATCH /channels/*/messages/*";

/// A server with a GM and two players, and the bot running.
struct War {
    // First, so that it is killed before its folder goes.
    bot: Bot,
    discord: Discord,
    server: Server,
    channel: u64,
    gm: User,
    ann: User,
    bob: User,
    folder: TempDir,
    runtime: tokio::runtime::Runtime,
    store: Store,
}

impl War {
    fn new() -> Self {
        Self::with(&[])
    }

    fn with(environment: &[(&str, &str)]) -> Self {
        let discord = quick_discord();
        Self::on(discord.server(), discord, environment)
    }

    fn on(server: Server, discord: Discord, environment: &[(&str, &str)]) -> Self {
        let (channel, [gm, ann, bob]) =
            (server.add_channel("war"), ["gm", "ann", "bob"].map(|it| server.add_member(it)));
        server.give_new_role(&gm, "Staff", perm::MANAGE_GUILD);
        let folder = tempfile::tempdir().unwrap();
        let bot = Bot::start(&discord, folder.path(), environment);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let (file, given) =
            (folder.path().join("gunbai.db"), environment.iter().find(|it| it.0 == "DATABASE_URL"));
        let store =
            runtime.block_on(Store::open(given.map_or(file.to_str().unwrap(), |it| it.1))).unwrap();
        Self { bot, discord, server, channel, gm, ann, bob, folder, runtime, store }
    }

    /// A tsuke campaign with long days under way, with its rooms built and its first posts out.
    fn started() -> Self {
        let war = Self::new();
        war.open(war.channel, "24h", 100);
        war.settle();
        war
    }

    /// The same with days of five seconds, and the clock stopped.
    fn paused(self) -> Self {
        self.gather(self.channel, "5s", 1000);
        self.start_paused();
        self.settle();
        self
    }

    /// Both are sent at once, so that no day passes between them on a slow machine.
    fn start_paused(&self) {
        let sent = ["/campaign start", "/gm pause"].map(|line| self.gm.send(self.channel, line));
        sent.iter().for_each(|pending| drop(accepted(pending.wait())));
    }

    fn create(&self, channel: u64, turn: &str, days: u32) {
        let scenario = FORD.replace("days = 6", &format!("days = {days}\nidle_turns = 50"));
        let line = format!("/campaign create file:ford.toml turn:{turn}");
        accepted(self.gm.upload(channel, &line, scenario.as_bytes()).wait());
    }

    fn gather(&self, channel: u64, turn: &str, days: u32) {
        self.create(channel, turn, days);
        accepted(self.ann.slash(channel, "/join side:Prince role:leader"));
        accepted(self.bob.slash(channel, "/join side:Lord role:leader"));
    }

    fn open(&self, channel: u64, turn: &str, days: u32) {
        self.gather(channel, turn, days);
        accepted(self.gm.slash(channel, "/campaign start"));
    }

    #[track_caller]
    fn gm(&self, line: &str) -> Reply {
        accepted(self.gm.slash(self.channel, line))
    }

    /// Has a post with these words queued for the channel.
    #[track_caller]
    fn announce(&self, words: &str) {
        self.gm(&format!("/gm post text:{words}"));
    }

    /// How many of the channel's posts hold `text`.
    fn count(&self, text: &str) -> usize {
        self.discord.posts(self.channel).iter().filter(|post| post.text().contains(text)).count()
    }

    /// Waits for the clock of a day, or of a later one, since each goes when its day closes.
    #[track_caller]
    fn day(&self, day: u32) -> Message {
        let shows = |post: &&Message| {
            let text = post.text();
            let shown = text.strip_prefix("⏳ **Day ").and_then(|rest| rest.split('*').next());
            shown.is_some_and(|shown| shown.parse::<u32>().unwrap() >= day)
        };
        self.discord.until("a day's clock", |world| world.posts(self.channel).find(shows).cloned())
    }

    /// The messages in someone's DM that have buttons.
    fn cards(&self, user: &User) -> Vec<Message> {
        let mut posts = self.discord.posts(user.dm);
        posts.retain(|post| post.controls().next().is_some());
        posts
    }

    /// Someone's one card, once the bot has nothing more to send.
    #[track_caller]
    fn card(&self, user: &User) -> Message {
        self.settle();
        let mut cards = self.cards(user);
        assert_eq!(cards.len(), 1, "{:#?}", cards.iter().map(Message::text).collect::<Vec<_>>());
        cards.remove(0)
    }

    fn today(&self) -> u32 {
        self.number("SELECT MAX(turn) FROM snapshots") as u32
    }

    /// Sleeps until so many milliseconds after the timer's next work.
    fn sleep_past_due(&self, millis: i64) {
        let wait = self.number("SELECT due FROM campaigns") + millis
            - chrono::Utc::now().timestamp_millis();
        std::thread::sleep(Duration::from_millis(wait.max(0) as u64));
    }

    fn number(&self, sql: &str) -> i64 {
        let query = sqlx::query_scalar(AssertSqlSafe(sql));
        self.runtime
            .block_on(async { query.fetch_one(&mut *self.store.read().await?).await })
            .unwrap()
    }

    fn execute(&self, sql: &str) {
        let done = self.runtime.block_on(async {
            let mut db = self.store.write().await?;
            sqlx::query(AssertSqlSafe(sql)).execute(&mut *db).await?;
            db.commit().await
        });
        done.unwrap();
    }

    fn holds(&self, sql: &str) -> bool {
        self.number(&format!("SELECT COUNT(*) WHERE ({sql})")) == 1
    }

    /// Waits until a query gives true.
    #[track_caller]
    fn until(&self, sql: &str) {
        self.discord.until(sql, |_| self.holds(sql).then_some(()));
    }

    /// Waits until the bot has no post left to deliver and no room to put right.
    #[track_caller]
    fn settle(&self) {
        self.until("SELECT (SELECT COUNT(*) FROM outbox) + (SELECT COUNT(*) FROM room_jobs) = 0");
    }

    /// The private text channels that someone can see.
    fn rooms_of(&self, user: &User) -> Vec<u64> {
        self.discord.with(|world| rooms_of(world, user))
    }
}

/// The bot paces itself by the headers, so a shorter span of a channel's limit tests the same and
/// is quicker.
fn quick_discord() -> Discord {
    let discord = Discord::start();
    discord.with(|world| world.channel_window = Some(Duration::from_secs(1)));
    discord
}

fn rooms_of(world: &crate::loopback::World, user: &User) -> Vec<u64> {
    let rooms = world
        .channels
        .iter()
        .filter(|(_, it)| it.guild.is_some_and(|id| it.overwrites.contains_key(&id)));
    rooms
        .filter(|(id, it)| it.kind == 0 && world.in_channel(user.id, **id) != 0)
        .map(|(id, _)| *id)
        .collect()
}

#[track_caller]
fn accepted(reply: Reply) -> Reply {
    assert!(!reply.text().starts_with('⚠'), "{}", reply.text());
    reply
}

#[track_caller]
fn assert_holds(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "no {wanted:?} in:\n{text}");
}

//! The real binary while its database fails, and what `/health` and `/metrics` say of it.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;

use sqlx::Executor;
use tempfile::TempDir;
use tokio::runtime::Runtime;

use super::*;
use crate::databases::{Cable, Cluster, leave_out};
use crate::loopback::{Bot, Discord, Reply, User, perm};

const NOT_TAKEN: &str = "That was not taken, since the bot cannot use its database: ";

/// A campaign in which ann has ordered a move to Hamlet.
struct Running {
    bot: Bot,
    discord: Discord,
    channel: u64,
    gm: User,
    ann: User,
    folder: TempDir,
}

impl Running {
    fn on(url: &str) -> Self {
        let (discord, folder) = (Discord::start(), tempfile::tempdir().unwrap());
        discord.with(|world| world.channel_window = Some(std::time::Duration::from_millis(100)));
        let server = discord.server();
        let (channel, [gm, ann, bob]) =
            (server.add_channel("war"), ["gm", "ann", "bob"].map(|name| server.add_member(name)));
        server.give_new_role(&gm, "Staff", perm::MANAGE_GUILD);
        let bot =
            Bot::start(&discord, folder.path(), &[("DATABASE_URL", url), ("GUNBAI_MONITOR", "0")]);
        gm.upload(
            channel,
            "/campaign create file:ford.toml",
            include_bytes!("../../scripts/referee/ford.toml"),
        )
        .wait();
        ann.slash(channel, "/join side:Prince role:leader");
        bob.slash(channel, "/join side:Lord role:leader");
        gm.slash(channel, "/campaign start");
        let running = Self { bot, discord, channel, gm, ann, folder };
        assert_holds(&running.ann("/move to:Hamlet"), "✅");
        running.until_metric("gunbai_outbox_posts 0");
        running
    }

    fn ann(&self, line: &str) -> String {
        self.ann.slash(self.channel, line).text()
    }

    fn monitor(&self) -> String {
        let log = self.bot.log();
        log.split("/metrics are at http://").nth(1).unwrap().lines().next().unwrap().to_owned()
    }

    /// The whole answer, from its status line on.
    fn get(&self, path: &str) -> String {
        let (mut socket, mut answer) = (TcpStream::connect(self.monitor()).unwrap(), String::new());
        write!(socket, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
        socket.read_to_string(&mut answer).unwrap();
        answer
    }

    /// Not by `Discord::until`, which would keep the bot from posting while it asks.
    fn until_metric(&self, line: &str) {
        for _ in 0..900 {
            if self.get("/metrics").lines().any(|each| each == line) {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
        panic!("no {line} in:\n{}", self.get("/metrics"));
    }

    /// What `gunbai health` prints, as an error if it fails.
    fn health(&self, address: &str) -> Result<String, String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gunbai"));
        let command = command.env_clear().current_dir(self.folder.path()).args([
            "health",
            "--monitor",
            address,
        ]);
        let (output, text) = (command.output().unwrap(), |bytes| String::from_utf8(bytes).unwrap());
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    }

    /// With no restart, the order from before the fault is there, another is taken, and the turn
    /// closes once.
    fn assert_recovers(&self) {
        assert_holds(&self.ann("/orders"), "Hamlet");
        assert_holds(&self.ann("/move to:Ford"), "✅");
        self.gm.slash(self.channel, "/gm close");
        self.until_metric("gunbai_outbox_posts 0");
        let posts = self.discord.posts(self.channel);
        assert_eq!(posts.iter().filter(|post| post.text().contains("**Day 2** closes")).count(), 1);
        self.until_metric("gunbai_healthy 1");
        self.discord.assert_no_violations(&[]);
    }
}

#[track_caller]
fn assert_holds(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "no {wanted:?} in:\n{text}");
}

/// Runs `meanwhile` while another program holds every campaign.
fn while_locked(url: &str, meanwhile: impl FnOnce() -> Reply) -> Reply {
    let runtime = Runtime::new().unwrap();
    let _inside = runtime.enter();
    let mut lock =
        runtime.block_on(async { Store::open(url).await.unwrap().write().await }).unwrap();
    runtime.block_on(lock.execute("UPDATE campaigns SET thinking = thinking")).unwrap();
    let reply = meanwhile();
    runtime.block_on(lock.rollback()).unwrap();
    reply
}

#[test]
fn health_and_metrics_tell_of_a_running_bot_and_of_nobody_in_it() {
    let database = Database::sqlite();
    let mut running = Running::on(&database.url);
    running.ann("/move to:Atlantis");
    running.until_metric("gunbai_healthy 1");
    let (address, page) = (running.monitor(), running.get("/metrics"));
    assert!(address.starts_with("127.0.0.1:"));
    assert_eq!(running.health(&address), Ok("ok\n".into()));
    assert_holds(&page, "gunbai_campaigns{status=\"running\"} 1\n");
    assert_holds(&page, "gunbai_requests_total{outcome=\"done\"} 5\n");
    assert_holds(&page, "gunbai_requests_total{outcome=\"refused\"} 1\n");
    assert!(
        [&running.ann.id.to_string(), "Hamlet", "Atlantis"]
            .iter()
            .all(|secret| !page.contains(secret))
    );
    running.bot.kill();
    assert_holds(&running.health(&address).unwrap_err(), "no bot answers");
}

/// A limit on the size of its files stands in for the disk.
#[test]
fn a_disk_that_takes_no_writes_refuses_orders_until_it_does() {
    if !Command::new("prlimit")
        .arg("--version")
        .output()
        .is_ok_and(|output| output.status.success())
    {
        return leave_out("since it needs prlimit");
    }
    let database = Database::sqlite();
    let running = Running::on(&database.url);
    let limit = |bytes: &str| {
        let arguments = [format!("--pid={}", running.bot.id()), format!("--fsize={bytes}:")];
        assert!(Command::new("prlimit").args(arguments).status().unwrap().success());
    };
    limit("4096");
    assert_holds(
        &running.ann("/move to:Ford"),
        &format!("{NOT_TAKEN}its disk cannot be written to"),
    );
    assert_holds(&running.ann("/orders"), "Hamlet");
    limit("unlimited");
    running.assert_recovers();
}

fn a_lock_delays_an_order_and_at_last_refuses_it(database: &Database) {
    let running = Running::on(&database.url);
    let mut pending = None;
    let deferral = while_locked(&database.url, || {
        pending.insert(running.ann.send(running.channel, "/move to:Hamlet")).acknowledged()
    });
    assert_eq!(deferral.kind, 5);
    assert_holds(&pending.unwrap().wait().text(), "✅");

    let refusal = while_locked(&database.url, || {
        assert_holds(&running.ann("/orders"), "Hamlet");
        running.ann.slash(running.channel, "/move to:Ford")
    });
    assert_holds(&refusal.text(), &format!("{NOT_TAKEN}it is locked"));
    running.assert_recovers();
}

#[test]
fn a_locked_sqlite_delays_an_order_and_at_last_refuses_it() {
    a_lock_delays_an_order_and_at_last_refuses_it(&Database::sqlite());
}

#[test]
fn a_locked_postgres_delays_an_order_and_at_last_refuses_it() {
    Database::postgres().iter().for_each(a_lock_delays_an_order_and_at_last_refuses_it);
}

#[test]
fn a_postgres_that_crashes_and_comes_back_loses_nothing() {
    let Some(cluster) = Cluster::new() else { return };
    let running = Running::on(&cluster.url);
    cluster.crash();
    let pending = running.ann.send(running.channel, "/move to:Ford");
    assert_holds(&running.health(&running.monitor()).unwrap_err(), "the database does not answer");
    assert_holds(&pending.wait().text(), &format!("{NOT_TAKEN}its server is down"));
    assert_holds(&running.bot.log(), "its server is down");
    cluster.start();
    running.assert_recovers();
}

#[test]
fn a_postgres_that_falls_silent_in_the_middle_of_an_order_is_given_up_on() {
    let Some(database) = Database::postgres() else { return };
    let cable = Cable::to(&database);
    let running = Running::on(&cable.url);
    let answer = while_locked(&database.url, || {
        // The lock holds it in the middle of a statement, until it has been deferred.
        let pending = running.ann.send(running.channel, "/move to:Ford");
        pending.acknowledged();
        cable.pull();
        pending.wait()
    });
    assert_holds(&answer.text(), "lost touch with its database");
    running.assert_recovers();
}

//! `/campaign doctor` and `gunbai doctor`.

use std::path::Path;
use std::process::Command;

use super::*;
use crate::databases::Database;
use crate::loopback::TOKEN;

const ON_DISCORD: [&str; 8] =
    ["Token", "Commands", "Clock", "Picture", "History", "Role", "Room", "DM"];

/// How many roles, channels and lasting posts there are.
fn things(war: &War) -> [usize; 3] {
    war.discord.with(|world| {
        let posts = world.channels.keys().flat_map(|channel| world.posts(*channel));
        [world.guilds[&war.server.id].roles.len(), world.channels.len(), posts.count()]
    })
}

#[track_caller]
fn assert_safe_to_paste(report: &str) {
    let has_an_id = report.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() > 9);
    let words: Vec<&str> = report.split(|c: char| !c.is_alphanumeric()).collect();
    let has_a_name =
        ["ann", "bob", "war", "Test", "Prince", "sesame"].iter().any(|it| words.contains(it));
    assert!(!has_an_id && !has_a_name && !report.contains("127.0.0.1"), "{report}");
}

#[track_caller]
fn in_discord(war: &War) -> String {
    let reply = war.gm("/campaign doctor");
    assert!(reply.is_ephemeral());
    assert_safe_to_paste(&reply.text());
    reply.text().replace("**", "")
}

/// Runs `gunbai doctor` in a folder, and gives its exit code and all that it printed.
#[track_caller]
fn operator(discord: &Discord, folder: &Path, flags: &[&str]) -> (i32, String) {
    let host = discord.with(|world| world.host.clone());
    let mut command = Command::new(env!("CARGO_BIN_EXE_gunbai"));
    command
        .env_clear()
        .env("DISCORD_TOKEN", TOKEN)
        .env("DISCORD_API_URL", format!("http://{host}"));
    let run = command.arg("doctor").args(flags).current_dir(folder).output().unwrap();
    let report = String::from_utf8([run.stdout, run.stderr].concat()).unwrap();
    assert_safe_to_paste(&report);
    assert!(!report.contains(folder.to_str().unwrap()), "{report}");
    (run.status.code().unwrap(), report)
}

#[test]
fn it_really_tries_each_thing_and_leaves_nothing_behind() {
    let war = War::new();
    let before = things(&war);
    let report = in_discord(&war);
    for check in ON_DISCORD.iter().chain(&["Gateway", "Database"]) {
        assert_holds(&report, &format!("✅ {check}:"));
    }
    let tried = |pattern: &str| war.discord.statuses(pattern).len();
    assert_eq!(tried(&format!("POST /channels/{}/messages", war.gm.dm)), 1);
    assert_eq!(
        [POST, "POST /guilds/*/channels", "PUT /guilds/*/members/*/roles/*"].map(tried),
        [3, 2, 1]
    );
    assert_eq!(things(&war), before);
    war.discord.assert_no_violations(&[]);
}

#[test]
fn it_is_for_hosts_and_gms_on_their_desk_and_not_too_often() {
    let war = War::started();
    assert_holds(&war.ann.slash(war.channel, "/campaign doctor").text(), "That is for");
    war.gm("/gm cohost player:ann");
    accepted(war.ann.slash(war.ann.dm, "/dms on:false"));
    accepted(war.ann.slash(war.channel, "/gm desk"));
    let report = war.ann.press(war.channel, "Doctor").text();
    assert_holds(&report, "✅ **Room**");
    assert_holds(&report, "**DM**: not tried, since you have used");
    assert!(war.discord.statuses("DELETE /channels/*/messages/*").len() == 1);
    let elsewhere = war.server.add_channel("east");
    assert_holds(&war.ann.slash(elsewhere, "/campaign doctor").text(), "That is for");
    // A run comes back only every two minutes.
    let mut replies = (0..20).map(|_| war.gm.slash(elsewhere, "/campaign doctor").text());
    assert!(replies.position(|reply| reply.contains("too often")).unwrap() >= 4);
}

#[test]
fn it_says_what_to_fix() {
    let war = War::new();
    war.server.permit_bot(perm::MANAGE_CHANNELS);
    war.server.deny_bot(war.channel, perm::ATTACH);
    war.discord.with(|world| {
        world.people.get_mut(&war.gm.id).unwrap().dms_closed = true;
        world.clock_ahead = 600_000;
    });
    let report = in_discord(&war);
    for wanted in [
        "4 things to fix",
        "behind Discord's",
        "❌ Picture: the bot cannot post in the channel: it lacks Attach Files",
        "❌ Role and Room: give the bot's role Manage Roles",
        "❌ DM: yours are closed",
        "History: not tried",
    ] {
        assert_holds(&report, wanted);
    }
    war.server.deny_bot(war.channel, perm::HISTORY);
    war.discord.fail("POST /users/@me/channels", Fault::Forbidden(20026), 1);
    war.discord.with(|world| world.commands.retain(|command| command["name"] != "roll"));
    let report = in_discord(&war);
    for wanted in ["Read Message History", "quarantined", "in 1 command"] {
        assert_holds(&report, wanted);
    }
    assert!(war.discord.posts(war.channel).is_empty());
    war.discord.assert_no_violations(&[50007]);
}

#[test]
fn it_cleans_up_after_a_lost_answer_and_after_a_kill() {
    let mut war = War::new();
    let before = things(&war);
    war.discord.fail("POST /guilds/*/roles", Fault::Dropped, 1);
    war.discord.fail("POST /guilds/*/channels", Fault::Dropped, 1);
    assert_holds(&in_discord(&war), "❌ Role and Room: Discord does not answer");
    assert_eq!(things(&war), before);

    war.discord.fail("DELETE /channels/*/messages/*", Fault::Forbidden(50013), 2);
    assert_holds(&in_discord(&war), "❌ Clean-up: the bot may have left a test post behind");
    war.discord.fail("POST /guilds/*/channels", Fault::Unharmed, 1);
    war.discord.fail("POST /guilds/*/channels", Fault::Stalled, 1);
    war.gm.send(war.channel, "/campaign doctor");
    war.discord.await_faults();
    war.bot.kill();
    assert_eq!(things(&war), [before[0] + 1, before[1] + 2, before[2] + 1]);
    war.discord.with(|world| world.windows.clear());
    war.bot.restart();
    assert_holds(&in_discord(&war), "Everything works");
    assert_eq!(things(&war), before);
}

#[test]
fn the_operator_runs_it_beside_the_bot() {
    let war = War::started();
    let (before, folder) = (things(&war), war.folder.path());
    let (code, report) = operator(&war.discord, folder, &[]);
    assert_eq!(code, 0, "{report}");
    assert_holds(&report, "not tried, since no --channel was given");
    let (channel, user) = (war.channel.to_string(), war.ann.id.to_string());
    let flags = ["--channel", &channel, "--user", &user];
    let (code, report) = operator(&war.discord, folder, &flags);
    assert_eq!(code, 0, "{report}");
    for check in ON_DISCORD.iter().chain(&["Database"]) {
        assert_holds(&report, &format!("✅ {check}:"));
    }
    assert_eq!(things(&war), before);
    accepted(war.ann.slash(war.channel, "/dms on:false"));
    assert_holds(&operator(&war.discord, folder, &flags[2..]).1, "DM: not tried, since they have");
    assert_eq!(war.discord.statuses("PUT /applications/*/commands").len(), 1);
    let (code, report) = operator(&war.discord, folder, &["--channel", "7"]);
    assert!(code == 1 && report.contains("no such channel"), "{report}");
}

#[test]
fn the_operator_is_told_of_a_bad_setting_or_database_and_nothing_is_made() {
    let (discord, folder) = (Discord::start(), tempfile::tempdir().unwrap());
    let fails = |flags: &[&str], wanted: &str| {
        let (code, report) = operator(&discord, folder.path(), flags);
        assert_eq!(code, 1, "{report}");
        assert_holds(&report, wanted);
        report
    };
    assert_holds(&fails(&[], "❌ Commands: Discord has none"), "✅ Database: it holds nothing yet");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
    fails(&["--token", "sesame"], "❌ Token: Discord does not accept it");
    fails(&["--shards", "9/2"], "❌ Settings: GUNBAI_SHARDS");
    std::fs::write(folder.path().join("sesame"), "token = 'sesame".repeat(99)).unwrap();
    fails(&["--config", "sesame"], "❌ Settings");
    fails(&["--database-url", "sesame"], "is not a database");
    fails(&["--database-url", "ann/sesame.db"], "its file cannot be made");
    // A server of the test's own, which hangs up.
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("postgres://ann:sesame@{}/war", listener.local_addr().unwrap());
    std::thread::spawn(move || drop(listener.accept()));
    fails(&["--database-url", &url], "❌ Database: its server cannot be reached");
}

#[test]
fn the_operator_migrates_nothing() {
    let (discord, folder) = (Discord::start(), tempfile::tempdir().unwrap());
    let runtime = tokio::runtime::Runtime::new().unwrap();
    for database in Database::both() {
        let report = || operator(&discord, folder.path(), &["--database-url", &database.url]).1;
        (0..2).for_each(|_| assert_holds(&report(), "✅ Database: it holds nothing yet"));
        let store = runtime.block_on(Store::open(&database.url)).unwrap();
        let execute = |sql: &'static str| {
            runtime.block_on(async { sqlx::query(sql).execute(&mut *store.read().await?).await })
        };
        assert_holds(&report(), "took a write\n");
        execute("DELETE FROM _sqlx_migrations WHERE version > 1").unwrap();
        (0..2).for_each(|_| assert_holds(&report(), "will bring it up to date"));
        execute("UPDATE _sqlx_migrations SET version = 9999").unwrap();
        assert_holds(&report(), "❌ Database: it was last used by a newer gunbai");
        runtime.block_on(store.close());
    }
}

//! Starting and stopping, and what is logged.

use super::*;
use crate::loopback::TOKEN;

#[test]
fn a_missing_or_wrong_token_is_explained() {
    let (discord, folder) = (Discord::start(), tempfile::tempdir().unwrap());
    for (token, cause) in [("", "needs a token"), ("mistyped", "does not accept")] {
        let mut bot = Bot::launch(&discord, folder.path(), &[("DISCORD_TOKEN", token)]);
        assert_eq!(bot.await_exit().code(), Some(1));
        for wanted in [cause, "discord.com/developers/applications", "gunbai play"] {
            assert_holds(&bot.log(), wanted);
        }
    }
    assert_eq!(discord.with(|world| world.log.len()), 1);
}

#[test]
fn a_token_that_is_reset_stops_the_bot_and_loses_no_post() {
    let mut war = War::started();
    war.discord.with(|world| world.revoked = true);
    war.gm.send(war.channel, "/gm post text:Herald 1.");
    assert_eq!(war.bot.await_exit().code(), Some(1));
    assert_holds(&war.bot.log(), "does not accept");
    assert_eq!(war.discord.statuses(POST).iter().filter(|status| **status == 401).count(), 1);
    war.discord.with(|world| world.revoked = false);
    war.execute("UPDATE outbox SET not_before = 0");
    war.bot.restart();
    war.discord.post_with(war.channel, "Herald 1.");
}

#[test]
fn a_crash_loop_waits_before_it_uses_up_the_days_connections() {
    let (discord, folder) = (Discord::start(), tempfile::tempdir().unwrap());
    discord.with(|world| world.connections = 995);
    assert_holds(
        &Bot::start(&discord, folder.path(), &[]).log(),
        "connected too often today, and waits 2s",
    );
}

#[test]
fn a_failed_look_up_of_the_gateway_does_not_lead_elsewhere() {
    let (discord, folder) = (Discord::start(), tempfile::tempdir().unwrap());
    discord.fail("GET /gateway/bot", Fault::Status(502), 2);
    Bot::start(&discord, folder.path(), &[]).await_log("connected");
    discord.assert_no_violations(&[]);
}

#[test]
fn sigterm_finishes_what_is_in_hand() {
    let mut war = War::started();
    let lock = war.runtime.block_on(war.store.write()).unwrap();
    let pending = war.ann.send(war.channel, "/move to:Hamlet");
    pending.acknowledged();
    war.bot.signal("TERM");
    war.bot.await_log("stopping");
    war.runtime.block_on(lock.commit()).unwrap();
    assert!(war.bot.await_exit().success());
    assert_holds(&accepted(pending.so_far().unwrap()).text(), "Hamlet");
    war.bot.restart();
    assert_holds(&war.ann.slash(war.ann.dm, "/orders").text(), "Hamlet");
    war.discord.assert_no_violations(&[]);
}

#[test]
fn sigterm_finishes_a_post_that_is_on_its_way() {
    let mut war = War::started();
    war.discord.fail(POST, Fault::Limited(Duration::from_millis(1500)), 1);
    war.announce("Herald 1.");
    war.discord.await_faults();
    war.bot.signal("TERM");
    assert!(war.bot.await_exit().success());
    assert_eq!(war.count("Herald 1."), 1);
    assert!(war.holds("SELECT COUNT(*) = 0 FROM outbox WHERE sent = 0"));
    war.discord.assert_no_violations(&[]);
}

#[test]
fn the_log_holds_no_token_and_no_order_at_any_level() {
    let war = War::with(&[("RUST_LOG", "trace")]);
    war.open(war.channel, "24h", 6);
    war.discord.fail("POST /interactions/*/*/callback", Fault::Status(500), 5);
    war.ann.send(war.channel, "/move to:Hamlet");
    war.bot.await_log("did not arrive");
    war.ann.receipt(war.ann.write("move shrine"));
    let log = war.bot.log().to_lowercase();
    assert!(
        [TOKEN, "secret-", "hamlet", "shrine"].iter().all(|secret| !log.contains(secret)),
        "{log}"
    );
}

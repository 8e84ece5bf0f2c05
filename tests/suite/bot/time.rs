//! Time is fair: no turn closes while the bot is deaf, and an outage gives its time back.

use super::*;

#[test]
fn an_outage_gives_time_back_once() {
    let mut war = War::new().paused();
    war.gm("/gm resume");
    war.bot.kill();
    let day = war.today();
    war.execute("UPDATE heartbeats SET heard = heard - 60000");
    war.sleep_past_due(0);
    war.bot.restart();
    let notice = war.discord.post_with(war.channel, "given back");
    assert_holds(&notice.text(), &format!("**Day {day}** closes"));
    war.bot.restart();
    war.day(day + 1);
    assert_eq!(war.count("given back"), 1);
}

#[test]
fn no_turn_closes_while_the_gateway_is_silent() {
    let war = War::new().paused();
    war.gm("/gm resume");
    war.discord.with(|world| world.silent = true);
    // By now the last answer is too old to close on.
    std::thread::sleep(Duration::from_millis(4500));
    let day = war.today();
    war.sleep_past_due(2000);
    assert_eq!(war.today(), day);
    war.discord.with(|world| world.silent = false);
    war.day(day + 1);
}

/// Longer than a day of five seconds, and than the shortest outage.
const OUTAGE: Duration = Duration::from_secs(11);

/// Has every request fail, until the faults are cleared.
fn fail_every_request(discord: &Discord) {
    for steps in 3..=7 {
        discord.fail(&vec!["*"; steps].join("/"), Fault::Status(503), 1000);
    }
}

#[track_caller]
fn assert_day_1_is_given_back(war: &War) {
    assert_holds(&war.discord.post_with(war.channel, "given back").text(), "**Day 1** closes");
    war.day(2);
    assert_eq!(war.count("given back"), 1);
}

#[test]
fn failing_requests_are_an_outage_though_the_bot_has_nothing_to_send() {
    let war = War::new();
    war.open(war.channel, "24h", 6);
    war.settle();
    fail_every_request(&war.discord);
    // Only now is the deadline brought near, so that no day can close first on a slow machine.
    let (due, deadline) = (
        chrono::Utc::now().timestamp_millis() + 8000,
        war.number("SELECT json_extract(desk, '$.clocks[0].deadline') FROM campaigns"),
    );
    war.execute(&format!(
        "UPDATE campaigns SET due = {due}, desk = replace(desk, '{deadline}', '{due}')"
    ));
    war.bot.await_log("fails the bot's requests");
    std::thread::sleep(OUTAGE);
    assert_eq!(war.today(), 1);
    war.discord.with(|world| world.faults.clear());
    assert_day_1_is_given_back(&war);
}

#[test]
fn an_unavailable_guild_has_an_outage_of_its_own_that_outlasts_a_restart() {
    let mut war = War::new().paused();
    let other = war.discord.server();
    let (channel, host) = (other.add_channel("war"), other.add_member("host"));
    other.give_new_role(&host, "Staff", perm::MANAGE_GUILD);
    war.discord.with(|world| world.set_available(war.server.id, false));
    war.gm("/gm resume");
    war.sleep_past_due(500);
    war.until("SELECT COUNT(*) = 1 FROM disruptions");
    war.bot.restart();
    for line in [
        "/campaign create scenario:tsuke turn:5s",
        "/campaign option name:idle_turns value:0",
        "/join side:Prince role:leader",
        "/gm computer side:Lord",
        "/campaign start",
    ] {
        accepted(host.slash(channel, line));
    }
    war.until("SELECT MAX(turn) >= 3 FROM snapshots");
    accepted(host.slash(channel, "/gm pause"));
    assert!(war.holds("SELECT COUNT(DISTINCT campaign) = 1 FROM snapshots WHERE turn > 1"));
    war.discord.with(|world| world.set_available(war.server.id, true));
    assert_day_1_is_given_back(&war);
    assert!(war.discord.posts(channel).iter().all(|post| !post.text().contains("given back")));
}

#[test]
fn a_broken_channel_and_a_failed_probe_stop_no_clock() {
    let war = War::new().paused();
    let own = format!("POST /channels/{}/messages", war.channel);
    war.discord.fail(&own, Fault::Forbidden(50013), 1);
    war.discord.fail(&own, Fault::Status(500), 1000);
    war.discord.fail(&format!("POST /channels/{}/messages", war.ann.dm), Fault::Status(500), 1000);
    war.discord.fail("GET /users/@me", Fault::Status(500), 1000);
    war.gm("/gm resume");
    war.until("SELECT MAX(turn) >= 4 FROM snapshots");
    assert!(war.holds("SELECT COUNT(*) = 0 FROM disruptions"));
}

#[test]
fn a_turn_waits_while_the_process_that_hears_dms_has_an_outage() {
    let database = crate::databases::Database::sqlite();
    let (war, _other) = shards::two_processes(&database);
    let war = war.paused();
    let began = chrono::Utc::now().timestamp_millis();
    war.execute(&format!("INSERT INTO disruptions VALUES ('shard:0', {began}, 0)"));
    war.gm("/gm resume");
    war.sleep_past_due(1500);
    assert_eq!(war.today(), 1);
    war.execute(&format!(
        "UPDATE disruptions SET ended = {}",
        chrono::Utc::now().timestamp_millis()
    ));
    assert_day_1_is_given_back(&war);
}

#[test]
fn an_order_is_dated_by_discord_though_the_hosts_clock_is_off() {
    for ahead in [3_600_000, -3_600_000] {
        let discord = Discord::start();
        discord.with(|world| world.clock_ahead = ahead);
        let war = War::on(discord.server(), discord, &[]);
        war.open(war.channel, "24h", 6);
        assert!(war.ann.receipt(war.ann.write("move market")).text().starts_with('✅'));

        // This one is held up on its way, and arrives after the close.
        let made = war.discord.with(|world| world.new_id());
        std::thread::sleep(Duration::from_secs(2));
        war.gm("/gm close");
        war.ann.write_as(made, "move hamlet");
        assert_holds(&war.ann.receipt(made).text(), "too late");
    }
}

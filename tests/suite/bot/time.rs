//! Time is fair: no turn closes while the bot is deaf, and an outage gives its time back.

use super::*;

fn sleep_until(time: i64) {
    std::thread::sleep(Duration::from_millis((time - chrono::Utc::now().timestamp_millis()).max(0) as u64));
}

#[test]
fn an_outage_gives_time_back_once() {
    let mut war = War::started("5s");
    war.bot.kill();
    let (day, killed) = (war.number("SELECT MAX(turn) FROM snapshots"), chrono::Utc::now().timestamp_millis());
    war.execute("UPDATE heartbeats SET heard = heard - 60000");
    sleep_until(killed + 5000);
    war.bot.restart();
    let notice = war.discord.post_with(war.channel, "given back");
    assert_holds(&notice.text(), &format!("**Day {day}** closes"));
    war.bot.restart();
    war.day(day as u32 + 1);
    assert_eq!(war.count("given back"), 1);
}

#[test]
fn no_turn_closes_while_the_gateway_is_silent() {
    let war = War::started("5s");
    war.discord.with(|world| world.silent = true);
    // By now the last answer is too old to close on.
    std::thread::sleep(Duration::from_millis(3500));
    let (day, due) = (war.number("SELECT MAX(turn) FROM snapshots"), war.number("SELECT due FROM campaigns"));
    sleep_until(due + 2000);
    assert_eq!(war.number("SELECT MAX(turn) FROM snapshots"), day);
    war.discord.with(|world| world.silent = false);
    war.day(day as u32 + 1);
}

#[test]
fn a_dropped_gateway_is_resumed_or_opened_afresh() {
    let war = War::started("24h");
    war.discord.drop_gateway(true);
    assert_holds(&war.ann.receipt(war.ann.write("move hamlet")).text(), "Hamlet");
    assert_eq!(war.discord.with(|world| world.sessions[0].resumes), 1);
    war.discord.drop_gateway(false);
    war.discord.until("a new session", |world| world.sessions.first().map(drop));
    assert_holds(&war.ann.slash(war.ann.dm, "/orders").text(), "Hamlet");
    war.discord.assert_no_violations(&[]);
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

#[test]
fn two_processes_share_a_campaign_and_it_waits_for_the_one_that_hears_its_dms() {
    let discord = Discord::start();
    discord.with(|world| (world.shards, world.channel_window) = (2, Some(Duration::from_secs(1))));
    let (_, second) = (discord.server(), discord.server());
    let mut war = War::on(second, discord, &[("GUNBAI_SHARDS", "0/2")]);
    let _guilds = Bot::start(&war.discord, war.folder.path(), &[("GUNBAI_SHARDS", "1/2")]);
    war.open(war.channel, "5s", 100);
    war.gm("/gm pause");
    accepted(war.ann.slash(war.ann.dm, "/move to:Hamlet"));
    war.settle();
    war.bot.kill();
    std::thread::sleep(Duration::from_secs(1));
    war.gm("/gm resume");
    let day = war.number("SELECT MAX(turn) FROM snapshots");
    sleep_until(war.number("SELECT due FROM campaigns") + 1500);
    assert_eq!(war.number("SELECT MAX(turn) FROM snapshots"), day);
    war.bot.restart();
    war.discord.post_with(war.ann.dm, "Genzo");
    war.day(day as u32 + 1);
    assert_eq!(war.count(&format!("**Day {}** closes", day + 1)), 1);
    // One process cannot know what the other has used of a channel's limit.
    war.discord.assert_no_violations(&[429]);
}

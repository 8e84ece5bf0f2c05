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

#[test]
fn a_dropped_gateway_is_resumed_or_opened_afresh() {
    let war = War::started();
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

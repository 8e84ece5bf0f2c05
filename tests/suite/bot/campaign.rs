//! Whole campaigns, closed by the real timer.

use super::*;

#[test]
fn a_tsuke_campaign_runs_from_the_invite_to_the_victory_post() {
    let discord = Discord::start();
    let war = War::on(discord.server(), discord, &[]);
    let War { discord, channel, ann, bob, .. } = &war;
    assert_holds(
        &war.bot.log(),
        "/oauth2/authorize?client_id=1100000000000000000&scope=bot+applications.commands",
    );

    war.create(*channel, "5s", 3);
    assert!(accepted(ann.press(*channel, "Prince")).is_ephemeral());
    accepted(bob.press(*channel, "Lord"));
    // The first day's orders are given with the clock stopped, so that a slow machine cannot make
    // them late.
    war.start_paused();
    assert_holds(&ann.receipt(ann.write("move hamlet")).text(), "Hamlet");
    assert!(accepted(bob.slash(*channel, "/move to:Ford troops:6")).is_ephemeral());
    war.gm("/gm resume");

    let second = discord.post_with(*channel, "End of day 1");
    assert!(
        second
            .files
            .iter()
            .any(|(name, bytes)| name.ends_with(".png") && bytes.starts_with(b"\x89PNG"))
    );
    let victory = discord.post_with(*channel, "🏆");
    assert_holds(&victory.text(), "Lord");
    war.settle();
    let counts =
        ["End of day 1", "End of day 2", "Waiting for", "Lord wins"].map(|it| war.count(it));
    assert_eq!(counts, [1, 1, 0, 1]);
    assert_holds(&ann.sees(), "Genzo");
    assert!(!bob.sees().contains("Genzo"));

    let rooms = [ann, bob, &war.gm].map(|user| war.rooms_of(user).len());
    assert_eq!(rooms, [1, 1, 2]);
    accepted(war.gm.press(*channel, "Clear up"));
    accepted(war.gm.press(*channel, "Yes"));
    war.settle();
    assert_eq!(discord.with(|world| world.guilds[&war.server.id].roles.len()), 3);
    assert_eq!(
        discord.with(|world| world.channels.values().filter(|it| it.guild.is_some()).count()),
        1
    );
    discord.assert_no_violations(&[]);
}

#[test]
fn computer_players_take_their_turns_unasked() {
    let war = War::new();
    war.create(war.channel, "24h", 100);
    accepted(war.ann.slash(war.channel, "/join side:Prince role:leader"));
    war.gm("/gm computer side:Lord role:leader");
    war.gm("/campaign start");
    accepted(war.ann.slash(war.ann.dm, "/ready"));
    war.day(2);
    war.discord.assert_no_violations(&[]);
}

#[test]
fn a_server_has_fifty_campaigns_at_most_and_others_have_their_own() {
    let war = War::with(&[("GUNBAI_COMMANDS_PER_SECOND", "1000")]);
    let create = |user: &User, channel| {
        user.upload(channel, "/campaign create file:ford.toml", FORD.as_bytes()).wait()
    };
    accepted(create(&war.gm, war.channel));
    // The rest are copies, since each real one would paint a map.
    war.execute(
        "WITH RECURSIVE n(n) AS (SELECT 1 UNION SELECT n + 1 FROM n WHERE n < 48) \
         INSERT INTO campaigns SELECT n, guild, n, status, due, thinking, format, rules, rules_version, desk, game \
         FROM campaigns, n",
    );
    accepted(create(&war.gm, war.server.add_channel("fiftieth")));
    let more = war.server.add_channel("one-more");
    assert_holds(&create(&war.gm, more).text(), "50 campaigns at once");

    let elsewhere = war.discord.server();
    let host = elsewhere.add_member("host");
    elsewhere.give_new_role(&host, "Staff", perm::MANAGE_GUILD);
    accepted(create(&host, elsewhere.add_channel("war")));
    war.gm("/campaign delete confirm:true");
    accepted(create(&war.gm, more));
}

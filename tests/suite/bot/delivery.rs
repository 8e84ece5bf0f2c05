//! Each post appears once and in order, whatever Discord does.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;

/// The numbers of the heralds in the channel, in its order.
pub fn heralds(war: &War) -> Vec<usize> {
    let number =
        |post: &Message| post.text().split_once("Herald ")?.1.split('.').next()?.parse().ok();
    war.discord.posts(war.channel).iter().filter_map(number).collect()
}

#[test]
fn posts_come_once_and_in_order_through_429s_5xxs_and_dropped_replies() {
    let war = War::started();
    let wait = Duration::from_millis(300);
    let faults = [
        Fault::Limited(wait),
        Fault::Halted(wait),
        Fault::Status(500),
        Fault::Status(502),
        Fault::Dropped,
    ];
    let mut rng = StdRng::seed_from_u64(9);
    for number in 0..12 {
        war.discord.fail(POST, faults[number % 5], 1);
        war.discord.fail(POST, faults[rng.random_range(0..5)], rng.random_range(0..2));
        war.announce(&format!("Herald {number}."));
        war.discord.post_with(war.channel, &format!("Herald {}.", number.saturating_sub(1)));
    }
    war.settle();
    assert_eq!(heralds(&war), (0..12).collect::<Vec<_>>());
    // A probe may be on its way when a post is told to halt.
    war.discord.with(|world| world.violations.retain(|it| *it != (429, "GET /users/@me".into())));
    war.discord.assert_no_violations(&[]);
}

#[test]
fn a_backlog_leaves_without_meeting_a_limit() {
    let mut war = War::with(&[("GUNBAI_COMMANDS_PER_SECOND", "1000")]);
    let channels: Vec<u64> =
        (0..30).map(|number| war.server.add_channel(&format!("war-{number}"))).collect();
    channels.iter().for_each(|channel| war.create(*channel, "24h", 6));
    war.settle();
    war.bot.kill();
    // Each lobby's post is queued seven more times, which is over both the channel's limit and the
    // bot's.
    war.execute(
        "WITH RECURSIVE n(n) AS (SELECT 1 UNION SELECT n + 1 FROM n WHERE n < 7) \
         INSERT INTO outbox (campaign, number, address, urgency, queued, message) \
         SELECT id, 100 + n, 'channel', 1, 1, '{\"text\":\"Herald ' || n || '.\"}' FROM campaigns, n",
    );
    war.discord.with(|world| world.windows.clear());
    war.bot.restart();
    war.settle();
    for channel in channels {
        war.channel = channel;
        assert_eq!(heralds(&war), (1..=7).collect::<Vec<_>>());
    }
    war.discord.assert_no_violations(&[]);
}

#[test]
fn a_new_process_keeps_to_a_limit_that_the_last_one_used_up() {
    let mut war = War::started();
    war.discord.with(|world| {
        world.channel_window = Some(Duration::from_secs(4));
        world.windows.clear();
    });
    (1..=5).for_each(|number| {
        war.announce(&format!("Herald {number}."));
        war.discord.post_with(war.channel, &format!("Herald {number}."));
    });
    war.until("SELECT COUNT(*) = 0 FROM outbox WHERE holder <> ''");
    war.bot.restart();
    war.announce("Herald 6.");
    war.settle();
    assert_eq!(heralds(&war), [1, 2, 3, 4, 5, 6]);
    war.discord.assert_no_violations(&[]);
}

#[test]
fn notes_that_pile_up_leave_as_one_message() {
    let war = War::started();
    war.server.deny_bot(war.channel, perm::SEND);
    accepted(war.ann.slash(war.channel, "/leave"));
    war.discord.post_with(war.gm.dm, "The bot cannot post");
    for dice in ["1", "2", "3"] {
        war.gm(&format!("/gm dice next:{dice}"));
    }
    war.server.deny_bot(war.channel, 0);
    war.settle();
    let notes = war.discord.post_with(war.channel, "📋");
    assert_eq!((notes.text().matches("📋").count(), war.count("📋")), (3, 1));
}

/// Cuts the bot off in the middle of a post, for longer than a nonce lasts.
fn cut_off(war: &mut War, fault: Fault, words: &str) {
    war.discord.fail(POST, fault, if fault == Fault::Stalled { 1 } else { 1000 });
    let before = war.discord.statuses(POST).len();
    war.announce(words);
    war.discord.until("an attempt", |world| {
        world.log.iter().filter(|it| it.0.starts_with("POST /ch")).nth(before).map(drop)
    });
    war.bot.kill();
    war.discord.with(|world| (world.nonces.clear(), world.faults.clear(), world.windows.clear()));
    war.execute("UPDATE outbox SET tried = tried - 600000, not_before = 0");
    war.bot.restart();
    war.settle();
}

#[test]
fn a_long_post_that_is_cut_off_between_its_parts_says_everything_once() {
    let mut war = War::started();
    // Each star is escaped, which doubles it.
    let story: String = (0..90).map(|number| format!("w{number}x {} ", "*".repeat(38))).collect();
    war.discord.fail(POST, Fault::Dropped, 1);
    war.discord.fail(POST, Fault::Unharmed, 1);
    war.discord.fail(POST, Fault::Stalled, 1);
    let before = war.discord.posts(war.channel).len();
    war.announce(&story);
    war.discord.await_faults();
    war.bot.restart();
    war.settle();
    let parts: Vec<String> =
        war.discord.posts(war.channel)[before..].iter().map(Message::text).collect();
    let said = parts.join(" ");
    let numbers = said
        .split_whitespace()
        .filter_map(|word| word.strip_prefix('w')?.strip_suffix('x')?.parse().ok());
    assert_eq!((parts.len(), numbers.collect::<Vec<u32>>()), (2, (0..90).collect()));
    war.discord.assert_no_violations(&[]);
}

#[test]
fn after_a_long_gap_the_history_tells_whether_a_post_was_made() {
    let mut war = War::started();
    cut_off(&mut war, Fault::Stalled, "Herald 1.");
    cut_off(&mut war, Fault::Status(500), "Herald 2.");
    assert_eq!((heralds(&war), war.count("may be a repeat")), (vec![1, 2], 0));
    war.server.deny_bot(war.channel, perm::HISTORY);
    cut_off(&mut war, Fault::Stalled, "Herald 3.");
    assert_eq!((heralds(&war), war.count("may be a repeat")), (vec![1, 2, 3, 3], 1));
    war.discord.assert_no_violations(&[]);
}

#[test]
fn a_lost_permission_parks_the_posts_tells_the_gm_and_is_not_looped_on() {
    let war = War::started();
    war.server.deny_bot(war.channel, perm::SEND);
    (1..=3).for_each(|number| war.announce(&format!("Herald {number}.")));
    assert_holds(
        &war.discord.post_with(war.gm.dm, "The bot cannot post").text(),
        "**Send Messages**",
    );
    // A change that does not fix it is looked at, and costs no refusal.
    war.until("SELECT MAX(parked) > 0 FROM outbox");
    let parked = war.number("SELECT MAX(parked) FROM outbox");
    war.server.deny_bot(war.channel, perm::SEND | perm::ATTACH);
    war.until(&format!("SELECT MAX(parked) > {parked} FROM outbox"));
    war.server.deny_bot(war.channel, 0);
    war.settle();
    assert_eq!(heralds(&war), [1, 2, 3]);
    assert!(!war.gm("/status").text().contains("The bot cannot post"));
    assert_eq!(war.discord.statuses(POST).iter().filter(|status| **status == 403).count(), 1);
    war.discord.assert_no_violations(&[50013]);
}

#[test]
fn a_403_with_no_visible_cause_is_told_and_not_looped_on() {
    let war = War::new();
    let (posts, roles) =
        (format!("POST /channels/{}/messages", war.channel), "POST /guilds/*/roles");
    war.discord.fail(&posts, Fault::Forbidden(50001), 1000);
    war.discord.fail(roles, Fault::Forbidden(60003), 1000);
    war.open(war.channel, "24h", 6);
    for trouble in ["The bot cannot post", "private rooms"] {
        assert_holds(&war.discord.post_with(war.gm.dm, trouble).text(), "Not allowed");
    }
    // Each person's first command in a while earns one more try. After that both rest for most of
    // an hour.
    let late = chrono::Utc::now().timestamp_millis() + 3_000_000;
    war.until(&format!(
        "SELECT (SELECT MAX(not_before) FROM outbox) > {late} AND (SELECT not_before FROM room_jobs) > {late}"
    ));
    assert!(war.discord.statuses(&posts).len() <= 10 && war.discord.statuses(roles).len() <= 10);

    war.discord.with(|world| world.faults.clear());
    war.server.permit_bot(perm::MANAGE_CHANNELS | perm::MANAGE_ROLES);
    war.day(1);
    war.settle();
    assert_eq!(war.rooms_of(&war.gm).len(), 2);
    war.discord.assert_no_violations(&[]);
}

#[test]
fn a_post_that_automod_blocks_is_told_and_holds_up_no_other() {
    let war = War::started();
    war.discord.fail(POST, Fault::Forbidden(200_000), 1);
    (1..=2).for_each(|number| war.announce(&format!("Herald {number}.")));
    assert_holds(&war.discord.post_with(war.gm.dm, "was refused").text(), "/history");
    war.settle();
    assert_eq!(heralds(&war), [2]);
}

#[test]
fn closed_dms_hold_nothing_up_and_the_player_is_told_how_to_carry_on() {
    let war = War::started();
    let War { ann, channel, discord, .. } = &war;
    discord.with(|world| world.people.get_mut(&ann.id).unwrap().dms_closed = true);
    accepted(ann.slash(*channel, "/move to:Hamlet"));
    war.gm("/gm close");
    war.day(2);
    war.settle();
    assert_eq!(
        discord
            .statuses(&format!("POST /channels/{}/messages", ann.dm))
            .iter()
            .filter(|it| **it == 403)
            .count(),
        1
    );
    let history = ann.send(*channel, "/history");
    assert_holds(&history.wait().text(), "Genzo");
    discord.until("the hint", |world| {
        world.messages.last().filter(|it| it.text().contains("could not send you a DM")).map(drop)
    });
    assert!(history.wait().is_ephemeral() && !war.gm.sees().contains("could not"));
    discord.assert_no_violations(&[50007]);
}

#[test]
fn a_deleted_channel_pauses_its_campaign_and_the_gm_can_carry_on_elsewhere() {
    let war = War::started();
    war.discord.with(|world| world.delete_channel(war.channel));
    assert_holds(&war.discord.post_with(war.gm.dm, "has been deleted").text(), "/campaign export");
    assert!(war.holds("SELECT status = 'paused' FROM campaigns"));
    let export = accepted(war.gm.slash(war.gm.dm, "/campaign export"));
    let (_, file) = export.messages.iter().flat_map(|message| &message.files).next().unwrap();
    let other = war.server.add_channel("war-2");
    accepted(war.gm.upload(other, "/campaign import file:war.json", file).wait());
    war.discord.until("a post there", |world| world.posts(other).next().map(drop));
    war.discord.assert_no_violations(&[]);
}

#[test]
fn a_kill_between_noting_a_deleted_channel_and_pausing_is_made_good() {
    let mut war = War::started();
    war.bot.kill();
    war.discord.with(|world| world.delete_channel(war.channel));
    war.execute("INSERT INTO gone SELECT channel FROM campaigns");
    war.bot.restart();
    war.discord.post_with(war.gm.dm, "has been deleted");
    assert!(war.holds("SELECT status = 'paused' FROM campaigns"));
    war.discord.assert_no_violations(&[]);
}

#[test]
fn removal_from_the_guild_pauses_its_campaigns_until_the_bot_is_back() {
    let mut war = War::started();
    for while_down in [false, true] {
        if while_down {
            war.bot.kill();
        }
        war.server.remove_bot();
        if while_down {
            // As if it had been killed between noting the removal and pausing.
            war.execute("INSERT INTO gone SELECT guild FROM campaigns");
            war.bot.restart();
        }
        war.until("SELECT status = 'paused' FROM campaigns");
        war.until("SELECT COUNT(*) = 0 FROM outbox WHERE address LIKE 'member:%'");
        war.server.invite_bot();
        war.gm("/gm resume");
        war.settle();
    }
    assert_eq!([war.count("The bot has been removed"), war.count("The clock runs again")], [2, 2]);
    // The GM's DM is refused, and a look at the players' roles may have been under way.
    war.discord.assert_no_violations(&[50278, 10004]);
}

#[test]
fn one_guilds_backlog_of_older_and_more_urgent_posts_holds_up_no_other_guild() {
    let war = War::started();
    let busy = war.discord.server();
    let host = busy.add_member("host");
    busy.give_new_role(&host, "Staff", perm::MANAGE_GUILD);
    for number in 0..12 {
        let channel = busy.add_channel(&format!("war-{number}"));
        accepted(host.upload(channel, "/campaign create file:ford.toml", FORD.as_bytes()).wait());
    }
    war.settle();
    // Their channels take more than the bot may send in all, and for half an hour.
    war.execute(&format!(
        "WITH RECURSIVE n(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM n WHERE n < 8400) \
         INSERT INTO outbox (campaign, number, address, urgency, queued, message) \
         SELECT id, 100 + n, 'channel', 0, 1, '{{\"text\":\"Noise\"}}' FROM campaigns, n \
         WHERE guild = '{}'",
        busy.id
    ));
    war.announce("Herald 1.");
    war.until("SELECT COUNT(*) < 100750 FROM outbox");

    let lobby = war.server.add_channel("lobby");
    war.gm("/gm close");
    war.create(lobby, "24h", 6);
    war.day(2);
    war.discord.post_with(war.ann.dm, "**Day 2** closes");
    war.discord.post_with(lobby, "The Ford");
    assert_holds(&war.ann.receipt(war.ann.write("move hamlet")).text(), "Hamlet");
    assert!(war.holds("SELECT COUNT(*) > 80000 FROM outbox"));
    war.discord.assert_no_violations(&[]);
}

#[test]
fn a_lane_that_is_far_behind_catches_up_with_every_word_in_order() {
    let war = War::started();
    let before = war.discord.posts(war.channel).len();
    war.execute(
        "WITH RECURSIVE n(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM n WHERE n < 104) \
         INSERT INTO outbox (campaign, number, address, urgency, queued, message) \
         SELECT id, 1000 + n, 'channel', 1, 1, '{\"cards\":[{\"title\":\"Herald ' || n || '.\"}]}' \
         FROM campaigns, n",
    );
    war.discord.post_with(war.channel, "Herald 104.");
    let posts = war.discord.posts(war.channel).split_off(before);
    let said: Vec<String> = posts.iter().map(Message::text).collect();
    let wanted: Vec<String> = (1..=104).map(|number| format!("Herald {number}.")).collect();
    assert_eq!((said.join("\n"), posts.len()), (wanted.join("\n"), 14));
    war.discord.assert_no_violations(&[]);
}

#[test]
fn every_request_names_the_bot_by_the_operators_address() {
    let war = War::with(&[("GUNBAI_USER_AGENT_URL", "https://example.org/bot")]);
    war.create(war.channel, "24h", 6);
    war.settle();
    let agent = format!("DiscordBot (https://example.org/bot, {})", env!("CARGO_PKG_VERSION"));
    assert_eq!(war.discord.with(|world| world.agents.clone()), [agent].into());
    war.discord.assert_no_violations(&[]);
}

#[test]
fn a_refusal_is_logged_with_its_fields_and_without_values_or_tokens() {
    let mut war = War::started();
    war.discord.fail("PUT /applications/*/commands", Fault::Invalid, 1);
    war.bot.restart();
    let why = "Invalid Form Body (400, code 50035; 0.name: BASE_TYPE_BAD_LENGTH)";
    war.bot.await_log(&format!("PUT /applications/*/commands: {why}"));
    war.discord.fail("POST /interactions/*/*/callback", Fault::Invalid, 1);
    war.ann.send(war.channel, "/move to:Hamlet");
    war.bot.await_log(&format!("POST /interactions/*/*/callback: {why}"));
    assert!(["Hamlet", "secret-"].iter().all(|secret| !war.bot.log().contains(secret)));
}

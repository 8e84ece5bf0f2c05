//! Who is sent DMs, and how the others hear that they are waited for.

use super::*;

const OPEN: &str = "POST /users/@me/channels";

/// How many posts in a channel have pinged someone.
fn pings(war: &War, channel: u64, user: &User) -> usize {
    let is_pinged = |post: &Message| {
        let users = post.body["allowed_mentions"]["users"].as_array().unwrap();
        users.contains(&user.id.to_string().into())
    };
    war.discord.posts(channel).into_iter().filter(is_pinged).count()
}

fn room_pings(war: &War, user: &User) -> usize {
    pings(war, war.rooms_of(user)[0], user)
}

fn close_day(war: &War) {
    war.gm("/gm close");
    war.settle();
}

fn refused_dms(war: &War, user: &User) -> usize {
    let statuses = war.discord.statuses(&format!("POST /channels/{}/messages", user.dm));
    statuses.into_iter().filter(|status| *status == 403).count()
}

#[test]
fn someone_whom_a_gm_names_is_pinged_and_gets_no_dm_until_they_use_the_bot() {
    let war = War::started();
    let [cat, dan, eve, fay] = ["cat", "dan", "eve", "fay"].map(|name| war.server.add_member(name));
    fay.slash(war.channel, "/help");
    let opened = war.discord.statuses(OPEN).len();
    war.gm("/gm seat player:cat side:Prince");
    war.gm("/gm substitute player:bob with:dan");
    war.gm("/gm cohost player:eve");
    war.settle();
    close_day(&war);
    for user in [&cat, &dan, &eve] {
        assert!(war.discord.posts(user.dm).is_empty());
        assert_eq!(pings(&war, war.channel, user), 1);
    }
    assert_eq!([room_pings(&war, &dan), room_pings(&war, &war.ann)], [2, 0]);
    assert_eq!(war.discord.statuses(OPEN).len(), opened);

    assert!(!dan.slash(war.channel, "/status").text().contains("could not send"));
    war.gm("/gm seat player:fay side:Lord");
    close_day(&war);
    for user in [&dan, &fay] {
        war.discord.post_with(user.dm, "**Day 3** closes");
    }
    assert!(war.discord.posts(cat.dm).is_empty() && room_pings(&war, &dan) == 2);
    war.discord.assert_no_violations(&[]);
}

#[test]
fn after_dms_are_turned_off_not_even_a_late_answer_comes_by_dm() {
    let war = War::started();
    accepted(war.ann.slash(war.channel, "/dms on:false"));
    let before = war.discord.posts(war.ann.dm).len();
    war.discord.fail("POST /interactions/*/*/callback", Fault::Forbidden(10062), 1);
    war.ann.send(war.channel, "/move to:Hamlet");
    war.bot.await_log("did not arrive");
    close_day(&war);
    assert_eq!((war.discord.posts(war.ann.dm).len(), room_pings(&war, &war.ann)), (before, 1));
}

#[test]
fn closed_dms_are_not_tried_every_turn_and_each_turn_is_one_ping() {
    let war = War::started();
    let War { ann, discord, channel, .. } = &war;
    let set_closed =
        |closed| discord.with(|world| world.people.get_mut(&ann.id).unwrap().dms_closed = closed);
    set_closed(true);
    for _ in 0..4 {
        close_day(&war);
        ann.slash(*channel, "/status");
    }
    assert_eq!((refused_dms(&war, ann), room_pings(&war, ann)), (2, 4));
    set_closed(false);
    accepted(ann.slash(*channel, "/dms on:true"));
    close_day(&war);
    discord.post_with(ann.dm, "**Day 6** closes");
    assert_eq!(room_pings(&war, ann), 4);
    discord.assert_no_violations(&[50007]);
}

#[test]
fn a_kill_between_a_ping_and_dropping_its_dm_does_not_ping_again() {
    let war = War::started();
    war.discord.with(|world| world.people.get_mut(&war.ann.id).unwrap().dms_closed = true);
    close_day(&war);
    war.execute(
        "INSERT INTO outbox (campaign, number, address, urgency, queued, message) \
         SELECT campaign, 1000, 'member:' || number, 3, 1, '{}' FROM members WHERE name = 'ann'",
    );
    war.announce("Herald 1.");
    war.settle();
    assert_eq!(room_pings(&war, &war.ann), 1);
}

#[test]
fn quarantine_is_told_to_the_operator_and_not_blamed_on_the_players() {
    let war = War::started();
    let War { ann, bob, discord, .. } = &war;
    for user in [ann, bob] {
        discord.fail(&format!("POST /channels/{}/messages", user.dm), Fault::Forbidden(20026), 99);
    }
    (0..3).for_each(|_| close_day(&war));
    assert!(refused_dms(&war, ann) + refused_dms(&war, bob) <= 2);
    assert_eq!([room_pings(&war, ann), room_pings(&war, bob)], [3, 3]);
    assert_eq!(war.bot.log().matches("in quarantine").count(), 1);
    assert!(war.holds("SELECT SUM(dm_refused + dm_held) = 0 FROM people"));
}

#[test]
fn dms_are_opened_at_a_pace() {
    let war = War::new();
    war.gather(war.channel, "24h", 6);
    for number in 0..8 {
        let side = ["Prince", "Lord"][number % 2];
        let user = war.server.add_member(&format!("player{number}"));
        accepted(user.slash(war.channel, &format!("/join side:{side}")));
    }
    let began = std::time::Instant::now();
    war.gm("/campaign start");
    war.discord.until("nine DMs to be opened", |world| {
        world.log.iter().filter(|(line, _)| line == OPEN).nth(8).map(drop)
    });
    assert!(began.elapsed() >= Duration::from_secs(2));
}

#[test]
fn the_players_in_a_database_of_the_first_release_still_get_dms() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("gunbai.db");
    std::fs::copy(crate::support::root().join("tests/fixtures/format-1/tsuke.sqlite"), &file)
        .unwrap();
    let (members, used): (i64, i64) = crate::support::block_on(async {
        let store = Store::open(file.to_str().unwrap()).await.unwrap();
        let sql = "SELECT COUNT(*), SUM(p.used) FROM members m LEFT JOIN people p USING (person)";
        sqlx::query_as(sql).fetch_one(&mut *store.read().await.unwrap()).await.unwrap()
    });
    assert!(members > 2 && used == members);
}

//! The private threads of meetings.

use super::*;
use crate::loopback::Thread;

const START: &str = "POST /channels/*/threads";
const ADD: &str = "PUT /channels/*/thread-members/*";

/// Ann leads the Prince's side from Camp, where Cat serves her. Bob is a day away, at Market.
fn gathered(has_permissions: bool) -> (War, User) {
    let war = War::new();
    if has_permissions {
        war.server.allow_scenes();
    }
    let guard =
        "[[characters]]\nname = \"Goro\"\nside = \"Prince\"\nat = \"Camp\"\nbody = 9\ndamage = 2\n";
    let scenario = FORD.replace("at = \"Castle\"", "at = \"Market\"").replace("troops = 10", "");
    let scenario = scenario.replace("days = 6", "days = 60\nidle_turns = 50") + guard;
    let create = "/campaign create file:ford.toml turn:24h";
    accepted(war.gm.upload(war.channel, create, scenario.as_bytes()).wait());
    let cat = war.server.add_member("cat");
    for (user, side) in [(&war.ann, "Prince"), (&war.bob, "Lord"), (&cat, "Prince")] {
        accepted(user.slash(war.channel, &format!("/join side:{side}")));
    }
    war.gm("/campaign start");
    war.settle();
    (war, cat)
}

fn march(war: &War, marches: &[(&User, &str)]) {
    for (user, to) in marches {
        accepted(user.slash(war.channel, &format!("/move to:{to}")));
    }
    war.gm("/gm close");
}

/// Ann and Bob meet at Market, and Cat is left behind.
fn met() -> (War, User, u64) {
    let (war, cat) = gathered(true);
    march(&war, &[(&war.ann, "Market")]);
    let thread = latest(&war);
    (war, cat, thread)
}

/// Every thread, the oldest first, once the bot has nothing left to do.
fn threads(war: &War) -> Vec<(u64, Thread)> {
    war.settle();
    war.discord.with(|world| {
        world.channels.iter().filter_map(|(id, it)| Some((*id, it.thread.clone()?))).collect()
    })
}

#[track_caller]
fn latest(war: &War) -> u64 {
    threads(war).pop().expect("there is no thread").0
}

fn are_locked(war: &War) -> Vec<bool> {
    threads(war).iter().map(|(_, thread)| thread.locked).collect()
}

fn say(war: &War, user: &User, words: &str) {
    accepted(user.slash(user.dm, &format!("/say text:{words}")));
    war.settle();
}

/// How often someone can read these words in the bot's lasting posts, in a channel.
fn times(war: &War, user: &User, channel: u64, words: &str) -> usize {
    war.discord.with(|world| {
        let readable = world.posts(channel).filter(|post| world.can_read(user.id, post));
        readable.filter(|post| post.text().contains(words)).count()
    })
}

#[test]
fn enemies_get_a_thread_that_is_locked_when_someone_comes_or_goes() {
    let (war, cat, first) = met();
    let (_, thread) = threads(&war).remove(0);
    assert!(
        thread.closed
            && [&war.gm, &war.ann, &war.bob].iter().all(|it| thread.members.contains(&it.id))
    );
    assert_holds(&war.discord.post_with(first, "are here").text(), "Lord Kenshin");
    war.discord.post_with(war.gm.dm, "meet in Market");
    let form = war.gm.press(war.gm.dm, "Narrate");
    accepted(war.gm.submit(war.gm.dm, &form, &["Rain falls."]));
    war.discord.post_with(first, "Rain falls.");
    let form = war.ann.press(first, "Say");
    accepted(war.ann.submit(first, &form, &["Yield, uncle."]));
    accepted(war.bob.slash(first, "/say text:Never."));
    war.settle();
    assert_eq!([first, war.bob.dm].map(|it| times(&war, &war.bob, it, "Yield, uncle")), [1, 0]);

    march(&war, &[(&cat, "Market")]);
    let second = latest(&war);
    say(&war, &war.bob, "Who is this?");
    assert_eq!(
        (are_locked(&war), times(&war, &cat, second, "Who is this")),
        (vec![true, false], 1)
    );
    war.discord.post_with(first, "This scene is over");
    assert!(!(cat.sees() + &cat.slash(cat.dm, "/history turn:2").text()).contains("Yield"));

    war.gm("/gm undo");
    assert_eq!(are_locked(&war), [true, true, false]);
    war.gm("/campaign end");
    assert_eq!(are_locked(&war), [true; 3]);
    war.gm("/campaign clear");
    assert!(threads(&war).is_empty() && war.holds("SELECT COUNT(*) = 0 FROM thread_readers"));
    war.discord.assert_no_violations(&[]);
}

#[test]
fn comrades_get_one_thread_when_they_speak_and_keep_it_on_the_march() {
    let (war, cat) = gathered(true);
    assert!(threads(&war).is_empty());
    say(&war, &cat, "To the hills.");
    let thread = latest(&war);
    war.discord.with(|world| world.change_thread(thread, |it| it.archived = true));
    march(&war, &[(&war.ann, "Hamlet"), (&cat, "Hamlet")]);
    war.gm("/gm cohost player:bob");
    let dan = war.server.add_member("dan");
    war.gm("/gm cohost player:dan");
    say(&war, &war.ann, "We rest here.");
    assert_eq!(are_locked(&war), [false]);
    let heard = [&cat, &dan, &war.bob].map(|it| times(&war, it, thread, "We rest here"));
    assert_eq!(heard, [1, 1, 0]);
    war.gm("/campaign delete confirm:true");
    assert!(threads(&war).is_empty() && war.holds("SELECT COUNT(*) = 0 FROM rooms"));
    war.discord.assert_no_violations(&[]);
}

#[test]
fn whoever_loses_a_seat_or_the_sight_of_a_gm_is_taken_out_of_every_thread() {
    let (war, _, first) = met();
    let dan = war.server.add_member("dan");
    say(&war, &war.ann, "A first word.");
    war.gm("/gm substitute player:bob with:dan");
    let second = latest(&war);
    say(&war, &war.ann, "A second word.");
    let reads = |user: &User| {
        war.settle();
        [first, second].map(|thread| times(&war, user, thread, " word."))
    };
    assert_eq!([&war.bob, &dan, &war.gm].map(reads), [[0, 0], [0, 1], [1, 1]]);

    war.gm("/gm substitute player:cat with:gm");
    assert_eq!([&war.ann, &war.gm].map(reads), [[1, 1], [0, 0]]);
    let third = latest(&war);
    assert_eq!(are_locked(&war), [true, true, false]);
    assert_eq!(times(&war, &war.gm, third, ""), 0);
    war.discord.assert_no_violations(&[]);
}

#[test]
fn without_the_permissions_a_scene_goes_by_dm_and_only_the_gm_is_told_why() {
    let (war, cat) = gathered(false);
    say(&war, &cat, "To the hills.");
    assert_eq!([&war.ann, &war.bob].map(|it| times(&war, it, it.dm, "To the hills")), [1, 0]);
    march(&war, &[(&war.ann, "Market")]);
    say(&war, &war.ann, "Yield.");
    for words in ["are here", "Yield."] {
        assert_eq!([&war.bob, &cat].map(|it| times(&war, it, it.dm, words)), [1, 0], "{words}");
    }
    assert_eq!(times(&war, &war.gm, war.gm.dm, "Manage Threads"), 1);
    assert!(!cat.sees().contains("Manage Threads") && war.discord.statuses(START).is_empty());
    assert_holds(&war.gm("/campaign doctor").text(), "**Scenes**: played by DM");
    war.server.allow_scenes();
    assert_holds(&war.gm("/campaign doctor").text(), "✅ **Scenes**");
    assert!(threads(&war).is_empty());
    war.discord.assert_no_violations(&[]);
}

#[test]
fn a_player_who_comes_to_see_every_thread_reads_nothing_more_there() {
    let (war, cat, thread) = met();
    // Discord does not tell the bot of this.
    war.discord.with(|world| {
        let home = world.channels.get_mut(&war.channel).unwrap();
        home.overwrites.insert(cat.id, (Thread::MANAGE, 0));
    });
    for words in ["At dawn.", "By the ford."] {
        accepted(war.ann.slash(war.ann.dm, &format!("/say text:{words}")));
    }
    assert_eq!(are_locked(&war), [true]);
    let heard = war.bob.sees();
    assert!(heard.find("At dawn").unwrap() < heard.find("By the ford").unwrap());
    assert_eq!(times(&war, &war.bob, war.bob.dm, "At dawn"), 1);
    assert!(times(&war, &cat, thread, "goes on by DM") == 1 && !cat.sees().contains("At dawn"));
    war.discord.post_with(war.gm.dm, "Discord shows cat the private threads");
    assert_holds(&war.gm("/campaign doctor").text(), "shows a player every private thread");
    war.gm("/campaign option name:rooms value:dm");
    assert!(threads(&war).is_empty());
    war.discord.assert_no_violations(&[]);
}

#[test]
fn a_thread_is_locked_between_posts_when_a_moderator_among_the_players_shows_up() {
    let (war, cat, thread) = met();
    war.server.give_new_role(&cat, "Moderators", Thread::MANAGE);
    war.discord.with(|world| {
        let role = *world.guilds[&war.server.id].members[&cat.id].last().unwrap();
        world.save_role(war.server.id, role, world.guilds[&war.server.id].roles[&role].clone());
    });
    war.discord.post_with(thread, "goes on by DM");
    assert_eq!(are_locked(&war), [true]);
    war.discord.assert_no_violations(&[]);
}

#[test]
fn speech_reaches_by_dm_whoever_cannot_be_added_and_everyone_once_the_thread_is_gone() {
    let (war, _) = gathered(true);
    war.discord.with(|world| {
        world.channels.get_mut(&war.channel).unwrap().overwrites.insert(war.bob.id, (0, perm::VIEW))
    });
    march(&war, &[(&war.ann, "Market")]);
    let thread = latest(&war);
    say(&war, &war.ann, "Yield.");
    say(&war, &war.bob, "Never.");
    assert_eq!([thread, war.bob.dm].map(|it| times(&war, &war.bob, it, "Yield.")), [0, 1]);
    assert_eq!([thread, war.ann.dm].map(|it| times(&war, &war.ann, it, "Never.")), [1, 0]);

    war.discord.fail(&format!("POST /channels/{thread}/messages"), Fault::Status(502), 3);
    accepted(war.bob.slash(war.bob.dm, "/say text:Come and get me."));
    war.discord.until("a try", |world| (world.faults.len() < 3).then_some(()));
    war.server.delete_thread(thread);
    war.announce("Rain.");
    assert!(threads(&war).is_empty());
    assert_eq!((times(&war, &war.ann, war.ann.dm, "Come and get"), war.count("Rain.")), (1, 1));
    war.discord.assert_no_violations(&[10003]);
}

#[test]
fn a_kill_at_any_step_makes_no_second_thread_and_no_second_post() {
    let (mut war, _) = gathered(true);
    war.discord.fail(START, Fault::Stalled, 1);
    march(&war, &[(&war.ann, "Market")]);
    let kill_at = |war: &mut War, next: Option<&str>| {
        war.discord.await_faults();
        war.bot.kill();
        next.inspect(|pattern| war.discord.fail(pattern, Fault::Stalled, 1));
        war.execute("UPDATE outbox SET not_before = 0");
        war.bot.restart();
    };
    kill_at(&mut war, Some(ADD));
    let thread = war.discord.with(|world| *world.channels.keys().last().unwrap());
    kill_at(&mut war, Some(&format!("POST /channels/{thread}/messages")));
    kill_at(&mut war, None);
    war.settle();
    war.discord.fail(&format!("PATCH /channels/{thread}"), Fault::Stalled, 1);
    march(&war, &[(&war.ann, "Camp")]);
    kill_at(&mut war, None);
    assert_eq!(are_locked(&war), [true]);
    for user in [&war.ann, &war.bob, &war.gm] {
        assert_eq!(["are here", "is over"].map(|it| times(&war, user, thread, it)), [1, 1]);
        assert_eq!(times(&war, user, user.dm, "are here"), 0);
    }
    assert!(war.holds("SELECT desk NOT LIKE '%queued%' FROM campaigns"));
    // The day's clock may have been deleted just before a kill.
    war.discord.assert_no_violations(&[10008]);
}

#[test]
fn a_watcher_who_sees_everything_reads_the_rooms_and_is_in_no_thread() {
    let (war, _, thread) = met();
    let eve = war.server.add_member("eve");
    accepted(eve.slash(war.channel, "/watch"));
    war.gm("/gm watcher player:eve");
    say(&war, &war.ann, "Yield.");
    let held = |channel| war.discord.with(|world| world.in_channel(eve.id, channel));
    let writes: Vec<u64> = war.rooms_of(&eve).into_iter().map(|it| held(it) & perm::SEND).collect();
    assert_eq!((writes, held(thread)), (vec![0, 0], 0));
    war.discord.assert_no_violations(&[]);
}

#[test]
fn an_import_locks_the_old_threads_and_opens_its_own_when_someone_speaks() {
    let (war, _, old) = met();
    let (_, export) = war.gm("/campaign export").messages.remove(0).files.remove(0);
    let east = war.server.add_channel("east");
    accepted(war.gm.upload(east, "/campaign import file:war.json", &export).wait());
    assert_eq!(are_locked(&war), [true]);
    say(&war, &war.ann, "Again.");
    let new = latest(&war);
    assert_eq!([old, new].map(|it| times(&war, &war.bob, it, "Again.")), [0, 1]);
    assert_eq!(war.discord.with(|world| world.channels[&new].parent), Some(east));
    war.discord.assert_no_violations(&[]);
}

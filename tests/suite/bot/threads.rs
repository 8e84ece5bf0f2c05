//! Campaigns in threads.

use super::*;

const NO_ACCESS: u32 = 50001;
const NOT_A_MEMBER: u32 = 10007;

/// A war whose channel is a thread, and the channel that holds it. A private one has the GM, both
/// players and the bot in it.
fn in_thread(private: bool) -> (War, u64) {
    let mut war = War::new();
    let (parent, members) = (war.channel, [&war.gm, &war.ann, &war.bob]);
    let thread = war.server.add_thread(parent, "plot", private.then_some(&members[..]));
    war.server.add_bot_to_thread(thread);
    war.channel = thread;
    (war, parent)
}

fn started(private: bool) -> (War, u64) {
    let (war, parent) = in_thread(private);
    war.open(war.channel, "24h", 100);
    war.settle();
    (war, parent)
}

#[track_caller]
fn await_inside(war: &War, user: &User) {
    let is_in = |world: &crate::loopback::World| world.in_channel(user.id, war.channel) != 0;
    war.discord.until("them to be added", |world| is_in(world).then_some(()));
}

fn role_names(war: &War) -> String {
    war.discord.with(|world| {
        world.guilds[&war.server.id].roles.values().map(|role| role.name.clone() + "\n").collect()
    })
}

#[test]
fn a_war_in_a_public_thread_is_played_and_listed_like_any_other() {
    let (war, parent) = started(false);
    accepted(war.ann.slash(war.channel, "/move to:Hamlet"));
    war.gm("/gm close");
    war.day(2);
    assert_eq!((war.rooms_of(&war.ann).len(), war.rooms_of(&war.gm).len()), (1, 2));
    assert_holds(&role_names(&war), "Prince");
    let eve = war.server.add_member("eve");
    assert_holds(&eve.slash(parent, "/campaign list").text(), &format!("<#{}>", war.channel));
    assert_holds(&eve.slash(parent, "/status").text(), "This channel has no campaign");
    war.discord.assert_no_violations(&[]);
}

#[test]
fn the_bot_must_be_in_a_private_thread_before_it_makes_a_campaign_there() {
    let war = War::new();
    let thread = war.server.add_thread(war.channel, "plot", Some(&[&war.gm]));
    let create = || war.gm.slash(thread, "/campaign create scenario:tsuke");
    assert_holds(&create().text(), "mention the bot");
    assert_holds(&war.gm.slash(thread, "/campaign doctor").text(), "mention the bot");
    assert!(war.holds("SELECT COUNT(*) = 0 FROM campaigns"));
    war.server.add_bot_to_thread(thread);
    accepted(create());
    war.discord.post_with(thread, "");
    war.discord.assert_no_violations(&[NO_ACCESS]);
}

#[test]
fn a_war_in_a_private_thread_cannot_be_found_or_touched_from_outside() {
    let (mut war, parent) = started(true);
    let (eve, room) = (war.server.add_member("eve"), war.rooms_of(&war.ann)[0]);
    // The answer must not depend on what this process has seen.
    war.bot.restart();
    assert_holds(&eve.slash(parent, "/campaign list").text(), "None yet");
    assert_holds(&war.ann.slash(parent, "/campaign list").text(), &format!("<#{}>", war.channel));
    let roles = role_names(&war);
    assert!(
        ["Prince", "Lord", "Game Master", "plot"].iter().all(|it| !roles.contains(it)),
        "{roles}"
    );

    // A button that names the campaign does nothing in another channel, or in a DM.
    let campaign = war.number("SELECT id FROM campaigns");
    for channel in [parent, eve.dm] {
        for line in ["status", "map", "history", "join side:#0"] {
            war.server.show_button(channel, line, &format!("1|{campaign}|c|{line}"));
            assert_holds(&eve.press(channel, line).text(), "You are not in that campaign");
        }
    }
    // Nor does a room let in someone who has been given its role by hand.
    war.discord.with(|world| {
        let role = *world.guilds[&war.server.id].members[&war.ann.id].last().unwrap();
        world.set_role(war.server.id, eve.id, role, true);
    });
    for line in ["/status", "/join side:Prince"] {
        assert_holds(&eve.slash(room, line).text(), "You are not in that campaign");
    }
    assert!(eve.suggestions(room, "/join side:").is_empty());

    // Whoever has lost their seat and been removed from the thread is outside too.
    war.gm("/gm kick player:bob");
    war.discord.with(|world| {
        world.change_thread(war.channel, |it| it.members.retain(|id| *id != war.bob.id))
    });
    war.server.show_button(war.bob.dm, "Old map", &format!("1|{campaign}|c|map"));
    assert_holds(&war.bob.press(war.bob.dm, "Old map").text(), "You have no seat");
    war.discord.assert_no_violations(&[]);
}

#[test]
fn whoever_the_gm_seats_or_makes_a_cohost_is_added_to_the_thread_once() {
    let (war, _) = in_thread(true);
    let [cat, dan] = ["cat", "dan"].map(|name| war.server.add_member(name));
    war.create(war.channel, "24h", 6);
    war.gm("/gm seat player:cat side:Prince");
    await_inside(&war, &cat);
    war.settle();

    war.discord.with(|world| {
        world.change_thread(war.channel, |thread| {
            thread.members.remove(&cat.id);
            thread.archived = true;
        })
    });
    war.gm("/gm cohost player:dan");
    await_inside(&war, &dan);
    war.settle();
    assert_eq!(war.discord.with(|world| world.in_channel(cat.id, war.channel)), 0);
    war.gm("/campaign delete");
    war.until("SELECT COUNT(*) = 0 FROM wearers");
    war.discord.assert_no_violations(&[NOT_A_MEMBER]);
}

#[test]
fn the_gm_is_told_of_whoever_cannot_be_added_until_they_are_in() {
    let (war, parent) = started(true);
    let [cat, dan] = ["cat", "dan"].map(|name| war.server.add_member(name));
    let set_parent = |user: &User, denied| {
        war.discord.with(|world| {
            world.channels.get_mut(&parent).unwrap().overwrites.insert(user.id, (0, denied))
        })
    };
    set_parent(&cat, perm::VIEW);
    war.gm("/gm substitute player:ann with:cat");
    war.discord.post_with(war.gm.dm, "cat: they are not in the campaign's private thread");
    war.discord.with(|world| world.change_thread(war.channel, |thread| thread.closed = true));
    war.gm("/gm cohost player:dan");
    war.discord.post_with(war.gm.dm, "dan: they are not in");
    war.settle();
    assert_eq!(war.rooms_of(&cat).len(), 1);

    set_parent(&cat, 0);
    war.discord
        .with(|world| world.change_thread(war.channel, |it| it.members.extend([cat.id, dan.id])));
    for user in [&cat, &dan] {
        accepted(user.slash(war.channel, "/status"));
    }
    war.until("SELECT desk NOT LIKE '%private thread%' FROM campaigns");
    assert_eq!(war.discord.statuses("PUT /channels/*/thread-members/*"), [403]);
    war.discord.assert_no_violations(&[NOT_A_MEMBER, NO_ACCESS]);
}

#[test]
fn posts_go_into_an_archived_thread_and_wait_for_a_lock_or_the_parents_permission() {
    let (war, parent) = started(false);
    let from_dm =
        |words: &str| accepted(war.gm.slash(war.gm.dm, &format!("/gm post text:{words}")));
    let lock = |locked| {
        war.discord.with(|world| {
            world.change_thread(war.channel, |it| (it.archived, it.locked) = (true, locked))
        })
    };
    lock(false);
    from_dm("Herald 1.");
    war.discord.post_with(war.channel, "Herald 1.");

    lock(true);
    from_dm("Herald 2.");
    war.discord.post_with(war.gm.dm, "the thread is locked");
    accepted(war.ann.slash(war.ann.dm, "/move to:Hamlet"));
    war.until("SELECT MAX(parked) > 0 FROM outbox");
    lock(false);
    war.discord.post_with(war.channel, "Herald 2.");

    war.server.deny_bot(parent, crate::loopback::Thread::SEND);
    from_dm("Herald 3.");
    war.discord.post_with(war.gm.dm, "**Send Messages in Threads** in the channel that holds");
    war.until("SELECT MAX(parked) > 0 FROM outbox");
    war.server.deny_bot(parent, 0);
    war.discord.post_with(war.channel, "Herald 3.");
    war.discord.assert_no_violations(&[160005, 50013]);
}

#[test]
fn a_war_is_paused_when_its_thread_or_the_channel_that_holds_it_is_deleted() {
    for with_parent in [false, true] {
        let (war, parent) = started(true);
        if with_parent {
            war.server.delete_with_threads(parent);
            accepted(war.gm.slash(war.gm.dm, "/gm post text:Is anybody there?"));
        } else {
            war.server.delete_thread(war.channel);
        }
        war.discord.post_with(war.gm.dm, "has been deleted");
        assert!(war.holds("SELECT status = 'paused' FROM campaigns"));
        war.discord.assert_no_violations(&[10003]);
    }
}

#[test]
fn a_thread_belongs_to_the_campaign_of_its_channel_or_room_until_it_has_its_own() {
    let war = War::started();
    let (stranger, room) = (war.server.add_member("cat"), war.rooms_of(&war.ann)[0]);
    let [talk, plans] = [war.channel, room].map(|it| war.server.add_thread(it, "talk", None));
    for thread in [talk, plans] {
        assert!(accepted(war.ann.slash(thread, "/move to:Market")).is_ephemeral());
        assert_eq!(war.ann.suggestions(thread, "/move to:Haml"), ["Hamlet"]);
    }
    assert_holds(&war.ann.press(plans, "rders").text(), "Market");
    assert_holds(&accepted(stranger.slash(talk, "/status")).text(), "Day 1");

    war.create(talk, "24h", 100);
    assert_holds(&war.ann.slash(talk, "/move to:Hamlet").text(), "no seat");
    accepted(war.ann.slash(war.channel, "/move to:Hamlet"));
}

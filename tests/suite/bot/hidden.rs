//! A channel that the bot cannot see is left out of its guild's list, and is not deleted.

use super::*;

const NO_ACCESS: u32 = 50001;
const UNKNOWN_CHANNEL: u32 = 10003;

fn made(war: &War) -> usize {
    war.discord.statuses("POST /guilds/*/channels").len()
}

/// The rooms and categories that there are, hidden or not.
fn standing(war: &War) -> Vec<u64> {
    war.discord.with(|world| {
        let own =
            world.channels.iter().filter(|(_, it)| it.overwrites.contains_key(&war.server.id));
        own.map(|(id, _)| *id).collect()
    })
}

fn category_of(war: &War, room: u64) -> u64 {
    war.discord.with(|world| world.channels[&room].parent.unwrap())
}

#[test]
fn a_hidden_room_is_not_built_again_and_is_mended_once_the_gm_has_done_as_told() {
    let mut war = War::started();
    let (room, before) = (war.rooms_of(&war.ann)[0], standing(&war));
    war.server.deny_bot(room, perm::VIEW);
    let alert = war.discord.post_with(war.gm.dm, "**View Channel**").text();
    assert_holds(&alert, &format!("<#{room}>"));
    war.gm("/gm post text:The new plan side:Prince");

    // A seat still changes hands, and a restart changes nothing.
    let cat = war.server.add_member("cat");
    war.gm("/gm substitute player:ann with:cat");
    war.discord.until("the seat's role to move", |world| {
        (rooms_of(world, &cat) == [room] && rooms_of(world, &war.ann).is_empty()).then_some(())
    });
    war.bot.restart();
    assert_holds(&war.gm("/campaign doctor").text(), "❌ **Campaign rooms**");

    war.server.allow_bot(room, perm::VIEW);
    war.discord.post_with(room, "The new plan");
    war.settle();
    assert_eq!(standing(&war), before);
    assert!(!war.gm("/status").text().contains("View Channel"));
    war.discord.assert_no_violations(&[NO_ACCESS]);
}

#[test]
fn a_hidden_category_keeps_its_name_and_holds_up_no_room() {
    let war = War::started();
    let rooms = war.rooms_of(&war.gm);
    let category = category_of(&war, rooms[0]);
    war.discord.with(|world| {
        world.deny_bot(category, perm::VIEW);
        rooms.iter().for_each(|room| world.delete_channel(*room));
    });
    war.discord.until("new rooms", |world| (rooms_of(world, &war.gm).len() == 2).then_some(()));
    war.settle();
    assert_eq!(made(&war), 5);

    war.open(war.server.add_channel("east"), "24h", 6);
    war.settle();
    let names: Vec<String> = war.discord.with(|world| {
        world.channels.values().filter(|it| it.kind == 4).map(|it| it.name.clone()).collect()
    });
    assert!(names.len() == 2 && names[0] != names[1], "{names:?}");
    war.discord.assert_no_violations(&[NO_ACCESS, UNKNOWN_CHANNEL]);
}

#[test]
fn a_hidden_room_is_taken_down_once_it_can_be_seen_and_the_rest_at_once() {
    let war = War::started();
    let room = war.rooms_of(&war.ann)[0];
    let category = category_of(&war, room);
    war.server.deny_bot(room, perm::VIEW);
    war.gm("/campaign delete confirm:true");
    war.until("SELECT COUNT(*) = 2 FROM built");
    war.until("SELECT COUNT(*) = 1 FROM room_jobs WHERE trouble <> ''");
    assert_eq!((standing(&war), war.rooms_of(&war.ann)), (vec![category, room], vec![]));
    assert_holds(&war.gm("/campaign doctor").text(), "1 deleted campaign");
    war.server.allow_bot(room, perm::VIEW);
    war.until("SELECT COUNT(*) = 0 FROM built");
    assert!(standing(&war).is_empty());
    war.discord.assert_no_violations(&[NO_ACCESS]);
}

#[test]
fn a_room_that_was_hidden_before_the_bot_learnt_its_id_is_taken_down_when_it_turns_up() {
    let mut war = War::new();
    war.discord.fail("POST /guilds/*/channels", Fault::Unharmed, 1);
    war.discord.fail("POST /guilds/*/channels", Fault::Stalled, 1);
    war.open(war.channel, "24h", 6);
    war.discord.await_faults();
    war.bot.kill();
    let lost = standing(&war)[1];
    war.server.deny_bot(lost, perm::VIEW);
    war.bot.restart();
    war.settle();
    assert_eq!(standing(&war).len(), 4);
    war.server.allow_bot(lost, perm::VIEW);
    war.bot.restart();
    war.until("SELECT COUNT(*) = 6 FROM built");
    let left = standing(&war);
    assert!(left.len() == 3 && !left.contains(&lost));
    war.discord.assert_no_violations(&[]);
}

#[test]
fn a_campaign_whose_own_channel_is_hidden_goes_on_and_its_posts_wait() {
    let mut war = War::started();
    war.server.deny_bot(war.channel, perm::VIEW);
    war.announce("Herald 1.");
    assert_holds(&war.discord.post_with(war.gm.dm, "cannot post").text(), "**View Channel**");
    war.bot.restart();
    war.server.deny_bot(war.channel, 0);
    war.discord.post_with(war.channel, "Herald 1.");
    assert!(war.holds("SELECT status = 'running' FROM campaigns"));
    war.discord.assert_no_violations(&[NO_ACCESS]);
}

#[test]
fn a_server_that_is_full_of_hidden_channels_is_called_full() {
    let war = War::new();
    war.discord.fail("POST /guilds/*/channels", Fault::Forbidden(30013), 1);
    war.open(war.channel, "24h", 6);
    war.discord.post_with(war.gm.dm, "A server can have 500 channels");
    assert!(war.holds("SELECT COUNT(*) = 0 FROM built WHERE id = ''"));
}

//! Rooms and roles stay true to the seats.

use super::*;
use crate::loopback::World;

/// The roles that the bot has made, and its channels and categories.
fn built(war: &War) -> (Vec<String>, Vec<String>) {
    war.discord.with(|world| {
        let roles =
            world.guilds[&war.server.id].roles.values().filter(|role| role.permissions == 0);
        let channels =
            world.channels.values().filter(|it| it.overwrites.contains_key(&war.server.id));
        (
            roles.map(|role| role.name.clone()).collect(),
            channels.map(|channel| channel.name.clone()).collect(),
        )
    })
}

fn role_of(world: &World, war: &War, user: &User) -> u64 {
    *world.guilds[&war.server.id].members[&user.id].last().unwrap()
}

/// Waits until each player sees one room of their own, under a category, and the GM both.
#[track_caller]
fn await_order(war: &War) {
    war.discord.until("the rooms to be in order", |world| {
        let [ann, bob, gm] = [&war.ann, &war.bob, &war.gm].map(|user| rooms_of(world, user));
        let housed = gm.iter().all(|room| world.channels[room].parent.is_some());
        (ann.len() == 1 && bob.len() == 1 && ann != bob && gm.len() == 2 && housed).then_some(())
    });
    war.settle();
    let (roles, channels) = built(war);
    assert_eq!((roles.len(), channels.len()), (3, 3), "{roles:?} {channels:?}");
}

#[test]
fn what_is_deleted_or_rewired_is_mended_whether_or_not_the_bot_was_running() {
    let mut war = War::started();
    let harms: [fn(&mut World, &War); 5] = [
        |world, war| world.delete_channel(rooms_of(world, &war.ann)[0]),
        |world, war| world.delete_role(war.server.id, role_of(world, war, &war.bob)),
        |world, war| {
            world.delete_channel(world.channels[&rooms_of(world, &war.ann)[0]].parent.unwrap())
        },
        |world, war| {
            let room = rooms_of(world, &war.ann)[0];
            let mut channel = world.channels[&room].clone();
            channel.overwrites.insert(war.bob.id, (perm::VIEW, 0));
            world.save_channel(room, channel);
        },
        |world, war| {
            let role = role_of(world, war, &war.ann);
            world.set_role(war.server.id, war.ann.id, role, false);
            world.set_role(war.server.id, war.bob.id, role, true);
        },
    ];
    // Discord tells of the last to no bot without a privileged intent.
    for harm in &harms[..4] {
        war.discord.with(|world| harm(world, &war));
        await_order(&war);
    }
    for harm in harms {
        war.bot.kill();
        war.discord.with(|world| (harm(world, &war), world.windows.clear()));
        war.bot.restart();
        await_order(&war);
    }
    let notes = war.discord.posts(war.rooms_of(&war.ann)[0]);
    assert_eq!(
        notes.iter().filter(|post| post.text().contains("This room was deleted")).count(),
        1
    );
    war.gm("/gm post text:For the Prince side:Prince");
    war.discord.post_with(war.rooms_of(&war.ann)[0], "For the Prince");
    // Only this refusal shows that a channel is deleted, and not hidden.
    war.discord.assert_no_violations(&[10003]);
}

#[test]
fn a_kill_or_a_lost_answer_in_the_middle_of_building_leaves_nothing_made_twice() {
    let mut war = War::new();
    war.discord.fail("POST /guilds/*/roles", Fault::Dropped, 1);
    war.discord.fail("POST /guilds/*/roles", Fault::Status(500), 1);
    war.discord.fail("POST /guilds/*/roles", Fault::Stalled, 1);
    war.open(war.channel, "24h", 6);
    for next in [
        "POST /guilds/*/channels",
        "POST /guilds/*/channels",
        "PUT /guilds/*/members/*/roles/*",
        "",
    ] {
        war.discord.await_faults();
        war.bot.kill();
        war.discord.fail(next, Fault::Stalled, usize::from(!next.is_empty()));
        war.bot.restart();
    }
    await_order(&war);
    war.discord.assert_no_violations(&[]);
}

#[test]
fn a_rooms_posts_wait_until_a_seat_that_was_taken_away_is_shut_out() {
    let war = War::started();
    let (cat, room) = (war.server.add_member("cat"), war.rooms_of(&war.ann)[0]);
    // So that cat gets DMs, and no ping comes between the room's posts.
    cat.slash(war.channel, "/status");
    war.server.permit_bot(perm::MANAGE_CHANNELS);
    war.gm("/gm substitute player:ann with:cat");
    war.gm("/gm post text:The new plan side:Prince");
    war.gm("/gm post text:At dawn side:Prince");
    assert_holds(&war.discord.post_with(war.gm.dm, "private rooms").text(), "**Manage Roles**");
    war.announce("The channel goes on");
    war.discord.post_with(war.channel, "The channel goes on");
    assert!(!war.ann.sees().contains("The new plan"));

    war.server.permit_bot(perm::MANAGE_CHANNELS | perm::MANAGE_ROLES);
    // What has piled up in a room leaves as one message.
    assert_holds(&war.discord.post_with(room, "The new plan").text(), "At dawn");
    assert_eq!((war.rooms_of(&war.ann), war.rooms_of(&cat)), (vec![], vec![room]));
    war.discord.assert_no_violations(&[]);
}

#[test]
fn someone_who_is_forgotten_loses_their_room_and_leaves_no_id_behind() {
    let war = War::started();
    accepted(war.ann.slash(war.ann.dm, "/forget-me"));
    war.discord
        .until("the room to be shut", |world| rooms_of(world, &war.ann).is_empty().then_some(()));
    war.settle();
    assert_eq!((war.rooms_of(&war.bob).len(), war.rooms_of(&war.gm).len()), (1, 2));
    war.runtime.block_on(war.store.scrub());
    let file =
        String::from_utf8_lossy(&std::fs::read(war.folder.path().join("gunbai.db")).unwrap())
            .into_owned();
    assert!(file.contains(&war.bob.dm.to_string()));
    assert!(!file.contains(&war.ann.id.to_string()) && !file.contains(&war.ann.dm.to_string()));
    war.discord.assert_no_violations(&[]);
}

#[test]
fn two_campaigns_in_one_guild_do_not_collide() {
    let war = War::new();
    let other = war.server.add_channel("east");
    war.open(war.channel, "24h", 6);
    war.open(other, "24h", 6);
    war.settle();
    let (mut roles, _) = built(&war);
    roles.sort();
    roles.dedup();
    assert_eq!((roles.len(), war.rooms_of(&war.ann).len(), war.rooms_of(&war.gm).len()), (6, 2, 4));
    accepted(war.gm.slash(other, "/campaign delete confirm:true"));
    await_order(&war);
    war.discord.assert_no_violations(&[]);
}

#[test]
fn forty_people_are_seated_on_their_own_side_of_the_wall() {
    let war = War::new();
    war.gm("/campaign create scenario:rokugan turn:24h");
    let mut seated = Vec::new();
    for clan in ["Crab", "Crane", "Dragon", "Lion", "Phoenix", "Scorpion", "Unicorn", "Junzo"] {
        for (number, role) in
            ["daimyo", "karo", "warlord", "warlord", "warlord"].into_iter().enumerate()
        {
            let user = war.server.add_member(&format!("{clan}{number}"));
            accepted(user.slash(war.channel, &format!("/join side:{clan} role:{role}")));
            seated.push((user, clan.to_lowercase(), role));
        }
    }
    war.gm("/campaign start");
    war.settle();
    let lobby = war.discord.posts(war.channel).remove(0).text();
    assert!(["Crab0", "Lion2", "Junzo4"].iter().all(|name| lobby.contains(name)), "{lobby}");
    let (roles, channels) = built(&war);
    assert_eq!((roles.len(), channels.len()), (25, 19));
    for (user, clan, role) in seated {
        let rooms = war.rooms_of(&user);
        let names: Vec<String> = war
            .discord
            .with(|world| rooms.iter().map(|id| world.channels[id].name.clone()).collect());
        let mut kinds: Vec<&str> = names
            .iter()
            .map(|name| name.rsplit('-').nth(usize::from(name.ends_with("room"))).unwrap())
            .collect();
        kinds.sort_unstable();
        let wanted: &[&str] = match role {
            "daimyo" => &["court", "map"],
            "karo" => &["camp", "court", "map", "war"],
            _ => &["camp", "war"],
        };
        assert_eq!(kinds, wanted);
        assert!(
            names.iter().all(|name| name.ends_with("room") || name.contains(&clan)),
            "{clan}: {names:?}"
        );
    }
    war.discord.assert_no_violations(&[]);
}

#[test]
fn fifty_campaigns_in_one_guild_keep_no_other_guilds_rooms_waiting() {
    let mut war = War::started();
    war.bot.kill();
    // Fifty older campaigns of another guild each have a role to check, and ours has lost a room.
    let busy = war.discord.server().id;
    let fifty = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 50)";
    war.execute(&format!(
        "{fifty} INSERT INTO built SELECT i, 'role:x', '{busy}', 'x', '1', 0, '' FROM n"
    ));
    war.execute("INSERT INTO room_jobs (campaign, guild, version) SELECT DISTINCT campaign, guild, 1 FROM built");
    war.discord.with(|world| {
        world.delete_channel(rooms_of(world, &war.ann)[0]);
        world.windows.clear();
        world.log.clear();
    });
    war.bot.restart();
    await_order(&war);
    let log = war.discord.with(|world| world.log.clone());
    let ours = format!("GET /guilds/{}/roles", war.server.id);
    let before_ours = log.iter().take_while(|(line, _)| *line != ours);
    let theirs =
        before_ours.filter(|(line, _)| *line == format!("GET /guilds/{busy}/roles")).count();
    assert!(theirs < 25, "{theirs} of the busy guild's jobs went first");
}

//! Quiet hours and practice games, as Discord sees them.

use chrono::{TimeDelta, Utc};

use super::*;

const SILENT: u64 = 1 << 12;

fn is_silent(post: &Message) -> bool {
    post.body["flags"].as_u64().is_some_and(|flags| flags & SILENT != 0)
}

fn make_it_night(war: &War, user: &User) {
    let [from, to] = [-2, 2].map(|hours| (Utc::now() + TimeDelta::hours(hours)).format("%H:%M"));
    accepted(user.slash(war.channel, &format!("/notify quiet:{from}-{to}")));
}

#[test]
fn in_quiet_hours_a_card_and_a_ping_arrive_without_a_sound() {
    let war = War::started();
    let War { ann, bob, discord, .. } = &war;
    make_it_night(&war, ann);
    war.gm("/gm close");
    let cards = [ann, bob].map(|user| discord.post_with(user.dm, "Day 2 is open"));
    assert_eq!(cards.each_ref().map(is_silent), [true, false]);

    for user in [ann, bob] {
        accepted(user.slash(war.channel, "/notify by:ping"));
    }
    war.gm("/gm close");
    let notified = [ann, bob].map(|user| {
        let ping = discord.post_with(war.rooms_of(user)[0], &format!("<@{}>", user.id));
        (ping.body["allowed_mentions"]["users"].as_array().unwrap().len(), is_silent(&ping))
    });
    assert_eq!(notified, [(0, true), (1, false)]);
    discord.assert_no_violations(&[]);
}

#[test]
fn a_practice_game_is_begun_in_a_server_and_played_by_dm_alone() {
    let war = War::new();
    let War { ann, discord, channel, .. } = &war;
    assert!(accepted(ann.slash(*channel, "/practice scenario:tsuke")).is_ephemeral());
    discord.post_with(ann.dm, "Day 1 is open");
    accepted(ann.slash(ann.dm, "/ready"));
    assert!(is_silent(&discord.post_with(ann.dm, "Day 2 is open")));
    accepted(ann.slash(ann.dm, "/practice end:true"));
    war.settle();
    assert!(discord.posts(*channel).is_empty() && war.rooms_of(ann).is_empty());
    assert_eq!(war.number("SELECT COUNT(*) FROM campaigns"), 0);
    discord.assert_no_violations(&[]);
}

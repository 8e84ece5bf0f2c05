//! `kill -9` at random moments. `GUNBAI_KILLS=200 cargo test --test suite kills` is the soak.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use super::delivery::heralds;
use super::*;
use crate::loopback::Fault;

fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |value| value.parse().unwrap())
}

/// Every value under this key, at any depth.
fn gather<'a>(json: &'a Value, key: &str, found: &mut Vec<&'a Value>) {
    match json {
        Value::Array(items) => items.iter().for_each(|item| gather(item, key, found)),
        Value::Object(fields) => {
            found.extend(fields.get(key));
            fields.values().for_each(|value| gather(value, key, found));
        }
        _ => {}
    }
}

#[test]
fn no_order_is_lost_no_turn_closes_twice_and_each_post_comes_once() {
    let (rounds, mut luck) = (setting("GUNBAI_KILLS", 5) as usize, StdRng::seed_from_u64(setting("GUNBAI_SEED", 1)));
    let mut war = War::new();
    war.open(war.channel, "5s", 1000);
    let (mut orders, mut posts) = (Vec::new(), Vec::new());
    for round in 0..rounds {
        // A post that is made and never answered is the worst moment, and too short to hit by chance.
        if luck.random_bool(0.3) {
            war.discord.fail(POST, Fault::Stalled, 1);
        }
        let before = war.discord.with(|world| world.log.len());
        // The figure makes each order one of a kind in the log.
        let order = war.ann.send(war.ann.dm, &format!("/tsuke stance withdraw_troops:{}", 1000 + round));
        let post = war.gm.send(war.channel, &format!("/gm post text:Herald {round}."));
        if luck.random_bool(0.7) {
            war.gm.send(war.channel, "/gm close");
        }
        // Counted in requests, so that the moments are spread over the work on a machine of any speed.
        let (requests, start) = (luck.random_range(0..8), std::time::Instant::now());
        war.discord.until("work", |world| {
            (world.log.len() >= before + requests || start.elapsed().as_secs() > 5).then_some(())
        });
        std::thread::sleep(Duration::from_micros(luck.random_range(0..20_000)));
        war.bot.kill();
        war.discord.with(|world| world.faults.clear());
        orders.push(order);
        posts.push(post);
        war.bot.restart();
    }
    war.gm("/gm pause");
    war.settle();

    let acknowledged = |reply: Option<Reply>| reply.is_some_and(|reply| reply.text().starts_with('✅'));
    let export = war.gm("/campaign export");
    let (_, file) = export.messages.iter().flat_map(|message| &message.files).next().unwrap();
    let (log, mut receipts): (Value, _) = (serde_json::from_slice(file).unwrap(), Vec::new());
    gather(&log, "text", &mut receipts);
    let (mut kept, heralds) = (0, heralds(&war));
    for round in 0..rounds {
        let logged = receipts.iter().filter(|text| text.to_string().contains(&format!(" {}", 1000 + round))).count();
        assert!(logged == 1 || (logged == 0 && !acknowledged(orders[round].so_far())), "order {round}: {logged}");
        assert!(heralds.contains(&round) || !acknowledged(posts[round].so_far()), "post {round} is lost");
        kept += logged;
    }
    assert!(kept > 0 && !heralds.is_empty() && heralds.is_sorted_by(|a, b| a < b), "{kept} orders, {heralds:?}");

    let day = |post: &Message| post.text().split_once("⏳ **Day ")?.1.split('*').next()?.parse().ok();
    let opening = war.discord.posts(war.channel).into_iter().filter(|post| post.text().contains("Log head"));
    let days: Vec<i64> = opening.filter_map(|post| day(&post)).collect();
    assert_eq!(days, (1..=war.number("SELECT MAX(turn) FROM snapshots")).collect::<Vec<_>>());
    for user in [&war.ann, &war.bob] {
        let cards = war.discord.posts(user.dm).into_iter().filter(|post| !post.files.is_empty());
        assert_eq!(cards.filter_map(|post| day(&post)).collect::<Vec<i64>>(), days);
    }
    assert_eq!(war.rooms_of(&war.gm).len(), 2);
    // A new process cannot know all that the last had used of a limit.
    war.discord.assert_no_violations(&[429]);
    println!("{rounds} kills: {kept} orders kept, {} heralds, {} days", heralds.len(), days.len());
}

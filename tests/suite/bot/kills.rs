//! `kill -9` at random moments. `GUNBAI_KILLS=200 cargo test --test suite kills -- --nocapture` is
//! the soak.

use std::time::Instant;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use super::delivery::heralds;
use super::*;
use crate::databases::Database;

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
fn one_process_on_sqlite_loses_no_order_and_repeats_nothing() {
    soak(War::new(), None);
}

#[test]
fn two_processes_on_postgres_lose_no_order_and_repeat_nothing() {
    if let Some(database) = Database::postgres() {
        let (war, other) = shards::two_processes(&database);
        soak(war, Some(other));
    }
}

/// Waits until the bot has made so many requests in all, or has gone quiet.
fn await_requests(war: &War, count: usize) {
    let began = Instant::now();
    war.discord.until("work", |world| {
        (world.log.len() >= count || began.elapsed().as_secs() >= 2).then_some(())
    });
}

/// Each day was reported once, one clock and one card for each player are left, and they show how
/// things stand. Gives the number of days.
fn assert_all_is_at_its_latest(war: &War) -> u32 {
    let (posts, today) = (war.discord.posts(war.channel), war.today());
    let number_after = |post: &Message, words: &str| {
        let text = post.text();
        text.split_once(words)?.1.split(|c: char| !c.is_ascii_digit()).next()?.parse::<u32>().ok()
    };
    let reports: Vec<_> = posts.iter().filter(|post| post.text().contains("Log head")).collect();
    let ended = reports.iter().filter_map(|post| number_after(post, "End of day "));
    assert_eq!(ended.collect::<Vec<_>>(), (1..today).collect::<Vec<_>>());
    assert!(reports.len() == today as usize && reports.iter().all(|post| post.edits == 0));

    let is_ready = war.bob.slash(war.channel, "/status").text().contains("You are ready");
    let clocks: Vec<String> =
        posts.iter().map(Message::text).filter(|it| it.contains("Waiting for")).collect();
    assert_eq!(clocks.len(), 1, "{clocks:#?}");
    assert_eq!(clocks[0].contains("Ready: bob"), is_ready);
    assert_eq!(war.card(&war.bob).text().contains("You are ready"), is_ready);
    for shown in [clocks[0].clone(), war.card(&war.ann).text(), war.card(&war.bob).text()] {
        assert_holds(&shown, &format!("**Day {today}** is open, and its clock is stopped"));
    }
    for user in [&war.ann, &war.bob] {
        // Cards that pile up leave as one.
        let sounds = war.discord.posts(user.dm).iter().filter(|post| !post.is_silent()).count();
        assert!((1..=today as usize).contains(&sounds), "{sounds} notifications in {today} days");
    }
    today
}

fn soak(war: War, mut other: Option<Bot>) {
    let (rounds, mut rng) =
        (setting("GUNBAI_KILLS", 5) as usize, StdRng::seed_from_u64(setting("GUNBAI_SEED", 1)));
    let mut war = war.paused();
    war.gm("/gm resume");
    let (mut orders, mut posts, mut in_delivery) = (Vec::new(), Vec::new(), 0);
    for round in 0..rounds {
        // A dead process's lanes rest for five seconds, in which a kill could hit no delivery.
        let began = Instant::now();
        while round % 4 == 3
            && began.elapsed().as_secs() < 8
            && war.holds("SELECT COUNT(*) > 0 FROM outbox")
        {
            std::thread::sleep(Duration::from_millis(100));
        }
        // The first is left to run its course, so that even a short soak has something to lose.
        let (by_timer, in_full) = (rng.random_bool(0.25), round == 0);
        if by_timer {
            war.sleep_past_due(-rng.random_range(0..40));
        }
        // A post or an edit that is made and never answered is the worst moment, and too short to
        // hit by chance.
        if rng.random_bool(0.4) {
            war.discord.fail([POST, EDIT][rng.random_range(0..2)], Fault::Stalled, 1);
        }
        let before = war.discord.with(|world| world.log.len());
        // The figure makes each order one of a kind in the log.
        let order =
            war.ann.send(war.ann.dm, &format!("/tsuke stance withdraw_troops:{}", 7000 + round));
        let post = war.gm.send(war.channel, &format!("/gm post text:Herald {round}."));
        // It edits the clock and Bob's card.
        war.bob.send(war.channel, ["/ready", "/ready", "/unready"][rng.random_range(0..3)]);
        if in_full {
            drop((order.wait(), post.wait()));
        }
        if !by_timer && rng.random_bool(0.7) {
            war.gm.send(war.channel, "/gm close");
        }
        // Counted in requests, so that the moments are spread over the work on a machine of any
        // speed.
        await_requests(&war, before + rng.random_range(0..8));
        std::thread::sleep(Duration::from_micros(rng.random_range(0..20_000)));
        let victim = other.as_mut().filter(|_| rng.random_bool(0.5));
        let (second, victim) = (victim.is_some(), victim.unwrap_or(&mut war.bot));
        victim.kill();
        war.discord.with(|world| world.faults.clear());
        let held =
            format!("SELECT COUNT(*) > 0 FROM outbox WHERE holder LIKE '{}-%'", u8::from(second));
        in_delivery += usize::from(war.holds(&held));
        other.as_mut().filter(|_| second).unwrap_or(&mut war.bot).restart();
        orders.push(order);
        posts.push(post);
    }
    war.gm("/gm pause");
    // Step by step, since a long soak leaves a long backlog.
    while let left @ 1.. = war.number("SELECT COUNT(*) FROM outbox") {
        war.until(&format!("SELECT COUNT(*) < {left} FROM outbox"));
    }

    let acknowledged =
        |reply: Option<Reply>| reply.is_some_and(|reply| reply.text().starts_with('✅'));
    let export = war.gm("/campaign export");
    let (_, file) = export.messages.iter().flat_map(|message| &message.files).next().unwrap();
    let (log, mut receipts): (Value, _) = (serde_json::from_slice(file).unwrap(), Vec::new());
    gather(&log, "text", &mut receipts);
    let (mut kept, heralds) = (0, heralds(&war));
    for round in 0..rounds {
        let logged = receipts
            .iter()
            .filter(|text| text.to_string().contains(&format!(" {}", 7000 + round)))
            .count();
        assert!(
            logged == 1 || (logged == 0 && !acknowledged(orders[round].so_far())),
            "order {round}: {logged}"
        );
        assert!(
            heralds.contains(&round) || !acknowledged(posts[round].so_far()),
            "post {round} is lost"
        );
        kept += logged;
    }
    assert!(
        kept > 0 && !heralds.is_empty() && heralds.is_sorted_by(|a, b| a < b),
        "{kept} orders, {heralds:?}"
    );

    let days = assert_all_is_at_its_latest(&war);
    assert_eq!(war.rooms_of(&war.gm).len(), 2);
    // A message that was deleted just before a kill is deleted again.
    war.discord.assert_no_violations(&[10008]);
    let receipts = orders.iter().filter(|order| acknowledged(order.so_far())).count();
    println!(
        "{rounds} kills, {in_delivery} of them in a delivery: {receipts} orders acknowledged and {kept} kept, \
         {} heralds, {days} days, {} edits",
        heralds.len(),
        war.discord.statuses(EDIT).len(),
    );
}

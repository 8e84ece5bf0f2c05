//! `undo`, after any order that a button gives, in every rule set.

use gunbai::rules::Registry;
use gunbai::rules::seam::{Seat, Viewer};
use gunbai::text::plain;

use crate::property::for_seeds;
use crate::support::{War, assert_no_crash, block_on, play, table};

async fn orders(war: &War, seat: Seat) -> Vec<String> {
    let (game, _) = war.table.referee.peek(war.table.campaign().await.unwrap()).await.unwrap();
    let given = game.sight(Viewer::Seat(seat)).given();
    let mut lines: Vec<String> = given.iter().map(|given| plain(&given.text)).collect();
    lines.sort();
    lines
}

/// Plays on, and counts the orders that were undone.
async fn order_and_undo(mut war: War) -> usize {
    let (id, mut undone) = (war.table.campaign().await.unwrap(), 0);
    for _ in 0..10 {
        let (_, people) = war.table.referee.peek(id).await.unwrap();
        let (seat, who) = war.rng.choose(&people).unwrap().clone();
        let before = orders(&war, seat).await;
        war.press_any(&who).await;
        let given = orders(&war, seat).await;
        let reply = war.table.say(&who, "undo").await.unwrap();
        assert_no_crash(&war.table, "an undo");
        let (after, text) = (orders(&war, seat).await, plain(&reply.message.text));
        if reply.refused {
            assert_eq!(after, given, "{text}");
        } else if given != before && !text.contains("cannot be put back") {
            assert_eq!(after, before, "{text}");
            undone += 1;
        }
        war.run(3).await;
        if war.field("campaign", "status").await == "ended" {
            break;
        }
    }
    // An import replays the log.
    war.finish().await;
    play(&mut war.table, "channel other\ngm: /campaign import file:campaign.json").await;
    undone
}

#[test]
fn an_undo_leaves_the_orders_as_they_were_or_changes_nothing() {
    let mut undone = 0;
    for scenario in Registry::standard().infos().map(|info| &info.scenarios[0]) {
        for_seeds(1, |seed| {
            let war = async { War::start(table().await, scenario.name, "ann", seed).await };
            undone += block_on(async { order_and_undo(war.await).await });
        });
    }
    assert!(undone > 0, "no order was undone");
}

/// The answer to an undo after some play, in the true state or in another that looks the same.
async fn answer_to_undo(scenario: &str, seed: u64, swaps: bool) -> String {
    let mut war = War::start(table().await, scenario, "ann", seed).await;
    war.run(seed as usize % 12).await;
    war.press_any("ann").await;
    let id = war.table.campaign().await.unwrap();
    let (game, people) = war.table.referee.peek(id).await.unwrap();
    if swaps {
        let other = game.sight(Viewer::Seat(people[0].0)).guess(&mut war.rng);
        war.table.referee.swap(id, other.as_ref()).await.unwrap();
    }
    plain(&war.table.say("ann", "undo").await.unwrap().message.text)
}

#[test]
fn the_answer_to_an_undo_depends_on_no_secret() {
    for info in Registry::standard().infos() {
        for_seeds(2, |seed| {
            let answer = |swaps| block_on(answer_to_undo(info.scenarios[0].name, seed, swaps));
            assert_eq!(answer(false), answer(true));
        });
    }
}

#[tokio::test]
async fn what_is_kept_for_an_undo_is_bounded_and_holds_no_words() {
    let mut war = War::start(table().await, "tsuke", "Zebulon", 0).await;
    let sheet = ["move Sakai", "rest"].repeat(30).join("\n");
    for _ in 0..8 {
        assert!(!war.table.say("Zebulon", &sheet).await.unwrap().refused);
    }
    let mut db = war.table.referee.store().read().await.unwrap();
    let query = sqlx::query_scalar("SELECT desk FROM campaigns");
    let desk: String = query.fetch_one(&mut *db).await.unwrap();
    drop(db);
    assert!(desk.contains("deeds") && desk.len() < 30_000, "{} bytes", desk.len());
    assert!(!desk.contains("Zebulon") && !desk.contains("move Sakai"));
    play(&mut war.table, "Zebulon: undo").await;
    assert!(!String::from_utf8(war.finish().await).unwrap().contains("deeds"));
}

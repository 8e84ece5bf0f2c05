//! What people type, against the plain order that it means: the tables of `tests/phrases`.
//!
//! A row is a situation, a phrase and a plain order. With no plain order, the phrase must change
//! nothing. All rows are model-written. `aside.tsv` is for measuring, and not for tuning.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use gunbai::referee::{Input, Origin, Reply};
use gunbai::rules::Registry;
use gunbai::rules::seam::{MenuEntry, MenuId, Viewer};
use gunbai::terminal::Table;
use gunbai::text::plain;

use crate::property::for_seeds;
use crate::support::{War, assert_no_crash, block_on, play, root, table};

/// The scripts that come before ann's phrase, and after it.
#[derive(Clone, Default)]
pub struct Situation {
    pub before: String,
    after: String,
}

pub fn situations() -> HashMap<String, Situation> {
    let text = std::fs::read_to_string(root().join("tests/phrases/situations.txt")).unwrap();
    let mut all = HashMap::<String, Situation>::new();
    for section in text.split("\n[").skip(1) {
        let (heading, script) = section.split_once("]\n").unwrap();
        let (name, base) = heading.split_once(" < ").unwrap_or((heading, ""));
        let base = all.get(base).cloned().unwrap_or_default();
        let (before, after) = script.split_once("--\n").unwrap_or((script, &base.after));
        all.insert(
            name.to_owned(),
            Situation { before: base.before.clone() + before, after: after.to_owned() },
        );
    }
    all
}

pub async fn seated(situation: &Situation) -> Table {
    let mut table = table().await;
    play(&mut table, &situation.before).await;
    table
}

pub async fn write(table: &mut Table, text: &str) -> Reply {
    let reply =
        table.send("ann", Origin::Dm, Input::Text(text.replace("\\n", "\n"))).await.unwrap();
    assert_no_crash(table, text);
    reply
}

/// What the GM sees once the turn has been played out.
async fn outcome(mut table: Table, situation: &Situation) -> String {
    play(&mut table, &situation.after).await;
    format!("{:?}", table.say("gm", "/status").await.unwrap().message.cards)
}

async fn plain_outcome(situation: &Situation, order: &str) -> String {
    let mut table = seated(situation).await;
    if !order.is_empty() {
        play(&mut table, &format!("ann: {order}")).await;
    }
    outcome(table, situation).await
}

/// Fails if any phrase is misread, or fewer than this share of the orders are taken.
async fn check(file: &str, share: f64) {
    let text = std::fs::read_to_string(root().join("tests/phrases").join(file)).unwrap();
    let (situations, mut known) = (situations(), HashMap::new());
    // A refusal changes nothing, so its table serves again.
    let mut unused = HashMap::new();
    let (mut orders, mut missed, mut misread) = (0, Vec::new(), Vec::new());
    for row in text.lines() {
        let mut cells = row.split('\t');
        let [name, phrase, order] = [(); 3].map(|()| cells.next().unwrap_or_default());
        let situation = &situations[name];
        let mut table = match unused.remove(name) {
            Some(table) => table,
            None => seated(situation).await,
        };
        let reply = write(&mut table, phrase).await;
        let said =
            format!("{name}: {phrase}\n    {}", plain(&reply.message.text).replace('\n', " "));
        orders += usize::from(!order.is_empty());
        if reply.refused {
            missed.extend((!order.is_empty()).then_some(said));
            unused.insert(name, table);
            continue;
        }
        for order in [order, ""] {
            if let Entry::Vacant(entry) = known.entry((name, order)) {
                entry.insert(plain_outcome(situation, order).await);
            }
        }
        match outcome(table, situation).await {
            got if got == known[&(name, order)] => {}
            got if got == known[&(name, "")] => missed.push(said),
            _ => misread.push(said),
        }
    }
    let taken = orders - missed.len();
    println!("{file}: {taken} of {orders} orders taken. Not taken:\n{}", missed.join("\n"));
    assert!(misread.is_empty(), "misread:\n{}", misread.join("\n"));
    assert!(taken as f64 >= share * orders as f64, "too few were taken");
}

#[tokio::test]
async fn ordinary_orders_are_taken_and_talk_is_left_alone() {
    check("ordinary.tsv", 1.0).await;
}

#[tokio::test]
async fn words_that_change_the_meaning_are_heeded() {
    check("hard.tsv", 1.0).await;
}

/// Types labels from the cards of a war that is played by buttons, and compares each with its button.
async fn type_labels(scenario: &str, seed: u64) -> usize {
    let (mut war, mut typed) = (War::start(table().await, scenario, "ann", seed).await, 0);
    let id = war.table.campaign().await.unwrap();
    for _ in 0..10 {
        war.run(3).await;
        let (game, people) = war.table.referee.peek(id).await.unwrap();
        let awaited: Vec<_> = game.windows().into_iter().flat_map(|it| it.waits_for).collect();
        let Some(&seat) = war.rng.choose(&awaited) else { break };
        let who = &people.iter().find(|(held, _)| *held == seat).unwrap().1;
        let view = game.view_at(Viewer::Seat(seat), &MenuId::TOP);
        let orders = view.menu().into_iter().filter_map(|entry| match entry {
            MenuEntry::Order(choice) => Some(choice),
            _ => None,
        });
        let orders: Vec<_> = orders.collect();
        let Some(choice) = war.rng.choose(&orders) else { continue };
        if orders.iter().filter(|other| other.label.text == choice.label.text).count() > 1 {
            continue;
        }
        war.table.say(who, "/orders").await.unwrap();
        let label = plain(&choice.label.text);
        let said = plain(&war.table.say(who, &label).await.unwrap().message.text);
        assert_eq!(
            said,
            format!("✅ {}", plain(&view.receipt(&choice.order))),
            "{scenario}: {label}"
        );
        typed += 1;
    }
    typed
}

#[test]
fn a_typed_label_does_what_its_button_does() {
    for info in Registry::standard().infos() {
        let mut typed = 0;
        for_seeds(2, |seed| typed += block_on(type_labels(info.scenarios[0].name, seed)));
        assert!(typed > 0, "{}: no label was typed", info.name);
    }
}

#[tokio::test]
#[ignore = "a measurement, for docs/figures.md"]
async fn phrases_that_the_reader_was_not_made_for_are_mostly_taken() {
    check("aside.tsv", 0.9).await;
}

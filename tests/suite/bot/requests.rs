//! What a turn costs of the 50 requests a second that Discord allows a bot.

use std::collections::BTreeMap;

use gunbai::referee::Referee;
use gunbai::rules::Registry;
use gunbai::rules::computer::{Effort, Strength};
use gunbai::rules::dice::FastRng;
use gunbai::rules::seam::{Label, Viewer};
use gunbai::text::plain;
use serde_json::Value;

use super::*;

/// The part of them that posts may use.
const PER_SECOND: f64 = 45.0;
const TURNS: u32 = 16;
/// Of one player, in one window.
const MAX_ORDERS: usize = 8;

/// The requests that `work` and its posts bring about. Answers to interactions count against no
/// limit.
fn cost(war: &War, work: impl FnOnce()) -> Vec<String> {
    let before = war.discord.with(|world| world.log.len());
    work();
    war.settle();
    let mut lines: Vec<String> =
        war.discord.with(|world| world.log[before..].iter().map(|it| it.0.clone()).collect());
    lines.retain(|line| !line.contains("/interactions/") && !line.contains("/webhooks/"));
    lines
}

#[test]
fn a_tap_costs_nothing_and_a_close_a_few_requests_for_each_room_and_player() {
    let war = War::started();
    // A starved tap can outlast its hold, and is then sent by the outbox too.
    let tap = |town| cost(&war, || drop(accepted(war.ann.press(war.ann.dm, town))));
    assert!(["Market", "Hamlet", "Market"].into_iter().any(|town| tap(town).is_empty()));
    let typed = cost(&war, || drop(accepted(war.ann.slash(war.ann.dm, "/move to:Hamlet"))));
    assert!(typed.len() == 1 && typed[0].starts_with("PATCH"), "{typed:?}");

    let lines = cost(&war, || drop(war.gm("/gm close")));
    let sent_to = |channel: u64| {
        let here = lines.iter().filter(|line| line.contains(&format!("/channels/{channel}/")));
        here.map(|line| line.split(' ').next().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(sent_to(war.channel), ["POST", "POST", "DELETE"]);
    assert_eq!([sent_to(war.ann.dm), sent_to(war.bob.dm)], [["POST", "PATCH"]; 2]);
    assert!(lines.len() <= 7 + war.rooms_of(&war.gm).len(), "{lines:?}");
}

/// Presses the order with this label on the player's card. If that has it in another menu or page, any
/// other order stands in for it.
fn give(war: &War, user: &User, label: &Label, rng: &mut FastRng) {
    let id = |item: &Value| {
        item["value"].as_str().or(item["custom_id"].as_str()).unwrap_or_default().to_owned()
    };
    war.settle();
    let card = war.cards(user).pop();
    let controls = card.iter().flat_map(Message::controls);
    let items = controls
        .flat_map(|control| control["options"].as_array().into_iter().flatten().chain([control]));
    let orders: Vec<&Value> = items.filter(|item| id(item).contains("|o|")).collect();
    let wanted = orders.iter().find(|item| item["label"] == plain(&label.text));
    if let Some(order) = wanted.or_else(|| rng.choose(&orders)).map(|item| id(item))
        && user
            .press_where(user.dm, &order, |item| id(item) == order)
            .text()
            .contains("Are you sure?")
    {
        user.press(user.dm, "Yes");
    }
}

/// Plays a built-in scenario with a person in each seat, and gives a row of the table in
/// docs/limits.md.
fn measure(scenario: &str) -> String {
    let (war, mut rng) = (War::with(&[("GUNBAI_COMMANDS_PER_SECOND", "1000")]), FastRng::new(1));
    war.gm(&format!("/campaign create scenario:{scenario} turn:24h"));
    let (referee, id) = (
        Referee::new(war.store.clone(), Registry::standard()),
        war.number("SELECT id FROM campaigns"),
    );
    let peek = || war.runtime.block_on(referee.peek(id)).unwrap();
    let mut people = BTreeMap::new();
    for (side, role) in peek().0.lineup() {
        let user = war.server.add_member(&format!("player{}", people.len()));
        accepted(
            user.slash(war.channel, &format!("/join side:#{} role:{role} accept:true", side.0)),
        );
        people.insert(user.id.to_string(), user);
    }
    war.settle();
    let start = cost(&war, || drop(war.gm("/campaign start"))).len();

    let (mut closes, mut turns) = (Vec::new(), BTreeMap::<u32, usize>::new());
    while let (game, seated) = peek()
        && game.turn() <= TURNS
        && game.outcome().is_none()
    {
        let awaited: Vec<_> =
            game.windows().into_iter().flat_map(|window| window.waits_for).collect();
        let play = || {
            for (seat, person) in seated.iter().filter(|(seat, _)| awaited.contains(seat)) {
                for now in
                    (0..MAX_ORDERS).map(|_| peek().0).take_while(|now| now.turn() == game.turn())
                {
                    let sight = now.sight(Viewer::Seat(*seat));
                    let Some(choice) =
                        sight.think(*seat, Strength::Greedy, Effort::samples(0), &mut rng)
                    else {
                        break;
                    };
                    give(&war, &people[person], &choice.label, &mut rng);
                }
            }
        };
        let mut requests = cost(&war, play).len();
        if peek().0.turn() == game.turn() {
            let close = cost(&war, || drop(war.gm.slash(war.channel, "/gm close"))).len();
            closes.extend((game.turn() > 0).then_some(close));
            requests += close;
        }
        *turns.entry(game.turn()).or_default() += requests;
    }
    turns.remove(&0);
    assert!(!turns.is_empty() && !closes.is_empty(), "{scenario}: no turn was played");
    war.discord.assert_no_violations(&[]);
    let mean = |all: &[usize]| all.iter().sum::<usize>() as f64 / all.len() as f64;
    let (close, most) = (mean(&closes), closes.iter().max().unwrap());
    let (players, played, turn) =
        (people.len(), turns.len(), mean(&turns.into_values().collect::<Vec<_>>()));
    let carried = |seconds: f64, each: f64| (PER_SECOND * seconds / each) as usize / 10 * 10;
    let (spread, together) = (carried(15.0 * 60.0, turn), carried(60.0, close));
    format!(
        "| `{scenario}` | {players} | {played} | {start} | {close:.0} ({most}) | {turn:.0} | {spread} | {together} |"
    )
}

#[test]
#[ignore = "a measurement: cargo test --test suite requests -- --ignored --nocapture"]
fn the_requests_of_a_turn_in_each_rule_set() {
    println!("| Scenario | Players | Turns | Start | Close (most) | Turn | Spread | Together |");
    for info in Registry::standard().infos() {
        println!("{}", measure(info.scenarios[0].name));
    }
}

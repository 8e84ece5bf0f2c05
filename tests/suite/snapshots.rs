//! Each game's cards, reports and maps, as players get them. They are kept in `tests/snapshots`.
//!
//! After a change that is meant, `INSTA_UPDATE=always cargo test snapshots` writes them anew: read
//! the diff, and open the pictures.

use std::collections::BTreeSet;

use gunbai::report::{Message, transcript};
use gunbai::rules::Registry;
use gunbai::rules::computer::{Effort, MAX_ORDERS, Strength};
use gunbai::rules::dice::FastRng;
use gunbai::rules::seam::{Actor, BuiltIn, Event, Game, Record, Step, Viewer, Window};
use gunbai::terminal::{Said, Table};

use crate::support::{War, play, table};

/// How many windows close before the map is drawn.
const MIDGAME: usize = 8;

/// Each rule set's smallest scenario.
fn scenarios() -> Vec<(&'static str, &'static BuiltIn)> {
    let smallest = |all: &'static [BuiltIn]| all.iter().min_by_key(|it| it.text.len()).unwrap();
    Registry::standard().infos().map(|info| (info.name, smallest(info.scenarios))).collect()
}

fn settings() -> insta::Settings {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path("../snapshots");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings
}

/// The log's hash changes with any word in it, and says nothing of the layout.
fn without_hashes(text: &str) -> String {
    let is_hash = |word: &str| word.len() == 64 && word.chars().all(|c| c.is_ascii_hexdigit());
    let hashes = text.split(|c: char| !c.is_alphanumeric()).filter(|word| is_hash(word));
    hashes.fold(text.to_owned(), |text, hash| text.replace(hash, "HASH"))
}

fn as_shown(said: &Said) -> String {
    let controls = said.controls().into_iter().map(|(label, _)| format!("[{label}]"));
    let lines: Vec<_> = transcript(&said.message, said.at).into_iter().chain(controls).collect();
    format!("--- {}\n{}\n", said.place, lines.join("\n"))
}

async fn peek(table: &Table) -> Box<dyn Game> {
    table.referee.peek(table.campaign().await.unwrap()).await.unwrap().0
}

#[tokio::test]
async fn cards() {
    let _bound = settings().bind_to_scope();
    for (rules, scenario) in scenarios() {
        let mut table = War::start(table().await, scenario.name, "ann", 0).await.table;
        if peek(&table).await.turn() == 0 {
            play(&mut table, "gm: /gm close").await;
        }
        play(&mut table, "ann: /orders\nann: /status\ngm: /status\ngm: /gm close").await;
        let seen = table.said.iter().filter(|said| said.is_for("ann") || said.place == "to gm");
        let shown: String = seen.map(as_shown).collect();
        insta::assert_snapshot!(format!("{rules}-cards"), without_hashes(&shown));
    }
}

/// Greedy computers play until a window closes. False once the game is over.
fn play_window(game: &mut dyn Game, rng: &mut FastRng, record: &mut Record) -> bool {
    let urgent = |game: &dyn Game| {
        let window = game.windows().into_iter().min_by_key(Window::is_turn);
        window.filter(|_| game.outcome().is_none())
    };
    let Some(window) = urgent(game) else { return false };
    let mut dice = FastRng::new(rng.seed());
    let step = &mut Step::new(&mut dice, record, 24 * 60 * 60);
    for &seat in &window.waits_for {
        for _ in 0..MAX_ORDERS {
            let view = game.sight(Viewer::Seat(seat));
            let Some(choice) = view.think(seat, Strength::Greedy, Effort::samples(0), rng) else {
                break;
            };
            game.apply(Actor::Seat(seat), &choice.order, step).unwrap();
            if urgent(game).is_none_or(|now| now.id != window.id) {
                return true;
            }
        }
    }
    game.close(window.id, step);
    true
}

/// The cards that have a kind of line that no card before them had.
fn one_of_each_kind(events: Vec<Event>) -> String {
    let (mut kinds, mut shown) = (BTreeSet::new(), String::new());
    for Event { to, card } in events {
        let lines = transcript(&Message::card(card), 0);
        let kind = |line: &String| {
            let words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            words.filter(|word| word.chars().all(char::is_lowercase)).take(3).collect::<String>()
        };
        if lines.iter().filter(|line| kinds.insert(kind(line))).count() > 0 {
            shown += &format!("--- {to:?}\n{}\n", lines.join("\n"));
        }
    }
    shown
}

#[tokio::test]
async fn reports_and_maps() {
    let _bound = settings().bind_to_scope();
    for (rules, scenario) in scenarios() {
        let war = War::start(table().await, scenario.name, "ann", 0).await;
        let (mut game, mut rng, mut record) = (peek(&war.table).await, war.rng, Record::default());
        for _ in 0..MIDGAME {
            assert!(play_window(game.as_mut(), &mut rng, &mut record), "{rules} ended too soon");
        }
        let map = game.sight(Viewer::Gm).map(None).unwrap();
        insta::assert_binary_snapshot!(
            &format!("{rules}-map.svg"),
            map.svg.replace("><", ">\n<").into_bytes()
        );

        while play_window(game.as_mut(), &mut rng, &mut record) {}
        let (reports, outcome) = (one_of_each_kind(record.events), game.outcome().unwrap());
        let end = gunbai::text::plain(&format!("--- {}\n{}", outcome.how, outcome.story));
        insta::assert_snapshot!(
            format!("{rules}-reports"),
            format!("{}\n{reports}{end}", map.caption)
        );
    }
}

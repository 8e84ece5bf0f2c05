//! Damaged versions of what people type and upload: each gets an answer, and none a crash.

use gunbai::referee::{commands, line, pace::Pace};
use gunbai::rules::Registry;
use gunbai::rules::seam::{Info, Verb, Who};
use gunbai::terminal::run_line;
use gunbai::text::{decode, from_markdown, plain, unmarked};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::phrases;
use crate::property::config;
use crate::support::{War, assert_no_crash, block_on, root, table};

const JUNK: [&str; 26] = [
    "",
    " ",
    "\n",
    ":",
    ",",
    ";",
    "-",
    "->",
    "#",
    "#0",
    "=",
    "\"",
    "[",
    "]]",
    "0",
    "-1",
    "255",
    "4294967296",
    "1e9",
    "é",
    "🦀",
    "\u{FDD0}",
    r"\uFDD00\uFDD1\uFDD2",
    r"\u0000",
    "*",
    "`",
];

/// A change to one word of a text.
#[derive(Clone, Debug)]
enum Slip {
    Remove(Index),
    Replace(Index, &'static str),
    Insert(Index, &'static str),
    Copy(Index, Index),
}

fn slips() -> impl Strategy<Value = Vec<Slip>> {
    let (at, junk) = (any::<Index>, || select(&JUNK[..]));
    let slip = prop_oneof![
        at().prop_map(Slip::Remove),
        (at(), junk()).prop_map(|(at, junk)| Slip::Replace(at, junk)),
        (at(), junk()).prop_map(|(at, junk)| Slip::Insert(at, junk)),
        (at(), at()).prop_map(|(at, from)| Slip::Copy(at, from)),
    ];
    vec(slip, 1..4)
}

fn damage(text: &str, slips: &[Slip]) -> String {
    let mut words: Vec<&str> = text.split_inclusive([' ', ':', '\n', '"']).collect();
    for slip in slips {
        let len = words.len();
        match slip {
            _ if len == 0 => break,
            Slip::Remove(at) => drop(words.remove(at.index(len))),
            Slip::Replace(at, junk) => words[at.index(len)] = junk,
            Slip::Insert(at, junk) => words.insert(at.index(len), junk),
            Slip::Copy(at, from) => words[at.index(len)] = words[from.index(len)],
        }
    }
    words.concat()
}

const LINES: [&str; 4] = [
    "daily 8:30 pm Europe/London",
    "1h 30m",
    "/gm edit piece:A B field:at value:3",
    "| a | **b** |\n| - |\n[x](y) `z`",
];

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn durations_lines_and_markdown_never_panic(sample in select(&LINES[..]), slips in slips()) {
        let text = damage(sample, &slips);
        if let Ok(pace) = Pace::parse(&text) {
            prop_assert_eq!(Pace::parse(&pace.to_string()), Ok(pace));
        }
        let _ = (line::slash(&Registry::standard(), &text), from_markdown(&text), plain(&text));
    }
}

proptest! {
    #![proptest_config(config(25))]

    #[test]
    fn a_damaged_scenario_opens_or_says_why_not(slips in slips()) {
        let registry = Registry::standard();
        for scenario in registry.built_ins() {
            let text = decode(damage(scenario.text, &slips).as_bytes()).unwrap();
            match registry.open(&text) {
                Ok((header, game)) => {
                    let all = header.name + &header.about + &game.save().unwrap();
                    prop_assert!(!game.summary().is_empty() && unmarked(&all) == all);
                }
                Err(errors) => {
                    prop_assert!(!errors.is_empty());
                    prop_assert!(errors.iter().all(|error| !error.cause.is_empty()));
                }
            }
        }
    }

    #[test]
    fn a_damaged_script_line_fails_without_a_crash(slips in slips()) {
        block_on(run_damaged_script(&slips));
    }
}

async fn run_damaged_script(slips: &[Slip]) {
    let script = "gm: /campaign create file:ford.toml\ndice 1 2\ncards AS\nwait 1h\nmark\n\
                  expect campaign.turn = 0\ngm clicks Map\nexpect gm sees Ford";
    let (mut table, mut mark) = (table().await, 0);
    for line in damage(script, slips).lines() {
        let _ = run_line(&mut table, line.trim(), &mut mark).await;
        assert_no_crash(&table, line);
    }
}

#[test]
fn absurd_nesting_is_refused() {
    for (open, close) in [("[", "]"), ("{a=", "}")] {
        let text = format!(
            "name = \"x\"\nrules = \"tsuke\"\ntowns = {}1{}",
            open.repeat(100_000),
            close.repeat(100_000)
        );
        assert!(Registry::standard().open(&text).is_err());
    }
    assert!(Registry::standard().open(&format!("[{}a]", "a.".repeat(200_000))).is_err());
}

/// How to fill in one command's options, and how to damage the same as DM text.
#[derive(Clone, Debug)]
struct Filling {
    values: Vec<(bool, Index, Index)>,
    slips: Vec<Slip>,
}

impl Filling {
    fn any() -> impl Strategy<Value = Self> {
        (vec(any::<(bool, Index, Index)>(), 8), slips())
            .prop_map(|(values, slips)| Self { values, slips })
    }

    fn command(&self, path: &str, verb: &Verb, names: &[String]) -> String {
        let mut typed = format!("/{path}");
        for (param, (is_given, kind, pick)) in verb.params.iter().zip(self.values.iter().cycle()) {
            let values = [pick.get(names).as_str(), "1", "2d6", "true", *pick.get(&JUNK)];
            if param.required || *is_given {
                typed += &format!(" {}:{}", param.name, kind.get(&values));
            }
        }
        typed
    }
}

/// The commands of a rule set and of the referee that leave the campaign and its seats in place.
fn harmless_commands(info: &Info) -> Vec<(String, &'static Verb)> {
    let harmful = ["campaign end", "campaign delete", "forget-me", "leave", "concede", "gm kick"];
    let mut families = commands::families(&Registry::standard());
    families.retain(|family| family.rules.is_none_or(|own| own.name == info.name));
    let all = families
        .into_iter()
        .flat_map(|family| family.verbs.iter().map(move |verb| (family.path(verb), verb)));
    all.filter(|(path, _)| !harmful.contains(&path.as_str())).collect()
}

async fn give_every_command(scenario: &str, seed: u64, fillings: &[Filling]) {
    let mut war = War::start(table().await, scenario, "ann", seed).await;
    war.run(6).await;
    let (game, _) = war.table.referee.peek(war.table.campaign().await.unwrap()).await.unwrap();
    let names: Vec<String> = game.pieces().iter().map(|piece| plain(&piece.name)).collect();
    for ((path, verb), filling) in
        harmless_commands(game.info()).into_iter().zip(fillings.iter().cycle())
    {
        let typed = filling.command(&path, verb, &names);
        let who = if verb.who == Who::Gm { "gm" } else { "ann" };
        for typed in [damage(&typed[1..], &filling.slips), typed] {
            let message = war.table.say(who, &typed).await.unwrap().message;
            assert_no_crash(&war.table, &format!("{scenario}: {typed}"));
            assert!(!message.text.is_empty() || !message.cards.is_empty(), "{scenario}: {typed}");
        }
    }
}

proptest! {
    // Each attempt at shrinking replays whole campaigns.
    #![proptest_config(ProptestConfig { max_shrink_iters: 20, ..config(2) })]

    #[test]
    fn any_command_or_sheet_gets_an_answer_and_no_crash(
        seed in any::<u64>().no_shrink(),
        fillings in vec(Filling::any(), 1..60),
    ) {
        for scenario in Registry::standard().built_ins() {
            block_on(give_every_command(scenario.name, seed, &fillings));
        }
    }
}

proptest! {
    #![proptest_config(config(3))]

    #[test]
    fn a_damaged_phrase_gets_an_answer(
        picks in vec((any::<Index>(), any::<Index>(), slips()), 40),
        noise in "\\PC{0,80}",
    ) {
        block_on(write_damaged_phrases(&picks, &noise));
    }
}

/// Two phrases of any game are run together and damaged, in one situation of each game.
async fn write_damaged_phrases(picks: &[(Index, Index, Vec<Slip>)], noise: &str) {
    let rows = std::fs::read_to_string(root().join("tests/phrases/hard.tsv")).unwrap();
    let rows: Vec<&str> = rows.lines().filter_map(|row| row.split('\t').nth(1)).collect();
    let situations = phrases::situations();
    for name in ["tsuke-foe", "rokugan", "gor-field", "skyrim-proposed", "roses-close"] {
        let mut table = phrases::seated(&situations[name]).await;
        let damaged = picks.iter().map(|(first, second, slips)| {
            damage(&format!("{} {}", first.get(&rows), second.get(&rows)), slips)
        });
        for text in damaged.chain([noise.to_owned()]) {
            let message = phrases::write(&mut table, &text).await.message;
            assert!(!message.text.is_empty() || !message.cards.is_empty(), "{name}: {text}");
        }
    }
}

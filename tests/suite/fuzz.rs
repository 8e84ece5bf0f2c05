//! Seeded mutations of what people type and upload: each gets an answer, and none a fault.

use gunbai::referee::{commands, line, pace::Pace};
use gunbai::rules::Registry;
use gunbai::rules::dice::FastRng;
use gunbai::rules::seam::Who;
use gunbai::table::run_script;
use gunbai::text::{decode, from_markdown, plain};

use crate::support::{War, seeds, table};

const SPLINTERS: [&str; 24] = [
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
    "*",
    "`",
];

fn mutate(text: &str, rng: &mut FastRng) -> String {
    let mut parts: Vec<&str> = text.split_inclusive([' ', ':', '\n', '"']).collect();
    for _ in 0..=rng.below(3) {
        let (at, other) = (rng.below(parts.len()), rng.below(parts.len()));
        match rng.below(4) {
            _ if parts.is_empty() => break,
            0 => parts[at] = rng.choose(&SPLINTERS).unwrap(),
            1 => parts.insert(at, rng.choose(&SPLINTERS).unwrap()),
            2 => parts[at] = parts[other],
            _ => drop(parts.remove(at)),
        }
    }
    parts.concat()
}

#[test]
fn durations_lines_and_markdown_never_panic() {
    let registry = Registry::standard();
    let samples = [
        "daily 8:30 pm Europe/London",
        "1h 30m",
        "/gm edit piece:A B field:at value:3",
        "| a | **b** |\n| - |\n[x](y) `z`",
    ];
    for seed in seeds(2000) {
        let mut rng = FastRng::new(seed);
        let text = mutate(rng.clone().choose(&samples).unwrap(), &mut rng);
        if let Ok(pace) = Pace::parse(&text) {
            assert_eq!(Pace::parse(&pace.to_string()), Ok(pace));
        }
        let _ = (line::slash(&registry, &text), from_markdown(&text), plain(&text));
    }
}

#[test]
fn a_damaged_scenario_opens_or_says_why_not() {
    let registry = Registry::standard();
    for (scenario, seed) in
        registry.built_ins().flat_map(|scenario| seeds(25).map(move |seed| (scenario, seed)))
    {
        let text = decode(mutate(scenario.text, &mut FastRng::new(seed)).as_bytes()).unwrap();
        match registry.open(&text) {
            Ok((_, game)) => assert!(!game.summary().is_empty()),
            Err(faults) => {
                assert!(!faults.is_empty() && faults.iter().all(|fault| !fault.cause.is_empty()))
            }
        }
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

#[tokio::test]
async fn any_command_or_sheet_gets_an_answer_and_no_fault() {
    let registry = Registry::standard();
    let harmless = |path: &String| {
        !["campaign end", "campaign delete", "forget-me", "leave", "concede", "gm kick"]
            .contains(&path.as_str())
    };
    for (scenario, seed) in
        registry.built_ins().flat_map(|scenario| seeds(1).map(move |seed| (scenario, seed)))
    {
        let mut war = War::start(table().await, scenario.name, "ann", seed).await;
        war.run(6).await;
        let (game, _) = war.table.referee.peek(war.table.campaign().await.unwrap()).await.unwrap();
        let names: Vec<String> = game.pieces().iter().map(|piece| plain(&piece.name)).collect();
        let families = commands::families(&registry)
            .into_iter()
            .filter(|family| family.rules.is_none_or(|info| info.name == game.info().name));
        for (path, verb) in families
            .flat_map(|family| family.verbs.iter().map(move |verb| (family.path(verb), verb)))
            .filter(|(path, _)| harmless(path))
        {
            let mut typed = format!("/{path}");
            for param in verb.params {
                let values = [
                    war.rng.choose(&names).unwrap(),
                    "1",
                    "2d6",
                    "true",
                    war.rng.choose(&SPLINTERS).unwrap(),
                ];
                if param.required || war.rng.chance(0.5) {
                    typed += &format!(" {}:{}", param.name, war.rng.choose(&values).unwrap());
                }
            }
            let who = if verb.who == Who::Gm { "gm" } else { "ann" };
            for typed in [mutate(&typed[1..], &mut war.rng), typed] {
                let reply = war.table.say(who, &typed).await.unwrap();
                assert!(
                    !reply.message.text.contains("The bot has a fault"),
                    "{}: {typed}",
                    scenario.name
                );
                assert!(
                    !reply.message.text.is_empty() || !reply.message.cards.is_empty(),
                    "{}: {typed}",
                    scenario.name
                );
            }
        }
    }
}

#[tokio::test]
async fn a_damaged_script_fails_at_one_of_its_lines() {
    let script = "gm: /campaign create file:ford.toml\ndice 1 2\ncards AS\nwait 1h\nmark\nexpect campaign.turn = 0\ngm clicks Map\nexpect gm sees Ford";
    for seed in seeds(30) {
        let damaged = mutate(script, &mut FastRng::new(seed));
        if let Err(error) = run_script(&mut table().await, &damaged, async |_, _| {}).await {
            assert!(
                (1..=damaged.lines().count()).contains(&error.line)
                    && !error.what.contains("has a fault"),
                "{damaged}"
            );
        }
    }
}

//! How long the referee takes over DM text: an ordinary order, and the costliest messages of 2,000
//! characters that have been found, in the built-in scenarios and in the largest.

#[path = "worst/cases/mod.rs"]
mod cases;

use std::time::{Duration, Instant};

use gunbai::referee::{Input, Origin};
use gunbai::rules::Registry;
use gunbai::terminal::{SCRIPT_START, Table, run_script};
use gunbai::text::plain;

const LENGTH: usize = 2_000;
const RUNS: usize = 5;

/// Each ends in a question mark, so that no run changes the game.
fn messages(names: &[String]) -> Vec<(&'static str, String)> {
    let filled = |each: &dyn Fn(&str) -> String| {
        let text = names.iter().cycle().flat_map(|name| each(name).chars().collect::<Vec<_>>());
        text.take(LENGTH - 1).chain(['?']).collect()
    };
    let first_word = |name: &str| name.split(' ').next().unwrap_or_default().to_owned();
    vec![
        ("courtesies", filled(&|_| "please now then and 1, ".to_owned())),
        ("names", filled(&|name| format!("{name} "))),
        ("parts of names", filled(&|name| format!("{} and ", first_word(name)))),
        ("orders", filled(&|name| format!("move to {name}, attack {name}, "))),
        ("slips", filled(&|name| format!("mvoe to {name}x? atack {name}x? "))),
        ("bare verbs", filled(&|_| "move? attack? ".to_owned())),
        (
            "prose",
            filled(&|name| format!("We ride through the rain to {name} and think of home? ")),
        ),
    ]
}

async fn median(table: &mut Table, who: &str, text: &str) -> Duration {
    let mut times = Vec::new();
    for _ in 0..RUNS {
        let request = table.request(who, Origin::Dm, Input::Text(text.to_owned()));
        let began = Instant::now();
        table.referee.handle(request).await;
        times.push(began.elapsed());
    }
    times.sort();
    times[RUNS / 2]
}

async fn measure(name: &str, mut table: Table) -> anyhow::Result<()> {
    let (game, people) = table.referee.peek(table.campaign().await?).await?;
    let awaited = game.windows().into_iter().flat_map(|window| window.waits_for).next();
    let Some((_, who)) = people.iter().find(|(seat, _)| Some(*seat) == awaited) else {
        return Ok(());
    };
    let names: Vec<String> = game.pieces().iter().rev().map(|piece| plain(&piece.name)).collect();
    let short = median(&mut table, who, &format!("shall I go to {}?", names[0])).await;
    let mut worst = (Duration::ZERO, "");
    for (kind, text) in messages(&names) {
        worst = worst.max((median(&mut table, who, &text).await, kind));
    }
    println!(
        "{name:24} one order {short:>9.1?}   2,000 characters {:>9.1?} ({})",
        worst.0, worst.1
    );
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let new_table = || Table::new(Registry::standard(), SCRIPT_START, 0);
    for scenario in Registry::standard().built_ins() {
        let mut table = new_table().await?;
        table.say("gm", &format!("/campaign create scenario:{}", scenario.name)).await?;
        let (game, _) = table.referee.peek(table.campaign().await?).await?;
        for (number, (side, role)) in game.lineup().into_iter().enumerate() {
            table
                .say(
                    &format!("p{number}"),
                    &format!("/join side:#{} role:{role} accept:true", side.0),
                )
                .await?;
        }
        for command in ["/campaign start", "/gm close"] {
            table.say("gm", command).await?;
        }
        measure(scenario.name, table).await?;
    }
    for case in cases::all() {
        let Some((joins, _)) = case.script.split_once("gm: /campaign start") else { continue };
        let mut table = new_table().await?;
        table.files.insert("war.toml".to_owned(), case.scenario.into_bytes());
        let script = format!("gm: /campaign create file:war.toml\n{joins}gm: /campaign start");
        run_script(&mut table, &script, async |_, _| {}).await?;
        measure(case.name, table).await?;
    }
    Ok(())
}

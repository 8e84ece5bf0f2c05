//! The worst legal input of each rule set, and what it costs another guild. It runs the real binary on
//! SQLite, against the tests' loopback Discord.
//!
//! `cargo bench --bench worst -- [NAME]... [--copies N] [--write FOLDER]`

mod cases;
mod culprit;
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../../tests/suite/loopback/mod.rs"]
mod loopback;
mod neighbour;
#[allow(dead_code, reason = "the load benchmark uses the rest")]
#[path = "../load/usage.rs"]
mod usage;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Parser;

use cases::Case;
use culprit::Culprit;
use loopback::{Bot, Discord};
use neighbour::Neighbour;

/// What no guild may cost another.
const MAX_RECEIPT: Duration = Duration::from_secs(1);
const MAX_POST: Duration = Duration::from_secs(5);
const MAX_MEGABYTES: f64 = 300.0;

#[derive(Parser)]
struct Args {
    /// Runs only the cases whose names start so.
    names: Vec<String>,
    /// How many campaigns of the case the guild plays at once.
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..=50))]
    copies: u32,
    /// Writes each case to this folder as a scenario and a play script, and measures nothing.
    #[arg(long)]
    write: Option<PathBuf>,
    /// Passed by `cargo bench`, and not by `cargo test`, under which nothing is measured.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    if !std::env::args().any(|arg| arg == "--bench") {
        return Ok(());
    }
    let args = Args::parse();
    let is_wanted = |name: &str| {
        args.names.is_empty() || args.names.iter().any(|start| name.starts_with(start))
    };
    let cases: Vec<Case> = cases::all().into_iter().filter(|case| is_wanted(case.name)).collect();
    if let Some(folder) = &args.write {
        return cases.iter().try_for_each(|case| write(case, folder));
    }
    println!("{} cores", std::thread::available_parallelism()?);
    println!(
        "| Case | Its longest answer | Another's longest receipt | Its latest post | Most resident |"
    );
    let mut holds = true;
    for case in &cases {
        holds &= measure(case.name, |culprit| culprit.play(case, args.copies))?;
    }
    if is_wanted("fifty-campaigns") {
        holds &= measure("fifty-campaigns", Culprit::run_fifty_fast_campaigns)?;
    }
    ensure!(holds, "a guild has cost another more than it may");
    Ok(())
}

fn write(case: &Case, folder: &Path) -> Result<()> {
    let name = case.name;
    std::fs::write(folder.join(format!("{name}.toml")), &case.scenario)?;
    let script = format!("gm: /campaign create file:{name}.toml turn:1h\n{}", case.script);
    Ok(std::fs::write(folder.join(format!("{name}.play")), script)?)
}

/// Has one guild do its worst, which gives its own longest wait, while another plays. Says whether
/// that one was spared.
fn measure(name: &str, worst: impl FnOnce(&Culprit) -> Result<Duration>) -> Result<bool> {
    let (discord, folder) = (Discord::start(), tempfile::tempdir()?);
    let (culprit, home) = (Culprit::new(&discord), discord.server());
    let bot = Bot::start(&discord, folder.path(), &[("GUNBAI_COMMANDS_PER_SECOND", "1000")]);
    let neighbour = Neighbour::start(&discord, &home, &folder.path().join("gunbai.db"))?;
    let (own, waits) = neighbour.play_during(|| worst(&culprit))?;
    let (own, megabytes) = (own?, usage::peak_megabytes(&bot)?);
    let holds = waits.receipt < MAX_RECEIPT && waits.post < MAX_POST && megabytes < MAX_MEGABYTES;
    let [own, receipt, post] = [own, waits.receipt, waits.post].map(|time| time.as_secs_f64());
    let verdict = if holds { "" } else { " TOO MUCH" };
    println!(
        "| `{name}` | {own:.2} s | {receipt:.2} s | {post:.2} s | {megabytes:.0} MB |{verdict}"
    );
    Ok(holds)
}

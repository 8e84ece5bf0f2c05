//! Measures the real binary under load, on SQLite with full durability, against the tests' loopback
//! Discord.
//!
//! `cargo bench --bench load -- [PART]... [--scenario NAME]... [--players N] [--campaigns N]
//! [--seconds N] [--python PATH]`

mod gauges;
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../../tests/suite/loopback/mod.rs"]
mod loopback;
mod model;
mod realm;
mod relay;
mod usage;

use std::fmt::Display;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Parser, ValueEnum};
use gunbai::rules::Registry;
use gunbai::store::{Millis, Store, campaigns};

use gauges::{ORDERS_A_SECOND, receipts};
use loopback::World;
use model::Model;
use realm::{Realm, now};
use relay::Runner;
use usage::{cpu_seconds, peak_megabytes};

/// The campaigns of a small bot.
const FEW: usize = 100;
/// From setting a deadline until it falls, in which the bot must start.
const LEAD: Millis = 4000;

#[derive(Parser)]
struct Args {
    /// The parts to run; all of them, if none is named.
    parts: Vec<Part>,
    /// The built-in scenarios whose deadlines fall; by default each rule set's first.
    #[arg(long, value_delimiter = ',')]
    scenario: Vec<String>,
    /// The most players in each of those campaigns.
    #[arg(long, default_value_t = 4)]
    players: usize,
    /// In place of 10,000 live campaigns, and of 1,000 with one deadline.
    #[arg(long, value_parser = clap::value_parser!(u32).range(30..))]
    campaigns: Option<u32>,
    /// How long orders are sent to each bot, and how long one is left idle.
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..3600))]
    seconds: u32,
    /// A Python that has discord.py.
    #[arg(long, default_value = "python3")]
    python: String,
    /// The bot to compare with. It must obey DISCORD_API_URL, and answer /ping with "pong".
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/load/baseline.py"))]
    baseline: PathBuf,
    /// Other builds of gunbai, whose receipts are timed beside this one's.
    #[arg(long, value_delimiter = ',')]
    against: Vec<PathBuf>,
    /// Passed by `cargo bench`, and not by `cargo test`, under which nothing is measured.
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// Receipts on turn 3 and on turn 300, beside a bot that does nothing.
    Receipts,
    /// The start, idling, receipts and memory with 10,000 live campaigns.
    Crowd,
    /// 1,000 campaigns with one deadline, while orders go on.
    Deadline,
}

fn main() -> Result<()> {
    if !std::env::args().any(|arg| arg == "--bench") {
        return Ok(());
    }
    let args = Args::parse();
    println!("{} cores", std::thread::available_parallelism()?);
    let young = Model::tsuke_on(3)?;
    for part in Part::value_variants()
        .iter()
        .filter(|part| args.parts.is_empty() || args.parts.contains(part))
    {
        match part {
            Part::Receipts => few(&young, &args)?,
            Part::Crowd => crowd(&young, &args)?,
            Part::Deadline => deadlines(&young, &args)?,
        }
    }
    Ok(())
}

fn report(what: &str, met: bool, figures: impl Display) {
    println!("{what:<13}{:<8}{figures}", if met { "met" } else { "MISSED" });
}

fn note(what: &str, figures: impl Display) {
    println!("{what:<21}{figures}");
}

fn report_tail(what: &str, runner: &Runner) {
    report(what, runner.times.millis(0.99) < 25.0, runner);
}

/// Of two bots that are alike.
fn usual_median([first, twin]: [&Runner; 2]) -> f64 {
    first.median().midpoint(twin.median())
}

/// The twins show how much of a difference is chance.
fn report_cost(what: &str, runner: &Runner, twins: [&Runner; 2]) {
    let percent = |millis: f64| millis / usual_median(twins) * 100.0;
    let more = percent(runner.median() - usual_median(twins));
    let chance = percent((twins[0].median() - twins[1].median()).abs());
    note(
        what,
        format!(
            "{more:+.1}% on two bots with {FEW} campaigns on turn 3, which differ by {chance:.1}%"
        ),
    );
}

fn few(young: &Model, args: &Args) -> Result<()> {
    println!(
        "\nReceipts at {ORDERS_A_SECOND} orders a second, in {FEW} campaigns (goal: p99 under 25 ms)"
    );
    let (mut old, mut disk) = (Runner::copies(&Model::tsuke_on(300)?, FEW)?, Runner::disk()?);
    let (mut first, mut twin) = (Runner::copies(young, FEW)?, Runner::copies(young, FEW)?);
    let mut baseline = Runner::baseline(&args.python, &args.baseline, young, FEW);
    let others = args.against.iter().map(|binary| Runner::copies_under(binary, young, FEW));
    let mut others = others.collect::<Result<Vec<_>>>()?;
    let mut all = vec![&mut disk, &mut first, &mut old, &mut twin];
    all.extend(others.iter_mut().chain(baseline.as_mut()));
    relay::run(&mut all, args.seconds)?;

    note("fsync alone", &disk);
    report_tail("turn 3", &first);
    report_tail("its twin", &twin);
    report_tail("turn 300", &old);
    report_cost("cost of age", &old, [&first, &twin]);
    for (binary, other) in args.against.iter().zip(&others) {
        note(&binary.file_name().unwrap_or_default().to_string_lossy(), other);
    }
    match baseline {
        Ok(baseline) => {
            let ratio = usual_median([&first, &twin]) / baseline.median();
            note("discord.py", &baseline);
            report("against it", ratio <= 2.0, format!("{ratio:.2} times its median (goal: 2)"));
        }
        Err(error) => note("discord.py", format!("LEFT OUT, since {error:#}")),
    }
    Ok(())
}

fn crowd(model: &Model, args: &Args) -> Result<()> {
    let (realm, count) = (Realm::new()?, args.campaigns.unwrap_or(10_000));
    println!(
        "\n{count} live campaigns (goals: a start under 2 s, under 1% of a core when idle, 100 MB resident)"
    );
    let wars = realm.copy(model, count as usize)?;
    note(
        "database",
        format!("{} MB", realm.folder.path().join("gunbai.db").metadata()?.len() / 1_000_000),
    );
    realm.discord.with(World::write_out_guilds);
    let launched = Instant::now();
    let bot = realm.start();
    receipts(&wars, 0..1)?;
    let start = launched.elapsed().as_secs_f64();
    report("start", start < 2.0, format!("{start:.2} s to the first receipt"));

    // It is still comparing each guild's rooms with its records.
    std::thread::sleep(Duration::from_secs(3));
    let before = cpu_seconds(&bot)?;
    std::thread::sleep(Duration::from_secs(args.seconds.into()));
    let idle = (cpu_seconds(&bot)? - before) * 100.0 / f64::from(args.seconds);
    report("idle", idle < 1.0, format!("{idle:.1}% of a core"));

    let (mut many, mut disk) = (Runner::gunbai(realm, bot, wars), Runner::disk()?);
    let (mut first, mut twin) = (Runner::copies(model, FEW)?, Runner::copies(model, FEW)?);
    relay::run(&mut [&mut disk, &mut first, &mut many, &mut twin], args.seconds)?;
    note("fsync alone", &disk);
    report_tail("receipts", &many);
    note(&format!("in {FEW}"), &first);
    report_cost("cost of size", &many, [&first, &twin]);
    let peak = peak_megabytes(many.bot.as_ref().context("no bot")?)?;
    report("memory", peak < 100.0, format!("{peak:.0} MB resident at most"));
    Ok(())
}

fn deadlines(bystander: &Model, args: &Args) -> Result<()> {
    let count = args.campaigns.unwrap_or(1000) as usize;
    println!(
        "\n{count} campaigns with one deadline (goals: all committed in 2 s, others' receipts in 3 s)"
    );
    let mut scenarios: Vec<&str> = args.scenario.iter().map(String::as_str).collect();
    if scenarios.is_empty() {
        scenarios.extend(
            Registry::standard().infos().filter_map(|info| Some(info.scenarios.first()?.name)),
        );
    }
    for scenario in scenarios {
        let (realm, model) = (Realm::new()?, Model::of(scenario, args.players)?);
        let (due, others, deadline) =
            (realm.copy(&model, count)?, realm.copy(bystander, FEW)?, now() + LEAD);
        realm.with_store(async |store| realm::set_deadline(store, &due, deadline).await)?;
        let bot = realm.start();
        ensure!(now() < deadline - 500, "the bot was not ready before the deadline");
        std::thread::sleep(Duration::from_millis((deadline - 500 - now()).max(0) as u64));
        let (closed, times) = std::thread::scope(|scope| {
            let orders = scope.spawn(|| receipts(&others, 0..3 * ORDERS_A_SECOND));
            (
                realm.with_store(async |store| all_closed(store, count, deadline).await),
                orders.join(),
            )
        });
        let (closed, times) = (closed?, times.map_err(|_| anyhow!("an order got no answer"))??);
        let (players, peak) = (model.people.len() - 1, peak_megabytes(&bot)?);
        let figures = format!("{players} players, {closed} ms, {peak:.0} MB; receipts: {times}");
        report(scenario, closed < 2000 && times.millis(1.0) < 3000.0, figures);
    }
    Ok(())
}

/// How long after the deadline another process can see the last close.
async fn all_closed(store: &Store, count: usize, deadline: Millis) -> Result<Millis> {
    let mut db = store.read().await?;
    let last_entry = "SELECT COALESCE(MAX(rowid), 0) FROM entries";
    let before: i64 = sqlx::query_scalar(last_entry).fetch_one(&mut *db).await?;
    while campaigns::next_due(&mut db).await?.is_some_and(|due| due <= deadline) {
        ensure!(now() < deadline + 20_000, "the campaigns are not closed after 20 s");
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    let took = now() - deadline;
    // A campaign that has faulted or been given more time is no longer due either.
    let closes = "SELECT COUNT(DISTINCT campaign) FROM entries WHERE rowid > $1 AND body LIKE '%\"by_gm\":false%'";
    let closed: i64 = sqlx::query_scalar(closes).bind(before).fetch_one(&mut *db).await?;
    ensure!(closed == count as i64, "only {closed} campaigns have logged a close");
    Ok(took)
}

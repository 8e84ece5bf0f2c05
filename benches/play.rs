//! Measures the computer players, the fairness of each built-in scenario, and the time to paint its
//! map.
//!
//! `cargo bench --bench play -- [PART]... [--scenario NAME]... [--games N] [--samples N] [--seed
//! N]`

use std::time::Instant;

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};
use gunbai::cli::simulate::{SAMPLES, Tally, Trial};
use gunbai::rules::Registry;
use gunbai::rules::computer::{Effort, MAX_ORDERS, Strength, sides_of};
use gunbai::rules::dice::FastRng;
use gunbai::rules::seam::{Actor, Game, Joining, Refusal, Seat, Step, Viewer, Window};

#[derive(Parser)]
struct Args {
    /// The parts to run; all of them, if none is named.
    parts: Vec<Part>,
    /// Only these built-in scenarios.
    #[arg(long, value_delimiter = ',')]
    scenario: Vec<String>,
    /// Games for each figure, in place of each part's own number.
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Hidden states that `search` samples for an order.
    #[arg(long, default_value_t = SAMPLES)]
    samples: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Passed by `cargo bench`, and not by `cargo test`, under which nothing is measured.
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// Draws and paints a map in mid-game.
    Maps,
    /// Orders a second in random play, on one core.
    Speed,
    /// Whether every random game ends.
    Endings,
    /// Greedy against random, two sides, swapped.
    Greedy,
    /// Wins by side among greedy players.
    Fairness,
    /// Search against greedy, two sides, swapped.
    Search,
}

impl Part {
    fn heading(self) -> &'static str {
        match self {
            Self::Maps => {
                "Drawing and painting the GM's map after 5 rounds, median of 15 (goal: under 100 ms)"
            }
            Self::Speed => "Random play on one core (goal for tsuke: 150,000 orders a second)",
            Self::Endings => "Random games that end (goal: all)",
            Self::Greedy => {
                "Greedy's wins against random, two sides, swapped, with 95% interval (goal: 90%)"
            }
            Self::Fairness => {
                "Wins among greedy players (goal: 40 to 60% of two sides, else half to twice a share)"
            }
            Self::Search => {
                "Search's wins against greedy, two sides, swapped, with 95% interval (goal: 60%)"
            }
        }
    }
}

fn main() -> Result<()> {
    if !std::env::args().any(|arg| arg == "--bench") {
        return Ok(());
    }
    let args = Args::parse();
    let registry = Registry::standard();
    let mut scenarios =
        args.scenario.iter().map(|name| registry.built_in(name)).collect::<Result<Vec<_>, _>>()?;
    if scenarios.is_empty() {
        scenarios.extend(registry.built_ins());
    }
    println!(
        "Seed {}, {} cores, search with {} samples",
        args.seed,
        rayon::current_num_threads(),
        args.samples
    );
    for part in Part::value_variants()
        .iter()
        .filter(|part| args.parts.is_empty() || args.parts.contains(part))
    {
        println!("\n{}", part.heading());
        for scenario in &scenarios {
            let (_, lobby) = registry.open(scenario.text).map_err(Refusal::Faults)?;
            let (met, figures) = measure(*part, &*lobby, &args).context(scenario.name)?;
            println!(
                "{:<13}{:<8}{figures}",
                scenario.name,
                met.map_or("", |met| if met { "met" } else { "MISSED" })
            );
        }
    }
    Ok(())
}

/// Whether the goal was met, if there is one, and the figures.
type Finding = (Option<bool>, String);

fn measure(part: Part, lobby: &dyn Game, args: &Args) -> Result<Finding> {
    let trial = |players: &[Strength], games: u64| Trial {
        games: args.games.unwrap_or(games),
        seed: args.seed,
        sides: sides_of(&lobby.lineup()),
        at_once: (players.len() == 2).then_some(2),
        players: players.to_vec(),
        swap: true,
        samples: args.samples,
    };
    let play = |players: &[Strength], games: u64| trial(players, games).play(lobby, || ());
    Ok(match part {
        Part::Maps => maps(lobby, args.seed)?,
        Part::Speed => {
            let (one_core, trial) = (
                rayon::ThreadPoolBuilder::new().num_threads(1).build()?,
                trial(&[Strength::Random], 200),
            );
            let tally = one_core.install(|| trial.play(lobby, || ()))?;
            let speed = tally.orders_per_core_second();
            let met = (lobby.info().name == "tsuke").then_some(speed >= 150_000.0);
            (
                met,
                format!(
                    "{speed:.0} orders a second; {} orders in {} games",
                    tally.orders, tally.games
                ),
            )
        }
        Part::Endings => {
            let tally = play(&[Strength::Random], 1000)?;
            let longest = tally.length(100).unwrap_or(0);
            (
                Some(tally.finished == tally.games),
                format!("{} of {}; at most {longest} rounds", tally.finished, tally.games),
            )
        }
        Part::Greedy => {
            duel(&play(&[Strength::Greedy, Strength::Random], 400)?, Strength::Greedy, 0.9)
        }
        Part::Fairness => fairness(&play(&[Strength::Greedy], 1000)?, lobby),
        Part::Search => {
            duel(&play(&[Strength::Search, Strength::Greedy], 100)?, Strength::Search, 0.6)
        }
    })
}

/// A draw counts against the stronger player.
fn duel(tally: &Tally, stronger: Strength, goal: f64) -> Finding {
    let score = tally.strengths.get(stronger.name()).copied().unwrap_or_default();
    let seconds = tally.busy.as_secs_f64();
    (
        Some(score.share() >= goal),
        format!(
            "{score} of {} games, {} drawn; {seconds:.1} core seconds",
            tally.games, tally.draws
        ),
    )
}

fn fairness(tally: &Tally, lobby: &dyn Game) -> Finding {
    let even = 1.0 / tally.sides.len() as f64;
    let fair = if tally.sides.len() == 2 { 0.4..=0.6 } else { even / 2.0..=even * 2.0 };
    let median = tally.length(50).unwrap_or(0);
    let mut lines = vec![format!(
        "{} games, {} drawn, {} shared; median {median} rounds",
        tally.games, tally.draws, tally.shared
    )];
    let sides = lobby.sides();
    lines.extend(
        tally.sides.iter().map(|(side, score)| format!("{:<16}{score}", sides[side.index()].name)),
    );
    lines.extend(tally.endings.iter().map(|(how, games)| format!("{games:>5} {how}")));
    (
        Some(tally.sides.values().all(|score| fair.contains(&score.share()))),
        lines.join(&format!("\n{:21}", "")),
    )
}

fn maps(lobby: &dyn Game, seed: u64) -> Result<Finding> {
    let sight = mid_game(lobby, seed)?.sight(Viewer::Gm);
    let (mut times, mut bytes) = (Vec::new(), 0);
    for _ in 0..15 {
        let began = Instant::now();
        bytes = gunbai::paint::png(&sight.map(None)?)?.len();
        times.push(began.elapsed().as_secs_f64() * 1000.0);
    }
    let first = times[0];
    times.sort_by(f64::total_cmp);
    let median = times[times.len() / 2];
    Ok((
        Some(median < 100.0),
        format!("{median:.1} ms (the first {first:.1} ms); {} KiB", bytes / 1024),
    ))
}

/// Greedy players' game after five rounds, when there is something on the map.
fn mid_game(lobby: &dyn Game, seed: u64) -> Result<Box<dyn Game>> {
    let (mut game, mut rng, mut dice) = (lobby.copy(), FastRng::new(seed), FastRng::new(!seed));
    let step = &mut Step::unwatched(&mut dice);
    for ((side, role), seat) in lobby.lineup().into_iter().zip(0..) {
        game.join(
            Seat(seat),
            &Joining { side, role: role.into(), player: format!("Player {seat}"), name: None },
            step,
        )?;
    }
    game.start(step)?;
    let urgent = |game: &dyn Game| game.windows().into_iter().min_by_key(Window::is_turn);
    'windows: while let Some(window) =
        urgent(&*game).filter(|_| game.round() <= 5 && game.outcome().is_none())
    {
        for &seat in &window.waits_for {
            for _ in 0..MAX_ORDERS {
                let sight = game.sight(Viewer::Seat(seat));
                let Some(choice) =
                    sight.think(seat, Strength::Greedy, Effort::samples(0), &mut rng)
                else {
                    break;
                };
                game.apply(Actor::Seat(seat), &choice.order, step)?;
                if urgent(&*game).is_none_or(|now| now.id != window.id) {
                    continue 'windows;
                }
            }
        }
        game.close(window.id, step);
    }
    Ok(game)
}

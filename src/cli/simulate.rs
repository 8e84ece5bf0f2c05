//! `gunbai simulate`: computers play whole games, to show whether a scenario is fair.

mod summary;
mod tally;
#[cfg(test)]
mod tests;
mod trial;

use std::io::{ErrorKind, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use summary::Summary;
pub use tally::{Score, Tally};
pub use trial::Trial;

use crate::referee::bundle::{Bundle, judged};
use crate::rules::Registry;
use crate::rules::computer::{Strength, sides_of};
use crate::rules::seam::{Game, Refusal, SideId};
use crate::text::{self, names};

/// The default of `--samples`.
pub const SAMPLES: u32 = 12;

#[derive(Debug, clap::Args)]
pub struct SimulateArgs {
    /// A built-in scenario, or the path of a scenario file or zip
    #[arg(long, value_name = "NAME")]
    scenario: String,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    games: u64,
    /// The same seed gives the same games, on any number of cores
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// random, greedy or search; several are dealt to the sides in turn
    #[arg(long, value_name = "A,B", value_delimiter = ',', default_value = "greedy", value_parser = strength)]
    players: Vec<Strength>,
    /// Move the players on by one side in each game, to compare strengths fairly
    #[arg(long)]
    swap: bool,
    /// The sides that play, in the order that players are dealt [default: the scenario's own]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    sides: Vec<String>,
    /// Draw only this many of the sides for each game
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..))]
    at_once: Option<u8>,
    /// Set one of the rule set's options; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    option: Vec<(String, String)>,
    /// Hidden states that search samples for each order; more is stronger and slower
    #[arg(long, value_name = "N", default_value_t = SAMPLES, value_parser = clap::value_parser!(u32).range(2..=100_000))]
    samples: u32,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

fn strength(typed: &str) -> Result<Strength, names::NameError> {
    names::find("player", typed, Strength::ALL.map(|strength| (strength.name(), strength)))
}

fn setting(typed: &str) -> Result<(String, String), &'static str> {
    let (name, value) = typed.split_once('=').ok_or("Write it as name=value.")?;
    Ok((name.to_owned(), value.to_owned()))
}

pub fn run(args: &SimulateArgs) -> Result<()> {
    let summary = simulate(args)?;
    let report = if args.json { format!("{:#}\n", summary.json()) } else { summary.to_string() };
    match std::io::stdout().write_all(report.as_bytes()) {
        // Whoever reads it has had enough.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}

fn simulate(args: &SimulateArgs) -> Result<Summary> {
    let (scenario, mut lobby) = open(&args.scenario)?;
    for (typed, value) in &args.option {
        let name = names::find(
            "option",
            typed,
            lobby.options().into_iter().map(|(name, _)| (name.clone(), name)),
        )?;
        lobby.set_option(&name, value)?;
    }
    let trial = trial(args, &*lobby)?;

    // The bar hides itself unless stderr is a terminal.
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
    let bar = ProgressBar::new(args.games).with_style(style);
    bar.enable_steady_tick(Duration::from_millis(250));
    let began = Instant::now();
    let tally = trial.play(&*lobby, || bar.inc(1));
    let seconds = began.elapsed().as_secs_f64();
    bar.finish_and_clear();
    Ok(Summary {
        scenario,
        names: lobby.sides().iter().map(|side| text::plain(&side.name)).collect(),
        turn_word: lobby.info().turn_word.to_lowercase(),
        tally: tally.context("Computers cannot start this game")?,
        trial,
        seconds,
    })
}

/// The scenario's name and its lobby.
fn open(typed: &str) -> Result<(String, Box<dyn Game>)> {
    let registry = Registry::standard();
    let path = Path::new(typed);
    let is_built_in = registry.built_ins().any(|scenario| scenario.name == typed);
    let Bundle { text, faults, .. } =
        if !is_built_in && (path.is_file() || typed.contains(['.', '/', '\\'])) {
            super::read_bundle(path)?
        } else {
            Bundle { text: registry.built_in(typed)?.text.to_owned(), ..Bundle::default() }
        };
    let (header, lobby) = judged(registry.open(&text), faults).map_err(Refusal::Faults)?;
    Ok((header.name, lobby))
}

fn trial(args: &SimulateArgs, lobby: &dyn Game) -> Result<Trial> {
    let known = lobby.sides();
    let mut sides = Vec::new();
    for typed in &args.sides {
        let spellings = known.iter().zip(0..=u8::MAX).flat_map(|(side, id)| {
            side.aliases
                .iter()
                .copied()
                .chain([side.name.as_str()])
                .map(move |name| (name, SideId(id)))
        });
        let side = names::find("side", typed, spellings)?;
        if sides.contains(&side) {
            bail!("--sides names {} twice. Name each side once.", known[side.index()].name);
        }
        sides.push(side);
    }
    match sides.len() {
        0 => sides = sides_of(&lobby.lineup()),
        1 => bail!(
            "A war needs two sides. Name at least two after --sides, with commas between them."
        ),
        _ => {}
    }
    let playing = args.at_once.map_or(sides.len(), usize::from);
    if playing > sides.len() {
        bail!("--at-once is {playing}, but there are only {} sides to draw from.", sides.len());
    }
    if args.players.len() > playing && !args.swap {
        bail!(
            "--players names {}, but only {playing} sides play. Name fewer, or add --swap.",
            args.players.len()
        );
    }
    Ok(Trial {
        games: args.games,
        seed: args.seed,
        sides,
        at_once: args.at_once.map(usize::from),
        players: args.players.clone(),
        swap: args.swap,
        samples: args.samples,
    })
}

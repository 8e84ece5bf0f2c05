//! `gunbai check`.

use std::path::{Path, PathBuf};

use anyhow::anyhow;

use crate::referee::Schedule;
use crate::report::{Message, transcript};
use crate::rules::Registry;
use crate::rules::seam::{Card, Diagnostic};
use crate::terminal::say;

#[derive(clap::Args)]
pub struct CheckArgs {
    /// A scenario in TOML, or an army list
    file: PathBuf,
    /// The scenario that a list is for: a built-in name, or a file
    #[arg(long)]
    scenario: Option<String>,
}

pub fn run(args: &CheckArgs) -> anyhow::Result<()> {
    let (registry, text) = (Registry::standard(), super::read_text(&args.file)?);
    let checked = match &args.scenario {
        None if is_scenario(&args.file, &text) => scenario(&registry, &text),
        _ => {
            let scenarios = match args.scenario.as_deref() {
                Some(file) if Path::new(file).is_file() => vec![super::read_text(Path::new(file))?],
                Some(name) => vec![registry.built_in(name)?.text.to_owned()],
                None => registry.built_ins().map(|scenario| scenario.text.to_owned()).collect(),
            };
            let mut games = Vec::new();
            for text in scenarios {
                games.push(
                    registry
                        .open(&text)
                        .map_err(|errors| report(Path::new("the scenario"), &errors))?
                        .1,
                );
            }
            games
                .iter()
                .find_map(|game| game.check_file(&text))
                .ok_or_else(|| anyhow!("That scenario takes no lists."))?
        }
    };
    let card = checked.map_err(|errors| report(&args.file, &errors))?;
    transcript(&Message::card(card), 0).iter().for_each(|line| say(line.trim_start_matches("| ")));
    Ok(())
}

/// By its ending, or else by whether it has a line that only a scenario would.
fn is_scenario(path: &Path, text: &str) -> bool {
    let is_key = |line: &str| {
        line.split_once('=').is_some_and(|(key, _)| ["rules", "name"].contains(&key.trim()))
    };
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
        || text.lines().any(is_key)
}

fn scenario(registry: &Registry, text: &str) -> Result<Card, Vec<Diagnostic>> {
    let (header, game) = registry.open(text)?;
    let pace = Schedule::parse(header.options.turn.as_deref().unwrap_or(game.info().default_turn))
        .map_err(|unclear| {
            let line = text
                .lines()
                .position(|line| line.split_once('=').is_some_and(|(key, _)| key.trim() == "turn"));
            vec![Diagnostic::new(line.map(|index| index + 1), unclear.refusal.to_string(), "")]
        })?;
    let options = game.options().into_iter().map(|(name, value)| format!("{name} = {value}"));
    Ok(Card::new(format!("{}: a valid {} scenario", header.name, game.info().name))
        .lines(game.summary())
        .line(format!(
            "Sides: {}",
            crate::text::list(game.sides().into_iter().map(|side| side.name))
        ))
        .line(format!("Turns: {pace}"))
        .field("Options", options))
}

fn report(path: &Path, errors: &[Diagnostic]) -> anyhow::Error {
    anyhow!(
        errors
            .iter()
            .map(|error| format!("{}: {error}", path.display()))
            .collect::<Vec<_>>()
            .join("\n")
    )
}

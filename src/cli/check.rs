//! `gunbai check`.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};

use crate::referee::Schedule;
use crate::referee::bundle::{Bundle, is_bundle, judged};
use crate::report::{Message, transcript};
use crate::rules::Registry;
use crate::rules::seam::{Card, Diagnostic};
use crate::terminal::{read_file, say};
use crate::text::{count, names, workbook};

#[derive(clap::Args)]
pub struct CheckArgs {
    /// A scenario in TOML or a zip, or an army list as CSV, text, .xlsx or .ods
    file: PathBuf,
    /// The scenario that a list is for: a built-in name, or a file
    #[arg(long)]
    scenario: Option<String>,
    /// The sheet to read, of a workbook that holds several lists
    #[arg(long)]
    sheet: Option<String>,
}

pub fn run(args: &CheckArgs) -> anyhow::Result<()> {
    let (registry, path) = (Registry::standard(), args.file.display());
    let bytes = read_file(&args.file).with_context(|| format!("{path} cannot be read"))?;
    let is_zip = args.scenario.is_none() && is_bundle(&bytes);
    let text = if is_zip { String::new() } else { read(args, &bytes)? };
    let checked = match &args.scenario {
        None if is_zip || is_scenario(&args.file, &text) => {
            scenario(&registry, super::read_bundle(&args.file)?)
        }
        _ => {
            let scenarios = match args.scenario.as_deref() {
                Some(file) if Path::new(file).is_file() => {
                    vec![super::read_bundle(Path::new(file))?.text]
                }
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

fn read(args: &CheckArgs, bytes: &[u8]) -> anyhow::Result<String> {
    let text = workbook::read(bytes).with_context(|| args.file.display().to_string())?;
    match &args.sheet {
        Some(name) => Ok(names::find("sheet", name, workbook::sheets(&text))?.to_owned()),
        None => Ok(text),
    }
}

/// By its ending, or else by whether it has a line that only a scenario would.
fn is_scenario(path: &Path, text: &str) -> bool {
    let is_key = |line: &str| {
        line.split_once('=').is_some_and(|(key, _)| ["rules", "name"].contains(&key.trim()))
    };
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
        || text.lines().any(is_key)
}

fn scenario(registry: &Registry, bundle: Bundle) -> Result<Card, Vec<Diagnostic>> {
    let Bundle { text, dressing, faults } = bundle;
    let opened =
        registry.open_new(&text, &|turn| Schedule::parse(turn).err().map(|it| *it.refusal));
    let (header, game) = judged(opened, faults)?;
    let map = dressing.map.map(|picture| {
        let (width, height) = picture.size();
        format!("Map picture: kept at {width} × {height} pixels")
    });
    let portraits = dressing.cast.iter().filter(|role| role.portrait.is_some()).count();
    let cast = (!dressing.cast.is_empty()).then(|| {
        format!(
            "Cast: {}, {}",
            count(dressing.cast.len(), "character"),
            count(portraits, "portrait")
        )
    });
    let pace = Schedule::parse(header.options.turn.as_deref().unwrap_or(game.info().default_turn))
        .map_err(|it| vec![Diagnostic::new(None, it.refusal.to_string(), "")])?;
    let options = game.options().into_iter().map(|(name, value)| format!("{name} = {value}"));
    Ok(Card::new(format!("{}: a valid {} scenario", header.name, game.info().name))
        .lines(game.summary())
        .line(format!(
            "Sides: {}",
            crate::text::list(game.sides().into_iter().map(|side| side.name))
        ))
        .lines(map.into_iter().chain(cast))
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

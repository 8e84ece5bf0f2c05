//! `gunbai play`.

use std::path::{Path, PathBuf};

use anyhow::bail;

use crate::rules::Registry;
use crate::rules::computer::Strength;
use crate::terminal::{Printer, SCRIPT_START, Solo, Table, prompt, run_script, say};
use crate::text::{count, names};

#[derive(clap::Args)]
pub struct PlayArgs {
    /// Play scripts to run. With none, there is a prompt
    scripts: Vec<PathBuf>,
    /// Play this scenario alone against the computer: a built-in name, or a file
    #[arg(long, value_name = "SCENARIO", conflicts_with = "scripts")]
    solo: Option<String>,
    /// Your side in a solo game
    #[arg(long, requires = "solo")]
    side: Option<String>,
    /// The computer's strength: random, greedy or search
    #[arg(long, default_value = "greedy")]
    strength: String,
    /// Save maps and other files in this folder. A prompt uses a temporary one
    #[arg(long, value_name = "FOLDER")]
    pictures: Option<PathBuf>,
    /// Seeds the dice that are not set. Scripts use 0, and a prompt a random one
    #[arg(long)]
    seed: Option<u64>,
    /// Print only whether each script passes
    #[arg(long, short)]
    quiet: bool,
}

pub async fn run(args: PlayArgs) -> anyhow::Result<()> {
    if args.scripts.is_empty() {
        let strength = names::find(
            "strength",
            &args.strength,
            Strength::ALL.map(|strength| (strength.name(), strength)),
        )?;
        let (now, seed) =
            (chrono::Utc::now().timestamp() * 1000, args.seed.unwrap_or_else(rand::random));
        let folder = args
            .pictures
            .unwrap_or_else(|| std::env::temp_dir().join(format!("gunbai-{}", std::process::id())));
        let mut table = Table::new(Registry::standard(), now, seed).await?;
        let solo = args.solo.as_deref().map(|scenario| Solo {
            scenario,
            side: args.side.as_deref(),
            strength,
        });
        return prompt(
            &mut table,
            &mut Printer { folder: Some(folder), ..Printer::default() },
            solo,
        )
        .await;
    }
    let mut failures = Vec::new();
    for path in &args.scripts {
        match script(path, &args).await {
            Ok(()) => say(&format!("ok: {}", path.display())),
            Err(error) => {
                say(&format!("FAILED: {}", path.display()));
                failures.push(format!("{error:#}"));
            }
        }
    }
    if !failures.is_empty() {
        bail!(
            "{}\n{} of {} failed.",
            failures.join("\n"),
            failures.len(),
            count(args.scripts.len(), "script")
        );
    }
    Ok(())
}

async fn script(path: &Path, args: &PlayArgs) -> anyhow::Result<()> {
    let text = super::read_text(path)?;
    let mut table = Table::new(Registry::standard(), SCRIPT_START, args.seed.unwrap_or(0)).await?;
    table.folder = path.parent().map(Path::to_owned).unwrap_or_default();
    let prefix = format!("{}-", path.file_stem().unwrap_or_default().display());
    let mut printer =
        Printer { folder: args.pictures.clone(), prefix, with_buttons: true, ..Printer::default() };
    let show = async |table: &Table, line: Option<&str>| {
        if !args.quiet {
            printer.catch_up(table).await;
            line.into_iter().for_each(|line| say(&format!("> {line}")));
        }
    };
    run_script(&mut table, &text, show)
        .await
        .map_err(|error| anyhow::anyhow!("{}:{}: {}", path.display(), error.line, error.what))
}

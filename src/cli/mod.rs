//! The program's command line.

mod check;
mod doctor;
mod export;
mod play;
mod run;
mod settings;
pub mod simulate;
mod upkeep;
mod verify;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A Discord bot that referees war campaigns.
#[derive(Parser)]
#[command(name = "gunbai", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    job: Option<Job>,
    #[command(flatten)]
    run: run::RunArgs,
}

#[derive(Subcommand)]
enum Job {
    /// Run the bot. This is the default
    Run(run::RunArgs),
    /// Play in the terminal, or run play scripts. Needs no Discord
    Play(play::PlayArgs),
    /// Check a scenario or an army list, and say what it holds
    Check(check::CheckArgs),
    /// Have computers play a scenario many times, to see who wins and how
    Simulate(simulate::SimulateArgs),
    /// Audit an exported campaign: its hash chain and every roll
    Verify(verify::VerifyArgs),
    /// Write a campaign of any size to a file, or list the campaigns. The bot may go on running
    Export(export::ExportArgs),
    /// Carry on an export that is too large for /campaign import. The bot may go on running
    Import(export::ImportArgs),
    /// Copy the database to a new file. The bot may go on running
    Backup(upkeep::BackupArgs),
    /// Move a stopped bot's SQLite database into an empty PostgreSQL one
    MigrateTo(upkeep::MigrateArgs),
    /// Ask a running bot whether it is well, and exit with 0 if so
    Health(upkeep::HealthArgs),
    /// Try what the bot needs, and say what to fix. The bot may go on running
    Doctor(doctor::DoctorArgs),
}

pub async fn main() -> ExitCode {
    let cli = Cli::parse();
    let done = match cli.job.unwrap_or(Job::Run(cli.run)) {
        Job::Run(args) => run::run(args).await,
        Job::Play(args) => play::run(args).await,
        Job::Check(args) => check::run(&args),
        Job::Simulate(args) => simulate::run(&args),
        Job::Verify(args) => verify::run(&args),
        Job::Export(args) => export::export(args).await,
        Job::Import(args) => export::import(args).await,
        Job::Backup(args) => upkeep::backup(args).await,
        Job::MigrateTo(args) => upkeep::migrate(args).await,
        Job::Health(args) => upkeep::health(args).await,
        Job::Doctor(args) => doctor::run(args).await,
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{}", crate::text::plain(&format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}

/// A text file's contents, however it was saved.
fn read_text(path: &std::path::Path) -> anyhow::Result<String> {
    use anyhow::Context;
    let bytes = crate::terminal::read_file(path)
        .with_context(|| format!("{} cannot be read", path.display()))?;
    crate::text::decode(&bytes).with_context(|| path.display().to_string())
}

/// A scenario's file or zip, with its pictures.
fn read_bundle(path: &std::path::Path) -> anyhow::Result<crate::referee::bundle::Bundle> {
    use anyhow::Context;
    let bytes = crate::terminal::read_scenario(path)
        .with_context(|| format!("{} cannot be read", path.display()))?;
    crate::referee::bundle::Bundle::read(&bytes).with_context(|| path.display().to_string())
}

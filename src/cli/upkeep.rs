//! `gunbai backup`, `gunbai migrate-to` and `gunbai health`: looking after a bot.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use tokio_util::sync::CancellationToken;

use super::run::{RunArgs, stop_on_signal};
use super::settings::Settings;
use crate::store::transfer::{self, Counts};
use crate::terminal::say;
use crate::text::count;

/// The bot's database, found as the bot finds it.
#[derive(clap::Args)]
pub(super) struct Database {
    /// The settings file [env: GUNBAI_CONFIG] [default: gunbai.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The bot's database [env: DATABASE_URL] [default: gunbai.db]
    #[arg(long, value_name = "URL")]
    database_url: Option<String>,
}

#[derive(clap::Args)]
pub struct BackupArgs {
    /// A new file. It is a SQLite database, whichever kind the bot uses
    file: PathBuf,
    #[command(flatten)]
    from: Database,
}

#[derive(clap::Args)]
pub struct MigrateArgs {
    /// An empty database, as postgres://user@host/database. The password may be in PGPASSWORD
    url: String,
    #[command(flatten)]
    from: Database,
}

#[derive(clap::Args)]
pub struct HealthArgs {
    /// The settings file [env: GUNBAI_CONFIG] [default: gunbai.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The bot's port or address for /health [env: GUNBAI_MONITOR]
    #[arg(long, value_name = "PORT")]
    monitor: Option<String>,
}

fn settings(flags: RunArgs) -> anyhow::Result<Settings> {
    Settings::gather(flags, |name| std::env::var(name).ok())
}

impl Database {
    pub(super) fn url(self) -> anyhow::Result<String> {
        Ok(settings(RunArgs {
            config: self.config,
            database_url: self.database_url,
            ..RunArgs::default()
        })?
        .database_url())
    }
}

fn summary(counts: &Counts) -> String {
    let rows = |fits: fn(&str) -> bool| {
        counts.iter().filter(|each| fits(&each.0)).map(|each| each.1).sum::<i64>()
    };
    let (campaigns, all) = (rows(|table| table == "campaigns"), rows(|_| true));
    format!("{} ({} in {} tables)", count(campaigns, "campaign"), count(all, "row"), counts.len())
}

/// Drops the work if the program is asked to stop, so that the file that it was writing is removed.
pub(super) async fn until_stopped<T>(
    work: impl Future<Output = anyhow::Result<T>>,
) -> anyhow::Result<T> {
    let stop = CancellationToken::new();
    stop_on_signal(stop.clone())?;
    stop.run_until_cancelled(work).await.context("it was stopped, and no file was made")?
}

pub async fn backup(args: BackupArgs) -> anyhow::Result<()> {
    let counts = until_stopped(transfer::backup(&args.from.url()?, &args.file)).await?;
    say(&format!("Backed up {} to {}, and checked it.", summary(&counts), args.file.display()));
    Ok(())
}

pub async fn migrate(args: MigrateArgs) -> anyhow::Result<()> {
    let counts = transfer::migrate(&args.from.url()?, &args.url).await?;
    say(&format!("Copied {}, and each table reads back the same.", summary(&counts)));
    say(
        "Set DATABASE_URL to the new database, and start the bot. Do not run it on the SQLite file again.",
    );
    Ok(())
}

pub async fn health(args: HealthArgs) -> anyhow::Result<()> {
    let address =
        settings(RunArgs { config: args.config, monitor: args.monitor, ..RunArgs::default() })?
            .monitor()?;
    let address = match address
        .context("set GUNBAI_MONITOR to a port, both for the bot and for this command")?
    {
        SocketAddr::V4(any) if any.ip().is_unspecified() => {
            (Ipv4Addr::LOCALHOST, any.port()).into()
        }
        SocketAddr::V6(any) if any.ip().is_unspecified() => {
            (Ipv6Addr::LOCALHOST, any.port()).into()
        }
        address => address,
    };
    let client = reqwest::Client::builder().no_proxy().timeout(Duration::from_secs(10)).build()?;
    let answer = client.get(format!("http://{address}/health")).send().await;
    let answer = answer.map_err(|_| {
        anyhow!("no bot answers at {address}. Is it running, with GUNBAI_MONITOR set?")
    })?;
    let (healthy, text) = (answer.status().is_success(), answer.text().await?);
    ensure!(healthy, "{}", text.trim());
    say(text.trim());
    Ok(())
}

//! `gunbai run`: the bot.

use std::io::IsTerminal;
use std::path::PathBuf;

use tokio_util::sync::CancellationToken;
use tracing::{Level, Metadata};
use tracing_subscriber::filter::filter_fn;
use tracing_subscriber::prelude::*;
use tracing_subscriber::{EnvFilter, fmt};

use super::settings::Settings;
use crate::discord;
use crate::referee::Referee;
use crate::rules::Registry;
use crate::store::Store;

/// Each setting comes from its flag, else from the environment, else from the settings file.
#[derive(Clone, Default, clap::Args)]
pub struct RunArgs {
    /// The settings file [env: GUNBAI_CONFIG] [default: gunbai.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// The bot's token. Other users of this machine can see a flag, so prefer the variable [env:
    /// DISCORD_TOKEN]
    #[arg(long)]
    pub token: Option<String>,
    /// A SQLite file, made on first use, or postgres://... [env: DATABASE_URL] [default:
    /// gunbai.db]
    #[arg(long, value_name = "URL")]
    pub database_url: Option<String>,
    /// A REST proxy or a stand-in, to use in place of Discord's hosts [env: DISCORD_API_URL]
    #[arg(long, value_name = "URL")]
    pub api_url: Option<String>,
    /// The address by which the bot names itself to Discord [env: GUNBAI_USER_AGENT_URL] [default:
    /// serenity's repository]
    #[arg(long, value_name = "URL")]
    pub user_agent_url: Option<String>,
    /// The shards that this process holds, such as 0-1/4 [env: GUNBAI_SHARDS] [default: all]
    #[arg(long)]
    pub shards: Option<String>,
    /// The role whose holders may make campaigns [env: GUNBAI_GM_ROLE] [default: GM]
    #[arg(long, value_name = "NAME")]
    pub gm_role: Option<String>,
    /// How many commands one person may send a second, after a burst [env:
    /// GUNBAI_COMMANDS_PER_SECOND] [default: 5]
    #[arg(long, value_name = "N")]
    pub commands_per_second: Option<String>,
    /// Serve /health and /metrics on this port of loopback, or at ADDRESS:PORT [env:
    /// GUNBAI_MONITOR] [default: off]
    #[arg(long, value_name = "PORT")]
    pub monitor: Option<String>,
    /// How much to log: error, warn, info or debug [env: RUST_LOG] [default: info]
    #[arg(long, value_name = "LEVEL")]
    pub log: Option<String>,
}

pub async fn run(args: RunArgs) -> anyhow::Result<()> {
    let settings = Settings::gather(args, |name| std::env::var(name).ok())?;
    let (bot, agent) = (settings.bot()?, settings.user_agent()?);
    start_log(&settings.log());
    let stop = CancellationToken::new();
    stop_on_signal(stop.clone())?;
    let store = Store::open(&settings.database_url()).await?;
    let referee = Referee::new(store.clone(), Registry::standard());
    let outcome = discord::run_as(agent, bot, referee, stop).await;
    tokio::time::timeout(std::time::Duration::from_secs(1), store.close()).await.ok();
    outcome
}

/// The libraries log tokens and whole payloads, so no setting turns them on.
fn is_safe(line: &Metadata) -> bool {
    line.target().starts_with("gunbai")
        || (line.target().starts_with("sqlx") && *line.level() == Level::ERROR)
}

fn start_log(level: &str) {
    let lines = fmt::layer()
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal())
        .with_target(false);
    let lines = lines.log_internal_errors(false);
    tracing_subscriber::registry()
        .with(EnvFilter::new(level))
        .with(filter_fn(is_safe))
        .with(lines)
        .try_init()
        .ok();
}

pub(super) fn stop_on_signal(stop: CancellationToken) -> std::io::Result<()> {
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};
        // Left alone, SIGXFSZ kills at a limit on file size. Caught, it makes that an error like a
        // full disk.
        #[cfg(any(target_os = "linux", target_os = "macos"))]
        drop(signal(SignalKind::from_raw(25))?);
        let (mut terminate, stop) = (signal(SignalKind::terminate())?, stop.clone());
        tokio::spawn(async move {
            terminate.recv().await;
            stop.cancel();
        });
    }
    tokio::spawn(async move {
        if tokio::signal::ctrl_c().await.is_ok() {
            stop.cancel();
        }
    });
    Ok(())
}

//! The bot's settings: from flags, then the environment, then a TOML file.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use reqwest::Url;
use serde::Deserialize;

use super::run::RunArgs;
use crate::discord::{Config, HOW_TO_GET_A_TOKEN, UserAgent};

const DEFAULT_FILE: &str = "gunbai.toml";

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    token: Option<String>,
    database_url: Option<String>,
    api_url: Option<String>,
    user_agent_url: Option<String>,
    shards: Option<String>,
    gm_role: Option<String>,
    commands_per_second: Option<u32>,
    monitor: Option<toml::Value>,
    log: Option<String>,
}

impl File {
    fn read(path: &Path) -> anyhow::Result<Self> {
        let text = std::fs::read_to_string(path);
        let text = text.map_err(|error| {
            anyhow!("the settings file {} cannot be read: {error}", path.display())
        })?;
        // The parser's own report would quote the line, which may hold the token.
        toml::from_str(&text).map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            anyhow!(
                "{}, line {}: {}",
                path.display(),
                before.matches('\n').count() + 1,
                error.message()
            )
        })
    }
}

/// Each as it was given, wherever that was.
pub struct Settings(RunArgs);

impl Settings {
    pub fn gather(
        flags: RunArgs,
        environment: impl Fn(&str) -> Option<String>,
    ) -> anyhow::Result<Self> {
        let given = |value: Option<String>| {
            value.map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
        };
        let config =
            flags.config.or_else(|| given(environment("GUNBAI_CONFIG")).map(PathBuf::from));
        let config =
            config.or_else(|| Some(PathBuf::from(DEFAULT_FILE)).filter(|path| path.exists()));
        let file = config.as_deref().map(File::read).transpose()?.unwrap_or_default();
        let pick = |flag, name, filed| {
            given(flag).or_else(|| given(environment(name))).or_else(|| given(filed))
        };
        let rate = file.commands_per_second.map(|rate| rate.to_string());
        let monitor = file
            .monitor
            .map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned));
        Ok(Self(RunArgs {
            config,
            token: pick(flags.token, "DISCORD_TOKEN", file.token),
            database_url: pick(flags.database_url, "DATABASE_URL", file.database_url),
            api_url: pick(flags.api_url, "DISCORD_API_URL", file.api_url),
            user_agent_url: pick(
                flags.user_agent_url,
                "GUNBAI_USER_AGENT_URL",
                file.user_agent_url,
            ),
            shards: pick(flags.shards, "GUNBAI_SHARDS", file.shards),
            gm_role: pick(flags.gm_role, "GUNBAI_GM_ROLE", file.gm_role),
            commands_per_second: pick(
                flags.commands_per_second,
                "GUNBAI_COMMANDS_PER_SECOND",
                rate,
            ),
            monitor: pick(flags.monitor, "GUNBAI_MONITOR", monitor),
            log: pick(flags.log, "RUST_LOG", file.log),
        }))
    }

    pub fn database_url(&self) -> String {
        self.0.database_url.clone().unwrap_or_else(|| "gunbai.db".into())
    }

    pub fn log(&self) -> String {
        self.0.log.clone().unwrap_or_else(|| "info".into())
    }

    pub fn monitor(&self) -> anyhow::Result<Option<SocketAddr>> {
        self.0.monitor.as_deref().map(crate::monitor::address).transpose()
    }

    pub fn user_agent(&self) -> anyhow::Result<UserAgent> {
        let given = self.0.user_agent_url.as_deref().map(str::parse).transpose();
        Ok(given.map_err(|why| anyhow!("GUNBAI_USER_AGENT_URL {why}"))?.unwrap_or_default())
    }

    pub fn bot(&self) -> anyhow::Result<Config> {
        let given = &self.0;
        let Some(token) = &given.token else {
            bail!("the bot needs a token in DISCORD_TOKEN.\n{HOW_TO_GET_A_TOKEN}")
        };
        let token =
            token.strip_prefix("Bot ").unwrap_or(token).trim_matches(['"', '\'']).to_owned();
        if !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            bail!(
                "DISCORD_TOKEN holds spaces or other characters that no token has.\n{HOW_TO_GET_A_TOKEN}"
            );
        }
        let shards = given.shards.as_deref().map(str::parse).transpose();
        let rate = given.commands_per_second.as_deref().map_or(Some(5), |rate| rate.parse().ok());
        Ok(Config {
            token,
            api_url: given.api_url.as_deref().map(api_url).transpose()?,
            shards: shards.map_err(|error| anyhow!("GUNBAI_SHARDS: {error}"))?,
            gm_role: given.gm_role.clone().unwrap_or_else(|| "GM".into()),
            monitor: self.monitor()?,
            commands_per_second: rate
                .filter(|rate| *rate > 0)
                .context("GUNBAI_COMMANDS_PER_SECOND must be a whole number, 1 or more")?,
        })
    }
}

/// The base that `/api/v10` is put after, whether or not it was given with that.
fn api_url(given: &str) -> anyhow::Result<Url> {
    let base = given.trim_end_matches('/').trim_end_matches("/api/v10");
    let url = Url::parse(base)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https") && url.query().is_none());
    url.context("DISCORD_API_URL must be an address such as http://127.0.0.1:8080")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gather(
        flags: RunArgs,
        environment: &[(&str, &str)],
        file: &str,
    ) -> anyhow::Result<Settings> {
        let folder = tempfile::tempdir()?;
        std::fs::write(folder.path().join("s.toml"), file)?;
        let look_up = |name: &str| {
            environment.iter().find(|each| each.0 == name).map(|each| each.1.to_owned())
        };
        Settings::gather(RunArgs { config: Some(folder.path().join("s.toml")), ..flags }, look_up)
    }

    #[test]
    fn flags_come_before_the_environment_and_that_before_the_file() {
        let flags = RunArgs { token: Some("flag".into()), ..RunArgs::default() };
        let environment =
            [("DISCORD_TOKEN", "env"), ("GUNBAI_GM_ROLE", "env"), ("DATABASE_URL", "")];
        let file = "token = 'file'\ngm_role = 'file'\ndatabase_url = 'file'\napi_url = 'http://127.0.0.1:1/api/v10/'";
        let settings = gather(flags, &environment, file).unwrap();
        let bot = settings.bot().unwrap();
        assert_eq!([bot.token, bot.gm_role, settings.database_url()], ["flag", "env", "file"]);
        assert_eq!(bot.api_url.unwrap().as_str(), "http://127.0.0.1:1/");
    }

    #[test]
    fn a_fault_in_the_file_is_named_by_its_line_and_never_quoted() {
        let error = |file| gather(RunArgs::default(), &[], file).err().unwrap().to_string();
        assert!(error("log = 'info'\ntokn = 'x'").contains("line 2: unknown field `tokn`"));
        assert!(!error("token = 'sesame").contains("sesame"));
    }

    #[test]
    fn the_example_holds_every_setting() {
        let example = include_str!("../../config/gunbai.example.toml");
        let set = example
            .lines()
            .map(|line| line.strip_prefix("# ").filter(|it| it.contains(" = ")).unwrap_or(line));
        let given = gather(RunArgs::default(), &[], &set.collect::<Vec<_>>().join("\n")).unwrap();
        assert!(given.bot().is_ok() && given.user_agent().is_ok());
        let RunArgs {
            config: _,
            token,
            database_url,
            api_url,
            user_agent_url,
            shards,
            gm_role,
            commands_per_second,
            monitor,
            log,
        } = given.0;
        assert!(
            [
                token,
                database_url,
                api_url,
                user_agent_url,
                shards,
                gm_role,
                commands_per_second,
                monitor,
                log
            ]
            .iter()
            .all(Option::is_some)
        );
    }
}

//! What is asked of Discord before anything else: is the token good, who is the bot, and where is
//! the gateway.

use std::time::Duration;

use anyhow::anyhow;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serenity::all::{GenericId, UserId};

use super::rest::{Call, Rest, RestError};
use super::{Shards, rights};

pub const HOW_TO_GET_A_TOKEN: &str = "\
To get one:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Bot, choose Reset Token, and copy it. No privileged intent is needed.
  3. Run: DISCORD_TOKEN=the-token gunbai
To play in this terminal instead, with no Discord, run: gunbai play";

/// Going over the day's connections resets the token, so a crash loop stops short of the last few.
const SPARE_CONNECTIONS: u32 = 10;

pub struct Login {
    pub user: UserId,
    pub application: GenericId,
    pub gateway: String,
    pub shards: Shards,
    /// How many shards may connect in the same five seconds.
    pub at_once: u32,
}

#[derive(Deserialize)]
struct Identified {
    id: GenericId,
}

#[derive(Deserialize)]
struct Gateway {
    url: String,
    shards: u32,
    session_start_limit: StartLimit,
}

#[derive(Deserialize)]
struct StartLimit {
    remaining: u32,
    reset_after: u64,
    max_concurrency: u32,
}

impl StartLimit {
    async fn await_spare(&self, shards: Shards) {
        if self.remaining < SPARE_CONNECTIONS + shards.own().count() as u32 {
            let wait = Duration::from_secs(self.reset_after / 1000 + 1);
            tracing::error!(
                "the bot has connected too often today, and waits {}",
                humantime::format_duration(wait)
            );
            tokio::time::sleep(wait).await;
        }
    }
}

/// Waits if Discord says that the day's connections are nearly used up.
pub async fn await_spare_connections(rest: &Rest, shards: Shards) {
    if let Ok(gateway) = rest.send::<Gateway>(&Call::get("/gateway/bot")).await {
        gateway.session_start_limit.await_spare(shards).await;
    }
}

pub fn wrong_token() -> anyhow::Error {
    anyhow!(
        "Discord does not accept DISCORD_TOKEN: it is mistyped, or has been reset.\n{HOW_TO_GET_A_TOKEN}"
    )
}

async fn ask<T: DeserializeOwned>(rest: &Rest, path: &str) -> anyhow::Result<T> {
    loop {
        match rest.insist(&Call::get(path)).await {
            Ok(answer) => return Ok(answer),
            Err(_) if rest.rejected.is_cancelled() => return Err(wrong_token()),
            Err(RestError::Limited(wait)) => tokio::time::sleep(wait).await,
            Err(error) => {
                let host = rest
                    .proxy
                    .as_ref()
                    .map_or("Discord".into(), |url| url.origin().ascii_serialization());
                let mend = if rest.proxy.is_some() { "DISCORD_API_URL" } else { "the network" };
                return Err(anyhow!(
                    "{host} cannot be reached ({error}). Check {mend}, and start gunbai again"
                ));
            }
        }
    }
}

pub async fn log_in(rest: &Rest, shards: Option<Shards>) -> anyhow::Result<Login> {
    let user: Identified = ask(rest, "/users/@me").await?;
    let (application, gateway): (Identified, Gateway) =
        tokio::try_join!(ask(rest, "/applications/@me"), ask(rest, "/gateway/bot"))?;
    let shards = shards.unwrap_or(Shards::all(gateway.shards));
    if shards.total < gateway.shards {
        tracing::warn!(
            "Discord advises {} shards, and may refuse the {} of GUNBAI_SHARDS",
            gateway.shards,
            shards.total
        );
    }
    tracing::info!(
        "invite the bot with https://discord.com/oauth2/authorize?client_id={}&scope=bot+applications.commands&permissions={}",
        application.id,
        rights::INVITE.bits(),
    );
    let limit = gateway.session_start_limit;
    limit.await_spare(shards).await;
    let (user, at_once) = (UserId::new(user.id.get()), limit.max_concurrency.max(1));
    Ok(Login { user, application: application.id, gateway: gateway.url, shards, at_once })
}

//! The first requests of a run: they check the token, and fetch the bot's ids and the gateway's
//! URL.

use std::time::Duration;

use anyhow::anyhow;
use backon::Retryable;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serenity::all::{ApplicationId, UserId};

use super::rest::{Call, Rest, RestError, WithId};
use super::{Shards, permissions, retry};

pub const HOW_TO_GET_A_TOKEN: &str = "\
To get one:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Bot, choose Reset Token, and copy it. No privileged intent is needed.
  3. Run: DISCORD_TOKEN=the-token gunbai
To play in this terminal instead, with no Discord, run: gunbai play";

/// Discord resets the token of a bot that goes over its daily connections, so the last few are
/// never used.
const SPARE_CONNECTIONS: u32 = 10;

pub struct Login {
    pub user: UserId,
    pub application: ApplicationId,
    pub gateway: String,
    pub shards: Shards,
    /// How many shards may connect in the same five seconds.
    pub max_concurrency: u32,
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

/// Waits until Discord says that some of the day's connections are left.
pub async fn await_spare_connections(rest: &Rest, shards: Shards) {
    let call = Call::get("/gateway/bot").urgent();
    let answer = (|| rest.send::<Gateway>(&call))
        .retry(retry::doubling(Duration::from_secs(1), Duration::from_secs(10)))
        .notify(|error, _| tracing::warn!("a new session waits for Discord: {error}"));
    if let Ok(gateway) = answer.await {
        gateway.session_start_limit.await_spare(shards).await;
    }
}

pub fn wrong_token() -> anyhow::Error {
    anyhow!(
        "Discord does not accept DISCORD_TOKEN: it is mistyped, or has been reset.\n{HOW_TO_GET_A_TOKEN}"
    )
}

/// Fetches a path, waiting out any rate limit. Its errors tell the operator what to check.
async fn fetch<T: DeserializeOwned>(rest: &Rest, path: &str) -> anyhow::Result<T> {
    let call = Call::get(path);
    let answer = (|| rest.send_retrying(&call))
        .retry(retry::every(Duration::ZERO))
        .when(|_: &RestError| !rest.token_rejected.is_cancelled())
        .adjust(|error, _| error.retry_after());
    answer.await.map_err(|error| {
        if rest.token_rejected.is_cancelled() {
            return wrong_token();
        }
        let (host, suspect) = match &rest.api_url {
            Some(url) => (url.origin().ascii_serialization(), "DISCORD_API_URL"),
            None => ("Discord".to_owned(), "the network"),
        };
        anyhow!("{host} cannot be reached ({error}). Check {suspect}, and start gunbai again")
    })
}

pub async fn log_in(rest: &Rest, shards: Option<Shards>) -> anyhow::Result<Login> {
    let user: WithId<UserId> = fetch(rest, "/users/@me").await?;
    let (application, gateway): (WithId<ApplicationId>, Gateway) =
        tokio::try_join!(fetch(rest, "/applications/@me"), fetch(rest, "/gateway/bot"))?;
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
        permissions::INVITE.bits(),
    );
    let limit = gateway.session_start_limit;
    limit.await_spare(shards).await;
    Ok(Login {
        user: user.id,
        application: application.id,
        gateway: gateway.url,
        shards,
        max_concurrency: limit.max_concurrency.max(1),
    })
}

//! The client for Discord's REST API.
//!
//! serenity's own client ignores a base URL while its rate limiter is on, and hides the headers
//! that another limiter needs. This one behaves the same in tests and in production.

mod agent;
mod call;
pub mod clock;
mod error;
mod health;
mod limits;
mod quarantine;
pub mod shares;
mod uplink;

use std::time::{Duration, Instant};

use backon::{ConstantBuilder, Retryable};
use reqwest::header::HeaderMap;
use reqwest::{Client, Method, RequestBuilder, StatusCode, Url};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serenity::all::ChannelId;
use tokio_util::sync::CancellationToken;

pub use agent::UserAgent;
pub use call::{Call, Upload};
pub use error::{RestError, code};
pub use limits::PER_SECOND;
pub use quarantine::DmStep;
pub use uplink::slowest_time;

use crate::monitor::METRICS;
use clock::DiscordClock;
use limits::{Limiter, Permit, Route};
use quarantine::Quarantine;
use shares::Shares;
use uplink::Uplink;

/// For an answer, not counting the time to upload any files.
const TIMEOUT: Duration = Duration::from_secs(15);
/// A longer wait for a rate limit is left to the caller.
const MAX_WAIT: Duration = Duration::from_secs(6);
/// How long no DM is opened once Discord has said that they are opened too fast.
const AFTER_TOO_MANY_DMS: Duration = Duration::from_secs(30);
/// The bytes that the files of posts may take, and those of answers as many again.
const FILE_MEMORY: usize = 40 << 20;
const RETRIES_AFTER_429: usize = 3;
const RETRY_WAITS: [Duration; 3] =
    [Duration::from_millis(100), Duration::from_millis(400), Duration::from_millis(1500)];

/// Any answer of which only the id is needed.
#[derive(Deserialize)]
pub struct WithId<Id> {
    pub id: Id,
}

pub struct Rest {
    pub client: Client,
    /// The URL to use in place of `https://discord.com`.
    pub api_url: Option<Url>,
    pub token: String,
    pub limiter: Limiter,
    pub clock: DiscordClock,
    pub health: health::Health,
    pub quarantine: Quarantine,
    /// The memory for files that are being made or sent. Answers do not wait behind posts.
    pub post_files: Shares,
    pub answer_files: Shares,
    uplink: Uplink,
    /// Fires when Discord no longer accepts the token.
    pub token_rejected: CancellationToken,
}

impl Rest {
    pub fn new(token: String, api_url: Option<Url>, agent: &UserAgent) -> reqwest::Result<Self> {
        Ok(Self {
            client: http_client(api_url.as_ref(), agent)?,
            api_url,
            token,
            limiter: Limiter::new(),
            clock: DiscordClock::default(),
            health: health::Health::default(),
            quarantine: Quarantine::default(),
            post_files: Shares::keeping_room(FILE_MEMORY),
            answer_files: Shares::keeping_room(FILE_MEMORY),
            uplink: Uplink::default(),
            token_rejected: CancellationToken::new(),
        })
    }

    pub fn base(&self) -> &str {
        let given = self.api_url.as_ref().map(|url| url.as_str().trim_end_matches('/'));
        given.unwrap_or("https://discord.com")
    }

    /// How long a post to this channel would have to wait for the channel's limit.
    pub async fn wait_to_post(&self, channel: ChannelId) -> Duration {
        self.limiter.wait_for(&Route::new(&Method::POST, &call::messages_path(channel))).await
    }

    /// Starts a request for a file, without the bot's token.
    pub fn download(&self, url: Url) -> RequestBuilder {
        self.client.get(url)
    }

    /// Sends a request. It is repeated only after a short 429, when it was surely not carried out.
    pub async fn send<T: DeserializeOwned>(&self, call: &Call<'_>) -> Result<T, RestError> {
        Ok(self.send_with_wait(call).await?.0)
    }

    /// Like [`Self::send`], and also returns how long the route's next request must wait.
    pub async fn send_with_wait<T: DeserializeOwned>(
        &self,
        call: &Call<'_>,
    ) -> Result<(T, Duration), RestError> {
        let (body, wait) = (|| self.attempt(call))
            .retry(ConstantBuilder::new().with_max_times(RETRIES_AFTER_429))
            .adjust(|error, retry| retry.and(error.retry_after()).filter(|wait| *wait <= MAX_WAIT))
            .await?;
        let unreadable = |_| RestError::Unanswered("the answer cannot be read".into());
        Ok((serde_json::from_value(body).map_err(unreadable)?, wait))
    }

    /// Sends a request, and repeats it a few times after a 5xx or no answer. Use it only for
    /// requests that are safe to carry out twice.
    pub async fn send_retrying<T: DeserializeOwned>(
        &self,
        call: &Call<'_>,
    ) -> Result<T, RestError> {
        let may_help = |error: &RestError| error.is_uncertain() && !error.blames_files();
        (|| self.send(call)).retry(RETRY_WAITS.into_iter()).when(may_help).await
    }

    async fn attempt(&self, call: &Call<'_>) -> Result<(Value, Duration), RestError> {
        let request = call.request(&self.client, self.base())?;
        let Some(route) = call.route() else {
            return Ok((self.in_time(call, request, None).await?, Duration::ZERO));
        };
        let _opening = if call.opens_dm() {
            Some(self.limiter.pace_dm_opening(&call.party).await)
        } else {
            None
        };
        let permit = self.limiter.acquire(&route, &call.party, MAX_WAIT).await;
        let mut permit = permit.map_err(RestError::Limited)?;
        let request = request.header("authorization", format!("Bot {}", self.token));
        let body = self.in_time(call, request, Some(&mut permit)).await;
        if body.as_ref().is_err_and(|error| error.has_code(code::DMS_OPENED_TOO_FAST)) {
            permit.exhaust(AFTER_TOO_MANY_DMS);
        }
        let wait = permit.finish();
        Ok((body?, wait))
    }

    /// Makes an exchange within a time that fits its files, and logs a refusal.
    async fn in_time(
        &self,
        call: &Call<'_>,
        request: RequestBuilder,
        permit: Option<&mut Permit>,
    ) -> Result<Value, RestError> {
        let size = call.upload_size();
        let request = if size == 0 { request } else { request.timeout(uplink::LONGEST + TIMEOUT) };
        let allowed = async {
            tokio::time::timeout(uplink::LONGEST - TIMEOUT, self.uplink.carry(size)).await.ok();
            tokio::time::sleep(TIMEOUT).await;
        };
        let outcome = tokio::select! {
            biased;
            outcome = self.exchange(request, permit) => outcome,
            () = allowed, if size > 0 => Err(RestError::TooSlow),
        };
        if let Err(refusal @ RestError::Refused { status, .. }) = &outcome {
            // A 400 is the bot's own fault, and the others are part of its day.
            if *status == 400 {
                tracing::warn!("Discord refused {}: {refusal}", call.label());
            } else {
                tracing::info!("Discord refused {}: {refusal}", call.label());
            }
            if refusal.has_code(code::QUARANTINED) {
                self.quarantine.note(if call.opens_dm() { DmStep::Open } else { DmStep::Post });
            }
        }
        outcome
    }

    /// Sends a request and reads its answer. It has a permit if it carries the bot's token.
    async fn exchange(
        &self,
        request: RequestBuilder,
        mut permit: Option<&mut Permit>,
    ) -> Result<Value, RestError> {
        let sent = Instant::now();
        let response = request.send().await;
        METRICS.discord_request(response.as_ref().ok().map(|response| response.status().as_u16()));
        self.health.note(response.as_ref().ok().map(|response| response.status().as_u16()));
        let response = response?;
        let (status, headers) = (response.status(), response.headers().clone());
        if let Some(date) = date(&headers) {
            self.clock.observe_date(date.timestamp_millis(), sent);
        }
        if let Some(permit) = &mut permit {
            permit.read_headers(&headers);
        }
        let body: Value = serde_json::from_slice(&response.bytes().await?).unwrap_or_default();
        if status.is_success() {
            Ok(body)
        } else if status == StatusCode::TOO_MANY_REQUESTS
            // That quota can take an hour to fill again, so it counts as a refusal.
            && body["code"] != code::TOO_MANY_OLD_EDITS
        {
            Err(RestError::Limited(self.slow_down(&headers, &body, permit)))
        } else if status == StatusCode::UNAUTHORIZED && permit.is_some() {
            self.token_rejected.cancel();
            // Not a refusal, so that a post is kept for a run with a valid token.
            Err(RestError::Limited(MAX_WAIT * 2))
        } else {
            Err(RestError::from_answer(status, &body))
        }
    }

    /// Obeys a 429, and returns the wait that it names.
    fn slow_down(
        &self,
        headers: &HeaderMap,
        body: &Value,
        permit: Option<&mut Permit>,
    ) -> Duration {
        let named = body["retry_after"].as_f64().or_else(|| limits::number(headers, "retry-after"));
        let wait = limits::seconds(named.unwrap_or(5.0));
        tracing::warn!(?wait, "Discord asks the bot to slow down");
        if let Some(permit) = permit {
            permit.exhaust(wait);
        }
        if body["global"] == true || headers.contains_key("x-ratelimit-global") {
            self.limiter.pause(wait);
        }
        wait
    }
}

/// Builds a client that follows no redirects. With `api_url` it also ignores the proxy variables,
/// so that no request goes anywhere else.
fn http_client(api_url: Option<&Url>, agent: &UserAgent) -> reqwest::Result<Client> {
    let builder = Client::builder()
        .user_agent(agent.to_string())
        .connect_timeout(TIMEOUT)
        .timeout(TIMEOUT)
        .redirect(reqwest::redirect::Policy::none());
    if api_url.is_some() { builder.no_proxy() } else { builder }.build()
}

fn date(headers: &HeaderMap) -> Option<chrono::DateTime<chrono::FixedOffset>> {
    chrono::DateTime::parse_from_rfc2822(headers.get("date")?.to_str().ok()?).ok()
}

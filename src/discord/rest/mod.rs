//! The client for Discord's REST API.
//!
//! serenity's own client ignores a base URL while its rate limiter is on, and hides the headers
//! that another limiter needs. This one behaves the same in tests and in production.

mod call;
pub mod clock;
mod error;
mod health;
mod limits;

use std::time::{Duration, Instant};

use backon::{ConstantBuilder, Retryable};
use reqwest::header::HeaderMap;
use reqwest::{Client, Method, RequestBuilder, StatusCode, Url};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serenity::all::ChannelId;
use tokio_util::sync::CancellationToken;

pub use call::Call;
pub use error::{RestError, code};
pub use limits::PER_SECOND;

use crate::monitor::METRICS;
use clock::DiscordClock;
use limits::{Limiter, Permit, Route};

const TIMEOUT: Duration = Duration::from_secs(15);
/// A longer wait for a rate limit is left to the caller.
const MAX_WAIT: Duration = Duration::from_secs(6);
const RETRIES_AFTER_429: usize = 3;
const RETRY_WAITS: [Duration; 3] =
    [Duration::from_millis(100), Duration::from_millis(400), Duration::from_millis(1500)];

/// Any answer of which only the id is needed.
#[derive(Deserialize)]
pub struct WithId<Id> {
    pub id: Id,
}

pub struct Rest {
    client: Client,
    /// The URL to use in place of `https://discord.com`.
    pub api_url: Option<Url>,
    pub token: String,
    pub limiter: Limiter,
    pub clock: DiscordClock,
    pub health: health::Health,
    /// Fires when Discord no longer accepts the token.
    pub token_rejected: CancellationToken,
}

impl Rest {
    pub fn new(token: String, api_url: Option<Url>) -> reqwest::Result<Self> {
        Ok(Self {
            client: http_client(api_url.as_ref())?,
            api_url,
            token,
            limiter: Limiter::new(),
            clock: DiscordClock::default(),
            health: health::Health::default(),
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
        (|| self.send(call)).retry(RETRY_WAITS.into_iter()).when(RestError::is_uncertain).await
    }

    async fn attempt(&self, call: &Call<'_>) -> Result<(Value, Duration), RestError> {
        let request = call.request(&self.client, self.base())?;
        let Some(route) = call.route() else {
            return Ok((self.exchange(request, None).await?, Duration::ZERO));
        };
        let permit = self.limiter.acquire(&route, call.priority, MAX_WAIT).await;
        let mut permit = permit.map_err(RestError::Limited)?;
        let request = request.header("authorization", format!("Bot {}", self.token));
        let body = self.exchange(request, Some(&mut permit)).await;
        let wait = permit.finish();
        Ok((body?, wait))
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
        } else if status == StatusCode::TOO_MANY_REQUESTS {
            Err(RestError::Limited(self.slow_down(&headers, &body, permit)))
        } else if status == StatusCode::UNAUTHORIZED && permit.is_some() {
            self.token_rejected.cancel();
            // Not a refusal, so that a post is kept for a run with a valid token.
            Err(RestError::Limited(MAX_WAIT * 2))
        } else {
            Err(error_from(status, &body))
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
pub fn http_client(api_url: Option<&Url>) -> reqwest::Result<Client> {
    let builder = Client::builder()
        .user_agent(concat!("DiscordBot (gunbai, ", env!("CARGO_PKG_VERSION"), ")"))
        .timeout(TIMEOUT)
        .redirect(reqwest::redirect::Policy::none());
    if api_url.is_some() { builder.no_proxy() } else { builder }.build()
}

fn date(headers: &HeaderMap) -> Option<chrono::DateTime<chrono::FixedOffset>> {
    chrono::DateTime::parse_from_rfc2822(headers.get("date")?.to_str().ok()?).ok()
}

fn error_from(status: StatusCode, body: &Value) -> RestError {
    // A 4xx that is not JSON comes from a proxy, and says nothing about the request.
    let from_discord = body.is_object() || status == StatusCode::PAYLOAD_TOO_LARGE;
    if !(status.is_client_error() && from_discord) {
        return RestError::Server(status);
    }
    RestError::Refused {
        status: status.as_u16(),
        code: body["code"].as_u64().unwrap_or(0),
        message: body["message"].as_str().unwrap_or("Refused").to_owned(),
    }
}

//! Requests to Discord's REST API.
//!
//! serenity's own client cannot pace itself against another base URL, and hides the headers that
//! say how to. This one behaves the same in tests and in production. No error of its holds a URL,
//! since some hold tokens.

mod pace;

use std::time::Duration;

use reqwest::multipart::{Form, Part};
use reqwest::{Client, Method, RequestBuilder, Response, StatusCode, Url};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio_util::sync::CancellationToken;

use super::skew::Skew;
use crate::monitor::METRICS;
use crate::report::File;
use pace::Pace;

/// Discord's error codes.
pub mod code {
    pub const UNKNOWN_CHANNEL: u64 = 10003;
    pub const UNKNOWN_GUILD: u64 = 10004;
    pub const UNKNOWN_MEMBER: u64 = 10007;
    pub const UNKNOWN_MESSAGE: u64 = 10008;
    pub const UNKNOWN_USER: u64 = 10013;
    pub const DMS_OPENED_TOO_FAST: u64 = 40003;
    pub const ALREADY_ANSWERED: u64 = 40060;
    pub const THREAD_ARCHIVED: u64 = 50083;
    pub const THREAD_LOCKED: u64 = 160005;
    pub const AUTOMOD: u64 = 200000;
}

/// What Discord allows a bot, over all its processes.
pub const PER_SECOND: usize = 50;
const TIMEOUT: Duration = Duration::from_secs(15);
/// A longer wait for a limit is left to the caller.
const PATIENCE: Duration = Duration::from_secs(6);

#[derive(Clone, Debug, thiserror::Error)]
pub enum RestError {
    /// It was not done, and asking again will not help.
    #[error("{message} ({status}, code {code})")]
    Refused { status: u16, code: u64, message: String },
    /// It was not done, and may be asked again after this long.
    #[error("rate limited for {0:?}")]
    Limited(Duration),
    /// It may have been done.
    #[error("Discord answered {0}")]
    Broken(StatusCode),
    /// It may have been done.
    #[error("no answer: {0}")]
    Unanswered(String),
}

impl RestError {
    pub fn is(&self, wanted: u64) -> bool {
        matches!(self, Self::Refused { code, .. } if *code == wanted)
    }

    pub fn is_final(&self) -> bool {
        matches!(self, Self::Refused { .. })
    }
}

impl From<reqwest::Error> for RestError {
    fn from(error: reqwest::Error) -> Self {
        Self::Unanswered(anyhow::Error::new(error.without_url()).root_cause().to_string())
    }
}

pub struct Call<'a> {
    method: Method,
    path: String,
    /// JSON.
    body: Option<String>,
    files: &'a [File],
    urgent: bool,
}

impl<'a> Call<'a> {
    pub fn new(method: Method, path: impl Into<String>) -> Self {
        Self { method, path: path.into(), body: None, files: &[], urgent: false }
    }

    pub fn get(path: impl Into<String>) -> Self {
        Self::new(Method::GET, path)
    }

    pub fn post(path: impl Into<String>, body: impl Serialize) -> Self {
        Self::new(Method::POST, path).body(body)
    }

    pub fn body(self, body: impl Serialize) -> Self {
        // Only a map whose keys are not text can fail, and no body has one.
        Self { body: serde_json::to_string(&body).ok(), ..self }
    }

    pub fn files(self, files: &'a [File]) -> Self {
        Self { files, ..self }
    }

    /// Someone is waiting for it.
    pub fn urgent(self) -> Self {
        Self { urgent: true, ..self }
    }

    /// An interaction's routes go by its own token, and count against no limit of the bot's.
    fn is_interaction(&self) -> bool {
        self.path.starts_with("/interactions/") || self.path.starts_with("/webhooks/")
    }
}

pub struct Rest {
    client: Client,
    /// What stands in for `https://discord.com`.
    pub proxy: Option<Url>,
    pub token: String,
    pace: Pace,
    pub skew: Skew,
    /// Fires when Discord no longer takes the token.
    pub rejected: CancellationToken,
}

impl Rest {
    pub fn new(token: String, proxy: Option<Url>) -> reqwest::Result<Self> {
        let (client, pace) = (Self::client(proxy.is_some())?, Pace::new(PER_SECOND));
        Ok(Self {
            client,
            proxy,
            token,
            pace,
            skew: Skew::default(),
            rejected: CancellationToken::new(),
        })
    }

    /// It follows no redirect, and with a base URL no proxy variable: a request goes where it is
    /// sent.
    pub fn client(direct: bool) -> reqwest::Result<Client> {
        let agent = concat!("DiscordBot (gunbai, ", env!("CARGO_PKG_VERSION"), ")");
        let builder = Client::builder()
            .user_agent(agent)
            .timeout(TIMEOUT)
            .redirect(reqwest::redirect::Policy::none());
        if direct { builder.no_proxy() } else { builder }.build()
    }

    pub fn base(&self) -> &str {
        self.proxy.as_ref().map_or("https://discord.com", |url| url.as_str().trim_end_matches('/'))
    }

    /// Takes only this process's share of the bot's requests.
    pub fn share(&self, per_second: usize) {
        self.pace.narrow(PER_SECOND, per_second);
    }

    /// For a process whose predecessor may have used up this second's requests.
    pub fn skip_a_second(&self) {
        self.pace.halt(Duration::from_secs(1));
    }

    /// How long a post to this channel would have to wait.
    pub fn delay(&self, channel: &str) -> Duration {
        self.pace.delay(&pace::route(false, &format!("/channels/{channel}/messages")))
    }

    /// A request for a file, which carries no token.
    pub fn download(&self, url: Url) -> RequestBuilder {
        self.client.get(url)
    }

    /// Sends it once, or again after a short 429.
    pub async fn send<T: DeserializeOwned>(&self, call: &Call<'_>) -> Result<T, RestError> {
        let mut tries = 0;
        let answer = loop {
            tries += 1;
            match self.attempt(call).await {
                Err(RestError::Limited(wait)) if wait <= PATIENCE && tries < 4 => {
                    tokio::time::sleep(wait).await
                }
                outcome => break outcome?,
            }
        };
        serde_json::from_value(answer)
            .map_err(|_| RestError::Unanswered("the answer cannot be read".into()))
    }

    /// Sends it a few times if need be. For what does no harm when it is done twice.
    pub async fn insist<T: DeserializeOwned>(&self, call: &Call<'_>) -> Result<T, RestError> {
        for pause in [100, 400, 1500] {
            match self.send(call).await {
                Err(RestError::Broken(_) | RestError::Unanswered(_)) => {
                    tokio::time::sleep(Duration::from_millis(pause)).await;
                }
                outcome => return outcome,
            }
        }
        self.send(call).await
    }

    async fn attempt(&self, call: &Call<'_>) -> Result<Value, RestError> {
        let mut request = self.request(call)?;
        let mut turn = None;
        if !call.is_interaction() {
            let route = pace::route(call.method == Method::GET, &call.path);
            turn = Some(
                self.pace.turn(&route, call.urgent, PATIENCE).await.map_err(RestError::Limited)?,
            );
            request = request.header("authorization", format!("Bot {}", self.token));
        }
        let asked = std::time::Instant::now();
        let response = request.send().await;
        METRICS.discord_request(response.as_ref().ok().map(|response| response.status().as_u16()));
        let response = response?;
        self.read_date(&response, asked);
        let (status, headers) = (response.status(), response.headers().clone());
        turn.iter_mut().for_each(|turn| turn.learn(&headers));
        let body: Value = serde_json::from_slice(&response.bytes().await?).unwrap_or_default();
        match status {
            _ if status.is_success() => Ok(body),
            StatusCode::TOO_MANY_REQUESTS => {
                let told =
                    body["retry_after"].as_f64().or_else(|| pace::number(&headers, "retry-after"));
                let wait = pace::seconds(told.unwrap_or(5.0));
                tracing::warn!(?wait, "Discord asks the bot to slow down");
                turn.iter_mut().for_each(|turn| turn.halt(wait));
                if body["global"] == true || headers.contains_key("x-ratelimit-global") {
                    self.pace.halt(wait);
                }
                Err(RestError::Limited(wait))
            }
            StatusCode::UNAUTHORIZED if !call.is_interaction() => {
                self.rejected.cancel();
                // No fault of the request's: it is kept for a run with a better token.
                Err(RestError::Limited(PATIENCE * 2))
            }
            // A 4xx that is not JSON comes from something between us and Discord.
            _ if status.is_client_error()
                && (body.is_object() || status == StatusCode::PAYLOAD_TOO_LARGE) =>
            {
                let message = body["message"].as_str().unwrap_or("Refused").to_owned();
                Err(RestError::Refused {
                    status: status.as_u16(),
                    code: body["code"].as_u64().unwrap_or(0),
                    message,
                })
            }
            _ => Err(RestError::Broken(status)),
        }
    }

    fn request(&self, call: &Call<'_>) -> reqwest::Result<RequestBuilder> {
        let request = self
            .client
            .request(call.method.clone(), format!("{}/api/v10{}", self.base(), call.path));
        Ok(match &call.body {
            None if call.method == Method::PUT => request.header("content-length", 0),
            None => request,
            Some(body) if call.files.is_empty() => {
                request.header("content-type", "application/json").body(body.clone())
            }
            Some(body) => {
                let form = Form::new()
                    .part("payload_json", Part::text(body.clone()).mime_str("application/json")?);
                request.multipart(call.files.iter().enumerate().fold(
                    form,
                    |form, (index, file)| {
                        form.part(
                            format!("files[{index}]"),
                            Part::bytes(file.bytes.clone()).file_name(file.name.clone()),
                        )
                    },
                ))
            }
        })
    }

    fn read_date(&self, response: &Response, asked: std::time::Instant) {
        let date = response.headers().get("date").and_then(|date| date.to_str().ok());
        if let Some(date) = date.and_then(|date| chrono::DateTime::parse_from_rfc2822(date).ok()) {
            self.skew.dated(date.timestamp_millis(), asked);
        }
    }
}

//! One WebSocket to the gateway, and the ways in which it can end.

use std::time::Duration;

use anyhow::anyhow;
use futures_util::{SinkExt, StreamExt};
use reqwest::Url;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use serenity::all::GatewayIntents;
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::{self, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use crate::discord::{incoming, login};

/// How long the gateway may say nothing before the connection is given up.
pub const MAX_SILENCE: Duration = Duration::from_secs(15);

/// Discord's opcodes.
pub mod op {
    pub const DISPATCH: u8 = 0;
    pub const HEARTBEAT: u8 = 1;
    pub const IDENTIFY: u8 = 2;
    pub const RESUME: u8 = 6;
    pub const RECONNECT: u8 = 7;
    pub const INVALID_SESSION: u8 = 9;
    pub const HELLO: u8 = 10;
    pub const HEARTBEAT_ACK: u8 = 11;
}

#[derive(Deserialize)]
pub struct Frame {
    pub op: u8,
    #[serde(rename = "s")]
    pub sequence: Option<u64>,
    #[serde(rename = "t")]
    pub event: Option<String>,
    #[serde(default, rename = "d")]
    pub data: Box<RawValue>,
}

#[derive(Deserialize)]
struct Hello {
    heartbeat_interval: u64,
}

/// Why a connection has ended.
#[derive(Debug, thiserror::Error)]
pub enum End {
    #[error("the gateway closed the connection with code {0} ({meaning})", meaning = meaning(*.0))]
    Closed(u16),
    #[error("the connection to the gateway failed: {0}")]
    Broken(String),
    #[error("the gateway is silent")]
    Silent,
    #[error("the gateway asks for a new connection")]
    Reconnect,
    #[error("the gateway does not accept the session")]
    InvalidSession { resumable: bool },
}

fn meaning(code: u16) -> &'static str {
    match code {
        1000 | 1001 => "going away",
        4001..=4003 | 4005 => "a payload was refused",
        4004 => "wrong token",
        4007 => "wrong sequence number",
        4008 => "too many payloads",
        4009 => "the session timed out",
        4010 => "wrong shard",
        4011 => "too few shards",
        4012 => "wrong API version",
        4013 | 4014 => "the intents were refused",
        _ => "no reason given",
    }
}

impl End {
    /// What to fix, if connecting again cannot help.
    pub fn fatal(&self) -> Option<anyhow::Error> {
        let fix = match self {
            Self::Closed(4004) => return Some(anyhow!("{self}. {}", login::wrong_token())),
            Self::Closed(4010) => "Correct GUNBAI_SHARDS, or unset it",
            Self::Closed(4011) => {
                "Raise the total in GUNBAI_SHARDS or unset it, and start gunbai again"
            }
            Self::Closed(4012..=4014) => {
                "Upgrade gunbai. If DISCORD_API_URL is set, check the gateway that it names"
            }
            _ => return None,
        };
        Some(anyhow!("{self}. {fix}"))
    }

    pub fn ends_session(&self) -> bool {
        matches!(self, Self::Closed(4003 | 4007 | 4009) | Self::InvalidSession { resumable: false })
    }

    /// The same in one word or number, for a metric.
    pub fn label(&self) -> String {
        match self {
            Self::Closed(code) => code.to_string(),
            Self::Broken(_) => "broken".into(),
            Self::Silent => "silent".into(),
            Self::Reconnect => "reconnect".into(),
            Self::InvalidSession { .. } => "invalid_session".into(),
        }
    }
}

impl From<tungstenite::Error> for End {
    fn from(error: tungstenite::Error) -> Self {
        Self::Broken(error.to_string())
    }
}

pub struct Socket {
    stream: WebSocketStream<MaybeTlsStream<TcpStream>>,
    /// The longest that the gateway lets the bot go without a heartbeat.
    pub heartbeat_interval: Duration,
}

impl Socket {
    /// Connects, and waits for the gateway's greeting.
    pub async fn open(address: &str) -> Result<Self, End> {
        let mut url =
            Url::parse(address).map_err(|_| End::Broken("its address is no URL".into()))?;
        url.query_pairs_mut().append_pair("v", "10").append_pair("encoding", "json");
        let greeted = async {
            let (stream, _) = connect_async_with_config(url.as_str(), None, true).await?;
            let mut socket = Self { stream, heartbeat_interval: Duration::ZERO };
            let first = socket.next().await?;
            let hello = (first.op == op::HELLO).then(|| incoming::read("HELLO", &first.data));
            let hello: Hello =
                hello.flatten().ok_or_else(|| End::Broken("it sent no greeting".into()))?;
            socket.heartbeat_interval = Duration::from_millis(hello.heartbeat_interval);
            Ok(socket)
        };
        timeout(MAX_SILENCE, greeted).await.unwrap_or(Err(End::Silent))
    }

    /// The next frame, unless it ends the connection. Nothing is lost if the wait is given up.
    pub async fn next(&mut self) -> Result<Frame, End> {
        loop {
            let frame = match self.stream.next().await.transpose()? {
                Some(Message::Close(Some(close))) => return Err(End::Closed(close.code.into())),
                Some(Message::Close(None)) | None => return Err(End::Broken("it was cut".into())),
                Some(Message::Ping(_) | Message::Pong(_)) => continue,
                Some(message) => serde_json::from_slice::<Frame>(&message.into_data()),
            };
            match frame {
                Ok(Frame { op: op::RECONNECT, .. }) => return Err(End::Reconnect),
                Ok(Frame { op: op::INVALID_SESSION, data, .. }) => {
                    return Err(End::InvalidSession { resumable: data.get() == "true" });
                }
                Ok(frame) => return Ok(frame),
                Err(_) => incoming::dropped("a frame", "it is not the gateway's JSON"),
            }
        }
    }

    pub async fn send(&mut self, op: u8, data: Value) -> Result<(), End> {
        let sending = self.stream.send(Message::text(json!({ "op": op, "d": data }).to_string()));
        Ok(timeout(MAX_SILENCE, sending).await.map_err(|_| End::Silent)??)
    }

    /// Asks for a new session, for a shard of a total.
    pub async fn identify(
        &mut self,
        token: &str,
        intents: GatewayIntents,
        shard: [u32; 2],
    ) -> Result<(), End> {
        let properties =
            json!({ "os": std::env::consts::OS, "browser": "gunbai", "device": "gunbai" });
        let data = json!({
            "token": token, "intents": intents.bits(), "shard": shard, "properties": properties,
        });
        self.send(op::IDENTIFY, data).await
    }

    /// Ends the session too. A socket that is merely dropped leaves it to be resumed.
    pub async fn log_out(mut self) {
        let close = CloseFrame { code: 1000.into(), reason: "".into() };
        timeout(Duration::from_secs(1), self.stream.close(Some(close))).await.ok();
    }
}

//! A trial connection, to tell an operator whether the gateway works.

use anyhow::anyhow;
use serenity::all::GatewayIntents;

use super::socket::{End, MAX_SILENCE, Socket};
use crate::discord::login::Login;
use crate::discord::rest::Rest;

/// Starts a session with no intents, and ends it. Its error says what to fix.
pub async fn try_connection(rest: &Rest, login: &Login) -> anyhow::Result<()> {
    let trial = async {
        let mut socket = Socket::open(&login.gateway).await?;
        let shard = [*login.shards.own().start(), login.shards.total];
        socket.identify(&rest.token, GatewayIntents::empty(), shard).await?;
        while socket.next().await?.event.as_deref() != Some("READY") {}
        Ok(socket)
    };
    let end = match tokio::time::timeout(MAX_SILENCE, trial).await.unwrap_or(Err(End::Silent)) {
        Ok(socket) => {
            socket.log_out().await;
            return Ok(());
        }
        Err(end) => end,
    };
    let fix = match end {
        End::Broken(_) | End::Silent if rest.api_url.is_some() => {
            "Check the gateway that DISCORD_API_URL names"
        }
        End::Broken(_) | End::Silent => {
            "Check that this host may open WebSockets to *.discord.gg on port 443, with no proxy"
        }
        _ => "Try again in a minute, and see https://discordstatus.com",
    };
    Err(end.fatal().unwrap_or_else(|| anyhow!("{end}. {fix}")))
}

#[cfg(test)]
mod tests {
    use futures_util::{SinkExt, StreamExt};
    use serde_json::Value;
    use tokio::io::AsyncReadExt;
    use tokio::net::TcpListener;
    use tokio_tungstenite::tungstenite::Message;
    use tokio_tungstenite::tungstenite::protocol::CloseFrame;

    use super::*;
    use crate::discord::Shards;

    fn close(code: u16) -> Message {
        Message::Close(Some(CloseFrame { code: code.into(), reason: "".into() }))
    }

    /// Tries a gateway that gives this answer to an identify. Also returns what it is sent next.
    async fn trial(answer: Message) -> (anyhow::Result<()>, Option<Message>) {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let host = listener.local_addr().unwrap();
        let rest =
            Rest::new("sesame".into(), format!("http://{host}").parse().ok(), &Default::default())
                .unwrap();
        let login = Login {
            user: 1.into(),
            application: 1.into(),
            gateway: format!("ws://{host}"),
            shards: Shards::all(1),
            max_concurrency: 1,
        };
        let gateway = async {
            let stream = listener.accept().await.unwrap().0;
            let mut socket = tokio_tungstenite::accept_async(stream).await.unwrap();
            socket.send(r#"{"op":10,"d":{"heartbeat_interval":41250}}"#.into()).await.unwrap();
            let identify = socket.next().await.unwrap().unwrap().into_data();
            assert_eq!(serde_json::from_slice::<Value>(&identify).unwrap()["d"]["intents"], 0);
            socket.send(answer).await.unwrap();
            socket.next().await.and_then(Result::ok)
        };
        tokio::join!(try_connection(&rest, &login), gateway)
    }

    /// rustls panics if the crate's features give it no cryptography, or two kinds.
    #[tokio::test]
    async fn a_secure_address_gets_a_tls_handshake() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = format!("wss://{}", listener.local_addr().unwrap());
        let first_byte = async { listener.accept().await.unwrap().0.read_u8().await.unwrap() };
        let (socket, first_byte) = tokio::join!(Socket::open(&address), first_byte);
        assert!(matches!(socket, Err(End::Broken(_))) && first_byte == 0x16);
    }

    #[tokio::test]
    async fn a_trial_ends_its_session_or_says_what_to_fix() {
        let (outcome, last) = trial(r#"{"op":0,"s":1,"t":"READY","d":{}}"#.into()).await;
        assert!(outcome.is_ok() && last == Some(close(1000)));
        for (answer, fix) in [
            (close(4004), "DISCORD_TOKEN"),
            (close(4011), "GUNBAI_SHARDS"),
            (close(4000), "Try again"),
            (Message::Close(None), "DISCORD_API_URL"),
        ] {
            let error = trial(answer).await.0.unwrap_err().to_string();
            assert!(error.contains(fix) && !error.contains("sesame"), "{error}");
        }
    }
}

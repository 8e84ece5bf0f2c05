//! Keeps each shard connected to Discord's gateway, and passes on its events.
//!
//! serenity's own client hides the sequence number, the resume address, close codes and an event's
//! JSON, and falls back to Discord's hosts. So this one speaks the protocol itself.

mod dispatch;
mod session;
mod socket;
mod trial;

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use backon::ExponentialBuilder;
use serde_json::json;
use serenity::all::GatewayIntents;
use tokio::time::{Instant, sleep_until};

pub use session::Identifies;
pub use trial::try_connection;

use super::{Bot, incoming, login, retry};
use crate::monitor::METRICS;
use dispatch::Ready;
use session::{Session, resume_address};
use socket::{End, Frame, MAX_SILENCE, Socket, op};

const INTENTS: GatewayIntents = GatewayIntents::GUILDS.union(GatewayIntents::DIRECT_MESSAGES);
/// Discord asks for a heartbeat every 40 s or so, which is too seldom to notice an outage.
const BEAT: Duration = Duration::from_secs(5);
const BEAT_NEAR_A_DEADLINE: Duration = Duration::from_secs(1);
/// Discord allows 120 payloads a minute, and all but a connection's first are heartbeats.
const FASTEST_BEAT: Duration = Duration::from_millis(600);
/// The wait before a connection, by the number in a row that never worked.
const BETWEEN_CONNECTIONS: ExponentialBuilder =
    retry::doubling(Duration::from_millis(500), Duration::from_secs(30));
/// So many tries at a resume address, and so many unanswered resumes, and each is given up.
const MAX_RESUMES: u32 = 3;

struct Shard {
    bot: Arc<Bot>,
    id: u32,
    identifies: Arc<Identifies>,
    session: Option<Session>,
    has_identified: bool,
    /// The connections since the last that worked.
    attempts: u32,
}

/// Keeps a shard connected until the bot stops, or Discord refuses it for good.
pub async fn run(bot: Arc<Bot>, identifies: Arc<Identifies>, id: u32) -> anyhow::Result<()> {
    let stop = bot.stop.clone();
    let mut shard =
        Shard { bot, id, identifies, session: None, has_identified: false, attempts: 0 };
    loop {
        let end = match stop.run_until_cancelled(shard.connect()).await {
            None => return Ok(()),
            Some(Err(end)) => end,
            Some(Ok(mut socket)) => {
                let ended = stop.run_until_cancelled(shard.listen(&mut socket)).await;
                shard.bot.presence.send_modify(|presence| presence.disconnect(id));
                let Some(Err(end)) = ended else {
                    socket.log_out().await;
                    return Ok(());
                };
                end
            }
        };
        METRICS.gateway_end(end.label());
        if let Some(error) = end.fatal() {
            return Err(error);
        }
        shard.session.take_if(|session| end.ends_session() || session.resumes >= MAX_RESUMES);
        let next = if shard.session.is_some() { "resuming" } else { "starting a new session" };
        tracing::warn!(shard = id, "{end}; {next}");
        let wait = retry::wait_after(i64::from(shard.attempts) + 1, BETWEEN_CONNECTIONS);
        shard.bot.runner().sleep(Duration::from_millis(wait as u64)).await;
    }
}

impl Shard {
    /// Opens a socket, and asks on it for the last session or else for a new one.
    async fn connect(&mut self) -> Result<Socket, End> {
        let Bot { rest, login, .. } = &*self.bot;
        self.attempts += 1;
        if let Some(session) = &mut self.session {
            let address =
                if self.attempts > MAX_RESUMES { &login.gateway } else { &session.address };
            let mut socket = Socket::open(address).await?;
            session.resumes += 1;
            let data =
                json!({ "token": rest.token, "session_id": session.id, "seq": session.sequence });
            return socket.send(op::RESUME, data).await.map(|()| socket);
        }
        let turn = self.identifies.turn(self.id).await;
        // Even one session a minute would go over Discord's daily limit.
        if self.has_identified {
            login::await_spare_connections(rest, login.shards).await;
        }
        let mut socket = Socket::open(&login.gateway).await?;
        self.has_identified = true;
        let sent = socket.identify(&rest.token, INTENTS, [self.id, login.shards.total]).await;
        turn.spend();
        sent.map(|()| socket)
    }

    /// Passes on events and sends heartbeats, until the connection ends.
    async fn listen(&mut self, socket: &mut Socket) -> Result<Infallible, End> {
        let mut listening = self.bot.listening.subscribe();
        let (mut last_beat, mut is_asked) = (Instant::now(), false);
        // A sum of waits and not clock time, so that a host that was suspended can still read what
        // arrived meanwhile.
        let (mut silence, mut is_awaited) = (Duration::ZERO, true);
        loop {
            let usual = if *listening.borrow_and_update() { BEAT_NEAR_A_DEADLINE } else { BEAT };
            let wait = if is_asked { Duration::ZERO } else { usual.min(socket.heartbeat_interval) };
            let wait = wait.max(FASTEST_BEAT);
            tokio::select! {
                frame = socket.next() => {
                    let frame = frame?;
                    is_asked |= frame.op == op::HEARTBEAT;
                    if self.receive(&frame)? {
                        (silence, is_awaited) = (Duration::ZERO, false);
                    }
                    // Thousands of guilds may be waiting in the socket's buffer.
                    tokio::task::coop::consume_budget().await;
                }
                () = sleep_until(last_beat + wait) => {
                    silence += if is_awaited { wait } else { Duration::ZERO };
                    if silence >= MAX_SILENCE {
                        return Err(End::Silent);
                    }
                    let sequence = self.session.as_ref().map(|session| session.sequence);
                    socket.send(op::HEARTBEAT, json!(sequence)).await?;
                    (last_beat, is_asked, is_awaited) = (Instant::now(), false, true);
                }
                _ = listening.changed() => {}
            }
        }
    }

    /// Acts on a frame, and returns whether it shows that the session is alive.
    fn receive(&mut self, frame: &Frame) -> Result<bool, End> {
        let is_connected = self.attempts == 0;
        if let (Some(session), Some(sequence)) = (&mut self.session, frame.sequence) {
            session.sequence = sequence;
        }
        match (frame.op, frame.event.as_deref()) {
            (op::HEARTBEAT_ACK, _) if is_connected => {}
            (op::DISPATCH, Some("READY")) => {
                let ready: Ready = incoming::read("READY", &frame.data)
                    .ok_or_else(|| End::Broken("its READY cannot be read".into()))?;
                tracing::info!(shard = self.id, "connected");
                dispatch::begin_session(&self.bot, self.id, &ready);
                let address = resume_address(&ready.resume_gateway_url, &self.bot.login.gateway);
                self.session = Some(Session {
                    address: address.to_owned(),
                    id: ready.session_id,
                    sequence: frame.sequence.unwrap_or_default(),
                    resumes: 0,
                });
            }
            (op::DISPATCH, Some("RESUMED")) => {
                tracing::info!(shard = self.id, "connected again, and no event is lost");
                self.session.iter_mut().for_each(|session| session.resumes = 0);
            }
            (op::DISPATCH, Some(name)) => {
                dispatch::event(&self.bot, name, &frame.data);
                // A long replay is progress. After it, only an answer shows that the bot is heard.
                return Ok(!is_connected);
            }
            _ => return Ok(false),
        }
        self.attempts = 0;
        self.bot.presence.send_modify(|presence| presence.hear(self.id, self.bot.now()));
        Ok(true)
    }
}

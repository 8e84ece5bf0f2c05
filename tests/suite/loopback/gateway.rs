//! The gateway: the handshake, heartbeats, shards and resuming.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::Arc;

use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade};
use axum::extract::{RawQuery, State};
use axum::response::Response;
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::world::{BOT, World, number, text};
use super::{Shared, TOKEN};

const PRIVILEGED_INTENTS: u64 = 1 << 1 | 1 << 8 | 1 << 15;

/// Marks the address at which a session is resumed.
const RESUME_QUERY: &str = "resume=here";

/// The gateway's settings, and what it has been sent.
#[derive(Default)]
pub struct Gateway {
    /// The guilds that are having an outage.
    unavailable: BTreeSet<u64>,
    /// Every identify is answered with this close code.
    pub refusal: Option<u16>,
    /// The resume address that new sessions get, in place of the true one.
    pub resume_address: Option<String>,
    /// Fields that replace those of every person's profile.
    pub profile: serde_json::Map<String, Value>,
    pub identifies: u32,
    /// Whether each resume came to the resume address.
    pub resumes: Vec<bool>,
    /// The sequence number of the last heartbeat.
    pub last_beat: Option<u64>,
}

pub struct Session {
    pub id: u64,
    /// Its shard, and the total.
    pub shard: (u64, u64),
    /// Dropping this cuts the connection.
    pub socket: Option<UnboundedSender<String>>,
    pub resumes: u32,
    /// Every event so far, to be replayed on a resume.
    frames: Vec<String>,
}

impl Session {
    fn serves(&self, guild: Option<u64>) -> bool {
        guild.map_or(0, |id| (id >> 22) % self.shard.1) == self.shard.0
    }

    pub fn is_connected(&self) -> bool {
        self.socket.as_ref().is_some_and(|socket| !socket.is_closed())
    }

    /// The number of its last event.
    pub fn sequence(&self) -> u64 {
        self.frames.len() as u64
    }

    /// Sends a frame as it is. A bare number closes the connection with that code.
    pub fn send(&self, frame: &str) {
        self.socket.iter().for_each(|socket| drop(socket.send(frame.to_owned())));
    }

    fn dispatch(&mut self, name: &str, data: &impl Display) {
        let frame = format!(r#"{{"t":"{name}","s":{},"op":0,"d":{data}}}"#, self.frames.len() + 1);
        self.send(&frame);
        self.frames.push(frame);
    }
}

impl World {
    /// To each session of the guild's shard, or of shard 0.
    pub fn emit(&mut self, guild: Option<u64>, name: &str, data: Value) {
        if guild.is_none_or(|guild| self.guilds[&guild].members.contains_key(&BOT)) {
            self.sessions
                .iter_mut()
                .filter(|each| each.serves(guild))
                .for_each(|each| each.dispatch(name, &data));
        }
    }

    /// Begins or ends a guild's outage.
    pub fn set_available(&mut self, guild: u64, available: bool) {
        if available {
            self.gateway.unavailable.remove(&guild);
            self.emit(Some(guild), "GUILD_CREATE", self.guild_json(guild));
        } else {
            self.gateway.unavailable.insert(guild);
            let data = json!({ "id": guild.to_string(), "unavailable": true });
            self.emit(Some(guild), "GUILD_DELETE", data);
        }
    }

    /// Writes out each guild for the next connection now, so that a start can be timed without this
    /// work.
    #[allow(dead_code, reason = "only a benchmark may look at the time")]
    pub fn write_out_guilds(&mut self) {
        self.written_out =
            self.guilds.keys().map(|id| (*id, self.guild_json(*id).to_string())).collect();
    }

    fn identify(&mut self, data: &Value, socket: UnboundedSender<String>) -> Result<(), u16> {
        let (id, shard) =
            (self.new_id(), (number(&data["shard"][0]), number(&data["shard"][1]).max(1)));
        self.gateway.identifies += 1;
        if let Some(code) = self.gateway.refusal {
            return Err(code);
        } else if shard.0 >= shard.1 {
            return Err(4010);
        } else if number(&data["intents"]) & PRIVILEGED_INTENTS != 0 {
            return Err(4014);
        }
        let mut session =
            Session { id, shard, socket: Some(socket), resumes: 0, frames: Vec::new() };
        let joined = self.guilds.iter().filter(|(_, guild)| guild.members.contains_key(&BOT));
        let guilds: Vec<u64> =
            joined.map(|(id, _)| *id).filter(|id| session.serves(Some(*id))).collect();
        let resume_address = self.gateway.resume_address.clone();
        let resume_address =
            resume_address.unwrap_or_else(|| format!("ws://{}/?{RESUME_QUERY}", self.host));
        let ready = json!({
            "v": 10, "user": self.user_json(BOT), "session_id": id.to_string(), "shard": [shard.0, shard.1],
            "guilds": guilds.iter().map(|id| json!({ "id": id.to_string(), "unavailable": true })).collect::<Value>(),
            "resume_gateway_url": resume_address, "application": { "id": BOT.to_string(), "flags": 0 },
        });
        session.dispatch("READY", &ready);
        for guild in guilds.into_iter().filter(|id| !self.gateway.unavailable.contains(id)) {
            let written = self.written_out.remove(&guild);
            session.dispatch(
                "GUILD_CREATE",
                &written.unwrap_or_else(|| self.guild_json(guild).to_string()),
            );
        }
        self.sessions.retain(|old| old.shard != shard || old.is_connected());
        self.sessions.push(session);
        Ok(())
    }

    /// Gives an answer for a socket that has no session, or the code to close it with.
    fn receive(
        &mut self,
        packet: &Value,
        at_resume_address: bool,
        socket: &mut Option<UnboundedSender<String>>,
    ) -> Result<Option<Value>, u16> {
        let (op, data) = (number(&packet["op"]), &packet["d"]);
        match op {
            _ if self.silent => return Ok(None),
            1 => {
                self.gateway.last_beat = data.as_u64();
                return Ok(Some(json!({ "op": 11, "d": null })));
            }
            2 | 6 if text(&data["token"]).trim_start_matches("Bot ") != TOKEN => return Err(4004),
            2 => self.identify(data, socket.take().ok_or(4005_u16)?)?,
            6 => {
                self.gateway.resumes.push(at_resume_address);
                let Some(session) =
                    self.sessions.iter_mut().find(|each| each.id == number(&data["session_id"]))
                else {
                    return Ok(Some(json!({ "op": 9, "d": false })));
                };
                session.socket = Some(socket.take().ok_or(4005_u16)?);
                session.resumes += 1;
                session
                    .frames
                    .iter()
                    .skip(number(&data["seq"]) as usize)
                    .for_each(|frame| session.send(frame));
                session.dispatch("RESUMED", &json!({}));
            }
            _ => return Err(4001),
        }
        Ok(None)
    }
}

pub(super) async fn accept(
    State(shared): State<Arc<Shared>>,
    RawQuery(query): RawQuery,
    upgrade: WebSocketUpgrade,
) -> Response {
    let at_resume_address = query.is_some_and(|query| query.contains(RESUME_QUERY));
    upgrade.on_upgrade(move |socket| async move {
        drop(converse(&shared, socket, at_resume_address).await)
    })
}

fn close(code: u16) -> Message {
    Message::Close(Some(CloseFrame { code, reason: "".into() }))
}

async fn converse(
    shared: &Shared,
    mut socket: WebSocket,
    at_resume_address: bool,
) -> Result<(), axum::Error> {
    let (sender, mut events) = unbounded_channel::<String>();
    let mut sender = Some(sender);
    socket
        .send(json!({ "op": 10, "d": { "heartbeat_interval": 41_250 } }).to_string().into())
        .await?;
    loop {
        let packet = tokio::select! {
            biased;
            event = events.recv() => match event {
                None => return Ok(()),
                Some(_) if shared.lock().silent => continue,
                Some(frame) => {
                    socket.send(frame.parse().map_or_else(|_| frame.into(), close)).await?;
                    continue;
                }
            },
            packet = socket.recv() => match packet {
                Some(Ok(Message::Text(packet))) => serde_json::from_str(&packet).unwrap_or_default(),
                _ => return Ok(()),
            },
        };
        match shared.change(|world| world.receive(&packet, at_resume_address, &mut sender)) {
            Ok(None) => {}
            Ok(Some(answer)) => socket.send(answer.to_string().into()).await?,
            Err(code) => {
                shared.change(|world| {
                    world.violations.push((code.into(), "the gateway was closed".into()))
                });
                return socket.send(close(code)).await;
            }
        }
    }
}

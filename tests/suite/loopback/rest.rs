//! What comes before each route: faults, the token, rate limits, and reading the body.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::Bytes;
use axum::extract::{FromRequest, Multipart, Query, Request, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Json, Response};
use serde_json::{Value, json};

use super::world::{BOT, World, list, number};
use super::{Shared, TOKEN, limits, payloads};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It is served as usual, so that the next fault meets a later request.
    Unharmed,
    /// A 429, and for how long. A post that comes again sooner is a violation.
    Limited(Duration),
    /// The same for all of the bot's requests.
    Halted(Duration),
    /// This status, with nothing done.
    Status(u16),
    /// A 403 with this code of Discord's, for a cause that the bot cannot see.
    Forbidden(u32),
    /// The 429 that says that too many old messages have been edited.
    TooOld,
    /// It is done, and the connection is cut before the answer.
    Dropped,
    /// It is done, and no answer ever comes.
    Stalled,
    /// A 400 that names a faulty field, and quotes its value.
    Invalid,
    /// Its files take this long to arrive. It waits for a request that has some.
    SlowUpload(Duration),
}

/// A status, Discord's own code, and why.
pub struct Refusal(pub u16, pub u32, pub String);
pub type Answer = Result<Value, Refusal>;

pub fn unknown(code: u32) -> Refusal {
    Refusal(404, code, "Unknown".into())
}

pub struct Call {
    pub body: Value,
    pub files: Vec<(String, Vec<u8>)>,
    pub query: HashMap<String, String>,
    pub arrived: Instant,
}

pub fn fits(pattern: &str, line: &str) -> bool {
    pattern.split('/').count() == line.split('/').count()
        && pattern
            .split('/')
            .zip(line.split('/'))
            .all(|(wanted, step)| wanted == "*" || wanted == step)
}

async fn read(request: Request) -> Option<Call> {
    let query = Query::try_from_uri(request.uri()).ok()?.0;
    let mut call = Call { body: Value::Null, files: Vec::new(), query, arrived: Instant::now() };
    if request
        .headers()
        .get("content-type")
        .is_some_and(|kind| kind.as_bytes().starts_with(b"multipart/"))
    {
        let mut form = Multipart::from_request(request, &()).await.ok()?;
        while let Some(field) = form.next_field().await.ok()? {
            match field.file_name().map(str::to_owned) {
                Some(name) => call.files.push((name, field.bytes().await.ok()?.to_vec())),
                None => call.body = serde_json::from_slice(&field.bytes().await.ok()?).ok()?,
            }
        }
    } else {
        call.body = serde_json::from_slice(&Bytes::from_request(request, &()).await.ok()?)
            .unwrap_or_default();
    }
    Some(call)
}

pub(super) async fn answer(State(shared): State<Arc<Shared>>, request: Request) -> Response {
    let path = request.uri().path();
    let agent = request.headers().get("user-agent").and_then(|agent| agent.to_str().ok());
    shared.lock().note_agent(path, agent.unwrap_or_default());
    if let Some(id) = path.strip_prefix("/attachments/").and_then(|id| id.parse().ok()) {
        return shared
            .lock()
            .uploads
            .get(&id)
            .cloned()
            .ok_or(StatusCode::NOT_FOUND)
            .into_response();
    }
    let line =
        format!("{} {}", request.method(), path.strip_prefix("/api/v10").unwrap_or("/outside"));
    let signed = request
        .headers()
        .get("authorization")
        .is_some_and(|token| *token == format!("Bot {TOKEN}"));
    // The bot has been killed in the middle of sending.
    let Some(mut call) = read(request).await else {
        return StatusCode::BAD_REQUEST.into_response();
    };
    let is_slow = |fault: &Fault| matches!(fault, Fault::SlowUpload(_));
    let slow = shared
        .change(|world| world.take_fault(&line, |fault| is_slow(fault) && !call.files.is_empty()));
    if let Some(Fault::SlowUpload(time)) = slow {
        tokio::time::sleep(time).await;
        call.arrived = Instant::now();
    }
    let (fault, response) = shared.change(|world| {
        let fault = world.take_fault(&line, |fault| !is_slow(fault));
        let mut response = match fault {
            Some(Fault::Limited(wait)) => {
                world.windows.insert(line.clone(), (5, Instant::now() + wait));
                too_many(wait, false)
            }
            Some(Fault::Halted(wait)) => {
                world.windows.insert("all".into(), (50, Instant::now() + wait));
                too_many(wait, true)
            }
            Some(Fault::Forbidden(code)) => {
                (StatusCode::FORBIDDEN, Json(json!({ "code": code, "message": "Not allowed" })))
                    .into_response()
            }
            Some(Fault::TooOld) => {
                let body =
                    json!({ "code": 30046, "message": "Too many edits", "retry_after": 900 });
                (StatusCode::TOO_MANY_REQUESTS, Json(body)).into_response()
            }
            Some(Fault::Invalid) => {
                let error =
                    json!({ "code": "BASE_TYPE_BAD_LENGTH", "message": call.body.to_string() });
                let errors = json!({ "0": { "name": { "_errors": [error] } } });
                let body =
                    json!({ "code": 50035, "message": "Invalid Form Body", "errors": errors });
                (StatusCode::BAD_REQUEST, Json(body)).into_response()
            }
            Some(Fault::Status(status)) => {
                (StatusCode::from_u16(status).unwrap(), "<html>").into_response()
            }
            _ => world.respond(&line, signed && !world.revoked, call),
        };
        let date = chrono::DateTime::from_timestamp_millis(world.now())
            .unwrap()
            .format("%a, %d %b %Y %T GMT");
        response.headers_mut().insert("date", date.to_string().parse().unwrap());
        world.log.push((line, response.status().as_u16()));
        (fault, response)
    });
    match fault {
        // Unwinding ends the connection's task, and prints nothing.
        Some(Fault::Dropped) => std::panic::resume_unwind(Box::new(())),
        Some(Fault::Stalled) => std::future::pending().await,
        _ => response,
    }
}

fn too_many(wait: Duration, global: bool) -> Response {
    let body = json!({ "message": "You are being rate limited.", "retry_after": wait.as_secs_f64(), "global": global });
    (StatusCode::TOO_MANY_REQUESTS, [("retry-after", (wait.as_secs() + 1).to_string())], Json(body))
        .into_response()
}

impl World {
    fn take_fault(&mut self, line: &str, wanted: impl Fn(&Fault) -> bool) -> Option<Fault> {
        let meets = |(pattern, fault): &(String, Fault)| fits(pattern, line) && wanted(fault);
        let index = self.faults.iter().position(meets)?;
        Some(self.faults.remove(index).1)
    }

    fn note_agent(&mut self, path: &str, agent: &str) {
        if !agent.starts_with("DiscordBot (http") {
            self.violations.push((40333, format!("{path}: the User-Agent is {agent:?}")));
        }
        if !path.ends_with("/gateway") {
            self.agents.insert(agent.to_owned());
        }
    }

    /// Counts a request against a limit. Gives how many are left, or `None` if it is over, and when
    /// it starts anew.
    fn count(&mut self, key: &str, most: u32, span: Duration) -> (Option<u32>, Duration) {
        let now = Instant::now();
        let (used, ends) = self.windows.entry(key.to_owned()).or_insert((0, now));
        if *ends <= now {
            (*used, *ends) = (0, now + span);
        }
        *used += 1;
        (most.checked_sub(*used), *ends - now)
    }

    fn respond(&mut self, line: &str, signed: bool, call: Call) -> Response {
        let mut headers = HeaderMap::new();
        let exempt = ["/interactions/", "/webhooks/"].iter().any(|it| line.contains(it))
            || line == "GET /gateway";
        if signed && !exempt {
            let mut limits = vec![("all", 50, Duration::from_secs(1))];
            let span = self.channel_window.unwrap_or(Duration::from_secs(5));
            if fits("POST /channels/*/messages", line) {
                limits.push((line, 5, span));
            } else if fits("PATCH /channels/*/messages/*", line) {
                limits.push((line.rsplit_once('/').unwrap().0, 5, span));
            }
            for (key, most, span) in limits {
                let (left, wait) = self.count(key, most, span);
                let Some(left) = left else {
                    self.violations.push((429, line.to_owned()));
                    return too_many(wait, key == "all");
                };
                // Discord's headers never tell of the overall limit.
                if key != "all" {
                    headers.insert("x-ratelimit-remaining", left.into());
                    headers.insert(
                        "x-ratelimit-reset-after",
                        wait.as_secs_f64().to_string().parse().unwrap(),
                    );
                }
            }
        }
        let answer = if signed || exempt {
            self.route(line, call)
        } else {
            Err(Refusal(401, 401, "Unauthorized".into()))
        };
        match answer {
            Ok(Value::Null) => (StatusCode::NO_CONTENT, headers).into_response(),
            Ok(body) => (headers, Json(body)).into_response(),
            Err(Refusal(status, code, message)) => {
                self.violations.push((code, format!("{line}: {message}")));
                let body = Json(json!({ "code": code, "message": message }));
                (StatusCode::from_u16(status).unwrap(), headers, body).into_response()
            }
        }
    }

    fn route(&mut self, line: &str, call: Call) -> Answer {
        let steps: Vec<&str> = line.split('/').map(str::trim).collect();
        let id = |step: &str| step.trim_start_matches("secret-").parse().unwrap_or(0);
        let gateway = format!("ws://{}", self.host);
        match steps[..] {
            ["GET", "gateway"] => Ok(json!({ "url": gateway })),
            ["GET", "gateway", "bot"] => {
                let left = 1000 - self.connections;
                let limit = json!({ "total": 1000, "remaining": left, "reset_after": 1000, "max_concurrency": 16 });
                Ok(
                    json!({ "url": gateway, "shards": self.shards.max(1), "session_start_limit": limit }),
                )
            }
            ["GET", "users", "@me"] => Ok(self.user_json(BOT)),
            ["GET", "applications", "@me"] | ["GET", "oauth2", "applications", "@me"] => {
                Ok(self.application_json())
            }
            ["PUT", "applications", application, "commands"] if id(application) == BOT => {
                limits::commands(list(&call.body))?;
                self.commands = list(&call.body).to_vec();
                Ok(self.commands.iter().map(payloads::registered).collect())
            }
            [method, "applications", _, "emojis"] => self.emoji_route(method, &call.body),
            ["POST", "users", "@me", "channels"] => {
                let person =
                    self.people.get(&number(&call.body["recipient_id"])).ok_or(unknown(10013))?;
                Ok(self.channel_json(person.dm))
            }
            ["POST", "channels", channel, "messages"] => self.create_message(id(channel), call),
            ["POST", "channels", channel, "threads"] => self.start_thread(id(channel), &call.body),
            ["GET", "channels", channel, "messages"] => self.history(id(channel), &call),
            ["PATCH", "channels", channel, "messages", message] => {
                self.change_message(id(channel), id(message), Some(call))
            }
            ["DELETE", "channels", channel, "messages", message] => {
                self.change_message(id(channel), id(message), None)
            }
            ["POST", "interactions", _, token, "callback"] => self.callback(id(token), call),
            ["POST", "webhooks", _, token] => self.follow_up(id(token), call),
            ["GET", "webhooks", _, token, "messages", "@original"] => {
                self.original(id(token), None)
            }
            ["PATCH", "webhooks", _, token, "messages", "@original"] => {
                self.original(id(token), Some(call))
            }
            ["PATCH", "channels", channel] => self.edit_channel(id(channel), &call.body),
            ["DELETE", "channels", channel] => self.remove_channel(id(channel)),
            [method, "guilds", guild, ref rest @ ..] => {
                self.guild_route(method, id(guild), rest, &call.body)
            }
            _ => self.lesser_route(&steps),
        }
    }
}

//! A request to Discord, which can be sent more than once.

use bytes::Bytes;
use reqwest::multipart::{Form, Part};
use reqwest::{Client, Method, RequestBuilder};
use serde::Serialize;
use serde_json::json;
use serenity::all::{ChannelId, MessageId};

use super::limits::Route;
use super::shares::Party;
use crate::report::File;

const OPEN_DM: &str = "/users/@me/channels";

/// A file to send. Its bytes are shared by its copies and by the requests that carry it.
#[derive(Clone, Debug)]
pub struct Upload {
    pub name: String,
    pub bytes: Bytes,
    pub caption: Option<String>,
}

impl From<File> for Upload {
    fn from(File { name, bytes, caption }: File) -> Self {
        Self { name, bytes: bytes.into(), caption }
    }
}

pub struct Call<'a> {
    method: Method,
    path: String,
    json: Option<String>,
    files: &'a [Upload],
    pub(super) party: Party,
}

impl<'a> Call<'a> {
    pub fn new(method: Method, path: impl Into<String>) -> Self {
        let path = path.into();
        let guild = path.strip_prefix("/guilds/").and_then(|rest| rest.split('/').next());
        let party = Party::of(guild.unwrap_or_default());
        Self { method, path, json: None, files: &[], party }
    }

    pub fn get(path: impl Into<String>) -> Self {
        Self::new(Method::GET, path)
    }

    pub fn post(path: impl Into<String>, body: impl Serialize) -> Self {
        Self::new(Method::POST, path).body(body)
    }

    pub fn create_message(channel: ChannelId, body: impl Serialize) -> Self {
        Self::post(messages_path(channel), body)
    }

    pub fn edit_message(channel: ChannelId, message: MessageId, body: impl Serialize) -> Self {
        Self::new(Method::PATCH, format!("{}/{message}", messages_path(channel))).body(body)
    }

    pub fn delete_message(channel: ChannelId, message: MessageId) -> Self {
        Self::new(Method::DELETE, format!("{}/{message}", messages_path(channel)))
    }

    pub fn open_dm(person: &str) -> Self {
        Self::post(OPEN_DM, json!({ "recipient_id": person }))
    }

    pub fn body(self, body: impl Serialize) -> Self {
        // Only a map whose keys are not text can fail, and no body has one.
        Self { json: serde_json::to_string(&body).ok(), ..self }
    }

    pub fn files(self, files: &'a [Upload]) -> Self {
        Self { files, ..self }
    }

    /// Marks a request that a person is waiting for.
    pub fn urgent(mut self) -> Self {
        self.party.urgent = true;
        self
    }

    /// Counts the request against a guild's share, where its path does not name the guild.
    pub fn for_guild(mut self, guild: &str) -> Self {
        guild.clone_into(&mut self.party.guild);
        self
    }

    pub(super) fn opens_dm(&self) -> bool {
        self.path == OPEN_DM
    }

    pub(super) fn upload_size(&self) -> usize {
        self.files.iter().map(|file| file.bytes.len()).sum()
    }

    /// The method and path for the log, with no token, id or query.
    pub(super) fn label(&self) -> String {
        let steps = self.path.split('?').next().unwrap_or_default().split('/').enumerate();
        let shown = steps.map(|(index, step)| {
            let is_token = index == 3 && self.is_answer();
            if is_token || step.parse::<u64>().is_ok() { "*" } else { step }
        });
        format!("{} {}", self.method, shown.collect::<Vec<_>>().join("/"))
    }

    fn is_answer(&self) -> bool {
        ["/interactions/", "/webhooks/"].iter().any(|at| self.path.starts_with(at))
    }

    /// The route that limits this request. An interaction's answer has none: it is sent with the
    /// interaction's token and not the bot's, and counts against no limit of the bot's.
    pub(super) fn route(&self) -> Option<Route> {
        (!self.is_answer()).then(|| Route::new(&self.method, &self.path))
    }

    pub(super) fn request(&self, client: &Client, base: &str) -> reqwest::Result<RequestBuilder> {
        let request = client.request(self.method.clone(), format!("{base}/api/v10{}", self.path));
        Ok(match &self.json {
            None if self.method == Method::PUT => request.header("content-length", 0),
            None => request,
            Some(json) if self.files.is_empty() => {
                request.header("content-type", "application/json").body(json.clone())
            }
            Some(json) => {
                let payload = Part::text(json.clone()).mime_str("application/json")?;
                let mut form = Form::new().part("payload_json", payload);
                for (index, file) in self.files.iter().enumerate() {
                    let part = Part::stream(file.bytes.clone()).file_name(file.name.clone());
                    form = form.part(format!("files[{index}]"), part);
                }
                request.multipart(form)
            }
        })
    }
}

pub(super) fn messages_path(channel: ChannelId) -> String {
    format!("/channels/{channel}/messages")
}

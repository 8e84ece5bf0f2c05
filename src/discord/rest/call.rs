//! A request to Discord, which can be sent more than once.

use reqwest::multipart::{Form, Part};
use reqwest::{Client, Method, RequestBuilder};
use serde::Serialize;
use serde_json::json;
use serenity::all::ChannelId;

use super::limits::{Priority, Route};
use crate::report::File;

pub struct Call<'a> {
    method: Method,
    path: String,
    json: Option<String>,
    files: &'a [File],
    pub(super) priority: Priority,
}

impl<'a> Call<'a> {
    pub fn new(method: Method, path: impl Into<String>) -> Self {
        Self { method, path: path.into(), json: None, files: &[], priority: Priority::Background }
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

    pub fn open_dm(person: &str) -> Self {
        Self::post("/users/@me/channels", json!({ "recipient_id": person }))
    }

    pub fn body(self, body: impl Serialize) -> Self {
        // Only a map whose keys are not text can fail, and no body has one.
        Self { json: serde_json::to_string(&body).ok(), ..self }
    }

    pub fn files(self, files: &'a [File]) -> Self {
        Self { files, ..self }
    }

    /// Marks a request that a person is waiting for.
    pub fn urgent(self) -> Self {
        Self { priority: Priority::Urgent, ..self }
    }

    /// The route that limits this request. An interaction's answer has none: it is sent with the
    /// interaction's token and not the bot's, and counts against no limit of the bot's.
    pub(super) fn route(&self) -> Option<Route> {
        let answers = ["/interactions/", "/webhooks/"].iter().any(|at| self.path.starts_with(at));
        (!answers).then(|| Route::new(&self.method, &self.path))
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
                    let part = Part::bytes(file.bytes.clone()).file_name(file.name.clone());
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

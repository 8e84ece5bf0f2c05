//! A part as the JSON of a request. It borrows, since a receipt's menus are too large to copy.

use serde::Serialize;
use serde_json::{Value, json};
use serenity::all::{CreateActionRow, MessageFlags};

use super::{Embed, Part, clip, limits, upload_name};
use crate::discord::rest::Upload;

/// Empty lists are sent too, so that an edit clears whatever the message had before.
#[derive(Serialize)]
pub struct Body<'a> {
    content: String,
    embeds: Vec<EmbedWithImage<'a>>,
    components: &'a [CreateActionRow],
    /// Left out to keep those that the message has.
    #[serde(skip_serializing_if = "Option::is_none")]
    attachments: Option<Vec<Value>>,
    allowed_mentions: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    flags: Option<MessageFlags>,
    #[serde(flatten)]
    nonce: Option<Nonce>,
}

#[derive(Serialize)]
struct EmbedWithImage<'a> {
    #[serde(flatten)]
    embed: &'a Embed,
    #[serde(skip_serializing_if = "Option::is_none")]
    image: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    thumbnail: Option<Value>,
}

#[derive(Serialize)]
struct Nonce {
    nonce: String,
    enforce_nonce: bool,
}

impl Body<'_> {
    pub fn flags(self, flags: MessageFlags) -> Self {
        Self { flags: Some(flags), ..self }
    }

    /// Has it posted without a notification, if `silent`.
    pub fn silent(self, silent: bool) -> Self {
        if silent { self.flags(MessageFlags::SUPPRESS_NOTIFICATIONS) } else { self }
    }

    /// Sets a nonce, so that Discord posts the message only once however often it is sent.
    pub fn nonce(self, nonce: String) -> Self {
        Self { nonce: Some(Nonce { nonce, enforce_nonce: true }), ..self }
    }
}

impl Part {
    pub fn body(&self) -> Body<'_> {
        let notes: String = self.notes.iter().map(|note| format!("\n-# {note}")).collect();
        let file = |(id, file): (usize, &Upload)| match &file.caption {
            Some(text) => {
                json!({ "id": id, "filename": file.name, "description": clip(text, limits::CAPTION) })
            }
            None => json!({ "id": id, "filename": file.name }),
        };
        let link = |name: &String| json!({ "url": format!("attachment://{name}") });
        let uploaded = |picture: &Option<String>| {
            let name = upload_name(picture.as_ref()?);
            self.files.iter().any(|file| file.name == name).then(|| link(&name))
        };
        let embeds = self.embeds.iter().map(|embed| EmbedWithImage {
            embed,
            image: uploaded(&embed.picture),
            thumbnail: uploaded(&embed.portrait),
        });
        let mut embeds: Vec<_> = embeds.collect();
        let map = self.files.iter().find(|file| file.caption.is_some()).map(|file| &file.name);
        // Where the last embed has a picture of its own, the map is a bare attachment.
        if let Some(last) = embeds.last_mut().filter(|last| last.image.is_none()) {
            last.image = map.or(self.kept_picture.as_ref()).map(link);
        }
        let files = || self.files.iter().enumerate().map(file).collect();
        let users: Vec<String> = self.pings.iter().map(u64::to_string).collect();
        Body {
            content: format!("{}{notes}", self.content).trim().to_owned(),
            embeds,
            components: &self.rows,
            attachments: self.kept_picture.is_none().then(files),
            allowed_mentions: json!({ "parse": [], "users": users }),
            flags: None,
            nonce: None,
        }
    }
}

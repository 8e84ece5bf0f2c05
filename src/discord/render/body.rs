//! A part as the JSON of a request. It borrows, since a receipt's menus are too large to copy.

use serde::Serialize;
use serde_json::{Value, json};
use serenity::all::CreateActionRow;

use super::{Embed, Part, clip, limits};
use crate::report::File;

/// Every key of what is shown is sent, so that an edit leaves nothing of what stood there before.
#[derive(Serialize)]
pub struct Body<'a> {
    content: String,
    embeds: Vec<Pictured<'a>>,
    components: &'a [CreateActionRow],
    attachments: Vec<Value>,
    allowed_mentions: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    flags: Option<u64>,
    #[serde(flatten)]
    once: Option<Once>,
}

#[derive(Serialize)]
struct Pictured<'a> {
    #[serde(flatten)]
    embed: &'a Embed,
    #[serde(skip_serializing_if = "Option::is_none")]
    image: Option<Value>,
}

#[derive(Serialize)]
struct Once {
    nonce: String,
    enforce_nonce: bool,
}

impl Body<'_> {
    pub fn flags(self, flags: u64) -> Self {
        Self { flags: Some(flags), ..self }
    }

    /// Has Discord post it only once, however often it comes with this nonce.
    pub fn once(self, nonce: String) -> Self {
        Self { once: Some(Once { nonce, enforce_nonce: true }), ..self }
    }
}

impl Part {
    pub fn body(&self) -> Body<'_> {
        let remarks: String = self.remarks.iter().map(|remark| format!("\n-# {remark}")).collect();
        let file = |(id, file): (usize, &File)| match &file.caption {
            Some(text) => {
                json!({ "id": id, "filename": file.name, "description": clip(text, limits::CAPTION) })
            }
            None => json!({ "id": id, "filename": file.name }),
        };
        let mut embeds: Vec<Pictured<'_>> =
            self.embeds.iter().map(|embed| Pictured { embed, image: None }).collect();
        if let (Some(last), Some(picture)) =
            (embeds.last_mut(), self.files.iter().find(|file| file.caption.is_some()))
        {
            last.image = Some(json!({ "url": format!("attachment://{}", picture.name) }));
        }
        let users: Vec<String> = self.pings.iter().map(u64::to_string).collect();
        Body {
            content: format!("{}{remarks}", self.content).trim().to_owned(),
            embeds,
            components: &self.rows,
            attachments: self.files.iter().enumerate().map(file).collect(),
            allowed_mentions: json!({ "parse": [], "users": users }),
            flags: None,
            once: None,
        }
    }
}

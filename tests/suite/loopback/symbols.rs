//! The application's emojis, and how they and mentions of commands read.

use serde_json::{Value, json};

use super::limits::{self, ensure};
use super::rest::{Answer, unknown};
use super::world::{World, text};

/// A PNG's first bytes, as a data URI.
const PNG: &str = "data:image/png;base64,iVBORw0KGg";

impl World {
    pub fn emoji_route(&mut self, method: &str, body: &Value) -> Answer {
        match method {
            "GET" => Ok(json!({ "items": self.emojis })),
            "POST" => {
                let (name, image) = (&body["name"], text(&body["image"]));
                limits::length(name, 2..=32)?;
                ensure(self.emojis.iter().all(|emoji| emoji["name"] != *name), "a new name")?;
                ensure(image.starts_with(PNG) && image.len() <= 256 << 10, "a PNG of 256 KiB")?;
                let emoji = json!({ "id": self.new_id().to_string(), "name": name });
                self.emojis.push(emoji.clone());
                Ok(emoji)
            }
            _ => Err(unknown(404)),
        }
    }
}

/// Markdown with each face of a die as its number, and each mention of a command as code, in one span
/// with the options that follow it.
pub fn read_back(markdown: &str) -> String {
    let mut stretches = markdown.split('<');
    let mut out = stretches.next().unwrap_or_default().to_owned();
    for stretch in stretches {
        out += &symbol(stretch).unwrap_or_else(|| format!("<{stretch}"));
    }
    out
}

fn symbol(stretch: &str) -> Option<String> {
    let (inside, after) = stretch.split_once('>')?;
    let (name, _) = inside.rsplit_once(':').filter(|(_, id)| id.parse::<u64>().is_ok())?;
    Some(match after.strip_prefix(" `") {
        _ if !name.starts_with('/') => format!("{}{after}", name.strip_prefix(":die")?),
        Some(options) => format!("`{name} {options}"),
        None => format!("`{name}`{after}"),
    })
}

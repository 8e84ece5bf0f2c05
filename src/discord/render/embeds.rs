//! A card as one embed, or as several where it is too long for one.

use serde::{Deserialize, Serialize};

use super::limits;
use super::markup::{GAP, chunks, pieces, title_pieces, width};
use crate::rules::seam::{Card, Tone};
use crate::text::{bold, plain};

/// The fields of an embed that the bot uses. Unlike serenity's builder it can be measured, and read
/// back from a channel's history to recognise a post.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Embed {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub title: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<Field>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub footer: Option<Footer>,
    pub color: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    pub name: String,
    pub value: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Footer {
    pub text: String,
}

impl Embed {
    /// How many characters it adds to a message's total.
    pub fn size(&self) -> usize {
        let fields: usize =
            self.fields.iter().map(|field| width(&field.name) + width(&field.value)).sum();
        let footer = self.footer.as_ref().map_or(0, |footer| width(&footer.text));
        width(&self.title) + width(&self.description) + fields + footer
    }

    /// The texts that may hold faces and commands.
    pub(super) fn bodies(&mut self) -> impl Iterator<Item = &mut String> {
        self.fields.iter_mut().map(|field| &mut field.value).chain([&mut self.description])
    }
}

fn colour(tone: Tone) -> u32 {
    match tone {
        Tone::Plain => 0x6B7A8F,
        Tone::Story | Tone::Opening => 0xC9A66B,
        Tone::Fight => 0xC8402F,
        Tone::Good => 0x2E9E6B,
        Tone::Warning => 0xE69F00,
        Tone::Victory => 0xF5C518,
        Tone::Colour(colour) => colour & 0xFF_FFFF,
    }
}

/// Renders a heading and splits the text under it. A heading that is too long moves into the text.
fn split_with_heading(heading: &str, body: &str, max: usize) -> (String, Vec<String>) {
    let mut fitted = title_pieces(&heading.replace('\n', " "), limits::TITLE);
    match fitted.len() {
        0 | 1 => (fitted.pop().unwrap_or_default(), pieces(body, max)),
        _ => (String::new(), pieces(&format!("{}\n{body}", bold(heading)), max)),
    }
}

pub fn embeds(card: &Card) -> Vec<Embed> {
    let blank = Embed { color: colour(card.tone), ..Embed::default() };
    let (title, paragraphs) =
        split_with_heading(&card.title, &card.lines.join("\n"), limits::DESCRIPTION);
    let mut done = Vec::new();
    let mut embed = Embed { title, ..blank.clone() };
    let mut start_next = |embed: &mut Embed| done.push(std::mem::replace(embed, blank.clone()));
    for (index, paragraph) in paragraphs.into_iter().enumerate() {
        if index > 0 {
            start_next(&mut embed);
        }
        embed.description = paragraph;
    }
    for (heading, body) in &card.fields {
        let (name, mut values) = split_with_heading(heading, body, limits::FIELD);
        if values.is_empty() {
            values.push(GAP.into());
        }
        let mut name = Some(name).filter(|name| !name.is_empty());
        for value in values {
            let name = name.take().unwrap_or_else(|| GAP.into());
            let size = embed.size() + width(&name) + width(&value);
            if embed.fields.len() == limits::FIELDS || size > limits::EMBED_TEXT {
                start_next(&mut embed);
            }
            embed.fields.push(Field { name, value });
        }
    }
    // A footer is shown as it is, with no Markdown.
    for text in chunks(plain(&card.footer).trim(), limits::FOOTER, ' ') {
        if embed.footer.is_some() || embed.size() + width(text) > limits::EMBED_TEXT {
            start_next(&mut embed);
        }
        embed.footer = Some(Footer { text: text.trim().to_owned() });
    }
    done.push(embed);
    done.retain(|embed| embed.size() > 0);
    done
}

//! A card as one embed, or as several where it is too long for one.

use serde::{Deserialize, Serialize};

use super::limits;
use super::markup::{GAP, chunks, clip, pieces, title_pieces, width};
use crate::rules::seam::{Card, Tone};
use crate::text::{bold, faces, plain};

/// Of one card.
const MAX_PICTURES: usize = 20;

/// The fields of an embed that the bot uses. Unlike serenity's builder it can be measured, and read
/// back from a channel's history to recognise a post.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Embed {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub author: Option<Author>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub title: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<Field>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub footer: Option<Footer>,
    pub color: u32,
    /// The names of the uploaded pictures that it shows, beside its text and under it.
    #[serde(skip)]
    pub portrait: Option<String>,
    #[serde(skip)]
    pub picture: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Author {
    pub name: String,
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
        let author = self.author.as_ref().map_or(0, |author| width(&author.name));
        author + width(&self.title) + width(&self.description) + fields + footer
    }

    pub(super) fn pictures(&self) -> impl Iterator<Item = &String> {
        self.portrait.iter().chain(&self.picture)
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
    let speaks = faces::speaker_in(&card.title).is_some();
    let heading = if speaks { "" } else { &card.title };
    let (title, paragraphs) =
        split_with_heading(heading, &card.lines.join("\n"), limits::DESCRIPTION);
    let mut done = Vec::new();
    let mut embed = Embed { title, ..blank.clone() };
    if speaks {
        // An author's name is shown as it is, with no Markdown.
        let name = clip(&plain(&card.title), limits::TITLE);
        embed.author = (!name.is_empty()).then_some(Author { name });
        embed.portrait = faces::names_in(&card.title).next();
    }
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
    let texts = card.lines.iter().chain(card.fields.iter().map(|(_, body)| body));
    for name in texts.flat_map(|text| faces::names_in(text)).take(MAX_PICTURES) {
        match done.last_mut().filter(|last| last.picture.is_none()) {
            Some(last) => last.picture = Some(name),
            // It needs some text, in case the picture has been erased by the time it is sent.
            None => {
                done.push(Embed { description: GAP.into(), picture: Some(name), ..blank.clone() })
            }
        }
    }
    done
}

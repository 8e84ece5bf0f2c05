//! Turns a [`Message`] into Discord messages.
//!
//! Text, embeds, labels and files are split or cut here to fit Discord's limits. Rows of buttons
//! and menus are not: they must already keep to the counts that [`crate::report`] gives.

mod body;
mod controls;
mod embeds;
pub mod files;
mod markup;
pub mod symbols;

use std::collections::BTreeSet;

use serenity::all::CreateActionRow;

pub use controls::{modal, suggestions};
pub use embeds::Embed;
pub use markup::clip;

use self::symbols::{Symbols, without_ids};
use super::rest::Upload;
use crate::report::{File, Message};
use crate::text::plain;

/// Discord's limits. Lengths are in characters.
pub mod limits {
    pub const CONTENT: usize = 2000;
    pub const EMBEDS: usize = 10;
    /// Over all the embeds of a message.
    pub const EMBED_TEXT: usize = 6000;
    /// Of an embed or a field.
    pub const TITLE: usize = 256;
    pub const DESCRIPTION: usize = 4096;
    pub const FIELDS: usize = 25;
    pub const FIELD: usize = 1024;
    pub const FOOTER: usize = 2048;
    pub const FILES: usize = 10;
    pub const FILE_BYTES: usize = 10 << 20;
    pub const CAPTION: usize = 1024;
    pub const BUTTON: usize = 80;
    pub const MENU_HEADING: usize = 150;
    pub const CHOICE: usize = 100;
    pub const CHOICES: usize = 25;
    pub const FORM_LABEL: usize = 45;
    pub const FORM_BOX: usize = 4000;
    /// Of a channel or a role, and a command's description.
    pub const NAME: usize = 100;
    pub const TOPIC: usize = 1024;
    pub const GUILD_ROLES: usize = 250;
    pub const GUILD_CHANNELS: usize = 500;
    pub const CATEGORY_CHANNELS: usize = 50;
}

/// Kept free in a message's text, so that a note never changes how a post is split.
const NOTES_LENGTH: usize = 200;

/// Of one message, which leaves room for a map, an animation and a chronicle.
const MAX_PICTURES: usize = limits::FILES - 3;

/// Begins the file name of each uploaded picture.
pub const UPLOAD_PREFIX: &str = "picture-";

/// A picture's file name on Discord. The whole of its own name would fetch it in any campaign.
fn upload_name(picture: &str) -> String {
    let end = picture.get(picture.len().saturating_sub(16)..).unwrap_or_default();
    format!("{UPLOAD_PREFIX}{end}")
}

/// One Discord message.
#[derive(Clone, Debug, Default)]
pub struct Part {
    pub content: String,
    pub embeds: Vec<Embed>,
    pub files: Vec<Upload>,
    /// In an edit, the name of the picture that the message has already, and keeps.
    pub kept_picture: Option<String>,
    /// Those whom it notifies, of the people that it names.
    pub pings: Vec<u64>,
    rows: Vec<CreateActionRow>,
    notes: Vec<&'static str>,
}

impl Part {
    /// Adds a line of the bot's own, in small print.
    pub fn add_note(&mut self, note: &'static str) {
        let used: usize = self.notes.iter().chain([&note]).map(|note| note.len() + 4).sum();
        if used <= NOTES_LENGTH && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Whether a message in a channel's history is this one, ignoring any notes, and whichever
    /// [symbols] it was sent with.
    pub fn matches(&self, content: &str, embeds: &[Embed]) -> bool {
        let bare = |embeds: &[Embed]| {
            let mut embeds = embeds.to_vec();
            embeds.iter_mut().flat_map(Embed::bodies).for_each(|text| *text = without_ids(text));
            embeds.iter_mut().for_each(|embed| (embed.portrait, embed.picture) = (None, None));
            embeds
        };
        let content = without_ids(content);
        let notes = content.strip_prefix(&without_ids(&self.content));
        let is_note = |line: &str| line.is_empty() || line.starts_with("-# ");
        notes.is_some_and(|notes| notes.lines().all(is_note)) && bare(embeds) == bare(&self.embeds)
    }

    /// Whether a message ends with the same footer. A player's card is known by that, since it may
    /// have changed since it was first tried.
    pub fn ends_like(&self, embeds: &[Embed]) -> bool {
        let footer = |embeds: &[Embed]| embeds.last().and_then(|embed| embed.footer.clone());
        footer(embeds).is_some() && footer(embeds) == footer(&self.embeds)
    }

    pub fn has_pings(&self) -> bool {
        !self.pings.is_empty()
    }

    /// The names of the uploaded pictures that its embeds show.
    pub fn pictures(&self) -> BTreeSet<&String> {
        self.embeds.iter().flat_map(Embed::pictures).collect()
    }

    /// The bytes of its files.
    pub fn upload_size(&self) -> usize {
        self.files.iter().map(|file| file.bytes.len()).sum()
    }

    /// Takes its files off, after they have failed to get through.
    pub fn drop_files(&mut self) {
        self.files.clear();
        self.add_note("A file is left out, since it was too large to get through to Discord.");
    }

    fn attach(&mut self, mut file: File) {
        if file.bytes.len() > limits::FILE_BYTES || self.files.len() == limits::FILES {
            return self
                .add_note("A file is left out, since it is over Discord's limit of 10 MiB.");
        }
        if self.files.iter().any(|other| other.name == file.name) {
            file.name = format!("{}-{}", self.files.len() + 1, file.name);
        }
        self.files.push(file.into());
    }
}

/// Splits a message into parts, without its attachments. The buttons go on the last part.
pub fn parts(message: &Message) -> Vec<Part> {
    parts_with(message, &symbols::known())
}

fn parts_with(message: &Message, symbols: &Symbols) -> Vec<Part> {
    let max = limits::CONTENT - NOTES_LENGTH;
    let pings: Vec<u64> = message.pings.iter().filter_map(|id| plain(id).parse().ok()).collect();
    let mut lines = markup::lines(&message.text, max);
    lines.push(pings.iter().map(|id| format!("<@{id}> ")).collect());
    let text = |content: String| {
        let mut pings: Vec<u64> =
            pings.iter().copied().filter(|id| content.contains(&format!("<@{id}>"))).collect();
        pings.sort_unstable();
        pings.dedup();
        Part { content, pings, ..Part::default() }
    };
    let mut done: Vec<Part> = markup::pack(lines, max).into_iter().map(text).collect();
    let mut last = done.pop().unwrap_or_default();
    for embed in message.cards.iter().flat_map(embeds::embeds) {
        let size: usize = last.embeds.iter().chain([&embed]).map(Embed::size).sum();
        let pictures: BTreeSet<_> = last.pictures().into_iter().chain(embed.pictures()).collect();
        if last.embeds.len() == limits::EMBEDS
            || size > limits::EMBED_TEXT
            || pictures.len() > MAX_PICTURES
        {
            done.push(std::mem::take(&mut last));
        }
        last.embeds.push(embed);
    }
    last.rows = controls::rows(&message.rows);
    if last.content.is_empty() && last.embeds.is_empty() && message.attachments.is_empty() {
        last.content = markup::GAP.into();
    }
    done.push(last);
    for part in &mut done {
        let bodies = part.embeds.iter_mut().flat_map(Embed::bodies);
        bodies.chain([&mut part.content]).for_each(|text| symbols.fill(text));
    }
    done
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::markup::width;
    use super::*;
    use crate::report::{Button, Weight};
    use crate::rules::seam::Card;
    use crate::text::faces;

    #[test]
    fn a_huge_message_is_split_within_every_limit_and_keeps_every_word() {
        let words =
            |tag: &str, count: usize| (0..count).map(|n| format!("{tag}{n}x ")).collect::<String>();
        let mut card = Card::new(words("t", 100)).line(words("d", 3000)).footer(words("o", 600));
        for field in 0..40 {
            card = card.field(
                words(&format!("h{field}n"), 1 + field),
                [words(&format!("f{field}v"), 200)],
            );
        }
        let cards = std::iter::once(card).chain((0..30).map(|n| Card::note(format!("n{n}x"))));
        let pings = (0..200).map(|n| (1_000_000_000_000_000_000_u64 + n).to_string()).collect();
        let button = Button { id: "go".into(), label: words("b", 50), weight: Weight::Go };
        let parts = parts(
            &Message { text: words("c", 900), pings, ..Message::cards(cards) }
                .with_buttons([button]),
        );
        for part in &parts {
            assert!(width(&part.content) <= limits::CONTENT && part.pings.len() <= 100);
            assert!(part.embeds.len() <= limits::EMBEDS);
            assert!(part.embeds.iter().map(Embed::size).sum::<usize>() <= limits::EMBED_TEXT);
            for embed in &part.embeds {
                assert!(
                    width(&embed.title) <= limits::TITLE
                        && width(&embed.description) <= limits::DESCRIPTION
                );
                assert!(embed.fields.len() <= limits::FIELDS);
                assert!(
                    embed.fields.iter().all(
                        |f| width(&f.name) <= limits::TITLE && width(&f.value) <= limits::FIELD
                    )
                );
            }
        }
        let all: String = parts.iter().map(|part| json!(part.body()).to_string()).collect();
        for (tag, count) in [
            ("t", 100),
            ("d", 3000),
            ("o", 600),
            ("c", 900),
            ("n", 30),
            ("h39n", 40),
            ("f39v", 200),
        ] {
            assert!((0..count).all(|n| all.contains(&format!("{tag}{n}x"))), "{tag}");
        }
        assert_eq!(parts.iter().map(|part| part.pings.len()).sum::<usize>(), 200);
        assert_eq!(parts.iter().position(|part| !part.rows.is_empty()), Some(parts.len() - 1));
    }

    #[test]
    fn a_part_is_known_in_the_history_whatever_was_remarked() {
        let mut part =
            parts(&Message { text: "a\n-# b".into(), ..Message::card(Card::new("c")) }).remove(0);
        part.add_note("d");
        let body = json!(part.body());
        let embeds: Vec<Embed> = serde_json::from_value(body["embeds"].clone()).unwrap();
        assert!(part.matches(body["content"].as_str().unwrap(), &embeds));
        assert!(!part.matches("a", &embeds));
    }

    #[test]
    fn speakers_are_split_within_the_limit_of_files_and_link_only_to_what_is_uploaded() {
        let name = |number: usize| format!("{number:032x}.png");
        let speech = |number| {
            let title = faces::speaker("*Ann*", Some(&name(number)));
            Card::new(title).line(format!("Look{}", faces::picture(&name(100))))
        };
        let mut parts = parts(&Message::cards((0..9).map(speech)));
        assert_eq!(parts.iter().map(|part| part.pictures().len()).collect::<Vec<_>>(), [7, 4]);
        let part = &mut parts[0];
        part.attach(File { name: upload_name(&name(1)), bytes: vec![0], caption: None });
        let body = json!(part.body());
        let (first, second) = (&body["embeds"][0], &body["embeds"][1]);
        assert_eq!(
            (&first["author"]["name"], &first["description"]),
            (&json!("*Ann*"), &json!("Look"))
        );
        assert!(first["thumbnail"].is_null() && second["image"].is_null());
        assert_eq!(second["thumbnail"]["url"], "attachment://picture-000000000001.png");
        let read_back: Vec<Embed> = serde_json::from_value(body["embeds"].clone()).unwrap();
        assert!(part.matches("", &read_back));
    }

    #[test]
    fn a_file_that_is_too_large_costs_only_a_remark() {
        let mut part = parts(&Message::text("a")).remove(0);
        part.attach(File {
            name: "a.gif".into(),
            bytes: vec![0; limits::FILE_BYTES + 1],
            caption: None,
        });
        assert!(
            part.files.is_empty()
                && json!(part.body())["content"].as_str().unwrap().contains("10 MiB")
        );
    }
}

//! Cleaning and bounding text that has come in by way of a file or an old database.
//!
//! An escape in TOML or JSON can spell any character, so this works on decoded strings.

use std::cmp::Reverse;

use serde_json::Value;
use sha2::{Digest, Sha256};

use super::marks::{CHANNEL, WORDS_CLOSE, WORDS_OPEN, WORDS_TEXT, is_literal, is_mark};

/// The most that Discord lets anyone type into one option.
pub(crate) const MAX_TYPED_CHARS: usize = 6_000;
const MAX_NAME_CHARS: usize = 100;
const MAX_PROSE_CHARS: usize = 12_000;
/// Of a card's title or footer.
const MAX_HEADING_CHARS: usize = 1_000;
/// Of any other text of a message, which may be a whole list.
const MAX_PARAGRAPH_CHARS: usize = 60_000;
/// Of all the words that are put into one document, since a short key can stand for a long text.
pub(crate) const MAX_FILLED_BYTES: usize = 24 << 20;
/// How many changed names are looked for in the story of how a war ended.
const MAX_NAMES_IN_A_STORY: usize = 64;

/// The fields of a state that hold a name, and those that hold prose. Any other keeps its length,
/// since it may be a drawing.
const NAME_FIELDS: [&str; 9] =
    ["name", "scenario", "full", "short", "label", "player", "jarl", "item_names", "Slay"];
const PROSE_FIELDS: [&str; 12] = [
    "about", "notice", "text", STORY, "how", "epilogue", "sample", "words", "terms", "Judged",
    "homeland", "turn",
];
const STORY: &str = "story";

/// What a JSON value is, which decides the marks that it may hold besides people's words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Document {
    /// None.
    State,
    /// All but a link to a channel, since a log may come from another server.
    Entry,
    /// All.
    Post,
}

/// Gives the marked words for a key, or `None` to have them left out.
pub(crate) type Words<'a> = &'a dyn Fn(&str) -> Option<String>;

/// For text in which nobody's words belong.
pub(crate) const NO_WORDS: Words = &|_| None;

/// Cleans and bounds every string in the value of `field`, and says whether any changed.
pub(crate) fn value(field: &str, value: &mut Value, document: Document, words: Words) -> bool {
    let mut all = Vec::new();
    gather(field, value, &mut all);
    let (stories, others): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|(field, _)| *field == STORY);
    let mut cleaner = Cleaner::new(document, words);
    let mut changed = false;
    for (field, text) in others {
        changed |= cleaner.clean(field, text);
    }
    // A story quotes names, and must read the same whether they were cleaned before it or after.
    let mut renamed = std::mem::take(&mut cleaner.renamed);
    renamed.sort_by_key(|(old, _)| Reverse(old.len()));
    for (field, story) in stories {
        for (old, new) in renamed.iter().take(MAX_NAMES_IN_A_STORY) {
            *story = story.replace(old, new);
        }
        changed |= cleaner.clean(field, story);
    }
    changed
}

/// The same for one text of a scenario.
pub(crate) fn text(field: &str, text: &mut String) -> bool {
    Cleaner::new(Document::State, NO_WORDS).clean(field, text)
}

/// Whether two states are the same once they are cleaned, people's words aside.
pub(crate) fn are_alike(mut states: [Value; 2]) -> bool {
    for state in &mut states {
        value("", state, Document::State, NO_WORDS);
    }
    states[0] == states[1]
}

/// Lists each string with the name of its field.
fn gather<'a>(field: &'a str, value: &'a mut Value, all: &mut Vec<(&'a str, &'a mut String)>) {
    match value {
        Value::String(text) => all.push((field, text)),
        Value::Array(items) => items.iter_mut().for_each(|item| gather(field, item, all)),
        Value::Object(fields) => fields.iter_mut().for_each(|(name, item)| gather(name, item, all)),
        Value::Null | Value::Bool(_) | Value::Number(_) => {}
    }
}

struct Cleaner<'a> {
    document: Document,
    words: Words<'a>,
    filled_bytes: usize,
    /// The names that were given a tag, as they were and as they are.
    renamed: Vec<(String, String)>,
}

impl<'a> Cleaner<'a> {
    fn new(document: Document, words: Words<'a>) -> Self {
        Self { document, words, filled_bytes: 0, renamed: Vec::new() }
    }

    fn clean(&mut self, field: &str, text: &mut String) -> bool {
        let is_state = self.document == Document::State;
        let is_name = is_state && NAME_FIELDS.contains(&field);
        let most = match field {
            _ if is_name => MAX_NAME_CHARS,
            _ if is_state && PROSE_FIELDS.contains(&field) => MAX_PROSE_CHARS,
            _ if is_state => usize::MAX,
            // A rematch opens it again, so it stays as it was written.
            "scenario" => return false,
            "title" | "footer" => MAX_HEADING_CHARS,
            _ => MAX_PARAGRAPH_CHARS,
        };
        if text.len() <= most && text.chars().all(is_literal) {
            return false;
        }
        let mut clean = self.filled(text);
        let is_lost = clean != *text && !clean.chars().any(char::is_alphanumeric);
        match cut(&clean, most) {
            None if !(is_name && is_lost) => {}
            Some(short) if !is_name => clean = short,
            _ => {
                clean = tagged(&clean, text);
                self.renamed.push((text.clone(), clean.clone()));
            }
        }
        std::mem::replace(text, clean) != *text
    }

    /// The text with people's words put in, and with only the marks that it may hold.
    fn filled(&mut self, text: &str) -> String {
        let mut out = String::with_capacity(text.len());
        for (key, literal) in stretches(text) {
            let key = key.filter(|_| self.filled_bytes < MAX_FILLED_BYTES);
            if let Some(words) = key.and_then(self.words) {
                self.filled_bytes += words.len();
                out += &words;
            }
            out.extend(literal.chars().filter_map(|c| match (c, self.document) {
                _ if is_literal(c) => Some(c),
                (WORDS_TEXT | WORDS_CLOSE, _) | (_, Document::State) => None,
                (CHANNEL, Document::Entry) => Some('#'),
                _ => is_mark(c).then_some(c),
            }));
        }
        out
    }
}

/// Splits text into the key of some words, if it has one there, and what follows those words.
fn stretches(text: &str) -> impl Iterator<Item = (Option<&str>, &str)> {
    text.split(WORDS_OPEN).enumerate().map(|(index, part)| match part.split_once(WORDS_CLOSE) {
        Some((run, rest)) if index > 0 => (run.split(WORDS_TEXT).next(), rest),
        _ => (None, part),
    })
}

/// What is left of a name, kept apart from others by a tag that is made from all of it.
fn tagged(clean: &str, written: &str) -> String {
    let whole: String = stretches(written).map(|(_, literal)| literal).collect();
    let tag = hex::encode(&Sha256::digest(whole)[..3]);
    let start = cut(clean, MAX_NAME_CHARS - tag.len() - 1).unwrap_or_else(|| clean.to_owned());
    format!("{} {tag}", if start.trim().is_empty() { "Unnamed" } else { start.trim() })
}

/// Marked text cut to `most` characters, the last of them an ellipsis, or `None` if it fits.
fn cut(text: &str, most: usize) -> Option<String> {
    let (mut shown, mut in_key, mut in_words, mut last) = (0, false, false, (0, false));
    for (at, c) in text.char_indices() {
        match c {
            WORDS_OPEN => in_key = true,
            WORDS_TEXT => (in_key, in_words) = (false, true),
            WORDS_CLOSE => in_words = false,
            _ if in_key || is_mark(c) => {}
            _ if shown < most => (shown, last) = (shown + 1, (at, in_words)),
            _ => {
                let mut short = format!("{}…", &text[..last.0]);
                short.extend(last.1.then_some(WORDS_CLOSE));
                return Some(short);
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::text::{bold, channel, plain, words::keyed};

    fn state(mut state: Value) -> Value {
        value("", &mut state, Document::State, NO_WORDS);
        state
    }

    #[test]
    fn a_state_keeps_no_mark_or_control_and_a_drawing_keeps_its_length() {
        let drawing = ".\n".repeat(20_000);
        let name = format!("{}\0 Ford{}\u{FDD0}", bold("The"), keyed("0", "x"));
        assert_eq!(
            state(json!({ "name": name, "terrain": drawing })),
            json!({ "name": "The Ford", "terrain": drawing })
        );
    }

    #[test]
    fn names_stay_distinct_and_a_second_cleaning_changes_nothing() {
        let long = "é".repeat(500);
        let names = [format!("{long}a"), format!("{long}b"), "\0".into(), "\u{1}".into()];
        let once = state(json!({ "short": names }));
        let names: Vec<&str> = (0..4).filter_map(|index| once["short"][index].as_str()).collect();
        assert!(names[0] != names[1] && names[2] != names[3], "{names:?}");
        assert!(names.iter().all(|name| (7..=MAX_NAME_CHARS).contains(&name.chars().count())));
        assert_eq!(state(once.clone()), once);
    }

    #[test]
    fn a_story_quotes_a_name_as_it_was_cut() {
        let long = "a".repeat(500);
        let ended = state(json!({ "a": { "story": format!("{long} wins.") }, "short": long }));
        assert_eq!(ended["a"]["story"], format!("{} wins.", ended["short"].as_str().unwrap()));
    }

    #[test]
    fn an_entry_keeps_its_style_and_words_and_loses_its_links() {
        let line = format!("{} {}{}", bold(keyed("1", "")), keyed("2", ""), channel("7"));
        let mut entry = json!({ "lines": [line], "title": keyed("1", "").repeat(900) });
        value("", &mut entry, Document::Entry, &|key| (key == "1").then(|| keyed(key, "Ann")));
        let (line, title) = (entry["lines"][0].as_str().unwrap(), entry["title"].as_str().unwrap());
        assert!(line.starts_with(&bold(keyed("1", "Ann"))) && !line.contains(CHANNEL));
        assert_eq!(plain(line), "Ann #7");
        assert_eq!(plain(title).chars().count(), MAX_HEADING_CHARS);
        assert!(title.ends_with(WORDS_CLOSE));
    }
}

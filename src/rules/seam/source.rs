//! Reading a scenario file, so that each error has a line, a cause and a hint.

use std::ops::Range;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::Diagnostic;
use crate::text::{clean, either, names, shorten};

const HEADER_KEYS: [&str; 4] = ["name", "rules", "about", "notice"];
const HOUSE_KEYS: [&str; 5] = ["turn", "approval", "rooms", "idle_turns", "gm_sees_all"];

/// The keys that every scenario has. A rule set never sees them.
#[derive(Debug, Deserialize)]
pub struct Header {
    pub name: String,
    pub rules: Spanned<String>,
    /// A paragraph for the lobby.
    #[serde(default)]
    pub about: String,
    /// A content notice, which each joiner must accept.
    #[serde(default)]
    pub notice: String,
    #[serde(default)]
    pub options: HouseOptions,
}

impl Header {
    /// Cleans and bounds its text, and says whether any changed.
    pub(crate) fn clean(&mut self) -> bool {
        clean::text("name", &mut self.name)
            | clean::text("about", &mut self.about)
            | clean::text("notice", &mut self.notice)
            | self.options.turn.as_mut().is_some_and(|turn| clean::text("turn", turn))
    }
}

/// The options that are the referee's, in every rule set.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct HouseOptions {
    pub turn: Option<String>,
    /// Joiners give a writing sample, which the GM accepts or declines.
    pub approval: bool,
    pub rooms: Rooms,
    /// Rounds with no order from anyone before the campaign pauses itself; 0 for never.
    pub idle_turns: u32,
    /// A GM with a seat keeps the sight of every secret, and everyone is told so.
    pub gm_sees_all: bool,
}

impl Default for HouseOptions {
    fn default() -> Self {
        Self {
            turn: None,
            approval: false,
            rooms: Rooms::Channels,
            idle_turns: 3,
            gm_sees_all: false,
        }
    }
}

/// Where a private room's posts go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rooms {
    Channels,
    Dm,
}

/// Without what copying from a page or a chat adds: no-break spaces, and a code fence. Lines keep
/// their numbers.
pub fn unpasted(text: &str) -> String {
    let text = text.replace(['\u{a0}', '\u{202f}'], " ");
    let Some((before, fenced)) =
        text.split_once("```").filter(|(before, _)| before.trim().is_empty())
    else {
        return text;
    };
    let body = fenced.split_once('\n').map_or("", |(_, body)| body).trim_end();
    format!("{before}\n{}", body.strip_suffix("```").unwrap_or(body))
}

/// A scenario file that is valid TOML.
pub struct Source<'a> {
    text: &'a str,
    /// Only the header and the options. A whole file's tree is forty times its size, so
    /// [`Self::read`] makes that again rather than copy it.
    root: Spanned<DeTable<'a>>,
}

impl<'a> Source<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Vec<Diagnostic>> {
        let whole = Self::tree(text)?;
        let is_kept = |key: &str| key == "options" || HEADER_KEYS.contains(&key);
        let span = whole.span();
        let kept = whole.into_inner().into_iter().filter(|(key, _)| is_kept(key.get_ref()));
        Ok(Self { text, root: Spanned::new(span, kept.collect()) })
    }

    fn tree(text: &'a str) -> Result<Spanned<DeTable<'a>>, Vec<Diagnostic>> {
        DeTable::parse(text).map_err(|error| {
            let line = error.span().map(|span| line_at(text, span.start));
            if error.message().contains("recursion") {
                return vec![Diagnostic::new(
                    line,
                    "This is nested far too deeply.",
                    "A scenario needs only a few levels.",
                )];
            }
            let hint = "Write each key as name = \"text\" or days = 3, with straight quotes.";
            vec![Diagnostic::new(
                line,
                format!("This is not TOML: {}.", error.message().trim()),
                hint,
            )]
        })
    }

    pub fn header(&self) -> Result<Header, Vec<Diagnostic>> {
        let header: Header = self.deserialize(self.root.clone())?;
        match self.root.get_ref().get("name").filter(|_| header.name.trim().is_empty()) {
            Some(name) => Err(vec![self.fault(
                name.span(),
                "The name is blank.",
                "Give the scenario a name.",
            )]),
            None => Ok(header),
        }
    }

    /// The rule set's own tables, with the header's keys and the referee's options left out.
    /// Give `T` and all in it `#[serde(deny_unknown_fields)]`, and use `toml::Spanned` for lines.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Vec<Diagnostic>> {
        let mut root = Self::tree(self.text)?;
        for key in HEADER_KEYS {
            root.get_mut().remove(key);
        }
        if let Some(DeValue::Table(options)) =
            root.get_mut().get_mut("options").map(Spanned::get_mut)
        {
            for key in HOUSE_KEYS {
                options.remove(key);
            }
        }
        self.deserialize(root)
    }

    /// The scenario's name, for the title of its map.
    pub fn name(&self) -> String {
        self.header().map(|header| header.name).unwrap_or_default()
    }

    pub fn line(&self, span: Range<usize>) -> usize {
        line_at(self.text, span.start)
    }

    /// Where a key of `[options]` stands.
    pub fn option_line(&self, name: &str) -> Option<usize> {
        let options = self.root.get_ref().get("options")?.get_ref().as_table()?;
        Some(self.line(options.get(name)?.span()))
    }

    pub fn fault(
        &self,
        span: Range<usize>,
        cause: impl Into<String>,
        hint: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::new(Some(self.line(span)), cause, hint)
    }

    fn deserialize<T: DeserializeOwned>(
        &self,
        root: Spanned<DeTable<'a>>,
    ) -> Result<T, Vec<Diagnostic>> {
        T::deserialize(Deserializer::from(root)).map_err(|error| {
            let (cause, hint) = explain(error.message());
            vec![Diagnostic::new(error.span().map(|span| self.line(span)), cause, hint)]
        })
    }
}

fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1
}

/// Takes apart serde's "unknown field `a`, expected one of `b`, `c`".
pub(super) fn unknown_and_known(message: &str) -> Option<(&str, Vec<&str>)> {
    let mut quoted = message.strip_prefix("unknown ")?.split('`').skip(1).step_by(2);
    Some((quoted.next()?, quoted.collect()))
}

/// Puts serde's complaint in a GM's words, as cause and hint.
fn explain(message: &str) -> (String, String) {
    if let Some((unknown, known)) = unknown_and_known(message) {
        let is_key = message.starts_with("unknown field");
        let shared =
            HEADER_KEYS.into_iter().chain(HOUSE_KEYS).filter(|key| is_key && *key != unknown);
        let hint = match names::nearest(unknown, known.iter().copied().chain(shared)) {
            Some(near) => format!("Did you mean {near}?"),
            None if known.is_empty() => "Take it out.".to_owned(),
            None => format!("Use {}.", either(known)),
        };
        let what = if is_key { "key" } else { "value" };
        return (format!("There is no {what} called \"{}\" here.", shorten(unknown, 60)), hint);
    }
    if let Some(key) = message.strip_prefix("missing field ") {
        let key = key.trim_matches('`');
        return (
            format!("The key \"{key}\" is missing."),
            format!("Add a line {key} = ..., or fix its spelling."),
        );
    }
    let Some((found, wanted)) = message.rsplit_once(", expected ") else {
        return (
            format!("{}.", crate::text::capital(message.trim())),
            "Change that line.".to_owned(),
        );
    };
    let wanted = match wanted {
        "u8" => "a whole number from 0 to 255",
        "u16" => "a whole number from 0 to 65535",
        "u32" | "u64" | "usize" => "a whole number, 0 or more",
        "i8" | "i16" | "i32" | "i64" => "a whole number",
        "f32" | "f64" => "a number",
        "a boolean" => "true or false",
        "a string" => "text in double quotes",
        "a sequence" => "a list in square brackets",
        other if other.starts_with("struct ") => "a table of keys",
        other => other,
    };
    let found = found.split_once(": ").map_or(found, |(_, found)| found).replace('`', "");
    (
        format!("The value ({}) does not fit this key.", shorten(&found, 60)),
        format!("Write {wanted}."),
    )
}

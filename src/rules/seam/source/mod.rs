//! Reading a scenario file, so that each error has a line, a cause and a hint.

mod explain;
pub(crate) mod extras;
mod lenient;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub(super) use self::explain::unknown_and_known;
use self::extras::{EXTRA_KEYS, Extras};
pub(crate) use self::lenient::{Flaws, is_stand_in};
use super::Diagnostic;
use crate::text::{clean, names};

/// Nobody reads more, and finding each one's line means counting through the file.
pub(crate) const MAX_FAULTS: usize = 50;
/// Of a larger file that is not TOML, only the first error is found.
const MAX_RECOVERED_BYTES: usize = 128 << 10;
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
    /// `[map]` and `[[cast]]`.
    extras: DeTable<'a>,
    /// Where each of the other top-level keys first stands.
    keys: Vec<(Cow<'a, str>, usize)>,
    /// Whether someone has just brought it, rather than a log.
    pub(crate) is_new: bool,
}

impl<'a> Source<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Vec<Diagnostic>> {
        let whole = Self::tree(text)?;
        let is_kept = |key: &str| key == "options" || HEADER_KEYS.contains(&key);
        let span = whole.span();
        let (kept, others): (Vec<_>, Vec<_>) =
            whole.into_inner().into_iter().partition(|(key, _)| is_kept(key.get_ref()));
        let mut root: DeTable = kept.into_iter().collect();
        // The rule set reports a misspelt key, and the header need not miss it as well.
        for needed in ["name", "rules"] {
            if !root.contains_key(needed)
                && let Some((key, value)) =
                    others.iter().find(|(key, _)| is_slip(key.get_ref(), needed))
            {
                root.insert(Spanned::new(key.span(), needed.into()), value.clone());
            }
        }
        let keys =
            others.iter().map(|(key, _)| (key.get_ref().clone(), key.span().start)).collect();
        let is_extra = |key: &str| EXTRA_KEYS.contains(&key);
        let extras = others.into_iter().filter(|(key, _)| is_extra(key.get_ref())).collect();
        Ok(Self { text, root: Spanned::new(span, root), extras, keys, is_new: false })
    }

    fn tree(text: &'a str) -> Result<Spanned<DeTable<'a>>, Vec<Diagnostic>> {
        DeTable::parse(text).map_err(|first| {
            let line = |error: &toml::de::Error| error.span().map(|span| line_at(text, span.start));
            if first.message().contains("recursion") {
                let hint = "A scenario needs only a few levels.";
                return vec![Diagnostic::new(line(&first), "This is nested far too deeply.", hint)];
            }
            // Each byte can be an error, and each error takes memory.
            let mut all = vec![first];
            if text.len() <= MAX_RECOVERED_BYTES {
                all.extend(DeTable::parse_recoverable(text).1);
            }
            all.sort_by_key(|error| error.span().map_or(usize::MAX, |span| span.start));
            // After a lost quote or bracket, the lines that follow only seem to be wrong.
            let is_local = |error: &toml::de::Error| {
                ["must be quoted", "duplicate key"].iter().any(|it| error.message().contains(it))
            };
            all.truncate(if all.iter().all(is_local) { 20 * MAX_FAULTS } else { 1 });
            let mut lines = BTreeSet::new();
            let hint = "Write each key as name = \"text\" or days = 3, with straight quotes.";
            let fault = |error: toml::de::Error| {
                let (line, cause) =
                    (line(&error), format!("This is not TOML: {}.", error.message().trim()));
                lines.insert(line).then(|| Diagnostic::new(line, cause, hint))
            };
            all.into_iter().filter_map(fault).collect()
        })
    }

    pub fn header(&self) -> Result<Header, Vec<Diagnostic>> {
        strictly(self.header_with_flaws()?)
    }

    /// Goes on past what it cannot read.
    pub(crate) fn header_with_flaws(&self) -> Result<(Header, Flaws), Vec<Diagnostic>> {
        let (header, mut flaws): (Header, _) = lenient::read(self.text, self.root.clone())?;
        let is_blank = |text: &str| text.trim().is_empty();
        if let Some(name) = self.root.get_ref().get("name")
            && name.get_ref().as_str().is_some_and(is_blank)
        {
            let hint = "Give the scenario a name.";
            flaws.faults.push(self.fault(name.span(), "The name is blank.", hint));
        }
        Ok((header, flaws))
    }

    /// The rule set's own tables, with the header's keys and the referee's options left out.
    /// Give `T` and all in it `#[serde(deny_unknown_fields)]`, and use `toml::Spanned` for lines.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Vec<Diagnostic>> {
        strictly(self.read_without(&[])?)
    }

    /// Goes on past what it cannot read, so that the sense of the rest can be checked in the same run.
    pub(crate) fn read_with_flaws<T: DeserializeOwned>(
        &self,
    ) -> Result<(T, Flaws), Vec<Diagnostic>> {
        self.read_without(&EXTRA_KEYS)
    }

    /// `[map]` and `[[cast]]`, as far as they can be read.
    pub(crate) fn extras(&self) -> (Extras, Flaws) {
        lenient::read(self.text, Spanned::new(0..0, self.extras.clone()))
            .unwrap_or_else(|faults| (Extras::default(), Flaws { faults, ..Flaws::default() }))
    }

    fn read_without<T: DeserializeOwned>(
        &self,
        others: &[&str],
    ) -> Result<(T, Flaws), Vec<Diagnostic>> {
        let mut root = Self::tree(self.text)?;
        for key in HEADER_KEYS.iter().chain(others) {
            root.get_mut().remove(*key);
        }
        if let Some(DeValue::Table(options)) =
            root.get_mut().get_mut("options").map(Spanned::get_mut)
        {
            for key in HOUSE_KEYS {
                options.remove(key);
            }
        }
        // A table that the file lacks is missed at its end, after the faults in what it has.
        let end = self.text.trim_end().len();
        lenient::read(self.text, Spanned::new(end..end, root.into_inner()))
    }

    /// The scenario's name, for the title of its map.
    pub fn name(&self) -> String {
        self.header().map(|header| header.name).unwrap_or_default()
    }

    pub fn line(&self, span: Range<usize>) -> usize {
        line_at(self.text, span.start)
    }

    /// Where one of the rule set's top-level keys first stands.
    pub(crate) fn key_line(&self, name: &str) -> Option<usize> {
        self.keys.iter().find(|(key, _)| key == name).map(|(_, at)| line_at(self.text, *at))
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
}

fn strictly<T>((read, flaws): (T, Flaws)) -> Result<T, Vec<Diagnostic>> {
    if flaws.faults.is_empty() { Ok(read) } else { Err(flaws.faults) }
}

fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1
}

/// Whether a word is so like another that it was surely meant for it.
pub(crate) fn is_slip(written: &str, meant: &str) -> bool {
    let most = 1 + meant.len() / 6;
    written.len().abs_diff(meant.len()) <= most
        && meant.len() <= 200
        && strsim::damerau_levenshtein(&names::key(written), &names::key(meant)) <= most
}

//! Reading a game's ways of putting its orders from a TOML file.
//!
//! `[words]` names lists of phrases, `[patterns]` names patterns, and `[parts]` names lists of parts.
//! Each is used as `$name`, as are the lists of `english.toml`. Any other table is a group of usages,
//! with the keys of [`Entry`]. Words are in lower case, with numbers as digits.
//!
//! A part is `option: pattern`, or `option=value: pattern` with `{}` in the value for what the pattern
//! takes. `first`, `last` or `add` may come before it, as its [`Position`]. A pattern alone is accounted
//! for, and changes nothing. A pattern is a row of elements, such as `with [just|only] # $men`:
//!
//! | Element | Takes |
//! | --- | --- |
//! | `to\|up_to` | Any of these words, with `_` for a space |
//! | `<place>` | A name of that kind |
//! | `#` | A number |
//! | `@` | A square of a grid, such as `C4` |
//! | `[...]` | The same, or nothing |
//! | `<own>+`, `@+` | One or more |

use std::collections::{BTreeMap, HashMap};

use serde::Deserialize;

use super::english;
use crate::rules::seam::Usage;
use crate::rules::seam::usage::{Element, Part, Position, Takes};

#[derive(Deserialize)]
struct File {
    #[serde(default)]
    words: BTreeMap<String, String>,
    #[serde(default)]
    patterns: BTreeMap<String, String>,
    #[serde(default)]
    parts: BTreeMap<String, Vec<String>>,
    #[serde(flatten)]
    groups: BTreeMap<String, Vec<Entry>>,
}

/// A [`Usage`], which explains the rest.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Entry {
    verb: String,
    /// The verb's phrases, with commas between them.
    says: String,
    by: Option<String>,
    needs: Vec<String>,
    implies: Option<String>,
    with: BTreeMap<String, String>,
    is: Vec<Trait>,
    parts: Vec<String>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Trait {
    Verbless,
    Placing,
    Once,
    Grave,
    Assent,
    Amendment,
}

pub struct Phrasebook(BTreeMap<String, Vec<Usage>>);

impl Phrasebook {
    /// The file is one of the program's own, and is read once.
    pub fn new(text: &str) -> Self {
        let file: File = toml::from_str(text).expect("a phrasebook is valid");
        let usages = |entries: &Vec<Entry>| entries.iter().map(|entry| file.usage(entry)).collect();
        Self(file.groups.iter().map(|(name, entries)| (name.clone(), usages(entries))).collect())
    }

    /// The usages of some groups, in that order.
    pub fn groups(&self, names: &[&str]) -> Vec<&Usage> {
        names.iter().flat_map(|name| &self.0[*name]).collect()
    }
}

fn kept(text: &str) -> &'static str {
    text.to_owned().leak()
}

impl File {
    fn usage(&self, entry: &Entry) -> Usage {
        let is = |wanted| entry.is.contains(&wanted);
        let (says, parts) = (self.phrases(&entry.says), self.parts(&entry.parts));
        let mut words = HashMap::<_, Vec<_>>::new();
        for (first, rest) in says.iter().filter_map(|phrase| phrase.split_first()) {
            for form in english::forms_of(first) {
                words.entry(form).or_default().push(rest.to_vec());
            }
        }
        let in_parts =
            parts.iter().flat_map(|part| &part.pattern).flat_map(|element| match &element.takes {
                Takes::Words(phrases) => phrases.as_slice(),
                Takes::Name(_) | Takes::Number | Takes::Square => &[],
            });
        Usage {
            verb: entry.verb.clone(),
            known: in_parts.chain(&says).flatten().cloned().collect(),
            words,
            parts,
            subject: entry.by.as_deref().map(kept),
            needs: entry.needs.iter().map(|option| kept(option)).collect(),
            defaults: entry.with.clone().into_iter().collect(),
            implied: entry.implies.as_deref().map(kept),
            is_verb_optional: is(Trait::Verbless),
            is_placing: is(Trait::Placing),
            is_once: is(Trait::Once),
            is_grave: is(Trait::Grave),
            is_assent: is(Trait::Assent),
            is_amendment: is(Trait::Amendment),
        }
    }

    fn phrases(&self, list: &str) -> Vec<Vec<String>> {
        let phrases = list.split([',', '|']).map(str::trim).filter(|phrase| !phrase.is_empty());
        let each = |phrase: &str| match phrase.strip_prefix('$') {
            Some(name) => self
                .phrases(self.words.get(name).map_or_else(|| english::words(name), String::as_str)),
            None => vec![phrase.replace('_', " ").split_whitespace().map(str::to_owned).collect()],
        };
        phrases.flat_map(each).collect()
    }

    fn parts(&self, all: &[String]) -> Vec<Part> {
        let each =
            |text: &String| match text.strip_prefix('$').and_then(|name| self.parts.get(name)) {
                Some(named) => self.parts(named),
                None => vec![self.part(text)],
            };
        all.iter().flat_map(each).collect()
    }

    fn part(&self, text: &str) -> Part {
        let (head, pattern) = text.split_once(": ").unwrap_or(("", text));
        let (head, value) = head.split_once('=').unwrap_or((head, "{}"));
        let (position, option) = match head.split_once(' ') {
            Some(("first", option)) => (Position::First, option),
            Some(("last", option)) => (Position::Last, option),
            Some(("add", option)) => (Position::Added, option),
            _ => (Position::Anywhere, head),
        };
        let option = (!option.is_empty()).then(|| kept(option));
        Part { pattern: self.pattern(pattern), option, value: kept(value), position }
    }

    fn pattern(&self, text: &str) -> Vec<Element> {
        let each =
            |text: &str| match text.strip_prefix('$').and_then(|name| self.patterns.get(name)) {
                Some(named) => self.pattern(named),
                None => vec![self.element(text)],
            };
        text.split_whitespace().flat_map(each).collect()
    }

    fn element(&self, text: &str) -> Element {
        let inner = text.trim_matches(['[', ']']);
        let takes = match inner.trim_end_matches('+') {
            "#" => Takes::Number,
            "@" => Takes::Square,
            "," => Takes::Words(vec![vec![inner.to_owned()]]),
            name if name.starts_with('<') => Takes::Name(name.trim_matches(['<', '>']).to_owned()),
            words => Takes::Words(self.phrases(words)),
        };
        Element { takes, is_optional: inner != text, is_list: inner.ends_with('+') }
    }
}

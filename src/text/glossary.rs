//! Putting a world's own words in the place of others, wherever they stand in a text.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::marks::{WORDS_CLOSE, WORDS_OPEN, unmarked};
use super::phrase::capital;

/// No name is longer.
const MAX_KEPT_CHARS: usize = 100;

/// Each word or name, and what stands for it. This is a stored format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Glossary(Arc<BTreeMap<String, String>>);

/// Chinese and Japanese have no spaces, so a name may begin or end at any of their letters.
fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() && letter < '\u{2E80}'
}

/// "King" gives "King" and "Kings". Any other plural follows a slash: "Thief/Thieves".
pub(crate) fn one_and_many(title: &str) -> (String, String) {
    if let Some((one, many)) = title.split_once('/') {
        return (one.trim().to_owned(), many.trim().to_owned());
    }
    let (noun, rest) = title.split_at(title.find(" of ").unwrap_or(title.len()));
    let many = match noun.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ["s", "x", "z", "ch", "sh"].iter().any(|end| noun.ends_with(end)) => {
            format!("{noun}es")
        }
        _ => format!("{noun}s"),
    };
    (title.to_owned(), many + rest)
}

impl Glossary {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What stands for exactly this word.
    pub(crate) fn word<'a>(&'a self, word: &'a str) -> &'a str {
        self.0.get(word).map_or(word, String::as_str)
    }

    fn add(&mut self, old: &str, new: &str) {
        if !old.is_empty() {
            let words = Arc::make_mut(&mut self.0);
            words.insert(old.to_owned(), new.to_owned());
            // "New Ford" must not become "New New Ford".
            words.entry(new.to_owned()).or_insert_with(|| new.to_owned());
        }
    }

    pub(crate) fn add_name(&mut self, old: &str, new: &str) {
        self.add(old, new);
        if let Some(bare) = old.strip_prefix("The ") {
            let within = new.strip_prefix("The ").map_or(new.to_owned(), |it| format!("the {it}"));
            self.add(&format!("the {bare}"), &within);
        }
    }

    /// A noun, which also has a plural and may begin a sentence.
    pub(crate) fn add_title(&mut self, old: &str, new: &str) {
        let (old, new) = (one_and_many(old), one_and_many(new));
        for (old, new) in [(old.1, new.1), (old.0, new.0)] {
            self.add(&capital(&old), &capital(&new));
            self.add(&old, &new);
        }
    }

    /// Keeps a name whole, though it has one of the words in it.
    pub(crate) fn keep(&mut self, name: &str) {
        let is_name = name.chars().nth(MAX_KEPT_CHARS).is_none() && unmarked(name) == name;
        if !self.is_empty() && is_name && self.apply(name) != name {
            Arc::make_mut(&mut self.0).entry(name.to_owned()).or_insert_with(|| name.to_owned());
        }
    }

    /// Replaces whole words, all at once and the longest first. People's own words stay as typed.
    pub(crate) fn apply(&self, text: &str) -> String {
        let (mut out, mut rest) = (String::with_capacity(text.len()), text);
        while let Some(first) = rest.chars().next() {
            let before = text[..text.len() - rest.len()].chars().next_back();
            let mut taken = first.len_utf8();
            if first == WORDS_OPEN {
                taken = rest.find(WORDS_CLOSE).unwrap_or(rest.len());
            } else if !(is_in_word(first) && before.is_some_and(is_in_word))
                && let Some((old, new)) = self.longest_at(rest)
                // In `role:civilian` or `civilian:3` it is part of a command.
                && !(first.is_lowercase()
                    && (before == Some(':') || rest[old.len()..].starts_with(':')))
            {
                if old != new {
                    fit_article(&mut out, new);
                }
                out += new;
                rest = &rest[old.len()..];
                continue;
            }
            out += &rest[..taken];
            rest = &rest[taken..];
        }
        out
    }

    fn longest_at(&self, text: &str) -> Option<(&String, &String)> {
        let mut found = None;
        for (at, letter) in text.char_indices() {
            let (start, rest) = text.split_at(at + letter.len_utf8());
            if is_in_word(letter) && rest.starts_with(is_in_word) {
                continue;
            }
            match self.0.range::<str, _>((Bound::Included(start), Bound::Unbounded)).next() {
                Some(entry) if entry.0 == start => found = Some(entry),
                Some((longer, _)) if longer.starts_with(start) => {}
                _ => break,
            }
        }
        found
    }
}

/// Makes an "a" or "an" that ends the text suit the word that is to follow.
fn fit_article(text: &mut String, next: &str) {
    let Some(before) = text.strip_suffix(' ') else { return };
    let stem = before.strip_suffix('n').unwrap_or(before);
    if stem.strip_suffix(['a', 'A']).is_some_and(|earlier| !earlier.ends_with(is_in_word)) {
        let length = stem.len();
        text.truncate(length);
        *text += if next.starts_with(|it| "aeiouAEIOU".contains(it)) { "n " } else { " " };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::typed;

    #[test]
    fn a_title_takes_its_article_plural_and_capital() {
        let mut words = Glossary::default();
        words.add_title("Ubar", "Queen");
        words.add_title("civilian", "elf/elves");
        assert_eq!(
            words.apply("An Ubar's foe is a civilian. Civilians fear Ubars, in Ubaria: civilian:3"),
            "A Queen's foe is an elf. Elves fear Queens, in Ubaria: civilian:3"
        );
    }

    #[test]
    fn names_swap_and_those_that_are_kept_or_typed_stay() {
        let mut words = Glossary::default();
        for (old, new) in [("Ar", "Cos"), ("Cos", "Ar"), ("The Ford", "The New Ford")] {
            words.add_name(old, new);
        }
        words.keep("Port Cos");
        let text = format!("Ar, Cos, Port Cos, the Ford, The New Ford, {}", typed("Ar"));
        let meant = format!("Cos, Ar, Port Cos, the New Ford, The New Ford, {}", typed("Ar"));
        assert_eq!(words.apply(&text), meant);
    }
}

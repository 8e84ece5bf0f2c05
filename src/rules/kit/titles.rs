//! A scenario's `[titles]`, and its sides' colours.

use std::collections::BTreeMap;

use toml::Spanned;

use super::scenario::{Checker, NameRule};
use crate::rules::seam::world::Word;
use crate::text::glossary::{Glossary, one_and_many};
use crate::text::{colour, either, names, shorten, unmarked};

pub(crate) type TitleKeys = BTreeMap<String, Spanned<String>>;

const TITLE: NameRule = NameRule { what: "title", max_chars: 40, reserved: &[] };

/// A name from a file on one line. It becomes a key of the state, and nothing cleans those.
pub(crate) fn tidy(name: &str) -> String {
    unmarked(name).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Reads the titles that differ from the `usual` ones.
pub(crate) fn read(checker: &mut Checker, keys: &TitleKeys, usual: &[Word]) -> Glossary {
    let mut glossary = Glossary::default();
    let title_of =
        |word: &Word| keys.get(word.0).map_or(word.1.to_owned(), |it| tidy(it.get_ref()));
    for (key, written) in keys {
        let Some(word) = usual.iter().find(|word| word.0 == key) else {
            let cause = format!("There is no title with the key \"{}\".", shorten(key, 60));
            checker
                .error(written, (cause, format!("Use {}.", either(usual.iter().map(|it| it.0)))));
            continue;
        };
        let title = title_of(word);
        let (one, many) = one_and_many(&title);
        // `/join` takes a role by its key and by its title alike.
        let is_taken = |other: &Word| {
            other.0 != key
                && (names::same(&one, &one_and_many(&title_of(other)).0)
                    || names::same(&one, other.0))
        };
        if usual.iter().any(is_taken) {
            let cause = format!("\"{one}\" already stands for another title of this game.");
            checker.error(written, (cause, "Give each a word of its own."));
        } else if checker.name(TITLE, written, &one)
            && checker.name(NameRule { max_chars: 42, ..TITLE }, written, &many)
            && title != word.1
        {
            glossary.add_title(word.1, &title);
        }
    }
    glossary
}

pub(crate) fn colour(checker: &mut Checker, written: Option<&Spanned<String>>) -> Option<u32> {
    let written = written?;
    let read = colour::parse(written.get_ref());
    if read.is_none() {
        checker.error(written, ("This is no colour.", format!("Write {}.", colour::WANTED)));
    }
    read
}

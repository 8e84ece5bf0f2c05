//! Checking a scenario file: names, numbers and house options, with a line for every error.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;
use toml::Spanned;

use crate::rules::seam::source::{Flaws, MAX_FAULTS, is_slip, is_stand_in};
pub use crate::rules::seam::source::{Header, HouseOptions, Rooms, Source, unpasted};
use crate::rules::seam::{Diagnostic, Refusal};
use crate::text::names::{self, NameError};
use crate::text::shorten;

pub const MAX_PLACES: usize = 5_000;
pub const MAX_TROOPS: u32 = 100_000;

/// A numeric house option, and the values that it may take.
pub(crate) struct Bound {
    name: &'static str,
    value: u32,
    range: RangeInclusive<u32>,
}

impl Bound {
    pub(crate) fn new(name: &'static str, value: u32, range: RangeInclusive<u32>) -> Self {
        Self { name, value, range }
    }

    /// Refuses the first option that is out of range, for `/campaign option`.
    pub(crate) fn check_all(bounds: impl IntoIterator<Item = Self>) -> Result<(), Refusal> {
        match bounds.into_iter().find(Self::is_broken) {
            Some(bound) => {
                Err(Refusal::value(bound.name, &bound.value.to_string(), bound.wanted()))
            }
            None => Ok(()),
        }
    }

    fn is_broken(&self) -> bool {
        !self.range.contains(&self.value)
    }

    fn wanted(&self) -> String {
        match (self.range.start(), self.range.end()) {
            (min, &u32::MAX) => format!("{min} or more"),
            (min, max) => format!("from {min} to {max}"),
        }
    }
}

/// What the names of one kind of thing must be like.
#[derive(Clone, Copy)]
pub(crate) struct NameRule {
    /// Such as "town".
    pub(crate) what: &'static str,
    pub(crate) max_chars: usize,
    /// Words that have a meaning in commands.
    pub(crate) reserved: &'static [&'static str],
}

/// The names of one kind of thing, to be found however they are spelt.
pub(crate) struct NameIndex<'a> {
    what: &'static str,
    names: Vec<&'a str>,
    positions: BTreeMap<String, usize>,
    /// How many have no name that could be read.
    nameless: usize,
}

impl NameIndex<'_> {
    pub(crate) fn get(&self, name: &str) -> Option<usize> {
        self.positions.get(&key(name)).copied()
    }
}

fn key(name: &str) -> String {
    names::fold(name).replace(' ', "")
}

/// Gathers a file's errors, so that its author can fix them all in one go.
pub(crate) struct Checker<'a> {
    pub(crate) source: &'a Source<'a>,
    errors: Vec<Diagnostic>,
    unread: BTreeSet<String>,
    /// Unknown names that are taken for those of nameless things, by what they name.
    excused: BTreeMap<&'static str, BTreeSet<String>>,
}

impl<'a> Checker<'a> {
    /// Reads the rule set's tables, and keeps what is wrong with their keys and types. In a value's
    /// place there may then be a default or a stand-in, at which no further error is reported.
    pub(crate) fn read<T: DeserializeOwned>(
        source: &'a Source<'a>,
    ) -> Result<(T, Self), Vec<Diagnostic>> {
        let (file, Flaws { faults, unread }) = source.read_with_flaws()?;
        Ok((file, Self { source, errors: faults, unread, excused: BTreeMap::new() }))
    }

    /// Whether every value of these keys was read. If not, what seems to be lacking may be there.
    pub(crate) fn has_read(&self, keys: &[&str]) -> bool {
        keys.iter().all(|key| !self.unread.contains(*key))
    }

    /// How many errors there are so far, to tell whether a part of the file has added any.
    pub(crate) fn found(&self) -> usize {
        self.errors.len()
    }

    /// One more is kept than is shown, so that the reader can be told of more.
    pub(crate) fn is_full(&self) -> bool {
        self.errors.len() > MAX_FAULTS
    }

    /// An error at a value of the file, as its cause and a hint at the fix.
    pub(crate) fn error<T>(
        &mut self,
        at: &Spanned<T>,
        problem: (impl Into<String>, impl Into<String>),
    ) {
        if !self.is_full() && !is_stand_in(at) {
            self.error_on_line(Some(self.source.line(at.span())), problem);
        }
    }

    pub(crate) fn error_on_line(
        &mut self,
        line: Option<usize>,
        (cause, hint): (impl Into<String>, impl Into<String>),
    ) {
        if !self.is_full() {
            self.errors.push(Diagnostic::new(line, cause, hint));
        }
    }

    pub(crate) fn options(&mut self, bounds: impl IntoIterator<Item = Bound>) {
        for bound in bounds.into_iter().filter(Bound::is_broken) {
            let cause = format!("The option {} cannot be {}.", bound.name, bound.value);
            let hint = format!("It must be {}.", bound.wanted());
            self.error_on_line(self.source.option_line(bound.name), (cause, hint));
        }
    }

    /// An error in all that a top-level key lists.
    pub(crate) fn error_in(&mut self, key: &str, problem: (impl Into<String>, impl Into<String>)) {
        if self.has_read(&[key]) {
            self.error_on_line(self.source.key_line(key), problem);
        }
    }

    /// Whether a key lists a number of things that is allowed. `what` is a plural.
    pub(crate) fn count(
        &mut self,
        (key, what): (&str, &str),
        found: usize,
        range: RangeInclusive<usize>,
    ) -> bool {
        if !range.contains(&found) {
            let hint = format!("List from {} to {}.", range.start(), range.end());
            self.error_in(key, (format!("The number of {what} is {found}."), hint));
        }
        range.contains(&found)
    }

    /// Gives the nearest number in range, so that checking can go on.
    pub(crate) fn number<N: Copy + Ord + Display>(
        &mut self,
        key: &str,
        number: &Spanned<N>,
        range: RangeInclusive<N>,
    ) -> N {
        let (value, (min, max)) = (*number.get_ref(), range.into_inner());
        if value < min || value > max {
            let hint = format!("Write a whole number from {min} to {max}.");
            self.error(number, (format!("The key \"{key}\" cannot be {value}."), hint));
        }
        value.clamp(min, max)
    }

    /// One of a fixed set of words.
    pub(crate) fn word<T>(
        &mut self,
        word: &Spanned<String>,
        parse: impl FnOnce(&str) -> Result<T, NameError>,
    ) -> Option<T> {
        if self.is_full() {
            return None;
        }
        parse(word.get_ref()).map_err(|error| self.error(word, (error.to_string(), ""))).ok()
    }

    /// Whether `name`, which is written at `at`, keeps the rule.
    pub(crate) fn name<T>(&mut self, rule: NameRule, at: &Spanned<T>, name: &str) -> bool {
        let NameRule { what, max_chars, reserved } = rule;
        let problem = if !(1..=max_chars).contains(&name.chars().count()) {
            (
                format!("This {what}'s name is empty or too long."),
                format!("Give it 1 to {max_chars} characters."),
            )
        } else if reserved.iter().any(|word| names::same(word, name)) {
            (
                format!("\"{name}\" already has a meaning in commands."),
                format!("Give the {what} another name."),
            )
        } else {
            return true;
        };
        self.error(at, problem);
        false
    }

    /// Checks each name, and that no two are alike.
    pub(crate) fn index<'n>(
        &mut self,
        rule: NameRule,
        all: impl IntoIterator<Item = &'n Spanned<String>>,
    ) -> NameIndex<'n> {
        let mut index = NameIndex {
            what: rule.what,
            names: Vec::new(),
            positions: BTreeMap::new(),
            nameless: 0,
        };
        for (position, entry) in all.into_iter().enumerate() {
            let name = entry.get_ref().trim();
            if self.name(rule, entry, name)
                && *index.positions.entry(key(name)).or_insert(position) != position
            {
                let cause = format!("There is already a {} called \"{name}\".", rule.what);
                self.error(entry, (cause, "Rename one of them."));
            }
            index.names.push(name);
            index.nameless += usize::from(is_stand_in(entry));
        }
        index
    }

    /// The position of the thing that a value names.
    pub(crate) fn find(&mut self, index: &NameIndex, name: &Spanned<String>) -> Option<usize> {
        let found = index.get(name.get_ref());
        if found.is_none() && !self.is_full() && !is_stand_in(name) {
            let (excused, key) = (self.excused.entry(index.what).or_default(), key(name.get_ref()));
            if excused.contains(&key) {
                return None;
            }
            let near = names::nearest(name.get_ref(), index.names.iter().copied());
            if excused.len() < index.nameless && !near.is_some_and(|it| is_slip(name.get_ref(), it))
            {
                excused.insert(key);
                return None;
            }
            let hint = match near {
                Some(near) => format!("Did you mean {near}?"),
                None => format!("Add that {}, or name another.", index.what),
            };
            let cause =
                format!("There is no {} called \"{}\".", index.what, shorten(name.get_ref(), 60));
            self.error(name, (cause, hint));
        }
        found
    }

    /// Fails if there is any error.
    pub(crate) fn finish(&mut self) -> Result<(), Vec<Diagnostic>> {
        if self.errors.is_empty() { Ok(()) } else { Err(self.give_up()) }
    }

    /// The errors so far, in the order of their lines, for when checking cannot go on.
    pub(crate) fn give_up(&mut self) -> Vec<Diagnostic> {
        self.errors.sort_by_key(|error| error.line);
        std::mem::take(&mut self.errors)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOWN: NameRule = NameRule { what: "town", max_chars: 9, reserved: &["none"] };

    #[derive(serde::Deserialize)]
    struct File {
        towns: Vec<Spanned<String>>,
        start: Spanned<String>,
        size: Spanned<u32>,
    }

    #[test]
    fn every_error_is_listed_in_the_order_of_its_line() {
        let text = "size = 12\nstart = \"Frod\"\ntowns = [\n\"Ford\",\n\"FORD\",\n\"None\",\n\"\"]\n[options]\ndays = 0";
        let source = Source::parse(text).unwrap();
        let (file, mut checker) = Checker::read::<File>(&source).unwrap();
        checker.options([Bound::new("days", 0, 1..=u32::MAX)]);
        let towns = checker.index(TOWN, &file.towns);
        assert_eq!(checker.find(&towns, &file.start), None);
        assert_eq!(checker.number("size", &file.size, 1..=9), 9);
        let errors: Vec<_> = checker.finish().unwrap_err().iter().map(|e| e.to_string()).collect();
        let expected = [
            "Line 1: The key \"size\" cannot be 12. Write a whole number from 1 to 9.",
            "Line 2: There is no town called \"Frod\". Did you mean Ford?",
            "Line 5: There is already a town called \"FORD\". Rename one of them.",
            "Line 6: \"None\" already has a meaning in commands. Give the town another name.",
            "Line 7: This town's name is empty or too long. Give it 1 to 9 characters.",
            "Line 9: The option days cannot be 0. It must be 1 or more.",
        ];
        assert_eq!(errors, expected);
    }
}

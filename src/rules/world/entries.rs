//! The things of one part, as a scenario file has them now.

use std::collections::{BTreeMap, BTreeSet};

use toml_edit::Item;

use super::paths::Path;
use crate::rules::seam::world::{Entries, Field, Part, Word};
use crate::text::names;

/// What stands between the cells of a row.
pub(super) const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// Its position in its part.
    pub index: usize,
    /// What its line in a form begins with.
    pub label: String,
    /// The fields that have a value.
    pub values: Vec<(Field, String)>,
    pub(super) path: Path,
}

impl Entry {
    pub fn get(&self, field: Field) -> Option<&str> {
        self.values.iter().find(|(known, _)| *known == field).map(|(_, value)| value.as_str())
    }

    pub fn name(&self) -> &str {
        self.get(Field::Name).unwrap_or_default()
    }
}

pub(super) fn of(root: &Item, part: &Part) -> Vec<Entry> {
    let fixed = |table, words: &[Word]| -> Vec<_> {
        let entry = |word: &Word| (Path::new(table).join(word.0), Some(word.1.to_owned()));
        words.iter().map(entry).collect()
    };
    let places = match part.entries {
        Entries::Listed(path) => Path::all(root, path).into_iter().map(|it| (it, None)).collect(),
        Entries::Fixed(table, words) => fixed(table, words),
        Entries::Titles(words) => fixed("titles", words),
        Entries::Rows(path, has, cells) => {
            let names = row_names(root, path, has, cells).into_iter();
            names.map(|name| (Path::default(), Some(name))).collect()
        }
    };
    let (mut entries, mut labels) = (Vec::new(), BTreeMap::new());
    for (index, (path, usual)) in places.into_iter().enumerate() {
        let value = |&(field, key): &(Field, &'static str)| {
            let usual = usual.as_deref().filter(|_| field == Field::Name);
            Some((field, path.join(key).text(root).or(usual)?.trim().to_owned()))
        };
        let values: Vec<_> = part.fields.iter().filter_map(value).collect();
        if values.is_empty() {
            continue;
        }
        let told_apart = part.labels.iter().filter_map(|key| {
            let value = path.join(key).get(root)?;
            let number = || Some(format!("{key} {}", value.as_integer()?));
            value.as_str().map(str::to_owned).or_else(number)
        });
        let mut words: Vec<String> = told_apart.collect();
        let mut entry = Entry { index, label: String::new(), values, path };
        words.push(entry.name().to_owned());
        entry.label = super::lines::label(&words.join(" "));
        let namesakes = labels.entry(names::key(&entry.label)).or_insert(0);
        *namesakes += 1;
        if *namesakes > 1 {
            entry.label += &format!(" ({namesakes})");
        }
        entries.push(entry);
    }
    entries
}

fn cells(row: &str) -> impl Iterator<Item = &str> {
    row.split(SEPARATORS).map(|cell| cell.trim().trim_matches('"'))
}

/// Each name once, from the column that is headed so, or else the first.
fn row_names(root: &Item, path: &'static str, has: bool, marks: &[&str]) -> Vec<String> {
    let (mut all, mut seen) = (Vec::new(), BTreeSet::new());
    for text in Path::all(root, path).iter().filter_map(|path| path.text(root)) {
        let mut rows = text.lines().filter(|row| !row.trim().is_empty()).peekable();
        let heading = |row: &&str| cells(row).position(|cell| cell.eq_ignore_ascii_case("name"));
        let column = rows.peek().and_then(heading);
        let is_marked = |cell: &str| marks.iter().any(|mark| mark.eq_ignore_ascii_case(cell));
        let rows =
            rows.skip(column.map_or(0, |_| 1)).filter(|row| cells(row).any(is_marked) == has);
        let names = rows.filter_map(|row| cells(row).nth(column.unwrap_or(0)));
        let new = names.filter(|name| !name.is_empty() && seen.insert(names::key(name)));
        all.extend(new.map(str::to_owned));
    }
    all
}

/// CSV text with each cell that is one of these names renamed.
pub(super) fn with_cells_renamed(text: &str, renamed: &BTreeMap<String, &str>) -> String {
    let is_end = |letter: char| SEPARATORS.contains(&letter) || letter == '\n';
    let cell = |cell: &str| {
        let name = cell.trim_end_matches(is_end).trim().trim_matches('"');
        match renamed.get(&names::key(name)) {
            Some(new) if !name.is_empty() => cell.replacen(name, new, 1),
            _ => cell.to_owned(),
        }
    };
    text.split_inclusive(is_end).map(cell).collect()
}

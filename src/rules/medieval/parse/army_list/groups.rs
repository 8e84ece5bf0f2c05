//! Lists in which each commander's units stand below his own row, or below a line that names him.

use std::collections::BTreeMap;

use super::cells;
use super::headings::Column;
use super::records::Record;
use super::row::Row;
use crate::rules::medieval::state::PersonEntry;
use crate::rules::medieval::text::refusals::PERSONALITY;
use crate::text::names::{self, fold};

/// What a heading may say besides a name, as in "The battle line of Hastings".
#[rustfmt::skip]
const FILLERS: [&str; 22] = [
    "the", "of", "under", "with", "led", "by", "battle", "line", "command", "commander", "division",
    "ward", "wing", "units", "troops", "warlord", "leader", "left", "right", "centre", "main", "van",
];

/// Each commander, by the line on which his units begin.
#[derive(Default)]
pub struct Groups(BTreeMap<usize, u8>);

impl Groups {
    /// Empty unless the whole list keeps to it, so that a commander who was only left out is asked
    /// for.
    pub fn find(rows: &[Row], remarks: &[Record], persons: &[PersonEntry]) -> Self {
        let own = persons.iter().zip(0..=u8::MAX).filter_map(|(it, at)| Some((it.row?, at)));
        let headed = remarks.iter().filter_map(|it| Some((it.line, named_by(it, persons)?)));
        let groups = Self(own.chain(headed).collect());
        let is_unit = |row: &&Row| row.get(Column::Type).and_then(cells::person_type).is_none();
        let units = || rows.iter().filter(is_unit);
        let agrees = |row: &Row| {
            let named = row.get(Column::Commander).map(|cell| position(cell, persons));
            groups.of(row).is_some_and(|above| named.is_none_or(|it| it == Some(above)))
        };
        let has_unit = |at: usize| units().any(|row| groups.of(row).map(usize::from) == Some(at));
        let is_kept = (0..persons.len()).all(has_unit) && units().all(agrees);
        if is_kept { groups } else { Self::default() }
    }

    pub fn of(&self, row: &Row) -> Option<u8> {
        self.0.range(..=row.line).next_back().map(|(_, commander)| *commander)
    }

    pub fn begins_on(&self, line: usize) -> bool {
        self.0.contains_key(&line)
    }
}

fn position(name: &str, persons: &[PersonEntry]) -> Option<u8> {
    names::position(PERSONALITY, name, persons.iter().map(|it| &it.name)).ok()?.try_into().ok()
}

fn named_by(remark: &Record, persons: &[PersonEntry]) -> Option<u8> {
    let words = fold(&remark.filled().next()?.replace('’', "'").replace("'s", ""));
    let words: Vec<&str> = words.split(' ').filter(|word| !FILLERS.contains(word)).collect();
    let has_all = |person: &&PersonEntry| {
        let name = fold(&person.name);
        words.iter().all(|word| name.split(' ').any(|own| own == *word))
    };
    let mut named = persons.iter().zip(0..=u8::MAX).filter(|(person, _)| has_all(person));
    named.next().filter(|_| !words.is_empty() && named.next().is_none()).map(|(_, at)| at)
}

//! Personalities that a list gives only a name and a rank.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::cells::{self, RowType};
use super::headings::Column;
use super::row::Row;
use crate::rules::medieval::info::{LEADER, WARLORD};

/// Gives each a row with a type. The highest is the Warlord, unless another is (M11).
pub fn find_untyped(rows: &mut Vec<Row>) {
    let rank = |row: &Row| row.get(Column::Rank).and_then(cells::rank);
    let is_untyped = |row: &Row| row.has_only(&[Column::Name, Column::Rank]) && rank(row).is_some();
    let kind = |row: &Row| row.get(Column::Type).and_then(cells::person_type);
    if !rows.iter().any(|row| is_untyped(row) || kind(row).is_some()) {
        split_off_commanders(rows);
    }
    let mut lacks_warlord = rows.iter().all(|row| kind(row) != Some(RowType::Warlord));
    let mut persons: Vec<_> = rows.iter_mut().filter(|row| is_untyped(row)).collect();
    persons.sort_by_key(|row| Reverse(rank(row)));
    for row in persons {
        row.set(Column::Type, if std::mem::take(&mut lacks_warlord) { WARLORD } else { LEADER });
    }
}

/// For a list in which each commander and his rank stand beside his units.
fn split_off_commanders(rows: &mut Vec<Row>) {
    let (mut seen, mut persons) = (HashSet::new(), Vec::new());
    for row in rows.iter_mut().filter(|row| row.has(Column::Commander) && row.has(Column::Rank)) {
        let (mut person, rank) = (Row::empty(row.line), row.take(Column::Rank));
        let name = row.get(Column::Commander).unwrap_or_default();
        person.set(Column::Name, name);
        person.set(Column::Rank, &rank);
        persons.extend(seen.insert((name.to_owned(), rank)).then_some(person));
    }
    rows.append(&mut persons);
}

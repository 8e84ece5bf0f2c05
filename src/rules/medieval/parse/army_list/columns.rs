//! The columns of an army list, and the header that names them.

use super::records::Record;
use crate::rules::medieval::text::scenario::{list_errors, on_line};
use crate::rules::seam::Diagnostic;
use crate::text::names::{self, fold};
use crate::text::shorten;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Name,
    Type,
    Stands,
    Grade,
    Quality,
    Mercenary,
    Commander,
    Rank,
    Extras,
}

/// In the rulebook's order, which a list without a header keeps.
pub const HEADINGS: [(Column, &[&str]); 9] = [
    (Column::Name, &["name", "names", "unit", "unitname"]),
    (Column::Type, &["type", "types", "troop", "troops", "trooptype", "unittype"]),
    (Column::Stands, &["stands", "stand", "bases", "noofstands", "numberofstands"]),
    (Column::Grade, &["grade", "training"]),
    (Column::Quality, &["quality"]),
    (Column::Mercenary, &["mercenary", "mercenaries", "merc"]),
    (Column::Commander, &["commander", "commandedby", "battleline"]),
    (Column::Rank, &["rank", "socialrank"]),
    (Column::Extras, &["extras", "extra"]),
];

const REQUIRED: [&str; 4] = ["name", "type", "stands", "rank"];

fn heading(cell: &str) -> Option<Column> {
    let word = fold(cell.split('(').next().unwrap_or(cell)).replace(' ', "");
    HEADINGS.iter().find(|(_, words)| words.contains(&word.as_str())).map(|(column, _)| *column)
}

pub fn is_header(record: &Record) -> bool {
    record.cells.iter().filter_map(|cell| heading(cell)).count() >= 3
}

/// The column of each of a header's cells. Those that name none go into `notes`.
pub fn read(
    header: &Record,
    notes: &mut Vec<String>,
) -> Result<Vec<Option<Column>>, Vec<Diagnostic>> {
    let columns: Vec<_> = header.cells.iter().map(|cell| heading(cell)).collect();
    let times = |column: Column| columns.iter().filter(|found| **found == Some(column)).count();
    let headings = || HEADINGS.iter().map(|(column, words)| (*column, words[0]));
    let mut absent: Vec<&str> =
        headings().filter(|(column, _)| times(*column) == 0).map(|(_, name)| name).collect();
    let (mut problems, mut unread) = (Vec::new(), Vec::new());
    for cell in header.filled().filter(|cell| heading(cell).is_none()) {
        let is_typo = |meant: &&str| strsim::damerau_levenshtein(&fold(cell), meant) <= 2;
        match names::nearest(cell, absent.iter().copied()).filter(is_typo) {
            Some(meant) => {
                problems.push(list_errors::misspelt_column(cell, meant));
                absent.retain(|name| *name != meant);
            }
            None => unread.push(shorten(cell, 30)),
        }
    }
    problems.extend(
        absent.into_iter().filter(|name| REQUIRED.contains(name)).map(list_errors::missing_column),
    );
    let doubled = headings().filter(|(column, _)| times(*column) > 1);
    problems.extend(doubled.map(|(_, name)| list_errors::doubled_column(name)));
    if !unread.is_empty() {
        notes.push(list_errors::unread_columns(&unread));
    }
    if problems.is_empty() {
        Ok(columns)
    } else {
        Err(problems.into_iter().map(|problem| on_line(Some(header.line), problem)).collect())
    }
}

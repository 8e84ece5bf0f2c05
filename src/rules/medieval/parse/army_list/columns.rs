//! Which column each cell of a header names, and the questions about those that name none.

use super::headings::{self, Column, HEADINGS, Meaning, NUMBERS, meaning};
use super::records::Record;
use super::{Dialect, cells, morale};
use crate::rules::kit::named::Named;
use crate::rules::medieval::state::Extra;
use crate::rules::medieval::text::scenario::{Problem, list_errors};
use crate::text::names::{self, fold};
use crate::text::shorten;

pub const REQUIRED: [Column; 4] = [Column::Name, Column::Type, Column::Stands, Column::Rank];

pub fn name(column: Column) -> &'static str {
    HEADINGS.iter().find(|(named, _)| *named == column).map_or("", |(_, words)| words[0])
}

pub fn is_header(record: &Record, dialect: Dialect) -> bool {
    let meanings = record.filled().map(|cell| meaning(cell, dialect));
    let named = meanings.filter(|it| matches!(it, Meaning::Is(_) | Meaning::MayBe(_))).count();
    match dialect {
        Dialect::Released => named >= 3,
        // A table of the personalities alone needs only two columns.
        Dialect::Current => {
            named >= record.filled().count().clamp(2, 3)
                && record.filled().all(|cell| cells::whole_number(cell).is_none())
                && (named > 2 || record.filled().any(|cell| is_rank(meaning(cell, dialect))))
        }
    }
}

fn is_rank(meaning: Meaning) -> bool {
    matches!(meaning, Meaning::Is(Column::Rank) | Meaning::MayBe([Column::Rank]))
}

#[derive(Default)]
pub struct Header {
    pub columns: Vec<Option<Column>>,
    /// The positions of the columns of notes.
    pub notes: Vec<usize>,
    /// The headings of those that were passed over.
    pub unread: Vec<String>,
    /// The columns that a misspelt heading has been asked about.
    pub misspelt: Vec<Column>,
    pub problems: Vec<Problem>,
}

pub fn read(record: &Record, body: &[&Record], dialect: Dialect) -> Header {
    let meanings: Vec<_> = record.cells.iter().map(|cell| meaning(cell, dialect)).collect();
    let sure = |it: &Meaning| if let Meaning::Is(column) = it { Some(*column) } else { None };
    let mut header = Header { columns: meanings.iter().map(sure).collect(), ..Header::default() };
    for (column, words) in HEADINGS {
        if header.columns.iter().filter(|found| **found == Some(column)).count() > 1 {
            header.problems.push(list_errors::doubled_column(words[0]));
        }
    }
    let body: Vec<_> = body.iter().filter(|record| !record.has_total()).collect();
    let mut unknown = Vec::new();
    for (at, (heading, meaning)) in record.cells.iter().zip(meanings).enumerate() {
        let below = body.iter().filter_map(|record| record.cells.get(at).map(String::as_str));
        let below: Vec<&str> = below.filter(|cell| !cells::is_nothing(cell)).collect();
        let is_free = |column: &Column| !header.columns.contains(&Some(*column));
        match meaning {
            Meaning::Is(_) | Meaning::Spare => {}
            Meaning::Notes => header.notes.push(at),
            Meaning::Aside => header.unread.push(shorten(heading, 30)),
            Meaning::MayBe(_) if numbers_rows(heading, &below, is_free(&Column::Stands)) => {}
            Meaning::MayBe(columns) => {
                let found = columns.iter().copied().filter(is_free).find(|it| fits(*it, &below));
                header.columns[at] = found;
                let is_one = |cell: &&str| cells::whole_number(cell) == Some(1);
                if found.is_none() && !(columns == [Column::Stands] && below.iter().all(is_one)) {
                    unknown.push((heading, below.first().copied()));
                }
            }
            Meaning::Unknown => unknown.push((heading, below.first().copied())),
        }
    }
    for (heading, example) in unknown {
        ask(&mut header, heading, example);
    }
    header
}

/// Asks about a column that was not understood, unless it is empty.
fn ask(header: &mut Header, heading: &str, example: Option<&str>) {
    let absent = || {
        let all = HEADINGS.iter().map(|(column, _)| *column);
        all.filter(|it| !header.columns.contains(&Some(*it)) && !header.misspelt.contains(it))
    };
    let is_typo = |meant: &&str| strsim::damerau_levenshtein(&fold(heading), meant) <= 2;
    let meant = names::nearest(heading, absent().map(name)).filter(is_typo);
    let (meant, open): (Vec<_>, Vec<_>) = absent().partition(|it| Some(name(*it)) == meant);
    if let [meant] = meant[..] {
        header.problems.push(list_errors::misspelt_column(heading, name(meant)));
        header.misspelt.push(meant);
    } else if let Some(example) = example {
        let counts = cells::whole_number(example).is_some().then_some("copies");
        let open = open.into_iter().map(name).chain(counts);
        header.problems.push(list_errors::unknown_column(heading, example, open));
    }
}

/// Whether a column that could count stands only numbers the rows.
fn numbers_rows(heading: &str, below: &[&str], lacks_stands: bool) -> bool {
    let numbers: Option<Vec<u8>> = below.iter().map(|cell| cells::whole_number(cell)).collect();
    let Some(mut numbers) = numbers.filter(|_| NUMBERS.contains(&&*headings::key(heading))) else {
        return false;
    };
    if !lacks_stands {
        numbers.sort_unstable();
    }
    numbers.len() > 2 - usize::from(!lacks_stands)
        && numbers.iter().zip(1..).all(|(number, place)| usize::from(*number) == place)
}

/// Whether at least half of the cells could be a column's. The others then get errors of their own.
fn fits(column: Column, below: &[&str]) -> bool {
    let fits = |cell: &&&str| match column {
        Column::Name | Column::Commander => cell.chars().any(char::is_alphabetic),
        Column::Type => cells::is_type(cell),
        Column::Stands | Column::Copies => cells::whole_number(cell).is_some(),
        Column::Grade | Column::Quality | Column::Morale => morale::read(cell).is_some(),
        Column::Mercenary => cells::flag(cell).is_some(),
        Column::Rank => cells::rank(cell).is_some(),
        Column::Extras => cells::extras(cell).all(|word| Extra::parse(word).is_ok()),
    };
    // A sample tells, and finding that a word is no type is slow.
    let sample = &below[..below.len().min(20)];
    2 * sample.iter().filter(fits).count() >= sample.len()
}

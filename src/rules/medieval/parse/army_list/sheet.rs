//! Finding the table in a text, however a person or a spreadsheet saved it.

use super::cells::{self, RowType};
use super::columns::{self, Header, REQUIRED};
use super::headings::{Column, HEADINGS};
use super::records::{self, MAX_ROWS, MAX_TITLE_ROWS, Record};
use super::row::{Row, names_its_type};
use super::{Dialect, copies, persons};
use crate::rules::medieval::text::scenario::{Problem, list_errors, on_line};
use crate::rules::seam::Diagnostic;
use crate::text::names;

#[derive(Default)]
pub struct Sheet {
    pub rows: Vec<Row>,
    pub has_header: bool,
    /// The personalities that titles and headings give.
    headed: Vec<(Row, Record)>,
    /// What was passed over, so that nothing is dropped in silence.
    pub remarks: Vec<Record>,
    pub unread_columns: Vec<String>,
    /// What must be put right before the rows can be judged.
    pub questions: Vec<Diagnostic>,
    /// Rows that could not be put into columns.
    pub errors: Vec<Diagnostic>,
}

/// How a row's cells are put into columns.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    ByPosition,
    /// By position only where the meaning does not tell.
    ByMeaning,
}

pub fn read(text: &str, dialect: Dialect) -> Sheet {
    let aligned = records::tabs_for_gaps(text);
    let ways = [(text, b','), (text, b';'), (text, b'\t'), (text, b'|'), (aligned.as_str(), b'\t')];
    let readings = ways.map(|(text, delimiter)| records::read(text, delimiter));
    let is_header = |record: &Record| columns::is_header(record, dialect);
    for (way, records) in readings.iter().enumerate() {
        if let Some(at) = records.iter().take(MAX_TITLE_ROWS).position(is_header) {
            return with_headers(records.split_at(at), way == ways.len() - 1, dialect);
        }
    }
    let is_row = |record: &Record| {
        record.cells.get(1).is_some_and(|cell| cells::is_type(cell)) || names_its_type(record)
    };
    let mut sheet = Sheet::default();
    match readings.iter().find(|records| records.iter().any(is_row)) {
        Some(records) => {
            let columns = HEADINGS.iter().map(|(column, _)| Some(*column)).collect();
            let (header, body) = (Header { columns, ..Header::default() }, Vec::from_iter(records));
            sheet.fill(&header, &body, Layout::ByMeaning, dialect);
            sheet.add_headed();
            sheet.limit(records.len());
        }
        None => sheet.ask(readings[0].first().map(|it| it.line), list_errors::no_header()),
    }
    sheet
}

/// Each header names the columns down to the next, since the personalities may have a table of their
/// own.
fn with_headers(
    (above, rest): (&[Record], &[Record]),
    is_aligned: bool,
    dialect: Dialect,
) -> Sheet {
    let is_header = |record: &Record| columns::is_header(record, dialect);
    let mut tables: Vec<_> =
        rest.chunk_by(|_, next| dialect == Dialect::Released || !is_header(next)).collect();
    if tables.iter().any(|table| table.len() > 1) {
        tables.retain(|table| table.len() > 1);
    }
    let (mut sheet, mut named) = (Sheet { has_header: true, ..Sheet::default() }, Vec::new());
    for (index, table) in tables.iter().enumerate() {
        let body: Vec<&Record> = table[1..].iter().filter(|record| !is_header(record)).collect();
        let mut header = columns::read(&table[0], &body, dialect);
        // Sorting a sheet can put rows above their header, and the Warlord may stand in the title.
        let kind = header.columns.iter().position(|column| *column == Some(Column::Type));
        let is_row = |record: &&Record| {
            let kind = kind.and_then(|at| record.cells.get(at));
            (record.filled().count() > 2 && kind.is_some_and(|cell| cells::is_type(cell)))
                || (dialect == Dialect::Current && Row::of_person(record).is_some())
        };
        let above = above.iter().filter(|_| index == 0).filter(is_row);
        let rows: Vec<&Record> = above.chain(body).collect();
        // Columns that are lined up with spaces lose their empty cells.
        let by_meaning =
            is_aligned && header.columns.starts_with(&[Some(Column::Name), Some(Column::Type)]);
        let layout = if by_meaning { Layout::ByMeaning } else { Layout::ByPosition };
        sheet.fill(&header, &rows, layout, dialect);
        named.extend(header.columns.iter().flatten().chain(&header.misspelt).copied());
        header.unread.retain(|heading| !sheet.unread_columns.contains(heading));
        sheet.unread_columns.append(&mut header.unread);
        header.problems.into_iter().for_each(|problem| sheet.ask(Some(table[0].line), problem));
    }
    sheet.add_headed();
    for column in REQUIRED.into_iter().filter(|column| !named.contains(column)) {
        if !sheet.rows.iter().any(|row| row.has(column)) || dialect == Dialect::Released {
            sheet.ask(Some(tables[0][0].line), list_errors::missing_column(columns::name(column)));
        }
    }
    sheet.limit(rest.len() - 1);
    persons::find_untyped(&mut sheet.rows);
    sheet
}

impl Sheet {
    fn ask(&mut self, line: Option<usize>, problem: Problem) {
        self.questions.push(on_line(line, problem));
    }

    fn limit(&mut self, rows: usize) {
        if rows > MAX_ROWS {
            self.questions = vec![on_line(None, list_errors::too_many_rows(MAX_ROWS))];
        }
    }

    /// The rows of one kind of personality.
    pub fn persons(&self, kind: RowType) -> impl Iterator<Item = &Row> {
        let is_kind = move |cell| cells::person_type(cell) == Some(kind);
        self.rows.iter().filter(move |row| row.get(Column::Type).is_some_and(is_kind))
    }

    /// A heading is only a remark if its personality has a row as well.
    fn add_headed(&mut self) {
        let kind = |row: &Row| row.get(Column::Type).and_then(cells::person_type);
        let name = |row: &Row| row.get(Column::Name).map(names::key);
        for (person, record) in std::mem::take(&mut self.headed) {
            let is_warlord = kind(&person) == Some(RowType::Warlord);
            let has_row = self.rows.iter().any(|row| name(row) == name(&person))
                || (is_warlord && self.persons(RowType::Warlord).next().is_some());
            if has_row {
                self.remarks.push(record);
            } else {
                self.rows.insert(self.rows.partition_point(|row| row.line < person.line), person);
            }
        }
    }

    /// Adds the records as rows, leaving out totals and remarks.
    fn fill(&mut self, header: &Header, body: &[&Record], layout: Layout, dialect: Dialect) {
        let mut is_below_total = false;
        for &record in body {
            let short = (layout == Layout::ByMeaning).then(|| Row::by_meaning(record)).flatten();
            let mut row = short.unwrap_or_else(|| Row::by_position(record, &header.columns));
            let kind = row.get(Column::Type);
            let is_typed = kind.is_some_and(cells::is_type);
            // A misspelt type is still a unit's.
            let has_no_type = kind.is_none_or(|cell| {
                !cell.starts_with(char::is_alphabetic)
                    || record.filled().next().is_some_and(|it| it == cell)
            }) && !is_typed;
            let person = (dialect == Dialect::Current && !is_typed).then(|| Row::of_person(record));
            // "2 x Billmen" is a unit that lacks its stands, and no remark.
            let is_counted = dialect == Dialect::Current
                && row.get(Column::Name).is_some_and(copies::is_counted);
            let is_sum = row.has_only(&[Column::Stands, Column::Copies, Column::Rank]);
            let is_afterword =
                is_below_total && has_no_type && is_figure(record) && !row.has(Column::Rank);
            let error = |problem| on_line(Some(record.line), problem);
            if record.runs_on {
                self.errors.push(error(list_errors::unclosed_quote()));
            } else if has_no_type && record.has_total() {
                is_below_total = true;
            } else if let Some(person) = person.flatten().filter(|_| !is_comment(record)) {
                self.headed.push((person, record.clone()));
            } else if is_comment(record)
                || (is_alone(record) && !is_counted)
                || is_sum
                || is_afterword
            {
                self.remarks.push(record.clone());
            } else if record.cells.iter().skip(header.columns.len()).any(|cell| !cell.is_empty()) {
                self.errors.push(error(list_errors::too_many_cells()));
            } else if row.has_unworked_formula() {
                self.ask(Some(row.line), list_errors::unworked_formula());
            } else {
                is_below_total = false;
                self.check_notes(header, record, &row);
                if !self.has_header {
                    self.check_numbers(&mut row);
                }
                row.fill_in();
                self.rows.push(row);
            }
        }
    }

    /// Asks about a note such as "elite", unless its own column has spoken.
    fn check_notes(&mut self, header: &Header, record: &Record, row: &Row) {
        for note in header.notes.iter().filter_map(|at| record.cells.get(*at)) {
            let has_spoken =
                |column| row.has(column) || (column == Column::Quality && row.has(Column::Morale));
            if let Some(column) = cells::column_of_note(note).filter(|it| !has_spoken(*it))
                && row.has(Column::Stands)
            {
                let problem = list_errors::rule_in_note(note, columns::name(column));
                self.errors.push(on_line(Some(row.line), problem));
            }
        }
    }

    /// With no heading above it, a second number could be a cost as well as a morale value.
    fn check_numbers(&mut self, row: &mut Row) {
        for column in [Column::Grade, Column::Quality] {
            if row.has(Column::Stands) && row.get(column).and_then(cells::whole_number).is_some() {
                let problem = list_errors::second_number(&row.take(column));
                self.errors.push(on_line(Some(row.line), problem));
            }
        }
    }
}

/// "#1" begins a name, and "#REF!" is what a spreadsheet has left of one.
fn is_comment(record: &Record) -> bool {
    let first = record.filled().next().and_then(|cell| cell.strip_prefix('#'));
    let is_error = |it: &str| it.ends_with(['!', '?']) && !it.contains(char::is_lowercase);
    first.is_some_and(|it| !it.starts_with(|c: char| c.is_ascii_digit()) && !is_error(it))
}

/// A row in another delimiter has one cell too, but it is no remark.
fn is_alone(record: &Record) -> bool {
    let mut filled = record.filled();
    let parts: Vec<&str> =
        filled.next().map_or("", String::as_str).split([',', ';', '|']).collect();
    filled.next().is_none() && parts.len() < 4 && !parts.get(1).is_some_and(|it| cells::is_type(it))
}

/// Whether it is like "Break point, 9".
fn is_figure(record: &Record) -> bool {
    record.filled().skip(1).all(|cell| !cell.starts_with(char::is_alphabetic))
}

//! Finding the table in a text, however a person or a spreadsheet saved it.

use super::cells;
use super::columns::{self, Column, HEADINGS};
use super::records::{self, MAX_ROWS, MAX_TITLE_ROWS, Record};
use crate::rules::medieval::text::scenario::{list_errors, on_line};
use crate::rules::seam::Diagnostic;
use crate::text::names::fold;

fn is_nothing(cell: &str) -> bool {
    let nothing = ["", "-", "–", "—", "n/a", "#n/a", "na", "null", "nan", "none", "\\n"];
    nothing.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

pub struct Row {
    pub line: usize,
    cells: [String; HEADINGS.len()],
}

impl Row {
    fn by_position(record: &Record, columns: &[Option<Column>]) -> Self {
        let mut row = Self { line: record.line, cells: Default::default() };
        for (cell, column) in record.cells.iter().zip(columns) {
            if let Some(column) = column {
                row.cells[*column as usize].clone_from(cell);
            }
        }
        row
    }

    /// Reads "Bows, Lb, 8, stakes, Hastings": after the name and type, each cell goes to the column
    /// that its words belong in. `None` if two belong in the same.
    fn by_meaning(record: &Record) -> Option<Self> {
        let [_, kind, rest @ ..] = &record.cells[..] else { return None };
        let mut row = Self::by_position(record, &[Some(Column::Name), Some(Column::Type)]);
        for cell in rest.iter().filter(|cell| !is_nothing(cell)) {
            let slot = &mut row.cells[cells::column_of(kind, cell) as usize];
            if !slot.is_empty() {
                return None;
            }
            slot.clone_from(cell);
        }
        Some(row)
    }

    /// A cell, unless it is empty or says so.
    pub fn get(&self, column: Column) -> Option<&str> {
        Some(self.cells[column as usize].as_str()).filter(|cell| !is_nothing(cell))
    }
}

#[derive(Default)]
pub struct Sheet {
    pub rows: Vec<Row>,
    /// What was passed over, so that nothing is dropped in silence.
    pub notes: Vec<String>,
    /// Rows that could not be put into columns.
    pub errors: Vec<Diagnostic>,
}

/// How a row's cells are put into columns.
#[derive(Clone, Copy)]
enum Layout {
    ByPosition,
    /// By position only where the meaning does not tell.
    ByMeaning,
}

pub fn read(text: &str) -> Result<Sheet, Vec<Diagnostic>> {
    let aligned = records::tabs_for_gaps(text);
    let ways = [(text, b','), (text, b';'), (text, b'\t'), (text, b'|'), (aligned.as_str(), b'\t')];
    let readings = ways.map(|(text, delimiter)| records::read(text, delimiter));
    for (way, records) in readings.iter().enumerate() {
        let header = records.iter().take(MAX_TITLE_ROWS).position(columns::is_header);
        let Some((above, [header, body @ ..])) = header.map(|at| records.split_at(at)) else {
            continue;
        };
        let mut sheet = Sheet::default();
        let columns = columns::read(header, &mut sheet.notes)?;
        // Sorting a sheet can put rows above their header.
        let kind = columns.iter().position(|column| *column == Some(Column::Type));
        let is_row = |record: &&Record| {
            record.filled().count() > 2
                && kind.and_then(|at| record.cells.get(at)).is_some_and(|cell| cells::is_type(cell))
        };
        let rows: Vec<&Record> = above.iter().filter(is_row).chain(body).collect();
        // Columns that are lined up with spaces lose their empty cells.
        let is_aligned =
            way == ways.len() - 1 && columns.starts_with(&[Some(Column::Name), Some(Column::Type)]);
        let layout = if is_aligned { Layout::ByMeaning } else { Layout::ByPosition };
        return fill(sheet, &columns, &rows, layout);
    }
    let is_row = |record: &Record| record.cells.get(1).is_some_and(|cell| cells::is_type(cell));
    match readings.iter().find(|records| records.iter().any(is_row)) {
        Some(records) => {
            let rows: Vec<&Record> = records.iter().collect();
            fill(
                Sheet::default(),
                &HEADINGS.map(|(column, _)| Some(column)),
                &rows,
                Layout::ByMeaning,
            )
        }
        None => {
            let line = readings[0].first().map(|record| record.line);
            Err(vec![on_line(line, list_errors::no_header())])
        }
    }
}

/// Adds the records to a sheet as rows, leaving out totals and remarks.
fn fill(
    mut sheet: Sheet,
    columns: &[Option<Column>],
    body: &[&Record],
    layout: Layout,
) -> Result<Sheet, Vec<Diagnostic>> {
    if body.len() > MAX_ROWS {
        return Err(vec![on_line(None, list_errors::too_many_rows(MAX_ROWS))]);
    }
    let mut remarks = Vec::new();
    for record in body.iter().filter(|record| !columns::is_header(record)) {
        let short = match layout {
            Layout::ByMeaning => Row::by_meaning(record),
            Layout::ByPosition => None,
        };
        let row = short.unwrap_or_else(|| Row::by_position(record, columns));
        let mut filled = record.filled();
        let first = filled.next().map_or("", String::as_str);
        let is_total = row.get(Column::Type).is_none_or(|cell| cell == first)
            && ["total", "totals", "sum", "subtotal", "grand total"]
                .contains(&fold(first).as_str());
        // A row in another delimiter has one cell too, but it is no remark.
        let parts: Vec<&str> = first.split([',', ';', '|']).collect();
        let is_alone = filled.next().is_none()
            && parts.len() < 4
            && !parts.get(1).is_some_and(|kind| cells::is_type(kind));
        let is_comment =
            first.starts_with('#') && !first[1..].starts_with(|c: char| c.is_ascii_digit());
        if record.runs_on {
            sheet.errors.push(on_line(Some(record.line), list_errors::unclosed_quote()));
        } else if is_total {
            continue;
        } else if is_comment || is_alone {
            remarks.push(record.line);
        } else if record.cells.iter().skip(columns.len()).any(|cell| !cell.is_empty()) {
            sheet.errors.push(on_line(Some(record.line), list_errors::too_many_cells()));
        } else {
            sheet.rows.push(row);
        }
    }
    if !remarks.is_empty() {
        sheet.notes.push(list_errors::remarks(&remarks));
    }
    Ok(sheet)
}

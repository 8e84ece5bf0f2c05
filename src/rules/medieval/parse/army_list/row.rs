//! One row of an army list, with its cells put into columns.

use super::cells::{self, is_nothing};
use super::copies;
use super::headings::{COLUMNS, Column};
use super::records::Record;
use crate::text::workbook::UNWORKED;

#[derive(Clone)]
pub struct Row {
    pub line: usize,
    cells: [String; COLUMNS],
}

impl Row {
    pub fn empty(line: usize) -> Self {
        Self { line, cells: Default::default() }
    }

    pub fn by_position(record: &Record, columns: &[Option<Column>]) -> Self {
        let mut row = Self::empty(record.line);
        for (cell, column) in record.cells.iter().zip(columns) {
            if let Some(column) = column {
                row.set(*column, cell);
            }
        }
        row
    }

    /// Reads "Bows, Lb, 8, stakes, Hastings": after the name and type, each cell goes to the column
    /// that its words belong in. `None` if two belong in the same.
    pub fn by_meaning(record: &Record) -> Option<Self> {
        let (kind, rest) = match &record.cells[..] {
            [name, rest @ ..] if names_its_type(record) => (copies::split(name).1, rest),
            [_, kind, rest @ ..] => (kind.as_str(), rest),
            _ => return None,
        };
        let mut row = Self::by_position(record, &[Some(Column::Name)]);
        row.set(Column::Type, kind);
        for cell in rest.iter().filter(|cell| !is_nothing(cell)) {
            let column = cells::column_of(kind, cell);
            if row.get(column).is_some() {
                return None;
            }
            row.set(column, cell);
        }
        Some(row)
    }

    /// Reads a personality from a heading such as "Warlord: Edward IV (Earl)".
    pub fn of_person(record: &Record) -> Option<Self> {
        let mut row = Self::empty(record.line);
        let text = record.filled().map(|cell| cell.replace(" - ", ",") + ",").collect::<String>();
        let parts = text.split([',', ':', ';', '(', ')', '–', '—']).map(str::trim);
        for part in parts.filter(|part| !part.is_empty()) {
            let column = match (cells::person_type(part), cells::rank(part)) {
                (Some(_), _) => Column::Type,
                (_, Some(_)) => Column::Rank,
                _ => Column::Name,
            };
            if row.get(column).is_some() {
                return None;
            }
            row.set(column, part);
        }
        [Column::Name, Column::Type, Column::Rank].iter().all(|it| row.has(*it)).then_some(row)
    }

    /// A personality may stand in the commanders' own column, and a unit's name may be its type.
    pub fn fill_in(&mut self) {
        let is_person = self.has(Column::Rank) && !self.has(Column::Stands);
        if is_person && !self.has(Column::Name) {
            let name = self.take(Column::Commander);
            self.set(Column::Name, &name);
        }
        let name = copies::split(self.get(Column::Name).unwrap_or_default()).1.to_owned();
        if !self.has(Column::Type) && !is_person && cells::spells_troop(&name) {
            self.set(Column::Type, &name);
        }
    }

    /// A cell, unless it is empty or says so.
    pub fn get(&self, column: Column) -> Option<&str> {
        Some(self.cells[column as usize].as_str()).filter(|cell| !is_nothing(cell))
    }

    pub fn has(&self, column: Column) -> bool {
        self.get(column).is_some()
    }

    /// Whether it has no cell but in these columns.
    pub fn has_only(&self, columns: &[Column]) -> bool {
        let is_allowed = |at: usize| columns.iter().any(|column| *column as usize == at);
        self.cells.iter().enumerate().all(|(at, cell)| is_nothing(cell) || is_allowed(at))
    }

    pub fn has_unworked_formula(&self) -> bool {
        self.cells.iter().any(|cell| cell == UNWORKED)
    }

    pub fn set(&mut self, column: Column, cell: &str) {
        cell.clone_into(&mut self.cells[column as usize]);
    }

    pub fn take(&mut self, column: Column) -> String {
        std::mem::take(&mut self.cells[column as usize])
    }
}

/// Whether it is written like "2 x Billmen, 8", with one word for both name and type.
pub fn names_its_type(record: &Record) -> bool {
    matches!(&record.cells[..], [name, stands, ..]
        if cells::whole_number(stands).is_some() && cells::spells_troop(copies::split(name).1))
}

//! The cells of a workbook, kept within its limits as they are read.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Included};

use super::{SHEET_MARK, TableError};
use crate::text::{DecodeError, unmarked};

pub const MAX_SHEETS: usize = 32;
pub const MAX_ROWS: u32 = 10_000;
pub const MAX_COLUMNS: u32 = 256;
const MAX_TEXT_BYTES: usize = 2 << 20;
/// What a cell counts for besides its text, which bounds how many there are.
const CELL_BYTES: usize = 8;
const MAX_CELL_CHARS: usize = 256;

/// The cells that hold anything, by row and then column, both from 0.
type Rows = BTreeMap<u32, BTreeMap<u32, String>>;

#[derive(Default)]
pub struct Book {
    /// The last is the one being read.
    sheets: Vec<(String, Rows)>,
    spent: usize,
}

fn spend(spent: &mut usize, bytes: usize) -> Result<(), TableError> {
    *spent += bytes;
    if *spent > MAX_TEXT_BYTES { Err(TableError::TooLarge) } else { Ok(()) }
}

/// As one line of literal text.
pub fn tidy(text: &str) -> String {
    let line = text.chars().take(MAX_CELL_CHARS).map(|c| if c.is_control() { ' ' } else { c });
    unmarked(line.collect::<String>().trim())
}

impl Book {
    pub fn begin_sheet(&mut self, name: &str) -> Result<(), TableError> {
        self.sheets.push((tidy(name), Rows::new()));
        if self.sheets.len() > MAX_SHEETS { Err(TableError::TooLarge) } else { Ok(()) }
    }

    /// Takes a text that is [`tidy`] and not empty.
    pub fn put(&mut self, (row, column): (u32, u32), text: &str) -> Result<(), TableError> {
        let (name, rows) = self.sheets.last_mut().ok_or(TableError::Unreadable)?;
        if row >= MAX_ROWS || column >= MAX_COLUMNS {
            return Err(TableError::TooFar(name.clone()));
        }
        rows.entry(row).or_default().insert(column, text.to_owned());
        spend(&mut self.spent, CELL_BYTES + text.len())
    }

    /// A cell that is merged downwards speaks for each row that it stands beside.
    pub fn merge_down(&mut self, (row, column): (u32, u32), last: u32) -> Result<(), TableError> {
        let Some((_, rows)) = self.sheets.last_mut().filter(|_| last > row) else { return Ok(()) };
        let Some(text) = rows.get(&row).and_then(|cells| cells.get(&column)).cloned() else {
            return Ok(());
        };
        for (_, cells) in rows.range_mut((Excluded(row), Included(last))) {
            spend(&mut self.spent, CELL_BYTES + text.len())?;
            cells.insert(column, text.clone());
        }
        Ok(())
    }

    pub fn into_text(mut self) -> Result<String, TableError> {
        let mut text = String::new();
        for (name, rows) in &self.sheets {
            let columns = || rows.values().flat_map(BTreeMap::keys).copied();
            let Some((first, last)) = columns().min().zip(columns().max()) else { continue };
            spend(&mut self.spent, rows.len() * (last - first) as usize)?;
            text += &format!("{SHEET_MARK}{name}\n");
            let mut line = 0;
            for (row, cells) in rows {
                text += &"\n".repeat((row - std::mem::replace(&mut line, row + 1)) as usize);
                let quoted = |cell: &String| format!("\"{}\"", cell.replace('"', "\"\""));
                let cells = (first..=last).map(|at| cells.get(&at).map(quoted).unwrap_or_default());
                text += &(cells.collect::<Vec<_>>().join(",") + "\n");
            }
        }
        if text.is_empty() { Err(DecodeError::Empty.into()) } else { Ok(text) }
    }
}

/// Stands for a formula that was saved without its result, so that it is not taken for a blank.
pub const UNWORKED: &str = "=formula";

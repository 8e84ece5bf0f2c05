//! Excel's workbooks, cell by cell, so that the gap before a far cell takes no memory.

use std::io::Cursor;

use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::grid::{Book, UNWORKED, tidy};
use super::{MAX_UNPACKED_BYTES, TableError, unreadable};

/// With those that are only formatted.
const MAX_CELLS: usize = 500_000;

pub fn read(bytes: &[u8], largest_part: u64) -> Result<Book, TableError> {
    let mut file = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut sheets = file.sheets_metadata().to_vec();
    sheets.retain(|it| it.visible == SheetVisible::Visible && it.typ == SheetType::WorkSheet);
    // Every sheet could name the same part, to have it read over and over.
    if sheets.len() as u64 * largest_part > 4 * MAX_UNPACKED_BYTES {
        return Err(TableError::TooLarge);
    }
    let (mut book, mut left) = (Book::default(), MAX_CELLS);
    for sheet in sheets {
        book.begin_sheet(&sheet.name)?;
        let mut cells = file.worksheet_cells_reader(&sheet.name).map_err(unreadable)?;
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(unreadable)? {
            left = left.checked_sub(1).ok_or(TableError::TooLarge)?;
            let text = match cell.value {
                DataRef::Empty if cell.formula.is_some() => UNWORKED.to_owned(),
                DataRef::SharedString(text) => tidy(text),
                other => tidy(&Data::from(other).to_string()),
            };
            if !text.is_empty() {
                book.put(cell.pos, &text)?;
            }
        }
        drop(cells);
        for merged in file.merge_cells_by_sheet_name(&sheet.name).map_err(unreadable)? {
            book.merge_down(merged.start, merged.end.0)?;
        }
    }
    Ok(book)
}

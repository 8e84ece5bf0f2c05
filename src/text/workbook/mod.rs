//! Reading a table that may be a text file or a workbook.
//!
//! A workbook becomes one text, so that it can go wherever a CSV file does: for each sheet, a line
//! with its name and then its rows as CSV, each on the line that has its number.

mod grid;
mod ods;
#[cfg(test)]
mod tests;
mod xlsx;

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

pub(crate) use self::grid::UNWORKED;
use self::grid::{Book, MAX_COLUMNS, MAX_ROWS, MAX_SHEETS};
use super::{DecodeError, MAX_FILE_BYTES, decode};

const MAX_UNPACKED_BYTES: u64 = 8 << 20;
const MAX_PARTS: usize = 1_000;
/// Begins each sheet. No text file may hold it.
const SHEET_MARK: char = '\u{1c}';

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum TableError {
    #[error(transparent)]
    Text(#[from] DecodeError),
    #[error(
        "This is an old .xls file, or has a password. Save it as .xlsx, .ods or CSV, with none."
    )]
    OldFormat,
    #[error("This file is damaged, or is no workbook. Save it as .xlsx, .ods or CSV.")]
    Unreadable,
    #[error(
        "This workbook is too large: it may unpack to {} MiB, and have {MAX_SHEETS} sheets with \
         2 MiB of text in 500,000 cells. Copy the list into a new one.",
        MAX_UNPACKED_BYTES >> 20
    )]
    TooLarge,
    #[error(
        "The sheet \"{0}\" has something past row {MAX_ROWS} or column {MAX_COLUMNS}. Clear it, or \
         copy the list into a new workbook."
    )]
    TooFar(String),
}

fn unreadable<E>(_: E) -> TableError {
    TableError::Unreadable
}

/// The text of a text file, or of the sheets of an `.xlsx` or `.ods` file that are not hidden.
pub(crate) fn read(bytes: &[u8]) -> Result<String, TableError> {
    match bytes {
        [b'P', b'K', 3, 4, ..] if bytes.len() <= MAX_FILE_BYTES => unpack(bytes)?.into_text(),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => Err(TableError::OldFormat),
        _ => Ok(decode(bytes)?),
    }
}

/// Each sheet's name and rows. A text file has none.
pub(crate) fn sheets(text: &str) -> Vec<(&str, &str)> {
    let all = text.strip_prefix(SHEET_MARK).into_iter().flat_map(|rest| rest.split(SHEET_MARK));
    all.filter_map(|sheet| sheet.split_once('\n')).take(MAX_SHEETS).collect()
}

fn unpack(bytes: &[u8]) -> Result<Book, TableError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    if archive.len() > MAX_PARTS {
        return Err(TableError::TooLarge);
    }
    // Each part is measured by unpacking it, since the size that it states may be a lie.
    let (mut left, mut largest) = (MAX_UNPACKED_BYTES, 0);
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(unreadable)?.take(left + 1);
        let size = io::copy(&mut part, &mut io::sink()).map_err(unreadable)?;
        left = left.checked_sub(size).ok_or(TableError::TooLarge)?;
        largest = largest.max(size);
    }
    match archive.by_name("content.xml") {
        Ok(part) => ods::read(&io::read_to_string(part).map_err(unreadable)?),
        Err(_) => xlsx::read(bytes, largest),
    }
}

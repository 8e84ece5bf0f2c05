//! Cutting a text into records and cells, however a spreadsheet saved it.

use crate::text::names::fold;
use crate::text::shorten;

/// No legal army comes near this.
pub const MAX_ROWS: usize = 200;
/// How far down the header may stand.
pub const MAX_TITLE_ROWS: usize = 50;
const MAX_CELL_CHARS: usize = 200;
const MAX_COLUMNS: usize = 64;

#[derive(Clone)]
pub struct Record {
    pub line: usize,
    pub cells: Vec<String>,
    /// Whether a quote that is not closed has taken the lines below into a cell.
    pub runs_on: bool,
}

impl Record {
    pub fn filled(&self) -> impl Iterator<Item = &String> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    /// Whether its first words speak of a total.
    pub fn has_total(&self) -> bool {
        let is_total = |word: &str| ["total", "totals", "sum", "subtotal"].contains(&word);
        let label = self.filled().find(|cell| cell.chars().any(char::is_alphabetic));
        label.is_some_and(|label| fold(label).split(' ').any(is_total))
    }
}

/// The records that hold anything, up to just past the limit.
pub fn read(text: &str, delimiter: u8) -> Vec<Record> {
    // The csv crate sees a quote only at the very start of a cell.
    let text =
        text.replace(&format!("{} \"", delimiter as char), &format!("{}\"", delimiter as char));
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut record, mut records) = (csv::StringRecord::new(), Vec::new());
    while records.len() <= MAX_TITLE_ROWS + MAX_ROWS
        && reader.read_record(&mut record).unwrap_or(false)
    {
        // Asked before the cells are tidied too, since a file can have half a million empty records.
        if !record.iter().take(MAX_COLUMNS).any(holds_words) {
            continue;
        }
        let (byte, line) =
            record.position().map_or((0, 1), |at| (at.byte() as usize, at.line() as usize));
        let empty_lines =
            text.as_bytes().iter().skip(byte).take_while(|byte| **byte == b'\n').count();
        let mut later_lines = record.iter().flat_map(|cell| cell.lines().skip(1));
        let runs_on = later_lines
            .any(|line| line.matches(delimiter as char).count() + 2 >= record.len().max(4));
        let cells: Vec<String> = record.iter().take(MAX_COLUMNS).map(tidy).collect();
        if cells.iter().any(|cell| holds_words(cell)) {
            records.push(Record { line: line + empty_lines, cells, runs_on });
        }
    }
    records
}

fn holds_words(cell: &str) -> bool {
    cell.chars().any(char::is_alphanumeric)
}

/// Puts tabs between columns that were lined up with spaces.
pub fn tabs_for_gaps(text: &str) -> String {
    let mut tabbed = String::with_capacity(text.len());
    for line in text.lines() {
        let cells = line.split("  ").map(str::trim).filter(|cell| !cell.is_empty());
        for (index, cell) in cells.enumerate() {
            tabbed.extend([if index == 0 { "" } else { "\t" }, cell]);
        }
        tabbed.push('\n');
    }
    tabbed
}

fn tidy(cell: &str) -> String {
    let cell = cell.replace(['\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{ad}'], "");
    let cell = cell.split_whitespace().collect::<Vec<_>>().join(" ");
    let quotes = [("=\"", '"'), ("\"", '"'), ("'", '\''), ("“", '”'), ("‘", '’')];
    let bare =
        quotes.iter().find_map(|(open, close)| cell.strip_prefix(open)?.strip_suffix(*close));
    shorten(bare.unwrap_or(&cell).trim(), MAX_CELL_CHARS)
}

//! Finding the table in a text, however a person or a spreadsheet saved it.

use crate::rules::seam::Diagnostic;
use crate::text::names::{fold, nearest};
use crate::text::{list, shorten};

/// No legal army comes near this.
const MAX_ROWS: usize = 200;
/// How far down the header may stand.
const MAX_TITLE_ROWS: usize = 50;
const MAX_CELL_CHARS: usize = 200;
const MAX_COLUMNS: usize = 64;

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
const HEADINGS: [(Column, &[&str]); 9] = [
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
const HEADER: &str = "name, type, stands, grade, quality, mercenary, commander, rank";

struct Record {
    line: usize,
    cells: Vec<String>,
    /// A quote that is not closed has taken the lines below into a cell.
    runs_on: bool,
}

impl Record {
    fn filled(&self) -> impl Iterator<Item = &String> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    fn by_position(&self, columns: &[Option<Column>]) -> Row {
        let mut row = Row { line: self.line, cells: Default::default() };
        for (cell, column) in
            self.cells.iter().zip(columns).filter_map(|(cell, column)| Some((cell, (*column)?)))
        {
            row.cells[column as usize].clone_from(cell);
        }
        row
    }

    /// "Bows, Lb, 8, stakes, Hastings": after name and type, each cell goes where its words belong,
    /// if no two meet.
    fn by_meaning(&self, words: &Words) -> Option<Row> {
        let [_, kind, rest @ ..] = &self.cells[..] else { return None };
        let mut row = self.by_position(&[Some(Column::Name), Some(Column::Type)]);
        for cell in rest.iter().filter(|cell| !is_nothing(cell)) {
            let slot = &mut row.cells[(words.column_of)(kind, cell) as usize];
            slot.is_empty().then(|| slot.clone_from(cell))?;
        }
        Some(row)
    }
}

fn is_nothing(cell: &str) -> bool {
    let nothing = ["", "-", "–", "—", "n/a", "#n/a", "na", "null", "nan", "none", "\\n"];
    nothing.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

pub struct Row {
    pub line: usize,
    cells: [String; HEADINGS.len()],
}

impl Row {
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
    pub faults: Vec<Diagnostic>,
}

/// What the words of a list mean, for a table whose columns do not say.
pub struct Words {
    pub is_type: fn(&str) -> bool,
    /// From a row's type and one of its later cells.
    pub column_of: fn(&str, &str) -> Column,
}

pub fn read(text: &str, words: &Words) -> Result<Sheet, Vec<Diagnostic>> {
    let aligned = text.lines().map(tabs_for_gaps).collect::<Vec<_>>().join("\n");
    let ways = [(text, b','), (text, b';'), (text, b'\t'), (text, b'|'), (aligned.as_str(), b'\t')];
    let readings = ways.map(|(text, delimiter)| records(text, delimiter));
    for (way, records) in readings.iter().enumerate() {
        let header = records.iter().take(MAX_TITLE_ROWS).position(is_header);
        let Some((above, [header, body @ ..])) = header.map(|at| records.split_at(at)) else {
            continue;
        };
        let mut sheet = Sheet::default();
        let columns = columns(header, &mut sheet)?;
        // Sorting a sheet can put rows above their header.
        let kind = columns.iter().position(|column| *column == Some(Column::Type));
        let is_row = |record: &&Record| {
            record.filled().count() > 2
                && kind
                    .and_then(|at| record.cells.get(at))
                    .is_some_and(|cell| (words.is_type)(cell))
        };
        let rows: Vec<&Record> = above.iter().filter(is_row).chain(body).collect();
        // Columns that are lined up with spaces lose their empty cells.
        let in_short =
            way == ways.len() - 1 && columns.starts_with(&[Some(Column::Name), Some(Column::Type)]);
        return fill(sheet, &columns, &rows, words, in_short);
    }
    let is_row = |record: &Record| record.cells.get(1).is_some_and(|cell| (words.is_type)(cell));
    match readings.iter().find(|records| records.iter().any(is_row)) {
        Some(records) => {
            let rows: Vec<&Record> = records.iter().collect();
            fill(Sheet::default(), &HEADINGS.map(|(column, _)| Some(column)), &rows, words, true)
        }
        None => {
            let line = readings[0].first().map(|record| record.line);
            let mend = format!(
                "Begin with the line: {HEADER}. Then give each personality and unit a line."
            );
            Err(vec![Diagnostic::new(line, "No line names the columns of an army list.", mend)])
        }
    }
}

/// Columns that were lined up with spaces.
fn tabs_for_gaps(line: &str) -> String {
    line.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join("\t")
}

/// The records that hold anything, up to just past the limit.
fn records(text: &str, delimiter: u8) -> Vec<Record> {
    // The csv crate sees a quote only at the very start of a cell.
    let text =
        text.replace(&format!("{} \"", delimiter as char), &format!("{}\"", delimiter as char));
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let all = reader.records().flatten().map(|record| {
        let (byte, line) =
            record.position().map_or((0, 1), |at| (at.byte() as usize, at.line() as usize));
        let empty_lines =
            text.as_bytes().iter().skip(byte).take_while(|byte| **byte == b'\n').count();
        let mut later_lines = record.iter().flat_map(|cell| cell.lines().skip(1));
        let runs_on = later_lines
            .any(|line| line.matches(delimiter as char).count() + 2 >= record.len().max(4));
        Record {
            line: line + empty_lines,
            cells: record.iter().take(MAX_COLUMNS).map(tidy).collect(),
            runs_on,
        }
    });
    let holds_words =
        |record: &Record| record.cells.iter().any(|cell| cell.chars().any(char::is_alphanumeric));
    all.filter(holds_words).take(MAX_TITLE_ROWS + MAX_ROWS + 1).collect()
}

fn tidy(cell: &str) -> String {
    let cell = cell.replace(['\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{ad}'], "");
    let cell = cell.split_whitespace().collect::<Vec<_>>().join(" ");
    let quotes = [("=\"", '"'), ("\"", '"'), ("'", '\''), ("“", '”'), ("‘", '’')];
    let bare =
        quotes.iter().find_map(|(open, close)| cell.strip_prefix(open)?.strip_suffix(*close));
    shorten(bare.unwrap_or(&cell).trim(), MAX_CELL_CHARS)
}

fn heading(cell: &str) -> Option<Column> {
    let word = fold(cell.split('(').next().unwrap_or(cell)).replace(' ', "");
    HEADINGS.iter().find(|(_, words)| words.contains(&word.as_str())).map(|(column, _)| *column)
}

fn is_header(record: &Record) -> bool {
    record.cells.iter().filter_map(|cell| heading(cell)).count() >= 3
}

fn columns(header: &Record, sheet: &mut Sheet) -> Result<Vec<Option<Column>>, Vec<Diagnostic>> {
    let columns: Vec<_> = header.cells.iter().map(|cell| heading(cell)).collect();
    let times = |column: Column| columns.iter().filter(|found| **found == Some(column)).count();
    let mut faults = Vec::new();
    let mut fault =
        |cause: String, mend: String| faults.push(Diagnostic::new(Some(header.line), cause, mend));
    let mut absent: Vec<&str> =
        HEADINGS.iter().filter(|(column, _)| times(*column) == 0).map(|(_, w)| w[0]).collect();
    let mut unread = Vec::new();
    for (cell, _) in header
        .cells
        .iter()
        .zip(&columns)
        .filter(|(cell, column)| !cell.is_empty() && column.is_none())
    {
        let slip = |meant: &&str| strsim::damerau_levenshtein(&fold(cell), meant) <= 2;
        match nearest(cell, absent.iter().copied()).filter(slip) {
            Some(meant) => {
                fault(
                    format!("There is no column called \"{cell}\"."),
                    format!("Did you mean {meant}?"),
                );
                absent.retain(|name| *name != meant);
            }
            None => unread.push(shorten(cell, 30)),
        }
    }
    for name in absent.iter().filter(|name| ["name", "type", "stands", "rank"].contains(name)) {
        fault(format!("The column \"{name}\" is missing."), format!("The columns are: {HEADER}."));
    }
    for (_, words) in HEADINGS.iter().filter(|(column, _)| times(*column) > 1) {
        fault(format!("Two columns give the {}.", words[0]), "Keep one.".to_owned());
    }
    if !unread.is_empty() {
        sheet.notes.push(format!("Columns that were not read: {}.", list(unread)));
    }
    if faults.is_empty() { Ok(columns) } else { Err(faults) }
}

fn fill(
    mut sheet: Sheet,
    columns: &[Option<Column>],
    body: &[&Record],
    words: &Words,
    in_short: bool,
) -> Result<Sheet, Vec<Diagnostic>> {
    if body.len() > MAX_ROWS {
        let cause = format!("The list has more than {MAX_ROWS} rows.");
        return Err(vec![Diagnostic::new(None, cause, "Keep one army in a file.")]);
    }
    let mut remarks = Vec::new();
    for record in body.iter().filter(|record| !is_header(record)) {
        let short = in_short.then(|| record.by_meaning(words)).flatten();
        let (row, mut filled) =
            (short.unwrap_or_else(|| record.by_position(columns)), record.filled());
        let first = filled.next().map_or("", String::as_str);
        let is_total = row.get(Column::Type).is_none_or(|cell| cell == first)
            && ["total", "totals", "sum", "subtotal", "grand total"]
                .contains(&fold(first).as_str());
        // A row in another delimiter has one cell too, but it is no remark.
        let parts: Vec<&str> = first.split([',', ';', '|']).collect();
        let is_alone = filled.next().is_none()
            && parts.len() < 4
            && !parts.get(1).is_some_and(|kind| (words.is_type)(kind));
        let is_comment =
            first.starts_with('#') && !first[1..].starts_with(|c: char| c.is_ascii_digit());
        if record.runs_on {
            let cause = "A double quote on this line is not closed, and hides the lines below.";
            sheet.faults.push(Diagnostic::new(
                Some(record.line),
                cause,
                "Close it, or take it out.",
            ));
        } else if is_total {
            continue;
        } else if is_comment || is_alone {
            remarks.push(record.line);
        } else if record.cells.iter().skip(columns.len()).any(|cell| !cell.is_empty()) {
            let mend = "Put a name that holds a comma in double quotes.";
            sheet.faults.push(Diagnostic::new(
                Some(record.line),
                "This row has more cells than there are columns.",
                mend,
            ));
        } else {
            sheet.rows.push(row);
        }
    }
    if !remarks.is_empty() {
        sheet.notes.push(format!("Lines that were taken for remarks: {}.", list(remarks)));
    }
    Ok(sheet)
}

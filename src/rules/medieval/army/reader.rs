//! Reading an army list from its table, with every fault at once.

use super::domain::Terms;
use super::list::{Chief, Entry, List};
use super::sheet::{self, Column, Row, Words};
use super::troops::{Extra, Extras, Grade, Quality, RANKS, Troop};
use crate::rules::seam::{Command, Diagnostic};
use crate::text::names::{self, NameError, fold, same};
use crate::text::{either, shorten};

/// A list in short, as people type it.
pub const EXAMPLE: &str =
    "Edward, warlord, 3\nHastings, leader, 2\nBills, Maa, 8, Edward\nBows, Lb, 8, stakes, Hastings";

const MAX_NAME_CHARS: usize = 40;
const ON_FOOT: [&str; 3] = ["dismounted", "on foot", "foot"];

const YES: [&str; 12] =
    ["x", "✓", "✔", "✅", "☑", "t", "mercenary", "merc", "wahr", "vrai", "verdadero", "vero"];
/// With what spreadsheets in other languages write for false.
const NO: [&str; 5] = ["f", "☐", "falsch", "faux", "falso"];
const WORDS: Words = Words { is_type: |cell| sort(cell).is_ok(), column_of };

pub struct Reading {
    pub list: List,
    /// What was passed over.
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Warlord,
    Leader,
    Unit(Troop, Extras),
}

/// A legal list, or all that is wrong with it in the order of its rows.
pub fn read(text: &str, terms: Terms) -> Result<Reading, Vec<Diagnostic>> {
    let mut sheet = sheet::read(text, &WORDS)?;
    let mut reader = Reader { faults: sheet.faults, terms };
    let mut rows = Vec::new();
    for (index, row) in sheet.rows.iter().enumerate() {
        let name = reader.name(row, &sheet.rows[..index]);
        let wanted = format!(
            "Write warlord, leader, {}.",
            either(Troop::ALL.iter().map(|troop| troop.code()))
        );
        match row.get(Column::Type).map(sort) {
            Some(Ok(sort)) => rows.push((row, name, sort)),
            Some(Err(error)) => reader.fault(row, error.to_string(), ""),
            None => reader.fault(row, format!("{name} has no type."), wanted),
        }
    }
    let all_sorted = reader.faults.is_empty();
    rows.sort_by_key(|(.., sort)| *sort != Sort::Warlord);
    let has_warlord = rows.first().is_some_and(|(.., sort)| *sort == Sort::Warlord);
    if !has_warlord {
        let mend = "Add a row with his name, the type warlord, and his rank.";
        reader.faults.push(Diagnostic::new(None, "The army has no Warlord.", mend));
    }
    let mut list = List::default();
    let mut ranks_known = has_warlord;
    for (row, name, sort) in rows.iter().filter(|(.., sort)| !matches!(sort, Sort::Unit(..))) {
        if *sort == Sort::Warlord && !list.chiefs.is_empty() {
            reader.fault(row, format!("{name} is a second Warlord."), "Make him a leader.");
        }
        let rank = reader.rank(row, name);
        ranks_known &= rank.is_some() || !list.chiefs.is_empty();
        list.chiefs.push(Chief {
            name: name.clone(),
            rank: rank.unwrap_or(1),
            row: Some(row.line),
        });
    }
    for (row, name, sort) in rows {
        if let Sort::Unit(troop, extras) = sort {
            let unread = |rank| {
                format!("Line {}: a unit has no rank, so \"{rank}\" was not read.", row.line)
            };
            sheet.notes.extend(row.get(Column::Rank).filter(|rank| *rank != "0").map(unread));
            list.units.push(reader.unit(row, name, (troop, extras), &list.chiefs));
        }
    }
    // Rules are judged only on what could be read, so that one slip is not reported as several.
    let whole = all_sorted && reader.faults.is_empty();
    let mut faults = reader.faults;
    if !ranks_known {
        list.chiefs.clear();
    }
    faults.extend(if whole { list.faults(terms) } else { list.excesses(terms) });
    faults.sort_by_key(|fault| fault.line.unwrap_or(usize::MAX));
    if faults.is_empty() { Ok(Reading { list, notes: sheet.notes }) } else { Err(faults) }
}

/// Whether a message is a pasted list: several lines, in which some row is a Warlord's.
pub fn is_list(text: &str) -> bool {
    let has_warlord = |sheet: sheet::Sheet| {
        sheet.rows.iter().any(|row| row.get(Column::Type).is_some_and(|cell| same(cell, "warlord")))
    };
    text.contains('\n') && sheet::read(text, &WORDS).is_ok_and(has_warlord)
}

fn sort(cell: &str) -> Result<Sort, NameError> {
    let words = fold(cell);
    if same(&words, "warlord") {
        return Ok(Sort::Warlord);
    }
    if same(&words, "leader") {
        return Ok(Sort::Leader);
    }
    let afoot =
        ON_FOOT.iter().find_map(|word| words.strip_prefix(word).or(words.strip_suffix(word)));
    if let Some(troop) =
        afoot.and_then(|rest| Troop::parse(rest).ok()).filter(|troop| troop.is_knight())
    {
        return Ok(Sort::Unit(troop, Extras::default().with(Extra::Dismounted)));
    }
    // The last word of "horse archers" would otherwise pass for the whole.
    if words.starts_with("archer") {
        let matches = [Troop::Lb, Troop::Bw, Troop::Ha].map(|troop| troop.name().to_owned()).into();
        return Err(NameError::Ambiguous { typed: cell.to_owned(), matches });
    }
    Troop::parse(cell).map(|troop| Sort::Unit(troop, Extras::default())).map_err(|mut error| {
        if let NameError::Unknown { nearest, .. } = &mut error
            && let Some(chief) = names::nearest(cell, ["warlord", "leader"])
        {
            *nearest = Some(chief.to_owned());
        }
        error
    })
}

/// The column that a cell belongs in by what it says, in a row of this type.
fn column_of(kind: &str, cell: &str) -> Column {
    // In full, since "El" may be the start of a commander's name.
    let is_named = |name: &str| same(name, cell);
    match sort(kind) {
        Ok(Sort::Warlord | Sort::Leader) => Column::Rank,
        _ if whole_number(cell).is_some() => Column::Stands,
        _ if Grade::parse(cell).is_ok_and(|grade| is_named(grade.name())) => Column::Grade,
        _ if Quality::parse(cell).is_ok_and(|quality| is_named(quality.name())) => Column::Quality,
        _ if Extra::parse(cell).is_ok_and(|extra| is_named(extra.name())) => Column::Extras,
        _ if flag(cell).is_some() => Column::Mercenary,
        _ => Column::Commander,
    }
}

fn flag(cell: &str) -> Option<bool> {
    let word = cell.trim_end_matches('\u{fe0f}').to_lowercase();
    let listed = [(&YES[..], true), (&NO[..], false)]
        .into_iter()
        .find(|(words, _)| words.contains(&word.as_str()));
    let number = whole_number(cell).filter(|number| *number < 2).map(|number| number == 1);
    listed.map(|(_, flag)| flag).or(Command::parse_flag("", cell).ok()).or(number)
}

/// A whole number, also as a spreadsheet writes it: 4, 4.0, 4,00, 4E+00, '4 or in wide digits.
fn whole_number(cell: &str) -> Option<u8> {
    let narrow = |c: char| {
        if ('０'..='９').contains(&c) {
            char::from(b'0' + (c as u32 - '０' as u32) as u8)
        } else {
            c
        }
    };
    let cell = cell.to_lowercase();
    let cell = cell.strip_suffix("stands").or(cell.strip_suffix("stand")).unwrap_or(&cell).trim();
    let number: f64 = cell
        .trim_start_matches('\'')
        .replace(',', ".")
        .chars()
        .map(narrow)
        .collect::<String>()
        .parse()
        .ok()?;
    (number.fract() == 0.0 && (0.0..=255.0).contains(&number)).then_some(number as u8)
}

struct Reader<'a> {
    faults: Vec<Diagnostic>,
    terms: Terms<'a>,
}

impl Reader<'_> {
    fn fault(&mut self, row: &Row, cause: String, mend: impl Into<String>) {
        self.faults.push(Diagnostic::new(Some(row.line), cause, mend));
    }

    fn name(&mut self, row: &Row, earlier: &[Row]) -> String {
        let Some(name) = row.get(Column::Name) else {
            self.fault(row, "This row has no name.".into(), "Give it one.");
            return format!("Row {}", row.line);
        };
        let short = shorten(name, MAX_NAME_CHARS);
        if short != name {
            self.fault(
                row,
                format!("The name {short} is too long."),
                format!("Keep to {MAX_NAME_CHARS} characters."),
            );
        } else if let Some(twin) =
            earlier.iter().find(|other| other.get(Column::Name).is_some_and(|o| same(o, name)))
        {
            self.fault(
                row,
                format!("{name} is also the name on line {}.", twin.line),
                "Give each its own name.",
            );
        }
        short
    }

    fn rank(&mut self, row: &Row, name: &str) -> Option<u8> {
        let cell = row.get(Column::Rank);
        let titled = |cell: &str| {
            RANKS.iter().zip(1..).find(|(title, _)| same(title, cell)).map(|(_, rank)| rank)
        };
        let rank = cell
            .and_then(|cell| whole_number(cell).or(titled(cell)))
            .filter(|rank| (1..=10).contains(rank));
        if rank.is_none() {
            let found = cell.map_or("no rank".into(), |cell| format!("the rank \"{cell}\""));
            let mend = "In the column rank, write 1 to 10, or a title such as Baron.";
            self.fault(row, format!("{name} has {found} (M10)."), mend);
        }
        rank
    }

    fn word<T>(
        &mut self,
        row: &Row,
        cell: Option<&str>,
        parse: fn(&str) -> Result<T, NameError>,
    ) -> Option<T> {
        parse(cell?).map_err(|error| self.fault(row, error.to_string(), "")).ok()
    }

    fn unit(
        &mut self,
        row: &Row,
        name: String,
        (troop, mut extras): (Troop, Extras),
        chiefs: &[Chief],
    ) -> Entry {
        let cell = row.get(Column::Stands);
        let stands =
            cell.and_then(whole_number).filter(|stands| *stands > 0).unwrap_or_else(|| {
                let found = cell.map_or("no".into(), |cell| format!("\"{cell}\""));
                let mend = format!("Write a whole number from 1 to {}.", troop.largest_unit());
                self.fault(row, format!("{name} has {found} stands (M6)."), mend);
                1
            });
        let usual = self.terms.domain.profile(troop).grade;
        let grade = self.word(row, row.get(Column::Grade), Grade::parse).unwrap_or(usual);
        let quality =
            self.word(row, row.get(Column::Quality), Quality::parse).unwrap_or(Quality::Average);
        let bought = row.get(Column::Extras).unwrap_or_default().split([',', ';', '+', '&', '/']);
        for word in bought.filter(|word| !word.trim().is_empty()) {
            extras =
                self.word(row, Some(word), Extra::parse).map_or(extras, |extra| extras.with(extra));
        }
        let mercenary = row.get(Column::Mercenary).is_some_and(|cell| {
            flag(cell).unwrap_or_else(|| {
                self.fault(
                    row,
                    format!("\"{cell}\" does not say whether {name} is a mercenary."),
                    "Write yes or no.",
                );
                false
            })
        });
        let commander = self.commander(row, &name, chiefs);
        Entry {
            name,
            troop,
            stands,
            grade,
            quality,
            mercenary,
            extras,
            commander,
            row: Some(row.line),
        }
    }

    fn commander(&mut self, row: &Row, name: &str, chiefs: &[Chief]) -> u8 {
        let named = || chiefs.iter().map(|chief| chief.name.as_str());
        match row.get(Column::Commander).filter(|_| !chiefs.is_empty()) {
            Some(cell) => match names::position("personality", cell, named()) {
                Ok(index) => return index as u8,
                Err(_) if same(cell, "warlord") => {}
                Err(error) => {
                    self.fault(row, error.to_string(), "A unit has exactly one commander (M11).")
                }
            },
            None if chiefs.len() < 2 => {}
            None => self.fault(
                row,
                format!("{name} has no commander (M11)."),
                format!("Write {}.", either(named())),
            ),
        }
        0
    }
}

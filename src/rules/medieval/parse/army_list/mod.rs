//! Reading an army list from its table, with every error at once.

mod cells;
mod columns;
mod records;
mod sheet;

use std::collections::HashMap;

use self::cells::RowType;
use self::columns::Column;
use self::sheet::{Row, Sheet};
use crate::rules::kit::named::Named;
use crate::rules::medieval::check::army_list::{excesses, violations};
use crate::rules::medieval::state::{
    ArmyList, Extras, PersonEntry, Quality, Terms, Troop, UnitEntry,
};
use crate::rules::medieval::text::refusals;
use crate::rules::medieval::text::scenario::{Problem, list_errors, on_line};
use crate::rules::seam::Diagnostic;
use crate::text::names::{self, same};
use crate::text::shorten;

const MAX_NAME_CHARS: usize = 40;
const MAX_ERRORS: usize = 25;

pub struct Reading {
    pub list: ArmyList,
    /// What was not read. An order keeps these sentences.
    pub notes: Vec<String>,
}

/// A legal list, or all that is wrong with it in the order of its rows.
pub fn read(text: &str, terms: Terms) -> Result<Reading, Vec<Diagnostic>> {
    let Sheet { rows, mut notes, errors } = sheet::read(text)?;
    let mut reader = Reader { errors, terms, names: HashMap::new() };
    let mut typed = Vec::new();
    for row in &rows {
        let name = reader.name(row);
        match row.get(Column::Type).map(cells::row_type) {
            Some(Ok(kind)) => typed.push((row, name, kind)),
            Some(Err(error)) => reader.error(row, list_errors::unknown_word(&error)),
            None => reader.error(row, list_errors::no_type(&name)),
        }
    }
    typed.sort_by_key(|(.., kind)| *kind != RowType::Warlord);
    let mut ranks_known = typed.first().is_some_and(|(.., kind)| *kind == RowType::Warlord);
    if !ranks_known {
        reader.errors.push(on_line(None, list_errors::no_warlord()));
    }
    let mut list = ArmyList::default();
    for (row, name, kind) in typed.iter().filter(|(.., kind)| !matches!(kind, RowType::Unit(..))) {
        if *kind == RowType::Warlord && !list.persons.is_empty() {
            reader.error(row, list_errors::second_warlord(name));
        }
        let rank = reader.rank(row, name);
        ranks_known &= rank.is_some() || !list.persons.is_empty();
        list.persons.push(PersonEntry {
            name: name.clone(),
            rank: rank.unwrap_or(1),
            row: Some(row.line),
        });
    }
    for (row, name, kind) in typed {
        if let RowType::Unit(troop, extras) = kind {
            let rank = row.get(Column::Rank).filter(|rank| *rank != "0");
            notes.extend(rank.map(|rank| list_errors::unread_rank(row.line, rank)));
            list.units.push(reader.unit(row, name, (troop, extras), &list.persons));
        }
    }
    if !ranks_known {
        list.persons.clear();
    }
    // Rules are judged only on what could be read, so that one mistake is not reported as several.
    let mut errors = reader.errors;
    let broken = if errors.is_empty() { violations(&list, terms) } else { excesses(&list, terms) };
    errors.extend(list_errors::of_violations(&broken, terms));
    errors.sort_by_key(|error| error.line.unwrap_or(usize::MAX));
    if errors.len() > MAX_ERRORS {
        let more = errors.drain(MAX_ERRORS..).count();
        errors.push(on_line(None, list_errors::more_errors(more)));
    }
    if errors.is_empty() { Ok(Reading { list, notes }) } else { Err(errors) }
}

/// Whether a message is a pasted list: several lines, in which some row is a Warlord's.
pub fn is_list(text: &str) -> bool {
    let is_warlord = |row: &Row| row.get(Column::Type).is_some_and(|cell| same(cell, "warlord"));
    text.contains('\n') && sheet::read(text).is_ok_and(|sheet| sheet.rows.iter().any(is_warlord))
}

/// Reads the cells of rows. Each error leaves a harmless value, so that reading can go on.
struct Reader<'a> {
    errors: Vec<Diagnostic>,
    terms: Terms<'a>,
    /// The line on which each name first stands.
    names: HashMap<String, usize>,
}

impl Reader<'_> {
    fn error(&mut self, row: &Row, problem: Problem) {
        self.errors.push(on_line(Some(row.line), problem));
    }

    fn name(&mut self, row: &Row) -> String {
        let Some(name) = row.get(Column::Name) else {
            self.error(row, list_errors::no_name());
            return list_errors::nameless_row(row.line);
        };
        let short = shorten(name, MAX_NAME_CHARS);
        let twin = self.names.get(&names::key(name)).copied();
        self.names.entry(names::key(name)).or_insert(row.line);
        if short != name {
            self.error(row, list_errors::long_name(&short, MAX_NAME_CHARS));
        } else if let Some(line) = twin {
            self.error(row, list_errors::name_taken(name, line));
        }
        short
    }

    fn rank(&mut self, row: &Row, name: &str) -> Option<u8> {
        let cell = row.get(Column::Rank);
        let rank = cell.and_then(cells::rank);
        if rank.is_none() {
            self.error(row, list_errors::bad_rank(name, cell));
        }
        rank
    }

    fn word<T: Named>(&mut self, row: &Row, cell: Option<&str>) -> Option<T> {
        T::parse(cell?).map_err(|error| self.error(row, list_errors::unknown_word(&error))).ok()
    }

    fn unit(
        &mut self,
        row: &Row,
        name: String,
        (troop, mut extras): (Troop, Extras),
        persons: &[PersonEntry],
    ) -> UnitEntry {
        let cell = row.get(Column::Stands);
        let stands =
            cell.and_then(cells::whole_number).filter(|stands| *stands > 0).unwrap_or_else(|| {
                self.error(row, list_errors::bad_stands(&name, cell, troop));
                1
            });
        let usual = self.terms.domain.profile(troop).grade;
        let grade = self.word(row, row.get(Column::Grade)).unwrap_or(usual);
        let quality = self.word(row, row.get(Column::Quality)).unwrap_or(Quality::Average);
        let bought = row.get(Column::Extras).unwrap_or_default().split([',', ';', '+', '&', '/']);
        for word in bought.filter(|word| !word.trim().is_empty()) {
            let Some(extra) = self.word(row, Some(word)) else { break };
            extras.set(extra, true);
        }
        let mercenary = row.get(Column::Mercenary).is_some_and(|cell| {
            cells::flag(cell).unwrap_or_else(|| {
                self.error(row, list_errors::bad_mercenary(&name, cell));
                false
            })
        });
        let (commander, row) = (self.commander(row, &name, persons), Some(row.line));
        UnitEntry { name, troop, stands, grade, quality, mercenary, extras, commander, row }
    }

    fn commander(&mut self, row: &Row, name: &str, persons: &[PersonEntry]) -> u8 {
        let named = || persons.iter().map(|person| person.name.as_str());
        match row.get(Column::Commander) {
            Some(cell) if !persons.is_empty() => {
                match names::position(refusals::PERSONALITY, cell, named()) {
                    Ok(index) => return index as u8,
                    Err(_) if same(cell, "warlord") => {}
                    Err(error) => self.error(row, list_errors::unknown_commander(&error)),
                }
            }
            None if persons.len() > 1 => self.error(row, list_errors::no_commander(name, named())),
            Some(_) | None => {}
        }
        0
    }
}

//! Reading an army list from its table, with every error at once.

mod cells;
mod choice;
mod columns;
mod copies;
mod groups;
mod headings;
mod morale;
mod persons;
mod records;
mod row;
mod sheet;

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use self::cells::RowType;
use self::choice::Chosen;
use self::groups::Groups;
use self::headings::Column;
use self::row::Row;
use self::sheet::Sheet;
use crate::rules::kit::named::Named;
use crate::rules::medieval::check::army_list::{excesses, violations};
use crate::rules::medieval::info::INFO;
use crate::rules::medieval::state::{
    ArmyList, Extras, Grade, PersonEntry, Quality, Terms, Troop, UnitEntry,
};
use crate::rules::medieval::text::refusals;
use crate::rules::medieval::text::scenario::{Problem, list_errors, on_line};
use crate::rules::seam::Diagnostic;
use crate::text::names;
use crate::text::shorten;

const MAX_NAME_CHARS: usize = 40;
const MAX_ERRORS: usize = 25;

pub struct Reading {
    pub list: ArmyList,
    /// What was not read. An order keeps these sentences.
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    /// As the first release read a list: it knew few headings, passed over the rest, and took
    /// "2 x Billmen" for a name. The scenarios in its logs must still give the same armies.
    Released,
    Current,
}

/// A legal list, or all that is wrong with it in the order of its rows.
pub fn read(text: &str, terms: Terms) -> Result<Reading, Vec<Diagnostic>> {
    read_with(text, "", terms)
}

/// The same for a file that came with some words, which may name one of its sheets.
pub fn read_with(text: &str, words: &str, terms: Terms) -> Result<Reading, Vec<Diagnostic>> {
    let text = in_lines(text);
    let Chosen { sheet, name, was_named } =
        choice::choose(&text, words).map_err(|problem| vec![on_line(None, problem)])?;
    let mut reading = judge(sheet, terms, Dialect::Current).map_err(|errors| {
        let place = name.map(|name| on_line(None, list_errors::in_sheet(name)));
        place.into_iter().chain(errors).collect::<Vec<_>>()
    })?;
    let named = name.filter(|_| was_named);
    if !words.is_empty() && !named.is_some_and(|name| names::same(name, words)) {
        reading.notes.extend(named.map(|name| list_errors::in_sheet(name).0));
        reading.notes.push(list_errors::unread_words());
    }
    Ok(reading)
}

/// A ready-made army. A new scenario's must mean the same in both dialects, for its log's sake.
pub fn of_scenario(text: &str, terms: Terms, is_new: bool) -> Result<ArmyList, Vec<Diagnostic>> {
    let current = || read(text, terms).map(|reading| reading.list);
    match judge(sheet::read(text, Dialect::Released), terms, Dialect::Released) {
        Ok(released) if is_new && current()? != released.list => {
            Err(vec![on_line(None, list_errors::not_plain_enough())])
        }
        Ok(released) => Ok(released.list),
        Err(_) => current(),
    }
}

/// A command's option has only one line, so its rows may have semicolons between them.
fn in_lines(text: &str) -> Cow<'_, str> {
    if text.trim().contains('\n') { text.into() } else { text.replace(';', "\n").into() }
}

fn judge(sheet: Sheet, terms: Terms, dialect: Dialect) -> Result<Reading, Vec<Diagnostic>> {
    let Sheet { mut rows, remarks, unread_columns, questions, mut errors, .. } = sheet;
    if !questions.is_empty() {
        return Err(abridged(questions));
    }
    if dialect == Dialect::Current {
        rows = copies::spell_out(rows, &mut errors);
    }
    let mut reader = Reader { errors, terms, names: HashMap::new(), groups: Groups::default() };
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
    reader.groups = Groups::find(&rows, &remarks, &list.persons);
    let remarks = remarks.iter().map(|it| it.line).filter(|line| !reader.groups.begins_on(*line));
    let mut notes = list_errors::passed_over(&unread_columns, &remarks.collect::<Vec<_>>());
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
    if errors.is_empty() { Ok(Reading { list, notes }) } else { Err(abridged(errors)) }
}

fn abridged(mut errors: Vec<Diagnostic>) -> Vec<Diagnostic> {
    errors.sort_by_key(|error| error.line.unwrap_or(usize::MAX));
    // A row that stands for several units has its fault once.
    let mut seen = HashSet::new();
    let gist = |error: &Diagnostic| error.to_string().replace(char::is_numeric, "");
    errors.retain(|error| error.line.is_none() || seen.insert((error.line, gist(error))));
    if errors.len() > MAX_ERRORS {
        let more = errors.drain(MAX_ERRORS..).count();
        errors.push(on_line(None, list_errors::more_errors(more)));
    }
    errors
}

/// Whether a message is a pasted list, be it legal or not: it has a header, a Warlord's row among
/// others, or several units' rows.
pub fn is_list(text: &str) -> bool {
    let text = in_lines(text);
    if !text.contains('\n') {
        return false;
    }
    let sheet = sheet::read(&text, Dialect::Current);
    // "shoot, pikes, 3" is an order.
    let verbs = || INFO.verbs.iter().map(|it| it.name).chain(INFO.shared.iter().map(|it| it.verb));
    let is_verb =
        |name: &str| verbs().any(|verb| names::fold(name).split(' ').next() == Some(verb));
    let is_unit = |row: &&Row| {
        row.get(Column::Name).is_some_and(|name| !is_verb(name))
            && row.get(Column::Type).is_some_and(cells::is_type)
            && row.get(Column::Stands).and_then(cells::whole_number).is_some()
    };
    sheet.has_header
        || sheet.persons(RowType::Warlord).next().is_some()
        || sheet.rows.iter().filter(is_unit).count() > 1
}

/// Reads the cells of rows. Each error leaves a harmless value, so that reading can go on.
struct Reader<'a> {
    errors: Vec<Diagnostic>,
    terms: Terms<'a>,
    /// The line on which each name first stands.
    names: HashMap<String, usize>,
    groups: Groups,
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

    fn word<T: Named>(&mut self, row: &Row, cell: &str) -> Option<T> {
        T::parse(cell).map_err(|error| self.error(row, list_errors::unknown_word(&error))).ok()
    }

    fn stands(&mut self, row: &Row, name: &str, troop: Troop) -> u8 {
        let (cell, kind) = (row.get(Column::Stands), row.get(Column::Type).unwrap_or_default());
        // A stand has 2 to 4 figures (M4), so any other number before the type counts stands.
        let before = cells::numbered_troop(kind).map(|(number, _)| number);
        let before = before.filter(|number| !(2..=4).contains(number));
        let stands = cell.map_or(before, cells::whole_number).filter(|stands| *stands > 0);
        if stands.is_none() {
            self.error(row, list_errors::bad_stands(name, cell, troop));
        } else if before.is_some() && before != stands {
            self.error(row, list_errors::bad_figures(kind));
        }
        stands.unwrap_or(1)
    }

    fn morale(&mut self, row: &Row, name: &str, troop: Troop) -> (Grade, Quality) {
        let (usual, mut said) = (self.terms.domain.profile(troop).grade, morale::Said::default());
        let columns = [Column::Grade, Column::Quality, Column::Morale];
        for (column, cell) in columns.iter().filter_map(|it| Some((*it, row.get(*it)?))) {
            match (morale::read(cell), column) {
                (Some(more), _) => said = said.and(more),
                (None, Column::Grade) => _ = self.word::<Grade>(row, cell),
                (None, Column::Quality) => _ = self.word::<Quality>(row, cell),
                (None, _) => self.error(row, list_errors::bad_morale(name, &[cell], usual)),
            }
        }
        said.settle(usual).unwrap_or_else(|| {
            let cells: Vec<_> = columns.iter().filter_map(|it| row.get(*it)).collect();
            self.error(row, list_errors::bad_morale(name, &cells, usual));
            (usual, Quality::Average)
        })
    }

    fn unit(
        &mut self,
        row: &Row,
        name: String,
        (troop, mut extras): (Troop, Extras),
        persons: &[PersonEntry],
    ) -> UnitEntry {
        let stands = self.stands(row, &name, troop);
        let (grade, quality) = self.morale(row, &name, troop);
        for word in cells::extras(row.get(Column::Extras).unwrap_or_default()) {
            let Some(extra) = self.word(row, word) else { break };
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
                    Err(_) if cells::person_type(cell) == Some(RowType::Warlord) => {}
                    Err(error) => self.error(row, list_errors::unknown_commander(&error)),
                }
            }
            None if persons.len() > 1 => match self.groups.of(row) {
                Some(index) => return index,
                None => self.error(row, list_errors::no_commander(name, named())),
            },
            Some(_) | None => {}
        }
        0
    }
}

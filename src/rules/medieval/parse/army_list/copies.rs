//! Rows that stand for several like units, such as "2 x Billmen".

use std::collections::HashSet;

use super::cells;
use super::headings::Column;
use super::records::MAX_ROWS;
use super::row::Row;
use crate::rules::medieval::check::army_list::MAX_UNITS;
use crate::rules::medieval::text::scenario::{Problem, list_errors, on_line};
use crate::rules::seam::Diagnostic;
use crate::text::names::key;

const TIMES: [char; 5] = ['x', 'X', '×', '*', 'х'];

/// Takes apart "2 x Billmen", "2x Billmen", "Billmen x2" and "Billmen (2×)" into the count and the
/// name, which loses any bullet.
pub fn split(cell: &str) -> (Option<&str>, &str) {
    let name = unlisted(cell);
    let is_digit = |c: char| c.is_ascii_digit();
    let before = || {
        let rest = name.trim_start_matches(is_digit);
        let after = rest.trim_start().strip_prefix(TIMES)?;
        // "2 Xbows" has no sign of its own.
        let is_sign = after.starts_with(' ')
            || !rest.trim_start().starts_with(char::is_alphabetic)
            || (rest.starts_with('x') && after.starts_with(char::is_uppercase));
        is_sign.then_some((&name[..name.len() - rest.len()], after.trim()))
    };
    let after = || {
        let bare = name.strip_suffix(')').filter(|it| it.contains('(')).unwrap_or(name);
        let (rest, count) = match bare.strip_suffix(TIMES) {
            Some(counted) => counted.split_at(counted.trim_end_matches(is_digit).len()),
            None => {
                let (signed, count) = bare.split_at(bare.trim_end_matches(is_digit).len());
                (signed.trim_end().strip_suffix(TIMES)?, count)
            }
        };
        // Nor has "Essex 2".
        let is_sign = rest.ends_with([' ', '(']) || bare[rest.len()..].starts_with('×');
        is_sign.then_some((count, rest.trim_end_matches([' ', '('])))
    };
    let is_whole = |(count, name): &(&str, &str)| !count.is_empty() && !name.is_empty();
    let found = before().filter(is_whole).or_else(|| after().filter(is_whole));
    found.map_or((None, name), |(count, name)| (Some(count), name))
}

/// Whether a line counts some troops, as "2 x Billmen" and "8 longbows" do.
pub fn is_counted(cell: &str) -> bool {
    let (count, name) = split(cell);
    let is_first = unlisted(cell).starts_with(|c: char| c.is_ascii_digit());
    (count.is_some() && (is_first || cells::spells_troop(name)))
        || cells::numbered_troop(name).is_some()
}

/// Without the bullet or number of a list, or the stars of bold type.
fn unlisted(cell: &str) -> &str {
    let (first, rest) = cell.split_once(' ').unwrap_or(("", cell));
    let is_number = first.strip_suffix(['.', ')']).is_some_and(|it| it.parse::<u8>().is_ok());
    let name =
        if is_number || ["-", "*", "•", "·", "–", ">"].contains(&first) { rest } else { cell };
    name.strip_prefix("**").and_then(|it| it.strip_suffix("**")).unwrap_or(name)
}

/// Gives each unit a row of its own, and numbers those of one name.
pub fn spell_out(rows: Vec<Row>, errors: &mut Vec<Diagnostic>) -> Vec<Row> {
    let mut counted = Vec::new();
    for mut row in rows {
        let cell = row.take(Column::Name);
        let (count, name) = split(&cell);
        row.set(Column::Name, name);
        let copies = copies(&row, count, name).unwrap_or_else(|problem| {
            errors.push(on_line(Some(row.line), problem));
            1
        });
        counted.push((row, copies, count.is_some()));
    }
    let name = |row: &Row| row.get(Column::Name).unwrap_or_default().to_owned();
    let plain = counted.iter().filter(|(_, copies, is_counted)| *copies == 1 && !is_counted);
    let mut taken: HashSet<String> = plain.map(|(row, ..)| key(&name(row))).collect();
    let mut all = Vec::new();
    for (row, copies, is_counted) in counted {
        let name = name(&row);
        if name.is_empty() || (copies == 1 && (!is_counted || taken.insert(key(&name)))) {
            all.push(row);
            continue;
        }
        let numbered = (1..).map(|number| format!("{name} {number}"));
        // No legal army comes near the limit, so what is cut off is never bought.
        let room = MAX_ROWS.saturating_sub(all.len()).max(1);
        for name in numbered.filter(|name| taken.insert(key(name))).take(copies.min(room)) {
            let mut copy = row.clone();
            copy.set(Column::Name, &name);
            all.push(copy);
        }
    }
    all
}

fn copies(row: &Row, in_name: Option<&str>, name: &str) -> Result<usize, Problem> {
    let stands = row.get(Column::Stands).and_then(cells::whole_number);
    let Some(count) = in_name.or(row.get(Column::Copies)) else {
        // "2 Billmen" of 8 stands could be two units, or the second.
        return match cells::numbered_troop(name).filter(|_| row.get(Column::Type) != Some(name)) {
            Some((number @ 2..=9, troop)) if stands != Some(number) && troop.len() > 3 => {
                Err(list_errors::maybe_copies(name, number, troop))
            }
            _ => Ok(1),
        };
    };
    let read = |cell: &str| cells::whole_number(cell).map(usize::from);
    let is_person = row.get(Column::Type).and_then(cells::person_type).is_some();
    match read(count).filter(|copies| (1..=MAX_UNITS).contains(copies)) {
        Some(copies) if row.get(Column::Copies).is_some_and(|it| read(it) != Some(copies)) => {
            Err(list_errors::two_counts(name))
        }
        Some(2..) if in_name.is_some() && !is_person && !row.has(Column::Stands) => {
            Err(list_errors::units_or_stands(name, count))
        }
        Some(2..) if is_person => Err(list_errors::copied_person(name)),
        Some(copies) => Ok(copies),
        None => Err(list_errors::bad_copies(name, count)),
    }
}

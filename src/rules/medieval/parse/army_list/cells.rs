//! What one cell of an army list means.

use super::columns::Column;
use crate::rules::kit::named::Named;
use crate::rules::medieval::state::{Extra, Extras, Grade, Quality, RANKS, Troop};
use crate::rules::seam::Command;
use crate::text::names::{self, NameError, fold, same};

const ON_FOOT: [&str; 3] = ["dismounted", "on foot", "foot"];

const YES: [&str; 12] =
    ["x", "✓", "✔", "✅", "☑", "t", "mercenary", "merc", "wahr", "vrai", "verdadero", "vero"];

/// With what spreadsheets in other languages write for false.
const NO: [&str; 5] = ["f", "☐", "falsch", "faux", "falso"];

#[derive(Clone, Copy, PartialEq)]
pub enum RowType {
    Warlord,
    Leader,
    Unit(Troop, Extras),
}

pub fn is_type(cell: &str) -> bool {
    row_type(cell).is_ok()
}

pub fn row_type(cell: &str) -> Result<RowType, NameError> {
    let words = fold(cell);
    if same(&words, "warlord") {
        return Ok(RowType::Warlord);
    }
    if same(&words, "leader") {
        return Ok(RowType::Leader);
    }
    let afoot =
        ON_FOOT.iter().find_map(|word| words.strip_prefix(word).or(words.strip_suffix(word)));
    if let Some(troop) =
        afoot.and_then(|rest| Troop::parse(rest).ok()).filter(|troop| troop.is_knight())
    {
        return Ok(RowType::Unit(troop, Extras::default().with(Extra::Dismounted, true)));
    }
    // The last word of "horse archers" would otherwise pass for the whole.
    if words.starts_with("archer") {
        let matches = [Troop::Lb, Troop::Bw, Troop::Ha].map(|troop| troop.name().to_owned()).into();
        return Err(NameError::Ambiguous { typed: cell.to_owned(), matches });
    }
    Troop::parse(cell).map(|troop| RowType::Unit(troop, Extras::default())).map_err(|mut error| {
        if let NameError::Unknown { nearest, .. } = &mut error
            && let Some(person) = names::nearest(cell, ["warlord", "leader"])
        {
            *nearest = Some(person.to_owned());
        }
        error
    })
}

/// The column that a cell belongs in by what it says, in a row of this type.
pub fn column_of(kind: &str, cell: &str) -> Column {
    // In full, since "El" may be the start of a commander's name.
    let is_named = |name: &str| same(name, cell);
    match row_type(kind) {
        Ok(RowType::Warlord | RowType::Leader) => Column::Rank,
        _ if whole_number(cell).is_some() => Column::Stands,
        _ if Grade::parse(cell).is_ok_and(|grade| is_named(grade.name())) => Column::Grade,
        _ if Quality::parse(cell).is_ok_and(|quality| is_named(quality.name())) => Column::Quality,
        _ if Extra::parse(cell).is_ok_and(|extra| is_named(extra.name())) => Column::Extras,
        _ if flag(cell).is_some() => Column::Mercenary,
        _ => Column::Commander,
    }
}

pub fn flag(cell: &str) -> Option<bool> {
    let word = cell.trim_end_matches('\u{fe0f}').to_lowercase();
    let listed = [(&YES[..], true), (&NO[..], false)]
        .into_iter()
        .find(|(words, _)| words.contains(&word.as_str()));
    let number = whole_number(cell).filter(|number| *number < 2).map(|number| number == 1);
    listed.map(|(_, flag)| flag).or(Command::parse_flag("", cell).ok()).or(number)
}

/// A whole number, also as a spreadsheet writes it: 4, 4.0, 4,00, 4E+00, '4 or in wide digits.
pub fn whole_number(cell: &str) -> Option<u8> {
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

/// A social rank, as its number or its title (M10).
pub fn rank(cell: &str) -> Option<u8> {
    let titled =
        || RANKS.iter().zip(1..).find(|(title, _)| same(title, cell)).map(|(_, rank)| rank);
    whole_number(cell).or_else(titled).filter(|rank| (1..=10).contains(rank))
}

//! What one cell of an army list means.

use super::headings::Column;
use super::morale;
use crate::rules::kit::named::Named;
use crate::rules::medieval::state::{Extra, Extras, Grade, Quality, RANKS, Troop};
use crate::rules::seam::Command;
use crate::text::names::{self, NameError, fold, key, same};

const ON_FOOT: [&str; 3] = ["dismounted", "on foot", "foot"];

const WARLORD: [&str; 5] = ["warlord", "wl", "cinc", "cic", "commanderinchief"];
const LEADER: [&str; 5] = ["leader", "ld", "ldr", "subgeneral", "subcommander"];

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

pub fn is_nothing(cell: &str) -> bool {
    let nothing = ["", "-", "–", "—", "n/a", "#n/a", "na", "null", "nan", "none", "\\n"];
    nothing.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

pub fn is_type(cell: &str) -> bool {
    row_type(cell).is_ok()
}

pub fn person_type(cell: &str) -> Option<RowType> {
    let (key, all) = (key(cell), [(WARLORD, RowType::Warlord), (LEADER, RowType::Leader)]);
    all.into_iter().find(|(words, _)| words.contains(&key.as_str())).map(|(_, kind)| kind)
}

/// Whether it is a type of troops in full, and not just the start of one.
pub fn spells_troop(cell: &str) -> bool {
    let key = key(cell);
    let rest = ON_FOOT.iter().map(|word| word.replace(' ', ""));
    let bare = rest.filter_map(|word| key.strip_prefix(&word).or(key.strip_suffix(&word))).next();
    let mut spellings = Troop::ALL.iter().flat_map(|troop| troop.spellings());
    spellings.any(|it| it.replace(['-', ' '], "").eq_ignore_ascii_case(bare.unwrap_or(&key)))
}

/// Takes apart "3 Kn", in which the rulebook counts the figures on a stand (M4).
pub fn numbered_troop(cell: &str) -> Option<(u8, &str)> {
    let troop = cell.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = cell[..cell.len() - troop.len()].parse().ok()?;
    spells_troop(troop).then_some((number, troop.trim()))
}

pub fn row_type(cell: &str) -> Result<RowType, NameError> {
    // "Longbows (4 Lb)" says it twice.
    if let Some((first, second)) = cell.strip_suffix(')').and_then(|it| it.split_once('('))
        && let (Ok(first), Ok(second)) = (one_type(first.trim()), one_type(second))
        && first == second
    {
        return Ok(first);
    }
    one_type(cell)
}

fn one_type(cell: &str) -> Result<RowType, NameError> {
    if let Some(person) = person_type(cell) {
        return Ok(person);
    }
    let cell = numbered_troop(cell).map_or(cell, |(_, troop)| troop);
    let words = fold(cell);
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
        _ if morale::is_plain(cell) => Column::Morale,
        _ if Extra::parse(cell).is_ok_and(|extra| is_named(extra.name())) => Column::Extras,
        _ if flag(cell).is_some() => Column::Mercenary,
        _ => Column::Commander,
    }
}

pub fn extras(cell: &str) -> impl Iterator<Item = &str> {
    cell.split([',', ';', '+', '&', '/']).filter(|word| !word.trim().is_empty())
}

/// The column in which a note belongs, if it says nothing but what would change a unit.
pub fn column_of_note(cell: &str) -> Option<Column> {
    let (key, columns) = (key(cell), [Column::Quality, Column::Mercenary, Column::Extras]);
    let words: [&[&str]; 3] =
        [&["elite", "poor"], &["mercenary", "mercenaries"], &["stakes", "pavises", "dismounted"]];
    words.iter().position(|words| words.contains(&key.as_str())).map(|at| columns[at])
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
    let units = ["stands", "stand", "bases", "base"];
    let cell = units.iter().find_map(|unit| cell.strip_suffix(unit)).unwrap_or(&cell).trim();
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

/// A social rank, as its number, its title or both, such as "SR 6" or "Earl (6)" (M10).
pub fn rank(cell: &str) -> Option<u8> {
    let worded = || {
        let key = key(cell);
        let labels = ["socialrank", "rank", "sr"];
        let said = labels.iter().find_map(|label| key.strip_prefix(label)).unwrap_or(&key);
        let is_labelled = said.len() < key.len();
        RANKS.iter().zip(1..).find_map(|(title, rank): (_, u8)| {
            let title = names::key(title);
            let forms = [format!("{title}{rank}"), format!("{rank}{title}"), title];
            (forms.iter().any(|form| form == said) || is_labelled && said == rank.to_string())
                .then_some(rank)
        })
    };
    whole_number(cell).or_else(worded).filter(|rank| (1..=10).contains(rank))
}

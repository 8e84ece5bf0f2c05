//! The text of a form's box: a line for each thing, as `Fukijo = Highkeep`.

use super::draft::Change;
use super::entries::Entry;
use crate::rules::seam::Refusal;
use crate::rules::seam::world::Field;
use crate::text::{colour, names, shorten};

/// The value that takes a field away.
const NONE: &str = "none";
const SIGNS: [&str; 3] = ["=", "→", "->"];

pub(crate) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A name as it can stand before the sign.
pub(super) fn label(name: &str) -> String {
    one_line(&SIGNS.iter().fold(name.replace(';', " "), |name, sign| name.replace(sign, " ")))
}

/// A line that waits for a new name, or that has another field as it is now.
pub(crate) fn line(entry: &Entry, field: Field) -> String {
    let value = match (field, entry.get(field)) {
        (Field::Name, _) | (_, None) => String::new(),
        (Field::Colour, Some(code)) => colour::parse(code).map(colour::name).unwrap_or_default(),
        (_, Some(value)) => one_line(value),
    };
    format!("{} = {value}", entry.label)
}

fn split(line: &str) -> Option<(&str, &str)> {
    let found = SIGNS.iter().filter_map(|sign| line.split_once(sign));
    found.min_by_key(|(before, _)| before.len())
}

/// The lines that have a value. A semicolon parts them too, since an option has no line breaks.
pub(crate) fn pairs(text: &str) -> Result<Vec<(String, String)>, Refusal> {
    let mut pairs: Vec<(&str, String)> = Vec::new();
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        for (place, piece) in line.trim_end().trim_end_matches(';').split(';').enumerate() {
            match (split(piece), pairs.last_mut()) {
                (Some((label, value)), _) => pairs.push((label, value.to_owned())),
                (None, Some((_, value))) if place > 0 => *value += &format!(";{piece}"),
                (None, _) => {
                    return Err(Refusal::unreadable(format!(
                        "\"{}\" has no = in it. Write the present name, then =, then what is new.",
                        shorten(piece.trim(), 60)
                    )));
                }
            }
        }
    }
    let tidy = pairs.into_iter().map(|(label, value)| (one_line(label), one_line(&value)));
    Ok(tidy.filter(|(_, value)| !value.is_empty()).collect())
}

/// What a box changes.
pub(crate) fn changes(entries: &[Entry], field: Field, text: &str) -> Result<Vec<Change>, Refusal> {
    let mut changes: Vec<Change> = Vec::new();
    for (label, mut value) in pairs(text)? {
        let exact = entries.iter().position(|entry| entry.label == label);
        let like = || names::position("name here", &label, entries.iter().map(|it| &it.label));
        let entry = &entries[exact.map_or_else(like, Ok)?];
        let mut now = entry.get(field).map(one_line).unwrap_or_default();
        if field != Field::Name && value.eq_ignore_ascii_case(NONE) {
            value.clear();
        } else if field == Field::Colour {
            let read = colour::parse(&value);
            value = read.map(colour::code).ok_or_else(|| wrong(entry, &value, colour::WANTED))?;
            now = colour::parse(&now).map(colour::code).unwrap_or_default();
        } else if field == Field::Pronouns {
            let read = pronoun(&value).ok_or_else(|| wrong(entry, &value, "he, she or they"))?;
            value = read.to_owned();
        }
        if changes.iter().any(|change| change.entry == entry.index) {
            return Err(Refusal::unreadable(format!("{} has two lines. Keep one.", entry.label)));
        }
        changes.extend((value != now).then_some(Change { entry: entry.index, field, value }));
    }
    Ok(changes)
}

fn pronoun(typed: &str) -> Option<&'static str> {
    match names::fold(typed).split(' ').next()? {
        "he" | "him" | "his" => Some("he"),
        "she" | "her" => Some("she"),
        "they" | "them" => Some("they"),
        _ => None,
    }
}

fn wrong(entry: &Entry, typed: &str, wanted: &str) -> Refusal {
    let typed = shorten(typed, 60);
    Refusal::unreadable(format!("{} cannot have \"{typed}\". Write {wanted}.", entry.label))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_semicolon_parts_lines_only_before_another_sign() {
        let read = pairs("Ford = wet; and  cold; Keep -> Hall;\n\nMill =\n").unwrap();
        let read: Vec<_> = read.iter().map(|(label, value)| (&label[..], &value[..])).collect();
        assert_eq!(read, [("Ford", "wet; and cold"), ("Keep", "Hall")]);
        assert!(pairs("Ford = Mere\nHall").unwrap_err().to_string().contains("\"Hall\" has no ="));
    }
}

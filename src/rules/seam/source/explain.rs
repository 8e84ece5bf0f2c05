//! Serde's complaints, in a GM's words.

use super::extras::EXTRA_KEYS;
use super::{HEADER_KEYS, HOUSE_KEYS};
use crate::text::{either, names, shorten};

/// Takes apart serde's "unknown field `a`, expected one of `b`, `c`".
pub(crate) fn unknown_and_known(message: &str) -> Option<(&str, Vec<&str>)> {
    let mut quoted = message.strip_prefix("unknown ")?.split('`').skip(1).step_by(2);
    Some((quoted.next()?, quoted.collect()))
}

/// A complaint as its cause and a hint.
pub fn explain(message: &str) -> (String, String) {
    if let Some((unknown, known)) = unknown_and_known(message) {
        let is_key = message.starts_with("unknown field");
        let extras = EXTRA_KEYS.into_iter().filter(|_| known.contains(&"options"));
        let shared = HEADER_KEYS
            .into_iter()
            .chain(HOUSE_KEYS)
            .chain(extras)
            .filter(|key| is_key && *key != unknown);
        let hint = match names::nearest(unknown, known.iter().copied().chain(shared)) {
            Some(near) => format!("Did you mean {near}?"),
            None if known.is_empty() => "Take it out.".to_owned(),
            None => format!("Use {}.", either(known)),
        };
        let what = if is_key { "key" } else { "value" };
        return (format!("There is no {what} called \"{}\" here.", shorten(unknown, 60)), hint);
    }
    if let Some(key) = message.strip_prefix("missing field ") {
        let key = key.trim_matches('`');
        return (
            format!("The key \"{key}\" is missing."),
            format!("Add a line {key} = ..., or fix its spelling."),
        );
    }
    let Some((found, wanted)) = message.rsplit_once(", expected ") else {
        return (
            format!("{}.", crate::text::capital(message.trim())),
            "Change that line.".to_owned(),
        );
    };
    let wanted = match wanted {
        "u8" => "a whole number from 0 to 255",
        "u16" => "a whole number from 0 to 65535",
        "u32" | "u64" | "usize" => "a whole number, 0 or more",
        "i8" | "i16" | "i32" | "i64" => "a whole number",
        "f32" | "f64" => "a number",
        "a boolean" => "true or false",
        "a string" => "text in double quotes",
        "a map" => "a table of keys",
        "a sequence" => "a list in square brackets",
        other if other.starts_with("struct ") => "a table of keys",
        other => other,
    };
    let found = found.split_once(": ").map_or(found, |(_, found)| found).replace('`', "");
    (
        format!("The value ({}) does not fit this key.", shorten(&found, 60)),
        format!("Write {wanted}."),
    )
}

//! Speakers and pictures, as marks in a card's text. A picture is named by erasable words.

use super::marks::{END, PICTURE, SPEAKER, plain};

/// How much of a picture's hash is in its name.
pub const HASH_DIGITS: usize = 32;

/// A card's title that says who speaks in it.
pub fn speaker(name: &str, portrait: Option<&str>) -> String {
    format!("{SPEAKER}{name}{}", portrait.map(picture).unwrap_or_default())
}

/// Shows a picture with the card that it is in. It has no text of its own.
pub fn picture(name: &str) -> String {
    format!("{PICTURE}{name}{END}")
}

/// Who speaks in a card with this title, if anyone, as marked text.
pub fn speaker_in(title: &str) -> Option<&str> {
    title.strip_prefix(SPEAKER)?.split(PICTURE).next()
}

/// The pictures in a text, by their marked names.
pub fn pictures_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(PICTURE).skip(1).filter_map(|rest| Some(rest.split_once(END)?.0))
}

/// The plain names of the pictures in a text, but for those that have been erased.
pub fn names_in(text: &str) -> impl Iterator<Item = String> {
    pictures_in(text).map(plain).filter(|name| is_name(name))
}

/// Whether plain text has the form of a picture's name.
pub fn is_name(text: &str) -> bool {
    let hash = text.strip_suffix(".png").or_else(|| text.strip_suffix(".jpg"));
    hash.is_some_and(|hash| {
        hash.len() == HASH_DIGITS && hash.bytes().all(|byte| byte.is_ascii_hexdigit())
    })
}

//! Speakers and pictures, as marks in a card's text. A picture is named by erasable words.

use super::marks::{END, PICTURE, SPEAKER};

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

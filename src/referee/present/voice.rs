//! Speech, under its speaker's name and face, and story with its picture.

use crate::referee::campaign::Campaign;
use crate::referee::campaign::cast::{Cast, Who};
use crate::rules::seam::{Card, Event, Seat, Tone};
use crate::text::{faces, names, prose};

/// A player's words, in their character's voice.
pub fn of_seat(campaign: &Campaign, seat: Seat, words: &str) -> Card {
    let title = campaign.title_of(seat);
    let portrait = campaign.state.cast.look_of_seat(seat, &title).portrait;
    story(faces::speaker(&title, portrait), words, None)
}

/// Words in the voice of whoever has this name.
pub fn of_character(campaign: &Campaign, name: &str, words: &str) -> Card {
    story(face_of(campaign, name), words, None)
}

/// Gives each speaker in a rule set's events their portrait, of which the rules know nothing.
pub fn add_faces(campaign: &Campaign, events: &mut [Event]) {
    if campaign.state.cast == Cast::default() {
        return;
    }
    for event in events {
        if let Some(name) = faces::speaker_in(&event.card.title) {
            event.card.title = face_of(campaign, name);
        }
    }
}

fn face_of(campaign: &Campaign, name: &str) -> String {
    let cast = &campaign.state.cast;
    let mut seats = campaign.seats().map(|(seat, _)| seat);
    let look = match seats.find(|seat| names::same(&campaign.title_of(*seat), name)) {
        Some(seat) => cast.look_of_seat(seat, name),
        None => cast.look(Who::Named(name)),
    };
    faces::speaker(name, look.portrait)
}

/// Prose under a title. With a picture it may have no words.
pub fn story(title: String, words: &str, picture: Option<&str>) -> Card {
    let words = if words.is_empty() { String::new() } else { prose(words) };
    let picture = picture.map(faces::picture).unwrap_or_default();
    Card::new(title).line(words + &picture).tone(Tone::Story)
}

//! Speech, under its speaker's name and face.

use crate::referee::campaign::Campaign;
use crate::rules::seam::{Card, Seat, Tone};
use crate::text::{faces, prose};

/// A player's words, in their character's voice.
pub fn of_seat(campaign: &Campaign, seat: Seat, words: &str) -> Card {
    of_character(campaign, &campaign.title_of(seat), words)
}

/// Words in the voice of whoever has this name.
pub fn of_character(_campaign: &Campaign, name: &str, words: &str) -> Card {
    Card::new(faces::speaker(name, None)).line(prose(words)).tone(Tone::Story)
}

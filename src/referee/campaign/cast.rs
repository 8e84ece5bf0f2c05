//! Characters' descriptions and portraits. This is a stored format.

use serde::{Deserialize, Serialize};

use super::erased::is_erased;
use crate::rules::seam::Seat;
use crate::text::{faces, names, plain, shorten, typed};

/// Of those who are known by name. Each seat may have an entry besides.
pub const MAX_NAMED: usize = 200;
pub const MAX_DESCRIPTION_CHARS: usize = 1500;
pub const MAX_NAME_CHARS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who<'a> {
    /// Whoever is played from a seat, whatever they come to be called.
    Seat(Seat),
    Named(&'a str),
}

/// All its texts are erasable words.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Character {
    #[serde(skip_serializing_if = "Option::is_none")]
    seat: Option<Seat>,
    /// Empty in a seat's entry.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub about: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub portrait: Option<String>,
    /// A picture that its player has sent by DM, until they say whether it is the portrait.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offered: Option<String>,
    /// The GM has spoken as them to everyone, so anyone may look at them.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_known: bool,
}

impl Character {
    fn is(&self, who: Who) -> bool {
        match who {
            Who::Seat(seat) => self.seat == Some(seat),
            Who::Named(name) => self.seat.is_none() && is_same(&self.name, name),
        }
    }

    fn is_empty(&self) -> bool {
        let parts = [&self.about, &self.portrait, &self.offered];
        is_erased(&self.name) || parts.into_iter().flatten().all(|part| is_erased(part))
    }
}

/// A name may be all symbols, which a comparison of names passes over.
fn is_same(one: &str, other: &str) -> bool {
    plain(one) == plain(other) || (!names::fold(one).is_empty() && names::same(one, other))
}

fn erasable(name: &str) -> String {
    // A name with words in it may be a member's, and a copy would outlast their being forgotten.
    if name == plain(name) { typed(&shorten(name, MAX_NAME_CHARS)) } else { name.to_owned() }
}

/// What is shown of a character.
#[derive(Clone, Copy, Debug, Default)]
pub struct Look<'a> {
    pub about: Option<&'a str>,
    pub portrait: Option<&'a str>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Cast {
    characters: Vec<Character>,
}

impl Cast {
    pub fn get(&self, who: Who) -> Option<&Character> {
        self.characters.iter().find(|one| one.is(who))
    }

    /// Those who are known by name, and have something to show.
    pub fn named(&self) -> impl Iterator<Item = &Character> {
        self.characters.iter().filter(|one| one.seat.is_none() && !one.is_empty())
    }

    /// Without what has been erased.
    pub fn look(&self, who: Who) -> Look<'_> {
        let Some(one) = self.get(who) else { return Look::default() };
        let [about, portrait] =
            [&one.about, &one.portrait].map(|part| part.as_deref().filter(|it| !is_erased(it)));
        Look { about, portrait }
    }

    /// A seat has what is given for its title, until its player gives their own.
    pub fn look_of_seat(&self, seat: Seat, title: &str) -> Look<'_> {
        let (own, given) = (self.look(Who::Seat(seat)), self.look(Who::Named(title)));
        Look { about: own.about.or(given.about), portrait: own.portrait.or(given.portrait) }
    }

    pub fn has_room_for(&self, who: Who) -> bool {
        matches!(who, Who::Seat(_)) || self.get(who).is_some() || self.named().count() < MAX_NAMED
    }

    /// Changes an entry, or makes one if there is room.
    pub fn change(&mut self, who: Who, change: impl FnOnce(&mut Character)) {
        if self.get(who).is_none() && self.has_room_for(who) {
            self.characters.push(match who {
                Who::Seat(seat) => Character { seat: Some(seat), ..Character::default() },
                Who::Named(name) => Character { name: erasable(name), ..Character::default() },
            });
        }
        if let Some(one) = self.characters.iter_mut().find(|one| one.is(who)) {
            change(one);
        }
        self.characters.retain(|one| !one.is_empty());
    }

    /// `about` is as it was typed.
    pub fn describe(&mut self, who: Who, about: &str) {
        let about = typed(&shorten(about.trim(), MAX_DESCRIPTION_CHARS));
        self.change(who, |one| one.about = Some(about));
    }

    /// `picture` is the name that a transaction has given it.
    pub fn set_portrait(&mut self, who: Who, picture: String) {
        self.change(who, |one| one.portrait = Some(picture));
    }

    /// Keeps a description and a portrait with a character whose name changes.
    pub fn rename(&mut self, old: &str, new: &str) {
        if self.get(Who::Named(old)).is_some() {
            self.characters.retain(|one| one.is(Who::Named(old)) || !one.is(Who::Named(new)));
            self.change(Who::Named(old), |one| one.name = erasable(new));
        }
    }

    /// Drops the pictures that nobody has agreed to show.
    pub fn drop_offers(&mut self) {
        self.characters.iter_mut().for_each(|one| one.offered = None);
    }

    /// Bounds what an import has brought, and drops what was so only in its old channel.
    pub fn cut_to(&mut self, _sides: usize, seats: usize) {
        let (mut seen, mut named) = (vec![false; seats], 0);
        self.drop_offers();
        self.characters.retain_mut(|one| {
            one.about.take_if(|about| plain(about).chars().count() > MAX_DESCRIPTION_CHARS);
            one.portrait.take_if(|name| !faces::is_name(&plain(name)));
            named += usize::from(one.seat.is_none());
            let is_first = |seen: &mut bool| !std::mem::replace(seen, true);
            let fits = one.seat.map_or(named <= MAX_NAMED, |seat| {
                seen.get_mut(usize::from(seat.0)).is_some_and(is_first)
            });
            fits && !one.is_empty()
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seat_has_its_titles_portrait_through_a_renaming_and_its_players_description() {
        let mut cast = Cast::default();
        cast.describe(Who::Named("Yotaro"), "Young");
        cast.set_portrait(Who::Named("yotaro"), typed("face"));
        cast.describe(Who::Seat(Seat(0)), "Proud");
        cast.rename("Yotaro", "Aiko");
        let look = cast.look_of_seat(Seat(0), "Aiko");
        assert_eq!([look.about, look.portrait].map(|it| plain(it.unwrap())), ["Proud", "face"]);
        assert!(cast.get(Who::Named("Yotaro")).is_none());
    }

    #[test]
    fn an_import_keeps_one_entry_for_each_seat_that_there_is() {
        let entry = |seat| Character {
            seat: Some(Seat(seat)),
            about: Some(typed("Tall")),
            portrait: Some(typed("../x")),
            ..Character::default()
        };
        let mut cast = Cast { characters: vec![entry(0), entry(0), entry(5)] };
        cast.cut_to(2, 2);
        assert_eq!(cast.characters, [Character { portrait: None, ..entry(0) }]);
    }
}

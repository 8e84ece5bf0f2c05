//! The GM's orders (T4, T27).

use std::sync::Arc;

use super::illegal::{FreeError, GmError, Verdict, require};
use crate::rules::kit::scenario::MAX_TROOPS;
use crate::rules::tsuke::order::{Gift, Invention, Spawn};
use crate::rules::tsuke::state::{
    Board, Favour, Item, MAX_BODY, MAX_PEOPLE, Person, PersonId, RecruitOffer,
};

/// How far an item that the GM makes up may change Body or Damage.
pub const MAX_ITEM_CHANGE: i32 = 99;
/// The GM grants no item once so many are carried.
pub const MAX_ITEMS: usize = 2_000;
/// The bytes of text that all encounters may hold, since each copy stores its own.
const MAX_ENCOUNTER_TEXT: usize = 4 << 20;
/// What an item's name counts for in that.
const ITEM_NAME_BYTES: usize = 80;
/// Places in the list of people that are kept for players' characters.
const RESERVED_FOR_PLAYERS: usize = 100;

fn in_play(board: &Board, id: PersonId) -> Verdict {
    require(board[id].is_active(), GmError::NotInPlay(id))
}

fn has_room(board: &Board, troops: u32) -> Verdict {
    let everyone = board.count(|_| true) + board.people.iter().map(|it| it.own_troops).sum::<u32>();
    let troops_fit = troops <= MAX_TROOPS && everyone + troops <= 3 * MAX_TROOPS;
    require(troops_fit && board.people.len() < MAX_PEOPLE - RESERVED_FOR_PLAYERS, GmError::NoRoom)
}

fn text_size(person: &Person) -> usize {
    let favour = match person.price().and_then(|price| price.favour.as_ref()) {
        Some(Favour::Judged(words)) => words.len(),
        _ => 0,
    };
    let profile = person.profile.as_ref();
    let told = profile.map_or(0, |it| it.about.len() + ITEM_NAME_BYTES * it.item_names.len());
    person.name.short.len() + favour + told
}

fn spawn_place(board: &Board, at: Spawn) -> Verdict {
    match at {
        Spawn::In(_) => Ok(()),
        Spawn::On(id) => require(board[id].is_traveller(), GmError::NotInPlay(id)),
    }
}

/// Whether this is an encounter, and no copy of an earlier hostile one.
pub fn is_template(board: &Board, person: &Person) -> bool {
    let mut earlier = board.people.iter().take(person.id.index());
    person.profile.is_some() && !(person.hostile && earlier.any(|first| first.name == person.name))
}

pub fn spawnable(board: &Board, id: PersonId) -> Verdict {
    let encounter = &board[id];
    require(is_template(board, encounter), GmError::NotAnEncounter(id))?;
    if encounter.is_spent_template() {
        let text: usize = board.people.iter().chain([encounter]).map(text_size).sum();
        require(text <= MAX_ENCOUNTER_TEXT, GmError::TooLongToCopy(id))?;
        has_room(board, encounter.profile.as_ref().map_or(0, |profile| profile.original.0))
    } else {
        require(encounter.is_free(), GmError::CannotRespawn(id))
    }
}

pub fn spawn(board: &Board, id: PersonId, at: Spawn) -> Verdict {
    spawnable(board, id)?;
    spawn_place(board, at)
}

pub fn invent(board: &Board, new: &Invention) -> Verdict {
    let Invention { body, damage, troops, at, .. } = *new;
    let is_in_range = [body, damage].iter().all(|points| (1..=MAX_BODY).contains(points));
    require(is_in_range, GmError::Strength { body, damage })?;
    has_room(board, troops)?;
    at.map_or(Ok(()), |at| spawn_place(board, at))
}

pub fn claim(board: &Board, id: PersonId) -> Verdict {
    require(board[id].is_free(), GmError::NotAnEncounter(id))
}

pub fn waiting(board: &Board, offer: RecruitOffer) -> Verdict {
    require(board.offers.contains(&offer), GmError::NoSuchOffer)
}

pub fn accept(board: &Board, offer: RecruitOffer) -> Verdict {
    waiting(board, offer)?;
    require(board.can_keep(offer), GmError::OfferLapsed(offer))
}

/// `listed` are the scenario's items, which have limits of their own.
pub fn grant(board: &Board, listed: &[Arc<Item>], to: PersonId, gift: &Gift) -> Verdict {
    in_play(board, to)?;
    let Some(item) = &gift.item else { return require(gift.gold > 0, GmError::EmptyGift) };
    require(board.items.len() < MAX_ITEMS, GmError::TooManyItems)?;
    if listed.contains(item) {
        return Ok(());
    }
    for (option, change) in [("body", item.body), ("damage", item.damage)] {
        let is_in_range = (-MAX_ITEM_CHANGE..=MAX_ITEM_CHANGE).contains(&change);
        require(is_in_range, GmError::ItemChange { option, change })?;
    }
    require(item.heal <= MAX_BODY, GmError::HealsTooMuch(item.heal))?;
    require(item.heal == 0 || item.is_used_up(), GmError::HealsWhileCarried)
}

pub fn take(board: &Board, from: PersonId, slot: usize) -> Verdict {
    in_play(board, from)?;
    require(board.item(from, slot).is_some(), FreeError::NoSuchItem)
}

//! Bargaining with encounters (T35), by players and by the GM.

use std::sync::Arc;

use super::lookup;
use crate::rules::seam::{Command, Refusal};
use crate::rules::tsuke::check;
use crate::rules::tsuke::offers::talks;
use crate::rules::tsuke::order::{Approach, Order, Settlement};
use crate::rules::tsuke::state::{
    Board, Item, MAX_PROMISE_CHARS, MAX_SPEECH_CHARS, Person, PersonId, Terms,
};
use crate::rules::tsuke::text::refusals;
use crate::rules::tsuke::text::refusals::nouns;
use crate::rules::tsuke::view::{SeatView, View};
use crate::text::names::NameError;
use crate::text::{names, shorten, typed};

/// Someone of a view by name, or as `#3` from a button.
fn person(
    board: &Board,
    what: &'static str,
    name: &str,
    which: fn(&Person) -> bool,
) -> Result<PersonId, NameError> {
    let Some(id) = name.strip_prefix('#').and_then(|id| id.parse().ok()).map(PersonId) else {
        return names::find(what, name, board.roster(which));
    };
    let unknown =
        || NameError::Unknown { what, typed: shorten(name, 60), nearest: None, all: Vec::new() };
    which(&board[id]).then_some(id).ok_or_else(unknown)
}

fn own_words(command: &Command, option: &str, most: usize) -> Result<Option<String>, Refusal> {
    match command.get(option) {
        Some(words) if words.chars().count() > most => Err(refusals::too_long(option, words, most)),
        words => Ok(words.map(typed)),
    }
}

fn approach(
    command: &Command,
    (by, ally): (PersonId, PersonId),
    find_item: impl Fn(&str) -> Result<Arc<Item>, Refusal>,
) -> Result<Box<Approach>, Refusal> {
    let terms = Terms {
        gold: command.number("gold")?.unwrap_or(0),
        troops: command.number("troops")?.unwrap_or(0),
        item: command.get("item").map(find_item).transpose()?,
        promise: own_words(command, "promise", MAX_PROMISE_CHARS)?,
    };
    let has_terms =
        ["gold", "troops", "item", "promise"].iter().any(|it| command.get(it).is_some());
    let words = own_words(command, "words", MAX_SPEECH_CHARS)?;
    Ok(Box::new(Approach { by, ally, words, terms: has_terms.then_some(terms) }))
}

fn carried(board: &Board, by: PersonId, name: &str) -> Result<Arc<Item>, Refusal> {
    let (_, slot) = lookup::item(board, &[by], name)?;
    board.item(by, slot).cloned().ok_or_else(|| Refusal::Missing("item".into()))
}

/// The envoy and the encounter. It need not be named if only one is `likely`.
fn parties(
    seat: &SeatView,
    command: &Command,
    likely: impl Fn(PersonId) -> bool,
) -> Result<(PersonId, PersonId), Refusal> {
    let mut at_hand = talks::at_hand(seat);
    let is_alone = at_hand.is_empty();
    at_hand.retain(|(_, ally)| likely(*ally));
    let ally = match (command.get("encounter"), at_hand.as_slice()) {
        (None, _) if is_alone => return Err(refusals::nobody_to_talk_to()),
        (None, []) => return Err(refusals::no_offer_waits()),
        (None, [only]) => return Ok(*only),
        _ => {
            person(seat.board, nouns::KNOWN_ENCOUNTER, command.need("encounter")?, Person::is_free)?
        }
    };
    Ok((check::envoys(seat, &seat.board[ally]).next().unwrap_or(seat.player.plays), ally))
}

pub fn talk(seat: &SeatView, command: &Command) -> Result<Order, Refusal> {
    let (by, ally) = parties(seat, command, |_| true)?;
    approach(command, (by, ally), |name| carried(seat.board, by, name)).map(Order::Talk)
}

pub fn bargain(seat: &SeatView, command: &Command) -> Result<Order, Refusal> {
    let accept = names::find(nouns::ANSWER, command.need("answer")?, lookup::ANSWERS)?;
    let talk = |ally| seat.board.talks.get(Some(seat.team), ally);
    let (by, ally) =
        parties(seat, command, |ally| talk(ally).is_some_and(|it| it.asked.is_some()))?;
    Ok(Order::Settle(Settlement { by, ally, nth: talk(ally).map_or(0, |it| it.offers), accept }))
}

pub fn voice(view: &View, command: &Command) -> Result<Order, Refusal> {
    let board = &view.board;
    let find = |option, what, which: fn(&Person) -> bool| {
        command.get(option).map(|name| person(board, what, name, which)).transpose()
    };
    let ally = find("encounter", nouns::FREE_ENCOUNTER, Person::is_free)?;
    let by = find("to", nouns::CHARACTER, Person::is_traveller)?;
    let fits = |(envoy, met): &(PersonId, PersonId)| {
        ally.is_none_or(|id| id == *met)
            && by.is_none_or(|id| {
                board.stands_before(id, *met) && board[id].team == board[*envoy].team
            })
    };
    let mut meetings: Vec<_> = talks::meetings(board).filter(fits).collect();
    if meetings.iter().any(|&(by, ally)| talks::awaits_gm(board, by, ally)) {
        meetings.retain(|&(by, ally)| talks::awaits_gm(board, by, ally));
    }
    let parties = match (by, ally, meetings.as_slice()) {
        (Some(by), Some(ally), _) => (by, ally),
        (_, _, [(envoy, ally)]) => (by.unwrap_or(*envoy), *ally),
        (_, _, []) => return Err(refusals::nobody_to_speak_to()),
        (_, None, _) => return Err(Refusal::Missing("encounter".into())),
        (None, ..) => return Err(Refusal::Missing("to".into())),
    };
    let find_item = |name: &str| -> Result<Arc<Item>, Refusal> {
        let listed = view.items.iter().map(|item| (&item.name, item));
        carried(board, parties.0, name)
            .or_else(|_| Ok(names::find(nouns::ITEM, name, listed)?.clone()))
    };
    approach(command, parties, find_item).map(Order::Voice)
}

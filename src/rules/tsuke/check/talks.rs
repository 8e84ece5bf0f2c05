//! Bargaining with encounters (T35).

use super::free;
use super::illegal::{FreeError, TalkError, Verdict, require};
use crate::rules::tsuke::order::{Approach, Settlement};
use crate::rules::tsuke::state::{Board, ItemKind, PersonId, Terms};
use crate::rules::tsuke::view::SeatView;

fn is_envoy(seat: &SeatView, by: PersonId, ally: PersonId) -> Verdict {
    free::recruit(seat, Terms::default().offer(by, ally))
}

fn has_no_curse(terms: &Terms) -> Verdict {
    let is_curse = terms.item.as_ref().is_some_and(|item| item.kind == ItemKind::Curse);
    require(!is_curse, FreeError::CurseAsGift)
}

fn can_meet(seat: &SeatView, by: PersonId, ally: PersonId, terms: &Terms) -> Verdict {
    has_no_curse(terms)?;
    require(seat.board.can_pay(terms.offer(by, ally)), TalkError::CannotMeet(seat.team, by))?;
    require(seat.board.has_item_of(by, terms), TalkError::LacksItem(by))
}

pub fn talk(seat: &SeatView, &Approach { by, ally, ref terms, .. }: &Approach) -> Verdict {
    is_envoy(seat, by, ally)?;
    terms.as_ref().map_or(Ok(()), |terms| can_meet(seat, by, ally, terms))
}

pub fn settle(seat: &SeatView, Settlement { by, ally, nth, accept }: Settlement) -> Verdict {
    is_envoy(seat, by, ally)?;
    let talk = seat.board.talks.get(Some(seat.team), ally).filter(|talk| talk.offers == nth);
    let asked = talk.and_then(|talk| talk.asked.as_ref()).ok_or(TalkError::NothingAsked(ally))?;
    if accept { can_meet(seat, by, ally, asked) } else { Ok(()) }
}

/// The GM may ask for more than the character has as yet.
pub fn voice(board: &Board, &Approach { by, ally, ref terms, .. }: &Approach) -> Verdict {
    require(board.stands_before(by, ally), TalkError::NotMet { by, ally })?;
    terms.as_ref().map_or(Ok(()), has_no_curse)
}

//! Orders that cost no action: making a character, a stance, recruiting, and items.

use super::illegal::{FreeError, Verdict, require, require_distinct};
use super::{actions, units};
use crate::rules::tsuke::state::{
    ItemKind, MAX_PEOPLE, Person, PersonId, Point, Rank, RecruitOffer, Rolled, Stance, Unit,
};
use crate::rules::tsuke::view::SeatView;

/// T3, T25.
pub fn may_roll(seat: &SeatView) -> Verdict {
    let has_room = seat.board.people.last().is_some_and(|last| last.id.index() + 1 < MAX_PEOPLE);
    let is_open = seat.player.fresh || !seat.me().is_active();
    require(seat.me().rank != Rank::Leader, FreeError::LeaderIsNotRolled)?;
    require(is_open && has_room, FreeError::CharacterIsFinal)
}

/// The dice of a character that may still be changed.
pub fn fresh_dice(seat: &SeatView) -> Verdict<Rolled> {
    require(seat.player.fresh && seat.me().is_active(), FreeError::PointIsFinal)?;
    Ok(seat.player.own_dice().ok_or(FreeError::PointIsFinal)?)
}

pub fn movable_point(seat: &SeatView, point: Option<Point>) -> Verdict {
    require(
        Rolled { point, ..fresh_dice(seat)? }.stats(&seat.board.options).is_some(),
        FreeError::PointOutOfRange,
    )
}

pub fn take_over(seat: &SeatView, id: PersonId) -> Verdict {
    may_roll(seat)?;
    let is_free = seat.board.free_bodyguards(seat.team).any(|person| person.id == id);
    require(is_free, FreeError::NotAFreeBodyguard(id))
}

/// What stays as it was is not tested again, so that a fallen champion does not block a change.
pub fn stance(seat: &SeatView, new: &Stance) -> Verdict {
    let old = &seat.player.stance;
    if new.champion != old.champion
        && let Some(id) = new.champion
    {
        actions::champion(seat, id)?;
    }
    if new.rearguard != old.rearguard {
        require_distinct(&new.rearguard)?;
        new.rearguard.iter().try_for_each(|id| units::friend(seat, *id))?;
    }
    Ok(())
}

/// The player's characters who could make an offer to an encounter now, their own first.
pub fn envoys<'a>(seat: &SeatView<'a>, ally: &Person) -> impl Iterator<Item = PersonId> + use<'a> {
    let (seat, board, team, spot) = (*seat, seat.board, seat.team, ally.spot);
    let is_at_hand = ally.is_free() && ally.was_met_by(team) && ally.is_in_sight_of(team);
    let is_there = move |it: &&Person| it.spot == spot && seat.may_order(Unit::Person(it.id));
    let acts_alone =
        move |it: &&Person| it.seat.is_none() && (it.gold > 0 || board.follows(it).is_none());
    let others = board.members(team).filter(is_there).filter(acts_alone);
    let all = Some(seat.me()).filter(is_there).into_iter().chain(others);
    is_at_hand.then_some(all).into_iter().flatten().map(|person| person.id)
}

/// T27.
pub fn recruit(seat: &SeatView, offer: RecruitOffer) -> Verdict {
    let ally = &seat.board[offer.ally];
    require(ally.is_free(), FreeError::NotRecruitable(offer.ally))?;
    require(
        envoys(seat, ally).any(|id| id == offer.by),
        FreeError::NotBeforeEncounter(offer.ally),
    )?;
    require(seat.board.can_pay(offer), FreeError::CannotPay(seat.team, offer.by))
}

pub fn retract(seat: &SeatView, offer: RecruitOffer) -> Verdict {
    units::orderable(seat, Unit::Person(offer.by))?;
    require(seat.board.offers.contains(&offer), FreeError::NoSuchOffer)
}

/// The allies with a lure whom the player may ask to use it.
pub fn lurers(seat: &SeatView) -> impl Iterator<Item = PersonId> {
    let may_ask = |id: &PersonId| {
        seat.board.commander(*id) == Some(seat.player.seat) || seat.may_order(Unit::Person(*id))
    };
    seat.board.members(seat.team).filter(|it| it.lure).map(|it| it.id).filter(may_ask)
}

/// T28.
pub fn lure(seat: &SeatView, by: PersonId, target: Option<PersonId>) -> Verdict {
    require(lurers(seat).any(|id| id == by), FreeError::NoLure)?;
    target.map_or(Ok(()), |target| {
        require(seat.board[target].is_ally_of(seat.team.enemy()), FreeError::NotLurable(target))
    })
}

/// A character, and the followers whose items and gold they may handle.
pub fn holders(seat: &SeatView, id: PersonId) -> Vec<PersonId> {
    let beside = seat.board.members_at(seat.team, seat.board[id].spot);
    let followers = beside.filter(|person| person.serves == Some(id)).map(|person| person.id);
    std::iter::once(id).chain(followers).collect()
}

/// Whether the player may handle what one character carries, for another who is in the same place.
pub fn handover(seat: &SeatView, by: PersonId, to: PersonId) -> Verdict {
    let board = seat.board;
    let handles =
        |master| seat.may_order(Unit::Person(master)) && holders(seat, master).contains(&by);
    if !board[by].serves.is_some_and(handles) {
        units::orderable(seat, Unit::Person(by))?;
    }
    units::friend(seat, to)?;
    require(board[to].spot == board[by].spot, FreeError::NotTogether(to))
}

/// T4.
pub fn use_item(seat: &SeatView, by: PersonId, slot: usize, on: PersonId) -> Verdict {
    let item = seat.board.item(by, slot).ok_or(FreeError::NoSuchItem)?;
    require(item.is_used_up(), FreeError::NotUsedUp { by, slot })?;
    handover(seat, by, on)
}

/// T4.
pub fn give(
    seat: &SeatView,
    by: PersonId,
    to: PersonId,
    gold: u32,
    slot: Option<usize>,
) -> Verdict {
    handover(seat, by, to)?;
    require(by != to, FreeError::GiftToSelf)?;
    require(gold <= seat.board[by].gold, FreeError::TooLittleGold(by))?;
    let Some(slot) = slot else { return require(gold > 0, FreeError::EmptyGift) };
    let item = seat.board.item(by, slot).ok_or(FreeError::NoSuchItem)?;
    require(item.kind != ItemKind::Curse, FreeError::CurseAsGift)
}

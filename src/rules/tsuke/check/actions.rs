//! The day's one action (T6): move, rest or fight.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::illegal::{ActionError, UnitError, Verdict, require, require_distinct};
use super::units;
use crate::rules::tsuke::state::{
    Act, Board, MAX_NAMED, MAX_UNDER_WAY, March, Person, PersonId, Rank, Spot, TownId, Unit,
};
use crate::rules::tsuke::view::SeatView;

pub fn plan(seat: &SeatView, unit: Unit, act: &Act) -> Verdict {
    units::orderable(seat, unit)?;
    let town = units::in_town(seat.board, unit)?;
    room_for_order(seat, unit)?;
    match *act {
        Act::March { march, troops, forced } => {
            require(march.to != town, ActionError::AlreadyThere(unit, town))?;
            if forced {
                forced_march(seat.board, town, march.to)?;
            }
            // A change of pace leaves the troops as ordered. If fewer are left, those go.
            let other_pace = Act::March { march, troops, forced: !forced };
            if seat.board.plan(seat.team, unit) == Some(&other_pace) {
                return Ok(());
            }
            troops_going(seat, unit, march, troops)
        }
        Act::Rest { ref recall, troops } => {
            rest(seat, units::character(unit)?, town, recall, troops)
        }
        Act::Duel { target, champion } => duel(seat, units::character(unit)?, target, champion),
        Act::Battle => battle(seat, town),
        Act::Wait => Ok(()),
    }
}

/// A player's own character can always be ordered, and an order or a march can always be replaced.
pub fn room_for_order(seat: &SeatView, unit: Unit) -> Verdict {
    let (board, team) = (seat.board, seat.team);
    if unit == seat.own_unit() || board.plan(team, unit).is_some() {
        return Ok(());
    }
    let columns = board.contingents.iter().filter(|it| it.bound.is_some() && it.team == team);
    let columns: BTreeSet<_> = columns.filter_map(|it| Some((it.spot, it.bound?.to))).collect();
    let is_marching = match unit {
        Unit::Person(id) => board[id].bound.is_some(),
        Unit::Garrison(town) => columns.iter().any(|(spot, _)| *spot == Spot::Town(town)),
    };
    let travellers = board.members(team).filter(|it| it.bound.is_some()).count();
    let orders = board.plans.iter().filter(|plan| plan.team == team).count();
    let has_room = orders + travellers + columns.len() < MAX_UNDER_WAY;
    require(is_marching || has_room, ActionError::TooManyOrders)
}

pub fn cancel(seat: &SeatView, unit: Unit) -> Verdict {
    units::orderable(seat, unit)?;
    require(seat.board.plan(seat.team, unit).is_some(), UnitError::NoOrder(unit))
}

/// T13.
pub fn forced_march(board: &Board, from: TownId, to: TownId) -> Verdict {
    let leg = board.land.first_leg(from, to);
    leg.map_or(Ok(()), |leg| require(leg.days > 1, ActionError::ForcedOneDayRoad(leg.to)))
}

/// T10: how many troops may go on a march.
pub fn troop_range(seat: &SeatView, unit: Unit, march: March) -> RangeInclusive<u32> {
    let needs_troops = march.attack || unit.person().is_none();
    u32::from(needs_troops)..=seat.board.most_troops(seat.team, unit)
}

pub fn troops_going(seat: &SeatView, unit: Unit, march: March, troops: Option<u32>) -> Verdict {
    let (least, most) = troop_range(seat, unit, march).into_inner();
    let going = troops.unwrap_or_else(|| seat.board.usual_troops(seat.team, unit));
    require(going <= most, ActionError::TooManyTroops { unit, most })?;
    require(going >= least, ActionError::NeedsTroops { most })
}

/// T15, T22.
pub fn battle(seat: &SeatView, town: TownId) -> Verdict {
    require(seat.board.holds(seat.team, town), ActionError::NoTroopsAt(town))?;
    require(seat.board.fit_at(seat.team, Spot::Town(town)) > 0, ActionError::Weary(town))
}

/// T15, T28.
pub fn may_recall(person: &Person) -> Verdict {
    let brought_troops = person.profile.as_ref().is_some_and(|profile| profile.commander);
    require(!person.is_follower() || brought_troops, ActionError::NotCommander(person.id))
}

fn rest(
    seat: &SeatView,
    id: PersonId,
    to: TownId,
    recall: &[TownId],
    troops: Option<u32>,
) -> Verdict {
    if recall.is_empty() {
        return require(troops.is_none(), ActionError::TroopsWithoutRecall);
    }
    let (board, team) = (seat.board, seat.team);
    may_recall(&board[id])?;
    require(recall.len() <= MAX_NAMED, UnitError::TooManyNamed)?;
    require_distinct(recall)?;
    let open = board.recallable(team, to);
    let from = recall.iter().copied().find(|from| !open.contains(from));
    require(from.is_none(), ActionError::CannotRecall { team, from, to })?;
    let most = board.garrisons_of(team, recall);
    require(troops.is_none_or(|it| (1..=most).contains(&it)), ActionError::RecallSize { most })
}

fn duel(seat: &SeatView, id: PersonId, target: PersonId, sent: Option<PersonId>) -> Verdict {
    // T11: the refusal must not depend on where the target is.
    require(seat.faces(id, target), ActionError::TargetNotSeen(target))?;
    let Some(sent) = sent else { return Ok(()) };
    champion(seat, sent)?;
    require(seat.board[sent].spot == seat.board[id].spot, ActionError::ChampionAbsent(sent))
}

/// T18. The player's own character means that nobody stands in.
pub fn champion(seat: &SeatView, id: PersonId) -> Verdict {
    if id == seat.player.plays {
        return Ok(());
    }
    units::friend(seat, id)?;
    require(seat.board[id].rank >= Rank::Ally, ActionError::CannotStandIn(id))
}

//! Which units a player may use (T7, T9).

use super::illegal::{UnitError, Verdict, require};
use crate::rules::tsuke::state::{Board, PersonId, TownId, Unit};
use crate::rules::tsuke::view::SeatView;

pub fn friend(seat: &SeatView, id: PersonId) -> Verdict {
    require(seat.board[id].fights_for(seat.team), UnitError::NotAFriend(id))
}

pub fn orderable(seat: &SeatView, unit: Unit) -> Verdict {
    if seat.may_order(unit) {
        return Ok(());
    }
    let board = seat.board;
    match unit {
        Unit::Garrison(town) => {
            require(board.garrison(seat.team, town) > 0, UnitError::NoGarrison(town))?
        }
        Unit::Person(id) => {
            require(id != seat.player.plays, UnitError::OwnCharacterFell(id))?;
            friend(seat, id)?;
            require(board[id].seat.is_none(), UnitError::HasPlayer(id))?;
        }
    }
    Err(UnitError::OnlyLeader(unit).into())
}

pub fn character(unit: Unit) -> Verdict<PersonId> {
    Ok(unit.person().ok_or(UnitError::NeedsCharacter)?)
}

pub fn in_town(board: &Board, unit: Unit) -> Verdict<TownId> {
    Ok(board.spot_of(unit).town().ok_or(UnitError::OnRoad(unit))?)
}

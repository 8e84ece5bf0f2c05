//! What people with real figures may ask of the umpire.

use super::illegal::{Illegal, require};
use super::{commands, rights};
use crate::rules::medieval::order::{Call, Mark, Subject, UnitCheck};
use crate::rules::medieval::state::{Board, Fate, MAX_DICE, Restriction, UnitId};
use crate::rules::medieval::view::View;

/// The most randomizers that can be drawn at once.
pub const MAX_CARDS: u8 = 10;

pub fn call(view: &View, call: Call) -> Result<(), Illegal> {
    let board = &view.board;
    if !matches!(call, Call::Measure(_)) {
        rights::in_table_go(view)?;
    }
    let records_for =
        |side| require(view.side.is_none_or(|own| own == side), Illegal::OthersToRecord(side));
    let enemy =
        |side, foe: Option<UnitId>| foe.map_or(Ok(()), |foe| commands::target(board, side, foe));
    match call {
        Call::Measure(_) => Ok(()),
        Call::Check { dice, .. } => amount("dice", dice.into(), MAX_DICE).map(drop),
        Call::Draw(cards) => amount("cards", cards.into(), MAX_CARDS).map(drop),
        Call::Test { test, unit, .. } => {
            records_for(unit.side)?;
            unit_check(board, unit, test)
        }
        Call::Loss { unit, stands, by } => {
            records_for(unit.side)?;
            commands::on_table(board, unit)?;
            require(stands <= board[unit].stands, Illegal::TooFewStands(unit))?;
            amount("stands", stands.into(), board[unit].stands)?;
            enemy(unit.side, by)
        }
        Call::Personal { who, captor, .. } => {
            records_for(who.side)?;
            require(board[who].is_free(), Illegal::NotFree(who))?;
            enemy(who.side, captor)
        }
        Call::Unit(unit, mark) => {
            records_for(unit.side)?;
            require(mark.subject() == Subject::Unit, Illegal::MarkDoesNotFit(mark))?;
            if mark == Mark::Restored {
                require(board[unit].fallen() > 0, Illegal::NoStandLost(unit))
            } else {
                commands::on_table(board, unit)
            }
        }
        Call::Person(who, mark) => {
            records_for(who.side)?;
            require(mark.subject() == Subject::Person, Illegal::MarkDoesNotFit(mark))?;
            if mark == Mark::Freed {
                require(board[who].fate == Fate::Captured, Illegal::NotCaptive(who))
            } else {
                require(mark == Mark::Unbidden || board[who].is_free(), Illegal::NotFree(who))
            }
        }
        Call::Side(side, mark) => {
            records_for(side)?;
            require(mark.subject() == Subject::Side, Illegal::MarkDoesNotFit(mark))
        }
    }
}

fn unit_check(board: &Board, id: UnitId, test: UnitCheck) -> Result<(), Illegal> {
    commands::on_table(board, id)?;
    let (UnitCheck::Shooting(foe, dice) | UnitCheck::Melee(foe, dice)) = test else {
        return Ok(());
    };
    if matches!(test, UnitCheck::Shooting(..)) {
        require(board[id].shoots(), Illegal::Unit(id, Restriction::NoMissiles))?;
    }
    commands::target(board, id.side, foe)?;
    dice.map_or(Ok(()), |dice| amount("dice", dice.into(), MAX_DICE).map(drop))
}

/// The value of an option, if it is from 1 to `max`.
pub fn amount(option: &'static str, given: u32, max: u8) -> Result<u8, Illegal> {
    let fits = u8::try_from(given).ok().filter(|given| (1..=max).contains(given));
    fits.ok_or(Illegal::Amount { option, given, max })
}

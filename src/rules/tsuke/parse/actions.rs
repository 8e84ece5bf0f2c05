//! The day's one action (T6): move, rest or fight.

use super::lookup;
use super::lookup::{LEAVE, PLANNED, allowed};
use crate::rules::seam::{Command, Refusal};
use crate::rules::tsuke::check;
use crate::rules::tsuke::check::ActionError;
use crate::rules::tsuke::order::Order;
use crate::rules::tsuke::state::{Act, March, Spot, TownId, Unit};
use crate::rules::tsuke::text::refusals;
use crate::rules::tsuke::view::SeatView;
use crate::text::names;

pub fn travel(seat: &SeatView, command: &Command) -> Result<Order, Refusal> {
    let (unit, _) = unit_in_town(seat, command)?;
    if command.get(PLANNED).is_some() {
        let Some(&Act::March { march, troops, forced }) = seat.board.plan(seat.team, unit) else {
            return Err(refusals::no_march_to_change());
        };
        let troops = troops_named(seat, command, unit)?.or(troops);
        let forced = command.flag("forced")?.unwrap_or(forced);
        return Ok(Order::Plan(unit, Act::March { march, troops, forced }));
    }
    let to = seat.board.land.find(command.need("to")?)?;
    march_order(seat, command, unit, March { to, attack: false })
}

pub fn attack(seat: &SeatView, command: &Command) -> Result<Order, Refusal> {
    let (unit, from) = unit_in_town(seat, command)?;
    let to = lookup::battlefield(seat, command.need("target")?)?;
    if to == from {
        return Ok(Order::Plan(unit, Act::Battle));
    }
    march_order(seat, command, unit, March { to, attack: true })
}

fn unit_in_town(seat: &SeatView, command: &Command) -> Result<(Unit, TownId), Refusal> {
    let unit = lookup::unit(seat, command)?;
    Ok((unit, allowed(seat.view, check::in_town(seat.board, unit))?))
}

fn march_order(
    seat: &SeatView,
    command: &Command,
    unit: Unit,
    march: March,
) -> Result<Order, Refusal> {
    let forced = command.flag("forced")?.unwrap_or(false);
    let troops = troops_named(seat, command, unit)?.or(seat.board.fixed_troops(seat.team, unit));

    // A typed order names its troops afresh, even if it only changes the pace.
    allowed(seat.view, check::troops_going(seat, unit, march, troops))?;
    Ok(Order::Plan(unit, Act::March { march, troops, forced }))
}

/// The troops that are to go: so many, or all but so many of those that would.
fn troops_named(seat: &SeatView, command: &Command, unit: Unit) -> Result<Option<u32>, Refusal> {
    let (troops, usual) = (command.number("troops")?, seat.board.usual_troops(seat.team, unit));
    let Some(left) = command.number(LEAVE)? else { return Ok(troops) };
    let going = usual.checked_sub(left).filter(|going| troops.is_none_or(|it| it == *going));
    going.map(Some).ok_or_else(|| refusals::cannot_leave(left, usual))
}

pub fn battle(seat: &SeatView, command: &Command) -> Result<Order, Refusal> {
    let Some(typed) = command.get("target") else {
        return Ok(Order::Plan(seat.own_unit(), Act::Battle));
    };
    let (board, town) = (seat.board, lookup::battlefield(seat, typed)?);
    let mut units = board.units(seat.player).into_iter();
    let unit = units.find(|unit| board.spot_of(*unit) == Spot::Town(town));
    Ok(Order::Plan(unit.ok_or_else(|| refusals::nobody_at(board, town))?, Act::Battle))
}

pub fn wait(seat: &SeatView, command: &Command) -> Result<Order, Refusal> {
    Ok(Order::Plan(lookup::unit(seat, command)?, Act::Wait))
}

pub fn rest(seat: &SeatView, command: &Command) -> Result<Order, Refusal> {
    let (unit, to) = unit_in_town(seat, command)?;
    let (board, team) = (seat.board, seat.team);
    let (id, troops) = (allowed(seat.view, check::character(unit))?, command.number("troops")?);
    let Some(typed) = command.get("recall") else {
        return Ok(Order::Plan(unit, Act::Rest { recall: Vec::new(), troops }));
    };
    allowed(seat.view, check::may_recall(&board[id]))?;
    let recall = if names::same(typed, lookup::ALL) {
        board.recall_all(team, to)
    } else {
        let garrison = |name: &str| {
            let mut towns = board.garrisons(team).into_iter();
            towns.find(|town| names::same(name, &lookup::garrison_name(board, *town)))
        };
        let town = |name: &str| board.land.find(name).or_else(|error| garrison(name).ok_or(error));
        lookup::several(seat, typed, |name| Ok(town(name)?))?
    };
    if recall.is_empty() {
        return Err(refusals::explain(
            seat.view,
            ActionError::CannotRecall { team, from: None, to },
        ));
    }
    Ok(Order::Plan(unit, Act::Rest { recall, troops }))
}

pub fn duel(seat: &SeatView, command: &Command) -> Result<Order, Refusal> {
    let (unit, _) = unit_in_town(seat, command)?;
    let target = lookup::foe(seat, command.need("target")?)?;
    Ok(Order::Plan(unit, Act::Duel { target, champion: lookup::champion(seat, command)? }))
}

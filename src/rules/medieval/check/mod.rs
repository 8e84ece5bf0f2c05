//! The one test of legality. Typed orders, buttons and computer players all answer to it.

pub mod army_list;
pub mod commands;
mod illegal;
pub mod muster;
pub mod rights;
pub mod umpire;

pub use self::illegal::Illegal;
use self::illegal::require;
use super::Medieval;
use super::order::Order;
use super::state::{Answer, Board, PersonId, Phase, Question, Retainer, Setback, UnitId};
use super::view::View;
use crate::rules::seam::Viewer;
use crate::rules::skeleton::Check;

impl Check for Medieval {
    fn check(view: &View, order: &Order) -> Result<(), Illegal> {
        require(view.board.phase != Phase::Lobby, Illegal::NotStarted)?;
        require(view.board.phase != Phase::Over, Illegal::Over)?;
        if let (Order::Umpire(call), Viewer::Gm) = (order, view.viewer) {
            return umpire::call(view, *call);
        }
        let side = rights::own_side(view)?;
        match *order {
            Order::Buy(ref list, _) => muster::buy(view, side, list),
            Order::ReadyMade => rights::may_buy(view),
            Order::Deploy { unit, at, formation, .. } => muster::deploy(view, unit, at, formation),
            Order::Banner(unit) => muster::set_up(view, unit),
            Order::Camp(corner) => muster::camp(view, side, corner),
            Order::Terrain(kind, at) => muster::terrain(view, side, kind, at),
            Order::ClearTerrain => muster::choose_ground(view, side),
            Order::Command { unit, action, by } => commands::command(view, unit, action, by),
            Order::Advance { ref units, squares } => commands::advance(view, units, squares),
            Order::Volley => commands::volley(view),
            Order::Ride { who, unit, .. } => ride(view, who, unit),
            Order::Delegate(line) => {
                rights::in_own_grid_go(view)?;
                line.map_or(Ok(()), |who| rights::plays(view, who))
            }
            Order::Redraw(who, retainer) => redraw(view, who, retainer),
            Order::Answer(given) => answer(view, given),
            Order::Umpire(call) => umpire::call(view, call),
            Order::Standing(_) | Order::Focus(_) | Order::Toggle(_) => Ok(()),
        }
    }
}

/// Keeps the orders that are legal.
pub fn legal(view: &View, orders: impl IntoIterator<Item = Order>) -> Vec<Order> {
    orders.into_iter().filter(|order| Medieval::check(view, order).is_ok()).collect()
}

/// The 30 inches of M14, in squares.
const MAX_RIDE: u8 = 10;

fn ride(view: &View, who: PersonId, unit: UnitId) -> Result<(), Illegal> {
    let board = &view.board;
    rights::on_grid(view)?;
    rights::plays(view, who)?;
    let is_muster = board.phase == Phase::Muster;
    if !is_muster {
        rights::in_go(view)?;
    }
    let person = &board[who];
    require(person.is_free(), Illegal::RiderNotFree(who))?;
    require(board.line(who).any(|(id, _)| id == unit), Illegal::RideOutsideLine(who))?;
    if is_muster {
        return Ok(());
    }
    require(board.active == who.side, Illegal::RideInEnemyGo(who))?;
    require(!person.has_ridden, Illegal::AlreadyRidden(who))?;
    let from = board[UnitId { side: who.side, n: person.with }].at;
    require(from.distance(board[unit].at) <= MAX_RIDE, Illegal::RideTooFar(who))
}

fn redraw(view: &View, who: PersonId, retainer: Retainer) -> Result<(), Illegal> {
    let board = &view.board;
    rights::in_go(view)?;
    rights::plays(view, who)?;
    let has_played = board.line(who).any(|(_, unit)| unit.turn.spent > 0);
    require(board.active == who.side && board[who].cards > 0 && !has_played, Illegal::NoRedraw)?;
    has_retainer(board, who, retainer)
}

fn answer(view: &View, answer: Answer) -> Result<(), Illegal> {
    let Question { who, setback } = rights::own_question(view)?;
    match answer {
        Answer::Accept => Ok(()),
        Answer::Again(retainer) => has_retainer(&view.board, who, retainer),
        Answer::Save(retainer) => {
            require(matches!(setback, Setback::Peril { .. }), Illegal::NothingToSave)?;
            has_retainer(&view.board, who, retainer)
        }
    }
}

fn has_retainer(board: &Board, who: PersonId, retainer: Retainer) -> Result<(), Illegal> {
    require(board[who].retainers[retainer as usize], Illegal::RetainerGone(who, retainer))
}

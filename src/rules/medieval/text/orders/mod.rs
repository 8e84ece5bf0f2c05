//! Receipts, labels, and the orders that stand.

pub mod labels;
mod warnings;

use super::odds::action_odds;
use super::{action_text, distance_text, formation_text, ride_text};
use crate::rules::kit::named::Named;
use crate::rules::medieval::Medieval;
use crate::rules::medieval::odds::chance;
use crate::rules::medieval::order::{Call, Order};
use crate::rules::medieval::state::{CommandKind, SIDES};
use crate::rules::medieval::view::View;
use crate::rules::seam::{Given, Label};
use crate::rules::skeleton::{Check, OrderText};
use crate::text::{capital, count, list, percent};

impl OrderText for Medieval {
    fn receipt(view: &View, order: &Order) -> String {
        let board = &view.board;
        match *order {
            Order::Buy(..) => "Your list is accepted.".to_owned(),
            Order::ReadyMade => "You take the ready-made army.".to_owned(),
            Order::Deploy { unit, at, facing, formation } => {
                let other = board.unit_at(at).filter(|other| *other != unit);
                let swap = other.map(|other| {
                    format!(" {} take their place at {}.", board.unit_name(other), board[unit].at)
                });
                let (name, shape) =
                    (board.unit_name(unit), formation_text(formation, board[unit].stands));
                format!(
                    "{name} deploy at {at} in {shape}, facing {}.{}",
                    facing.name(),
                    swap.unwrap_or_default()
                )
            }
            Order::Banner(unit) => {
                format!(
                    "{} carry {}'s banner.",
                    board.unit_name(unit),
                    board.person_name(board.commander(unit))
                )
            }
            Order::Camp(corner) => format!("Your camp is pitched at {corner}."),
            Order::Terrain(kind, at) => {
                format!("{} at {at} and the square to its east.", capital(kind.name()))
            }
            Order::ClearTerrain => "You place no terrain.".to_owned(),
            Order::Command { unit, action, by } => {
                let runner = by.map(|by| {
                    format!(
                        "If the {} gets through ({}): ",
                        by.name(),
                        percent(chance(by.number()))
                    )
                });
                let odds = action_odds(board, unit, action).map(|odds| format!(" {odds}."));
                format!(
                    "{}{}{}",
                    runner.unwrap_or_default(),
                    action_text(board, unit, &board[unit], action),
                    odds.unwrap_or_default()
                )
            }
            Order::Advance { .. } => "The trumpets sound the advance.".to_owned(),
            Order::Volley => "Each unit that can takes its easiest shot.".to_owned(),
            Order::Ride { who, unit, leading } => ride_text(board, who, unit, leading),
            Order::Delegate(None) => "The computer gives what commands it thinks best.".to_owned(),
            Order::Delegate(Some(who)) => {
                format!("The computer gives {}'s commands.", board.person_name(who))
            }
            Order::Standing(standing) => {
                format!(
                    "Your retainers' order is {}: {}.",
                    standing.name(),
                    labels::standing_meaning(standing)
                )
            }
            Order::Focus(Some(unit)) => format!("Orders for {}.", board.unit_name(unit)),
            Order::Umpire(Call::Measure(inches)) => {
                let (scale, paces) = (board.options.scale, u64::from(inches) * 10);
                format!(
                    "{inches}\" of the rules, or {paces} paces, is {} with {} figures.",
                    distance_text(board, inches),
                    String::from(scale)
                )
            }
            Order::Redraw(..)
            | Order::Answer(_)
            | Order::Focus(None)
            | Order::Toggle(_)
            | Order::Umpire(_) => {
                let label = labels::of(view, order);
                format!(
                    "{}{}.",
                    label.text,
                    label.detail.map(|detail| format!(": {detail}")).unwrap_or_default()
                )
            }
        }
    }

    fn label(view: &View, order: &Order) -> Label {
        labels::of(view, order)
    }

    fn warning(view: &View, order: &Order) -> Option<String> {
        if let Order::Umpire(call) = *order { warnings::of(&view.board, call) } else { None }
    }

    fn given(view: &View) -> Vec<Given<Order>> {
        let board = &view.board;
        let mut given = Vec::new();
        for side in SIDES.into_iter().filter(|side| view.budget(*side).is_some()) {
            let army = board.army(side);
            if board.turn == 0 && board.has_army(side) {
                let text = format!(
                    "{}: an army of {} for {} points.",
                    board.side_name(side),
                    count(army.units.len(), "unit"),
                    army.cost
                );
                given.push(Given { text, cancel: None });
            }
            if !army.chosen.is_empty() {
                let text = format!(
                    "Terrain: {}.",
                    list(army.chosen.iter().map(|(kind, at)| format!("{} at {at}", kind.name())))
                );
                given.push(Given {
                    text,
                    cancel: Some(Order::ClearTerrain)
                        .filter(|order| Self::check(view, order).is_ok()),
                });
            }
            for (id, unit) in board.units(side).filter(|(_, unit)| unit.has_acted()) {
                let done = list(
                    CommandKind::ALL
                        .iter()
                        .filter(|kind| unit.has_done(**kind))
                        .map(|kind| kind.name()),
                );
                given.push(Given {
                    text: format!("{}: {done}, carried out.", board.unit_name(id)),
                    cancel: None,
                });
            }
        }
        given
    }
}

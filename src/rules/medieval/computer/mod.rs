//! Computer players.

pub mod greedy;
mod worth;

pub use worth::score;

use super::field::board::Phase;
use super::field::pieces::UnitId;
use super::order::{Call, Order};
use super::view::View;
use crate::rules::computer::any_order;
use crate::rules::dice::Quick;

/// Any order that does something: the army's, or those of any one unit.
pub fn random(view: &View, luck: &mut Quick) -> Option<Order> {
    let units: Vec<UnitId> = view.own_units().collect();
    let focus = luck.choose(&units).copied().filter(|_| luck.chance(0.6));
    let mut orders = view.offers(focus);
    let is_idle = |order: &Order| {
        matches!(
            order,
            Order::Focus(_) | Order::Toggle(_) | Order::Delegate(_) | Order::Umpire(Call::Draw(_))
        )
    };
    orders.retain(|order| !is_idle(order));
    any_order(orders, luck)
}

pub fn alternatives(view: &View, greedy: &Order, _luck: &mut Quick) -> Vec<Order> {
    match *greedy {
        Order::Command { unit, act, .. } if view.board.phase == Phase::Go => {
            greedy::rivals(view, unit, act)
        }
        _ => Vec::new(),
    }
}

//! Computer players.

pub mod greedy;
mod worth;

pub use worth::score;

use super::field::board::Phase;
use super::field::pieces::UnitId;
use super::order::{Call, Order};
use super::view::View;
use crate::rules::computer::any_order;
use crate::rules::dice::FastRng;

/// Any order that does something: the army's, or those of any one unit.
pub fn random(view: &View, rng: &mut FastRng) -> Option<Order> {
    let units: Vec<UnitId> = view.own_units().collect();
    let focus = rng.choose(&units).copied().filter(|_| rng.chance(0.6));
    let mut orders = view.offers(focus);
    let is_idle = |order: &Order| {
        matches!(
            order,
            Order::Focus(_) | Order::Toggle(_) | Order::Delegate(_) | Order::Umpire(Call::Draw(_))
        )
    };
    orders.retain(|order| !is_idle(order));
    any_order(orders, rng)
}

pub fn alternatives(view: &View, greedy: &Order, _rng: &mut FastRng) -> Vec<Order> {
    match *greedy {
        Order::Command { unit, act, .. } if view.board.phase == Phase::Go => {
            greedy::rivals(view, unit, act)
        }
        _ => Vec::new(),
    }
}

//! Computer players.

pub mod greedy;
mod worth;

use super::Medieval;
use super::offers::army::{self, ArmyOrders};
use super::offers::{has_menu, unit};
use super::order::{Call, Order};
use super::state::{NORTH, Phase, Square, UnitId};
use super::view::View;
use crate::rules::computer::any_order;
use crate::rules::dice::FastRng;
use crate::rules::seam::SideId;
use crate::rules::skeleton::Computer;

/// The most squares that random play chooses among for one unit, so that moves do not swamp it.
const SHORTLIST: usize = 25;

impl Computer for Medieval {
    const PAIRED_DICE: bool = true;

    /// Any order that does something: of the army's menu, or of any one unit's.
    fn random(view: &View, rng: &mut FastRng) -> Option<Order> {
        let units: Vec<UnitId> = view.own_units().collect();
        let mut orders = match rng.choose(&units) {
            Some(&id) if rng.chance(0.6) && view.board.question.is_none() && has_menu(view) => {
                unit::orders(view, id, shortlist(view, id), view.menu.factors)
            }
            _ if has_menu(view) => {
                let ArmyOrders { first, rest } = army::orders(view);
                first.into_iter().chain(rest).collect()
            }
            _ => return None,
        };
        orders.retain(|order| !matches!(order, Order::Delegate(_) | Order::Umpire(Call::Draw(_))));
        any_order(orders, rng)
    }

    fn greedy(view: &View, _rng: &mut FastRng) -> Option<Order> {
        greedy::order(view)
    }

    fn alternatives(view: &View, greedy: &Order, _rng: &mut FastRng) -> Vec<Order> {
        if let Order::Command { unit, action, .. } = *greedy
            && view.board.phase == Phase::Go
        {
            greedy::alternatives(view, unit, action)
        } else {
            Vec::new()
        }
    }

    fn lookahead(&self) -> u32 {
        1
    }

    fn score(&self, side: SideId) -> f64 {
        worth::score(&self.board, side.min(NORTH))
    }
}

/// A unit's likeliest squares. A fast unit keeps those along the eight ways, and then the foremost.
fn shortlist(view: &View, id: UnitId) -> Vec<Square> {
    let (unit, mut squares) = (&view.board[id], unit::destinations(view, id));
    if view.board.phase == Phase::Muster {
        squares.retain(|at| unit::is_likely_deployment(unit, id.side, *at));
        return squares;
    }
    squares.sort_by_key(|&at| {
        let ((ahead, right), distance) = (unit.at.bearing(unit.facing, at), at.distance(unit.at));
        let is_straight = unit.at.bearing(unit.at.towards(at), at).1 == 0;
        let is_part_way_back = ahead <= 0 && distance > 1 && distance < unit.pace();
        (!is_straight || is_part_way_back, -ahead, right.abs())
    });
    squares.truncate(SHORTLIST);
    squares
}

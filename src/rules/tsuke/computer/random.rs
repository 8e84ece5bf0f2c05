//! The computer that picks its orders by lot.

use crate::rules::computer::any_order;
use crate::rules::dice::FastRng;
use crate::rules::tsuke::offers::actions;
use crate::rules::tsuke::order::Order;
use crate::rules::tsuke::state::{Phase, Unit};
use crate::rules::tsuke::view::SeatView;
use crate::rules::tsuke::{check, offers};

/// On a large map, far marches would crowd out every other order.
const MAX_FAR_TOWNS: usize = 24;

pub fn order(seat: &SeatView, rng: &mut FastRng) -> Option<Order> {
    let mut orders = Vec::with_capacity(16);
    match seat.board.phase {
        Phase::Lobby => offers::free::character_choices(seat, &mut orders),
        Phase::Orders => day_orders(seat, rng, &mut orders),
        Phase::Closing => {
            orders.extend(offers::fight::answers(seat).into_iter().map(Order::Answer))
        }
        Phase::Over => {}
    }
    any_order(orders, rng)
}

fn day_orders(seat: &SeatView, rng: &mut FastRng, out: &mut Vec<Order>) {
    match rng.below(8) {
        0 => {
            offers::free::character_choices(seat, out);
            offers::free::extras(seat, out);
        }
        1 | 2 => offers::free::recruits(seat, out),
        3 | 4 => {
            if let Some(&unit) = rng.choose(&seat.board.units(seat.player))
                && check::room_for_order(seat, unit).is_ok()
            {
                unit_orders(seat, unit, out);
            }
        }
        5.. => {}
    }
    if out.is_empty() && seat.me().is_active() {
        unit_orders(seat, seat.own_unit(), out);
    }
}

/// A computer has no buttons to carry a menu, so it asks for far towns by the order of format 1.
fn unit_orders(seat: &SeatView, unit: Unit, out: &mut Vec<Order>) {
    actions::nearby(seat, unit, out);
    if seat.player.looks_far {
        let far = actions::far_towns(seat.board, unit).into_iter().take(MAX_FAR_TOWNS);
        actions::moves(seat, unit, far, out);
    } else if actions::has_far_towns(seat.board, unit) {
        out.push(Order::LookFar);
    }
    out.extend(actions::cancel(seat, unit));
}

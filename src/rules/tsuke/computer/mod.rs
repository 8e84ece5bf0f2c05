//! Computer players, and the advisor who borrows their judgement.

mod estimates;
mod greedy;
mod marching;
mod random;
mod survey;

pub use greedy::counsel;

use self::survey::Survey;
use super::order::Order;
use super::state::Team;
use super::view::{SeatView, View};
use super::{Tsuke, offers};
use crate::rules::computer::any_order;
use crate::rules::dice::FastRng;
use crate::rules::seam::SideId;
use crate::rules::skeleton::{Computer, Offers};

impl Computer for Tsuke {
    fn random(view: &View, rng: &mut FastRng) -> Option<Order> {
        match SeatView::of(view) {
            Some(seat) => random::order(&seat, rng),
            None => any_order(Self::legal_orders(view), rng),
        }
    }

    fn greedy(view: &View, rng: &mut FastRng) -> Option<Order> {
        greedy::order(&SeatView::of(view)?, rng)
    }

    /// The other things that the same unit could do: each road with all or most of its troops, or
    /// stay.
    fn alternatives(view: &View, greedy: &Order, _rng: &mut FastRng) -> Vec<Order> {
        let Some(seat) = SeatView::of(view) else { return Vec::new() };
        if let Order::Plan(unit, _) = *greedy {
            let acts = marching::options(&Survey::new(&seat), unit);
            return acts.into_iter().map(|act| Order::Plan(unit, act)).collect();
        }
        offers::fight::answers(&seat).into_iter().map(Order::Answer).collect()
    }

    fn lookahead(&self) -> u32 {
        5
    }

    fn score(&self, side: SideId) -> f64 {
        estimates::score(&self.board, Team::of(side))
    }
}

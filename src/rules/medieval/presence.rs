//! Who sees an order happen. Commands are given in the open; lists, deployments and cards are secret.

use super::Medieval;
use super::order::Order;
use crate::rules::seam::{Audience, Seat, Witnesses};
use crate::rules::skeleton::Presence;

impl Presence for Medieval {
    fn witnesses(&self, _: Seat, order: &Order) -> Witnesses {
        match order {
            Order::Command { .. }
            | Order::Advance { .. }
            | Order::Volley
            | Order::Answer(_)
            | Order::Umpire(_) => Witnesses::Now(vec![Audience::All]),
            _ => Witnesses::NONE,
        }
    }
}

//! Orders in words: receipts, labels, and `/orders`.

mod given;
mod labels;
pub mod links;
pub mod plans;
mod receipts;

use crate::rules::seam::{Given, Label};
use crate::rules::skeleton::OrderText;
use crate::rules::tsuke::Tsuke;
use crate::rules::tsuke::order::Order;
use crate::rules::tsuke::view::View;

pub const INVENT_FORM: &str = "Invent an encounter";

impl OrderText for Tsuke {
    fn receipt(view: &View, order: &Order) -> String {
        receipts::receipt(view, order)
    }

    fn label(view: &View, order: &Order) -> Label {
        labels::label(view, order)
    }

    fn given(view: &View) -> Vec<Given<Order>> {
        given::lines(view)
    }
}

//! Orders in words: receipts, labels, and `/orders`.

mod given;
mod labels;
pub mod links;
pub mod plans;
mod receipts;
pub mod talks;
mod warnings;

use crate::rules::seam::{Given, Label, Petition};
use crate::rules::skeleton::OrderText;
use crate::rules::tsuke::Tsuke;
use crate::rules::tsuke::order::Order;
use crate::rules::tsuke::view::{SeatView, View};

pub const INVENT_FORM: &str = "Invent an encounter";

impl OrderText for Tsuke {
    fn receipt(view: &View, order: &Order) -> String {
        receipts::receipt(view, order)
    }

    fn label(view: &View, order: &Order) -> Label {
        labels::label(view, order)
    }

    fn warning(view: &View, order: &Order) -> Option<String> {
        warnings::warning(&SeatView::of(view)?, order)
    }

    fn petitions(view: &View) -> Vec<Petition<Order>> {
        talks::petitions(view)
    }

    fn given(view: &View) -> Vec<Given<Order>> {
        given::lines(view)
    }
}

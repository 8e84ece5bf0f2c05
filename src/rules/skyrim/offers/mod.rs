//! Legal orders: all of them, the likeliest for a player's card, and names to complete a command.

pub mod advice;
pub mod card;
mod complete;
mod describe;
mod legal;

use self::card::{Caps, card_orders, in_few_rows};
use self::complete::suggestions;
use self::describe::offer_of;
use self::legal::orders_of;
use super::Skyrim;
use super::order::Order;
use super::view::View;
use crate::rules::seam::{Command, MenuEntry, Offer};
use crate::rules::skeleton::Offers;

impl Offers for Skyrim {
    fn legal_orders(view: &View) -> Vec<Order> {
        orders_of(view, |_| true)
    }

    fn offer(view: &View, order: Order) -> Offer<Order> {
        offer_of(&view.war, order)
    }

    fn menu(view: &View) -> Vec<MenuEntry<Order>> {
        in_few_rows(card_orders(view, &Caps::CARD)).into_iter().map(MenuEntry::Order).collect()
    }

    fn suggest(view: &View, command: &Command, option: &str) -> Vec<String> {
        suggestions(view, command, option)
    }
}

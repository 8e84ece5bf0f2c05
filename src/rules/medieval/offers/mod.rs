//! The orders on offer, and the menus that show them: the army's, and one for each unit.

pub mod army;
mod describe;
mod menu;
mod suggest;
pub mod unit;

use std::collections::HashMap;

use self::army::ArmyOrders;
pub use self::menu::has_menu;
use super::Medieval;
use super::check::rights;
use super::order::{Action, Call, Order};
use super::state::Factors;
use super::text::orders::labels;
use super::view::{Menu, View};
use crate::rules::seam::{Command, MenuEntry, MenuId, Offer};
use crate::rules::skeleton::Offers;

impl Offers for Medieval {
    fn legal_orders(view: &View) -> Vec<Order> {
        let ArmyOrders { first, rest } = army::orders(view);
        let by_unit = view.own_units().flat_map(|id| {
            let mut orders =
                unit::orders(view, id, unit::destinations(view, id), Factors::default());
            orders.extend(unit::unusual_orders(view, id));
            orders
        });
        let (mut orders, mut by_piece) = (Vec::new(), HashMap::<_, Vec<usize>>::new());
        for order in first.into_iter().chain(by_unit).chain(rest).chain(army::unusual_orders(view))
        {
            let unit = match order {
                // Most orders are to a square, and those never come twice, so they need no search.
                Order::Deploy { .. } | Order::Command { action: Action::Move(..), .. } => {
                    orders.push(order);
                    continue;
                }
                Order::Command { unit, .. }
                | Order::Umpire(Call::Test { unit, .. } | Call::Loss { unit, .. }) => Some(unit.n),
                _ => None,
            };
            let alike = by_piece.entry(unit).or_default();
            if alike.iter().all(|index| orders[*index] != order) {
                alike.push(orders.len());
                orders.push(order);
            }
        }
        orders
    }

    fn offer(view: &View, order: Order) -> Offer<Order> {
        describe::offer(&view.board, order)
    }

    fn menu(view: &View) -> Vec<MenuEntry<Order>> {
        match view.open_unit() {
            _ if !has_menu(view) => Vec::new(),
            Some(id) if view.board.question.is_none() => menu::of_unit(view, id),
            Some(_) | None => menu::of_army(view),
        }
    }

    fn open_menu(view: &mut View, id: &MenuId) {
        view.menu = menu::with_id(view, id).unwrap_or_default();
    }

    /// On the grid the buttons go back to the army after each order. At a real table they stay with
    /// the unit, until the army is replaced.
    fn menu_after(view: &View, order: &Order) -> MenuId {
        menu::id_of(match *order {
            Order::Focus(unit) => Menu::of(unit),
            Order::Toggle(factor) => view.menu.toggled(factor),
            Order::Standing(_) => view.menu,
            _ if view.board.is_grid() || view.board.turn == 0 => Menu::default(),
            _ => view.menu,
        })
    }

    fn forms(view: &View) -> Vec<(&'static str, &'static str)> {
        let may_write = rights::may_buy(view).is_ok() && view.open_unit().is_none();
        Vec::from_iter(may_write.then_some(("army", labels::WRITE_LIST)))
    }

    fn suggest(view: &View, command: &Command, option: &str) -> Vec<String> {
        suggest::names(view, command, option, || Self::offers(view))
    }
}

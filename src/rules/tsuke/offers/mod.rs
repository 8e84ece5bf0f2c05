//! Legal orders, the menus that show them, and suggestions.

pub mod actions;
mod aims;
pub mod fight;
pub mod free;
mod menus;
mod suggest;
pub mod talks;

use super::order::Order;
use super::state::Phase;
use super::view::{Menu, Perspective, SeatView, Topic, View};
use super::{Tsuke, check, text};
use crate::rules::seam::{Command, MenuEntry, MenuId, Offer};
use crate::rules::skeleton::{Check, Offers};

/// A list of choices of one kind stops here. The rest are ordered by name.
pub const MAX_CHOICES: usize = 100;
/// As that, for a list that is weighed against another, or whose every choice needs a search.
pub const FEW_CHOICES: usize = 25;
/// The towns that a menu's longer list, or one unit's offers, reach.
const MAX_FAR_TOWNS: usize = 400;
/// Once there are so many offers, no more units, items or pairs are gone through.
const ENOUGH_OFFERS: usize = 2_000;

impl Offers for Tsuke {
    fn legal_orders(view: &View) -> Vec<Order> {
        let mut orders = Vec::new();
        match SeatView::of(view) {
            Some(seat) if view.board.phase == Phase::Orders => {
                let units = view.board.units(seat.player);
                free::recruits(&seat, &mut orders);
                if !view.board.talks.open.is_empty() {
                    orders.extend(
                        talks::at_hand(&seat).into_iter().flat_map(|it| talks::answers(&seat, it)),
                    );
                }
                for &unit in &units {
                    if orders.len() < ENOUGH_OFFERS {
                        actions::all(&seat, unit, &mut orders);
                    }
                }
                free::character_choices(&seat, &mut orders);
                free::all_extras(&seat, &units, &mut orders);
            }
            Some(seat) => {
                free::character_choices(&seat, &mut orders);
                orders.extend(fight::all_answers(&seat).into_iter().map(Order::Answer));
            }
            None => orders = menus::verdicts(&view.board),
        }
        orders.retain(|order| Self::check(view, order).is_ok());
        orders
    }

    fn offer(view: &View, order: Order) -> Offer<Order> {
        aims::Namer::new(&view.board).describe(order)
    }

    fn offers(view: &View) -> Vec<Offer<Order>> {
        let namer = aims::Namer::new(&view.board);
        Self::legal_orders(view).into_iter().map(|order| namer.describe(order)).collect()
    }

    fn menu(view: &View) -> Vec<MenuEntry<Order>> {
        let mut entries = menus::entries(view);
        entries.retain(
            |it| !matches!(it, MenuEntry::Order(order) if Self::check(view, order).is_err()),
        );
        entries
    }

    fn open_menu(view: &mut View, id: &MenuId) {
        let is_open = |menu: &Menu| {
            SeatView::of(view).is_some_and(|seat| match menu.topic {
                Some(Topic::Talk(ally)) => {
                    view.board.phase == Phase::Orders
                        && check::envoys(&seat, &view.board[ally]).next().is_some()
                }
                _ => menu.unit.is_none_or(|it| seat.may_order(it)),
            })
        };
        view.menu = Menu::from_id(id).filter(is_open).unwrap_or(Menu::TOP);
    }

    fn menu_after(view: &View, order: &Order) -> MenuId {
        SeatView::of(view).map_or(MenuId::TOP, |seat| menus::after(&seat, order).id())
    }

    fn forms(view: &View) -> Vec<(&'static str, &'static str)> {
        let may_invent = view.perspective == Perspective::Gm && check::war_goes_on(view).is_ok();
        Vec::from_iter(may_invent.then_some(("invent", text::orders::INVENT_FORM)))
    }

    fn suggest(view: &View, command: &Command, option: &str) -> Vec<String> {
        suggest::names_for(view, command, option)
    }
}

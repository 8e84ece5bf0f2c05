//! The entries of each menu, and the ids that links carry.

use super::army::{self, ArmyOrders};
use super::unit;
use crate::rules::kit::ids::Id;
use crate::rules::kit::named::Named;
use crate::rules::medieval::Medieval;
use crate::rules::medieval::check::rights;
use crate::rules::medieval::order::Order;
use crate::rules::medieval::state::{Factor, Phase, UnitId};
use crate::rules::medieval::view::{Menu, View};
use crate::rules::seam::{Link, MenuEntry, MenuId};
use crate::rules::skeleton::OrderText;

/// Whether a seat's card has buttons now. On the grid it has none in the enemy's go.
pub fn has_menu(view: &View) -> bool {
    let board = &view.board;
    let is_playing =
        board.phase == Phase::Go && (!board.is_grid() || view.side == Some(board.active));
    view.seat().is_some()
        && (board.question.is_some() || board.phase == Phase::Muster || is_playing)
}

pub fn of_army(view: &View) -> Vec<MenuEntry<Order>> {
    let (board, ArmyOrders { first, rest }) = (&view.board, army::orders(view));
    let mut entries: Vec<_> = first.into_iter().map(MenuEntry::Order).collect();
    if board.question.is_none() && (board.is_grid() || board.phase == Phase::Go) {
        entries.extend(
            view.own_units().map(|id| link(view, Menu::of(Some(id)), Order::Focus(Some(id)))),
        );
    }
    entries.extend(rest.into_iter().map(MenuEntry::Order));
    entries
}

pub fn of_unit(view: &View, id: UnitId) -> Vec<MenuEntry<Order>> {
    let orders = unit::orders(view, id, unit::destinations(view, id), view.menu.factors);
    let mut entries: Vec<_> = orders.into_iter().map(MenuEntry::Order).collect();
    if rights::in_table_go(view).is_ok() {
        let toggle =
            |&factor: &Factor| link(view, view.menu.toggled(factor), Order::Toggle(factor));
        entries.extend(Factor::ALL.iter().map(toggle));
    }
    entries.push(link(view, Menu::default(), Order::Focus(None)));
    entries
}

/// A link has the label of its order of format 1, and that order's receipt as its heading.
fn link(view: &View, to: Menu, format_1: Order) -> MenuEntry<Order> {
    let (label, heading) = (Medieval::label(view, &format_1), Medieval::receipt(view, &format_1));
    let link = Link::new(id_of(to), label, heading).in_format_1(format_1);
    // On the grid, the map rings the unit and names the squares in its reach.
    MenuEntry::Link(if view.board.is_grid() { link.with_map() } else { link })
}

/// A unit's menu is its place in the list, and a bit for each modifier.
pub fn id_of(menu: Menu) -> MenuId {
    let bits = menu.factors.iter().map(|factor| 1 << factor.index()).sum();
    menu.unit.map_or(MenuId::TOP, |unit| MenuId::new([unit.n.into(), bits]))
}

/// The menu that an id names, if it is of one of the seat's own units.
pub fn with_id(view: &View, id: &MenuId) -> Option<Menu> {
    let &[n, bits] = id.numbers() else { return None };
    let unit = view.own_units().find(|unit| u32::from(unit.n) == n)?;
    let is_on = |factor: &Factor| !view.board.is_grid() && bits >> factor.index() & 1 == 1;
    Some(Menu { unit: Some(unit), factors: Factor::ALL.iter().copied().filter(is_on).collect() })
}

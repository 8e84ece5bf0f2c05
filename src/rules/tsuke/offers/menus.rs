//! What a card's buttons show. They order one unit at a time.

use super::{MAX_CHOICES, actions, fight, free, talks};
use crate::rules::kit::named::Named;
use crate::rules::kit::pronouns::Pronouns;
use crate::rules::seam::{Link, MenuEntry, MenuId};
use crate::rules::skeleton::OrderText;
use crate::rules::tsuke::Tsuke;
use crate::rules::tsuke::order::Order;
use crate::rules::tsuke::state::{Act, Board, Phase, Unit};
use crate::rules::tsuke::text::orders::links;
use crate::rules::tsuke::view::{Menu, Perspective, SeatView, Topic, View};

pub fn entries(view: &View) -> Vec<MenuEntry<Order>> {
    let (mut orders, mut others) = (Vec::new(), Vec::new());
    match (SeatView::of(view), view.board.phase, view.menu.topic) {
        (_, Phase::Over, _) => {}
        (None, ..) if view.perspective == Perspective::Gm => {
            (orders, others) = (verdicts(&view.board), talks::for_gm(&view.board))
        }
        (None, ..) => {}
        (Some(seat), _, Some(Topic::Talk(ally))) => {
            others = [talks::in_scene(&seat, ally), vec![back_link()]].concat()
        }
        (Some(_), _, Some(Topic::Pronouns)) => {
            orders.extend(Pronouns::ALL.iter().copied().map(Order::Pronouns));
            others.push(back_link());
        }
        (Some(seat), Phase::Orders, None) => return day_entries(&seat),
        (Some(seat), Phase::Lobby, None) => {
            free::character_choices(&seat, &mut orders);
            others.push(pronouns_link(&seat));
        }
        (Some(seat), Phase::Closing, None) => {
            orders.extend(fight::answers(&seat).into_iter().map(Order::Answer))
        }
    }
    orders.into_iter().map(MenuEntry::Order).chain(others).collect()
}

/// Both answers that a GM might give to each waiting offer.
pub fn verdicts(board: &Board) -> Vec<Order> {
    board.offers.iter().flat_map(|offer| talks::verdicts(board, *offer)).collect()
}

/// They make at most three lists: the roads, the details of today's order, and all the rest.
fn day_entries(seat: &SeatView) -> Vec<MenuEntry<Order>> {
    let (board, unit, own) = (seat.board, seat.focus(), seat.own_unit());
    let mut orders = Vec::with_capacity(32);
    free::recruits(seat, &mut orders);
    actions::nearby(seat, unit, &mut orders);
    let is_recall = |order: &mut Order| match order {
        Order::Plan(_, Act::Rest { recall, .. }) => !recall.is_empty(),
        _ => false,
    };
    let mut rest: Vec<_> = orders.extract_if(.., is_recall).collect();
    let route = board.plan(seat.team, unit).and_then(Act::route);
    let is_detail = |order: &mut Order| match order {
        Order::Plan(_, Act::Duel { champion, .. }) => champion.is_some(),
        Order::Plan(_, act) => route.is_some() && act.route() == route,
        _ => false,
    };
    let details: Vec<_> = orders.extract_if(.., is_detail).collect();
    if seat.view.menu.lists_far_towns {
        actions::moves(seat, unit, actions::far_towns(board, unit), &mut orders);
    }
    let mut entries: Vec<_> = orders.into_iter().map(MenuEntry::Order).collect();
    if !seat.view.menu.lists_far_towns
        && seat.may_order(unit)
        && actions::has_far_towns(board, unit)
    {
        entries.push(far_link(seat));
    }
    entries.extend(talks::on_card(seat));
    entries.extend(details.into_iter().chain(actions::cancel(seat, unit)).map(MenuEntry::Order));
    let in_town = |unit: Unit| board.spot_of(unit).town().is_some();
    let others = board.units(seat.player).into_iter().filter(|it| *it != unit && in_town(*it));
    entries.extend(others.take(MAX_CHOICES).map(|other| unit_link(seat, other)));
    if unit == own {
        free::character_choices(seat, &mut rest);
        free::extras(seat, &mut rest);
    } else if seat.me().is_active() && !in_town(own) {
        entries.push(unit_link(seat, own));
    }
    entries.extend(rest.into_iter().map(MenuEntry::Order));
    entries.extend((unit == own).then(|| pronouns_link(seat)));
    // Left to the referee, these would take a list of their own.
    let cancels = Tsuke::given(seat.view).into_iter().filter_map(|given| given.cancel);
    for cancel in cancels.map(MenuEntry::Order) {
        if !entries.contains(&cancel) {
            entries.push(cancel);
        }
    }
    entries
}

fn back_link() -> MenuEntry<Order> {
    MenuEntry::Link(Link::new(MenuId::TOP, links::back_label(), links::BACK_HEADING))
}

fn pronouns_link(seat: &SeatView) -> MenuEntry<Order> {
    let menu = Menu { topic: Some(Topic::Pronouns), ..Menu::TOP };
    MenuEntry::Link(Link::new(menu.id(), links::pronouns_label(seat), links::PRONOUNS_HEADING))
}

fn far_link(seat: &SeatView) -> MenuEntry<Order> {
    let link = Link::new(with_far_towns(seat).id(), links::far_label(seat), links::FAR_HEADING);
    MenuEntry::Link(link.in_format_1(Order::LookFar))
}

fn unit_link(seat: &SeatView, unit: Unit) -> MenuEntry<Order> {
    let (label, heading) = (links::unit_label(seat, unit), links::unit_heading(seat.board, unit));
    MenuEntry::Link(
        Link::new(of_unit(seat, unit).id(), label, heading).in_format_1(Order::Focus(unit)),
    )
}

fn with_far_towns(seat: &SeatView) -> Menu {
    Menu { lists_far_towns: true, ..seat.view.menu }
}

fn of_unit(seat: &SeatView, unit: Unit) -> Menu {
    Menu { unit: (unit != seat.own_unit()).then_some(unit), ..Menu::TOP }
}

/// The buttons stay with their unit, and a day's action closes the list of far towns.
pub fn after(seat: &SeatView, order: &Order) -> Menu {
    if let Order::Focus(unit) = order {
        of_unit(seat, *unit)
    } else if let Order::Talk(approach) = order {
        talks::menu_of(approach.ally)
    } else if let Order::Pronouns(_) = order {
        Menu::TOP
    } else if *order == Order::LookFar {
        with_far_towns(seat)
    } else if matches!(order, Order::Plan(..)) {
        Menu { lists_far_towns: false, ..seat.view.menu }
    } else {
        seat.view.menu
    }
}

//! Orders that cost no action. Computers draw on these lists, so their order is fixed.

use std::collections::BTreeSet;

use super::{ENOUGH_OFFERS, FEW_CHOICES, MAX_CHOICES};
use crate::rules::kit::named::Named;
use crate::rules::tsuke::check;
use crate::rules::tsuke::order::Order;
use crate::rules::tsuke::state::{Class, Person, PersonId, Point, Price, Spot, Stance, Unit};
use crate::rules::tsuke::view::SeatView;

/// The likeliest takers of an item. `all_extras` has the rest.
const MAX_TAKERS: usize = 4;

/// T3.
pub fn character_choices(seat: &SeatView, out: &mut Vec<Order>) {
    if check::may_roll(seat).is_err() {
        return;
    }
    let dice = check::fresh_dice(seat).ok();
    if let Some(rolled) = dice {
        let points = [Some(Point::ToDamage), Some(Point::ToBody), None].into_iter();
        let open =
            points.filter(|it| *it != rolled.point && check::movable_point(seat, *it).is_ok());
        out.extend(open.map(Order::Point));
    }
    let classes = Class::ALL.iter().filter(|class| dice.is_none_or(|it| it.class != **class));
    out.extend(classes.map(|&class| Order::Class { class, name: None }));
    let guards = seat.board.free_bodyguards(seat.team).take(MAX_CHOICES);
    out.extend(guards.map(|person| Order::TakeOver(person.id)));
}

/// The listed price of each encounter at hand, where it can be paid and has not been offered.
pub fn recruits(seat: &SeatView, out: &mut Vec<Order>) {
    let board = seat.board;
    let at_hand = board.people.iter().filter(|it| it.is_free() && it.is_in_sight_of(seat.team));
    for ally in at_hand.filter(|it| it.price().is_some()).take(FEW_CHOICES) {
        let mut envoys = check::envoys(seat, ally).take(FEW_CHOICES);
        let Some(offer) = envoys.find_map(|by| board.listed_offer(by, ally)) else { continue };
        let may_succeed = ally.price().is_some_and(Price::is_judged) || board.meets_price(offer);
        if may_succeed && !board.offers.contains(&offer) {
            out.push(Order::Recruit(offer));
        }
    }
}

/// The likely items, gifts, lures and stances of the player's own character.
pub fn extras(seat: &SeatView, out: &mut Vec<Order>) {
    if seat.me().is_active() {
        item_orders(seat, out);
        gold_gifts(seat, out);
        lures(seat, out);
        stances(seat, out);
    }
}

/// Those, and then whatever else these units and their followers might do for free.
pub fn all_extras(seat: &SeatView, units: &[Unit], out: &mut Vec<Order>) {
    let (board, mut likely, mut rest) = (seat.board, Vec::new(), Vec::new());
    extras(seat, &mut likely);
    let people = units.iter().filter_map(|unit| unit.person());
    let holders: BTreeSet<PersonId> = people.flat_map(|id| check::holders(seat, id)).collect();
    for by in holders {
        if rest.len() >= ENOUGH_OFFERS {
            break;
        }
        let items = board.items_of(by).take(FEW_CHOICES).count();
        for to in company(seat, board[by].spot).iter().map(|person| person.id) {
            for slot in 0..items {
                rest.push(Order::Use { by, slot, on: to });
                rest.push(Order::Give { by, to, gold: 0, slot: Some(slot) });
            }
            rest.push(Order::Give { by, to, gold: board[by].gold, slot: None });
        }
    }
    for by in check::lurers(seat).take(FEW_CHOICES) {
        rest.extend(lurable(seat).map(|id| Order::Lure { by, target: Some(id) }));
    }
    rest.extend(board.lures.iter().map(|&(by, _)| Order::Lure { by, target: None }));
    rest.extend(board.offers.iter().copied().map(Order::Retract));
    rest.retain(|order| !likely.contains(order));
    out.extend(likely.into_iter().chain(rest));
}

/// The friends in a place. Of a crowd, the first few and those whom someone plays.
fn company<'a>(seat: &SeatView<'a>, spot: Spot) -> Vec<&'a Person> {
    let all = seat.board.members_at(seat.team, spot).enumerate();
    all.filter(|(nth, it)| *nth < FEW_CHOICES || it.seat.is_some()).map(|(_, it)| it).collect()
}

fn lurable(seat: &SeatView) -> impl Iterator<Item = PersonId> {
    let allies = seat.board.people.iter().filter(|it| it.is_ally_of(seat.team.enemy()));
    allies.map(|it| it.id).take(MAX_CHOICES)
}

fn item_orders(seat: &SeatView, out: &mut Vec<Order>) {
    let (board, me) = (seat.board, seat.me());
    let company = company(seat, me.spot);
    let items = board.carried(&check::holders(seat, me.id));
    for (by, slot, item) in items.into_iter().take(FEW_CHOICES) {
        let would_help = |it: &&Person| {
            let is_needed = if item.heal > 0 { it.stats.wounds() > 0 } else { it.id == me.id };
            is_needed || item.lifts && board.is_cursed(it.id)
        };
        let targets = company.iter().copied().filter(would_help).map(|person| person.id);
        let targets = targets.filter(|on| check::use_item(seat, by, slot, *on).is_ok());
        out.extend(targets.map(|on| Order::Use { by, slot, on }));

        let takers = company.iter().copied().filter(|it| it.seat.is_some() || !item.is_used_up());
        let takers = takers.filter(|to| check::give(seat, by, to.id, 0, Some(slot)).is_ok());
        let give = |to: &Person| Order::Give { by, to: to.id, gold: 0, slot: Some(slot) };
        out.extend(takers.take(MAX_TAKERS).map(give));
    }
}

fn gold_gifts(seat: &SeatView, out: &mut Vec<Order>) {
    let me = seat.me();
    for to in seat.board.members_at(seat.team, me.spot).filter(|it| it.seat.is_some()) {
        let mut sums = vec![1, me.gold / 2, me.gold];
        sums.retain(|gold| check::give(seat, me.id, to.id, *gold, None).is_ok());
        sums.dedup();
        out.extend(sums.into_iter().map(|gold| Order::Give {
            by: me.id,
            to: to.id,
            gold,
            slot: None,
        }));
    }
}

fn lures(seat: &SeatView, out: &mut Vec<Order>) {
    let (board, Some(by)) = (seat.board, check::lurers(seat).next()) else { return };
    let new = lurable(seat).filter(|id| !board.lures.contains(&(by, *id)));
    out.extend(new.map(|id| Order::Lure { by, target: Some(id) }));
}

/// The usual stance, one that never withdraws, and a wary one.
fn stances(seat: &SeatView, out: &mut Vec<Order>) {
    let (me, now) = (seat.me(), &seat.player.stance);
    let wary = (Some(me.stats.max_body() - 1), Some(seat.board.troops_with(me.id) * 3 / 4));
    let mut figures = vec![(None, None), (Some(0), Some(0)), wary];
    figures.dedup();
    for (withdraw_body, withdraw_troops) in figures {
        let stance = Stance { withdraw_body, withdraw_troops, ..now.clone() };
        if stance != *now {
            out.push(Order::Stance(stance));
        }
    }
}

//! `/orders`.

use super::plans;
use crate::rules::seam::Given;
use crate::rules::tsuke::order::Order;
use crate::rules::tsuke::state::{Act, MAX_UNDER_WAY, Phase, Team, Unit};
use crate::rules::tsuke::text;
use crate::rules::tsuke::view::View;
use crate::text::{bold, count};

/// Enough for all the orders of both sides, which come first.
const MAX_LINES: usize = 2 * MAX_UNDER_WAY + 50;

/// A side sees all its own orders, and each player can cancel those that they could give.
pub fn lines(view: &View) -> Vec<Given<Order>> {
    let (board, mut lines) = (&view.board, Vec::new());
    let is_open = board.phase == Phase::Orders;
    let mut add = |unit: Unit, team: Team, text: String, cancel: Option<Order>| {
        let text =
            if view.team().is_some() { text } else { format!("{}: {text}", board.side(team)) };
        let may_cancel = is_open && view.player().is_some_and(|it| board.may_order(it, unit));
        lines.push(Given { text, cancel: if may_cancel { cancel } else { None } });
    };
    for plan in &board.plans {
        add(
            plan.unit,
            plan.team,
            format!("{}.", plans::act(board, plan.team, plan.unit, &plan.act)),
            Some(Order::Cancel(plan.unit)),
        );
    }
    for person in board.people.iter().filter(|person| person.is_active()) {
        let (Some(team), unit) = (person.team, Unit::Person(person.id)) else { continue };
        if let (Some(march), None) = (person.bound, board.plan(team, unit)) {
            let (verb, place) =
                (if march.attack { "to attack" } else { "for" }, text::place(board, person.spot));
            let text = format!(
                "{} is {place}, bound {verb} {}.",
                person.name.full,
                bold(board.town(march.to))
            );
            add(unit, team, text, person.spot.town().map(|_| Order::Plan(unit, Act::Wait)));
        }
        for offer in board.offers.iter().filter(|offer| offer.by == person.id) {
            add(
                unit,
                team,
                format!("{} The GM is to answer.", text::offer(board, *offer)),
                Some(Order::Retract(*offer)),
            );
        }
        for &(by, target) in board.lures.iter().filter(|(by, _)| *by == person.id) {
            let master = board.follows(person).map_or(unit, Unit::Person);
            add(
                master,
                team,
                format!("{} lures {}.", board.name(by), board.name(target)),
                Some(Order::Lure { by, target: None }),
            );
        }
    }
    for contingent in &board.contingents {
        let (Some(march), Some((town, left))) = (contingent.bound, contingent.spot.next_town())
        else {
            continue;
        };
        let unit = Unit::Garrison(town);
        if left > 0 || board.plan(contingent.team, unit).is_none() {
            let text = format!(
                "{} {}, bound for {}.",
                count(contingent.troops, "troop"),
                text::place(board, contingent.spot),
                bold(board.town(march.to))
            );
            add(unit, contingent.team, text, (left == 0).then_some(Order::Plan(unit, Act::Wait)));
        }
    }
    if let rest @ 1.. = lines.len().saturating_sub(MAX_LINES) {
        lines.truncate(MAX_LINES);
        lines.push(Given { text: text::limits::more(rest), cancel: None });
    }
    lines
}

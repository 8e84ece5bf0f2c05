//! Orders in words: receipts, labels, and the list of `/orders`.

mod labels;
mod receipts;
mod warnings;

use super::{answer_text, standing_order};
use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::order::Order;
use crate::rules::rokugan::state::{ArmyId, Court};
use crate::rules::rokugan::view::View;
use crate::rules::seam::{Given, Label, SideId};
use crate::rules::skeleton::{Check, OrderText};

impl OrderText for Rokugan {
    fn receipt(view: &View, order: &Order) -> String {
        receipts::receipt(view, order)
    }

    fn label(view: &View, order: &Order) -> Label {
        labels::label(view, order)
    }

    fn warning(view: &View, order: &Order) -> Option<String> {
        warnings::warning(view, order)
    }

    fn given(view: &View) -> Vec<Given<Order>> {
        let mut given: Vec<_> =
            view.courts.iter().flat_map(|(clan, court)| court_orders(view, *clan, court)).collect();
        let meetings = view.clashes().iter().filter(|seen| seen.fight.is_meeting());
        for fighter in meetings.flat_map(|seen| &seen.fight.seated) {
            let Some(answer) = fighter.answer.map(answer_text) else { continue };
            let army = view.public.land.army_name(fighter.army);
            given.push(Given { text: format!("{army} at its meeting: {answer}"), cancel: None });
        }
        given
    }
}

fn court_orders(view: &View, clan: SideId, court: &Court) -> Vec<Given<Order>> {
    let land = &view.public.land;
    let if_legal = |order| Rokugan::check(view, &order).is_ok().then_some(order);
    let mut given = Vec::new();
    for army in ArmyId::of(clan) {
        let plan = Some(court.plan(army)).filter(|plan| !plan.is_empty());
        let plan = plan.map(|plan| receipts::plan_text(&view.public, plan));
        if let Some(order) = plan.or_else(|| standing_order(view, court, army)) {
            let text = format!("{}: {order}", land.army_name(army));
            given.push(Given { text, cancel: if_legal(Order::Cancel(army)) });
        }
    }
    let name = land.clan_name(clan);
    for sealed in court.sealed.iter().filter(|sealed| sealed.army.is_none()) {
        given.push(Given { text: format!("{name}: \"{}\"", sealed.words), cancel: None });
    }
    for &(at, veto) in &court.answers {
        let verb = if veto { "veto" } else { "allow" };
        let text = format!("{name}: {verb} {}", land.province_name(at));
        given.push(Given { text, cancel: if_legal(Order::Answer { at, veto: None }) });
    }
    given
}

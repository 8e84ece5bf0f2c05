//! An order's verb, piece and target, as a command would take them.

use crate::rules::kit::named::Named;
use crate::rules::seam::{Offer, Target};
use crate::rules::skyrim::order::{Order, OrderVerb, TurnStep};
use crate::rules::skyrim::parse::CLEAR;
use crate::rules::skyrim::state::{Map, Sector, War};
use crate::rules::skyrim::text::{leader_name, unit_name};

pub fn offer_of(war: &War, order: Order) -> Offer<Order> {
    let word = |word: &dyn ToString| Some(Target::Word(word.to_string()));
    let (verb, piece, target) = match &order {
        Order::Play(step) => {
            let (piece, target) = piece_and_target(&war.map, step);
            (verb_of(step), piece, target)
        }
        Order::Queue(step) => {
            let (piece, target) = piece_and_target(&war.map, step);
            (Some(OrderVerb::Queue), piece, target)
        }
        Order::Unqueue(None) => (Some(OrderVerb::Queue), None, word(&CLEAR)),
        Order::Unqueue(Some(_)) => (None, None, None),
        Order::Talent(talent) => (Some(OrderVerb::Talent), None, word(&talent.number())),
        Order::Drop(power) => (Some(OrderVerb::Drop), None, word(power)),
        Order::Choose(power) => (Some(OrderVerb::Choose), None, word(power)),
        Order::Ally { with, .. } => (Some(OrderVerb::Ally), None, word(with)),
        Order::Break(with) => (Some(OrderVerb::Break), None, word(with)),
    };
    Offer { order, verb: verb.map(OrderVerb::name), piece, target }
}

fn verb_of(step: &TurnStep) -> Option<OrderVerb> {
    Some(match step {
        TurnStep::Move { .. } => OrderVerb::Move,
        TurnStep::Attack { .. } | TurnStep::Tunnel(_) => OrderVerb::Attack,
        TurnStep::Castle { .. } => OrderVerb::Castle,
        TurnStep::Meditate { .. } => OrderVerb::Meditate,
        TurnStep::Ultimate { .. } => OrderVerb::Ultimate,
        TurnStep::Ride { .. } => OrderVerb::Ride,
        TurnStep::Power(_) => OrderVerb::Power,
        TurnStep::Capital(_) => OrderVerb::Capital,
        TurnStep::Defend => OrderVerb::Defend,
        TurnStep::Accept | TurnStep::Claim(_) => OrderVerb::Claim,
        TurnStep::Reroll => OrderVerb::Reroll,
        TurnStep::Cancel => OrderVerb::Cancel,
        TurnStep::Pick(_) => return None,
    })
}

/// A power counts as a piece, since it has a target of its own.
fn piece_and_target(map: &Map, step: &TurnStep) -> (Option<String>, Option<Target>) {
    let place = |sectors: &[Sector]| {
        (!sectors.is_empty()).then(|| Target::Place(typed_sectors(map, sectors)))
    };
    match step {
        TurnStep::Move { to, unit } | TurnStep::Attack { target: to, unit } => {
            (unit.map(|unit| unit_name(map, unit)), place(&[*to]))
        }
        TurnStep::Castle { leader } => (leader.map(leader_name), None),
        TurnStep::Meditate { leader, at } => (leader.map(leader_name), place(at.as_slice())),
        TurnStep::Ride { leader, to } => (leader.map(leader_name), place(&[*to])),
        TurnStep::Power(usage) => {
            let enemy = usage.enemy.map(|enemy| Target::Word(enemy.to_string()));
            (Some(usage.power.to_string()), enemy.or_else(|| place(&usage.sectors)))
        }
        TurnStep::Ultimate { sectors } | TurnStep::Claim(sectors) => (None, place(sectors)),
        TurnStep::Capital(to) => (None, place(to.as_slice())),
        TurnStep::Pick(sector) | TurnStep::Tunnel(sector) => (None, place(&[*sector])),
        TurnStep::Defend | TurnStep::Accept | TurnStep::Reroll | TurnStep::Cancel => (None, None),
    }
}

/// Sectors as one option takes them: "B1 A2".
pub fn typed_sectors(map: &Map, sectors: &[Sector]) -> String {
    sectors.iter().map(|sector| map.name(*sector)).collect::<Vec<_>>().join(" ")
}

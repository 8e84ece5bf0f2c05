//! An order's verb, piece and target, as a command would take them.

use crate::rules::kit::fields::NONE;
use crate::rules::kit::named::Named;
use crate::rules::seam::{Offer, Target};
use crate::rules::tsuke::order::{Order, Spawn};
use crate::rules::tsuke::parse::lookup;
use crate::rules::tsuke::state::{Act, Answer, Board, PersonId, TownId, Unit};
use crate::rules::tsuke::view::View;

/// Namesakes are numbered among those that the command chooses from, which have the same team.
fn name(board: &Board, id: PersonId) -> String {
    let mut kin = board.roster(|it| it.is_active() && it.team == board[id].team).into_iter();
    kin.find(|(_, other)| *other == id).map_or_else(|| board.name(id).to_owned(), |(name, _)| name)
}

fn unit_name(board: &Board, unit: Unit) -> String {
    match unit {
        Unit::Person(id) => name(board, id),
        Unit::Garrison(town) => lookup::garrison_name(board, town),
    }
}

fn person(board: &Board, id: PersonId) -> Target {
    Target::Piece(name(board, id))
}

fn place(board: &Board, town: TownId) -> Target {
    Target::Place(board.town(town).to_owned())
}

fn word(word: impl Into<String>) -> Target {
    Target::Word(word.into())
}

pub fn describe(view: &View, order: Order) -> Offer<Order> {
    let (board, offer) = (&view.board, Offer::new(order.clone()));
    let (name, person) = (|id| name(board, id), |id| person(board, id));
    match order {
        Order::Plan(unit, act) => plan(board, offer.piece(unit_name(board, unit)), unit, &act),
        Order::Cancel(unit) | Order::Focus(unit) => offer.piece(unit_name(board, unit)),
        Order::LookFar => offer,
        Order::Stance(_) => offer.verb("stance"),
        Order::Answer(given) => answer(board, offer, &given),
        Order::Class { class, .. } => offer.verb("roll").target(word(class.name())),
        Order::Point(point) => {
            let way = lookup::POINTS.into_iter().find(|(_, way)| *way == point);
            offer.verb("point").target(word(way.map_or(NONE, |(name, _)| name)))
        }
        Order::TakeOver(id) => offer.verb("takeover").target(person(id)),
        Order::Recruit(made) => {
            offer.verb("recruit").piece(name(made.by)).target(person(made.ally))
        }
        Order::Retract(made) => offer.piece(name(made.by)).target(person(made.ally)),
        Order::Lure { by, target: Some(id) } => {
            offer.verb("lure").piece(name(by)).target(person(id))
        }
        Order::Lure { by, target: None } => offer.piece(name(by)),
        Order::Use { by, on, .. } => offer.verb("use").piece(name(by)).target(person(on)),
        Order::Give { by, to, .. } => offer.verb("give").piece(name(by)).target(person(to)),
        Order::Spawn { encounter, at } => {
            offer.verb("spawn").piece(name(encounter)).target(match at {
                Spawn::In(town) => place(board, town),
                Spawn::On(traveller) => person(traveller),
            })
        }
        Order::Invent(_) => offer.verb("invent"),
        Order::Claim { encounter, .. } => offer.verb("claim").target(person(encounter)),
        Order::Judge { offer: made, accept, .. } => offer
            .verb(if accept { "accept" } else { "refuse" })
            .target(word(lookup::offer_name(board, made))),
        Order::Grant { to, .. } => offer.verb("grant").target(person(to)),
        Order::Take { from, .. } => offer.verb("take").target(person(from)),
    }
}

fn plan(board: &Board, offer: Offer<Order>, unit: Unit, act: &Act) -> Offer<Order> {
    match act {
        Act::March { march, .. } => {
            offer.verb(if march.attack { "attack" } else { "move" }).target(place(board, march.to))
        }
        Act::Rest { recall, .. } => match recall.as_slice() {
            [] => offer.verb("rest"),
            [town] => offer.verb("rest").target(place(board, *town)),
            [..] => offer.verb("rest").target(word(lookup::ALL)),
        },
        Act::Duel { target, .. } => offer.verb("duel").target(person(board, *target)),
        Act::Battle => match board.spot_of(unit).town() {
            Some(town) => offer.verb("battle").target(place(board, town)),
            None => offer.verb("battle"),
        },
        Act::Wait => offer.verb("wait"),
    }
}

fn answer(board: &Board, offer: Offer<Order>, answer: &Answer) -> Offer<Order> {
    match answer {
        Answer::FightOn => offer.verb("fight"),
        Answer::Withdraw => offer.verb("withdraw"),
        Answer::Pair(friend, foe) => {
            offer.verb("attack").piece(name(board, *friend)).target(person(board, *foe))
        }
        Answer::Rearguard(guards) => {
            let names: Vec<String> = guards.iter().map(|id| name(board, *id)).collect();
            offer.verb("rearguard").target(Target::Piece(names.join(", ")))
        }
        Answer::RearguardTroops(troops) => offer.verb("rearguard").target(word(troops.to_string())),
    }
}

//! An order's verb, piece and target, as a command would take them.

use std::collections::BTreeMap;

use crate::rules::kit::fields::NONE;
use crate::rules::kit::named::Named;
use crate::rules::seam::{Offer, Target};
use crate::rules::tsuke::order::{Order, Spawn};
use crate::rules::tsuke::parse::lookup;
use crate::rules::tsuke::state::{Act, Answer, Board, PersonId, TownId, Unit, Watcher};

fn place(board: &Board, town: TownId) -> Target {
    Target::Place(board.town(town).to_owned())
}

fn word(word: impl Into<String>) -> Target {
    Target::Word(word.into())
}

pub struct Namer<'a> {
    board: &'a Board,
    names: BTreeMap<PersonId, String>,
}

impl<'a> Namer<'a> {
    /// Namesakes are numbered among those that the command chooses from, which have the same team.
    pub fn new(board: &'a Board) -> Self {
        let kin = |Watcher(team)| board.roster(|it| it.is_active() && it.team == team);
        let names = Watcher::ALL.into_iter().flat_map(kin).map(|(name, id)| (id, name)).collect();
        Self { board, names }
    }

    fn name(&self, id: PersonId) -> String {
        self.names.get(&id).map_or(self.board.name(id), String::as_str).to_owned()
    }

    fn unit_name(&self, unit: Unit) -> String {
        match unit {
            Unit::Person(id) => self.name(id),
            Unit::Garrison(town) => lookup::garrison_name(self.board, town),
        }
    }

    fn person(&self, id: PersonId) -> Target {
        Target::Piece(self.name(id))
    }

    pub fn describe(&self, order: Order) -> Offer<Order> {
        let (board, offer) = (self.board, Offer::new(order.clone()));
        let (name, person) = (|id| self.name(id), |id| self.person(id));
        match order {
            Order::Plan(unit, act) => self.plan(offer.piece(self.unit_name(unit)), unit, &act),
            Order::Cancel(unit) | Order::Focus(unit) => offer.piece(self.unit_name(unit)),
            Order::LookFar => offer,
            Order::Stance(_) => offer.verb("stance"),
            Order::Answer(given) => self.answer(offer, &given),
            Order::Class { class, .. } => {
                offer.verb("roll").target(word(board.setting.class(class)))
            }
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
            Order::Pronouns(chosen) => offer.verb("pronouns").target(word(chosen.name())),
            Order::Talk(it) => offer.verb("talk").piece(name(it.by)).target(person(it.ally)),
            Order::Settle(it) => offer.verb("bargain").piece(name(it.by)).target(person(it.ally)),
            Order::Voice(it) => offer.verb("voice").piece(name(it.ally)).target(person(it.by)),
            Order::Invent(_) => offer.verb("invent"),
            Order::Claim { encounter, .. } => offer.verb("claim").target(person(encounter)),
            Order::Judge { offer: made, accept, .. } => offer
                .verb(if accept { "accept" } else { "refuse" })
                .target(word(lookup::offer_name(board, made))),
            Order::Grant { to, .. } => offer.verb("grant").target(person(to)),
            Order::Take { from, .. } => offer.verb("take").target(person(from)),
        }
    }

    fn plan(&self, offer: Offer<Order>, unit: Unit, act: &Act) -> Offer<Order> {
        let board = self.board;
        match act {
            Act::March { march, .. } => offer
                .verb(if march.attack { "attack" } else { "move" })
                .target(place(board, march.to)),
            Act::Rest { recall, .. } => match recall.as_slice() {
                [] => offer.verb("rest"),
                [town] => offer.verb("rest").target(place(board, *town)),
                [..] => offer.verb("rest").target(word(lookup::ALL)),
            },
            Act::Duel { target, .. } => offer.verb("duel").target(self.person(*target)),
            Act::Battle => match board.spot_of(unit).town() {
                Some(town) => offer.verb("battle").target(place(board, town)),
                None => offer.verb("battle"),
            },
            Act::Wait => offer.verb("wait"),
        }
    }

    fn answer(&self, offer: Offer<Order>, answer: &Answer) -> Offer<Order> {
        match answer {
            Answer::FightOn => offer.verb("fight"),
            Answer::Withdraw => offer.verb("withdraw"),
            Answer::Pair(friend, foe) => {
                offer.verb("attack").piece(self.name(*friend)).target(self.person(*foe))
            }
            Answer::Rearguard(guards) => {
                let names: Vec<String> = guards.iter().map(|id| self.name(*id)).collect();
                offer.verb("rearguard").target(Target::Piece(names.join(", ")))
            }
            Answer::RearguardTroops(troops) => {
                offer.verb("rearguard").target(word(troops.to_string()))
            }
        }
    }
}

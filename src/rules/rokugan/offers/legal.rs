//! The legal orders of each kind. They are made by trying each order against `check`.

use crate::rules::kit::named::Named;
use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::check::{Illegal, court};
use crate::rules::rokugan::order::{Act, Order};
use crate::rules::rokugan::state::{
    Answer, ArmyId, Fight, March, ProvinceId, RESOURCES, Report, Tactic,
};
use crate::rules::rokugan::view::{Daimyo, View};
use crate::rules::skeleton::Check;

/// A list that takes only legal orders.
pub struct LegalOrders<'a> {
    view: &'a View,
    pub orders: Vec<Order>,
}

impl<'a> LegalOrders<'a> {
    pub fn new(view: &'a View) -> Self {
        Self { view, orders: Vec::with_capacity(48) }
    }

    pub fn add(&mut self, candidates: impl IntoIterator<Item = Order>) {
        for order in candidates {
            if Rokugan::check(self.view, &order).is_ok() {
                self.orders.push(order);
            }
        }
    }

    /// Adds an order that the part of `check` for its kind has judged. It is quicker than `add`.
    pub fn add_checked(&mut self, checked: Result<(), Illegal>, order: Order) {
        if checked.is_ok() {
            self.orders.push(order);
        }
    }

    pub fn add_acts(&mut self, army: ArmyId, acts: impl IntoIterator<Item = Act>) {
        self.add(acts.into_iter().map(|act| Order::Fight { army, act }));
    }

    pub fn add_starts(&mut self, army: ArmyId, provinces: impl Iterator<Item = ProvinceId>) {
        self.add(provinces.map(|to| Order::Deploy { army, to, warlord: None, resources: None }));
    }

    /// Every way to share out the Resources, from the one that gives army 1 the most.
    pub fn add_shares(&mut self) {
        for first in (0..=RESOURCES).rev() {
            let rest = RESOURCES - first;
            self.add((0..=rest).rev().map(|second| Order::Share([first, second, rest - second])));
        }
    }

    pub fn add_marches(&mut self, daimyo: &Daimyo, army: ArmyId) {
        let marches = marches(daimyo, army).into_iter();
        self.orders.extend(marches.map(|march| Order::March { army, march }));
    }

    /// Each of a Daimyo's talks, with one more clan in it.
    pub fn add_councils(&mut self, daimyo: &Daimyo) {
        for open in daimyo.court.partners(daimyo.clan) {
            for clan in daimyo.public.active.iter().filter(|clan| !open.has(*clan)) {
                let wider = Order::Council(open.with(clan, true));
                if !self.orders.contains(&wider) {
                    self.add([wider]);
                }
            }
        }
    }

    pub fn add_meeting_answers(&mut self, army: ArmyId) {
        self.add_acts(army, [Answer::Fight, Answer::Truce, Answer::ByStance].map(Act::Meet));
    }

    pub fn add_picks(&mut self, army: ArmyId) {
        self.add_acts(army, Tactic::ALL.iter().copied().map(Act::Pick));
    }

    pub fn add_tactical_attacks(&mut self, army: ArmyId, target: ArmyId) {
        let attack = |tactic: &Tactic| Act::Attack { target, tactic: Some(*tactic) };
        self.add_acts(army, Tactic::ALL.iter().map(attack));
    }

    pub fn add_plain_attacks(&mut self, army: ArmyId, fight: &Fight) {
        self.add_acts(
            army,
            fight.opponents(army).map(|target| Act::Attack { target, tactic: None }),
        );
    }

    /// Reports, in the name of `army`, that any seated army has eliminated any other.
    pub fn add_eliminations(&mut self, army: ArmyId, fight: &Fight) {
        for winner in fight.seats() {
            let report = |loser| Act::Report(Report::elimination(winner, loser));
            self.add_acts(army, fight.opponents(winner).map(report));
        }
    }
}

/// The legal marches of an army on the map, captures first. Off the map, its Return if that is due.
pub fn marches(daimyo: &Daimyo, army: ArmyId) -> Vec<March> {
    let is_legal = |march| court::march(daimyo, army, march).is_ok();
    let Some(at) = daimyo.board.token(army).at else {
        return if is_legal(March::Return) { vec![March::Return] } else { Vec::new() };
    };
    // `check` asks of a destination only that it is one of these, so each need not be tried.
    let ways = daimyo.land.neighbours(at);
    let mut marches = Vec::with_capacity(2 * ways.len() + 2);
    if is_legal(March::Capture { at, then: None }) {
        marches.push(March::Capture { at, then: None });
        marches.extend(ways.iter().map(|to| March::Capture { at, then: Some(*to) }));
    }
    if is_legal(March::Stand) {
        marches.extend(ways.iter().map(|to| March::Move(*to)));
        marches.push(March::Stand);
    }
    marches
}

//! The buttons and menus of a seat: first the army's, and after a tap on a unit, that unit's.

use std::cmp::Reverse;

use super::read::FULL_MOVE;
use crate::rules::medieval::computer::greedy;
use crate::rules::medieval::field::board::Phase;
use crate::rules::medieval::field::deploy::HOME_ROWS;
use crate::rules::medieval::field::formation::{Formation, Shape};
use crate::rules::medieval::field::grid::{Facing, Square, Terrain};
use crate::rules::medieval::field::morale::Factor;
use crate::rules::medieval::field::movement::Survey;
use crate::rules::medieval::field::pieces::{Duty, PersonId, UnitId};
use crate::rules::medieval::order::{Act, Answer, Call, Mark, Order, Standing, Test};
use crate::rules::medieval::play::{PERSONAL_CHECK, ROUT_CHECK};
use crate::rules::medieval::view::View;

/// A drop-down list holds 25.
const MENU: usize = 25;

impl View {
    /// The legal orders to offer, with the buttons turned to `focus`.
    pub fn offers(&self, focus: Option<UnitId>) -> Vec<Order> {
        let (board, Some(side), Some(_)) = (&self.board, self.side, self.seat()) else {
            return Vec::new();
        };
        let focus = focus.filter(|focus| self.own_units().any(|unit| unit == *focus));
        let mut orders = match (board.question, board.phase, focus) {
            (Some(question), ..) => {
                let household = || board[question.who].household();
                let answers =
                    household().rev().map(Answer::Save).chain(household().map(Answer::Again));
                answers.chain([Answer::Accept]).map(Order::Answer).collect()
            }
            (_, Phase::Muster, Some(unit)) => self.deployments(unit),
            (_, Phase::Muster, None) => self.muster(side),
            (_, Phase::Go, Some(unit)) if !board.is_grid() => self.unit_calls(unit),
            (_, Phase::Go, None) if !board.is_grid() => self.army_calls(side),
            (_, Phase::Go, Some(unit)) if board.active == side => self.unit_commands(unit),
            (_, Phase::Go, None) if board.active == side => self.army_commands(side),
            _ => return Vec::new(),
        };
        match focus {
            _ if board.question.is_some() => {}
            Some(_) => orders.push(Order::Focus(None)),
            None => {
                let has_use = board.is_grid() && board.phase == Phase::Muster;
                orders.extend(
                    self.own_units().filter(|_| has_use).map(|unit| Order::Focus(Some(unit))),
                );
                let others =
                    Standing::ALL.iter().filter(|standing| **standing != self.habits.standing);
                orders.extend(
                    others
                        .filter(|_| self.own_persons().next().is_some())
                        .copied()
                        .map(Order::Standing),
                );
            }
        }
        // Commands are legal as they are made, and vetting one means searching the table again.
        orders.retain(|order| matches!(order, Order::Command { .. }) || self.vet(order).is_ok());
        orders
    }

    pub fn own_persons(&self) -> impl Iterator<Item = PersonId> {
        self.seat().into_iter().flat_map(|seat| self.board.played_by(seat))
    }

    fn muster(&self, side: u8) -> Vec<Order> {
        let army = self.board.army(side);
        if army.units.is_empty() {
            return vec![Order::ReadyMade];
        }
        let mut orders = Vec::new();
        for kind in [Terrain::Hill, Terrain::Woods, Terrain::Marsh] {
            for x in [5, 9, 11, 13, 17] {
                let mut squares =
                    [5, 4, 6].into_iter().map(|y| Square { x, y: Square { x, y }.seen_by(side).y });
                let free = squares.find(|at| self.board.may_place_terrain(side, *at).is_ok());
                orders.extend(free.map(|at| Order::Terrain(kind, at)));
            }
        }
        orders.extend((!army.chosen.is_empty()).then_some(Order::ClearTerrain));
        orders
    }

    fn deployments(&self, id: UnitId) -> Vec<Order> {
        let unit = &self.board[id];
        let deploy = |at, formation| Order::Deploy { unit: id, at, facing: unit.facing, formation };
        let mut home: Vec<_> = Square::all()
            .filter(|at| at.seen_by(id.side).y < HOME_ROWS && *at != unit.at)
            .collect();
        // The whole front row, and then the nearest squares behind it.
        home.sort_by_key(|at| {
            (at.seen_by(id.side).y < HOME_ROWS - 1 && at.x != unit.at.x, at.crow(unit.at))
        });
        home.truncate(MENU);
        home.sort_by_key(|at| (at.x, at.y));
        let mut orders: Vec<_> = home.into_iter().map(|at| deploy(at, unit.formation)).collect();
        orders.extend(self.formations(id).map(|formation| deploy(unit.at, formation)));
        orders.extend((!self.board.bears_banner(id)).then_some(Order::Banner(id)));
        orders.extend(self.rides(id));
        orders
    }

    fn formations(&self, id: UnitId) -> impl Iterator<Item = Formation> {
        let unit = &self.board[id];
        let shapes = Shape::ALL
            .iter()
            .filter(|shape| **shape != unit.formation.shape && unit.may_form(**shape).is_ok());
        shapes.map(|shape| Formation::of(*shape, unit.stands))
    }

    fn rides(&self, unit: UnitId) -> impl Iterator<Item = Order> {
        let who = self.board.commander(unit);
        let now = (self.board[who].with, self.board[who].leading);
        let changes = [true, false].into_iter().filter(move |leading| (unit.n, *leading) != now);
        changes.map(move |leading| Order::Ride { who, unit, leading })
    }

    /// Shots, charges and the like, which need no square to be chosen.
    pub fn deeds(&self, id: UnitId) -> impl Iterator<Item = Act> {
        let board = &self.board;
        let shots = board.enemies(id).map(|(foe, _)| Act::Shoot(foe, None));
        let charges = board.enemies(id).map(|(foe, _)| Act::Charge(foe));
        [Act::Reorder]
            .into_iter()
            .chain(shots)
            .chain(charges)
            .chain(board.lure(id).map(|_| Act::Hold))
    }

    /// Those of `acts` that can be ordered: by card, or failing that and if `urgent`, by the best
    /// retainer.
    fn commands(
        &self,
        survey: &Survey,
        unit: UnitId,
        acts: impl Iterator<Item = Act>,
        urgent: bool,
    ) -> Vec<Order> {
        let board = &self.board;
        let runner = board[board.commander(unit)].household().next_back().filter(|_| urgent);
        let means = [Duty::Manoeuvre, Duty::Shoot, Duty::Reorder].map(|duty| {
            [None, runner]
                .into_iter()
                .find(|by| board.may_command(&self.held, unit, duty, *by).is_ok())
        });
        let orders = acts.filter_map(|act| {
            let by = means[act.duty() as usize]?;
            board.may_act(survey, unit, act).is_ok().then_some(Order::Command { unit, act, by })
        });
        orders.collect()
    }

    fn army_commands(&self, side: u8) -> Vec<Order> {
        let (board, survey) = (&self.board, Survey::new(&self.board, side));
        let mut orders: Vec<_> = self
            .own_units()
            .flat_map(|id| self.commands(&survey, id, self.deeds(id), false))
            .collect();
        orders.sort_by_cached_key(|order| Reverse(self.promise(&survey, order)));
        let lines: Vec<Vec<UnitId>> =
            self.own_persons().map(|who| board.line(who).map(|(id, _)| id).collect()).collect();
        orders.extend([
            Order::Volley,
            Order::Advance { units: self.own_units().collect(), squares: FULL_MOVE },
        ]);
        orders.extend(self.own_units().map(|unit| Order::Focus(Some(unit))));
        for units in lines {
            orders.extend(
                [FULL_MOVE, 1].map(|squares| Order::Advance { units: units.clone(), squares }),
            );
        }
        let has_work = self.seat().and_then(|seat| greedy::command(board, &self.held, seat, None));
        orders.extend(has_work.map(|_| Order::Delegate(None)));
        orders.extend(self.redraws());
        orders
    }

    /// In hundredths. A reorder comes first, then good charges, shots, holding back, and poor
    /// charges.
    fn promise(&self, survey: &Survey, order: &Order) -> i32 {
        match *order {
            Order::Command { unit, act: Act::Charge(target), .. } => {
                survey.charge(unit, target).map_or(0, |approach| {
                    let (win, lose) = self.board.melee(unit, target, approach).chances();
                    (100.0 * (win - lose)) as i32
                })
            }
            Order::Command { unit, act: Act::Shoot(target, _), .. } => {
                self.board.volley(unit, target).number.value().max(1)
            }
            Order::Command { act: Act::Reorder, .. } => 100,
            _ => 0,
        }
    }

    fn redraws(&self) -> impl Iterator<Item = Order> {
        self.own_persons()
            .filter_map(|who| Some(Order::Redraw(who, self.board[who].household().next()?)))
    }

    fn unit_commands(&self, id: UnitId) -> Vec<Order> {
        let (board, unit, survey) =
            (&self.board, &self.board[id], Survey::new(&self.board, id.side));
        let mut squares: Vec<Square> = survey.moves(id, unit.pace()).collect();
        // A fast unit has too many squares for a menu: it keeps those along the eight ways, then
        // the forwardmost.
        let is_straight = |at: &Square| unit.at.bearing(unit.at.towards(*at), *at).1 == 0;
        let ahead = |at: &Square| unit.at.bearing(unit.facing, *at);
        let far_behind = |at: &Square| {
            ahead(at).0 <= 0 && at.distance(unit.at) > 1 && at.distance(unit.at) < unit.pace()
        };
        squares.sort_by_key(|at| {
            (!is_straight(at) || far_behind(at), -ahead(at).0, ahead(at).1.abs())
        });
        squares.truncate(MENU);
        squares.sort_by_key(|at| (-ahead(at).0, ahead(at).1.abs(), ahead(at).1));
        let moves = squares.into_iter().map(|at| Act::Move(at, board.facing_after(id, at)));
        let turns = Facing::ALL
            .iter()
            .filter(|facing| **facing != unit.facing)
            .map(|facing| Act::Move(unit.at, *facing));
        let forms = self.formations(id).map(|formation| Act::Form(formation, unit.at));
        let mut orders =
            self.commands(&survey, id, self.deeds(id).chain(moves).chain(turns).chain(forms), true);
        orders.extend(self.rides(id));
        orders
    }

    fn army_calls(&self, side: u8) -> Vec<Order> {
        let camp =
            if self.board.army(side).camp_entered { Mark::CampCleared } else { Mark::CampEntered };
        let mut calls = vec![Call::Draw(1), Call::Side(side, camp)];
        calls.extend(self.board.lull.near.then_some(Call::Side(side, Mark::Apart)));
        for who in self.own_persons() {
            calls.extend([PERSONAL_CHECK, ROUT_CHECK].map(|number| Call::Personal {
                who,
                number,
                captor: None,
            }));
            calls.extend([Mark::Captured, Mark::Freed].map(|mark| Call::Person(who, mark)));
        }
        let units = self.own_units().map(|unit| Order::Focus(Some(unit)));
        units.chain(calls.into_iter().map(Order::Umpire)).chain(self.redraws()).collect()
    }

    fn unit_calls(&self, unit: UnitId) -> Vec<Order> {
        let (board, factors) = (&self.board, self.habits.factors);
        let declared = Duty::ALL.iter().map(|duty| Act::Declare(*duty));
        let mut orders = self.commands(&Survey::new(board, unit.side), unit, declared, true);
        let mut tests = vec![Test::Morale];
        tests.extend(board[unit].is_disordered().then_some(Test::Reorder));
        tests.extend(board.enemies(unit).map(|(foe, _)| Test::Shooting(foe, None)));
        tests.extend(board.enemies(unit).map(|(foe, _)| Test::Melee(foe, None)));
        let mut calls: Vec<_> =
            tests.into_iter().map(|test| Call::Test { test, unit, factors, modifier: 0 }).collect();

        let order = if board[unit].is_disordered() { Mark::Steady } else { Mark::Disordered };
        calls
            .extend([Call::Person(board.commander(unit), Mark::Unbidden), Call::Unit(unit, order)]);
        calls.extend((1..=board[unit].stands).map(|stands| Call::Loss { unit, stands, by: None }));
        calls.push(Call::Unit(unit, Mark::Restored));
        // Who beats a unit matters only if it has a banner to lose (M30).
        let victors = board.enemies(unit).filter(|_| board.bears_banner(unit));
        calls.extend(victors.map(|(foe, _)| Call::Loss {
            unit,
            stands: board[unit].stands,
            by: Some(foe),
        }));
        orders.extend(calls.into_iter().map(Order::Umpire));
        orders.extend(Factor::ALL.iter().copied().map(Order::Toggle));
        orders
    }
}

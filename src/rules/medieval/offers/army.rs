//! The orders of the army's own menu.

use std::cmp::Reverse;

use super::unit;
use crate::rules::kit::named::Named;
use crate::rules::medieval::Medieval;
use crate::rules::medieval::check::{legal, rights};
use crate::rules::medieval::computer::greedy;
use crate::rules::medieval::odds::melee_chances;
use crate::rules::medieval::order::{Action, Call, Mark, Order};
use crate::rules::medieval::state::{
    Answer, Board, FULL_MOVE, Pathfinder, PersonId, Phase, Square, StandingOrder, Terrain, combat,
};
use crate::rules::medieval::view::View;
use crate::rules::seam::SideId;
use crate::rules::skeleton::Check;

/// The army's legal orders. In its menu, the links to its units stand between the two.
#[derive(Default)]
pub struct ArmyOrders {
    pub first: Vec<Order>,
    pub rest: Vec<Order>,
}

pub fn orders(view: &View) -> ArmyOrders {
    let (board, Some(side), Some(_)) = (&view.board, view.side, view.seat()) else {
        return ArmyOrders::default();
    };
    if let Some(question) = board.question {
        return ArmyOrders { first: legal(view, answers(board, question.who)), rest: Vec::new() };
    }
    let mut orders = if board.phase == Phase::Muster {
        ArmyOrders { first: legal(view, muster(view, side)), rest: Vec::new() }
    } else if rights::in_own_grid_go(view).is_ok() {
        commands(view, side)
    } else {
        let calls = calls(view, side).into_iter().map(Order::Umpire);
        ArmyOrders { first: Vec::new(), rest: legal(view, calls.chain(redraws(view))) }
    };
    if view.own_persons().next().is_some() {
        let others = StandingOrder::ALL.iter().filter(|standing| **standing != view.standing);
        orders.rest.extend(legal(view, others.copied().map(Order::Standing)));
    }
    orders
}

/// The legal orders that would crowd a menu: every camp and piece of terrain, and each line's go.
pub fn unusual_orders(view: &View) -> Vec<Order> {
    if view.board.phase != Phase::Muster {
        return legal(view, view.own_persons().map(|who| Order::Delegate(Some(who))));
    }
    let pieces =
        Terrain::ALL.iter().flat_map(|kind| Square::all().map(|at| Order::Terrain(*kind, at)));
    legal(view, Square::all().map(Order::Camp).chain(pieces).chain([Order::ReadyMade]))
}

fn answers(board: &Board, who: PersonId) -> impl Iterator<Item = Order> {
    let saves = board[who].retainers_left().rev().map(Answer::Save);
    let agains = board[who].retainers_left().map(Answer::Again);
    saves.chain(agains).chain([Answer::Accept]).map(Order::Answer)
}

/// The ready-made army, and then a few sound places for each kind of terrain.
fn muster(view: &View, side: SideId) -> Vec<Order> {
    if !view.board.has_army(side) {
        return vec![Order::ReadyMade];
    }
    let mut orders = Vec::new();
    for kind in [Terrain::Hill, Terrain::Woods, Terrain::Marsh] {
        for x in [5, 9, 11, 13, 17] {
            let squares = [5, 4, 6].map(|y| Square { x, y: Square { x, y }.seen_by(side).y });
            let mut pieces = squares.into_iter().map(|at| Order::Terrain(kind, at));
            orders.extend(pieces.find(|order| Medieval::check(view, order).is_ok()));
        }
    }
    if !view.board.army(side).chosen.is_empty() {
        orders.push(Order::ClearTerrain);
    }
    orders
}

fn commands(view: &View, side: SideId) -> ArmyOrders {
    let (board, paths) = (&view.board, Pathfinder::new(&view.board, side));
    let by_card = |id| unit::commands(view, &paths, id, unit::quick_actions(board, id), None);
    let mut first: Vec<_> = view.own_units().flat_map(by_card).collect();
    first.sort_by_cached_key(|order| Reverse(promise(board, &paths, order)));
    let advance_all = Order::Advance { units: view.own_units().collect(), squares: FULL_MOVE };
    first.extend(legal(view, [Order::Volley, advance_all]));
    let advances = view.own_persons().flat_map(|who| {
        let line = || board.line(who).map(|(id, _)| id).collect();
        [FULL_MOVE, 1].map(|squares| Order::Advance { units: line(), squares })
    });
    let next = view.seat().and_then(|seat| greedy::command(board, &view.held, seat, None));
    let delegate = next.map(|_| Order::Delegate(None));
    ArmyOrders {
        first,
        rest: legal(view, delegate.into_iter().chain(advances).chain(redraws(view))),
    }
}

/// How good a command looks, in hundredths. A reorder comes first, and then good charges, shots,
/// holding back, and poor charges.
fn promise(board: &Board, paths: &Pathfinder, order: &Order) -> i32 {
    let Order::Command { unit, action, .. } = *order else { return 0 };
    match action {
        Action::Reorder => 100,
        Action::Charge(target) => paths.charge(unit, target).map_or(0, |approach| {
            let (win, lose) = melee_chances(combat::melee(board, unit, target, approach));
            (100.0 * (win - lose)) as i32
        }),
        Action::Shoot(target, _) => combat::volley(board, unit, target).number.value().max(1),
        Action::Move(..) | Action::Form(..) | Action::Hold | Action::Declare(_) => 0,
    }
}

fn redraws(view: &View) -> impl Iterator<Item = Order> {
    let redraw = |who: PersonId| Some(Order::Redraw(who, view.board[who].retainers_left().next()?));
    view.own_persons().filter_map(redraw)
}

fn calls(view: &View, side: SideId) -> Vec<Call> {
    let camp =
        if view.board.army(side).camp_entered { Mark::CampCleared } else { Mark::CampEntered };
    let mut calls = vec![Call::Draw(1), Call::Side(side, camp)];
    calls.extend(view.board.lull.near.then_some(Call::Side(side, Mark::Apart)));
    for who in view.own_persons() {
        let check = |number| Call::Personal { who, number, captor: None };
        calls.extend(
            [view.board.options.personal_check, view.board.options.rout_check]
                .map(i32::from)
                .map(check),
        );
        calls.extend([Mark::Captured, Mark::Freed].map(|mark| Call::Person(who, mark)));
    }
    calls
}

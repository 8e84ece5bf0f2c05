//! Turn 0: randomizers, buying, and the meeting of the armies (M8 to M12, M24).

use std::sync::Arc;

use super::context::Context;
use super::{cards, deployment, go};
use crate::rules::medieval::event::{Event, Go, GoIncident, Incident};
use crate::rules::medieval::scenario::ready_made;
use crate::rules::medieval::state::{
    ArmyList, Budget, NORTH, Phase, SIDES, SOUTH, enemy_of, randomizer,
};
use crate::rules::seam::{Audience, SideId};

/// Draws each side's total (M9).
pub fn open(cx: &mut Context) {
    cx.game.board.phase = Phase::Muster;
    let (agreed, draws) = (cx.game.board.options.points, cx.game.board.terms(0).randomizers());
    for side in SIDES {
        let cards: Vec<_> =
            (0..draws).filter_map(|_| cards::turn_up(cx, "secret points", side.0.into())).collect();
        let total = agreed
            .saturating_add_signed(cards.iter().map(|card| i32::from(randomizer(*card))).sum());
        cx.game.budgets[side.index()] = Arc::new(Budget { total, cards });
        cx.tell_side(side, || Event::BudgetDrawn(side));
    }
    cx.res.emit(Audience::All, || Event::MusterOpened);
    if cx.game.board.is_grid() {
        cx.res.show_map(Audience::All);
    }
}

pub fn buy(cx: &mut Context, side: SideId, list: ArmyList, notes: &[String]) {
    raise(cx, side, list);
    cx.tell_side(side, || Event::ArmyBought { side, notes: notes.to_vec() });
}

pub fn buy_ready_made(cx: &mut Context, side: SideId) {
    let board = &cx.game.board;
    let terms = board.terms(cx.game.budgets[side.index()].total);
    raise(cx, side, ready_made::army(&board.scenario, side, terms));
    cx.tell_side(side, || Event::ReadyMadeTaken(side));
}

fn raise(cx: &mut Context, side: SideId, list: ArmyList) {
    deployment::raise(&mut cx.game.board, side, list, cx.game.budgets[side.index()].total);
    for (_, own) in &mut cx.game.preferences {
        own.focus = own.focus.filter(|unit| unit.side != side);
    }
}

/// Ends turn 0. A side that has bought nothing gets the ready-made army.
pub fn close(cx: &mut Context) {
    for side in SIDES {
        if !cx.game.board.has_army(side) {
            buy_ready_made(cx, side);
        }
        let board = &mut cx.game.board;
        for (kind, at) in std::mem::take(&mut board.army_mut(side).chosen) {
            at.terrain_squares()
                .for_each(|square| Arc::make_mut(&mut board.land).set(square, kind));
        }
    }
    cx.game.board.turn = 1;
    for side in SIDES {
        cx.res.emit(Audience::All, || Event::ArmyRevealed(side));
    }
    let first = choose_first(cx);
    cx.game.board.first = first;
    let go = Go { turn: 1, side: first };
    cx.tell_side(enemy_of(first), || {
        Event::Notice(go, Incident::Go(GoIncident::ArmiesMet { first }))
    });
    go::begin_turn(cx);
}

/// The side of the higher Warlord goes first, or else a die decides (M24).
fn choose_first(cx: &mut Context) -> SideId {
    let board = &cx.game.board;
    let [south, north] = SIDES.map(|side| board[board.warlord(side)].rank);
    if south != north {
        let side = if north > south { NORTH } else { SOUTH };
        cx.record(Incident::Go(GoIncident::FirstByRank(board.warlord(side))));
        return side;
    }
    let roll = cx.res.roll(20, "first go", 0);
    let side = if roll > 10 { NORTH } else { SOUTH };
    cx.record(Incident::Go(GoIncident::FirstByDie { side, roll }));
    side
}

//! How to play this battle, and a beginner's next step.

use crate::rules::medieval::offers::army;
use crate::rules::medieval::order::{Action, Order};
use crate::rules::medieval::state::{Board, Phase, SIDES};
use crate::rules::medieval::text::orders::labels::{ADVANCE_ALL, FIGHT, PICK, READY_MADE, RECORD};
use crate::rules::medieval::view::View;
use crate::text::{bold, code, count};

pub fn primer(view: &View) -> Vec<String> {
    let share =
        ["a quarter", "a third", "half", "two thirds"][view.board.options.breaks_at as usize];
    let board = &view.board;
    let ([south, north], points) = (SIDES.map(|side| board.side_name(side)), board.options.points);
    let (hits, pick) = (count(board.options.hits_per_stand, "hit"), bold(PICK));
    let mut lines = vec![
        format!(
            "{south} and {north} each raise about {points} points. An army that loses {share} of its \
             points breaks, and a stand falls to {hits}."
        ),
        format!(
            "• {} take the ready-made army or write a list, and tap {}.",
            bold("Muster:"),
            bold("Ready")
        ),
    ];
    let (go, end) = (bold("Your go:"), bold("End turn"));
    if board.is_grid() {
        let (advance, typed) = (bold(ADVANCE_ALL), code("/move to:ahead"));
        lines.extend([
            format!(
                "• {go} each command costs a card's point. {advance}, or {typed}, closes in. Shots and \
                 charges are listed with their odds, and {pick} moves one."
            ),
            format!("• After {end}, melees go on, and knights whom nobody holds back charge."),
            format!("Keep your units side by side, and go for flanks. {} has the computer play your go.", code("/battle")),
        ]);
    } else {
        let scale = String::from(board.options.scale);
        let check = code(match view.own_units().next() {
            Some(id) => format!("/medieval check unit:{}", board.unit_name(id)),
            None => "/medieval check number:12".to_owned(),
        });
        lines.extend([
            format!(
                "• {go} move your {scale} figures. {pick} pays for its command with a card's point, and \
                 {end} passes the go."
            ),
            format!(
                "• {} {pick} rolls its dice and records its losses. Or type a check: {check}.",
                bold("In either go:")
            ),
        ]);
    }
    lines
}

pub fn coach(view: &View) -> Option<String> {
    let (board, side) = (&view.board, view.seat().and(view.side)?);
    if let Some(question) = board.question {
        let stand = bold("Let it stand");
        return view.plays(question.who).then(|| {
            format!("A retainer serves only once. Spend one if much is at stake, or press {stand}.")
        });
    }
    let (ready, end) = (bold("Ready"), bold("End turn"));
    Some(match board.phase {
        Phase::Muster if board.has_army(side) || !view.is_warlord() => {
            format!("Nothing more is needed before the battle. Press {ready}.")
        }
        Phase::Muster => format!("Press {}: it is a sound one.", bold(READY_MADE)),
        Phase::Go if !board.is_grid() => table_tip(view),
        Phase::Go if board.active != side || view.own_persons().next().is_none() => return None,
        Phase::Go if view.open_unit().is_some() => {
            format!(
                "Give this unit a command from the lists, or press {}.",
                bold("Back to the army")
            )
        }
        Phase::Go => grid_tip(board, &army::orders(view).first)
            .unwrap_or_else(|| format!("When you have moved all that you wish to, press {end}.")),
        Phase::Lobby | Phase::Between | Phase::Over => return None,
    })
}

fn table_tip(view: &View) -> String {
    if view.open_unit().is_some() {
        format!("Roll this unit's checks here, and note what it suffers under {}.", bold(RECORD))
    } else {
        format!("Move your figures, and use {} for each that acts or suffers.", bold(PICK))
    }
}

/// `orders` are the army's likeliest, the best first.
fn grid_tip(board: &Board, orders: &[Order]) -> Option<String> {
    orders.iter().find_map(|order| match *order {
        Order::Command { unit, action: Action::Reorder, .. } => Some(format!(
            "{} are disordered, and may rout. Reorder them under {}.",
            board.unit_name(unit),
            bold(FIGHT)
        )),
        Order::Command { action: Action::Charge(_) | Action::Shoot(..), .. } => Some(format!(
            "The enemy is in reach. {} lists your attacks, the best first.",
            bold(FIGHT)
        )),
        Order::Advance { .. } => {
            Some(format!("Press {}: units that go side by side cost one point.", bold(ADVANCE_ALL)))
        }
        _ => None,
    })
}

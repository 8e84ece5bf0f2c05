//! The few lines on a seat's card.

use std::cmp::Reverse;

use crate::rules::kit::named::Named;
use crate::rules::medieval::state::{
    Board, Factor, NORTH, PersonId, Phase, Question, SOUTH, Setback, credit, hand, leadership,
    movement, points,
};
use crate::rules::medieval::text::{unit_line, whose_go};
use crate::rules::medieval::view::View;
use crate::rules::seam::SideId;
use crate::text::{bold, code, count, list};

pub fn lines(view: &View) -> Vec<String> {
    let (board, Some(side)) = (&view.board, view.side) else { return Vec::new() };
    let open = view.open_unit();
    let mut lines = match (board.question, board.phase) {
        (Some(question), _) if view.plays(question.who) => {
            return vec![
                question_line(board, question),
                "A retainer can act, and is then gone.".to_owned(),
            ];
        }
        (_, Phase::Lobby) => return Vec::new(),
        (_, Phase::Muster) => muster_brief(view, side),
        (_, Phase::Over) => return vec![losses_line(board)],
        (_, Phase::Go | Phase::Between) => battle_brief(view, side),
    };
    lines
        .extend(open.map(|id| format!("{}: {}.", bold(board.unit_name(id)), unit_line(board, id))));
    let factors = list(view.menu.factors.iter().map(Factor::name));
    lines.extend((open.is_some() && !factors.is_empty()).then(|| format!("Modifiers: {factors}.")));
    lines
}

fn muster_brief(view: &View, side: SideId) -> Vec<String> {
    let board = &view.board;
    if !board.has_army(side) {
        let (total, verb, status) =
            (bold(view.terms(side).total), code("/medieval army"), bold("Status"));
        return vec![if view.is_warlord() {
            format!(
                "Spend up to {total} points: take the ready-made army, write a list, or attach one \
                 to {verb}. {status} has the troops and their prices."
            )
        } else {
            "Your Warlord is raising the army.".to_owned()
        }];
    }
    let mut lines = Vec::new();
    if board.seats(side).count() > 1 {
        let names = list(view.own_persons().map(|who| board.person_name(who)));
        lines.push(if names.is_empty() {
            "The list has no Leader for you, so you have no line to command.".to_owned()
        } else {
            format!("You play {names}.")
        });
    }
    let step = if board.is_grid() {
        "Your army is deployed. Change what you like, or say that you are ready."
    } else {
        "Your army is bought. Set its figures out, and say that you are ready."
    };
    lines.push(step.to_owned());
    lines
}

fn battle_brief(view: &View, side: SideId) -> Vec<String> {
    let board = &view.board;
    let open = view.open_unit();
    let mut lines = Vec::from_iter(open.is_none().then(|| losses_line(board)));
    if !board.is_grid() && open.is_none() {
        lines.push(
            "Pick a unit to pay for its command, make its check, or record its loss.".to_owned(),
        );
    }
    if board.active != side {
        lines.push(whose_go(board));
        return lines;
    }
    lines.extend(
        (board.turn == 1)
            .then(|| "Each command costs a point of its commander's cards.".to_owned()),
    );
    let persons =
        view.own_persons().filter(|who| open.is_none_or(|unit| board.commander(unit) == *who));
    lines.extend(
        persons.map(|who| format!("{}: {}", bold(board.person_name(who)), points_text(view, who))),
    );
    let units = || view.own_units().filter(|id| open.is_none_or(|unit| unit == *id));
    let spare =
        units().map(|id| (id, credit(&view.held, board, id))).filter(|(_, points)| *points > 0);
    let spare = list(spare.map(|(id, points)| format!("{} {points}", board.unit_name(id))));
    lines.extend((!spare.is_empty()).then(|| format!("Points left for one unit alone: {spare}.")));
    if !board.is_grid() {
        return lines;
    }
    for id in units() {
        let warning = |target| {
            format!(
                "{} will charge {} unless they get a command.",
                board.unit_name(id),
                board.unit_name(target)
            )
        };
        lines.extend(movement::impetuous_target(board, id).map(warning));
    }
    lines
}

/// "cards of 3, 2 and 1 points". Their suits are of no use to a command.
fn points_text(view: &View, who: PersonId) -> String {
    let mut cards: Vec<u8> = hand(&view.held, who).map(points).collect();
    cards.sort_by_key(|points| Reverse(*points));
    match cards.len() {
        0 => "no cards".to_owned(),
        1 => format!("a card of {}", count(list(cards), "point")),
        _ => format!("cards of {} points", list(cards)),
    }
}

pub fn losses_line(board: &Board) -> String {
    let of = |side: SideId| {
        format!(
            "{} {} of {}",
            board.side_name(side),
            bold(board.lost(side)),
            board.army(side).break_point
        )
    };
    format!("Points lost: {}, {}.", of(SOUTH), of(NORTH))
}

pub fn question_line(board: &Board, Question { who, setback }: Question) -> String {
    let name = bold(board.person_name(who));
    match setback {
        Setback::Initiative { roll } => {
            format!(
                "{name} has rolled {roll} for initiative, and needed {}.",
                leadership::initiative(board, who)
            )
        }
        Setback::Peril { number, .. } => {
            format!("{name} has failed a personal check at {number}, and faces a wound card.")
        }
        Setback::Wound { card, captor } => {
            format!(
                "{name} has drawn the wound card {card}: he would be {}.",
                leadership::wound(board, who, card, captor).name()
            )
        }
    }
}

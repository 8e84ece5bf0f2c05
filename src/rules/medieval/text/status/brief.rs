//! The few lines on a seat's card.

use std::cmp::Reverse;

use crate::rules::kit::named::Named;
use crate::rules::medieval::state::{
    Board, Factor, NORTH, PersonId, Phase, Question, SOUTH, Setback, credit, hand, leadership,
    movement, points,
};
use crate::rules::medieval::text::{card_name, unit_line, unit_names, whose_go};
use crate::rules::medieval::view::View;
use crate::rules::seam::SideId;
use crate::text::{bold, code, list, small};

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
    let persons =
        view.own_persons().filter(|who| open.is_none_or(|unit| board.commander(unit) == *who));
    let hands = list(persons.map(|who| hand_text(view, who)));
    lines.extend((!hands.is_empty()).then(|| format!("Card points: {hands}.")));
    let units = || view.own_units().filter(|id| open.is_none_or(|unit| unit == *id));
    let eager =
        units().filter(|id| board.is_grid() && movement::impetuous_target(board, *id).is_some());
    let eager = unit_names(board, eager);
    lines.extend((!eager.is_empty()).then(|| format!("{eager} charge unless held or moved.")));
    let commanded = list(units().filter(|id| board[*id].has_acted()).map(|id| {
        match credit(&view.held, board, id) {
            0 => id.number().to_string(),
            spare => format!("{} ({spare} to spare)", id.number()),
        }
    }));
    lines.extend((!commanded.is_empty()).then(|| small(format!("Units commanded: {commanded}."))));
    lines
}

/// "Edward 3+2+1". The suits are of no use to a command.
fn hand_text(view: &View, who: PersonId) -> String {
    let mut cards: Vec<u8> = hand(&view.held, who).map(points).collect();
    cards.sort_by_key(|points| Reverse(*points));
    let cards: Vec<_> = cards.iter().map(u8::to_string).collect();
    let cards = if cards.is_empty() { "0".to_owned() } else { cards.join("+") };
    format!("{} {}", view.board.person_name(who), bold(cards))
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
                "{name} has drawn a {} as a wound card, and would be {}.",
                card_name(card),
                leadership::wound(board, who, card, captor).name()
            )
        }
    }
}

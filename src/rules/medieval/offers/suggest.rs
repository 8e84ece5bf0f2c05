//! Autocomplete.

use std::collections::BTreeSet;

use super::{describe, unit};
use crate::rules::kit::named::Named;
use crate::rules::kit::suggest::{pieces, targets};
use crate::rules::medieval::Medieval;
use crate::rules::medieval::check::commands::may_command;
use crate::rules::medieval::check::rights;
use crate::rules::medieval::order::{Mark, Order};
use crate::rules::medieval::parse::umpire::CheckKind;
use crate::rules::medieval::parse::{RetainerTask, WAYS, lookup};
use crate::rules::medieval::state::{
    Board, CommandKind, Facing, Factor, PersonId, Retainer, SIDES, Shape, StandingOrder, Terrain,
    UnitId, enemy_of,
};
use crate::rules::medieval::view::View;
use crate::rules::seam::{Command, Offer, SideId};
use crate::rules::skeleton::Check;

/// The names that fit `option`. `offers` is called only where the option names part of an order.
pub fn names(
    view: &View,
    command: &Command,
    option: &str,
    offers: impl Fn() -> Vec<Offer<Order>>,
) -> Vec<String> {
    let (board, verb) = (&view.board, command.verb.as_str());
    let unit = view
        .side
        .zip(command.get("unit"))
        .and_then(|(side, name)| lookup::unit(view, side, name).ok());
    let offers_as = |verbs: &[&str], names: fn(&[Offer<Order>], &str) -> Vec<String>| {
        let mut offers = offers();
        if let Some(id) = unit
            && option != "unit"
        {
            offers.retain(|offer| offer.piece.as_deref() == Some(board.unit_name(id)));
        }
        distinct(verbs.iter().flat_map(|verb| names(&offers, verb)))
    };
    let (friends, enemies) = match view.side {
        Some(side) => (vec![side], vec![enemy_of(side)]),
        None => (SIDES.to_vec(), SIDES.to_vec()),
    };
    let is_muster = board.turn == 0;
    match (verb, option) {
        ("battle", "target") => offers_as(&["battle"], pieces),
        ("advance", "line") => offers_as(&["advance"], pieces),
        ("ride", "unit") => offers_as(&["ride"], targets),
        ("deploy" | "move", "unit") if is_muster => offers_as(&["deploy"], pieces),
        ("deploy", "at") => offers_as(&["deploy"], targets),
        ("move", "to") if is_muster => offers_as(&["deploy"], targets),
        ("camp" | "terrain", "at") => offers_as(&[verb], targets),
        // With real figures every manoeuvre is the same order.
        ("form" | "hold" | "charge", "unit") if !board.is_grid() => offers_as(&["move"], pieces),
        ("attack", "unit") if !board.is_grid() => offers_as(&["shoot", "move"], pieces),
        ("move", "unit") => offers_as(&["move", "advance"], pieces),
        ("attack", "unit") => offers_as(&["shoot", "charge"], pieces),
        ("deploy" | "banner" | "form" | "hold" | "charge" | "shoot" | "rest", "unit") => {
            offers_as(&[verb], pieces)
        }
        ("attack", "target") if board.is_grid() => {
            offers_as(&["shoot", "charge", "attack"], targets)
        }
        ("shoot" | "charge", "target" | "second") if board.is_grid() => offers_as(&[verb], targets),
        ("retainer", "unit") => errands(view),
        ("check" | "loss" | "mark", _) if rights::in_table_go(view).is_err() => {
            words(command, option)
        }
        ("check", "unit") | ("mark", "piece") => {
            [units(board, &friends), persons(board, &friends)].concat()
        }
        (_, "unit") => units(board, &friends),
        (_, "target" | "second" | "by") => units(board, &enemies),
        (_, "near") => distinct([units(board, &friends), units(board, &enemies)].concat()),
        (_, "to") if board.is_grid() && !is_muster => {
            let squares = unit.into_iter().flat_map(|id| unit::destinations(view, id));
            let ways = WAYS.map(str::to_owned).into_iter().chain(squares.map(|at| at.to_string()));
            ways.chain(units(board, &enemies))
                .chain(Facing::ALL.iter().copied().map(describe::turn_to))
                .collect()
        }
        _ => words(command, option),
    }
}

/// The fixed words of an option that names no piece.
fn words(command: &Command, option: &str) -> Vec<String> {
    match option {
        "formation" => Shape::names(|_| true),
        "kind" => Terrain::names(|kind| kind != Terrain::Open),
        "task" => RetainerTask::names(|_| true),
        "send" => Retainer::names(|_| true),
        "order" => StandingOrder::names(|_| true),
        "of" if command.verb == "check" => CheckKind::names(|_| true),
        "as" => Mark::names(|_| true),
        "with" => {
            let typed = command.get("with").and_then(|with| with.rsplit_once(','));
            let before = typed.map(|(before, _)| format!("{before}, ")).unwrap_or_default();
            Factor::ALL.iter().map(|factor| before.clone() + factor.name()).collect()
        }
        _ => Vec::new(),
    }
}

/// The units that a retainer could bring a command to, and the personalities who could redraw.
fn errands(view: &View) -> Vec<String> {
    let board = &view.board;
    let can_be_reached = |&id: &UnitId| {
        let may = |by, kind| may_command(board, &view.held, id, kind, Some(by)).is_ok();
        let by_any = |by| CommandKind::ALL.iter().any(|kind| may(by, *kind));
        rights::in_go(view).is_ok() && board.best_retainer(id).is_some_and(by_any)
    };
    let can_redraw = |&who: &PersonId| {
        let mut redraws = board[who].retainers_left().map(|by| Order::Redraw(who, by));
        redraws.any(|order| Medieval::check(view, &order).is_ok())
    };
    let units = view.own_units().filter(can_be_reached).map(|id| board.unit_name(id));
    let persons = view.own_persons().filter(can_redraw).map(|who| board.person_name(who));
    units.chain(persons).map(str::to_owned).collect()
}

fn units(board: &Board, sides: &[SideId]) -> Vec<String> {
    let units = sides.iter().flat_map(|side| board.units(*side));
    units.map(|(id, _)| board.unit_name(id).to_owned()).collect()
}

fn persons(board: &Board, sides: &[SideId]) -> Vec<String> {
    let persons = sides.iter().flat_map(|side| board.persons(*side));
    persons.map(|(who, _)| board.person_name(who).to_owned()).collect()
}

fn distinct(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut seen = BTreeSet::new();
    names.into_iter().filter(|name| seen.insert(name.clone())).collect()
}

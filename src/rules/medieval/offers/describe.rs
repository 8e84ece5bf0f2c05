//! An order's verb, piece and target, as a command would take them.

use crate::rules::kit::named::Named;
use crate::rules::medieval::order::{Action, Call, Order, UnitCheck};
use crate::rules::medieval::parse::RetainerTask;
use crate::rules::medieval::parse::umpire::CheckKind;
use crate::rules::medieval::state::{Answer, Board, CommandKind, Facing, Square, UnitId};
use crate::rules::seam::{Offer, Target};

pub fn offer(board: &Board, order: Order) -> Offer<Order> {
    let (verb, piece, target) = parts(board, &order);
    Offer { order, verb, piece: piece.map(str::to_owned), target }
}

type Parts<'a> = (Option<&'static str>, Option<&'a str>, Option<Target>);

fn place(at: Square) -> Option<Target> {
    Some(Target::Place(at.to_string()))
}

fn word(word: &str) -> Option<Target> {
    Some(Target::Word(word.to_owned()))
}

fn unit_target(board: &Board, id: UnitId) -> Option<Target> {
    Some(Target::Piece(board.unit_name(id).to_owned()))
}

/// What `to:` takes to turn a unit where it stands.
pub fn turn_to(facing: Facing) -> String {
    format!("face {}", facing.name())
}

fn parts<'a>(board: &'a Board, order: &Order) -> Parts<'a> {
    let (unit_name, person_name) = (|id| Some(board.unit_name(id)), |who| board.person_name(who));
    let (verb, piece, target) = match *order {
        Order::Buy(..) => ("army", None, None),
        Order::ReadyMade => ("ready-made", None, None),
        Order::Deploy { unit, formation, .. } if formation != board[unit].formation => {
            ("form", unit_name(unit), word(formation.shape.name()))
        }
        Order::Deploy { unit, at, .. } => ("deploy", unit_name(unit), place(at)),
        Order::Banner(unit) => ("banner", unit_name(unit), None),
        Order::Camp(corner) => ("camp", None, place(corner)),
        Order::Terrain(_, at) => ("terrain", None, place(at)),
        Order::ClearTerrain => ("terrain", None, None),
        Order::Command { unit, action, by } => {
            let (verb, target) = action_parts(board, unit, action);
            (by.map_or(verb, |_| "retainer"), unit_name(unit), target)
        }
        Order::Advance { ref units, .. } => {
            let mut commanders = units.iter().map(|id| board.commander(*id));
            let only = commanders.next().filter(|first| commanders.all(|who| who == *first));
            ("advance", only.map(person_name), None)
        }
        Order::Volley => ("attack", None, word("all")),
        Order::Ride { who, unit, .. } => ("ride", Some(person_name(who)), unit_target(board, unit)),
        Order::Delegate(line) => ("battle", line.map(person_name), None),
        Order::Redraw(who, _) => {
            ("retainer", Some(person_name(who)), word(RetainerTask::Redraw.name()))
        }
        Order::Standing(standing) => ("standing", None, word(standing.name())),
        Order::Answer(answer) => {
            let task = match answer {
                Answer::Accept => RetainerTask::Nothing,
                Answer::Save(_) => RetainerTask::Save,
                Answer::Again(_) => RetainerTask::Again,
            };
            (
                "retainer",
                board.question.map(|question| person_name(question.who)),
                word(task.name()),
            )
        }
        Order::Umpire(call) => call_parts(board, call),
        Order::Focus(_) | Order::Toggle(_) => return (None, None, None),
    };
    (Some(verb), piece, target)
}

fn action_parts(board: &Board, id: UnitId, action: Action) -> (&'static str, Option<Target>) {
    match action {
        Action::Move(to, facing) if to == board[id].at => ("move", word(&turn_to(facing))),
        Action::Move(to, _) => ("move", place(to)),
        Action::Form(formation, _) => ("form", word(formation.shape.name())),
        Action::Hold => ("hold", None),
        Action::Charge(target) => ("charge", unit_target(board, target)),
        Action::Shoot(target, _) => ("shoot", unit_target(board, target)),
        Action::Reorder | Action::Declare(CommandKind::Reorder) => ("rest", None),
        Action::Declare(CommandKind::Manoeuvre) => ("move", None),
        Action::Declare(CommandKind::Shoot) => ("shoot", None),
    }
}

fn call_parts(board: &Board, call: Call) -> (&'static str, Option<&str>, Option<Target>) {
    let enemy = |foe: Option<UnitId>| foe.and_then(|foe| unit_target(board, foe));
    match call {
        Call::Check { .. } => ("check", None, None),
        Call::Test { test, unit, .. } => {
            let target = match test {
                UnitCheck::Morale => word(CheckKind::Morale.name()),
                UnitCheck::Reorder => word(CheckKind::Reorder.name()),
                UnitCheck::Shooting(foe, _) | UnitCheck::Melee(foe, _) => unit_target(board, foe),
            };
            ("check", Some(board.unit_name(unit)), target)
        }
        Call::Personal { who, captor, .. } => {
            ("check", Some(board.person_name(who)), enemy(captor))
        }
        Call::Draw(_) => ("draw", None, None),
        Call::Loss { unit, by, .. } => ("loss", Some(board.unit_name(unit)), enemy(by)),
        Call::Unit(unit, mark) => ("mark", Some(board.unit_name(unit)), word(mark.name())),
        Call::Person(who, mark) => ("mark", Some(board.person_name(who)), word(mark.name())),
        Call::Side(side, mark) => ("mark", Some(board.side_name(side)), word(mark.name())),
        Call::Measure(_) => ("measure", None, None),
    }
}

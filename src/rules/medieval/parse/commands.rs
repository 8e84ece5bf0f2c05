//! Reading a command to a unit, whether a card pays for it or a retainer carries it.

use super::lookup;
use crate::rules::kit::named::{Named, named};
use crate::rules::medieval::check::commands::command as check_command;
use crate::rules::medieval::check::rights;
use crate::rules::medieval::order::{Action, Order};
use crate::rules::medieval::state::{
    Answer, CommandKind, FULL_MOVE, Facing, Formation, Pathfinder, PersonId, Restriction, Retainer,
    Shape, Square, UnitId, movement,
};
use crate::rules::medieval::text::refusals::{self, explained};
use crate::rules::medieval::view::View;
use crate::rules::seam::{Command, Refusal, SideId};
use crate::text::names::{fold, same};

const AHEAD: [&str; 4] = ["ahead", "forward", "forwards", "advance"];
/// Ways to go that autocomplete shows.
pub const WAYS: [&str; 3] = ["ahead", "ahead 1", "back"];

#[derive(Clone, Copy, PartialEq)]
pub enum UnitVerb {
    Move,
    Form,
    Hold,
    /// Shoot if it can, or else charge.
    Attack,
    Charge,
    Shoot,
    Reorder,
}

named! {
    /// What a retainer is sent to do (M17).
    pub enum RetainerTask("task") {
        Move = ["move", "manoeuvre"],
        Charge = ["charge"],
        Shoot = ["shoot"],
        Reorder = ["reorder", "rally", "rest"],
        Hold = ["hold"],
        Redraw = ["redraw", "card"],
        Save = ["save"],
        Again = ["again", "reroll"],
        Nothing = ["nothing", "accept"],
    }
}

/// A command that a card pays for: to one unit, or to many by `target:all` or `to:ahead`.
pub fn order(
    view: &View,
    side: SideId,
    verb: UnitVerb,
    command: &Command,
) -> Result<Order, Refusal> {
    let name = command.get("unit");
    let is_at_all = command.get("target").is_some_and(|target| same(target, "all"));
    if matches!(verb, UnitVerb::Attack | UnitVerb::Shoot) && name.is_none() && is_at_all {
        return Ok(Order::Volley);
    }
    explained(view, rights::in_go(view))?;
    let is_line =
        |name| lookup::unit(view, side, name).is_err() && lookup::person(view, side, name).is_ok();
    if verb == UnitVerb::Move
        && view.board.is_grid()
        && let Some((way, squares)) = command.get("to").map(split_distance)
        && AHEAD.contains(&way.as_str())
        && name.is_none_or(is_line)
    {
        return advance(view, side, name, squares);
    }
    let unit = match name {
        Some(name) => lookup::unit(view, side, name)?,
        None => only_able(view, side, verb, command)?,
    };
    Ok(Order::Command { unit, action: action(view, unit, verb, command)?, by: None })
}

/// The one unit that could obey a command that names none.
fn only_able(
    view: &View,
    side: SideId,
    verb: UnitVerb,
    command: &Command,
) -> Result<UnitId, Refusal> {
    explained(view, rights::in_own_go(view))?;
    lookup::optional_enemy(view, side, command.get("target"))?;
    let can_obey = |&id: &UnitId| {
        action(view, id, verb, command)
            .is_ok_and(|action| check_command(view, id, action, None).is_ok())
    };
    let able: Vec<UnitId> = view.own_units().filter(can_obey).collect();
    match able[..] {
        [] => Err(refusals::no_unit_can()),
        [only] => Ok(only),
        [_, _, ..] => Err(refusals::which_unit(&view.board, &able)),
    }
}

pub fn advance(
    view: &View,
    side: SideId,
    line: Option<&str>,
    squares: Option<u32>,
) -> Result<Order, Refusal> {
    let units = match line {
        Some(name) => {
            view.board.line(lookup::person(view, side, name)?).map(|(id, _)| id).collect()
        }
        None => view.own_units().collect(),
    };
    let squares = squares.map_or(FULL_MOVE, |squares| squares.min(FULL_MOVE.into()) as u8);
    Ok(Order::Advance { units, squares })
}

/// Unless one is named, the best retainer goes where a roll is needed, and the least where none is.
pub fn retainer(view: &View, side: SideId, command: &Command) -> Result<Order, Refusal> {
    let board = &view.board;
    let task = RetainerTask::parse(command.need("task")?)?;
    let named = command.get("send").map(Retainer::parse).transpose()?;
    let or_named = |who, usual| named.or(usual).ok_or_else(|| refusals::no_retainer(board, who));
    let best = |who: PersonId| or_named(who, board[who].retainers_left().next_back());
    let least = |who: PersonId| or_named(who, board[who].retainers_left().next());
    let asked = || explained(view, rights::own_question(view)).map(|question| question.who);
    let carry = |verb| {
        explained(view, rights::in_go(view))?;
        let unit = lookup::unit(view, side, command.need("unit")?)?;
        let by = Some(best(board.commander(unit))?);
        Ok(Order::Command { unit, action: action(view, unit, verb, command)?, by })
    };
    match task {
        RetainerTask::Move => carry(UnitVerb::Move),
        RetainerTask::Charge => carry(UnitVerb::Charge),
        RetainerTask::Shoot => carry(UnitVerb::Shoot),
        RetainerTask::Reorder => carry(UnitVerb::Reorder),
        RetainerTask::Hold => carry(UnitVerb::Hold),
        RetainerTask::Redraw => {
            let who = match (command.get("unit"), view.own_persons().next()) {
                (None, Some(first)) => first,
                _ => lookup::person(view, side, command.need("unit")?)?,
            };
            Ok(Order::Redraw(who, least(who)?))
        }
        RetainerTask::Save => Ok(Order::Answer(Answer::Save(best(asked()?)?))),
        RetainerTask::Again => Ok(Order::Answer(Answer::Again(least(asked()?)?))),
        RetainerTask::Nothing => Ok(Order::Answer(Answer::Accept)),
    }
}

fn action(view: &View, id: UnitId, verb: UnitVerb, command: &Command) -> Result<Action, Refusal> {
    let (board, unit) = (&view.board, &view.board[id]);
    let target = || lookup::enemy(view, id.side, command.need("target")?);
    let can_shoot = unit.shoots() && !(board.is_grid() && board.is_engaged(id));
    let verb = if verb == UnitVerb::Attack && can_shoot { UnitVerb::Shoot } else { verb };
    Ok(match verb {
        UnitVerb::Reorder if !board.is_grid() => Action::Declare(CommandKind::Reorder),
        UnitVerb::Shoot if !board.is_grid() => Action::Declare(CommandKind::Shoot),
        _ if !board.is_grid() => Action::Declare(CommandKind::Manoeuvre),
        UnitVerb::Move => movement(view, id, command.need("to")?)?,
        UnitVerb::Form => {
            let to = command.get("to").map(|to| lookup::square("to", to)).transpose()?;
            Action::Form(formation(view, id, command)?, to.unwrap_or(unit.at))
        }
        UnitVerb::Hold => Action::Hold,
        UnitVerb::Attack | UnitVerb::Charge => Action::Charge(target()?),
        UnitVerb::Shoot => {
            let first = target()?;
            let second = lookup::optional_enemy(view, id.side, command.get("second"))?;
            Action::Shoot(first, second.filter(|second| *second != first))
        }
        UnitVerb::Reorder => Action::Reorder,
    })
}

pub fn formation(view: &View, id: UnitId, command: &Command) -> Result<Formation, Refusal> {
    let (stands, shape) = (view.board[id].stands, Shape::parse(command.need("formation")?)?);
    match command.number("ranks")? {
        Some(ranks) if shape == Shape::Line => Formation::line(stands, ranks)
            .ok_or_else(|| refusals::restricted(&view.board, id, Restriction::UnsoundFormation)),
        Some(_) | None => Ok(Formation::of(shape, stands)),
    }
}

/// Reads a square, a way to go with or without a distance, or an enemy to go towards; and then
/// perhaps a facing.
fn movement(view: &View, id: UnitId, typed: &str) -> Result<Action, Refusal> {
    let (board, unit) = (&view.board, &view.board[id]);
    let (place, facing) = split_facing(typed)?;
    let (way, squares) = split_distance(&place);
    let paths = Pathfinder::new(board, id.side);
    let to = if place.is_empty() {
        Some(unit.at)
    } else if let Some(to) = Square::parse(&place) {
        Some(to)
    } else if let Some(heading) = heading(unit.facing, &way) {
        paths.farthest(id, heading, squares.unwrap_or(u32::MAX))
    } else {
        let goal =
            lookup::enemy(view, id.side, &place).map_err(|_| refusals::not_a_destination(typed))?;
        paths.nearest(id, board[goal].at)
    };
    let to = to.ok_or_else(|| refusals::restricted(board, id, Restriction::Blocked))?;
    Ok(Action::Move(to, facing.unwrap_or_else(|| movement::facing_after(board, id, to))))
}

/// The way that a word points, for a unit with this facing.
fn heading(facing: Facing, way: &str) -> Option<Facing> {
    match way {
        ahead if AHEAD.contains(&ahead) => Some(facing),
        "right" => Some(facing.turned(2)),
        "back" => Some(facing.turned(4)),
        "left" => Some(facing.turned(6)),
        compass => Facing::parse(compass).ok(),
    }
}

/// Takes apart "F5 facing north-east", "F5 NE" and "face west".
pub fn split_facing(typed: &str) -> Result<(String, Option<Facing>), Refusal> {
    let words = fold(typed);
    let padded = format!(" {words}");
    let said = [" facing ", " face ", " turn "].iter().find_map(|word| padded.split_once(word));
    match said.or(words.split_once(' ').filter(|(place, _)| Square::parse(place).is_some())) {
        Some((place, facing)) => Ok((place.trim().to_owned(), Some(Facing::parse(facing)?))),
        None => Ok((words, None)),
    }
}

/// Takes apart "ahead 1" and "2 north".
fn split_distance(typed: &str) -> (String, Option<u32>) {
    let words = fold(typed);
    let way: Vec<&str> = words.split(' ').filter(|word| word.parse::<u32>().is_err()).collect();
    (way.join(" "), words.split(' ').find_map(|word| word.parse().ok()))
}

//! The fields of a unit.

use super::values::{commander_named, in_battle, small_number, square_on_grid};
use crate::rules::kit::fields::{Field, Fields, Typed, or_none};
use crate::rules::kit::named::Named;
use crate::rules::medieval::Medieval;
use crate::rules::medieval::check::muster::may_deploy;
use crate::rules::medieval::event::Event;
use crate::rules::medieval::play::{Context, casualties};
use crate::rules::medieval::state::{Facing, Formation, Shape, Status, UnitId};
use crate::rules::medieval::text::refusals;
use crate::rules::seam::Refusal;
use crate::rules::skeleton::Resolution;

pub static UNIT: Fields<Medieval, UnitId, 8> = Fields::new([
    Field::new("at", position, set_position),
    Field::new("stands", |game, id| game.board[id].stands.to_string(), set_stands),
    Field::new(
        "morale",
        |game, id| game.board[id].morale.to_string(),
        |game, id, typed, _| {
            game.board[id].morale = small_number(typed, 1..=30)?;
            Ok(())
        },
    ),
    Field::new("formation", |game, id| game.board[id].formation.shape.name().into(), set_formation),
    Field::new(
        "status",
        |game, id| game.board[id].status.name().into(),
        |game, id, typed, res| set_status(game, id, Status::parse(typed.text)?, res),
    ),
    Field::new(
        "facing",
        |game, id| game.board[id].facing.name().into(),
        |game, id, typed, _| {
            game.board[id].facing = Facing::parse(typed.text)?;
            Ok(())
        },
    ),
    Field::new(
        "hits",
        |game, id| game.board[id].hits.to_string(),
        |game, id, typed, _| {
            game.board[id].hits = small_number(typed, 0..=game.board.options.hits_per_stand - 1)?;
            Ok(())
        },
    ),
    Field::new(
        "commander",
        |game, id| game.board.person_name(game.board.commander(id)).into(),
        |game, id, typed, _| {
            game.board[id].commander = commander_named(&game.board, id.side, typed)?;
            Ok(())
        },
    ),
]);

fn position(Medieval { board, .. }: &Medieval, id: UnitId) -> String {
    or_none((board.is_grid() && board[id].is_on_table()).then(|| board[id].at))
}

fn set_position(
    game: &mut Medieval,
    id: UnitId,
    typed: Typed,
    _res: &mut Resolution<Event>,
) -> Result<(), Refusal> {
    let board = &mut game.board;
    let at = square_on_grid(board, typed)?;
    if board.turn == 0 {
        may_deploy(board, id, at).map_err(|why| refusals::restricted(board, id, why))?;
    }
    if let Some(other) = board.unit_at(at).filter(|other| *other != id) {
        return Err(refusals::square_taken(board, other));
    }
    board[id].at = at;
    Ok(())
}

fn set_stands(
    game: &mut Medieval,
    id: UnitId,
    typed: Typed,
    res: &mut Resolution<Event>,
) -> Result<(), Refusal> {
    let stands = small_number(typed, 0..=12)?;
    if stands == 0 {
        return set_status(game, id, Status::Destroyed, res);
    }
    if !game.board[id].is_on_table() {
        set_status(game, id, Status::Steady, res)?;
    }
    let unit = &mut game.board[id];
    (unit.stands, unit.bought) = (stands, unit.bought.max(stands));
    if unit.formation.width < stands.min(2) {
        unit.formation = Formation::of(unit.formation.shape, stands);
    }
    Ok(())
}

fn set_formation(
    game: &mut Medieval,
    id: UnitId,
    typed: Typed,
    _res: &mut Resolution<Event>,
) -> Result<(), Refusal> {
    let (board, shape) = (&mut game.board, Shape::parse(typed.text)?);
    board[id].may_form(shape).map_err(|why| refusals::restricted(board, id, why))?;
    board[id].formation = Formation::of(shape, board[id].stands);
    Ok(())
}

/// Takes a unit off the table, or puts it back with at least one stand.
fn set_status(
    game: &mut Medieval,
    id: UnitId,
    status: Status,
    res: &mut Resolution<Event>,
) -> Result<(), Refusal> {
    if !matches!(status, Status::Steady | Status::Disordered) {
        in_battle(game)?;
        casualties::remove(&mut Context::new(game, res), id, status, None);
        return Ok(());
    }
    let board = &mut game.board;
    if !board[id].is_on_table() && board.is_grid() && board.unit_at(board[id].at).is_some() {
        return Err(refusals::last_square_taken());
    }
    (board[id].status, board[id].stands) = (status, board[id].stands.max(1));
    Ok(())
}

//! The drawn table.

mod counter;
mod frame;
mod ground;
mod roster;

use self::frame::Frame;
use super::Medieval;
use super::state::{Board, CommandKind, Pathfinder, Phase, SIDES, SOUTH, Square, THREAT, UnitId};
use super::text::{livery, map as captions, turn_title};
use super::view::View;
use crate::rules::kit::canvas::{self, Arrow, Canvas, Icon, Key, Lettering, Pen, Rect, colour};
use crate::rules::seam::{Drawing, Refusal, Viewer};
use crate::rules::skeleton::Draw;
use crate::text::names;

const SHOT: Arrow = Arrow::new(colour::INK).dashed();

impl Draw for Medieval {
    fn map(view: &View, near: Option<&str>) -> Result<Drawing, Refusal> {
        if view.board.is_grid() {
            Ok(table(view, frame(view, near)?))
        } else {
            Ok(rosters_alone(&view.board))
        }
    }
}

/// With real figures the bot keeps no squares.
fn rosters_alone(board: &Board) -> Drawing {
    let (half, height) = (canvas::WIDTH / 2.0, roster::height(board));
    let mut map = Canvas::new(&board.scenario.name, &turn_title(board), height);
    for side in SIDES {
        roster::draw(&mut map, board, side, Rect::new(half * f64::from(side.0), 0.0, half, height));
    }
    map.finish(&captions::caption(board))
}

fn table(view: &View, frame: Frame) -> Drawing {
    let board = &view.board;
    let mut map = Canvas::new(&board.scenario.name, &turn_title(board), frame.height());
    ground::draw(&mut map, board, frame);
    map.key(Key::Icon(Icon::Crown, colour::GOLD), captions::KEY_PERSONALITY);
    map.key(Key::Icon(Icon::Banner, colour::WHITE), captions::KEY_BANNER);
    map.key(Key::Icon(Icon::Burst, counter::DISORDER), captions::KEY_DISORDERED);
    map.key(Key::Arrow(Arrow::new(colour::FADED)), captions::KEY_MOVED);
    map.key(Key::Arrow(SHOT), captions::KEY_SHOT);
    match view.open_unit() {
        Some(id) => choices(&mut map, board, id, frame),
        None => trails(&mut map, board, frame),
    }
    for (id, unit) in board.units_on_table().filter(|(_, unit)| frame.shows(unit.at)) {
        counter::draw(&mut map, board, id, frame.centre(unit.at), frame.side());
    }
    map.note(captions::COUNTER_NOTE);
    for side in SIDES {
        roster::draw(&mut map, board, side, frame.roster(side));
    }
    map.finish(&captions::caption(board))
}

/// The GM's pictures are all of the whole table, so that they can be shown one after another.
fn frame(view: &View, near: Option<&str>) -> Result<Frame, Refusal> {
    let (board, rosters) = (&view.board, roster::height(&view.board));
    let mut squares: Vec<Square> = board.units_on_table().map(|(_, unit)| unit.at).collect();
    match (near, view.open_unit()) {
        (Some(all), _) if names::same(all, "all") => return Ok(Frame::whole(rosters)),
        (Some(typed), _) => {
            let named = || {
                names::find(
                    captions::UNIT_OR_SQUARE,
                    typed,
                    board.units_on_table().map(|(id, at)| (board.unit_name(id), at.at)),
                )
            };
            squares = vec![Square::parse(typed).map_or_else(named, Ok)?];
        }
        _ if view.viewer == Viewer::Gm || squares.is_empty() => return Ok(Frame::whole(rosters)),
        (_, Some(_)) if board.turn == 0 => return Ok(Frame::whole(rosters)),
        // Where its Warlord is offered ground.
        _ if board.turn == 0 => {
            squares.extend(
                [(5, 6), (18, 6)].map(|(x, y)| Square { x, y }.seen_by(view.side.unwrap_or(SOUTH))),
            );
        }
        (_, Some(id)) => {
            squares.retain(|at| {
                at.distance(board[id].at) <= THREAT.max(board[id].pace() + 1).max(board[id].range())
            });
            squares.extend(reach(board, id));
        }
        _ => {}
    }
    Ok(Frame::around(&squares, rosters))
}

fn reach(board: &Board, id: UnitId) -> Vec<Square> {
    let may_move = board.phase == Phase::Go
        && board.active == id.side
        && !board[id].has_done(CommandKind::Manoeuvre);
    if may_move {
        Pathfinder::new(board, id.side).moves(id, board[id].pace()).collect()
    } else {
        Vec::new()
    }
}

/// Rings the unit whose menu is open, and names the squares that it can reach.
fn choices(map: &mut Canvas, board: &Board, id: UnitId, frame: Frame) {
    let side = frame.side();
    for at in reach(board, id).into_iter().filter(|at| frame.shows(*at)) {
        map.rounded(
            frame.cell(at).inset(side * 0.06),
            side * 0.14,
            Pen::fill(colour::WHITE).opacity(0.75),
        );
        map.text(
            frame.centre(at),
            &at.to_string(),
            Lettering::new(side * 0.4).bold().within(side * 0.82),
        );
    }
    if frame.shows(board[id].at) {
        map.circle(
            frame.centre(board[id].at),
            side * 0.7,
            Pen::fill(colour::GOLD).edge(colour::INK, 4.0),
        );
    }
}

/// What each side did in its latest go.
fn trails(map: &mut Canvas, board: &Board, frame: Frame) {
    let side = frame.side();
    for (id, unit) in board.units_on_table().filter(|(_, unit)| frame.shows(unit.at)) {
        let shown = |square: Option<Square>| {
            square.filter(|at| frame.shows(*at)).map(|at| frame.centre(at))
        };
        let at = frame.centre(unit.at);
        if let Some(from) = shown(unit.trail.from) {
            map.arrow(
                from,
                at,
                Arrow::new(livery(id.side).shade()).width(side * 0.1).clear(0.0, side * 0.45),
            );
        }
        if let Some(target) = shown(unit.trail.shot_at) {
            map.arrow(
                at,
                target,
                SHOT.width(side * 0.06).bent(0.14).clear(side * 0.5, side * 0.55),
            );
        }
    }
}

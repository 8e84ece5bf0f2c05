//! The drawn table.

mod counter;
mod frame;
mod ground;
mod roster;

use self::frame::Frame;
use super::field::board::{Board, Phase};
use super::field::grid::{Square, THREAT};
use super::field::movement::Survey;
use super::field::pieces::{Duty, Unit, UnitId};
use super::speech::livery;
use super::view::View;
use crate::rules::kit::canvas::{self, Arrow, Canvas, Icon, Key, Lettering, Pen, Rect, colour};
use crate::rules::seam::{Drawing, Refusal, Viewer};
use crate::text::names;

const SHOT: Arrow = Arrow::new(colour::INK).dashed();

fn units(board: &Board) -> impl Iterator<Item = (UnitId, &Unit)> {
    (0..2).flat_map(|side| board.units(side))
}

pub fn draw(view: &View, near: Option<&str>) -> Result<Drawing, Refusal> {
    let board = &view.board;
    if !board.is_grid() {
        let (half, height) = (canvas::WIDTH / 2.0, roster::height(board));
        let mut map = Canvas::new(&board.scenario.name, &board.title(), height);
        for side in 0..2 {
            roster::draw(
                &mut map,
                board,
                side,
                Rect::new(half * f64::from(side), 0.0, half, height),
            );
        }
        return Ok(map.finish(&format!("{}.", board.title())));
    }
    let frame = frame(view, near)?;
    let mut map = Canvas::new(&board.scenario.name, &board.title(), frame.height());
    ground::draw(&mut map, board, frame);
    map.key(Key::Icon(Icon::Crown, colour::GOLD), "personality");
    map.key(Key::Icon(Icon::Banner, colour::WHITE), "banner");
    map.key(Key::Icon(Icon::Burst, counter::DISORDER), "disordered");
    map.key(Key::Arrow(Arrow::new(colour::FADED)), "moved");
    map.key(Key::Arrow(SHOT), "shot");
    match view.focus() {
        Some(id) => choices(&mut map, board, id, frame),
        None => trails(&mut map, board, frame),
    }
    for (id, unit) in units(board).filter(|(_, unit)| frame.shows(unit.at)) {
        counter::draw(&mut map, board, id, frame.centre(unit.at), frame.side());
    }
    map.note("A counter's black edge is its front, and its pips are its stands.");
    (0..2).for_each(|side| roster::draw(&mut map, board, side, frame.roster(side)));
    let placed: String =
        units(board).map(|(id, unit)| format!(" {} at {}.", board.name(id), unit.at)).collect();
    Ok(map.finish(&format!("{}.{placed}", board.title())))
}

/// The GM's pictures are all of the whole table, so that they can be shown one after another.
fn frame(view: &View, near: Option<&str>) -> Result<Frame, Refusal> {
    let (board, rosters) = (&view.board, roster::height(&view.board));
    let mut squares: Vec<Square> = units(board).map(|(_, unit)| unit.at).collect();
    match (near, view.focus()) {
        (Some(all), _) if names::same(all, "all") => return Ok(Frame::whole(rosters)),
        (Some(typed), _) => {
            let named = || {
                names::find(
                    "unit or square",
                    typed,
                    units(board).map(|(id, at)| (board.name(id), at.at)),
                )
            };
            squares = vec![Square::parse(typed).map_or_else(named, Ok)?];
        }
        _ if view.viewer == Viewer::Gm || squares.is_empty() => return Ok(Frame::whole(rosters)),
        (_, Some(_)) if board.turn == 0 => return Ok(Frame::whole(rosters)),
        // Where its Warlord is offered ground.
        _ if board.turn == 0 => {
            squares.extend(
                [(5, 6), (18, 6)].map(|(x, y)| Square { x, y }.seen_by(view.side.unwrap_or(0))),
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
    let may_move =
        board.phase == Phase::Go && board.active == id.side && !board[id].has_done(Duty::Manoeuvre);
    Survey::new(board, id.side).moves(id, board[id].pace()).filter(|_| may_move).collect()
}

/// The unit that the buttons are turned to, and the squares of its menu by name.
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
    for (id, unit) in units(board).filter(|(_, unit)| frame.shows(unit.at)) {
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

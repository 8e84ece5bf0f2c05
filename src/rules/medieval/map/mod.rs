//! The drawn table.

mod card;
mod close_up;
mod counter;
mod frame;
mod ground;
mod roster;

use self::close_up::{CloseUp, NAMED_SQUARE, Subject};
use self::frame::{Frame, NAME};
use super::Medieval;
use super::state::{Board, CommandKind, Pathfinder, Phase, SIDES, Square, Unit, UnitId, combat};
use super::text::{livery, map as captions, turn_title};
use super::view::View;
use crate::rules::kit::canvas::{self, Arrow, Canvas, Icon, Key, Lettering, Pen, Rect, colour};
use crate::rules::seam::{Drawing, Refusal, Viewer};
use crate::rules::skeleton::Draw;
use crate::text::names;

const SHOT: Arrow = Arrow::new(colour::INK).dashed();
/// It holds both armies as they deploy, and a phone still shows it at full width with its legend.
const DEEP_SHEET: f64 = 1020.0;

impl Draw for Medieval {
    fn map(view: &View, near: Option<&str>) -> Result<Drawing, Refusal> {
        let board = &view.board;
        if !board.is_grid() {
            return Ok(rosters_alone(board));
        }
        let rosters = roster::height(board);
        Ok(match near {
            Some(typed) if !names::same(typed, "all") => {
                with_rosters(view, Frame::around(&[square_named(board, typed)?], rosters))
            }
            None if view.viewer == Viewer::Public && board.turn > 0 => both_armies(view),
            // The GM's pictures are thus all of one size, and can be shown one after another.
            Some(_) | None => with_rosters(view, Frame::whole(rosters)),
        })
    }

    fn card_map(view: &View) -> Result<Drawing, Refusal> {
        Ok(if view.board.is_grid() { card::grid(view) } else { card::armies(view) })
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

fn square_named(board: &Board, typed: &str) -> Result<Square, Refusal> {
    let units = board.units_on_table().map(|(id, unit)| (board.unit_name(id), unit.at));
    let named = || names::find(captions::UNIT_OR_SQUARE, typed, units);
    Ok(Square::parse(typed).map_or_else(named, Ok)?)
}

/// The picture of a go's post: every unit, as large as it can be drawn.
fn both_armies(view: &View) -> Drawing {
    let board = &view.board;
    let needed: Vec<Square> = board.units_on_table().map(|(_, unit)| unit.at).collect();
    let subject = Subject { needed, wanted: Vec::new(), names_squares: false };
    let close_up = CloseUp::of(board, &subject, DEEP_SHEET);
    if close_up.named.len() < subject.needed.len() {
        return with_rosters(view, Frame::around(&subject.needed, roster::height(board)));
    }
    let mut map = with_legend(board, close_up.height());
    draw_table(&mut map, view, close_up.frame);
    close_up.draw_names(&mut map, board, None);
    map.note(captions::WHOLE_TABLE);
    map.finish(&captions::caption(board))
}

fn with_rosters(view: &View, frame: Frame) -> Drawing {
    let board = &view.board;
    let mut map = with_legend(board, frame.height());
    draw_table(&mut map, view, frame);
    for side in SIDES {
        roster::draw(&mut map, board, side, frame.roster(side));
    }
    map.finish(&captions::caption(board))
}

fn with_legend(board: &Board, height: f64) -> Canvas {
    let mut map = Canvas::new(&board.scenario.name, &turn_title(board), height);
    map.key(Key::Icon(Icon::Crown, colour::GOLD), captions::KEY_PERSONALITY);
    map.key(Key::Icon(Icon::Banner, colour::WHITE), captions::KEY_BANNER);
    map.key(Key::Icon(Icon::Burst, counter::DISORDER), captions::KEY_DISORDERED);
    map.key(Key::Line(Pen::line(colour::DANGER, 11.0)), captions::KEY_MELEE);
    map.key(Key::Arrow(Arrow::new(colour::FADED)), captions::KEY_MOVED);
    map.key(Key::Arrow(SHOT), captions::KEY_SHOT);
    map.note(captions::COUNTER_NOTE);
    map
}

fn draw_table(map: &mut Canvas, view: &View, frame: Frame) {
    let board = &view.board;
    ground::draw(map, board, frame);
    match view.open_unit() {
        Some(id) => choices(map, board, id, frame),
        None => trails(map, board, frame),
    }
    for (id, unit) in board.units_on_table().filter(|(_, unit)| frame.shows(unit.at)) {
        counter::draw(map, board, id, frame.centre(unit.at), frame.side());
    }
    melees(map, board, frame);
}

/// A bar from each unit to the enemy that it would fight on against.
fn melees(map: &mut Canvas, board: &Board, frame: Frame) {
    let bar = |(id, unit): (UnitId, &Unit)| {
        let foe = board[combat::opponent(board, id)?.0].at;
        let (from, to) = (frame.centre(unit.at), frame.centre(foe));
        let reach = (to - from).unit() * (frame.side() * 0.17);
        let middle = from.towards(to, 0.5);
        (frame.shows(unit.at) && frame.shows(foe)).then_some([middle - reach, middle + reach])
    };
    let bars: Vec<_> = board.units_on_table().filter_map(bar).collect();
    if !bars.is_empty() {
        map.lines(&bars, Pen::line(colour::WHITE, frame.side() * 0.19));
        map.lines(&bars, Pen::line(colour::DANGER, frame.side() * 0.11));
    }
}

/// The free squares that a unit can be deployed on, or moved to.
fn reach(board: &Board, id: UnitId) -> Vec<Square> {
    if board.phase == Phase::Muster {
        let is_free = |at: &Square| at.is_home_of(id.side) && board.unit_at(*at).is_none();
        return Square::all().filter(is_free).collect();
    }
    let may_move = board.phase == Phase::Go
        && board.active == id.side
        && !board[id].has_done(CommandKind::Manoeuvre);
    if may_move {
        Pathfinder::new(board, id.side).moves(id, board[id].pace()).collect()
    } else {
        Vec::new()
    }
}

/// Rings the unit whose menu is open, and marks the squares that it can reach.
fn choices(map: &mut Canvas, board: &Board, id: UnitId, frame: Frame) {
    let side = frame.side();
    for at in reach(board, id).into_iter().filter(|at| frame.shows(*at)) {
        map.rounded(
            frame.cell(at).inset(side * 0.06),
            side * 0.14,
            Pen::fill(colour::WHITE).opacity(0.75),
        );
        if side >= NAMED_SQUARE {
            let name = Lettering::new(NAME.0).least(NAME.1).within(side);
            map.text(frame.centre(at), &at.to_string(), name);
        }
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
                Arrow::new(livery(board, id.side).shade())
                    .width(side * 0.1)
                    .clear(0.0, side * 0.45),
            );
        }
        // A shot of the last go would mislead once its target has marched away.
        let is_current = |target: &Square| {
            id.side == board.active || board.unit_at(*target).is_some_and(|it| it.side != id.side)
        };
        if let Some(target) = shown(unit.trail.shot_at.filter(is_current)) {
            map.arrow(
                at,
                target,
                SHOT.width(side * 0.06).bent(0.14).clear(side * 0.5, side * 0.55),
            );
        }
    }
}

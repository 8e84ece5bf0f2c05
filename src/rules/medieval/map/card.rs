//! The picture on a player's card.

use super::close_up::{self, CloseUp, ROW, Subject};
use super::counter::DISORDER;
use super::frame::Frame;
use super::{DEEP_SHEET, draw_table, reach};
use crate::rules::kit::canvas::{self, Canvas, Icon, Rect, colour, pt};
use crate::rules::medieval::state::{SIDES, SOUTH, Square, THREAT, UnitId};
use crate::rules::medieval::text::{livery, map as captions};
use crate::rules::medieval::view::View;
use crate::rules::seam::Drawing;

/// Three quarters of the width, which leaves a phone room for the buttons.
const HEIGHT: f64 = 900.0;
/// The units of a side that are listed at a real table.
const MAX_LISTED: usize = 16;
/// The picture's width in pixels.
const PIXELS: f64 = 720.0;

/// The seat's surroundings, or those of the unit whose menu is open.
pub fn grid(view: &View) -> Drawing {
    let board = &view.board;
    if board.units_on_table().next().is_none() {
        let frame = Frame::whole(0.0);
        return sheet(view, frame.height(), |map| draw_table(map, view, frame));
    }
    // In the first turn the armies are far apart, and the card has no attacks to list.
    let height = if board.turn == 1 { DEEP_SHEET } else { HEIGHT };
    let close_up = CloseUp::of(board, &subject(view), height);
    sheet(view, close_up.height(), |map| {
        draw_table(map, view, close_up.frame);
        close_up.draw_names(map, board, view.open_unit());
    })
}

fn subject(view: &View) -> Subject {
    let board = &view.board;
    let mut wanted: Vec<Square> = board.units_on_table().map(|(_, unit)| unit.at).collect();
    let Some(id) = view.open_unit() else {
        // Where its Warlord is offered ground.
        let ground = [5, 18].map(|x| Square { x, y: 6 }.seen_by(view.side.unwrap_or(SOUTH)));
        wanted.extend(ground.into_iter().filter(|_| board.turn == 0));
        let needed = view.own_units().map(|id| board[id].at).collect();
        return Subject { needed, wanted, names_squares: false };
    };
    let unit = &board[id];
    let mut needed = if board.turn == 0 { Vec::new() } else { reach(board, id) };
    let names_squares = board.turn == 0 || !needed.is_empty();
    needed.push(unit.at);
    wanted.retain(|at| at.distance(unit.at) <= THREAT.max(unit.pace() + 1).max(unit.range()));
    Subject { needed, wanted, names_squares }
}

/// With real figures: each army's units, and the stands that they have left.
pub fn armies(view: &View) -> Drawing {
    let (board, half, open) = (&view.board, canvas::WIDTH / 2.0, view.open_unit());
    let longest = board.armies.iter().map(|army| army.units.len()).max().unwrap_or(0);
    let height = ROW * (1 + longest.clamp(1, MAX_LISTED)) as f64 + 16.0;
    sheet(view, height, |map| {
        for side in SIDES {
            let (left, words) = (half * f64::from(side.0) + 12.0, close_up::lettering().left());
            let heading = words.serif().colour(livery(board, side).shade()).within(half - 24.0);
            map.text(pt(left, 8.0 + ROW / 2.0), board.side_name(side), heading);
            if !board.has_army(side) {
                let at = pt(left, 8.0 + ROW * 1.5);
                map.text(at, captions::mustering(board, side), words.italic());
            }
            let mut units: Vec<UnitId> = board.all_units(side).map(|(id, _)| id).collect();
            units.sort_by_key(|id| (Some(*id) != open, !board[*id].is_on_table()));
            units.truncate(MAX_LISTED);
            units.sort_by_key(|id| id.n);
            for (id, index) in units.into_iter().zip(1..) {
                let row = Rect::new(left, 8.0 + ROW * f64::from(index), half - 170.0, ROW);
                close_up::name_row(map, board, id, row, open == Some(id));
                let (unit, end) = (&board[id], pt(row.right(), row.centre().y));
                if unit.is_on_table() {
                    map.text(end + pt(4.0, 0.0), &format!("×{}", unit.stands), words);
                } else {
                    map.icon(Icon::Failed, end + pt(30.0, 0.0), 40.0, colour::DANGER);
                }
                if unit.is_disordered() {
                    map.icon(Icon::Burst, end + pt(118.0, 0.0), 40.0, DISORDER);
                }
            }
        }
    })
}

/// The sheet alone: the card itself has the title.
fn sheet(view: &View, height: f64, draw: impl FnOnce(&mut Canvas)) -> Drawing {
    let mut map = Canvas::new("", "", height);
    draw(&mut map);
    map.finish_unframed(PIXELS, &captions::caption(&view.board))
}

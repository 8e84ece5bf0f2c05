//! A part of the table with the names of the units on it, all large enough for a phone.

use std::cmp::Reverse;

use super::frame::{Frame, NAME};
use super::roster::number_badge;
use crate::rules::kit::canvas::{self, Canvas, Lettering, Pen, Rect, colour, pt};
use crate::rules::medieval::state::{Board, Square, UnitId};

/// The height of a name's row.
pub const ROW: f64 = 52.0;
const BADGE: f64 = 56.0;
/// The width of the names, where they stand beside the table.
const ASIDE: f64 = 390.0;
/// The names below the table stand in so many columns, of at most so many rows.
const BELOW: (usize, usize) = (3, 5);
/// A square of this size has room for its own name.
pub const NAMED_SQUARE: f64 = 82.0;

pub struct CloseUp {
    pub frame: Frame,
    is_aside: bool,
    /// The units that are named, by side and number.
    pub named: Vec<UnitId>,
}

/// What a close-up is to show.
pub struct Subject {
    /// These come before all else.
    pub needed: Vec<Square>,
    pub wanted: Vec<Square>,
    /// Whether large squares matter more than what is only wanted.
    pub names_squares: bool,
}

impl CloseUp {
    /// Shows as much of its subject as can be read in a sheet of this height, as large as it can.
    pub fn of(board: &Board, subject: &Subject, height: f64) -> Self {
        let rows_below = board.units_on_table().count().div_ceil(BELOW.0).min(BELOW.1);
        // With more columns, a counter's number would be too small.
        let below = (10..=16).map(|columns| {
            (Frame::filling(columns, canvas::WIDTH, height - ROW * rows_below as f64), false)
        });
        let aside =
            (7..=11).map(|columns| (Frame::filling(columns, canvas::WIDTH - ASIDE, height), true));
        let all = || subject.needed.iter().chain(&subject.wanted);
        let twice_middle = |of: fn(&Square) -> i8| {
            all().map(of).min().unwrap_or(0) + all().map(of).max().unwrap_or(0)
        };
        let middle = (twice_middle(|at| at.x), twice_middle(|at| at.y));
        let merit = |&(frame, _): &(Frame, bool)| {
            let shown = |squares: &[Square]| squares.iter().filter(|at| frame.shows(**at)).count();
            let off_centre = (2 * frame.west + frame.columns - 1).abs_diff(middle.0)
                + (2 * frame.south + frame.rows - 1).abs_diff(middle.1);
            let is_named = subject.names_squares && frame.side() >= NAMED_SQUARE;
            let wanted = shown(&subject.wanted);
            // If something is out of sight, show as much of the way to it as can be.
            let size = if wanted == subject.wanted.len() {
                frame.side() as i32
            } else {
                i32::from(frame.rows) * i32::from(frame.columns)
            };
            (shown(&subject.needed), is_named, wanted, size, Reverse(off_centre))
        };
        let placed = below
            .chain(aside)
            .flat_map(|(frame, is_aside)| frame.placings().map(move |frame| (frame, is_aside)));
        let (frame, is_aside) = placed.max_by_key(merit).unwrap_or((Frame::whole(0.0), false));

        let room =
            if is_aside { (frame.field().bottom() / ROW) as usize } else { BELOW.0 * BELOW.1 };
        let shown = board.units_on_table().filter(|(_, unit)| frame.shows(unit.at));
        let mut named: Vec<UnitId> = shown.map(|(id, _)| id).collect();
        named.sort_by_cached_key(|id| {
            subject.needed.iter().map(|at| at.distance(board[*id].at)).min()
        });
        named.truncate(room);
        named.sort_by_key(|id| (id.side, id.n));
        Self { frame, is_aside, named }
    }

    fn rows_below(&self) -> usize {
        if self.is_aside { 0 } else { self.named.len().div_ceil(BELOW.0) }
    }

    pub fn height(&self) -> f64 {
        self.frame.field().bottom() + ROW * self.rows_below() as f64
    }

    pub fn draw_names(&self, map: &mut Canvas, board: &Board, open: Option<UnitId>) {
        let (field, rows) = (self.frame.field(), self.rows_below());
        for (index, &id) in self.named.iter().enumerate() {
            let row = if self.is_aside {
                Rect::new(field.right(), ROW * index as f64, ASIDE, ROW)
            } else {
                let width = canvas::WIDTH / BELOW.0 as f64;
                let y = field.bottom() + ROW * (index % rows) as f64;
                Rect::new(width * (index / rows) as f64, y, width, ROW)
            };
            name_row(map, board, id, row, open == Some(id));
        }
    }
}

pub fn lettering() -> Lettering {
    Lettering::new(NAME.0).least(NAME.1)
}

/// A unit's number and name.
pub fn name_row(map: &mut Canvas, board: &Board, id: UnitId, row: Rect, is_open: bool) {
    if is_open {
        map.rounded(row, 8.0, Pen::fill(colour::GOLD));
    }
    number_badge(
        map,
        board,
        id,
        Rect::new(row.x + 4.0, row.y + 3.0, BADGE, ROW - 6.0),
        lettering(),
    );
    let ink = if board[id].is_on_table() { colour::INK } else { colour::FADED };
    let name = lettering().colour(ink).left().within(row.width - BADGE - 14.0);
    map.text(pt(row.x + BADGE + 10.0, row.centre().y), board.unit_name(id), name);
}

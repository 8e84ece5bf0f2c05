//! The part of the table that a picture shows, and where the rosters go.

use crate::rules::kit::canvas::{self, Point, Rect, pt};
use crate::rules::medieval::state::{DEPTH, Square, WIDTH, enemy_of};
use crate::rules::seam::SideId;

/// Room for the letters and numbers of the squares.
pub const RULER: f64 = 56.0;
/// The size of a name, and the least that it shrinks to: 10 and 9 px on a phone.
pub const NAME: (f64, f64) = (43.0, 40.0);
/// A phone shrinks a taller picture.
const TALLEST: f64 = 1100.0;
/// The width of the rosters, where they stand beside the table.
const ASIDE: f64 = 430.0;
/// The fewest columns of a table that fills the width, and of one with the rosters beside it.
const CLOSEST: (i8, i8) = (11, 8);

#[derive(Clone, Copy)]
pub struct Frame {
    pub west: i8,
    pub south: i8,
    pub columns: i8,
    pub rows: i8,
    side: f64,
    /// The rosters' height below the table. Without one they stand beside it.
    below: Option<f64>,
}

impl Frame {
    pub fn whole(rosters: f64) -> Self {
        Self { below: Some(rosters), ..Self::filling(WIDTH, canvas::WIDTH, TALLEST) }
    }

    /// So many columns across `width`, and the rows that fit, from the south-west corner.
    pub fn filling(columns: i8, width: f64, height: f64) -> Self {
        let side = (width - RULER) / f64::from(columns);
        let rows = (((height - RULER) / side) as i8).clamp(1, DEPTH);
        Self { west: 0, south: 0, columns, rows, side, below: None }
    }

    /// The same size of frame, in each place that it can have on the table.
    pub fn placings(self) -> impl Iterator<Item = Self> {
        (0..=WIDTH - self.columns).flat_map(move |west| {
            (0..=DEPTH - self.rows).map(move |south| Self { west, south, ..self })
        })
    }

    /// These squares, as large as they can be drawn: a wide battle above its rosters, a deep one
    /// beside them.
    pub fn around(squares: &[Square], rosters: f64) -> Self {
        let span = |of: fn(&Square) -> i8| {
            (
                squares.iter().map(of).min().unwrap_or(0),
                squares.iter().map(of).max().unwrap_or(WIDTH),
            )
        };
        let (across, down) = (span(|square| square.x), span(|square| square.y));
        let start = |(low, high): (i8, i8), size: i8, whole: i8| {
            ((low + high + 2 - size) / 2).clamp(0, whole - size)
        };
        let framed = |columns: i8, below: Option<f64>| {
            let width = canvas::WIDTH - if below.is_some() { 0.0 } else { ASIDE };
            let frame = Self::filling(columns, width, TALLEST - below.unwrap_or(0.0));
            Self {
                west: start(across, columns, WIDTH),
                south: start(down, frame.rows, DEPTH),
                below,
                ..frame
            }
        };
        let above = (CLOSEST.0..=WIDTH).map(|columns| framed(columns, Some(rosters)));
        let frames = above.chain((CLOSEST.1..=WIDTH).map(|columns| framed(columns, None)));
        let holds = |frame: &Self| {
            frame.columns >= (across.1 - across.0 + 3).min(WIDTH)
                && frame.rows >= (down.1 - down.0 + 2).min(DEPTH)
        };
        let largest = frames.filter(holds).max_by(|a, b| a.side().total_cmp(&b.side()));
        largest
            .filter(|frame| frame.side() > Self::whole(rosters).side())
            .unwrap_or(Self::whole(rosters))
    }

    /// The length of a square's side.
    pub fn side(self) -> f64 {
        self.side
    }

    pub fn field(self) -> Rect {
        Rect::new(
            RULER,
            RULER,
            self.side() * f64::from(self.columns),
            self.side() * f64::from(self.rows),
        )
    }

    pub fn height(self) -> f64 {
        self.below.map_or(TALLEST, |rosters| self.field().bottom() + rosters)
    }

    /// Beside the table, each side's roster is at its own end.
    pub fn roster(self, side: SideId) -> Rect {
        let (field, half) = (self.field(), canvas::WIDTH / 2.0);
        match self.below {
            Some(height) => Rect::new(half * f64::from(side.0), field.bottom(), half, height),
            None => Rect::new(
                field.right(),
                TALLEST / 2.0 * f64::from(enemy_of(side).0),
                ASIDE,
                TALLEST / 2.0,
            ),
        }
    }

    pub fn shows(self, square: Square) -> bool {
        (0..self.columns).contains(&(square.x - self.west))
            && (0..self.rows).contains(&(square.y - self.south))
    }

    pub fn centre(self, square: Square) -> Point {
        let (across, down) = (square.x - self.west, self.south + self.rows - 1 - square.y);
        pt(
            RULER + self.side() * (f64::from(across) + 0.5),
            RULER + self.side() * (f64::from(down) + 0.5),
        )
    }

    pub fn cell(self, square: Square) -> Rect {
        Rect::around(self.centre(square), self.side(), self.side())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_shows_what_it_was_made_for() {
        for (a, b) in
            Square::all().step_by(5).flat_map(|a| Square::all().step_by(7).map(move |b| (a, b)))
        {
            let frame = Frame::around(&[a, b], 300.0);
            assert!(frame.shows(a) && frame.shows(b), "{a} and {b}");
        }
    }
}

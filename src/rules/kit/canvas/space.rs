//! Which parts of the sheet are taken, so that labels can find the clear ones.

use std::ops::Range;

use super::{Canvas, Point, Rect, pt};

const CELL: f64 = 4.0;
/// What it costs to cover a cell of a line, and of an icon or text.
const CROSSED: u8 = 2;
const TAKEN: u8 = 40;
/// Where a label may go, the best first: below, above, beside, at the corners, then off centre.
const SIDES: [(f64, f64); 12] = [
    (0.0, 1.0),
    (0.0, -1.0),
    (1.0, 0.0),
    (-1.0, 0.0),
    (1.0, 1.0),
    (-1.0, 1.0),
    (1.0, -1.0),
    (-1.0, -1.0),
    (0.5, 1.0),
    (-0.5, 1.0),
    (0.5, -1.0),
    (-0.5, -1.0),
];

#[derive(Debug)]
pub(super) struct Space {
    columns: usize,
    rows: usize,
    costs: Vec<u8>,
}

impl Space {
    pub fn new(width: f64, height: f64) -> Self {
        let (columns, rows) = ((width / CELL) as usize, (height / CELL) as usize);
        Self { columns, rows, costs: vec![0; columns * rows] }
    }

    /// The cells under a box, row by row.
    fn cells(&self, rect: Rect) -> impl Iterator<Item = Range<usize>> + use<> {
        let cell = |at: f64, most: usize| ((at / CELL).round() as usize).min(most);
        let columns = self.columns;
        let left = cell(rect.x, columns);
        let right = cell(rect.right(), columns).max(left);
        (cell(rect.y, self.rows)..cell(rect.bottom(), self.rows))
            .map(move |row| row * columns + left..row * columns + right)
    }

    fn mark(&mut self, rect: Rect, cost: u8) {
        for row in self.cells(rect) {
            self.costs[row].iter_mut().for_each(|cell| *cell = cost.max(*cell));
        }
    }

    pub fn cross(&mut self, line: &[Point]) {
        for pair in line.windows(2) {
            let steps = ((pair[0].distance(pair[1]) / (2.0 * CELL)) as usize).clamp(1, 600);
            for step in 0..=steps {
                let at = pair[0].towards(pair[1], step as f64 / steps as f64);
                self.mark(Rect::around(at, 2.0 * CELL, 2.0 * CELL), CROSSED);
            }
        }
    }

    /// Stops counting at `limit`.
    fn cost(&self, rect: Rect, mut cost: u32, limit: u32) -> u32 {
        for row in self.cells(rect) {
            if cost >= limit {
                break;
            }
            cost += self.costs[row].iter().map(|cell| u32::from(*cell)).sum::<u32>();
        }
        cost
    }
}

impl Canvas {
    /// Keeps labels off this box. Icons, markers, bars and text reserve their own.
    pub fn reserve(&mut self, rect: Rect) {
        self.space.mark(rect, TAKEN);
    }

    /// The clearest box of this size on the sheet, beside a thing that reaches `radius` from `at`.
    pub fn spot(&self, at: Point, radius: f64, width: f64, height: f64) -> Rect {
        let sheet = self.area().inset(6.0);
        let centres = Rect::around(
            sheet.centre(),
            (sheet.width - width).max(0.0),
            (sheet.height - height).max(0.0),
        );
        let mut best = (u32::MAX, Rect::around(at, width, height));
        for (ring, gap) in [3.0, 3.0 + height * 0.55, 3.0 + height * 1.1].into_iter().enumerate() {
            for (rank, (x, y)) in SIDES.into_iter().enumerate() {
                let aside = if y == 0.0 { radius + gap + 3.0 } else { (radius + gap) * 0.5 };
                let wanted = at + pt(x * (aside + width / 2.0), y * (radius + gap + height / 2.0));
                let spot = Rect::around(centres.nearest(wanted), width, height);
                let cost =
                    self.space.cost(spot.inset(-2.0), (ring * 150 + rank * 3) as u32, best.0);
                if cost < best.0 {
                    best = (cost, spot);
                }
            }
        }
        best.1
    }
}

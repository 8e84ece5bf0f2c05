//! Arrows, for orders and moves.

use super::colour::{INK, WHITE, readable_on};
use super::{Canvas, Pen, Point};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrow {
    colour: u32,
    width: f64,
    bend: f64,
    dashed: bool,
    clear: (f64, f64),
}

impl Arrow {
    /// Straight, solid and 9 wide.
    pub const fn new(colour: u32) -> Self {
        Self { colour, width: 9.0, bend: 0.0, dashed: false, clear: (0.0, 0.0) }
    }

    pub const fn width(self, width: f64) -> Self {
        Self { width, ..self }
    }

    /// Bowed to the traveller's right (left, if negative). At 0.2 it clears a road, and an arrow
    /// coming back.
    pub const fn bent(self, bend: f64) -> Self {
        Self { bend, ..self }
    }

    pub const fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }

    /// Stops short of its start and its end by these distances, to clear what stands there.
    pub const fn clear(self, start: f64, end: f64) -> Self {
        Self { clear: (start, end), ..self }
    }
}

impl Canvas {
    /// Returns the arrow's middle, where a number or a mark can go.
    pub fn arrow(&mut self, from: Point, to: Point, arrow: Arrow) -> Point {
        let length = from.distance(to);
        if length < 1.0 {
            return from;
        }
        let pull = from.towards(to, 0.5) + (to - from).across() * arrow.bend;
        let blossom = |s: f64, t: f64| from.towards(pull, s).towards(pull.towards(to, s), t);
        let along = |t: f64| blossom(t, t);
        // Between close neighbours the clearance gives way, so that some arrow is left.
        let give = (0.7 * length / (arrow.clear.0 + arrow.clear.1).max(1.0)).min(1.0) / length;
        let (start, end) = (arrow.clear.0 * give, 1.0 - arrow.clear.1 * give);
        let head = (arrow.width * 2.6 + 8.0).min((end - start) * length * 0.75);
        let neck = end - head / length;
        let (tip, base) = (along(end), along(neck));
        let wing = (tip - base).unit().across() * (head * 0.52);
        let shaft = format!("M{}Q{} {base}", along(start), blossom(start, neck));
        let point = [tip, base + wing, base - wing];

        let casing = if readable_on(arrow.colour) == INK { INK } else { WHITE };
        let pen = Pen::line(arrow.colour, arrow.width);
        self.path(
            &shaft,
            Pen::line(casing, arrow.width + 4.5).opacity(if arrow.dashed { 0.55 } else { 1.0 }),
        );
        self.polygon(&point, Pen::line(casing, 4.5));
        self.path(&shaft, if arrow.dashed { pen.dashed() } else { pen });
        self.polygon(&point, Pen::fill(arrow.colour));
        let middle = along((start + neck) / 2.0);
        self.space.cross(&[along(start), middle, base, point[1], tip, point[2]]);
        middle
    }
}

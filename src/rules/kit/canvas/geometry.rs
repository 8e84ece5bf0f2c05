//! Points and boxes. The y axis runs down.

use std::fmt::{self, Display};
use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub const fn pt(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    /// The unit step on a compass bearing: 0 is up, 90 is right.
    pub fn bearing(degrees: f64) -> Self {
        let (sin, cos) = degrees.to_radians().sin_cos();
        pt(sin, -cos)
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }

    /// The same direction with length 1; to the right, if it has none.
    pub fn unit(self) -> Self {
        let length = self.length();
        if length > 1e-9 { self * (1.0 / length) } else { pt(1.0, 0.0) }
    }

    /// Turned a quarter clockwise.
    pub fn across(self) -> Self {
        pt(-self.y, self.x)
    }

    /// The point that lies `share` of the way to `other`.
    pub fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        pt(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        pt(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        pt(self.x * factor, self.y * factor)
    }
}

/// As SVG path data writes it: `format!("M{from}L{to}")`.
impl Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", Tenths(self.x), Tenths(self.y))
    }
}

/// A number to one decimal place, which is always valid SVG.
pub(super) struct Tenths(pub f64);

impl Display for Tenths {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tenths = (self.0.clamp(-1e6, 1e6) * 10.0).round() as i32;
        let sign = if tenths < 0 { "-" } else { "" };
        match (tenths.abs() / 10, tenths.abs() % 10) {
            (whole, 0) => write!(f, "{sign}{whole}"),
            (whole, tenth) => write!(f, "{sign}{whole}.{tenth}"),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    pub const fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { x, y, width, height }
    }

    pub fn around(centre: Point, width: f64, height: f64) -> Self {
        Self::new(centre.x - width / 2.0, centre.y - height / 2.0, width, height)
    }

    /// The smallest box that holds all the points.
    pub fn holding(points: &[Point]) -> Self {
        let first = points.first().copied().unwrap_or_default();
        let low = points.iter().fold(first, |low, p| pt(low.x.min(p.x), low.y.min(p.y)));
        let high = points.iter().fold(first, |high, p| pt(high.x.max(p.x), high.y.max(p.y)));
        Self::new(low.x, low.y, high.x - low.x, high.y - low.y)
    }

    pub fn right(self) -> f64 {
        self.x + self.width
    }

    pub fn bottom(self) -> f64 {
        self.y + self.height
    }

    pub fn centre(self) -> Point {
        pt(self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    /// Smaller by `margin` on every side; larger, if it is negative.
    pub fn inset(self, margin: f64) -> Self {
        Self::around(
            self.centre(),
            (self.width - 2.0 * margin).max(0.0),
            (self.height - 2.0 * margin).max(0.0),
        )
    }

    pub fn contains(self, point: Point) -> bool {
        (self.x..=self.right()).contains(&point.x) && (self.y..=self.bottom()).contains(&point.y)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.x < other.right()
            && other.x < self.right()
            && self.y < other.bottom()
            && other.y < self.bottom()
    }

    /// The point that lies these shares of the way across and down it.
    pub(crate) fn at(self, share: Point) -> Point {
        pt(self.x + share.x * self.width, self.y + share.y * self.height)
    }

    /// The shares of the way across and down it at which a point lies.
    pub(crate) fn share(self, point: Point) -> Point {
        pt((point.x - self.x) / self.width, (point.y - self.y) / self.height)
    }

    /// Where it lies once the plane has been shifted and scaled.
    pub(crate) fn moved(self, by: impl Fn(Point) -> Point) -> Self {
        Self::holding(&[pt(self.x, self.y), pt(self.right(), self.bottom())].map(by))
    }

    /// The point of the box that is nearest to `point`.
    pub fn nearest(self, point: Point) -> Point {
        pt(point.x.max(self.x).min(self.right()), point.y.max(self.y).min(self.bottom()))
    }
}

/// The corners of a hexagon, clockwise from the one at the top.
pub fn hexagon(centre: Point, radius: f64) -> [Point; 6] {
    std::array::from_fn(|corner| centre + Point::bearing(60.0 * corner as f64) * radius)
}

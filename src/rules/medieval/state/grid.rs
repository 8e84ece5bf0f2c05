//! Squares and facings (M24).

use std::fmt;

use serde::{Deserialize, Serialize};

use super::ids::SOUTH;
use crate::rules::kit::named::{Named, named};
use crate::rules::seam::SideId;
use crate::text::names;

pub const WIDTH: i8 = 24;
pub const DEPTH: i8 = 16;
pub const SQUARES: usize = WIDTH as usize * DEPTH as usize;
pub const INCHES_PER_SQUARE: u8 = 3;
/// The 15 inches of M20, M21 and M23, in squares.
pub const THREAT: u8 = 5;
/// The rows at its own edge where a side deploys.
pub const HOME_ROWS: i8 = 3;

/// A1 is the south-west corner. The first side listed holds the south edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Square {
    pub x: i8,
    pub y: i8,
}

impl Square {
    pub fn new(x: i8, y: i8) -> Option<Self> {
        ((0..WIDTH).contains(&x) && (0..DEPTH).contains(&y)).then_some(Self { x, y })
    }

    pub fn is_on_table(self) -> bool {
        Self::new(self.x, self.y).is_some()
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..DEPTH).flat_map(|y| (0..WIDTH).map(move |x| Self { x, y }))
    }

    pub fn parse(typed: &str) -> Option<Self> {
        let typed = names::as_it_looks(typed);
        let mut chars = typed.trim().chars();
        let column = chars.next().filter(char::is_ascii_alphabetic)?.to_ascii_uppercase();
        let row: i8 = chars.as_str().trim().parse().ok().filter(|row| *row > 0)?;
        Self::new((column as u8 - b'A') as i8, row - 1)
    }

    pub fn index(self) -> usize {
        self.y as usize * WIDTH as usize + self.x as usize
    }

    /// The square as it would be if `side` held the south edge, and back again.
    pub fn seen_by(self, side: SideId) -> Self {
        if side == SOUTH { self } else { Self { x: WIDTH - 1 - self.x, y: DEPTH - 1 - self.y } }
    }

    /// Whether it is in the rows where `side` deploys.
    pub fn is_home_of(self, side: SideId) -> bool {
        self.seen_by(side).y < HOME_ROWS
    }

    pub fn step(self, facing: Facing) -> Option<Self> {
        let (x, y) = facing.vector();
        Self::new(self.x + x, self.y + y)
    }

    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        Facing::ALL.iter().filter_map(move |facing| self.step(*facing))
    }

    /// In squares; a diagonal counts as one.
    pub fn distance(self, other: Self) -> u8 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    /// The square of the straight distance, which settles ties.
    pub fn distance_squared(self, other: Self) -> i32 {
        i32::from(self.x - other.x).pow(2) + i32::from(self.y - other.y).pow(2)
    }

    /// How far `other` lies ahead and to the right, for someone here with that facing.
    pub fn bearing(self, facing: Facing, other: Self) -> (i8, i8) {
        let ((x, y), (dx, dy)) = (facing.vector(), (other.x - self.x, other.y - self.y));
        (dx * x + dy * y, dx * y - dy * x)
    }

    /// Whether `other` is within 45 degrees of the facing (M6).
    pub fn fronts(self, facing: Facing, other: Self) -> bool {
        let (ahead, right) = self.bearing(facing, other);
        ahead > 0 && ahead >= right.abs()
    }

    pub fn towards(self, other: Self) -> Facing {
        let (dx, dy) = (i32::from(other.x - self.x), i32::from(other.y - self.y));
        // 5/12 is close to the tangent of half the angle between two facings.
        let part = |along: i32, across: i32| {
            if 12 * along.abs() > 5 * across.abs() { along.signum() as i8 } else { 0 }
        };
        let vector = (part(dx, dy), part(dy, dx));
        Facing::ALL
            .iter()
            .copied()
            .find(|facing| facing.vector() == vector)
            .unwrap_or(Facing::North)
    }

    /// The squares that a straight line crosses on its way to `other`, the same from either end.
    pub fn between(self, other: Self) -> impl Iterator<Item = Self> {
        let (from, to) = if self.index() < other.index() { (self, other) } else { (other, self) };
        let steps = i32::from(from.distance(to));
        let along = move |a: i8, b: i8, step: i32| {
            a + (2 * i32::from(b - a) * step + steps).div_euclid(2 * steps) as i8
        };
        (1..steps)
            .map(move |step| Self { x: along(from.x, to.x, step), y: along(from.y, to.y, step) })
    }

    /// The squares of a piece of terrain that is placed here: this one, and the next to the east.
    pub fn terrain_squares(self) -> impl Iterator<Item = Self> {
        [0, 1].into_iter().filter_map(move |east| Self::new(self.x + east, self.y))
    }

    /// The four squares of a camp whose south-west corner is here (M13).
    pub fn camp_squares(self) -> impl Iterator<Item = Self> {
        [(0, 0), (1, 0), (0, 1), (1, 1)]
            .into_iter()
            .filter_map(move |(x, y)| Self::new(self.x + x, self.y + y))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", (b'A' + self.x as u8) as char, self.y + 1)
    }
}

named! {
    pub enum Facing("direction") {
        North = ["north", "N"],
        NorthEast = ["north-east", "NE"],
        East = ["east", "E"],
        SouthEast = ["south-east", "SE"],
        South = ["south", "S"],
        SouthWest = ["south-west", "SW"],
        West = ["west", "W"],
        NorthWest = ["north-west", "NW"],
    }
}

impl Facing {
    /// The way that a side deploys.
    pub fn forward(side: SideId) -> Self {
        if side == SOUTH { Self::North } else { Self::South }
    }

    pub fn vector(self) -> (i8, i8) {
        [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)][self as usize]
    }

    /// Turned clockwise by so many eighths.
    pub fn turned(self, eighths: i8) -> Self {
        Self::ALL[(self as i8 + eighths).rem_euclid(8) as usize]
    }
}

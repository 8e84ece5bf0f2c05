//! A scenario's `[map]`: its picture, the pins of its places, and its water. None of it bears on the
//! rules.

mod grid;
mod plot;
mod read;
mod water;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub(crate) use self::grid::pinning_grid;
pub(crate) use self::plot::Plot;
pub(crate) use self::read::{of_field, of_grid, of_places};
use self::water::Water;
use super::canvas::{self, Point, Rect, WIDTH, pt};

/// A share is stored as so many parts of the whole.
const PARTS: f64 = 100_000.0;
const LOWEST_SHEET: f64 = 500.0;
/// The shape of a chart that has no size.
const USUAL_SIZE: [u32; 2] = [4, 3];

/// How far across and down the chart something lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Share([i32; 2]);

impl Share {
    fn of(point: Point) -> Self {
        Self([point.x, point.y].map(|share| (share.clamp(-9.0, 10.0) * PARTS).round() as i32))
    }

    fn point(self) -> Point {
        pt(self.0[0].into(), self.0[1].into()) * (1.0 / PARTS)
    }
}

/// This is a stored format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Chart {
    /// The id that the referee keeps it by. It is empty until the referee has it.
    picture: Option<String>,
    size: Option<[u32; 2]>,
    /// By the place's position in its list.
    pins: BTreeMap<u16, Share>,
    water: Vec<Water>,
}

impl Chart {
    pub fn is_blank(&self) -> bool {
        *self == Self::default()
    }

    pub fn has_picture(&self) -> bool {
        self.picture.is_some()
    }

    pub fn is_pinned(&self) -> bool {
        !self.pins.is_empty()
    }

    pub fn has_water(&self) -> bool {
        !self.water.is_empty()
    }

    /// Where a place lies, when all of the chart would fill `whole`.
    pub fn pin(&self, place: usize, whole: Rect) -> Point {
        let pin = u16::try_from(place).ok().and_then(|place| self.pins.get(&place));
        pin.map_or(whole.centre(), |pin| whole.at(pin.point()))
    }

    /// Its width, in heights.
    fn aspect(&self) -> f64 {
        let [width, height] = self.size.unwrap_or(USUAL_SIZE).map(|side| f64::from(side.max(1)));
        width / height
    }

    /// The sheet that shows all of it.
    pub fn sheet(&self, tallest: f64) -> Rect {
        // A multiple of 5 is a whole number of pixels on a card.
        let height = (WIDTH / self.aspect()).clamp(LOWEST_SHEET, tallest);
        Rect::new(0.0, 0.0, WIDTH, (height / 5.0).floor() * 5.0)
    }

    /// As large as it can be with all of it in `window`.
    pub fn within(&self, window: Rect) -> Rect {
        let width = window.width.min(window.height * self.aspect());
        // A sheet's height is rounded, which should leave no sliver of paper.
        if width > window.width * 0.99 && width / self.aspect() > window.height * 0.99 {
            return window;
        }
        Rect::around(window.centre(), width, width / self.aspect())
    }

    /// As small as it can be while it fills `window`.
    pub fn covering(&self, window: Rect) -> Rect {
        let width = window.width.max(window.height * self.aspect());
        Rect::around(window.centre(), width, width / self.aspect())
    }

    /// Enlarged so that these places fill `window` but for a margin. The first is never left out.
    pub fn around(&self, places: &[usize], window: Rect, margin: Point) -> Rect {
        let unit = self.within(window);
        let points: Vec<Point> = places.iter().map(|place| self.pin(*place, unit)).collect();
        let (part, first) = (Rect::holding(&points), points.first().copied().unwrap_or_default());
        let room = pt(window.width, window.height) - margin * 2.0;
        // The more places a chart has, the closer they lie.
        let most = (self.pins.len() as f64 / 6.0).sqrt().max(2.0);
        let zoom = (room.x / part.width.max(1.0)).min(room.y / part.height.max(1.0));
        let zoom = zoom.clamp(1.0, most);
        let middle = Rect::around(first, room.x / zoom, room.y / zoom).nearest(part.centre());
        let whole = unit.moved(|point| window.centre() + (point - middle) * zoom);
        let slack = pt(whole.width - window.width, whole.height - window.height);
        let centres = Rect::around(window.centre(), slack.x.max(0.0), slack.y.max(0.0));
        Rect::around(centres.nearest(whole.centre()), whole.width, whole.height)
    }

    /// Where it must lie for its pins to fall nearest to their places, which are fixed. `None`
    /// unless they run the same way as the places, both across and down.
    pub fn under(&self, place: impl Fn(usize) -> Point) -> Option<Rect> {
        let pairs = self.pins.iter().map(|(at, pin)| (pin.point(), place(usize::from(*at))));
        let pairs: Vec<(Point, Point)> = pairs.collect();
        // The line of least squares, as where it starts and how far it runs.
        let fit = |of: fn(&Point) -> f64| {
            let values = || pairs.iter().map(|(pin, place)| (of(pin), of(place)));
            let count = pairs.len() as f64;
            let (pins, places) = values().fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
            let (pins, places) = (pins / count, places / count);
            let spread: f64 = values().map(|(pin, _)| (pin - pins).powi(2)).sum();
            let shared: f64 = values().map(|(pin, place)| (pin - pins) * (place - places)).sum();
            let length = shared / spread;
            (spread > 1e-6 && length > 1e-6).then_some((places - pins * length, length))
        };
        let ((x, width), (y, height)) = (fit(|it| it.x)?, fit(|it| it.y)?);
        Some(Rect::new(x, y, width, height))
    }

    /// Each place's pin, or else where its coordinates or its roads would put it.
    pub fn shares(
        &self,
        coordinates: &[Option<Point>],
        roads: &[(usize, usize, f64)],
    ) -> Vec<[f64; 2]> {
        let sheet = Rect::new(0.0, 0.0, WIDTH, WIDTH / self.aspect());
        let frame = Rect::around(sheet.centre(), sheet.width * 0.8, sheet.height * 0.8);
        let points = match coordinates.iter().copied().collect::<Option<Vec<Point>>>() {
            _ if self.is_pinned() => (0..coordinates.len()).map(|at| self.pin(at, sheet)).collect(),
            Some(given) => canvas::stretch(&given, frame, 2.0),
            None => canvas::lay_out(coordinates.len(), roads, frame),
        };
        points.into_iter().map(|point| sheet.share(point)).map(|it| [it.x, it.y]).collect()
    }
}

/// The chart of a map with no pins, in its places' own coordinates: their box, and a margin.
pub(crate) fn extent(coordinates: impl Iterator<Item = Point>) -> Rect {
    let bounds = Rect::holding(&Vec::from_iter(coordinates));
    bounds.inset(-(bounds.width.max(bounds.height) * 0.12).max(1e-6))
}

//! A chart as it lies on one sheet.

use super::Chart;
use super::water::{MAX_WATERS, Water};
use crate::rules::kit::canvas::{BODY, Canvas, Lettering, Pen, Point, Rect, colour};

const RIVER_WIDTH: f64 = 11.0;
const SHORE: u32 = 0x4F86A3;
const WATER: u32 = 0xA5CBDB;
const NAME: Lettering = Lettering::new(BODY).italic().colour(0x1E4866).halo().within(340.0);

pub(crate) struct Plot<'a> {
    chart: &'a Chart,
    /// Where all of the chart would lie.
    whole: Rect,
    /// Nothing is drawn outside it.
    window: Rect,
    /// Each with its shore or its course, flattened against the window's edges.
    waters: Vec<(&'a Water, Vec<Point>)>,
}

impl<'a> Plot<'a> {
    /// `place` says where a place is drawn, if it is.
    pub fn new(
        chart: &'a Chart,
        whole: Rect,
        window: Rect,
        place: impl Fn(usize) -> Option<Point>,
    ) -> Self {
        let window =
            if chart.has_picture() { whole.moved(|corner| window.nearest(corner)) } else { window };
        let trace = |water: &'a Water| {
            let line = water.trace((whole, window), &place, !chart.has_picture());
            (water, line.into_iter().map(|point| window.nearest(point)).collect())
        };
        let waters = chart.water.iter().take(MAX_WATERS).map(trace).collect();
        Self { chart, whole, window, waters }
    }

    pub fn has_picture(&self) -> bool {
        self.chart.has_picture()
    }

    /// The picture at a strength from 0 to 1, or wherever there is none, what `plain` draws.
    pub fn ground(&self, canvas: &mut Canvas, strength: f64, plain: impl FnOnce(&mut Canvas)) {
        match &self.chart.picture {
            Some(id) => canvas.backdrop(id, (self.whole, self.window), strength, plain),
            None => plain(canvas),
        }
    }

    /// Rivers come first, so that each ends at the shore that it flows into.
    pub fn water(&self, canvas: &mut Canvas) {
        for (_, line) in self.waters.iter().filter(|(water, _)| water.is_river()) {
            let reaches = self.in_sight(line);
            canvas.lines(&reaches, Pen::line(SHORE, RIVER_WIDTH + 5.0));
            canvas.lines(&reaches, Pen::line(WATER, RIVER_WIDTH));
        }
        for (_, line) in self.waters.iter().filter(|(water, _)| !water.is_river()) {
            let opacity = if self.has_picture() { 0.75 } else { 1.0 };
            canvas.polygon(line, Pen::fill(WATER).opacity(opacity));
            canvas.lines(self.in_sight(line), Pen::line(SHORE, 4.0));
        }
    }

    /// Call it late, so that each name finds what room is left.
    pub fn water_names(&self, canvas: &mut Canvas) {
        for (water, line) in self.waters.iter().filter(|(water, _)| !water.name.is_empty()) {
            let reaches = self.in_sight(line);
            let Some(longest) = reaches.iter().max_by_key(|reach| reach.len()) else { continue };
            let middle = Rect::holding(line).centre();
            let lettering = NAME.halo_of(colour::mix(WATER, colour::WHITE, 0.6));
            if !water.is_river() && encloses(line, middle) {
                canvas.label(middle, -BODY / 2.0, &water.name, lettering);
            } else {
                canvas.label(longest[longest.len() / 2], RIVER_WIDTH, &water.name, lettering);
            }
        }
    }

    /// Whether a point is in water, or within `reach` of it.
    pub fn is_wet(&self, point: Point, reach: f64) -> bool {
        self.waters.iter().any(|(water, line)| {
            line.iter().any(|near| near.distance(point) < reach)
                || !water.is_river() && encloses(line, point)
        })
    }

    /// The parts of a line that do not merely run along the window's edge.
    fn in_sight<'b>(&self, line: &'b [Point]) -> Vec<&'b [Point]> {
        let inside = self.window.inset(0.5);
        let is_seen = |a: &Point, b: &Point| inside.contains(a.towards(*b, 0.5));
        line.chunk_by(is_seen).filter(|reach| reach.len() > 1).collect()
    }
}

fn encloses(shore: &[Point], point: Point) -> bool {
    let is_crossed = |(a, b): &(&Point, &Point)| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    shore.iter().zip(shore.iter().cycle().skip(1)).filter(is_crossed).count() % 2 == 1
}

//! What a drawing would cost to paint, judged before any of it is painted. It counts and never
//! times, so every host decides alike.
//!
//! Costs are in nanoseconds of one core of an optimised build, fitted to drawings of one kind of
//! shape each.

use resvg::tiny_skia::{PathSegment, Point, Transform};
use resvg::usvg::{Group, Node, Opacity, Paint, Path, Size, Tree};

use super::PaintError;

const MAX_SVG_BYTES: usize = 2 << 20;
const MAX_TAGS: usize = 16_000;
const MAX_LETTERS: usize = 12_000;
/// What one picture may cost.
const BUDGET: f32 = 300e6;
/// A drawing that is over the budget is painted at the first of these sizes that is not.
const SHRINKING: [f32; 3] = [1.0, 0.75, 0.5];
/// The side of the canvas's patterns. They are several times dearer at a scale that makes it a
/// fraction.
const TILE: f32 = 20.0;

const PER_PATH: f32 = 4000.0;
const PER_PATTERN: f32 = 45_000.0;
const PER_POINT_FILLED: f32 = 200.0;
const PER_POINT_STROKED: f32 = 550.0;
const PER_DASH: f32 = 4000.0;
/// All the dashes of one path are in memory at once, at 1.4 KB each. This keeps them to 20 MB.
const PER_DASH_SQUARED: f32 = 1.2;
const PER_PIXEL_OF_EDGE: f32 = 120.0;
const PER_PIXEL_OF_PICTURE: f32 = 6.0;
/// To sample a scenario's picture, and to find the pixel's place in a palette.
const PER_PIXEL_OF_GROUND: f32 = 45.0;
const PER_SOLID_PIXEL: f32 = 0.5;
const PER_BLENDED_PIXEL: f32 = 7.0;

/// Refuses what would cost too much even to read.
pub fn check_source(svg: &str) -> Result<(), PaintError> {
    let texts = svg.split("</text>").filter_map(|before| Some(before.rsplit_once('>')?.1));
    let is_readable = svg.len() <= MAX_SVG_BYTES
        && svg.matches('<').count() <= MAX_TAGS
        && texts.flat_map(str::chars).count() <= MAX_LETTERS;
    if is_readable { Ok(()) } else { Err(PaintError::TooLarge) }
}

/// The cost at full size, in parts that shrink differently.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub size: Size,
    fixed: f32,
    of_edges: f32,
    of_areas: f32,
}

impl Cost {
    pub fn of(tree: &Tree) -> Self {
        let mut cost = Self { size: tree.size(), fixed: 0.0, of_edges: 0.0, of_areas: 0.0 };
        cost.of_areas = cost.pixels() * PER_PIXEL_OF_PICTURE;
        cost.add_group(tree.root(), Transform::identity());
        cost
    }

    pub fn on_picture(self) -> Self {
        Self { of_areas: self.of_areas + self.pixels() * PER_PIXEL_OF_GROUND, ..self }
    }

    pub fn at(self, scale: f32) -> f32 {
        self.fixed + self.of_edges * scale + self.of_areas * scale * scale
    }

    /// The largest scale, up to `wanted`, at which the drawing is within the budget.
    pub fn scale(self, wanted: f32) -> Result<f32, PaintError> {
        let mut scales = SHRINKING.into_iter().map(|share| in_whole_tiles(wanted * share));
        scales.find(|scale| self.at(*scale) <= BUDGET).ok_or(PaintError::TooLarge)
    }

    fn pixels(self) -> f32 {
        self.size.width() * self.size.height()
    }

    fn add_group(&mut self, group: &Group, outer: Transform) {
        let transform = outer.pre_concat(group.transform());
        if group.should_isolate()
            && let Some(layer) = group.abs_layer_bounding_box()
        {
            let pixels = (layer.width() * layer.height()).min(self.pixels());
            self.of_areas += pixels * PER_BLENDED_PIXEL;
        }
        for node in group.children() {
            match node {
                Node::Group(group) => self.add_group(group, transform),
                Node::Text(text) => self.add_group(text.flattened(), transform),
                Node::Path(path) => self.add_path(path, transform.get_scale().0),
                Node::Image(_) => {}
            }
        }
    }

    fn add_path(&mut self, path: &Path, zoom: f32) {
        let (length, area) = length_and_area(path);
        let points = path.data().points().len() as f32;
        // What runs off the picture is cut away, but only after it has been dashed.
        let edge = (length * zoom).min(points * (self.size.width() + self.size.height()));
        self.fixed += PER_PATH;
        if let Some(fill) = path.fill() {
            self.fixed += points * PER_POINT_FILLED;
            self.add_ink(fill.paint(), fill.opacity(), edge, area * zoom * zoom);
        }
        if let Some(stroke) = path.stroke() {
            let dashes = stroke
                .dasharray()
                .map_or(0.0, |steps| length / steps.iter().sum::<f32>() * steps.len() as f32 / 2.0);
            self.fixed += points * PER_POINT_STROKED;
            self.fixed += dashes * (PER_DASH + dashes * PER_DASH_SQUARED);
            let width = stroke.width().get() * zoom;
            self.add_ink(stroke.paint(), stroke.opacity(), 2.0 * edge, edge * width);
        }
    }

    fn add_ink(&mut self, paint: &Paint, opacity: Opacity, edge: f32, area: f32) {
        let is_flat = matches!(paint, Paint::Color(_));
        let rate =
            if is_flat && opacity == Opacity::ONE { PER_SOLID_PIXEL } else { PER_BLENDED_PIXEL };
        self.fixed += if is_flat { 0.0 } else { PER_PATTERN };
        self.of_edges += edge * PER_PIXEL_OF_EDGE;
        self.of_areas += area.min(self.pixels()) * rate;
    }
}

fn in_whole_tiles(scale: f32) -> f32 {
    if scale < 0.25 { scale } else { (scale * TILE + 0.001).floor() / TILE }
}

/// Curves are taken as straight.
fn length_and_area(path: &Path) -> (f32, f32) {
    let (mut start, mut pen) = (Point::zero(), Point::zero());
    let (mut length, mut area, mut ring) = (0.0, 0.0, 0.0_f32);
    for segment in path.data().segments() {
        let next = match segment {
            PathSegment::MoveTo(to) => {
                area += std::mem::take(&mut ring).abs();
                (start, pen) = (to, to);
                continue;
            }
            PathSegment::LineTo(to) | PathSegment::QuadTo(_, to) | PathSegment::CubicTo(.., to) => {
                to
            }
            PathSegment::Close => start,
        };
        length += pen.distance(next);
        ring += (pen - start).cross(next - start) / 2.0;
        pen = next;
    }
    (length, area + ring.abs())
}

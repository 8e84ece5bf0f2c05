//! Plain shapes, lines and bars.

use super::colour::{INK, WHITE};
use super::geometry::Tenths;
use super::lettering::escaped;
use super::{Canvas, Pen, Point, Rect};

impl Canvas {
    pub fn rect(&mut self, rect: Rect, pen: Pen) {
        self.rounded(rect, 0.0, pen);
    }

    pub fn rounded(&mut self, rect: Rect, radius: f64, pen: Pen) {
        let [x, y, width, height] =
            [rect.x, rect.y, rect.width.max(0.0), rect.height.max(0.0)].map(Tenths);
        self.put(format_args!("<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\""));
        if radius > 0.0 {
            self.put(format_args!(" rx=\"{}\"", Tenths(radius)));
        }
        self.close_with(pen);
    }

    pub fn circle(&mut self, centre: Point, radius: f64, pen: Pen) {
        let [x, y, radius] = [centre.x, centre.y, radius.max(0.0)].map(Tenths);
        self.put(format_args!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\""));
        self.close_with(pen);
    }

    /// Straight from point to point. Labels keep off it where they can.
    pub fn line(&mut self, points: &[Point], pen: Pen) {
        self.space.cross(points);
        self.lines([points], pen);
    }

    /// Many lines at once, such as a grid or borders. Labels ignore them.
    pub fn lines(&mut self, lines: impl IntoIterator<Item = impl AsRef<[Point]>>, pen: Pen) {
        self.runs(lines, "", pen);
    }

    pub fn polygon(&mut self, corners: &[Point], pen: Pen) {
        self.polygons([corners], pen);
    }

    /// Many polygons at once, with no seams between those that touch.
    pub fn polygons(&mut self, polygons: impl IntoIterator<Item = impl AsRef<[Point]>>, pen: Pen) {
        self.runs(polygons, "Z", pen);
    }

    fn runs(
        &mut self,
        runs: impl IntoIterator<Item = impl AsRef<[Point]>>,
        ending: &str,
        pen: Pen,
    ) {
        self.body.push_str("<path d=\"");
        for run in runs.into_iter().filter(|run| run.as_ref().len() > 1) {
            for (index, point) in run.as_ref().iter().enumerate() {
                self.put(format_args!("{}{point}", if index == 0 { 'M' } else { ' ' }));
            }
            self.body.push_str(ending);
        }
        self.body.push('"');
        self.close_with(pen);
    }

    /// Any SVG path data.
    pub fn path(&mut self, data: &str, pen: Pen) {
        self.put(format_args!("<path d=\"{}\"", escaped(data)));
        self.close_with(pen);
    }

    /// Whatever `draw` draws, turned clockwise about `centre`.
    pub fn turned(&mut self, centre: Point, degrees: f64, draw: impl FnOnce(&mut Self)) {
        self.put(format_args!("<g transform=\"rotate({} {centre})\">", Tenths(degrees)));
        draw(self);
        self.body.push_str("</g>");
    }

    /// A gauge, filled from the left by `share`, from 0 to 1. Any share above 0 shows.
    pub fn bar(&mut self, rect: Rect, share: f64, colour: u32) {
        let radius = (rect.height / 2.0).min(5.0);
        self.rounded(rect, radius, Pen::fill(WHITE));
        if share > 0.0 {
            let width = (rect.width * share).max(2.0 * radius).min(rect.width);
            self.rounded(Rect { width, ..rect }, radius, Pen::fill(colour));
        }
        self.rounded(rect, radius, Pen::line(INK, 2.0));
        self.reserve(rect);
    }
}

//! The legend of whose land is whose, lettered to be read on a phone.

use super::painter::Painter;
use crate::rules::kit::canvas::colour::{INK, SAND};
use crate::rules::kit::canvas::{Arrow, Lettering, Livery, Pen, Rect, WIDTH, pt};

const ROW: f64 = 58.0;
const SAMPLE: f64 = 46.0;

#[derive(Clone, Copy)]
pub enum Sample {
    Land(Livery),
    Swatch(Pen),
    Arrow(Arrow),
}

/// A grid of entries at the foot of the sheet.
pub struct Strip {
    pub entries: Vec<(Sample, String)>,
    pub columns: usize,
}

impl Strip {
    pub fn height(&self) -> f64 {
        self.entries.len().div_ceil(self.columns) as f64 * ROW
    }

    /// Call it last, since it covers whatever reaches past the map.
    pub fn draw(&self, painter: &mut Painter) {
        let (top, each) = (painter.field.bottom(), WIDTH / self.columns as f64);
        let canvas = &mut painter.canvas;
        canvas.rect(Rect::new(0.0, top, WIDTH, self.height()), Pen::fill(SAND));
        canvas.lines([[pt(0.0, top), pt(WIDTH, top)]], Pen::line(INK, 3.0));
        let lettering = Lettering::new(42.0).left().within(each - SAMPLE - 18.0).least(39.0);
        for (index, (sample, meaning)) in self.entries.iter().enumerate() {
            let (column, row) = ((index % self.columns) as f64, (index / self.columns) as f64);
            let centre = pt(column * each + 8.0 + SAMPLE / 2.0, top + (row + 0.5) * ROW);
            let (plate, half) = (Rect::around(centre, SAMPLE, SAMPLE), pt(SAMPLE / 2.0, 0.0));
            match *sample {
                Sample::Land(livery) => {
                    canvas.rounded(plate, 4.0, Pen::land(livery).edge(livery.shade(), 3.0));
                    canvas.marker(livery, centre, 26.0, "");
                }
                Sample::Swatch(pen) => canvas.rounded(plate.inset(3.0), 4.0, pen),
                Sample::Arrow(arrow) => {
                    canvas.arrow(centre - half, centre + half, arrow.width(7.0));
                }
            }
            canvas.text(centre + half + pt(8.0, 0.0), meaning, lettering);
        }
    }
}

//! A picture under a labelled grid, from which a GM reads the positions of pins.

use super::Chart;
use crate::rules::kit::canvas::{Canvas, Lettering, Livery, Pen, WIDTH, colour, pt};
use crate::rules::seam::Drawing;

/// Room for the grid's numbers, above the picture and on its left.
const RULER: f64 = 70.0;
const TALLEST: f64 = 1300.0;

/// The grid counts hundredths of the picture. Each pin is a name and two shares.
pub(crate) fn pinning_grid(id: &str, size: [u32; 2], pins: &[(String, [f64; 2])]) -> Drawing {
    let chart = Chart { size: Some(size), ..Chart::default() };
    let sheet = chart.sheet(TALLEST);
    let whole = chart.within(sheet).moved(|point| point * 0.91 + pt(RULER, RULER));
    let mut map = Canvas::new("", "", whole.bottom() + 30.0);
    map.backdrop(id, (whole, map.area()), 0.85, |_| {});
    let lines = |step: usize| {
        let shares = (0..=100).step_by(step).map(|at| f64::from(at) / 100.0);
        shares.flat_map(move |at| {
            [[pt(at, 0.0), pt(at, 1.0)], [pt(0.0, at), pt(1.0, at)]]
                .map(|ends| ends.map(|end| whole.at(end)))
        })
    };
    map.lines(lines(10), Pen::line(colour::WHITE, 6.0).opacity(0.7));
    map.lines(lines(5), Pen::line(colour::INK, 1.0).opacity(0.5));
    map.lines(lines(10), Pen::line(colour::INK, 2.5));
    let figures = Lettering::new(38.0).bold();
    for at in (10..100).step_by(10) {
        let (point, figure) = (whole.at(pt(1.0, 1.0) * (f64::from(at) / 100.0)), at.to_string());
        map.text(pt(point.x, whole.y - RULER / 2.0), &figure, figures);
        map.text(pt(whole.x - RULER / 2.0, point.y), &figure, figures);
    }
    let points = || pins.iter().map(|(name, [x, y])| (name, whole.at(pt(*x, *y))));
    for (_, point) in points() {
        map.marker(Livery::of(0), point, 26.0, "");
    }
    for (name, point) in points() {
        map.label(point, 15.0, name, Lettering::new(32.0).bold().halo().within(260.0));
    }
    map.finish_unframed(WIDTH, "The map's picture under a grid of hundredths, with its pins")
}

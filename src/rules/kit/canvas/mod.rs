//! Maps in the house look: a title band, a framed sheet of paper, and a legend below.
//!
//! ```
//! use gunbai::rules::kit::canvas::{self, Arrow, Canvas, Icon, Key, Lettering, Livery, Pen, colour};
//!
//! let mut map = Canvas::new("The Ford", "Day 3", 700.0);
//! let at = canvas::lay_out(2, &[(0, 1, 1.0)], map.area().inset(120.0));
//! let lion = Livery::of(0);
//! map.line(&[at[0], at[1]], Pen::line(colour::ROAD, 7.0));
//! map.icon(Icon::Castle, at[0], 70.0, lion.colour);
//! map.icon(Icon::Village, at[1], 56.0, colour::WHITE);
//! map.arrow(at[0], at[1], Arrow::new(lion.colour).bent(0.2).clear(40.0, 36.0));
//! // Labels come last, so that they keep off all that is drawn.
//! map.label(at[0], 38.0, "Fukijo", Lettering::new(canvas::BODY).bold().halo());
//! map.key(Key::Side(lion), "Lion");
//! let drawing = map.finish("The Lion march from Fukijo.");
//! ```
//!
//! # Sizes
//!
//! The sheet runs from (0, 0) to ([`WIDTH`], its height), and whatever reaches past it is cut off.
//! A phone shows it about 400 px wide, so everything appears at a third of its size.
//!
//! | What | Size | On a phone |
//! | --- | --- | --- |
//! | [`LARGE`] text: capitals, headings | 38 | 12 px |
//! | [`BODY`] text: names and numbers that a player needs | 30 | 10 px |
//! | [`SMALL`] text, best in bold: the least that reads without zooming | 24 | 8 px |
//! | [`TINY`] text: only for those who zoom | 18 | 6 px |
//! | Icons and markers | 40 or more; 56 with text inside | 13 px |
//! | Lines that carry meaning | 5 or more; arrows 9 | 2 px |
//!
//! About 40 named places fit at [`BODY`]; beyond that, draw a part of the map. Keep the height
//! under about 1,400, since Discord shrinks a tall picture to fit. Colours are 0xRRGGBB, and all
//! text is marked text.

mod arrow;
mod backdrop;
pub mod colour;
pub mod font;
mod frame;
mod geometry;
mod icon;
mod layout;
mod lettering;
mod pen;
mod regions;
mod shapes;
mod space;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub use arrow::Arrow;
pub(crate) use backdrop::Backdrop;
pub use colour::{Livery, Pattern};
pub use frame::Key;
pub use geometry::{Point, Rect, hexagon, pt};
pub use icon::Icon;
pub use layout::{fit, lay_out, spread};
pub(crate) use layout::{stretch, stretching};
pub use lettering::Lettering;
pub use pen::Pen;
pub use regions::{Border, Region, regions};

/// The width of every sheet.
pub const WIDTH: f64 = 1200.0;
pub const LARGE: f64 = 38.0;
pub const BODY: f64 = 30.0;
pub const SMALL: f64 = 24.0;
pub const TINY: f64 = 18.0;

/// A sheet to draw on. What is drawn later lies on top.
#[derive(Debug)]
pub struct Canvas {
    title: String,
    subtitle: String,
    height: f64,
    body: String,
    /// Icons and patterns by id, each written once.
    defs: BTreeMap<String, String>,
    space: space::Space,
    keys: Vec<(Key, String)>,
    notes: Vec<String>,
    /// A picture lies under what is drawn from now on.
    has_backdrop: bool,
}

impl Canvas {
    /// A blank sheet, 100 to 3,600 high. The subtitle, which may be empty, stands at the right of
    /// the title band.
    pub fn new(title: &str, subtitle: &str, height: f64) -> Self {
        let height = if height.is_nan() { WIDTH } else { height.clamp(100.0, 3.0 * WIDTH).round() };
        Self {
            title: title.to_owned(),
            subtitle: subtitle.to_owned(),
            height,
            body: String::new(),
            defs: BTreeMap::new(),
            space: space::Space::new(WIDTH, height),
            keys: Vec::new(),
            notes: Vec::new(),
            has_backdrop: false,
        }
    }

    /// The whole sheet.
    pub fn area(&self) -> Rect {
        Rect::new(0.0, 0.0, WIDTH, self.height)
    }

    fn put(&mut self, markup: std::fmt::Arguments) {
        // Writing to a String cannot fail.
        let _ = std::fmt::Write::write_fmt(&mut self.body, markup);
    }
}

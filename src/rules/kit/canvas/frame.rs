//! What surrounds the sheet: title band, frame and legend.

use super::colour::{FADED, GOLD, INK, Livery, PAPER, SAND, WHITE};
use super::{Arrow, BODY, Canvas, Icon, Lettering, Pen, Point, Rect, WIDTH, pt};
use crate::rules::seam::Drawing;
use crate::text;

const MARGIN: f64 = 20.0;
const BAND: f64 = 100.0;
const ROW: f64 = 48.0;
const SAMPLE: f64 = 56.0;
/// Keeps the picture within what can be painted.
const MAX_ROWS: f64 = 24.0;
const LEGEND: Lettering = Lettering::new(28.0).left();

/// The sample that an entry of the legend explains.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    /// A side's marker.
    Side(Livery),
    /// A side's marker on its patterned land.
    Land(Livery),
    Icon(Icon, u32),
    Swatch(Pen),
    Line(Pen),
    Arrow(Arrow),
}

impl Canvas {
    /// Adds an entry to the legend, unless it is there already.
    pub fn key(&mut self, key: Key, meaning: &str) {
        let entry = (key, meaning.to_owned());
        if !self.keys.contains(&entry) {
            self.keys.push(entry);
        }
    }

    /// Adds a remark below the legend, wrapped to at most three lines.
    pub fn note(&mut self, remark: &str) {
        self.notes.push(remark.to_owned());
    }

    /// Frames the sheet. The caption says what it shows, for those who cannot see it.
    pub fn finish(mut self, caption: &str) -> Drawing {
        let sheet = std::mem::take(&mut self.body);
        let foot = self.legend();
        let legend = std::mem::take(&mut self.body);
        self.surround(foot);
        self.heading();
        let (width, height) = (WIDTH + 2.0 * MARGIN, BAND + foot);
        let defs: String = self.defs.into_values().collect();
        let svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"-{MARGIN} -{BAND} {width} {height}\" font-family=\"sans-serif\" fill=\"none\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\"><defs>{defs}</defs>\
             <rect width=\"{WIDTH}\" height=\"{}\" fill=\"#{PAPER:06x}\"/>{sheet}{}{legend}</svg>",
            self.height, self.body
        );
        Drawing { svg, caption: text::plain(caption) }
    }

    /// The sheet alone, with no title or legend, as a picture so many pixels wide.
    pub(crate) fn finish_unframed(mut self, pixels: f64, caption: &str) -> Drawing {
        self.rect(self.area(), Pen::line(INK, 8.0));
        let (height, high) = (self.height, (self.height * pixels / WIDTH).round());
        let defs: String = self.defs.into_values().collect();
        let svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{pixels}\" height=\"{high}\" \
             viewBox=\"0 0 {WIDTH} {height}\" font-family=\"sans-serif\" fill=\"none\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\"><defs>{defs}</defs>\
             <rect width=\"{WIDTH}\" height=\"{height}\" fill=\"#{PAPER:06x}\"/>{}</svg>",
            self.body
        );
        Drawing { svg, caption: text::plain(caption) }
    }

    /// Painted over whatever reaches past the sheet, which is much cheaper than clipping it.
    fn surround(&mut self, foot: f64) {
        let (outer, sheet) = (WIDTH + 2.0 * MARGIN, self.area());
        self.rect(Rect::new(-MARGIN, sheet.height, outer, foot - sheet.height), Pen::fill(SAND));
        for x in [-MARGIN, WIDTH] {
            self.rect(Rect::new(x, -1.0, MARGIN, sheet.height + 2.0), Pen::fill(SAND));
        }
        self.rect(Rect::new(-MARGIN, -BAND, outer, BAND), Pen::fill(SAND));
        self.rect(Rect::new(-MARGIN, -BAND, outer, BAND - 16.0), Pen::fill(INK));
        self.rect(Rect::new(-MARGIN, -20.0, outer, 4.0), Pen::fill(GOLD));
        self.rect(sheet.inset(-0.5), Pen::line(INK, 3.0));
        self.rect(sheet.inset(-7.0), Pen::line(FADED, 2.0).opacity(0.5));
    }

    fn heading(&mut self) {
        let (title, subtitle) =
            (std::mem::take(&mut self.title), std::mem::take(&mut self.subtitle));
        let level = -(BAND + 20.0) / 2.0;
        let heading = Lettering::new(46.0).serif().colour(WHITE).left().least(BODY);
        let room = (WIDTH - 50.0 - heading.width(&title)).max(WIDTH * 0.45);
        let aside = Lettering::new(32.0).bold().colour(GOLD).right().within(room);
        let taken = self.text(pt(WIDTH - 4.0, level), &subtitle, aside).width;
        self.text(pt(4.0, level), &title, heading.within(WIDTH - 44.0 - taken));
    }

    /// Returns where the picture ends.
    fn legend(&mut self) -> f64 {
        let top = self.height + MARGIN;
        let last = top + ROW * MAX_ROWS;
        let (mut x, mut foot) = (WIDTH, top);
        for (key, meaning) in std::mem::take(&mut self.keys) {
            let lettering = LEGEND.within(WIDTH - SAMPLE - 20.0);
            let width = SAMPLE + 10.0 + lettering.width(&meaning);
            if x + width > WIDTH {
                if foot >= last {
                    break;
                }
                (x, foot) = (4.0, foot + ROW);
            }
            self.sample(key, pt(x + SAMPLE / 2.0, foot - ROW / 2.0));
            self.text(pt(x + SAMPLE + 10.0, foot - ROW / 2.0), &meaning, lettering);
            x += width + 28.0;
        }
        let lettering = LEGEND.italic().colour(FADED).within(WIDTH - 8.0);
        for line in std::mem::take(&mut self.notes).iter().flat_map(|note| lettering.wrap(note, 3))
        {
            if foot < last {
                self.text(pt(4.0, foot + 20.0), &line, lettering);
                foot += 38.0;
            }
        }
        if foot > top { foot + 12.0 } else { foot }
    }

    fn sample(&mut self, key: Key, centre: Point) {
        let plate = Rect::around(centre, SAMPLE, 38.0);
        let (from, to) =
            (centre - pt(SAMPLE / 2.0 - 4.0, 0.0), centre + pt(SAMPLE / 2.0 - 2.0, 0.0));
        match key {
            Key::Side(livery) => self.marker(livery, centre, 36.0, ""),
            Key::Land(livery) => {
                self.rounded(plate, 4.0, Pen::land(livery).edge(livery.shade(), 2.0));
                self.marker(livery, centre - pt(12.0, 0.0), 24.0, "");
            }
            Key::Icon(icon, colour) => self.icon(icon, centre, 38.0, colour),
            Key::Swatch(pen) => self.rounded(plate, 4.0, pen),
            Key::Line(pen) => self.lines([[from, to]], pen),
            Key::Arrow(arrow) => {
                self.arrow(from, to, arrow.bent(0.0).clear(0.0, 0.0).width(6.0));
            }
        }
    }
}

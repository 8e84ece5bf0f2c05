//! Text: measured, fitted, escaped and placed.

use super::colour::{INK, PAPER, readable_on};
use super::font::Font;
use super::geometry::Tenths;
use super::{Canvas, Pen, Point, Rect, WIDTH, pt};

/// How text is set. It is centred on its point both ways, unless `left` or `right` says otherwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lettering {
    size: f64,
    least: f64,
    within: f64,
    font: Font,
    colour: u32,
    halo: Option<u32>,
    /// The share of its width that lies left of its point.
    anchor: f64,
}

/// One line, ready to be written.
struct Line {
    text: String,
    size: f64,
    width: f64,
}

impl Lettering {
    pub const fn new(size: f64) -> Self {
        Self {
            size,
            least: size * 0.75,
            within: WIDTH,
            font: Font::Regular,
            colour: INK,
            halo: None,
            anchor: 0.5,
        }
    }

    pub const fn bold(self) -> Self {
        Self { font: Font::Bold, ..self }
    }

    pub const fn italic(self) -> Self {
        Self { font: Font::Italic, ..self }
    }

    /// The bold serif of the title.
    pub const fn serif(self) -> Self {
        Self { font: Font::Serif, ..self }
    }

    pub const fn colour(self, colour: u32) -> Self {
        Self { colour, ..self }
    }

    /// With a rim of paper, to be read on any ground. It is slow to paint by the hundred.
    pub const fn halo(self) -> Self {
        self.halo_of(PAPER)
    }

    pub const fn halo_of(self, colour: u32) -> Self {
        Self { halo: Some(colour), ..self }
    }

    /// Starts at its point.
    pub const fn left(self) -> Self {
        Self { anchor: 0.0, ..self }
    }

    /// Ends at its point.
    pub const fn right(self) -> Self {
        Self { anchor: 1.0, ..self }
    }

    /// Text that is wider shrinks, and is then shortened with an ellipsis.
    pub const fn within(self, width: f64) -> Self {
        Self { within: width, ..self }
    }

    /// The size below which text does not shrink: three quarters, unless set.
    pub const fn least(self, size: f64) -> Self {
        Self { least: size, ..self }
    }

    /// How wide this text comes out.
    pub fn width(self, text: &str) -> f64 {
        self.fitted(text).width
    }

    /// Breaks text between words into at most `most` lines of the `within` width. The last takes
    /// all that is left.
    pub fn wrap(self, text: &str, most: usize) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in self.font.showable(text).split_whitespace() {
            let full = lines.len() >= most;
            let fits =
                |line: &str| self.font.width(&format!("{line} {word}")) * self.size <= self.within;
            match lines.last_mut() {
                Some(line) if full || fits(line) => *line += &format!(" {word}"),
                _ => lines.push(word.to_owned()),
            }
        }
        lines
    }

    fn fitted(self, text: &str) -> Line {
        let mut text = self.font.showable(text);
        let ems = self.font.width(&text);
        let size = ((self.within / ems).max(self.least).min(self.size) * 10.0).floor() / 10.0;
        if ems * size > self.within + 0.01 {
            let mut room = self.within / size - self.font.advance('…');
            let fits = |c: &char| {
                room -= self.font.advance(*c);
                room >= 0.0
            };
            text = format!("{}…", text.chars().take_while(fits).collect::<String>().trim_end());
        }
        Line { width: self.font.width(&text) * size, text, size }
    }

    fn bounds(self, at: Point, width: f64, height: f64) -> Rect {
        Rect::new(at.x - width * self.anchor, at.y - height / 2.0, width, height)
    }

    fn pill_size(self, line: &Line) -> (f64, f64) {
        let height = self.size * 1.36;
        ((line.width + self.size * 0.8).max(height), height)
    }
}

impl Canvas {
    /// One line of text. Returns its box, which labels keep off.
    pub fn text(&mut self, at: Point, text: &str, lettering: Lettering) -> Rect {
        let line = lettering.fitted(text);
        let bounds = lettering.bounds(at, line.width, line.size);
        self.write(bounds.centre(), &line, lettering);
        bounds
    }

    /// Text wrapped to its `within` width on at most `most` lines, as a block whose middle is level
    /// with `at`.
    pub fn paragraph(&mut self, at: Point, text: &str, most: usize, lettering: Lettering) -> Rect {
        let lines = lettering.wrap(text, most);
        let leading = lettering.size * 1.12;
        let height = leading * lines.len() as f64;
        let mut width: f64 = 0.0;
        for (row, line) in lines.iter().enumerate() {
            let middle = pt(at.x, at.y - height / 2.0 + leading * (row as f64 + 0.5));
            width = width.max(self.text(middle, line, lettering).width);
        }
        lettering.bounds(at, width, height)
    }

    /// Text on a rounded plate of colour `ground`, in ink or white to suit it.
    pub fn pill(&mut self, at: Point, text: &str, lettering: Lettering, ground: u32) -> Rect {
        let line = lettering.fitted(text);
        let (width, height) = lettering.pill_size(&line);
        let bounds = lettering.bounds(at, width, height);
        self.rounded(bounds, height / 2.0, Pen::fill(ground).edge(INK, 2.0));
        self.write(
            bounds.centre(),
            &line,
            Lettering { colour: readable_on(ground), halo: None, ..lettering },
        );
        self.reserve(bounds);
        bounds
    }

    /// Text in the clearest place beside a thing that reaches `radius` from `at`. If all is taken
    /// it overlaps.
    pub fn label(&mut self, at: Point, radius: f64, text: &str, lettering: Lettering) -> Rect {
        let line = lettering.fitted(text);
        let spot = self.spot(at, radius, line.width, line.size);
        self.write(spot.centre(), &line, lettering);
        spot
    }

    /// A pill, placed as a label is.
    pub fn label_pill(
        &mut self,
        at: Point,
        radius: f64,
        text: &str,
        lettering: Lettering,
        ground: u32,
    ) -> Rect {
        let (width, height) = lettering.pill_size(&lettering.fitted(text));
        let spot = self.spot(at, radius, width, height);
        self.pill(spot.centre(), text, Lettering { anchor: 0.5, ..lettering }, ground)
    }

    fn write(&mut self, centre: Point, line: &Line, lettering: Lettering) {
        if line.text.is_empty() {
            return;
        }
        // A rim is too thin to part a name from a dark or busy picture.
        let plate = lettering.halo.filter(|_| self.has_backdrop);
        if let Some(colour) = plate {
            let bounds = Rect::around(centre, line.width + line.size * 0.36, line.size * 1.12);
            self.rounded(bounds, line.size * 0.24, Pen::fill(colour).opacity(0.88));
        }
        let (left, baseline) = (centre.x - line.width / 2.0, centre.y + line.size * 0.35);
        let [x, y, size, width] = [left, baseline, line.size, line.width].map(Tenths);
        // The length holds a browser's stand-in font to the measured width.
        self.put(format_args!(
            "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" textLength=\"{width}\"{} fill=\"#{:06x}\"",
            lettering.font.attributes(),
            lettering.colour
        ));
        if let (Some(halo), None) = (lettering.halo, plate) {
            let rim = Tenths(line.size * 0.24);
            self.put(format_args!(
                " stroke=\"#{halo:06x}\" stroke-width=\"{rim}\" paint-order=\"stroke\""
            ));
        }
        self.put(format_args!(">{}</text>", escaped(&line.text)));
        self.reserve(Rect::around(centre, line.width, line.size));
    }
}

pub(super) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

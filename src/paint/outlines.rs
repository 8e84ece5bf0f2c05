//! Swaps the canvas's text for ready-made glyph outlines, since shaping each label is most of a
//! map's cost.

use std::collections::BTreeMap;
use std::fmt::Write;

use ttf_parser::OutlineBuilder;

use crate::rules::kit::canvas::font::Font;

/// The glyphs that have been outlined so far.
type Glyphs = BTreeMap<(Font, char), Outline>;

/// Replaces text elements with paths. Text that the canvas did not write, or whose script needs
/// shaping, is left for the renderer.
pub fn outlined(svg: &str) -> String {
    let mut glyphs = Glyphs::new();
    let mut pieces = svg.split("<text ");
    let mut out = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece
            .split_once("</text>")
            .and_then(|(text, rest)| Some((path(text, &mut glyphs)?, rest)))
        {
            Some((path, rest)) => out.extend([&path, rest]),
            None => out.extend(["<text ", piece]),
        }
    }
    out
}

fn path(element: &str, glyphs: &mut Glyphs) -> Option<String> {
    let (mut attributes, text) = element.split_once('>')?;
    let mut number = |name: &str| {
        let (value, rest) = attributes.strip_prefix(name)?.strip_prefix("=\"")?.split_once('"')?;
        attributes = rest;
        value.parse::<f64>().ok()
    };
    let (x, y, size, _) =
        (number("x")?, number(" y")?, number(" font-size")?, number(" textLength")?);
    let font =
        Font::ALL.into_iter().rev().find(|font| attributes.starts_with(font.attributes()))?;
    let face = font.face()?;
    let em = f64::from(face.units_per_em());
    let scale = Some(size / em).filter(|scale| *scale > 0.0)?;

    let text = text
        .replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&quot;", "\"")
        .replace("&amp;", "&");
    let (mut data, mut pen) = (String::new(), 0.0);
    for c in text.chars() {
        let (glyph, advance) = font.glyph(c).filter(|_| needs_no_shaping(c))?;
        let outline = glyphs.entry((font, c)).or_insert_with(|| {
            let mut outline = Outline::default();
            face.outline_glyph(glyph, &mut outline);
            outline
        });
        write!(data, "M{} 0{}", (pen * em) as i64, outline.data).ok()?;
        pen += advance;
    }
    // The path is in font units, and so must the halo's width be.
    let paint = match attributes.split_once(" stroke-width=\"") {
        Some((before, after)) => {
            let (width, after) = after.split_once('"')?;
            format!("{before} stroke-width=\"{}\"{after}", width.parse::<f64>().ok()? / scale)
        }
        None => attributes.to_owned(),
    };
    Some(format!("<path transform=\"matrix({scale} 0 0 -{scale} {x} {y})\" d=\"{data}\"{paint}/>"))
}

/// Latin, Greek, Cyrillic and symbols: left to right, with no joining and no combining marks.
fn needs_no_shaping(c: char) -> bool {
    matches!(c, ' '..='\u{2FF}' | '\u{370}'..='\u{482}' | '\u{1E00}'..='\u{20CF}' | '\u{2100}'..='\u{2BFF}')
}

/// A glyph in relative path commands, so that it can follow a move to anywhere.
#[derive(Default)]
struct Outline {
    data: String,
    at: (f32, f32),
    start: (f32, f32),
}

impl Outline {
    fn step(&mut self, command: char, points: &[(f32, f32)]) {
        self.data.push(command);
        self.data
            .extend(points.iter().map(|(x, y)| format!("{} {} ", x - self.at.0, y - self.at.1)));
        self.at = points.last().copied().unwrap_or(self.start);
    }
}

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.step('m', &[(x, y)]);
        self.start = (x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.step('l', &[(x, y)]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.step('q', &[(x1, y1), (x, y)]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.step('c', &[(x1, y1), (x2, y2), (x, y)]);
    }

    fn close(&mut self) {
        self.step('z', &[]);
    }
}

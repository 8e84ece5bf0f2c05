//! The compiled-in fonts: what they can show, and how wide it is.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};

use crate::text;

/// No line of a map holds more, so longer text is not worth measuring.
const MAX_CHARACTERS: usize = 600;

/// A glyph, and its advance at size 1.
type Glyph = (GlyphId, f64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Font {
    Regular,
    Bold,
    Italic,
    Serif,
}

impl Font {
    pub const ALL: [Self; 4] = [Self::Regular, Self::Bold, Self::Italic, Self::Serif];

    /// The TrueType file.
    pub fn data(self) -> &'static [u8] {
        match self {
            Self::Regular => dejavu::sans_condensed::regular(),
            Self::Bold => dejavu::sans_condensed::bold(),
            Self::Italic => dejavu::sans_condensed::oblique(),
            Self::Serif => dejavu::serif_condensed::bold(),
        }
    }

    /// The attributes that select it in SVG.
    pub fn attributes(self) -> &'static str {
        match self {
            Self::Regular => "",
            Self::Bold => " font-weight=\"bold\"",
            Self::Italic => " font-style=\"italic\"",
            Self::Serif => " font-family=\"serif\" font-weight=\"bold\"",
        }
    }

    pub fn face(self) -> Option<&'static Face<'static>> {
        static FACES: LazyLock<[Option<Face>; 4]> =
            LazyLock::new(|| Font::ALL.map(|font| Face::parse(font.data(), 0).ok()));
        FACES[self as usize].as_ref()
    }

    pub fn glyph(self, c: char) -> Option<Glyph> {
        static ASCII: LazyLock<[Vec<Option<Glyph>>; 4]> =
            LazyLock::new(|| Font::ALL.map(|font| ('\0'..='~').map(|c| font.look_up(c)).collect()));
        ASCII[self as usize].get(c as usize).copied().unwrap_or_else(|| self.look_up(c))
    }

    fn look_up(self, c: char) -> Option<Glyph> {
        let face = self.face()?;
        let glyph = face.glyph_index(c)?;
        Some((glyph, f64::from(face.glyph_hor_advance(glyph)?) / f64::from(face.units_per_em())))
    }

    /// The width of plain text at size 1.
    pub(super) fn width(self, text: &str) -> f64 {
        text.chars().map(|c| self.advance(c)).sum()
    }

    pub(super) fn advance(self, c: char) -> f64 {
        self.glyph(c).map_or(0.0, |(_, advance)| advance)
    }

    /// Marked text as one plain line, with what the font lacks spelt in Latin letters.
    pub(super) fn showable(self, marked: &str) -> String {
        let mut shown = String::new();
        for c in text::plain(marked).chars().take(MAX_CHARACTERS) {
            match c {
                c if c.is_whitespace() => shown.push(' '),
                c if c.is_control() || is_invisible(c) => {}
                c if self.glyph(c).is_some() => shown.push(c),
                c => shown.extend(
                    deunicode::deunicode_char(c).unwrap_or("?").chars().filter(|c| !c.is_control()),
                ),
            }
        }
        shown.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

/// Joiners, direction overrides, variation selectors, and what XML forbids.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{FE00}'..='\u{FE0F}')
        || matches!(c, '\u{AD}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}')
}

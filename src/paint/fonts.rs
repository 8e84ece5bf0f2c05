//! Gives the renderer the canvas's four fonts, and no other.

use resvg::usvg::{self, FontData, FontFamily, FontKey, FontResolver, FontStyle};

use crate::rules::kit::canvas::font::Font;

pub struct CompiledIn;

impl FontResolver for CompiledIn {
    fn select_font(&self, asked: &usvg::Font) -> Option<FontKey> {
        let font = match asked.style() {
            _ if asked.families().contains(&FontFamily::Serif) => Font::Serif,
            FontStyle::Normal if asked.weight() > 500 => Font::Bold,
            FontStyle::Normal => Font::Regular,
            FontStyle::Italic | FontStyle::Oblique => Font::Italic,
        };
        Some(FontKey(font as u64))
    }

    /// The canvas has already replaced what a font lacks.
    fn select_fallback(&self, _: char, _: &usvg::Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        Font::ALL.get(key.0 as usize).map(|font| FontData::new(font.data(), 0))
    }
}

//! Turns drawings into picture files. It reads no file and no system font, so every host paints
//! the same picture.

mod animation;
mod cost;
mod die;
mod fonts;
mod outlines;
#[cfg(test)]
mod tests;

pub use animation::gif;
pub(crate) use die::die_face;
use rayon::prelude::*;
use resvg::tiny_skia::{BYTES_PER_PIXEL, Color, Pixmap, PixmapMut, Transform};
use resvg::usvg::{self, ImageHrefResolver, Tree};

use self::cost::Cost;
use crate::rules::kit::canvas::colour;
use crate::rules::seam::Drawing;

/// A larger drawing is scaled down, which also keeps its PNG within what Discord takes.
const MAX_PIXELS: f32 = 4_000_000.0;
const MAX_SIDE: f32 = 4096.0;
/// A picture is painted as this many strips in parallel. The count is fixed, since a strip's edge
/// can shade a pixel and every host must paint the same picture.
const BANDS: u32 = 4;
/// Each strip traces every outline again, so a picture that costs more is painted in one piece. It
/// then also keeps to one thread.
const MAX_COST_IN_BANDS: f32 = 100e6;

#[derive(Debug, thiserror::Error)]
pub enum PaintError {
    #[error("the drawing is not valid SVG: {0}")]
    Svg(#[from] usvg::Error),
    #[error("the drawing is too large to paint")]
    TooLarge,
    #[error("an animation needs at least one frame")]
    NoFrames,
    #[error("the PNG could not be written: {0}")]
    Png(#[from] png::EncodingError),
    #[error("the GIF could not be written: {0}")]
    Gif(#[from] gif::EncodingError),
}

/// A PNG of the drawing, at its own size unless that is over 4 megapixels or would take over about
/// 0.3 s. One that would do so even at half its size is too large.
pub fn png(drawing: &Drawing) -> Result<Vec<u8>, PaintError> {
    let tree = parse(drawing)?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = (MAX_PIXELS / width / height).sqrt().min(MAX_SIDE / width.max(height)).min(1.0);
    let scale = Cost::of(&tree).scale(scale)?;
    let pixmap =
        render(&tree, scale, (width * scale).round() as u32, (height * scale).round() as u32)?;
    drop(tree);
    // The background is opaque, so premultiplied pixels are plain ones.
    encode(pixmap.width(), pixmap.height(), pixmap.data())
}

fn encode(width: u32, height: u32, rgba: &[u8]) -> Result<Vec<u8>, PaintError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    // Flat colours and tiled patterns repeat exactly, so filters only cost time and bytes.
    encoder.set_filter(png::Filter::NoFilter);
    // Level 1 makes a map a third larger, to save a millisecond or two.
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgba)?;
    writer.finish()?;
    Ok(file)
}

fn parse(drawing: &Drawing) -> Result<Tree, PaintError> {
    cost::check_source(&drawing.svg)?;
    let no_images = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let resolvers = usvg::Resolvers { image_href: no_images, font: &fonts::CompiledIn };
    Ok(Tree::from_str(&outlines::outlined(&drawing.svg), &usvg::Options::default(), &resolvers)?)
}

/// Paints at the top centre of an opaque background.
fn render(tree: &Tree, scale: f32, width: u32, height: u32) -> Result<Pixmap, PaintError> {
    let mut pixmap = Pixmap::new(width.max(1), height.max(1)).ok_or(PaintError::TooLarge)?;
    let [_, red, green, blue] = colour::SAND.to_be_bytes();
    pixmap.fill(Color::from_rgba8(red, green, blue, 255));
    let left = ((width as f32 - tree.size().width() * scale) / 2.0).round();
    let bands = if Cost::of(tree).at(scale) > MAX_COST_IN_BANDS { 1 } else { BANDS };
    let (width, rows) = (pixmap.width(), pixmap.height().div_ceil(bands));
    let row_bytes = width as usize * BYTES_PER_PIXEL;
    pixmap.data_mut().par_chunks_mut(rows as usize * row_bytes).enumerate().try_for_each(
        |(index, bytes)| {
            let (top, height) = (index as u32 * rows, (bytes.len() / row_bytes) as u32);
            let mut band =
                PixmapMut::from_bytes(bytes, width, height).ok_or(PaintError::TooLarge)?;
            resvg::render(
                tree,
                Transform::from_scale(scale, scale).post_translate(left, -(top as f32)),
                &mut band,
            );
            Ok::<_, PaintError>(())
        },
    )?;
    Ok(pixmap)
}

//! Turns drawings into picture files. It reads no file and no system font, so every host paints
//! the same picture.

mod animation;
mod cost;
mod die;
mod fonts;
mod ground;
mod outlines;
mod palette;
#[cfg(test)]
mod tests;

pub use animation::gif;
pub(crate) use animation::gif_on;
pub(crate) use die::die_face;
pub(crate) use ground::{Ground, embed};
use rayon::prelude::*;
use resvg::tiny_skia::{BYTES_PER_PIXEL, Color, Pixmap, PixmapMut, Transform};
use resvg::usvg::{self, ImageHrefResolver, Tree};

use self::cost::Cost;
use crate::rules::kit::canvas::{Backdrop, colour};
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
    png_on(drawing, None)
}

/// The same, on the picture that the drawing names. Without it, the drawing has its plain ground.
pub(crate) fn png_on(drawing: &Drawing, ground: Option<&Ground>) -> Result<Vec<u8>, PaintError> {
    let parsed = Parsed::new(drawing, ground)?;
    let (width, height) = (parsed.tree.size().width(), parsed.tree.size().height());
    let scale = (MAX_PIXELS / width / height).sqrt().min(MAX_SIDE / width.max(height)).min(1.0);
    let scale = parsed.cost.scale(scale)?;
    let pixmap =
        render(&parsed, scale, (width * scale).round() as u32, (height * scale).round() as u32)?;
    let has_picture = parsed.ground.is_some();
    drop(parsed);
    // The background is opaque, so premultiplied pixels are plain ones.
    if has_picture {
        encode_indexed(&pixmap)
    } else {
        encode(pixmap.width(), pixmap.height(), pixmap.data())
    }
}

/// A photograph hardly compresses, so a palette keeps it to a byte a pixel.
fn encode_indexed(pixmap: &Pixmap) -> Result<Vec<u8>, PaintError> {
    let (palette, pixels) = palette::changes(pixmap, None);
    write_png((pixmap.width(), pixmap.height()), &pixels, Some(palette))
}

fn encode(width: u32, height: u32, rgba: &[u8]) -> Result<Vec<u8>, PaintError> {
    write_png((width, height), rgba, None)
}

fn write_png(
    (width, height): (u32, u32),
    pixels: &[u8],
    palette: Option<Vec<u8>>,
) -> Result<Vec<u8>, PaintError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    if let Some(palette) = palette {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette);
    }
    // Flat colours and tiled patterns repeat exactly, so filters only cost time and bytes.
    encoder.set_filter(png::Filter::NoFilter);
    // Level 1 makes a map a third larger, to save a millisecond or two.
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(file)
}

/// A drawing that is ready to be painted.
struct Parsed<'a> {
    tree: Tree,
    /// The picture under it, and where that lies.
    ground: Option<(&'a Ground, Backdrop<'a>)>,
    cost: Cost,
}

impl<'a> Parsed<'a> {
    fn new(drawing: &'a Drawing, ground: Option<&'a Ground>) -> Result<Self, PaintError> {
        let backdrop = Backdrop::find(&drawing.svg);
        let tree = match (&backdrop, ground) {
            (None, _) => parse(&drawing.svg),
            (Some(backdrop), None) => parse(&backdrop.without_picture()),
            (Some(backdrop), Some(_)) => parse(&backdrop.overlay()),
        }?;
        let (ground, cost) = (ground.zip(backdrop), Cost::of(&tree));
        let cost = if ground.is_some() { cost.on_picture() } else { cost };
        Ok(Self { tree, ground, cost })
    }
}

fn parse(svg: &str) -> Result<Tree, PaintError> {
    cost::check_source(svg)?;
    let no_images = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let resolvers = usvg::Resolvers { image_href: no_images, font: &fonts::CompiledIn };
    Ok(Tree::from_str(&outlines::outlined(svg), &usvg::Options::default(), &resolvers)?)
}

/// Paints at the top centre of an opaque background.
fn render(parsed: &Parsed, scale: f32, width: u32, height: u32) -> Result<Pixmap, PaintError> {
    let Parsed { tree, ground, cost } = parsed;
    let mut pixmap = Pixmap::new(width.max(1), height.max(1)).ok_or(PaintError::TooLarge)?;
    let [_, red, green, blue] =
        if ground.is_some() { colour::PAPER } else { colour::SAND }.to_be_bytes();
    pixmap.fill(Color::from_rgba8(red, green, blue, 255));
    let left = ((width as f32 - tree.size().width() * scale) / 2.0).round();
    let bands = if cost.at(scale) > MAX_COST_IN_BANDS { 1 } else { BANDS };
    let (width, rows) = (pixmap.width(), pixmap.height().div_ceil(bands));
    let row_bytes = width as usize * BYTES_PER_PIXEL;
    pixmap.data_mut().par_chunks_mut(rows as usize * row_bytes).enumerate().try_for_each(
        |(index, bytes)| {
            let (top, height) = (index as u32 * rows, (bytes.len() / row_bytes) as u32);
            let mut band =
                PixmapMut::from_bytes(bytes, width, height).ok_or(PaintError::TooLarge)?;
            let transform = Transform::from_scale(scale, scale).post_translate(left, -(top as f32));
            if let Some((ground, backdrop)) = ground {
                ground.paint(backdrop, transform, &mut band);
            }
            resvg::render(tree, transform, &mut band);
            Ok::<_, PaintError>(())
        },
    )?;
    Ok(pixmap)
}

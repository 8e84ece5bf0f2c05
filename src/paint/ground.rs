//! A scenario's picture, as the ground that its maps are painted on. The SVG renderer never sees it.

use std::io::Cursor;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageReader, Limits, RgbaImage};
use resvg::tiny_skia::{
    self, FilterQuality, IntSize, Paint, Pattern, Pixmap, PixmapMut, SpreadMode, Transform,
};

use crate::rules::kit::canvas::{Backdrop, Rect, colour};
use crate::rules::seam::Drawing;

/// No map shows more of a picture's detail, and it keeps one to 10 MB of memory.
const MAX_SIDE: u32 = 1600;
/// Of what is decoded, which is far more than is ever stored.
const MAX_STORED_SIDE: u32 = 4096;
/// Each map in a page has its own copy, at the first of these sizes that is small enough.
const SIDES_IN_A_PAGE: [u32; 4] = [1000, 750, 500, 300];
const MAX_BYTES_IN_A_PAGE: usize = 80 << 10;

/// Decoded, and opaque.
pub(crate) struct Ground(Pixmap);

impl Ground {
    /// `None` if the bytes are no picture.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?;
        let mut limits = Limits::default();
        limits.max_image_width = Some(MAX_STORED_SIDE);
        limits.max_image_height = Some(MAX_STORED_SIDE);
        reader.limits(limits);
        let mut picture = reader.decode().ok()?;
        if picture.width().max(picture.height()) > MAX_SIDE {
            picture = picture.thumbnail(MAX_SIDE, MAX_SIDE);
        }
        let size = IntSize::from_wh(picture.width(), picture.height())?;
        let has_alpha = picture.has_alpha();
        let mut pixels = picture.into_rgba8().into_raw();
        if has_alpha {
            pixels.as_chunks_mut().0.iter_mut().for_each(lay_on_paper);
        }
        Pixmap::from_vec(pixels, size).map(Self)
    }

    /// The id of the picture that a drawing names.
    pub fn named_by(drawing: &Drawing) -> Option<&str> {
        Backdrop::find(&drawing.svg).map(|backdrop| backdrop.id).filter(|id| !id.is_empty())
    }

    /// `transform` leads from the drawing's pixels to the band's.
    pub(super) fn paint(&self, at: &Backdrop, transform: Transform, band: &mut PixmapMut) {
        let Rect { x, y, width, height } = at.whole;
        let across = width as f32 / self.0.width() as f32;
        let down = height as f32 / self.0.height() as f32;
        let placed = Transform::from_row(across, 0.0, 0.0, down, x as f32, y as f32);
        let (quality, opacity) = (FilterQuality::Bilinear, at.strength as f32);
        let shader = Pattern::new(self.0.as_ref(), SpreadMode::Pad, quality, opacity, placed);
        let Rect { x, y, width, height } = at.window;
        let window = tiny_skia::Rect::from_xywh(x as f32, y as f32, width as f32, height as f32);
        if let Some(window) = window {
            let paint = Paint { shader, anti_alias: false, ..Paint::default() };
            band.fill_rect(window, &paint, transform, None);
        }
    }

    /// A small JPEG of it, as an address.
    fn address(&self) -> Option<String> {
        let whole = RgbaImage::from_raw(self.0.width(), self.0.height(), self.0.data().to_vec())?;
        let whole = DynamicImage::from(whole);
        let jpeg = |side: u32| {
            let side = side.min(whole.width().max(whole.height()));
            let (small, mut file) = (whole.thumbnail(side, side).into_rgb8(), Vec::new());
            JpegEncoder::new_with_quality(&mut file, 60).encode_image(&small).ok()?;
            (file.len() <= MAX_BYTES_IN_A_PAGE).then_some(file)
        };
        let file = SIDES_IN_A_PAGE.into_iter().find_map(jpeg)?;
        Some(format!("data:image/jpeg;base64,{}", STANDARD.encode(file)))
    }
}

fn lay_on_paper(pixel: &mut [u8; 4]) {
    let [_, paper @ ..] = colour::PAPER.to_be_bytes();
    let alpha = u16::from(std::mem::replace(&mut pixel[3], u8::MAX));
    for (channel, paper) in pixel.iter_mut().zip(paper) {
        *channel = ((u16::from(*channel) * alpha + u16::from(paper) * (255 - alpha)) / 255) as u8;
    }
}

/// Makes drawings stand alone in a browser: each holds its picture, or has the plain ground.
pub(crate) fn embed<'a>(drawings: impl Iterator<Item = &'a mut Drawing>, ground: Option<&Ground>) {
    let address = ground.and_then(Ground::address);
    for drawing in drawings {
        if let Some(backdrop) = Backdrop::find(&drawing.svg) {
            drawing.svg = match &address {
                Some(address) => backdrop.with_picture_at(address),
                None => backdrop.without_picture(),
            };
        }
    }
}

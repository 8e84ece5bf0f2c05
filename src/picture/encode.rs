//! From pixels to a file of the bot's own making.

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, ImageResult, Rgba, RgbaImage, imageops};

const QUALITIES: [u8; 4] = [85, 70, 50, 25];

/// A PNG, which keeps lines sharp and backgrounds clear, if that comes within `most` bytes. Else, and
/// for a photo, the best JPEG that does, or the smallest.
pub(super) fn within(image: &DynamicImage, most: usize, is_photo: bool) -> ImageResult<Vec<u8>> {
    let image: DynamicImage =
        if image.has_alpha() { image.to_rgba8().into() } else { image.to_rgb8().into() };
    let mut bytes = Vec::new();
    if !is_photo {
        let (level, filter) = (CompressionType::Default, FilterType::Adaptive);
        image.write_with_encoder(PngEncoder::new_with_quality(&mut bytes, level, filter))?;
        if bytes.len() <= most {
            return Ok(bytes);
        }
    }
    let image = on_white(image);
    for quality in QUALITIES {
        bytes.clear();
        image.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, quality))?;
        if bytes.len() <= most {
            break;
        }
    }
    Ok(bytes)
}

fn on_white(image: DynamicImage) -> DynamicImage {
    let DynamicImage::ImageRgba8(clear) = image else { return image };
    let mut page = RgbaImage::from_pixel(clear.width(), clear.height(), Rgba([255; 4]));
    imageops::overlay(&mut page, &clear, 0, 0);
    DynamicImage::from(page).to_rgb8().into()
}

//! From a stranger's file to pixels, within limits that are checked first.

use std::io::Cursor;
use std::sync::{Mutex, PoisonError};

use image::imageops::FilterType;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use crate::rules::seam::Refusal;

pub const MAX_UPLOAD_BYTES: usize = 10 << 20;
const MAX_MEGAPIXELS: u64 = 25;
const MAX_SIDE: u32 = 16_000;
/// Pictures that take more memory than this are decoded one at a time.
const LARGE_BYTES: u64 = 16 << 20;
static LARGE: Mutex<()> = Mutex::new(());

const END_OF_JPEG: &[u8] = b"\xff\xd9";
const DAMAGED: &str = "That picture is damaged or cut short. Save it again, and send that.";

/// By its first bytes, whatever its name.
pub(super) fn format(bytes: &[u8]) -> Option<ImageFormat> {
    let taken = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP];
    image::guess_format(bytes).ok().filter(|format| taken.contains(format))
}

pub fn is_picture(bytes: &[u8]) -> bool {
    format(bytes).is_some()
}

pub(super) fn damaged(_: ImageError) -> Refusal {
    Refusal::unreadable(DAMAGED)
}

/// Whether a JPEG's pixels lack their end, where its decoder would fill in grey. A preview in its
/// header has an end of its own, and a phone may put a video after the real one.
fn is_cut_short(jpeg: &[u8]) -> bool {
    const START_OF_PIXELS: u8 = 0xda;
    let mut rest = jpeg.get(2..).unwrap_or_default();
    while let [0xff, marker, high, low, ..] = *rest
        && marker != START_OF_PIXELS
        && marker != 0xff
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    !rest.windows(2).any(|bytes| bytes == END_OF_JPEG)
}

/// Checks the limits, and decodes no pixel.
fn open(bytes: &[u8]) -> Result<impl ImageDecoder, Refusal> {
    if bytes.len() > MAX_UPLOAD_BYTES {
        let most = MAX_UPLOAD_BYTES >> 20;
        return Err(Refusal::unreadable(format!(
            "That picture is too large. The limit is {most} MiB."
        )));
    }
    let why = "That file is not a PNG, JPEG or WebP picture. Save it as one, or send a screenshot.";
    let format = format(bytes).ok_or_else(|| Refusal::unreadable(why))?;
    let too_many = |size: String| {
        Refusal::unreadable(format!(
            "That picture has {size} pixels. The limit is {MAX_MEGAPIXELS} million, and {MAX_SIDE} \
             on a side. Send a smaller copy."
        ))
    };
    let (mut reader, mut limits) =
        (ImageReader::with_format(Cursor::new(bytes), format), Limits::default());
    // For the decoder's own needs, such as a compressed colour profile.
    limits.max_alloc = Some(64 << 20);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(|error| match error {
        ImageError::Limits(_) => too_many("too many".to_owned()),
        error => damaged(error),
    })?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > MAX_SIDE
        || u64::from(width) * u64::from(height) > MAX_MEGAPIXELS * 1_000_000
    {
        return Err(too_many(format!("{width} × {height}")));
    }
    if format == ImageFormat::Jpeg && is_cut_short(bytes) {
        return Err(Refusal::unreadable(DAMAGED));
    }
    Ok(decoder)
}

/// An upload's width and height once it is upright, read from its header.
pub fn size_of_upload(bytes: &[u8]) -> Result<(u32, u32), Refusal> {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    let mut decoder = open(bytes)?;
    let (width, height) = decoder.dimensions();
    Ok(match decoder.orientation() {
        Ok(Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH) => (height, width),
        _ => (width, height),
    })
}

/// The picture as its camera meant it, with no side longer than `side`. Of an animation it is the
/// first frame.
pub(super) fn upright(bytes: &[u8], side: u32) -> Result<DynamicImage, Refusal> {
    let mut decoder = open(bytes)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let _alone = (decoder.total_bytes() > LARGE_BYTES)
        .then(|| LARGE.lock().unwrap_or_else(PoisonError::into_inner));
    let whole = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    let mut image = match whole.width().max(whole.height()) {
        longest if longest <= side => whole,
        // Averaging is quick, but rough unless several pixels go into each.
        longest if longest >= 2 * side => whole.thumbnail(side, side),
        _ => whole.resize(side, side, FilterType::CatmullRom),
    };
    image.apply_orientation(orientation);
    Ok(image)
}

/// Whether it is a whole PNG or JPEG within `side`, with no metadata and nothing after its end.
pub(super) fn is_bare(bytes: &[u8], side: u32) -> bool {
    let end: &[u8] = match format(bytes) {
        Some(ImageFormat::Png) => b"IEND\xae\x42\x60\x82",
        Some(ImageFormat::Jpeg) => END_OF_JPEG,
        _ => return false,
    };
    let Ok(mut decoder) = open(bytes) else { return false };
    let (width, height) = decoder.dimensions();
    let metadata = [
        decoder.exif_metadata(),
        decoder.xmp_metadata(),
        decoder.iptc_metadata(),
        decoder.icc_profile(),
    ];
    bytes.ends_with(end)
        && width.max(height) <= side
        && metadata.iter().all(|found| matches!(found, Ok(None)))
        && DynamicImage::from_decoder(decoder).is_ok()
}

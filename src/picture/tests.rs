use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageEncoder, Rgb, RgbImage};

use super::*;
use crate::text::faces;

/// Red on the left, and blue on the right.
fn flag(width: u32, height: u32) -> DynamicImage {
    let colour = |x, _| if x < width / 2 { Rgb([255, 0, 0]) } else { Rgb([0, 0, 255]) };
    RgbImage::from_fn(width, height, colour).into()
}

fn file(image: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn refusal(upload: &[u8]) -> String {
    Picture::read(upload, Use::Post).unwrap_err().to_string()
}

#[test]
fn each_format_is_scaled_down_and_never_up() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        let upload = file(&flag(400, 100), format);
        let [portrait, post] =
            [Use::Portrait, Use::Post].map(|purpose| Picture::read(&upload, purpose).unwrap());
        assert_eq!([portrait.size(), post.size()], [(256, 64), (400, 100)]);
        assert!(Picture::is_sound(&post.name, &post.base64()));
        assert!(!Picture::is_sound(&portrait.name, &post.base64()));
        assert_eq!(faces::names_in(&faces::picture(&post.name)).count(), 1);
    }
    let thread = Picture::read(&file(&flag(3000, 1), ImageFormat::Png), Use::Portrait).unwrap();
    assert_eq!(thread.size(), (256, 1));
}

#[test]
fn a_photo_is_set_upright_and_loses_its_metadata_and_whatever_follows_it() {
    // One tag, which says to turn it a quarter to the right.
    let exif = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0my home";
    let mut upload = Vec::new();
    let mut encoder = JpegEncoder::new(&mut upload);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    flag(64, 32).write_with_encoder(encoder).unwrap();
    let as_sent = Picture::of(upload.clone());
    assert!(!Picture::is_sound(&as_sent.name, &as_sent.base64()));
    assert_eq!(size_of_upload(&upload).unwrap(), (32, 64));
    upload.extend(b"my home");
    let picture = Picture::read(&upload, Use::Post).unwrap();
    assert!(!picture.bytes.windows(7).any(|bytes| bytes == b"my home"));
    let image = image::load_from_memory(&picture.bytes).unwrap().to_rgb8();
    assert_eq!(image.dimensions(), (32, 64));
    assert!(image[(16, 4)][0] > 200 && image[(16, 60)][2] > 200);
}

#[test]
fn what_is_no_picture_or_too_large_is_refused_with_its_cause() {
    let png = file(&flag(64, 64), ImageFormat::Png);
    for other in [&b""[..], b"GIF89a\x01\0\x01\0", b"<svg/>"] {
        assert!(refusal(other).contains("not a PNG, JPEG or WebP"));
    }
    assert!(refusal(&png[..png.len() / 2]).contains("cut short"));
    assert!(refusal(&[png, vec![0; MAX_UPLOAD_BYTES]].concat()).contains("10 MiB"));
    let mut jpeg = file(&flag(64, 64), ImageFormat::Jpeg);
    assert!(refusal(&jpeg[..jpeg.len() - 20]).contains("cut short"));
    // Only the header claims so many pixels.
    let frame = jpeg.windows(2).position(|bytes| bytes == b"\xff\xc0").unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice(&[0x17, 0x70, 0x17, 0x70]);
    assert!(refusal(&jpeg).contains("6000 × 6000"));
}

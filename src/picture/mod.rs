//! Pictures that people upload. Nothing of the file is kept but its pixels.

mod decode;
mod encode;
#[cfg(test)]
mod tests;

use std::io::Cursor;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::{ImageFormat, ImageReader};
use sha2::{Digest, Sha256};

pub use decode::{MAX_UPLOAD_BYTES, is_picture, size_of_upload};

use crate::rules::seam::Refusal;
use crate::text::faces::HASH_DIGITS;

/// No picture that the bot has written is larger.
const MAX_STORED_BYTES: usize = 4 << 20;

/// What a picture is for, which decides how large it is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Portrait,
    Post,
    Map,
}

impl Use {
    /// Of the longer side.
    fn pixels(self) -> u32 {
        match self {
            Self::Portrait => 256,
            Self::Post => 1280,
            Self::Map => 2048,
        }
    }

    /// Quality is given up to come within this.
    fn bytes(self) -> usize {
        match self {
            Self::Portrait => 128 << 10,
            Self::Post => 512 << 10,
            Self::Map => 2 << 20,
        }
    }
}

/// A PNG or JPEG that the bot has written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// The hash of its bytes, with their extension.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Picture {
    /// Checks an upload, sets it upright, scales it and writes it anew. Call it on a worker.
    pub fn read(upload: &[u8], purpose: Use) -> Result<Self, Refusal> {
        let image = decode::upright(upload, purpose.pixels())?;
        let is_photo = decode::format(upload) == Some(ImageFormat::Jpeg);
        let bytes = encode::within(&image, purpose.bytes(), is_photo);
        Ok(Self::of(bytes.map_err(decode::damaged)?))
    }

    fn of(bytes: Vec<u8>) -> Self {
        let hash = hex::encode(Sha256::digest(&bytes));
        let is_png = decode::format(&bytes) == Some(ImageFormat::Png);
        let name = format!("{}.{}", &hash[..HASH_DIGITS], if is_png { "png" } else { "jpg" });
        Self { name, bytes }
    }

    /// From a row of the database.
    pub fn stored(name: String, base64: &str) -> Option<Self> {
        Some(Self { name, bytes: STANDARD.decode(base64).ok()? })
    }

    /// Whether an export's picture has this name, and is one that the bot could have written.
    pub fn is_sound(name: &str, base64: &str) -> bool {
        let bytes = STANDARD.decode(base64).ok().filter(|bytes| bytes.len() <= MAX_STORED_BYTES);
        bytes.map(Self::of).is_some_and(|picture| {
            picture.name == name && decode::is_bare(&picture.bytes, Use::Map.pixels())
        })
    }

    pub fn base64(&self) -> String {
        STANDARD.encode(&self.bytes)
    }

    pub fn extension(&self) -> &'static str {
        if self.name.ends_with(".png") { "png" } else { "jpg" }
    }

    /// For a page or a drawing that holds it.
    pub fn data_uri(&self) -> String {
        let kind = if self.extension() == "png" { "png" } else { "jpeg" };
        format!("data:image/{kind};base64,{}", self.base64())
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> (u32, u32) {
        let reader = ImageReader::new(Cursor::new(&self.bytes[..])).with_guessed_format();
        reader.ok().and_then(|reader| reader.into_dimensions().ok()).unwrap_or((1, 1))
    }
}

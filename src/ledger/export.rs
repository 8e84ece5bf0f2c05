//! A whole campaign as one JSON file.

use std::io::Read;

use flate2::bufread::MultiGzDecoder;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::json::write_ascii;
use crate::text::{DecodeError, decode_up_to};

/// The version of the stored state and of exports.
pub const FORMAT: u32 = 1;
/// The largest file that Discord accepts.
pub const MAX_EXPORT_BYTES: usize = 10 << 20;
/// The first bytes of a compressed file.
pub(super) const GZIP: [u8; 2] = [0x1f, 0x8b];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Export {
    pub format: u32,
    pub rules: String,
    pub rules_version: u32,
    /// Only after the end.
    pub seed: Option<String>,
    pub head: String,
    /// Who the members are. Like `words`, this is outside the chain, so that people can be
    /// forgotten.
    pub members: Vec<ExportedMember>,
    /// What people typed, as `(number, member, words)`.
    pub words: Vec<(i64, i64, String)>,
    /// The referee's own state: seats, options, queued story.
    pub desk: Value,
    pub game: Value,
    pub log: Vec<ExportedEntry>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExportedMember {
    pub number: u32,
    pub person: String,
    pub name: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExportedEntry {
    pub salt: String,
    pub hash: String,
    pub entry: Value,
}

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    Text(#[from] DecodeError),
    #[error("This is not a gunbai export: {0}. Make one with /campaign export.")]
    Json(#[from] serde_json::Error),
    #[error("This export has format {0}, and this gunbai reads up to {FORMAT}. Upgrade gunbai.")]
    Newer(u64),
}

impl Export {
    /// Reads a whole export into memory, plain or compressed. `most_bytes` is of its JSON.
    pub fn read(bytes: &[u8], most_bytes: usize) -> Result<Self, ReadError> {
        #[derive(Deserialize)]
        struct Version {
            format: u64,
        }
        let mut inflated = Vec::new();
        let is_compressed = bytes.starts_with(&GZIP);
        if is_compressed {
            let mut json = MultiGzDecoder::new(bytes).take((most_bytes as u64).saturating_add(1));
            json.read_to_end(&mut inflated).map_err(serde_json::Error::io)?;
        }
        let text = decode_up_to(if is_compressed { &inflated } else { bytes }, most_bytes)?;
        match serde_json::from_str::<Version>(&text)?.format {
            newer if newer > u64::from(FORMAT) => Err(ReadError::Newer(newer)),
            _ => Ok(serde_json::from_str(&text)?),
        }
    }

    /// Writes the export as ASCII, which no editor can corrupt, with a line for each entry.
    pub fn write(&self) -> serde_json::Result<String> {
        let json = serde_json::to_string(self)?.replace("{\"salt\":", "\n{\"salt\":");
        let mut ascii = Vec::with_capacity(json.len() + 1);
        write_ascii(&mut ascii, &json).map_err(serde_json::Error::io)?;
        Ok(ascii.into_iter().map(char::from).chain(['\n']).collect())
    }
}

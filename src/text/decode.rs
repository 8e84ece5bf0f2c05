//! Reading a text file however it was saved.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::unmarked;

pub const MAX_FILE_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("The file is larger than the limit of {} MiB.", .0 >> 20)]
    TooLarge(usize),
    #[error("The file is empty.")]
    Empty,
    #[error("This is not a text file. Save it as plain text: TOML for a scenario, CSV for a list.")]
    NotText,
}

/// Takes UTF-8, UTF-16 or Windows-1252, with any byte order mark and line ends.
pub fn decode(bytes: &[u8]) -> Result<String, DecodeError> {
    decode_up_to(bytes, MAX_FILE_BYTES).map(|text| unmarked(&text))
}

/// Like [`decode`] with another limit, for files that the program wrote: marks are kept.
pub fn decode_up_to(bytes: &[u8], most_bytes: usize) -> Result<String, DecodeError> {
    if bytes.len() > most_bytes {
        return Err(DecodeError::TooLarge(most_bytes));
    }
    let (text, ..) = guess(bytes).decode(bytes);
    // Old editors end a file with Ctrl-Z.
    let text = text.trim_end_matches(['\u{1a}', '\0']);
    if text.chars().any(|c| c < ' ' && !c.is_whitespace()) {
        return Err(DecodeError::NotText);
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', "");
    if text.trim().is_empty() { Err(DecodeError::Empty) } else { Ok(text) }
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let zeros = |from: usize| bytes.iter().skip(from).step_by(2).filter(|byte| **byte == 0).count();
    let many = bytes.len() / 8;
    match Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding,
        None if zeros(1) > many && zeros(1) > zeros(0) => UTF_16LE,
        None if zeros(0) > many => UTF_16BE,
        None if std::str::from_utf8(bytes).is_ok() => UTF_8,
        None => WINDOWS_1252,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_reads_alike() {
        let saved = "name = \"Château\"\r\n";
        let little: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = saved.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let forms = [
            [b"\xef\xbb\xbf", saved.as_bytes()].concat(),
            [&b"\xff\xfe"[..], &little].concat(),
            little,
            big,
            WINDOWS_1252.encode(saved).0.into_owned(),
        ];
        for form in forms {
            assert_eq!(decode(&form).unwrap(), "name = \"Château\"\n");
        }
        assert_eq!(decode(b"PK\x03\x04 a workbook"), Err(DecodeError::NotText));
    }
}

//! Reading a text file however it was saved.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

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

/// Decodes UTF-8, UTF-16 or a legacy encoding such as Windows-1252, Windows-1251 or Shift-JIS, with
/// any byte order mark and line ends.
pub fn decode(bytes: &[u8]) -> Result<String, DecodeError> {
    decode_up_to(bytes, MAX_FILE_BYTES).map(|text| unmarked(&text))
}

/// Like [`decode`] with another limit, for files that the program wrote: marks are kept.
pub fn decode_up_to(bytes: &[u8], most_bytes: usize) -> Result<String, DecodeError> {
    if bytes.len() > most_bytes {
        return Err(DecodeError::TooLarge(most_bytes));
    }
    // A byte order mark overrides the guess.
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
    // chardetng does not detect UTF-16, in which each ASCII character has a zero byte.
    let zeros = |from: usize| bytes.iter().skip(from).step_by(2).filter(|byte| **byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    if even.max(odd) > bytes.len() / 8 {
        return if odd > even { UTF_16LE } else { UTF_16BE };
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A file with only an accent or two could be in many encodings. Of the domains that stand for
    // Windows-1252, Iceland's makes the detector favour it most.
    detector.guess(Some(b"is"), Utf8Detection::Allow)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{KOI8_R, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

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

    fn assert_reads_back(encoding: &'static Encoding, names: &[&str]) {
        for name in names {
            let saved = format!("name = \"{name}\"\n");
            assert_eq!(
                decode(&encoding.encode(&saved).0),
                Ok(saved.clone()),
                "{}",
                encoding.name()
            );
        }
    }

    #[test]
    fn one_or_two_accents_are_read_as_western() {
        let names = ["naïve", "Forlì", "Tromsø", "£5", "«Roi»", "¡Hola!", "Lord’s", "Þór", "Nîmes"];
        assert_reads_back(WINDOWS_1252, &names);
    }

    #[test]
    fn cyrillic_and_japanese_are_recognised() {
        assert_reads_back(WINDOWS_1251, &["Киев", "Война за Новгород и Псков"]);
        assert_reads_back(KOI8_R, &["Москва"]);
        assert_reads_back(SHIFT_JIS, &["京都", "関ヶ原の戦い"]);
    }
}

//! Reading a text file however it was saved.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::unmarked;

pub const MAX_FILE_BYTES: usize = 1 << 20;
/// chardetng is told what to expect by a country's domain. With none, "Château" is read as Baltic.
const WESTERN: &[u8] = b"is";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("The file is larger than the limit of {} MiB.", .0 >> 20)]
    TooLarge(usize),
    #[error("The file is empty.")]
    Empty,
    #[error("This is not a text file. Save it as UTF-8: TOML for a scenario, CSV for a list.")]
    NotText,
}

/// Decodes UTF-8, UTF-16 with its byte order mark, or a legacy encoding such as Windows-1252,
/// Windows-1251 or Shift-JIS, with any line ends.
pub fn decode(bytes: &[u8]) -> Result<String, DecodeError> {
    decode_up_to(bytes, MAX_FILE_BYTES).map(|text| unmarked(&text))
}

/// Like [`decode`] with another limit, for files that the program wrote: marks are kept.
pub fn decode_up_to(bytes: &[u8], most_bytes: usize) -> Result<String, DecodeError> {
    if bytes.len() > most_bytes {
        return Err(DecodeError::TooLarge(most_bytes));
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, ..) = detector.guess(Some(WESTERN), Utf8Detection::Allow).decode(bytes);
    // Old editors end a file with Ctrl-Z.
    let text = text.trim_end_matches(['\u{1a}', '\0']);
    if text.chars().any(|c| c < ' ' && !c.is_whitespace()) {
        return Err(DecodeError::NotText);
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', "");
    if text.trim().is_empty() { Err(DecodeError::Empty) } else { Ok(text) }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{Encoding, KOI8_R, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn every_usual_encoding_reads_alike() {
        let saved = "name = \"Château\"\r\n";
        let little: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = saved.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let forms = [
            [b"\xef\xbb\xbf", saved.as_bytes()].concat(),
            [&b"\xff\xfe"[..], &little].concat(),
            [&b"\xfe\xff"[..], &big].concat(),
            WINDOWS_1252.encode(saved).0.into_owned(),
        ];
        for form in forms {
            assert_eq!(decode(&form).unwrap(), "name = \"Château\"\n");
        }
        for other in [&b"PK\x03\x04 a workbook"[..], &little, &big] {
            assert_eq!(decode(other), Err(DecodeError::NotText));
        }
    }

    #[test]
    fn utf_8_is_known_however_late_it_shows() {
        let saved = "# Nothing but ASCII.\n".repeat(20_000) + "name = \"Château\"\n";
        assert!(decode(saved.as_bytes()).is_ok_and(|text| text == saved));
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

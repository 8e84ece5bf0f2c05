//! JSON as text. A `serde_json::Value` can be a hundred times the size of the text that it holds.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, BufRead, Write};

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

const MAX_DEPTH: usize = 32;
const MAX_KEYS: usize = 4096;

/// One JSON value, not yet parsed.
#[derive(Debug, Default)]
pub(super) struct Raw {
    pub bytes: Vec<u8>,
    /// About how many values it holds, which says how much memory it would take.
    pub values: usize,
}

/// Takes the next value off `input`, or gives `None` if it is too long or too deep. Whether it is
/// valid is left to its parser.
pub(super) fn take_value(input: &mut impl BufRead, most_bytes: usize) -> io::Result<Option<Raw>> {
    let (mut raw, mut depth, mut quoted, mut escaped) = (Raw::default(), 0, false, false);
    loop {
        let chunk = input.fill_buf()?;
        let mut end = chunk.is_empty().then_some(0);
        for (at, byte) in chunk.iter().enumerate() {
            match byte {
                _ if escaped => escaped = false,
                b'\\' if quoted => escaped = true,
                b'"' => quoted = !quoted,
                _ if quoted => {}
                b',' | b']' | b'}' | b':' if depth == 0 => {
                    end = Some(at);
                    break;
                }
                b'[' | b'{' if depth == MAX_DEPTH => return Ok(None),
                b'[' | b'{' => (depth, raw.values) = (depth + 1, raw.values + 1),
                b']' | b'}' => depth -= 1,
                b',' => raw.values += 1,
                _ => {}
            }
        }
        let taken = end.unwrap_or(chunk.len());
        if raw.bytes.len() + taken > most_bytes {
            return Ok(None);
        }
        raw.bytes.extend_from_slice(&chunk[..taken]);
        input.consume(taken);
        if end.is_some() {
            return Ok(Some(raw));
        }
    }
}

/// Writes JSON as ASCII, which no editor can corrupt.
pub(super) fn write_ascii(out: &mut impl Write, json: &str) -> io::Result<()> {
    let mut done = 0;
    for (at, found) in json.match_indices(|c| c >= '\u{7f}') {
        out.write_all(&json.as_bytes()[done..at])?;
        for unit in found.encode_utf16() {
            let digit = |shift: u16| b"0123456789abcdef"[usize::from(unit >> shift & 15)];
            out.write_all(&[b'\\', b'u', digit(12), digit(8), digit(4), digit(0)])?;
        }
        done = at + found.len();
    }
    out.write_all(&json.as_bytes()[done..])
}

/// Reads any value as the text that [`canonical`](super::canonical) would make of it.
pub(super) struct Canonical(pub String);

impl<'de> serde::Deserialize<'de> for Canonical {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut text = Vec::new();
        Append(&mut text).deserialize(from)?;
        String::from_utf8(text).map(Self).map_err(Error::custom)
    }
}

struct Append<'a>(&'a mut Vec<u8>);

impl Append<'_> {
    fn scalar<E: Error>(self, value: impl serde::Serialize) -> Result<(), E> {
        serde_json::to_writer(self.0, &value).map_err(E::custom)
    }

    /// Ends a list or an object, each of whose items is followed by a comma.
    fn close(self, bracket: u8) {
        self.0.pop_if(|last| *last == b',');
        self.0.push(bracket);
    }
}

impl<'de> DeserializeSeed<'de> for Append<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Append<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        self.scalar(())
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.0.push(b'[');
        while items.next_element_seed(Append(self.0))?.is_some() {
            self.0.push(b',');
        }
        self.close(b']');
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let mut sorted = BTreeMap::new();
        while let Some(key) = fields.next_key::<String>()? {
            // serde_json would parse the text under such a key as more JSON, past every limit.
            if key.starts_with("$serde_json") || sorted.len() == MAX_KEYS {
                return Err(Error::custom("it has keys that no export has"));
            }
            let mut value = Vec::new();
            fields.next_value_seed(Append(&mut value))?;
            if sorted.insert(key, value).is_some() {
                return Err(Error::custom("a key comes twice"));
            }
        }
        self.0.push(b'{');
        for (key, value) in sorted {
            Append(self.0).scalar::<A::Error>(key)?;
            self.0.reserve(value.len() + 3);
            self.0.push(b':');
            self.0.extend(value);
            self.0.push(b',');
        }
        self.close(b'}');
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_made_canonical_just_as_a_value_is() {
        let json = r#"{"é": [1, -2, 1.50, 1e3, null, true, [], {}], "b": {"z": ",", "a\n": "\u00e9\"\\\/"}, "": "a,"}"#;
        let Canonical(text) = serde_json::from_str(json).unwrap();
        assert_eq!(text, crate::ledger::canonical(serde_json::from_str(json).unwrap()));
        assert!(serde_json::from_str::<Canonical>(r#"{"a":1,"a":2}"#).is_err());
    }

    #[test]
    fn a_value_ends_where_its_brackets_and_quotes_do() {
        let value = r#"{"a":["]\"}\\",2]} "#;
        let whole = format!("{value},3");
        let mut input = io::BufReader::with_capacity(3, whole.as_bytes());
        let raw = take_value(&mut input, 100).unwrap().unwrap();
        assert_eq!((&raw.bytes[..], raw.values), (value.as_bytes(), 3));
        assert!(take_value(&mut whole.as_bytes(), 10).unwrap().is_none());
        assert!(take_value(&mut "[".repeat(40).as_bytes(), 100).unwrap().is_none());
    }

    #[test]
    fn ascii_reads_back_as_the_same_text() {
        let mut out = Vec::new();
        write_ascii(&mut out, "\"é\u{7f}a🎌\"").unwrap();
        assert_eq!(out, br#""\u00e9\u007fa\ud83c\udf8c""#);
    }
}

//! Reading an export a piece at a time, plain or compressed, with its keys in any order.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};
use std::time::Duration;

use flate2::bufread::MultiGzDecoder;
use serde::de::{DeserializeOwned, Error};

use super::export::{ExportedMember, FORMAT, GZIP, ReadError};
use super::json::{Canonical, Raw, take_value};
use crate::store::pictures::PictureRow;
use crate::text::{DecodeError, decode_up_to, shorten, unmarked};

/// The most values in the referee's state, or in the list of members.
pub(super) const MAX_DESK_VALUES: usize = 250_000;
/// Far more than Discord lets anyone type.
const MAX_WORDS_BYTES: usize = 64 << 10;
const MAX_BLANKS: usize = 64 << 10;
const FIELDS: [&str; 11] = [
    "format",
    "rules",
    "rules_version",
    "head",
    "members",
    "words",
    "desk",
    "game",
    "log",
    "seed",
    "pictures",
];
const OPTIONAL_FIELDS: [&str; 2] = ["seed", "pictures"];

/// How much an export may hold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// Of its JSON, once it is decompressed.
    pub bytes: usize,
    /// Of one entry or state, with or without people's words in it.
    pub piece_bytes: usize,
    /// For checking it.
    pub time: Duration,
}

impl Limits {
    /// In a bot that others share.
    pub const BOT: Self =
        Self { bytes: 128 << 20, piece_bytes: 12 << 20, time: Duration::from_secs(60) };
    /// On the command line.
    pub const PROGRAM: Self = Self { bytes: 2 << 30, piece_bytes: 256 << 20, time: Duration::MAX };

    fn piece_values(self) -> usize {
        self.piece_bytes / 12
    }

    /// Of entries, words and fields together.
    fn pieces(self) -> usize {
        self.bytes / 256
    }
}

/// Why a file cannot be read as an export.
#[derive(Debug, thiserror::Error)]
pub(crate) enum FileError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("This compressed file is damaged or cut short ({0}). Download it again.")]
    Gzip(io::Error),
    #[error("This export is too large: {0}.")]
    TooLarge(String),
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        Self::Gzip(error)
    }
}

fn malformed(why: impl std::fmt::Display) -> FileError {
    // serde's message may quote the file.
    let why = shorten(&unmarked(&why.to_string()), 200);
    ReadError::Json(serde_json::Error::custom(why)).into()
}

fn over(what: &str, most_bytes: usize) -> FileError {
    FileError::TooLarge(format!("{what} is over the limit of {} MiB", most_bytes >> 20))
}

/// All of an export but its log and its words. Both states are JSON.
#[derive(Debug, Default)]
pub(crate) struct Header {
    pub rules: String,
    pub rules_version: u32,
    pub seed: Option<String>,
    pub head: String,
    pub members: Vec<ExportedMember>,
    pub desk: String,
    pub game: String,
}

/// What is known of an export's words without keeping them.
#[derive(Debug, Default)]
pub(super) struct WordSizes {
    /// Each number with its length in bytes, in order.
    pub sizes: Vec<(i64, usize)>,
    pub last_author: i64,
}

/// An entry of the log, with its body as it was hashed.
#[derive(Debug)]
pub(crate) struct Link {
    pub salt: String,
    pub hash: String,
    pub body: String,
}

/// An export's file, which can be read through any number of times.
pub(crate) struct ExportFile<'a> {
    bytes: Cow<'a, [u8]>,
    pub limits: Limits,
}

impl<'a> ExportFile<'a> {
    pub fn new(bytes: &'a [u8], limits: Limits) -> Result<Self, FileError> {
        let bytes = if bytes.starts_with(&GZIP) {
            Cow::Borrowed(bytes)
        } else if bytes.len() < 4 || bytes[..4].contains(&0) {
            // Empty, or saved again as UTF-16.
            Cow::Owned(decode_up_to(bytes, limits.bytes).map_err(ReadError::Text)?.into_bytes())
        } else {
            Cow::Borrowed(bytes)
        };
        Ok(Self { bytes, limits })
    }

    pub fn pieces(&self) -> Pieces<'_> {
        let json: Box<dyn Read + Send> = match self.bytes.starts_with(&GZIP) {
            true => Box::new(MultiGzDecoder::new(&self.bytes[..])),
            false => Box::new(&self.bytes[..]),
        };
        let input = BufReader::with_capacity(64 << 10, json.take(self.limits.bytes as u64 + 1));
        Pieces { input, limits: self.limits, at: At::Start, seen: Vec::new(), line: 1, count: 0 }
    }

    pub(super) fn header(&self) -> Result<(Header, WordSizes), FileError> {
        let (mut header, mut words) = (Header::default(), WordSizes::default());
        let (mut pieces, mut words_bytes) = (self.pieces(), 0);
        while let Some(piece) = pieces.next()? {
            match piece.key {
                "format" => match piece.parse::<u64>()? {
                    0 => return Err(malformed("there is no format 0")),
                    newer if newer > FORMAT.into() => return Err(ReadError::Newer(newer).into()),
                    _ => {}
                },
                "members" | "desk" if piece.raw.values > MAX_DESK_VALUES => {
                    return Err(FileError::TooLarge(format!(
                        "its {} has too many parts",
                        piece.key
                    )));
                }
                "rules" => header.rules = piece.parse()?,
                "rules_version" => header.rules_version = piece.parse()?,
                "seed" => header.seed = piece.parse()?,
                "head" => header.head = piece.parse()?,
                "members" => header.members = piece.parse()?,
                "desk" => header.desk = piece.parse::<Canonical>()?.0,
                "game" => header.game = piece.parse::<Canonical>()?.0,
                "words" => {
                    let (number, author, text) = piece.words()?;
                    words_bytes += text.len();
                    if text.len() > MAX_WORDS_BYTES || author < -1 {
                        return Err(malformed(format!("nobody typed the words {number}")));
                    }
                    if words_bytes > self.limits.bytes / 2 {
                        return Err(FileError::TooLarge("people have typed too much in it".into()));
                    }
                    words.sizes.push((number, text.len()));
                    words.last_author = words.last_author.max(author);
                }
                _ => {}
            }
        }
        let is_missing = |key: &&&str| !OPTIONAL_FIELDS.contains(key) && !pieces.seen.contains(key);
        if let Some(key) = FIELDS.iter().find(is_missing) {
            return Err(malformed(format!("missing field `{key}`")));
        }
        words.sizes.sort_unstable();
        Ok((header, words))
    }
}

/// One field of an export, or one item of its `log`, `words` or `pictures`.
pub(crate) struct Piece {
    pub key: &'static str,
    raw: Raw,
    line: usize,
}

impl Piece {
    fn parse<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        serde_json::from_slice(&self.raw.bytes).map_err(|error| {
            let (whole, line) = (error.to_string(), self.line + error.line().saturating_sub(1));
            let why = whole.rsplit_once(" at line ").map_or(whole.as_str(), |(why, _)| why);
            malformed(format!("in {}, at line {line}: {why}", self.key))
        })
    }

    pub fn link(self) -> Result<Link, FileError> {
        #[derive(serde::Deserialize)]
        struct Exported {
            salt: String,
            hash: String,
            entry: Canonical,
        }
        let Exported { salt, hash, entry } = self.parse()?;
        Ok(Link { salt, hash, body: entry.0 })
    }

    /// As `(number, member, words)`.
    pub fn words(self) -> Result<(i64, i64, String), FileError> {
        self.parse()
    }

    pub fn picture(self) -> Result<PictureRow, FileError> {
        self.parse()
    }
}

#[derive(Clone, Copy)]
enum At {
    Start,
    /// After a field.
    Object,
    /// After an item of this list.
    List(&'static str),
}

pub(crate) struct Pieces<'a> {
    input: BufReader<io::Take<Box<dyn Read + Send + 'a>>>,
    limits: Limits,
    at: At,
    seen: Vec<&'static str>,
    count: usize,
    line: usize,
}

impl Pieces<'_> {
    /// Gives `None` at the end, after which it must not be called again.
    pub fn next(&mut self) -> Result<Option<Piece>, FileError> {
        let piece = self.read();
        if self.input.get_ref().limit() == 0 {
            return Err(over("its JSON", self.limits.bytes));
        }
        piece
    }

    fn read(&mut self) -> Result<Option<Piece>, FileError> {
        loop {
            match (self.at, self.take_byte()?) {
                (At::Start, None) => return Err(ReadError::Text(DecodeError::Empty).into()),
                (At::Start, Some(b'{')) | (At::Object, Some(b',')) => self.at = At::Object,
                (At::List(key), Some(b',')) => return self.piece(key).map(Some),
                (At::List(_), Some(b']')) => {
                    self.at = At::Object;
                    continue;
                }
                (At::Object, Some(b'}')) if self.peek()?.is_none() => return Ok(None),
                (_, found) => return Err(self.unexpected(found)),
            }
            let name: String = self.piece("a key")?.parse()?;
            self.expect(b':')?;
            let Some(key) = FIELDS.into_iter().find(|key| *key == name) else {
                self.piece("an unknown field")?.parse::<serde::de::IgnoredAny>()?;
                continue;
            };
            if self.seen.contains(&key) {
                return Err(malformed(format!("duplicate field `{key}`")));
            }
            self.seen.push(key);
            if matches!(key, "log" | "words" | "pictures") {
                self.expect(b'[')?;
                self.at = At::List(key);
                if self.peek()? == Some(b']') {
                    continue;
                }
            }
            return self.piece(key).map(Some);
        }
    }

    fn piece(&mut self, key: &'static str) -> Result<Piece, FileError> {
        self.peek()?;
        let (line, limits) = (self.line, self.limits);
        self.count += 1;
        if self.count > limits.pieces() {
            return Err(FileError::TooLarge(format!(
                "it has over {} entries and texts",
                limits.pieces()
            )));
        }
        let raw = take_value(&mut self.input, limits.piece_bytes)?;
        let raw = raw.filter(|raw| raw.values <= limits.piece_values()).ok_or_else(|| {
            FileError::TooLarge(format!(
                "at line {line}, one part is larger or deeper than any may be"
            ))
        })?;
        self.line += raw.bytes.iter().filter(|byte| **byte == b'\n').count();
        Ok(Piece { key, raw, line })
    }

    /// The next byte that is no white space, byte order mark or old editor's end of file.
    fn peek(&mut self) -> Result<Option<u8>, FileError> {
        for _ in 0..MAX_BLANKS {
            match self.input.fill_buf()?.first().copied() {
                Some(b'\n') => self.line += 1,
                Some(b' ' | b'\t' | b'\r' | 0 | 0x1a | 0xef | 0xbb | 0xbf) => {}
                next => return Ok(next),
            }
            self.input.consume(1);
        }
        Err(malformed(format!("it is blank from line {}", self.line)))
    }

    fn take_byte(&mut self) -> Result<Option<u8>, FileError> {
        Ok(self.peek()?.inspect(|_| self.input.consume(1)))
    }

    fn expect(&mut self, wanted: u8) -> Result<(), FileError> {
        let found = self.take_byte()?;
        if found == Some(wanted) { Ok(()) } else { Err(self.unexpected(found)) }
    }

    fn unexpected(&self, found: Option<u8>) -> FileError {
        malformed(match found {
            Some(_) => format!("its JSON is wrong at line {}", self.line),
            None => format!("it breaks off at line {}", self.line),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ledger::audit;
    use crate::rules::Registry;

    #[test]
    fn each_limit_refuses_a_true_export_that_is_past_it() {
        let bytes = include_bytes!("../../tests/exports/tsuke-menu-orders.json");
        let refusal = |limits| {
            let file = ExportFile::new(bytes, limits).unwrap();
            audit(&file, &Registry::standard(), None, |_, _, _| {}).err().map(|why| why.to_string())
        };
        assert_eq!(refusal(Limits::BOT), None);
        for (limits, why) in [
            (Limits { bytes: bytes.len() - 1, ..Limits::BOT }, "its JSON is over the limit"),
            (Limits { piece_bytes: 500, ..Limits::BOT }, "one part is larger"),
            (Limits { time: Duration::ZERO, ..Limits::BOT }, "checking it takes over"),
        ] {
            assert!(refusal(limits).unwrap().contains(why), "{:?}", refusal(limits));
        }
    }
}

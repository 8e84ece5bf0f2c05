//! Writing an export a piece at a time.

use std::io::{self, BufWriter, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;

use super::export::{FORMAT, MAX_EXPORT_BYTES};
use super::json::write_ascii;
use super::reader::{Header, Limits, Link};
use crate::store::pictures::PictureRow;

/// Writes ASCII, with a line for each entry. The words and pictures come last, since only the log
/// says which of them are in use.
pub(crate) struct ExportWriter<W: Write> {
    out: BufWriter<W>,
    list_is_empty: bool,
    has_pictures: bool,
}

impl<W: Write> ExportWriter<W> {
    pub fn begin(out: W, header: &Header) -> io::Result<Self> {
        let Header { rules, rules_version, seed, head, members, desk, game } = header;
        let (rules, seed, head, members) = (json!(rules), json!(seed), json!(head), json!(members));
        let start = format!(
            r#"{{"format":{FORMAT},"rules":{rules},"rules_version":{rules_version},"seed":{seed},"head":{head},"members":{members},"desk":"#
        );
        let mut out = BufWriter::with_capacity(64 << 10, out);
        for json in [&start, desk, r#","game":"#, game, r#","log":["#] {
            write_ascii(&mut out, json)?;
        }
        Ok(Self { out, list_is_empty: true, has_pictures: false })
    }

    pub fn entry(&mut self, Link { salt, hash, body }: &Link) -> io::Result<()> {
        let start = format!(r#"{{"salt":{},"hash":{},"entry":"#, json!(salt), json!(hash));
        self.item(&[&start, body, "}"])
    }

    pub fn end_log(&mut self) -> io::Result<()> {
        self.list_is_empty = true;
        self.out.write_all(br#"],"words":["#)
    }

    pub fn words(&mut self, number: i64, member: i64, text: &str) -> io::Result<()> {
        self.item(&[&json!([number, member, text]).to_string()])
    }

    /// Call it only after the last of the words.
    pub fn picture(&mut self, row: &PictureRow) -> io::Result<()> {
        if !std::mem::replace(&mut self.has_pictures, true) {
            self.list_is_empty = true;
            self.out.write_all(br#"],"pictures":["#)?;
        }
        self.item(&[&serde_json::to_string(row)?])
    }

    /// What it writes to, which has all but the last few lines.
    pub fn out(&self) -> &W {
        self.out.get_ref()
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.out.write_all(b"]}\n")?;
        self.out.flush()
    }

    fn item(&mut self, parts: &[&str]) -> io::Result<()> {
        let is_first = std::mem::take(&mut self.list_is_empty);
        self.out.write_all(if is_first { b"\n" } else { b",\n" })?;
        parts.iter().try_for_each(|json| write_ascii(&mut self.out, json))
    }
}

/// An export for Discord: plain while that fits in a message, and compressed from then on. Writing
/// fails once it could not be sent, or not be imported.
#[derive(Default)]
pub(crate) struct Parcel {
    plain: Vec<u8>,
    gzip: Option<GzEncoder<Vec<u8>>>,
    json_bytes: usize,
}

impl Parcel {
    /// Whether so many more bytes are sure to fit, with those that are still in a buffer.
    pub fn has_room_for(&self, bytes: usize) -> bool {
        let packed = self.gzip.as_ref().map_or(self.plain.len(), |gzip| gzip.get_ref().len());
        let more = bytes + (256 << 10);
        packed + more <= MAX_EXPORT_BYTES && self.json_bytes + more <= Limits::BOT.bytes
    }

    /// The file's name and contents.
    pub fn finish(self) -> io::Result<(&'static str, Vec<u8>)> {
        let Some(gzip) = self.gzip else { return Ok(("campaign.json", self.plain)) };
        let bytes = gzip.finish()?;
        within(bytes.len(), MAX_EXPORT_BYTES)?;
        Ok(("campaign.json.gz", bytes))
    }
}

fn within(bytes: usize, most: usize) -> io::Result<()> {
    if bytes <= most { Ok(()) } else { Err(io::ErrorKind::FileTooLarge.into()) }
}

impl Write for Parcel {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.json_bytes += bytes.len();
        if self.json_bytes <= MAX_EXPORT_BYTES {
            return self.plain.write(bytes);
        }
        within(self.json_bytes, Limits::BOT.bytes)?;
        let gzip =
            self.gzip.get_or_insert_with(|| GzEncoder::new(Vec::new(), Compression::default()));
        gzip.write_all(&std::mem::take(&mut self.plain))?;
        gzip.write_all(bytes)?;
        within(gzip.get_ref().len(), MAX_EXPORT_BYTES)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

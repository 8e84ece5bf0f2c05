//! The files of a zip, as people really make one. Only those that are asked for are unpacked.

use std::io::{Cursor, Read, Write};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::rules::seam::Refusal;
use crate::text::{decode, list, names, shorten, unmarked};

/// What Discord lets anyone upload, and the bot too.
pub(crate) const MAX_ZIP_BYTES: usize = 10 << 20;
const MAX_UNPACKED_BYTES: u64 = 32 << 20;
/// A Mac adds one of its own for each.
const MAX_ENTRIES: usize = 1000;

/// Whether it is a zip, and not a workbook, which is one too.
pub(crate) fn is_bundle(bytes: &[u8]) -> bool {
    let is_workbook = |archive: ZipArchive<_>| {
        ["[Content_Types].xml", "content.xml"].iter().any(|it| archive.index_for_name(it).is_some())
    };
    matches!(bytes, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..])
        && !ZipArchive::new(Cursor::new(bytes)).is_ok_and(is_workbook)
}

/// A zip of these files. Pictures are compressed already, so nothing is.
pub(crate) fn zip<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> ZipResult<Vec<u8>> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, bytes) in files {
        writer.start_file(name, options)?;
        writer.write_all(bytes)?;
    }
    Ok(writer.finish()?.into_inner())
}

pub(super) struct Files<'a> {
    archive: Option<ZipArchive<Cursor<&'a [u8]>>>,
    /// Each file's place in the zip, and its path.
    paths: Vec<(usize, String)>,
    /// The scenario's, with its last slash.
    folder: String,
    /// The bytes that may still be unpacked.
    left: u64,
}

impl<'a> Files<'a> {
    pub fn none() -> Self {
        Self { archive: None, paths: Vec::new(), folder: String::new(), left: MAX_UNPACKED_BYTES }
    }

    /// The zip's one scenario, and its other files.
    pub fn unzip(bytes: &'a [u8]) -> Result<(String, Self), Refusal> {
        if bytes.len() > MAX_ZIP_BYTES {
            return Err(Refusal::unreadable(format!(
                "A scenario and its pictures may come to {} MiB. Use smaller pictures.",
                MAX_ZIP_BYTES >> 20
            )));
        }
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        if archive.len() > MAX_ENTRIES {
            return Err(Refusal::unreadable(format!(
                "This zip holds more than {MAX_ENTRIES} files. Zip only the scenario and its pictures."
            )));
        }
        let (mut paths, mut stated) = (Vec::new(), 0_u64);
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(unreadable)?;
            let path = tidy(&String::from_utf8_lossy(entry.name_raw()));
            let is_hidden = path.split('/').any(|part| part.starts_with('.') || part == "__MACOSX");
            stated = stated.saturating_add(entry.size());
            if entry.is_file() && !is_hidden {
                paths.push((index, path));
            }
        }
        if stated > MAX_UNPACKED_BYTES {
            return Err(too_large());
        }
        let mut files = Self { archive: Some(archive), paths, ..Self::none() };
        let (path, text) = files.scenario()?;
        files.folder = path.strip_suffix(file_name(&path)).unwrap_or_default().to_owned();
        Ok((text, files))
    }

    /// A lone TOML file, or else the one text that names its rules.
    fn scenario(&mut self) -> Result<(String, String), Refusal> {
        let ending_in = |ending: &str| -> Vec<(usize, String)> {
            let all = self.paths.iter().filter(|(_, path)| path.to_lowercase().ends_with(ending));
            all.cloned().collect()
        };
        let (tomls, texts) = (ending_in(".toml"), ending_in(".txt"));
        if let [(index, path)] = &tomls[..] {
            return Ok((path.clone(), decode(&self.unpack(*index)?)?));
        }
        let is_rules = |line: &str| line.split_once('=').is_some_and(|it| it.0.trim() == "rules");
        let mut found = Vec::new();
        for (index, path) in if tomls.is_empty() { texts } else { tomls } {
            let text = decode(&self.unpack(index)?).ok().filter(|it| it.lines().any(is_rules));
            found.extend(text.map(|text| (path, text)));
        }
        if found.len() > 1 {
            let some = found.iter().take(3).map(|(path, _)| shorten(&unmarked(path), 60));
            return Err(Refusal::unreadable(format!(
                "This zip holds more than one scenario, such as {}. Zip only one.",
                list(some)
            )));
        }
        found.pop().ok_or_else(|| {
            Refusal::unreadable(
                "This zip holds no scenario. Put its .toml file in with the pictures.",
            )
        })
    }

    /// The file at this path from the scenario, or else the only one of its name, in any case.
    pub fn find(&mut self, written: &str) -> Result<Option<Vec<u8>>, Refusal> {
        let path = format!("{}{}", self.folder, tidy(written));
        let only = |is_it: &dyn Fn(&str) -> bool| {
            let mut all = self.paths.iter().filter(|(_, other)| is_it(other));
            all.next().filter(|_| all.next().is_none()).map(|(index, _)| *index)
        };
        // A Mac spells an accent as a mark of its own.
        let (lower, name) = (path.to_lowercase(), names::fold(file_name(&path)));
        let index = only(&|other| other == path)
            .or_else(|| only(&|other| other.to_lowercase() == lower))
            .or_else(|| only(&|other| names::fold(file_name(other)) == name));
        index.map(|index| self.unpack(index)).transpose()
    }

    /// The name of a file that may have been meant.
    pub fn nearest(&self, written: &str) -> Option<&str> {
        let all =
            self.paths.iter().map(|(_, path)| path.strip_prefix(&self.folder).unwrap_or(path));
        names::nearest(written, all.filter(|path| !path.to_lowercase().ends_with(".toml")))
    }

    /// It is measured as it is unpacked, since the size that a zip states may be a lie.
    fn unpack(&mut self, index: usize) -> Result<Vec<u8>, Refusal> {
        let mut bytes = Vec::new();
        if let Some(archive) = &mut self.archive {
            let raw = archive.by_index_raw(index).map_err(unreadable)?;
            let usual = [CompressionMethod::Stored, CompressionMethod::Deflated];
            if raw.encrypted() || !usual.contains(&raw.compression()) {
                return Err(Refusal::unreadable(
                    "This zip has a password, or an unusual compression. Make a plain zip.",
                ));
            }
            drop(raw);
            let mut entry = archive.by_index(index).map_err(unreadable)?.take(self.left + 1);
            entry.read_to_end(&mut bytes).map_err(unreadable)?;
        }
        self.left = self.left.checked_sub(bytes.len() as u64).ok_or_else(too_large)?;
        Ok(bytes)
    }
}

fn tidy(path: &str) -> String {
    let parts = path.trim().split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    parts.collect::<Vec<_>>().join("/")
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn unreadable<E>(_: E) -> Refusal {
    Refusal::unreadable("This zip is damaged or cut short. Make it again, and send that.")
}

fn too_large() -> Refusal {
    Refusal::unreadable(format!(
        "This zip is too large: it may unpack to {} MiB. Zip only the scenario and its pictures.",
        MAX_UNPACKED_BYTES >> 20
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    const RULES: &[u8] = b"rules = 'any'";

    fn refusal(zip: &[u8]) -> String {
        Files::unzip(zip).and_then(|(_, mut files)| files.find("a.png")).unwrap_err().to_string()
    }

    #[test]
    fn a_picture_is_found_however_the_zip_was_made() {
        let all: [(&str, &[u8]); 6] = [
            ("__MACOSX/War/._war.toml", b"junk"),
            ("War\\WAR.TOML", RULES),
            ("War/notes.toml", b"a = 1"),
            ("War\\Art\\Map.PNG", b"new"),
            ("War/old/map.png", b"old"),
            ("War/faces/Rene\u{301}.jpg", b"face"),
        ];
        let zip = zip(all).unwrap();
        let (text, mut files) = Files::unzip(&zip).unwrap();
        assert_eq!(text.as_bytes(), RULES);
        assert_eq!(files.find("./art/map.png").unwrap().unwrap(), b"new");
        assert_eq!(files.find("Ren\u{e9}.jpg").unwrap().unwrap(), b"face");
        assert_eq!(files.find("map.png").unwrap(), None);
    }

    #[test]
    fn a_zip_needs_exactly_one_scenario() {
        assert!(refusal(&zip([("a.png", RULES)]).unwrap()).contains("no scenario"));
        let two = zip([("a.toml", RULES), ("b.toml", RULES)]).unwrap();
        assert!(refusal(&two).contains("a.toml and b.toml"));
        assert!(refusal(&two[..two.len() / 2]).contains("damaged"));
    }

    #[test]
    fn unpacking_stops_at_the_limit_whatever_the_zip_states() {
        let zip = zip([("a.toml", RULES), ("a.png", &[0; 100][..])]).unwrap();
        let (_, mut files) = Files::unzip(&zip).unwrap();
        files.left = 99;
        assert!(files.find("a.png").unwrap_err().to_string().contains("may unpack to 32 MiB"));
    }
}

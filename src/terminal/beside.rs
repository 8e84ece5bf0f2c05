//! Reading a scenario from disk, with the pictures that lie beside it.

use std::io;
use std::path::{Path, PathBuf};

use crate::referee::bundle::{self, MAX_ZIP_BYTES};
use crate::text::decode;

/// The file as it is, or if it names pictures, a zip of it and of those that are in its folder.
pub(crate) fn read_scenario(path: &Path) -> io::Result<Vec<u8>> {
    let bytes = super::read_up_to(path, MAX_ZIP_BYTES)?;
    let named = decode(&bytes).map(|text| bundle::pictures_named(&text)).unwrap_or_default();
    if named.is_empty() {
        return Ok(bytes);
    }
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let (folder, mut size) = (folder.canonicalize()?, bytes.len());
    let mut files = vec![("scenario.toml".to_owned(), bytes)];
    // The zip can have only one scenario.
    let named = named.iter().filter(|name| !name.trim().to_lowercase().ends_with(".toml"));
    for found in named.filter_map(|name| inside(&folder, name)) {
        let name = found.strip_prefix(&folder).unwrap_or(&found).to_string_lossy().into_owned();
        // Past the limit the zip is refused, so no more need be read.
        if size <= MAX_ZIP_BYTES && files.iter().all(|(known, _)| *known != name) {
            let bytes = super::read_up_to(&found, MAX_ZIP_BYTES)?;
            size += bytes.len();
            files.push((name, bytes));
        }
    }
    Ok(bundle::zip(files.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])))?)
}

/// The file at this path, in any case. Neither `..` nor a link leads out of the folder.
fn inside(folder: &Path, written: &str) -> Option<PathBuf> {
    let mut path = folder.to_owned();
    for part in written.trim().split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
        let names = path.read_dir().ok()?.filter_map(|entry| Some(entry.ok()?.file_name()));
        let alike =
            names.filter(|name| name.to_string_lossy().to_lowercase() == part.to_lowercase());
        path.push(alike.min_by_key(|name| (name != part, name.clone()))?);
        if !path.canonicalize().ok()?.starts_with(folder) {
            return None;
        }
    }
    path.is_file().then_some(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_is_found_in_any_case_and_only_in_the_folder() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().canonicalize().unwrap().join("war");
        std::fs::create_dir_all(folder.join("Art")).unwrap();
        let (map, outside) = (folder.join("Art/Map.png"), root.path().join("outside.png"));
        for file in [&map, &outside] {
            std::fs::write(file, "x").unwrap();
        }
        assert_eq!(inside(&folder, "art\\map.PNG"), Some(map));
        #[cfg(unix)]
        std::os::unix::fs::symlink(&outside, folder.join("link.png")).unwrap();
        for name in ["../outside.png", outside.to_str().unwrap(), "link.png", "Art"] {
            assert_eq!(inside(&folder, name), None, "{name}");
        }
    }
}

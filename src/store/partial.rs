//! A new file that holds secrets, and gets its name only once it is whole.
//!
//! It is written in a private folder beside it, which its writer keeps locked. A process that is
//! killed cannot remove that folder, so the next one that writes there does.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

const PREFIX: &str = "gunbai-";
const SUFFIX: &str = ".partial";
const LOCK: &str = "lock";

pub(crate) struct PartialFile {
    // First, so that it is closed before its folder goes.
    _lock: File,
    folder: TempDir,
    target: PathBuf,
}

impl PartialFile {
    pub fn create(target: &Path) -> Result<Self> {
        let name = target.display();
        ensure!(target.symlink_metadata().is_err(), "{name} is there already. Name a new file");
        Self::beside(target).with_context(|| format!("{name} cannot be made"))
    }

    fn beside(target: &Path) -> io::Result<Self> {
        let target = std::path::absolute(target)?;
        let parent = target.parent().unwrap_or(&target);
        for found in fs::read_dir(parent).into_iter().flatten().flatten() {
            // Another user's cannot be removed, and is no reason to fail.
            remove_if_abandoned(&found, &target).ok();
        }
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix(PREFIX).suffix(SUFFIX).tempdir_in(parent)?;
        let lock = File::create(folder.path().join(LOCK))?;
        // Where files cannot be locked, nobody takes the folder for abandoned either.
        lock.lock().ok();
        let partial = Self { _lock: lock, folder, target };
        super::make_private(&partial.path())?;
        Ok(partial)
    }

    /// An empty file that only its owner can read.
    pub fn path(&self) -> PathBuf {
        self.folder.path().join("file")
    }

    /// Flushes it to disk, and gives it its name.
    pub fn publish(self) -> Result<()> {
        let written =
            File::options().write(true).open(self.path()).and_then(|file| file.sync_all());
        written
            .and_then(|()| fs::rename(self.path(), &self.target))
            .with_context(|| format!("{} cannot be written", self.target.display()))?;
        // Not every system can sync a folder.
        if let Some(Ok(parent)) = self.target.parent().map(File::open) {
            parent.sync_all().ok();
        }
        Ok(())
    }
}

fn remove_if_abandoned(found: &fs::DirEntry, target: &Path) -> io::Result<()> {
    let (name, path) = (found.file_name(), found.path());
    let Some(stem) = name.to_str().and_then(|name| name.strip_suffix(SUFFIX)) else {
        return Ok(());
    };
    if found.file_type()?.is_dir() && stem.starts_with(PREFIX) {
        File::options().write(true).open(path.join(LOCK))?.try_lock()?;
        return fs::remove_dir_all(path);
    }
    // The first release wrote `NAME.XXXXXX.partial`.
    match stem.rsplit_once('.') {
        Some((of, random)) if random.len() == 6 && target.file_name() == Some(of.as_ref()) => {
            fs::remove_file(path)
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_still_being_written_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let first = PartialFile::create(&folder.path().join("one")).unwrap();
        drop(PartialFile::create(&folder.path().join("two")).unwrap());
        first.publish().unwrap();
        let left: Vec<_> =
            folder.path().read_dir().unwrap().map(|it| it.unwrap().file_name()).collect();
        assert_eq!(left, ["one"]);
    }
}

//! What several test modules need.

use std::path::{Path, PathBuf};

use gunbai::rules::Registry;
use gunbai::table::{SCRIPT_START, Table, run_script};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The files with this ending in a folder and below it, in order.
pub fn files(folder: &str, ending: &str) -> Vec<PathBuf> {
    fn walk(folder: &Path, found: &mut Vec<PathBuf>) {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() { walk(&path, found) } else { found.push(path) }
        }
    }
    let mut found = Vec::new();
    walk(&root().join(folder), &mut found);
    found.retain(|path| path.extension().is_some_and(|extension| extension == ending));
    found.sort();
    found
}

/// A table at which `file:` finds the scenarios of the referee's own scripts.
pub async fn table() -> Table {
    let mut table = Table::new(Registry::standard(), SCRIPT_START, 0).await.unwrap();
    table.folder = root().join("tests/scripts/referee");
    table
}

/// Runs lines of a play script, which must hold.
pub async fn play(table: &mut Table, script: &str) {
    if let Err(error) = run_script(table, script, async |_, _| {}).await {
        panic!("{error}\nin: {}", script.lines().nth(error.line - 1).unwrap_or_default().trim());
    }
}

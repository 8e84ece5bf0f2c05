//! Runs each play script in this folder as a test: `cargo test --test scripts gor/`.

use std::path::Path;

use gunbai::rules::Registry;
use gunbai::terminal::{SCRIPT_START, Table, run_script};
use gunbai::text::decode;
use libtest_mimic::{Arguments, Failed, Trial};

#[path = "../suite/files.rs"]
mod files;

#[tokio::main(flavor = "current_thread")]
async fn run(path: &Path) -> Result<(), Failed> {
    let script = decode(&std::fs::read(path)?)?;
    if !script.lines().any(|line| line.starts_with("expect ")) {
        return Err("this script expects nothing".into());
    }
    if let Some(line) = script.lines().position(|line| line.trim() == "expect refused") {
        return Err(format!("line {}: give the reason: expect refused WORDS", line + 1).into());
    }
    let mut table = Table::new(Registry::standard(), SCRIPT_START, 0).await?;
    path.parent().unwrap().clone_into(&mut table.folder);
    Ok(run_script(&mut table, &script, async |_, _| {}).await?)
}

fn main() -> std::process::ExitCode {
    let folder = files::root().join("tests/scripts");
    let trial = |path: std::path::PathBuf| {
        let name = path.strip_prefix(&folder).unwrap().with_extension("");
        Trial::test(name.display().to_string().replace('\\', "/"), move || run(&path))
    };
    let trials = files::files("tests/scripts", "play").into_iter().map(trial).collect();
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

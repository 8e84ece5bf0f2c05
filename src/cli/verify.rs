//! `gunbai verify`.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};

use crate::ledger::{ExportFile, Findings, Limits, Rejected, audit, read_head};
use crate::rules::Registry;
use crate::terminal::say;
use crate::text::count;

#[derive(clap::Args)]
pub struct VerifyArgs {
    /// The file that /campaign export gave, plain or compressed
    file: PathBuf,
    /// A log head from one of the campaign's posts, which must be in the chain: its 32 or 64 hex
    /// digits, or its whole line
    #[arg(long, value_name = "HASH", allow_hyphen_values = true)]
    head: Option<String>,
    /// The rest of a head's line that was pasted without quotes.
    #[arg(hide = true, requires = "head")]
    rest: Vec<String>,
}

impl VerifyArgs {
    fn head(&self) -> anyhow::Result<Option<String>> {
        let Some(first) = &self.head else { return Ok(None) };
        let line = format!("{first} {}", self.rest.join(" "));
        ensure!(
            self.rest.is_empty() || self.rest.iter().any(|word| word == "head"),
            "give one file, and after it --head with one head"
        );
        read_head(&line).map(Some).map_err(|why| anyhow!("--head cannot be used: {why}"))
    }
}

/// An export's bytes.
pub(super) fn read(file: &Path) -> anyhow::Result<Vec<u8>> {
    let (name, most) = (file.display(), Limits::PROGRAM.bytes);
    let length = file.metadata().map_or(0, |found| found.len());
    ensure!(length <= most as u64, "{name} is larger than the limit of {} MiB", most >> 20);
    crate::terminal::read_up_to(file, most).with_context(|| format!("{name} cannot be read"))
}

pub fn run(args: &VerifyArgs) -> anyhow::Result<()> {
    let (name, head, bytes) = (args.file.display(), args.head()?, read(&args.file)?);
    let found = ExportFile::new(&bytes, Limits::PROGRAM)
        .map_err(Rejected::from)
        .and_then(|file| audit(&file, &Registry::standard(), head.as_deref(), |_, _, _| {}))
        .map_err(|rejected| match rejected {
            Rejected::File(error) => anyhow!("{name}: {error}"),
            Rejected::Wrong(error) => anyhow!("{name} FAILS: {error}"),
        })?;
    if found.audit.replayed {
        say(&format!("{name} is valid."));
    }
    say(&checked(&found).join("\n"));
    say("NOT CHECKED:");
    for line in found.unchecked() {
        say(&format!("- {line}"));
    }
    ensure!(
        found.audit.replayed,
        "{name} CANNOT BE VOUCHED FOR: only its chain and its dice were checked. \
         Verify it with the gunbai that it was played on"
    );
    Ok(())
}

fn checked(found: &Findings) -> Vec<String> {
    let audit = &found.audit;
    let mut lines = vec![
        format!("Chain: {} entries, with the head {}", found.entries, found.header.head),
        match audit.head_at {
            Some(entry) => format!(
                "Head: the one that you gave is entry {entry}'s, so all up to there is as it was when posted."
            ),
            None => "Head: none was given. With --head, this also proves that the log is the one that was posted."
                .to_owned(),
        },
        format!("Seed hash: {} (compare it with the post that began the war)", audit.commitment),
        format!("Dice: {} found true to the seed.", count(audit.checked_rolls, "roll")),
    ];
    if audit.sealed_rolls > 0 {
        let rolls = count(audit.sealed_rolls, "roll");
        lines.push(format!("Unchecked: {rolls} under a seed that has not been revealed."));
    }
    if audit.set_rolls > 0 {
        let by = if audit.rehearsal { "in a rehearsal" } else { "by the GM, on the record" };
        lines.push(format!("Set: {} {by}.", count(audit.set_rolls, "roll")));
    }
    lines.push(String::from(match audit.replayed {
        true => "Replay: these orders and dice lead to the exported state, seats and outcome.",
        false => "Replay: not done, since it was played under another version of the rules.",
    }));
    lines
}

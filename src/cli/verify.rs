//! `gunbai verify`.

use std::path::PathBuf;

use anyhow::Context;

use crate::ledger::{Export, verify};
use crate::rules::Registry;
use crate::terminal::say;
use crate::text::count;

const MAX_BYTES: usize = 256 << 20;

#[derive(clap::Args)]
pub struct VerifyArgs {
    /// The JSON that /campaign export gave
    file: PathBuf,
    /// A log head from one of the campaign's posts, which must be in the chain
    #[arg(long, value_name = "HASH")]
    head: Option<String>,
}

pub fn run(args: &VerifyArgs) -> anyhow::Result<()> {
    let name = args.file.display();
    let bytes = crate::terminal::read_up_to(&args.file, MAX_BYTES)
        .with_context(|| format!("{name} cannot be read"))?;
    let export =
        Export::read(&bytes, MAX_BYTES).map_err(|error| anyhow::anyhow!("{name}: {error}"))?;
    let audit = verify(&export, &Registry::standard(), args.head.as_deref())
        .with_context(|| format!("{name} FAILS"))?;
    say(&format!(
        "{name} is valid.\nChain: {} entries, with the head {}",
        audit.entries.len(),
        export.head
    ));
    say(&match audit.head_at {
        Some(entry) => {
            format!("Head: the one that you gave is entry {entry}'s, so all up to there is as it was when posted.")
        }
        None => {
            "Head: none was given. With --head, this also proves that the log is the one that was posted.".to_owned()
        }
    });
    say(&format!("Seed hash: {} (compare it with the campaign's first post)", audit.commitment));
    say(&format!("Dice: {} found true to the seed.", count(audit.checked_rolls, "roll")));
    if audit.sealed_rolls > 0 {
        say(&format!(
            "Unchecked: {} under a seed that has not been revealed.",
            count(audit.sealed_rolls, "roll")
        ));
    }
    if audit.set_rolls > 0 {
        let by = if audit.rehearsal { "in a rehearsal" } else { "by the GM, on the record" };
        say(&format!("Set: {} {by}.", count(audit.set_rolls, "roll")));
    }
    say(match audit.replayed {
        true => "Replay: these orders and dice lead to the exported state.",
        false => "Replay: not done, since it was played under another version of the rules.",
    });
    Ok(())
}

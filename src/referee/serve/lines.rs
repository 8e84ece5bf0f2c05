//! Noting which line of a DM did what, so that an edit can tell the lines that it leaves alone.

use crate::referee::campaign::recent::{LineId, WHOLE};
use crate::referee::ids::stamp;
use crate::referee::protocol::Reply;
use crate::referee::request::Caller;
use crate::referee::transaction::progress::{Fate, Source};
use crate::referee::transaction::{CampaignTx, deeds};
use crate::rules::seam::Refusal;
use crate::text::{code, names, shorten, typed};

/// Has `take` read and carry out one line, unless this is an edit that leaves the line as it was.
/// `text` should have that one order, and none of the marks round it.
pub fn one(
    tx: &mut CampaignTx,
    text: &str,
    take: impl FnOnce(&mut CampaignTx) -> Result<String, Refusal>,
) -> Result<String, Refusal> {
    let mut id = LineId::from_str_radix(&stamp(&names::fold(text))[..8], 16).unwrap_or_default();
    while id == WHOLE || tx.progress.lines.iter().any(|(other, _)| *other == id) {
        id = id.wrapping_add(1);
    }
    if tx.progress.surveys || tx.progress.kept.contains(&id) {
        tx.progress.lines.push((id, Fate::Kept));
        return Ok(format!("{}: as before.", code(typed(&shorten(text, 60)))));
    }
    (tx.progress.source, tx.progress.fate) = (Source::Line(id), Fate::Failed);
    let answer = take(tx);
    let fate = if answer.is_ok() { tx.progress.fate } else { Fate::Failed };
    tx.progress.lines.push((id, fate));
    tx.progress.source = Source::default();
    answer
}

/// The lines that a handler finds in a message. The transaction is thrown away.
pub fn survey(
    mut tx: CampaignTx,
    handler: impl FnOnce(&mut CampaignTx) -> Result<Reply, Refusal>,
) -> Vec<LineId> {
    tx.progress.surveys = true;
    // Whatever it refuses, it refuses again when it runs in earnest.
    handler(&mut tx).ok();
    tx.progress.lines.into_iter().map(|(id, _)| id).collect()
}

/// Counts a request that was not read line by line as one line.
pub fn end(tx: &mut CampaignTx) {
    if tx.progress.lines.is_empty() {
        deeds::note_command(tx);
        tx.progress.lines.push((WHOLE, tx.progress.fate));
    }
}

/// Keeps the lines of a DM with what they did.
pub fn keep(tx: &mut CampaignTx, caller: &Caller) {
    let lines = std::mem::take(&mut tx.progress.lines);
    let have_failed = |failed: bool| {
        let alike = lines.iter().filter(|(_, fate)| (*fate == Fate::Failed) == failed);
        alike.map(|(id, _)| *id).collect()
    };
    if caller.wrote_text()
        && let Some(deed) = deeds::current(tx)
    {
        deed.message = Some(caller.edits().map_or(caller.request_id, |original| original.id));
        (deed.lines, deed.failed) = (have_failed(false), have_failed(true));
    }
}

//! A script's `expect` lines: what is true of the game, and what people have seen.

use super::{Said, Table};
use crate::referee::Failure;
use crate::report::Attachment;
use crate::rules::dice::PlayingCard;
use crate::text::names::{fold, same};
use crate::text::plain;

/// Checks a claim against the table. What was said before `mark` does not count.
pub(super) async fn expect(table: &Table, claim: &str, mark: usize) -> Result<(), String> {
    let failed = |failure: Failure| plain(&failure.to_string());
    if same(claim, "dice used") {
        let rig =
            table.referee.rehearsal().map(|rehearsal| rehearsal.rig().clone()).unwrap_or_default();
        let left: Vec<String> = rig
            .dice
            .iter()
            .map(u32::to_string)
            .chain(rig.cards.iter().map(PlayingCard::to_string))
            .collect();
        return if left.is_empty() {
            Ok(())
        } else {
            Err(format!("expected all set dice to be used, found left over: {}", left.join(" ")))
        };
    }
    let (who, rest) = claim.split_once(' ').unwrap_or((claim, ""));
    let sight = rest
        .strip_prefix("never sees ")
        .map(|words| (false, words))
        .or(rest.strip_prefix("sees ").map(|words| (true, words)));
    if let Some((wanted, words)) = sight {
        let mut found = None;
        for said in table.said.iter().skip(mark).filter(|said| said.is_for(who)) {
            let text = visible(said);
            found = found.or_else(|| {
                text.lines()
                    .chain([text.as_str()])
                    .find(|line| has_words(line, words))
                    .map(|line| format!("{}: {line}", said.place))
            });
        }
        return match found {
            None if wanted => Err(format!(
                "expected {who} to see \"{words}\", found it in nothing that they can read"
            )),
            Some(line) if !wanted => {
                Err(format!("expected {who} never to see \"{words}\", found it in {line}"))
            }
            _ => Ok(()),
        };
    }
    let parts = claim
        .split_once('=')
        .and_then(|(left, value)| Some((left.trim().rsplit_once('.')?, value.trim())));
    let ((piece, field), wanted) = parts.ok_or(format!(
        "expected \"piece.field = value\", \"refused\", \"dice used\" or \"name sees words\", found \"{claim}\""
    ))?;
    let campaign = table.campaign().await.map_err(failed)?;
    let found = table.referee.inspect(campaign, piece, field).await.map_err(failed)?;
    let signed = |text: &str| text.trim().starts_with('-');
    if same(&found, wanted) && signed(&found) == signed(wanted) {
        Ok(())
    } else {
        Err(format!("expected {piece}.{field} = {wanted}, found {found}"))
    }
}

/// A message's words, with the captions of the pictures in a reply.
fn visible(said: &Said) -> String {
    let captions = said.message.attachments.iter().filter_map(|attachment| match attachment {
        Attachment::Drawing(drawing) => Some(drawing.caption.clone()),
        _ => None,
    });
    [said.text()].into_iter().chain(captions).collect::<Vec<_>>().join("\n")
}

/// Whether `text` has these whole words.
pub(super) fn has_words(text: &str, words: &str) -> bool {
    // An apostrophe ends a word here, so that "Genzo's" shows Genzo; symbols are no words at all.
    let bare = |text: &str| {
        fold(&text.chars().map(|c| if c.is_alphanumeric() { c } else { ' ' }).collect::<String>())
    };
    match bare(words) {
        wanted if wanted.is_empty() => text.contains(words),
        wanted => format!(" {} ", bare(text)).contains(&format!(" {wanted} ")),
    }
}

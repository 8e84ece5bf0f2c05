//! Play scripts: the form of the rules' tests, of bug reports, and of a GM's rehearsal.

use super::{Said, Table};
use crate::referee::pace::duration;
use crate::referee::{Failure, Reply};
use crate::report::{Attachment, as_text};
use crate::rules::dice::PlayingCard;
use crate::text::names::{fold, same};
use crate::text::plain;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {what}")]
pub struct ScriptError {
    pub line: usize,
    pub what: String,
}

/// Runs a script. `show` is given each line before it runs, with the table, and once more at the
/// end.
pub async fn run_script(
    table: &mut Table,
    script: &str,
    mut show: impl AsyncFnMut(&Table, Option<&str>),
) -> Result<(), ScriptError> {
    let mut mark = 0;
    // A refusal that the next line must expect, and the line that met it.
    let mut refused: Option<ScriptError> = None;
    let mut result = Ok(());
    for (line, text) in (1..).zip(script.lines().map(str::trim)) {
        if text.is_empty() || text.starts_with('#') {
            continue;
        }
        let expects_refusal = same(text, "expect refused");
        result = match refused.take() {
            Some(_) if expects_refusal => Ok(()),
            Some(unexpected) => Err(unexpected),
            None if expects_refusal => Err(ScriptError {
                line,
                what: "expected a refusal, but the command was taken".into(),
            }),
            None => {
                show(table, Some(text)).await;
                let reply = run_line(table, text, &mut mark)
                    .await
                    .map_err(|what| ScriptError { line, what });
                reply.map(|reply| {
                    let why = reply
                        .filter(|reply| reply.refused)
                        .map(|reply| as_text(&reply.message.text, 0));
                    refused = why.map(|why| ScriptError {
                        line,
                        what: format!("expected it to be taken, but it was refused: {why}"),
                    });
                })
            }
        };
        if result.is_err() {
            break;
        }
    }
    show(table, None).await;
    result.and(refused.map_or(Ok(()), Err))
}

/// Runs one line, and gives the reply if someone acted. `mark` is how much of what was said is
/// forgotten.
pub async fn run_line(
    table: &mut Table,
    text: &str,
    mark: &mut usize,
) -> Result<Option<Reply>, String> {
    let failed = |failure: Failure| plain(&failure.to_string());
    let (word, rest) =
        text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()));
    let spoken = text
        .split_once(':')
        .filter(|(who, _)| !who.is_empty() && !who.contains(char::is_whitespace));
    let rig =
        || table.referee.rehearsal().map(|rehearsal| rehearsal.rig()).ok_or("this is no rehearsal");
    let mut reply = None;
    match (spoken, word.to_lowercase().as_str(), rest.split_once(' ')) {
        // A script's line is one line, so `\n` stands for a line break.
        (Some((who, typed)), ..) => {
            reply = Some(table.say(who, &typed.trim().replace("\\n", "\n")).await.map_err(failed)?)
        }
        (_, _, Some(("clicks", label))) => {
            reply = Some(table.click(word, label).await.map_err(failed)?)
        }
        (_, _, Some(("fills", boxes))) => {
            reply = Some(table.fill(word, &boxes.replace("\\n", "\n")).await.map_err(failed)?)
        }
        (_, "dice", _) => {
            let die = |word: &str| {
                word.parse::<u32>()
                    .ok()
                    .filter(|die| *die > 0)
                    .ok_or(format!("expected a die, found \"{word}\""))
            };
            let dice = rest.split_whitespace().map(die).collect::<Result<Vec<_>, _>>()?;
            rig()?.dice.extend(dice);
        }
        (_, "cards", _) => {
            let card = |word: &str| {
                PlayingCard::parse(word)
                    .ok_or(format!("expected a card such as AS, 10H or RJ, found \"{word}\""))
            };
            let cards = rest.split_whitespace().map(card).collect::<Result<Vec<_>, _>>()?;
            rig()?.cards.extend(cards);
        }
        (_, "wait", _) => {
            let seconds = duration("wait", rest).map_err(|refusal| failed(refusal.into()))?;
            table.wait(i64::from(seconds) * 1000).await.map_err(failed)?;
        }
        (_, "channel", _) if !rest.is_empty() => {
            rest.trim_start_matches('#').clone_into(&mut table.channel)
        }
        (_, "mark", _) if rest.is_empty() => *mark = table.said.len(),
        (_, "expect", _) => expect(table, rest, *mark).await?,
        _ => {
            return Err(format!(
                "expected \"name: command\", dice, cards, wait, mark or expect, found \"{text}\""
            ));
        }
    }
    let misfit = table.referee.rehearsal().and_then(|rehearsal| rehearsal.rig().misfit.take());
    misfit.map_or(Ok(reply), Err)
}

async fn expect(table: &Table, claim: &str, mark: usize) -> Result<(), String> {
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
                    .find(|line| holds(line, words))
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

/// Whether `text` holds these whole words.
fn holds(text: &str, words: &str) -> bool {
    // An apostrophe ends a word here, so that "Genzo's" shows Genzo; symbols are no words at all.
    let bare = |text: &str| {
        fold(&text.chars().map(|c| if c.is_alphanumeric() { c } else { ' ' }).collect::<String>())
    };
    match bare(words) {
        wanted if wanted.is_empty() => text.contains(words),
        wanted => format!(" {} ", bare(text)).contains(&format!(" {wanted} ")),
    }
}

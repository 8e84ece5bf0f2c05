//! Play scripts: the form of the rules' tests, of bug reports, and of a GM's rehearsal.

use super::Table;
use super::expect::{expect, has_words};
use crate::referee::pace::duration;
use crate::referee::{Crash, Failure, Rehearsal, Reply};
use crate::report::as_text;
use crate::rules::dice::PlayingCard;
use crate::text::names::same;
use crate::text::plain;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {what}")]
pub struct ScriptError {
    pub line: usize,
    pub what: String,
}

/// A refusal that the next line must expect.
struct Refused {
    line: usize,
    why: String,
    /// The script itself is wrong, and the referee was never asked.
    is_typo: bool,
}

impl Refused {
    fn unexpected(self) -> ScriptError {
        let what = format!("expected it to be taken, but it was refused: {}", self.why);
        ScriptError { line: self.line, what }
    }

    /// Checks it against `expect refused WORDS`. Only words can excuse a typo.
    fn check(self, words: &str, line: usize) -> Result<(), ScriptError> {
        let (line, what) = if words.is_empty() && self.is_typo {
            (self.line, format!("the command cannot be read: {}", self.why))
        } else if !words.is_empty() && !has_words(&self.why, words) {
            (line, format!("expected a refusal that says \"{words}\", found: {}", self.why))
        } else {
            return Ok(());
        };
        Err(ScriptError { line, what })
    }
}

/// Runs a script. `show` is given each line before it runs, with the table, and once more at the
/// end.
pub async fn run_script(
    table: &mut Table,
    script: &str,
    mut show: impl AsyncFnMut(&Table, Option<&str>),
) -> Result<(), ScriptError> {
    let result = run_lines(table, script, &mut show).await;
    show(table, None).await;
    result
}

async fn run_lines(
    table: &mut Table,
    script: &str,
    show: &mut impl AsyncFnMut(&Table, Option<&str>),
) -> Result<(), ScriptError> {
    let (mut mark, mut pending) = (0, None::<Refused>);
    let lines = (1..).zip(script.lines().map(str::trim));
    for (line, text) in lines.filter(|(_, text)| !text.is_empty() && !text.starts_with('#')) {
        match (pending.take(), expected_refusal(text)) {
            (Some(refused), Some(words)) => refused.check(words, line)?,
            (Some(refused), None) => return Err(refused.unexpected()),
            // With `=`, it is a field of a piece whose name starts with "Refused".
            (None, Some(words)) if !words.contains('=') => {
                let what = "expected a refusal, but the command was taken".to_owned();
                return Err(ScriptError { line, what });
            }
            (None, _) => {
                show(table, Some(text)).await;
                let is_typo = spoken(text).is_some_and(|(_, typed)| table.is_unreadable(&typed));
                let reply = run_line(table, text, &mut mark).await;
                let crash = table.referee.rehearsal().and_then(Rehearsal::take_crash);
                if let Some(crash) = crash.filter(Crash::is_bug) {
                    return Err(ScriptError { line, what: crash.to_string() });
                }
                let reply = reply.map_err(|what| ScriptError { line, what })?;
                pending = reply.filter(|reply| reply.refused).map(|reply| Refused {
                    line,
                    why: as_text(&reply.message.text, 0),
                    is_typo,
                });
            }
        }
    }
    pending.map_or(Ok(()), |refused| Err(refused.unexpected()))
}

/// The words after `expect refused`, if that is the line.
fn expected_refusal(text: &str) -> Option<&str> {
    if same(text, "expect refused") {
        return Some("");
    }
    let (first, rest) = first_word(text);
    let (second, words) = first_word(rest);
    (first.eq_ignore_ascii_case("expect") && same(second, "refused")).then_some(words)
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// Who types what, in a line such as `ann: move Keep`. `\n` stands for a line break.
fn spoken(text: &str) -> Option<(&str, String)> {
    let (who, typed) = text.split_once(':')?;
    let is_name = !who.is_empty() && !who.contains(char::is_whitespace);
    is_name.then(|| (who, typed.trim().replace("\\n", "\n")))
}

/// Runs one line, and gives the reply if someone acted. `mark` is how much of what was said is
/// forgotten.
pub async fn run_line(
    table: &mut Table,
    text: &str,
    mark: &mut usize,
) -> Result<Option<Reply>, String> {
    let failed = |failure: Failure| plain(&failure.to_string());
    let (word, rest) = first_word(text);
    let rig =
        || table.referee.rehearsal().map(|rehearsal| rehearsal.rig()).ok_or("this is no rehearsal");
    let mut reply = None;
    match (spoken(text), word.to_lowercase().as_str(), rest.split_once(' ')) {
        (Some((who, typed)), ..) => reply = Some(table.say(who, &typed).await.map_err(failed)?),
        (_, _, Some(("clicks", label))) => {
            reply = Some(table.click(word, label).await.map_err(failed)?)
        }
        (_, _, Some(("fills", boxes))) => {
            reply = Some(table.fill(word, &boxes.replace("\\n", "\n")).await.map_err(failed)?)
        }
        (_, _, Some(("edits", change))) => {
            let change = change.replace("\\n", "\n");
            let (old, new) = change.split_once(" => ").unwrap_or(("", &change));
            reply = Some(table.edit(word, old, new).await.map_err(failed)?)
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

//! Choosing a war's best lines.

use std::cmp::Reverse;

use super::{Saga, Turn};
use crate::text::faces::speaker_in;
use crate::text::{Piece, pieces, plain, prose, prose_in, words};

/// A line that is worth quoting has about so many characters, and no more than twice as many.
const IDEAL_CHARS: usize = 60;
const LEAST_WORDS: usize = 4;
/// How erased words begin.
const ERASED: &str = "[erased ";

#[derive(Debug, PartialEq, Eq)]
pub struct Quote {
    pub chapter: usize,
    pub speaker: String,
    /// Without marks.
    pub words: String,
}

/// The best line of each of the `most` best speakers, in order. A line does well if it is short and
/// whole, if someone answers it, and if its turn mattered. Letters count for less than speech.
pub fn best(turns: &[Turn], saga: &Saga, most: usize) -> Vec<Quote> {
    let mut all = Vec::new();
    for (at, (turn, chapter)) in turns.iter().zip(&saga.chapters).enumerate() {
        let mut add = |speaker: &str, words: &str, bonus: usize| {
            let Some((worth, words)) = quotable(words) else { return };
            let worth = worth + bonus + (chapter.swing * 100.0).min(30.0) as usize;
            all.push((worth, Quote { chapter: at, speaker: plain(speaker), words }));
        };
        for (nth, (_, card)) in chapter.passages.iter().enumerate() {
            let Some(speaker) = speaker_in(&card.title) else { continue };
            let is_answered = chapter.passages.get(nth + 1).is_some_and(|(_, next)| {
                next.footer == card.footer
                    && speaker_in(&next.title).is_some_and(|it| it != speaker)
            });
            for words in card.lines.iter().flat_map(|line| prose_in(line)) {
                add(speaker, words, if is_answered { 40 } else { 20 });
            }
        }
        for letter in &turn.letters {
            prose_in(&letter.text).for_each(|words| add(&letter.from, words, 0));
        }
    }
    all.sort_by_key(|(worth, _)| Reverse(*worth));
    let mut chosen = Vec::<Quote>::new();
    for (_, quote) in all {
        let is_new = |it: &Quote| it.speaker != quote.speaker && it.words != quote.words;
        if chosen.len() < most && !quote.speaker.contains(ERASED) && chosen.iter().all(is_new) {
            chosen.push(quote);
        }
    }
    chosen.sort_by_key(|quote| quote.chapter);
    chosen
}

/// The words, or the last sentence of a long speech, with how well they read alone.
fn quotable(marked: &str) -> Option<(usize, String)> {
    // A scenario's own lines are nobody's.
    words::keys(marked).next()?;
    let Some(Piece::Prose(lines, _)) = pieces(&prose(marked)).pop() else { return None };
    let mut runs = lines.iter().flat_map(|line| &line.runs);
    if runs.any(|run| run.emphasis.spoiler || run.emphasis.strike || run.emphasis.address) {
        return None;
    }
    let text = lines.iter().map(|line| line.runs.iter().map(|run| &*run.text).collect::<String>());
    let whole = text.collect::<Vec<_>>().join(" ");
    // Players put what is out of character in brackets.
    if whole.contains(ERASED) || whole.contains("((") || whole.starts_with('(') {
        return None;
    }
    let fits = |text: &&str| {
        text.chars().count() <= 2 * IDEAL_CHARS && text.split_whitespace().count() >= LEAST_WORDS
    };
    let sentences = whole.split_inclusive(['.', '!', '?']).rev();
    let line = std::iter::once(whole.as_str()).chain(sentences).find(fits)?;
    let worth = (IDEAL_CHARS - line.chars().count().abs_diff(IDEAL_CHARS)) / 2
        + if line.len() == whole.len() { 10 } else { 0 }
        + if line.ends_with(['.', '!']) { 10 } else { 0 };
    Some((worth, line.trim().trim_matches(['"', '“', '”']).to_owned()))
}

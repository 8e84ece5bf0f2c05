//! The words around a roll. Those that look like notation are never passed off as a remark.

use super::cursor::{Cursor, plainly};
use super::notation::Cause;
use crate::text::shorten;

pub const ADVANTAGE: &str = "advantage";
pub const DISADVANTAGE: &str = "disadvantage";

/// Words that would change the roll, were they understood.
const NOTATION: [&str; 6] = ["highest", "lowest", "plus", "minus", "kh", "kl"];
/// The same, but further on they are everyday words, as in `storm the keep`.
#[rustfmt::skip]
const NOTATION_AT_FIRST: [&str; 16] = [
    "keep", "drop", "reroll", "rerolling", "times", "twice", "min", "max", "d", "k", "p", "r", "ro",
    "rr", "t", "x",
];

#[derive(Default)]
pub struct Remark {
    pub words: Vec<String>,
    pub edge: Option<&'static str>,
}

impl Remark {
    /// Takes the words before the dice, as in `morale: 2d6` or `(Attack) 1d20`.
    pub fn read_before(&mut self, at: &mut Cursor) -> Result<(), Cause> {
        let mut first = *at;
        first.take_while(|c| "([".contains(c));
        let is_spaced_die = first.attempt(|at| at.die_letter().and(at.spaced().number())).is_some();
        if is_spaced_die || first.is_at_dice() || !first.peek().is_some_and(char::is_alphabetic) {
            return Ok(());
        }
        let mut ahead = *at;
        while !ahead.rest.is_empty() && !ahead.is_at_dice() {
            ahead.take_while(|c| !c.is_whitespace());
            ahead.skip_spaces();
        }
        let words = at.rest[..at.rest.len() - ahead.rest.len()].trim();
        // In `attack 2 d6` the number belongs to the dice, or may.
        if words.ends_with(|c: char| c.is_ascii_digit()) {
            return Err(at.stuck());
        }
        self.read_plain(words.trim_matches(['(', ')', '[', ']', ':']))?;
        // `adv` alone rolls a d20.
        let is_only_an_edge = self.edge.is_some() && self.words.is_empty();
        at.rest = match ahead.rest {
            "" if is_only_an_edge => "1d20",
            "" => return Err(at.stuck()),
            rest => rest,
        };
        Ok(())
    }

    /// Takes all that is left after the roll.
    pub fn read_after(&mut self, mut at: Cursor) -> Result<(), Cause> {
        let start = at;
        at.take(".,:;");
        let is_apart = at.skip_spaces();
        let plain = at.take_while(|c| c != '#');
        let (plain, marked) = match plain.split_once(" !") {
            _ if plain.starts_with('!') && !start.rest.starts_with("!!") => ("", &plain[1..]),
            Some(parts) => parts,
            None => (plain, ""),
        };
        let first = plain.split_whitespace().next().unwrap_or_default();
        let is_notation = first.contains(|c: char| c.is_ascii_digit())
            || first.starts_with(|c| "+*×/%^<>=)!".contains(plainly(c)))
            || plain.trim_end().chars().all(|c| plainly(c) == '-');
        let is_notation = is_notation && !is_styled(first);
        if !plain.is_empty() && (is_notation || !(is_apart || edge(first).is_some())) {
            return Err(start.stuck());
        }
        self.read_plain(plain.trim_start_matches(|c| plainly(c) == '-'))?;
        let rest =
            if marked.is_empty() { at.rest.trim_start_matches(['#', '＃']) } else { at.rest };
        self.words.extend(format!("{marked}{rest}").split_whitespace().map(str::to_owned));
        Ok(())
    }

    fn read_plain(&mut self, text: &str) -> Result<(), Cause> {
        let start = self.words.len();
        for word in text.split_whitespace() {
            let folded: String = word.chars().map(plainly).collect();
            let mut signed = Cursor { rest: folded.trim_start_matches('(') };
            let is_bonus = signed.take("+-").is_some() && signed.number().is_some();
            let is_first = self.words.len() == start;
            if let Some(edge) = edge(word) {
                if self.edge.replace(edge).is_some_and(|other| other != edge) {
                    return Err("That has both advantage and disadvantage.".to_owned());
                }
                if self
                    .words
                    .last()
                    .is_some_and(|last| ["no", "not", "without"].contains(&last.as_str()))
                {
                    return Err(unsure(word));
                }
                self.words.pop_if(|last| ["with", "at", "w/"].contains(&last.as_str()));
            } else if is_bonus
                || signed.is_at_dice()
                || folded == "+"
                || NOTATION.contains(&folded.as_str())
                || (is_first && NOTATION_AT_FIRST.contains(&folded.as_str()))
            {
                return Err(unsure(word));
            } else {
                self.words.push(word.to_owned());
            }
        }
        Ok(())
    }
}

/// A mention or a word in asterisks, which only starts as notation does.
fn is_styled(word: &str) -> bool {
    let is_starred = word.starts_with('*') && !word.contains(|c: char| c.is_ascii_digit());
    word.starts_with("<@") || (is_starred && word.contains(char::is_alphabetic))
}

fn edge(word: &str) -> Option<&'static str> {
    match word.trim_matches(['(', ')', ',', '.']).to_lowercase().as_str() {
        "adv" | ADVANTAGE => Some(ADVANTAGE),
        "dis" | "disadv" | DISADVANTAGE => Some(DISADVANTAGE),
        _ => None,
    }
}

fn unsure(word: &str) -> Cause {
    let word = shorten(word, 40);
    format!("\"{word}\" could be part of the roll, or of a remark. Put # before a remark.")
}

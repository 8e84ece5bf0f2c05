//! The words of an order sheet.

use crate::rules::rokugan::state::ARMIES;
use crate::text::names::fold;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Move,
    Stand,
    Capture,
    Return,
    Deploy,
}

pub const VERBS: [(Verb, &[&str]); 5] = [
    (
        Verb::Move,
        &[
            "move", "moves", "march", "marches", "go", "goes", "advance", "advances", "invade",
            "invades",
        ],
    ),
    (
        Verb::Stand,
        &[
            "stand", "stands", "rest", "rests", "hold", "holds", "stay", "stays", "wait", "waits",
            "defend", "defends",
        ],
    ),
    (Verb::Capture, &["capture", "captures", "take", "takes", "seize", "seizes", "cap"]),
    (Verb::Return, &["return", "returns"]),
    (Verb::Deploy, &["deploy", "place", "start", "starts"]),
];
const NUMBERS: [[&str; 4]; ARMIES] =
    [["1", "1st", "first", "one"], ["2", "2nd", "second", "two"], ["3", "3rd", "third", "three"]];
pub const FILLERS: [&str; 6] = ["army", "armies", "unit", "the", "my", "no"];
const LINKS: [&str; 7] = ["then", "and", "to", "into", "in", "at", "on"];

/// A word as it was typed, and as it is matched.
pub struct Word {
    pub typed: String,
    pub key: String,
}

pub fn words(text: &str) -> Vec<Word> {
    let arrowless = ["-->", "->", "=>", "→", "➡", ">"]
        .iter()
        .fold(text.to_owned(), |text, it| text.replace(it, " to "));
    let parts = arrowless.split(|c: char| {
        c.is_whitespace() || matches!(c, ',' | ':' | '&' | '=' | '–' | '—' | '\u{FE0F}')
    });
    let parts = parts.filter(|part| part.chars().any(char::is_alphanumeric) || !part.is_ascii());
    parts.map(|part| Word { typed: part.to_owned(), key: fold(part) }).collect()
}

pub fn verb(word: &Word) -> Option<Verb> {
    VERBS
        .iter()
        .find(|(_, spellings)| spellings.contains(&word.key.as_str()))
        .map(|(verb, _)| *verb)
}

pub fn number(key: &str) -> Option<usize> {
    NUMBERS.iter().position(|spellings| spellings.contains(&key))
}

pub fn is_number(word: &Word) -> bool {
    number(&word.key).is_some() || word.key.ends_with(|c: char| c.is_ascii_digit())
}

pub fn is_link(word: &Word) -> bool {
    LINKS.contains(&word.key.as_str())
}

/// The slot of the army that these words begin with, and how many of them name it.
pub fn unit(words: &[Word], clan: &str) -> Option<(usize, usize)> {
    let clan = fold(clan);
    let is_filler = |key: &str| {
        FILLERS.contains(&key) || key.split(' ').all(|part| clan.split(' ').any(|it| it == part))
    };
    let before =
        words.iter().take_while(|word| number(&word.key).is_none() && is_filler(&word.key)).count();
    let key = &words.get(before)?.key;
    // `army1` and `Lion-2`.
    let stem = key.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_joined = stem == "a" || is_filler(stem.trim());
    let slot = number(key).or(if is_joined { number(&key[stem.len()..]) } else { None })?;
    let after = words.get(before + 1).is_some_and(|word| word.key == "army");
    Some((slot, before + 1 + usize::from(after)))
}

//! People's own words, kept apart so that they can be erased.
//!
//! In memory a string holds both a key and the words. Stored, it holds the key alone, and the words
//! are a row of their own.

use super::marks::{WORDS_CLOSE, WORDS_OPEN, WORDS_TEXT, is_mark, unmarked};

/// Marks what the acting person typed. Use it for any free text that reaches a state or an event.
pub fn typed(text: &str) -> String {
    keyed("", text)
}

/// Words that already have a row.
pub fn keyed(key: &str, text: &str) -> String {
    format!("{WORDS_OPEN}{key}{WORDS_TEXT}{}{WORDS_CLOSE}", unmarked(text))
}

/// Rebuilds `text` with each run of words replaced: `change` maps a key and words to new ones.
/// It serves JSON as well, since marks need no escaping there.
pub fn rewrite(text: &str, mut change: impl FnMut(&str, &str) -> (String, String)) -> String {
    let mut out = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, after)) = rest.split_once(WORDS_OPEN) {
        let Some((run, after)) = after.split_once(WORDS_CLOSE) else { break };
        let (key, words) = run.split_once(WORDS_TEXT).unwrap_or((run, ""));
        let (key, words) = change(key, words);
        out.push_str(before);
        out.push(WORDS_OPEN);
        out.push_str(&key);
        out.push(WORDS_TEXT);
        out.push_str(&words);
        out.push(WORDS_CLOSE);
        rest = after;
    }
    out.push_str(rest);
    out
}

/// The text with no marks but those of its words, as a state may hold it.
pub(crate) fn unstyled(text: &str) -> String {
    let is_kept = |c: &char| !is_mark(*c) || [WORDS_OPEN, WORDS_TEXT, WORDS_CLOSE].contains(c);
    text.chars().filter(is_kept).collect()
}

/// The keys of all words in `text`.
pub fn keys(text: &str) -> impl Iterator<Item = &str> {
    text.split(WORDS_OPEN).skip(1).filter_map(|run| Some(run.split_once(WORDS_TEXT)?.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::plain;

    #[test]
    fn words_can_be_taken_out_and_put_back() {
        let line = format!("{} strikes", typed("Ann"));
        let stored = rewrite(&line, |_, _| ("7".into(), String::new()));
        assert!(!stored.contains("Ann"));
        assert_eq!(keys(&stored).collect::<Vec<_>>(), ["7"]);
        assert_eq!(plain(&rewrite(&stored, |key, _| (key.into(), "Ann".into()))), "Ann strikes");
    }
}

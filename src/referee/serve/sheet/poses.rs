//! The words that DM text gives to an order: `attack Robuko "For my father!"`, or
//! `attack Robuko words: For my father!`.

use crate::rules::reading::{is_small, keys, markup};

const OPTION: &str = "words:";
const SPEAKING: [&str; 7] =
    ["saying", "shouting", "crying", "yelling", "roaring", "whispering", "muttering"];
const QUOTES: [char; 8] = ['"', '“', '”', '„', '«', '»', '‘', '’'];

/// Each line's words, with the keys of what is left of that line.
#[derive(Default)]
pub struct Poses(Vec<(Vec<String>, String)>);

impl Poses {
    /// Takes the words out of a message. They run to the end of their line, and on a line of their
    /// own they belong to the line before.
    pub fn take_from(text: &str, is_name: impl Fn(&str) -> bool) -> (String, Self) {
        let (mut kept, mut poses) = (Vec::new(), Vec::new());
        for line in text.lines() {
            let Some((order, words)) = split(line, &is_name) else {
                kept.push(line);
                continue;
            };
            kept.extend(Some(order).filter(|order| !keys(order).is_empty()));
            match kept.iter().rfind(|line| !line.trim().is_empty()) {
                Some(order) => poses.push((keys(&markup::bare(order)), words.to_owned())),
                None => kept.push(line),
            }
        }
        (if poses.is_empty() { text.to_owned() } else { kept.join("\n") }, Self(poses))
    }

    /// Where the words are of the line that has this order.
    fn position(&self, order: &str) -> Option<usize> {
        let order = (!self.0.is_empty()).then(|| keys(order)).filter(|keys| !keys.is_empty())?;
        self.0.iter().position(|(line, _)| line.windows(order.len()).any(|part| part == order))
    }

    /// A line's words go with the first of its orders.
    pub fn take(&mut self, order: &str) -> Option<String> {
        self.position(order).map(|at| self.0.remove(at).1)
    }
}

/// A sentence in quotes that ends a line. A name in quotes is none, and nor is the order itself.
fn cry(line: &str, is_name: impl Fn(&str) -> bool) -> Option<(&str, &str)> {
    let (order, words) =
        line.trim_end_matches(['.', ' ']).strip_suffix(QUOTES)?.split_once(['"', '“', '„', '«'])?;
    let is_sentence = words.ends_with(['!', '?', '.', '…'])
        || words.starts_with(char::is_uppercase) && words.split_whitespace().count() > 2;
    let leads_to_it =
        keys(order).last().is_none_or(|last| is_small(last)) || order.trim_end().ends_with(':');
    (is_sentence && !leads_to_it && !is_name(words)).then_some((order, words))
}

fn split(line: &str, is_name: impl Fn(&str) -> bool) -> Option<(&str, &str)> {
    let lower = line.to_ascii_lowercase();
    let starts_word = |at: &usize| !line[..*at].ends_with(char::is_alphanumeric);
    let after = |mark: &str| {
        let at = lower.match_indices(mark).map(|(at, _)| at).find(starts_word)?;
        Some((&line[..at], line[at + mark.len()..].trim()))
    };
    let quoted = |verb: &&str| {
        let (order, rest) = after(verb)?;
        let inside = rest.trim_start_matches([':', ',', ' ']).strip_prefix(QUOTES)?;
        Some((order, inside.trim_end_matches(['.', ' ']).strip_suffix(QUOTES)?))
    };
    let (order, words) = after(OPTION)
        .or_else(|| SPEAKING.iter().find_map(quoted))
        .or_else(|| cry(line, is_name))?;
    // What is struck out is not read, and a mark that is cut in two would lose its meaning.
    let is_whole = order.matches("~~").count() % 2 == 0 && !words.is_empty();
    is_whole.then(|| (order.trim_end_matches([' ', ',']), words))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_cut_from_their_order_however_they_are_put() {
        for text in [
            "attack Robuko words: No; *never*!",
            "attack Robuko, Words:No; *never*!",
            "attack Robuko \"No; *never*!\"",
            "attack Robuko\nwords: No; *never*!",
            "attack Robuko, shouting “No; *never*!”.",
        ] {
            let (rest, mut poses) = Poses::take_from(text, |name| name.starts_with("Old"));
            assert_eq!(rest, "attack Robuko");
            assert_eq!(poses.take("rest"), None);
            assert_eq!(poses.take("attack Robuko").as_deref(), Some("No; *never*!"));
        }
    }

    #[test]
    fn other_text_is_left_alone() {
        for text in [
            "swords: three",
            "\"Rest.\"",
            "attack \"Old Ford.\"",
            "rest \"if safe\"",
            "words: alone",
            "saying \"a\" if he comes",
            "~~rest words: a~~",
        ] {
            assert_eq!(Poses::take_from(text, |name| name.starts_with("Old")).0, text);
        }
    }
}

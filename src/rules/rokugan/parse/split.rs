//! Cutting a sheet into orders, one for each army. It knows no map, so it goes by the small words
//! alone.

use super::words::{FILLERS, Verb, Word, is_link, is_number, number, verb, words};
use crate::rules::rokugan::state::ARMIES;

/// Commands whose text is someone's own prose, and is never cut up.
const PROSE: [&str; 2] = ["letter", "gm"];
const EVERY: [&str; 3] = ["all", "everyone", "everybody"];
const COURTESIES: [&str; 4] = ["please", "i", "we", "will"];
/// An order shows what it is within so many bytes.
const OPENING: usize = 240;

pub fn orders(text: &str) -> Vec<String> {
    let mut orders: Vec<String> = Vec::new();
    for line in text.lines() {
        if first_key(line).is_some_and(|key| PROSE.contains(&key.as_str())) {
            orders.push(line.to_owned());
            continue;
        }
        let mut cut = Vec::new();
        for part in line.split([';', '|']).flat_map(|part| part.split(" / ")) {
            split_at_commas(&with_commas(without_courtesies(part)), &mut cut);
        }
        for order in cut {
            match orders.last_mut() {
                Some(last) if is_capture(last) && is_sequel(&order) => {
                    *last += &format!(" {order}")
                }
                Some(_) | None => orders.push(order),
            }
        }
    }
    orders.into_iter().flat_map(one_each).collect()
}

/// The first words of an order that is still growing, and so is read again and again.
fn opening(order: &str) -> Vec<Word> {
    words(&order[..order.floor_char_boundary(OPENING)])
}

fn first_key(text: &str) -> Option<String> {
    words(text).into_iter().next().map(|word| word.key)
}

fn is_capture(order: &str) -> bool {
    let words = opening(order);
    words.first().is_some_and(|word| !PROSE.contains(&word.key.as_str())) && captures(&words)
}

fn captures(words: &[Word]) -> bool {
    words.iter().any(|word| verb(word) == Some(Verb::Capture))
}

/// `then move Ikoma`, on a line of its own.
fn is_sequel(order: &str) -> bool {
    first_key(order).is_some_and(|key| key == "then")
}

fn without_courtesies(mut text: &str) -> &str {
    while let Some((first, rest)) = text.trim_start().split_once(' ')
        && COURTESIES.contains(&first.to_lowercase().as_str())
    {
        text = rest;
    }
    text
}

/// Puts in the commas of `1: Beiden 2: stand` and `1 capture then 2 move Ikoma`.
fn with_commas(text: &str) -> String {
    let parts: Vec<&str> = text.split_whitespace().collect();
    let only = |part: &str| <[Word; 1]>::try_from(words(part)).ok().map(|[word]| word);
    let mut out = String::new();
    for (at, part) in parts.iter().enumerate() {
        let slot = !part.ends_with([',', '.'])
            && only(part).is_some_and(|word| number(&word.key).is_some());
        let acts =
            parts.get(at + 1).and_then(|next| only(next)).is_some_and(|next| verb(&next).is_some());
        if slot && (acts || part.ends_with([':', ')'])) && has_order(&out) {
            let before =
                out.trim_end().trim_end_matches("army").trim_end().trim_end_matches("then");
            out = format!("{}, ", tidy(before));
        }
        out += &format!("{part} ");
    }
    out
}

/// Whether these words name an army, and go on to say more than which.
fn has_order(text: &str) -> bool {
    let words = opening(text);
    names_army(&words)
        && words.iter().skip_while(|word| !is_number(word)).any(|word| !is_subject(word))
}

fn is_subject(word: &Word) -> bool {
    number(&word.key).is_some() || word.key == "and" || FILLERS.contains(&word.key.as_str())
}

/// Whether an army's number comes early enough to be the subject.
fn names_army(words: &[Word]) -> bool {
    let filler = |word: &&Word| FILLERS.contains(&word.key.as_str());
    words
        .iter()
        .filter(|word| !filler(word))
        .take_while(|word| !is_link(word))
        .take(2)
        .any(is_number)
}

/// A comma, a full stop or an "and" separates two orders, but not the halves of one:
/// `1, capture, then Ikoma`.
fn split_at_commas(text: &str, orders: &mut Vec<String>) {
    let mut order = String::new();
    for piece in text
        .split_inclusive(',')
        .flat_map(|it| it.split_inclusive(". "))
        .flat_map(|it| it.split_inclusive(" and "))
    {
        let (so_far, next) = (opening(&order), words(piece));
        let begins = next.first().and_then(verb);
        let said = so_far.iter().any(|word| is_link(word) || verb(word).is_some());
        let bare = so_far.iter().all(is_subject)
            || !said && so_far.len() <= 3 && so_far.last().is_none_or(is_number);
        let captures = captures(&so_far);
        let leads =
            so_far.first().is_some_and(|it| EVERY.contains(&it.key.as_str()) || verb(it).is_some());
        let is_sheet = names_army(&so_far) || leads || so_far.iter().any(|word| word.key == "to");
        let goes_on =
            bare || next.first().is_none_or(is_link) || order.ends_with(" and ") || captures;
        let is_new = names_army(&next) && !bare
            || !goes_on
            || begins == Some(Verb::Stand) && !bare && !captures;
        if is_sheet && is_new && !order.contains("spare:") {
            orders.push(tidy(&std::mem::take(&mut order)));
        }
        order += piece;
    }
    orders.push(tidy(&order));
}

fn tidy(order: &str) -> String {
    order.trim_end().trim_end_matches(" and").trim_end_matches([',', '.']).trim().to_owned()
}

/// `1 and 2 stand` and `all stand` are an order for each army.
fn one_each(order: String) -> Vec<String> {
    let words = words(&order);
    let every = |word: &Word| EVERY.contains(&word.key.as_str());
    let (subject, rest) =
        words.split_at(words.iter().take_while(|word| is_subject(word) || every(word)).count());
    let mut slots: Vec<usize> = if subject.iter().any(every) {
        (0..ARMIES).collect()
    } else {
        subject.iter().filter_map(|word| number(&word.key)).collect()
    };
    slots.dedup();
    if slots.len() < 2 || rest.is_empty() {
        return vec![order];
    }
    let rest: Vec<&str> = rest.iter().map(|word| word.typed.as_str()).collect();
    slots.into_iter().take(ARMIES).map(|slot| format!("{} {}", slot + 1, rest.join(" "))).collect()
}

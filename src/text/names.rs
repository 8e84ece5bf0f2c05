//! Finding a thing by the name that someone typed.

use super::{either, plain, shorten};

/// A name without case, accents or punctuation, as words with one space between them.
pub fn fold(name: &str) -> String {
    let name = plain(name);
    let latin =
        if name.is_ascii() { name.clone() } else { deunicode::deunicode(&name.to_lowercase()) };
    let latin = latin.to_lowercase().replace(['\'', '`'], "");
    let words: Vec<&str> =
        latin.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { name.trim().to_lowercase() } else { words.join(" ") }
}

/// Whether two names are equal, ignoring case, accents, punctuation and spaces.
pub fn same(a: &str, b: &str) -> bool {
    squeeze(&fold(a)) == squeeze(&fold(b))
}

fn squeeze(folded: &str) -> String {
    folded.replace(' ', "")
}

/// Why a typed name picked nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("There is no {what} called \"{typed}\".{}", hint(.nearest, .all))]
    Unknown { what: &'static str, typed: String, nearest: Option<String>, all: Vec<String> },
    #[error("\"{typed}\" could be {}. Type more of the name.", either(.matches))]
    Ambiguous { typed: String, matches: Vec<String> },
}

fn hint(nearest: &Option<String>, all: &[String]) -> String {
    match nearest {
        Some(name) => format!(" Did you mean {name}?"),
        None if all.is_empty() => String::new(),
        None => format!(" Choose {}.", either(all)),
    }
}

/// A list longer than this helps nobody in a refusal.
const MAX_LISTED: usize = 9;

/// Picks from `(name, thing)` pairs by whole name, else by whole words, else by a unique prefix of
/// the name or of a word. A thing may be listed under several names. The refusal quotes these
/// names, so list only those that the person may know.
pub fn find<N: AsRef<str>, T: PartialEq>(
    what: &'static str,
    typed: &str,
    things: impl IntoIterator<Item = (N, T)>,
) -> Result<T, NameError> {
    let mut things: Vec<(N, String, T)> = things
        .into_iter()
        .map(|(name, thing)| {
            let folded = fold(name.as_ref());
            (name, folded, thing)
        })
        .collect();
    let wanted = fold(typed);
    let (exact, tight) = (plain(typed), squeeze(&wanted));
    let (word, start) = (format!(" {wanted} "), format!(" {wanted}"));
    type Test<'a> = &'a dyn Fn(&str, &str) -> bool;
    let tests: [Test; 5] = [
        &|name, _| plain(name) == exact.trim(),
        &|_, folded| folded == wanted,
        &|_, folded| squeeze(folded) == tight,
        &|_, folded| format!(" {folded} ").contains(&word),
        &|_, folded| format!(" {folded}").contains(&start) || squeeze(folded).starts_with(&tight),
    ];
    let typed = shorten(exact.trim(), 60);
    let tests = if wanted.is_empty() { &[][..] } else { &tests };
    for test in tests {
        let hits: Vec<usize> =
            (0..things.len()).filter(|i| test(things[*i].0.as_ref(), &things[*i].1)).collect();
        let Some(&first) = hits.first() else { continue };
        if hits.iter().all(|hit| things[*hit].2 == things[first].2) {
            return Ok(things.swap_remove(first).2);
        }
        let matches =
            hits.iter().take(MAX_LISTED).map(|hit| things[*hit].0.as_ref().to_owned()).collect();
        return Err(NameError::Ambiguous { typed, matches });
    }
    let names = || things.iter().map(|(name, ..)| name.as_ref());
    let all =
        if things.len() <= MAX_LISTED { names().map(str::to_owned).collect() } else { Vec::new() };
    Err(NameError::Unknown {
        what,
        nearest: nearest(&typed, names()).map(str::to_owned),
        typed,
        all,
    })
}

/// The position of a name in a list, by the rules of [`find`].
pub fn position<N: AsRef<str>>(
    what: &'static str,
    typed: &str,
    names: impl IntoIterator<Item = N>,
) -> Result<usize, NameError> {
    find(what, typed, names.into_iter().zip(0..))
}

/// The name that a misspelling most likely meant.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wanted = shorten(&fold(typed), 60);
    let likeness = |name: &str| {
        let folded = shorten(&fold(name), 60);
        let parts = folded.split(' ').chain([folded.as_str()]);
        parts.map(|part| strsim::normalized_damerau_levenshtein(part, &wanted)).fold(0.0, f64::max)
    };
    let scored =
        names.into_iter().map(|name| (likeness(name), name)).filter(|(score, _)| *score >= 0.5);
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, name)| name)
}

/// The names that fit what has been typed so far, best first.
pub fn complete(typed: &str, names: Vec<String>) -> Vec<String> {
    let wanted = fold(typed);
    let near = nearest(typed, names.iter().map(String::as_str)).map(str::to_owned);
    let (mut starts, rest): (Vec<_>, Vec<_>) =
        names.into_iter().partition(|name| fold(name).starts_with(&wanted));
    starts.extend(rest.into_iter().filter(|name| fold(name).contains(&wanted)));
    if starts.is_empty() { near.into_iter().collect() } else { starts }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: [&str; 6] = ["Prince Yotaro", "Ōsano-Wo", "Lion 1", "Lion 10", "Москва", "???"];

    #[test]
    fn names_match_however_they_are_typed() {
        let cases = [
            ("yotaro", 0),
            ("PRIN", 0),
            ("osanowo", 1),
            ("lion1", 2),
            ("lion 10", 3),
            ("МОСКВА", 4),
            ("???", 5),
        ];
        for (typed, index) in cases {
            assert_eq!(position("piece", typed, NAMES), Ok(index), "{typed}");
        }
    }

    #[test]
    fn a_miss_says_what_to_type() {
        let said = |typed| position("piece", typed, NAMES).unwrap_err().to_string();
        assert_eq!(
            said("Yotarro"),
            "There is no piece called \"Yotarro\". Did you mean Prince Yotaro?"
        );
        assert_eq!(said("lion"), "\"lion\" could be Lion 1 or Lion 10. Type more of the name.");
        assert!(said("").starts_with("There is no piece"));
    }
}

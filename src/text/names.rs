//! Finding a thing by the name that someone typed.

use std::cell::LazyCell;

use super::{either, plain, shorten};

/// A name without case, accents or punctuation, as words with one space between them.
pub fn fold(name: &str) -> String {
    let name = plain(name);
    let latin =
        (!name.is_ascii()).then(|| deunicode::deunicode(&as_it_looks(&name).to_lowercase()));
    let (mut folded, mut is_new_word) = (String::with_capacity(name.len()), false);
    for byte in latin.as_ref().unwrap_or(&name).bytes() {
        if byte.is_ascii_alphanumeric() {
            if std::mem::take(&mut is_new_word) {
                folded.push(' ');
            }
            folded.push(byte.to_ascii_lowercase().into());
        } else if !matches!(byte, b'\'' | b'`') {
            is_new_word = !folded.is_empty();
        }
    }
    if folded.is_empty() { name.trim().to_lowercase() } else { folded }
}

/// Cyrillic and Greek letters, and the Latin ones that they look like.
const LOOK_ALIKES: (&str, &str) = (
    "АВЕКМНОРСТУХІЈЅаекморстухіјѕвнΑΒΕΖΗΙΚΜΝΟΡΤΥΧοικνρυ",
    "ABEKMHOPCTYXIJSaekmopctyxijsbhABEZHIKMNOPTYXoikvpu",
);

/// In a word with a Latin letter or a digit, a letter that only looks Latin is taken for it: `С6` is
/// a square. Any other word is left to be read by its sound.
pub(crate) fn as_it_looks(text: &str) -> String {
    let (foreign, latin) = LOOK_ALIKES;
    let twin = |letter: char| foreign.chars().zip(latin.chars()).find(|pair| pair.0 == letter);
    let words = text.split_inclusive(|letter: char| !letter.is_alphanumeric());
    let letters = words.flat_map(|word| {
        let is_latin = word.bytes().any(|byte| byte.is_ascii_alphanumeric())
            && !word.chars().any(|it| it.is_alphabetic() && it > 'ɏ' && twin(it).is_none());
        word.chars().map(move |it| twin(it).filter(|_| is_latin).map_or(it, |pair| pair.1))
    });
    letters.collect()
}

/// Whether two names are equal, ignoring case, accents, punctuation and spaces.
pub fn same(a: &str, b: &str) -> bool {
    same_as(a)(b)
}

/// [`same`], for testing many names against one that may be long.
pub(crate) fn same_as(typed: &str) -> impl Fn(&str) -> bool + use<> {
    let wanted = key(typed);
    move |name| key(name) == wanted
}

/// What all names that are the [`same`] have in common.
pub(crate) fn key(name: &str) -> String {
    squeeze(&fold(name))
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

/// A misspelling is judged by this many characters of each name.
const MAX_COMPARED: usize = 60;

/// Counting edits is slow, so it is done only for so many names and words: those that share the most
/// letters with the misspelling.
const MAX_WEIGHED: usize = 40;

/// From 0 to 1. A name that is less alike is no help as a hint.
const MIN_LIKENESS: f64 = 0.5;

/// Picks from `(name, thing)` pairs by whole name, else by whole words, else by a unique prefix of
/// the name or of a word. A thing may be listed under several names. The refusal quotes these
/// names, so list only those that the person may know.
pub fn find<N: AsRef<str>, T: PartialEq>(
    what: &'static str,
    typed: &str,
    things: impl IntoIterator<Item = (N, T)>,
) -> Result<T, NameError> {
    let (names, mut things): (Vec<N>, Vec<T>) = things.into_iter().unzip();
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    let hits = closest_matches(typed, &names);
    if let Some(&first) = hits.first()
        && hits.iter().all(|hit| things[*hit] == things[first])
    {
        return Ok(things.swap_remove(first));
    }
    let typed = shorten(plain(typed).trim(), MAX_COMPARED);
    if !hits.is_empty() {
        let matches = hits.iter().take(MAX_LISTED).map(|hit| names[*hit].to_owned()).collect();
        return Err(NameError::Ambiguous { typed, matches });
    }
    let all = names.iter().filter(|_| names.len() <= MAX_LISTED).map(|name| (*name).to_owned());
    let (all, nearest) = (all.collect(), nearest(&typed, names).map(str::to_owned));
    Err(NameError::Unknown { what, typed, nearest, all })
}

/// The positions of the names that pass the strictest test that any passes.
fn closest_matches(typed: &str, names: &[&str]) -> Vec<usize> {
    let (wanted, exact) = (fold(typed), plain(typed));
    if wanted.is_empty() {
        return Vec::new();
    }
    let (exact, tight) = (exact.trim(), squeeze(&wanted));
    let folded = LazyCell::new(|| names.iter().map(|name| fold(name)).collect::<Vec<_>>());
    let letters = |index: usize| folded[index].bytes().filter(|byte| *byte != b' ');
    // What follows the typed words, wherever they stand at the start of a word.
    let rests = |index: usize| {
        let name = folded[index].as_str();
        let later = name.match_indices(' ').map(move |(space, _)| &name[space + 1..]);
        [name].into_iter().chain(later).filter_map(|words| words.strip_prefix(&wanted))
    };
    let lower = exact.to_lowercase();
    let has_look_alike = LazyCell::new(|| folded.contains(&wanted));
    let is_namesake = |index: usize| *has_look_alike && folded[index].starts_with(&wanted);
    let tests: [&dyn Fn(usize) -> bool; 7] = [
        &|index| names[index].len() >= exact.len() && plain(names[index]) == exact,
        &|index| is_namesake(index) && plain(names[index]).to_lowercase() == lower,
        &|index| is_namesake(index) && is_numbered(names[index], &lower),
        &|index| folded[index] == wanted,
        &|index| letters(index).eq(tight.bytes()),
        &|index| rests(index).any(|rest| rest.is_empty() || rest.starts_with(' ')),
        &|index| {
            rests(index).next().is_some() || letters(index).take(tight.len()).eq(tight.bytes())
        },
    ];
    let mut hits =
        tests.iter().map(|test| (0..names.len()).filter(|index| test(*index)).collect::<Vec<_>>());
    hits.find(|hits| !hits.is_empty()).unwrap_or_default()
}

/// Whether a name is just this text in lower case, with the number that tells it from a look-alike.
pub(crate) fn is_numbered(name: &str, lower: &str) -> bool {
    let name = plain(name).to_lowercase();
    let number = name.strip_prefix(lower).and_then(|rest| rest.strip_prefix(' '));
    number.is_some_and(|number| number.parse::<u32>().is_ok())
}

/// The position of a name in a list, by the rules of [`find`].
pub fn position<N: AsRef<str>>(
    what: &'static str,
    typed: &str,
    names: impl IntoIterator<Item = N>,
) -> Result<usize, NameError> {
    find(what, typed, names.into_iter().zip(0..))
}

/// The distinct things in a list such as "Lion, Crane and Crab", or `None` if it has more than `most`
/// parts. The whole is tried first, since a name may have a comma or an "and" in it.
pub(crate) fn several<T: PartialEq, E>(
    typed: &str,
    most: usize,
    find: impl Fn(&str) -> Result<T, E>,
) -> Result<Option<Vec<T>>, E> {
    if let Ok(one) = find(typed) {
        return Ok(Some(vec![one]));
    }
    let spaced = typed.replace([',', '&'], " and ");
    let words: Vec<&str> = spaced.split_whitespace().collect();
    let parts = words.split(|word| word.eq_ignore_ascii_case("and"));
    let parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
    if parts.len() > most {
        return Ok(None);
    }
    let mut things = Vec::new();
    for part in parts {
        let thing = find(&part.join(" "))?;
        if !things.contains(&thing) {
            things.push(thing);
        }
    }
    Ok(Some(things))
}

/// Each way in which a list that is being typed could go on with one of these names.
pub(crate) fn continuing(typed: &str, names: Vec<String>) -> Vec<String> {
    let Some((start, _)) = typed.rsplit_once(',') else { return names };
    let is_new = |name: &String| !start.split(',').any(same_as(name));
    names.into_iter().filter(is_new).map(|name| format!("{start}, {name}")).collect()
}

/// The name that a misspelling most likely meant.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wanted = shorten(&fold(typed), MAX_COMPARED);
    let names: Vec<(&str, String)> =
        names.into_iter().map(|name| (name, shorten(&fold(name), MAX_COMPARED))).collect();
    let at_most = most_likeness(&wanted);
    let mut parts: Vec<(f64, usize, &str)> = Vec::new();
    for (index, (_, folded)) in names.iter().enumerate() {
        let words = folded.split(' ').filter(|word| word.len() < folded.len());
        let all = words.chain([folded.as_str()]).map(|part| (at_most(part), index, part));
        parts.extend(all.filter(|(most, ..)| *most >= MIN_LIKENESS));
    }
    parts.sort_by(|a, b| b.0.total_cmp(&a.0));
    let weighed = parts
        .into_iter()
        .take(MAX_WEIGHED)
        .map(|(_, index, part)| (strsim::normalized_damerau_levenshtein(part, &wanted), index));
    let alike = weighed.filter(|(likeness, _)| *likeness >= MIN_LIKENESS);
    alike.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1))).map(|(_, index)| names[index].0)
}

/// How alike a text could be to `wanted`, if its letters were in the best order.
fn most_likeness(wanted: &str) -> impl Fn(&str) -> f64 + use<> {
    let slot = |letter: char| letter as usize % 128;
    let (mut stock, length) = ([0_u8; 128], wanted.chars().count());
    wanted.chars().for_each(|letter| stock[slot(letter)] += 1);
    move |text| {
        let (mut left, mut shared, mut own_length) = (stock, 0_u32, 0);
        for letter in text.chars() {
            shared += u32::from(left[slot(letter)] > 0);
            left[slot(letter)] = left[slot(letter)].saturating_sub(1);
            own_length += 1;
        }
        f64::from(shared) / length.max(own_length).max(1) as f64
    }
}

/// The names that fit what has been typed so far, best first.
pub fn complete(typed: &str, names: Vec<String>) -> Vec<String> {
    let wanted = fold(typed);
    let rank = |name: &String| {
        let folded = fold(name);
        folded.contains(&wanted).then(|| !folded.starts_with(&wanted))
    };
    let ranks: Vec<Option<bool>> = names.iter().map(rank).collect();
    if ranks.iter().all(Option::is_none) {
        let near = nearest(typed, names.iter().map(String::as_str));
        return near.map(str::to_owned).into_iter().collect();
    }
    let mut fitting: Vec<_> = ranks.into_iter().zip(names).filter(|row| row.0.is_some()).collect();
    fitting.sort_by_key(|(rank, _)| *rank);
    fitting.into_iter().map(|(_, name)| name).collect()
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
    fn folding_leaves_words_with_one_space_between_them() {
        let cases = [(" D'Arcy--of `Ōsano! ", "darcy of osano"), (" ?! ", "?!"), ("A ' b", "a b")];
        assert_eq!(cases.map(|(name, _)| fold(name)), cases.map(|(_, folded)| folded));
    }

    #[test]
    fn a_letter_that_only_looks_latin_is_read_as_it_looks() {
        let cases = [("С6", "c6"), ("Sаkаi н4", "sakai h4"), ("Сора", "sora"), ("Рать2", "rat2")];
        assert_eq!(cases.map(|(name, _)| fold(name)), cases.map(|(_, folded)| folded));
        assert_eq!(LOOK_ALIKES.0.chars().count(), LOOK_ALIKES.1.len());
    }

    #[test]
    fn a_name_that_is_typed_exactly_beats_a_look_alike() {
        for (typed, index) in [("章", 1), ("张", 0), ("rené", 3), ("RENE", 2)] {
            assert_eq!(
                position("squad", typed, ["张", "章 2", "Rene", "René"]),
                Ok(index),
                "{typed}"
            );
        }
    }

    #[test]
    fn a_misspelling_finds_its_name_among_thousands() {
        let mut names: Vec<String> = (0..5000).map(|n| format!("Fort Number {n}")).collect();
        names.push("Fort Nimbus".to_owned());
        let near = |typed| nearest(typed, names.iter().map(String::as_str));
        assert_eq!(near("Frot Nimbis"), Some("Fort Nimbus"));
        assert_eq!(near("Frot Numbr 4321"), Some("Fort Number 4321"));
        assert_eq!(complete("nimbos", names.clone()), ["Fort Nimbus"]);
        let refusal = position("fort", &"я".repeat(6000), &names).unwrap_err().to_string();
        assert!(refusal.chars().count() < 100, "{refusal}");
    }

    #[test]
    fn the_quick_likeness_is_never_too_low() {
        for (a, b) in NAMES.iter().flat_map(|a| NAMES.map(|b| (*a, b))) {
            assert!(most_likeness(a)(b) + 1e-9 >= strsim::normalized_damerau_levenshtein(a, b));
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

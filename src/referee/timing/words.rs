//! A typed time as words, numbers and signs.

pub type Words<'a> = &'a [&'a str];

/// What was read from the start of some words, and the words after it.
pub type Read<'a, T> = Option<(T, Words<'a>)>;

/// A dash that stands like a number's sign, as in `20:00 -5`. Any other is `-`.
pub const MINUS: &str = "−";

/// In lower case and without accents. `8:30p.m.` gives `8:30` and `pm`.
pub fn split(typed: &str) -> Vec<String> {
    let text = deunicode::deunicode(&typed.replace('½', ".5").replace('—', "-")).to_lowercase();
    let text = text.replace("a.m", "am").replace("p.m", "pm").replace('\'', "");
    let bytes = text.as_bytes();
    let digits = |from: usize| bytes[from..].iter().take_while(|it| it.is_ascii_digit()).count();
    let (mut words, mut at) = (Vec::new(), 0);
    while let Some(&byte) = bytes.get(at) {
        let start = at;
        let stands_first = start == 0 || b" (".contains(&bytes[start - 1]);
        at += 1;
        if byte.is_ascii_alphabetic() {
            at += bytes[at..].iter().take_while(|it| it.is_ascii_alphabetic()).count();
        } else if byte.is_ascii_digit() || (byte == b'.' && stands_first && digits(at) > 0) {
            at += digits(at);
            while bytes.get(at).is_some_and(|it| b":.,".contains(it))
                && (1..=2).contains(&digits(at + 1))
            {
                at += 1 + digits(at + 1);
            }
        } else if byte == b'-' && stands_first && digits(at) > 0 {
            words.push(MINUS.to_owned());
            continue;
        } else if byte.is_ascii_whitespace() || b".,:;/_()[]&!*`\"".contains(&byte) {
            continue;
        }
        words.push(text[start..at].replace(',', "."));
    }
    words
}

/// The words after the first, if that is one of `any`. Else all of them.
pub fn skip<'a>(any: &[&str], words: Words<'a>) -> Words<'a> {
    match words {
        [first, rest @ ..] if any.contains(first) => rest,
        _ => words,
    }
}

/// A whole number, in digits or in words.
pub fn whole(words: Words<'_>) -> Read<'_, u32> {
    #[rustfmt::skip]
    const SMALL: [&str; 19] = [
        "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
        "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
    ];
    const TENS: [&str; 8] =
        ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
    let find = |all: &[&str], word: &str| (1..).zip(all).find(|it| *it.1 == word).map(|it| it.0);
    let (first, rest) = words.split_first()?;
    let Some(tens) = find(&TENS, first).map(|place: u32| 10 * (place + 1)) else {
        return Some((find(&SMALL, first).or(first.parse().ok())?, rest));
    };
    let ones = skip(&["-"], rest).split_first();
    let ones = ones.and_then(|(word, rest)| Some((tens + find(&SMALL[..9], word)?, rest)));
    ones.or(Some((tens, rest)))
}

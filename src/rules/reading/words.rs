//! Cutting text into words and marks of punctuation.

use std::ops::Range;

use crate::text::names::fold;

/// The keys of punctuation. A sentence ends at the first three.
pub const STOP: &str = ".";
pub const ASK: &str = "?";
pub const LINE: &str = "\n";
pub const COMMA: &str = ",";
pub const COLON: &str = ":";
/// A dash or a bracket.
pub const DASH: &str = "-";
/// Marks that are read as words: the start of a quotation, a laughing face, and any sign that might
/// mean something.
pub const QUOTE: &str = "quote";
const LAUGH: &str = "lol";
const SIGN: &str = "%";

const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve \
    thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";
const ORDINALS: [(&str, &str); 7] = [
    ("first", "1st"),
    ("second", "2nd"),
    ("third", "3rd"),
    ("fourth", "4th"),
    ("fifth", "5th"),
    ("sixth", "6th"),
    ("seventh", "7th"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    /// As it is matched: folded, with a number in digits.
    pub key: String,
    /// Its bytes in the text.
    pub span: Range<usize>,
    /// It numbers an item of a list.
    pub is_item: bool,
}

impl Word {
    pub fn is_mark(&self) -> bool {
        [STOP, ASK, LINE, COMMA, COLON, DASH].contains(&self.key.as_str())
    }

    pub fn ends_sentence(&self) -> bool {
        [STOP, ASK, LINE].contains(&self.key.as_str())
    }

    pub fn is_number(&self) -> bool {
        self.key.len() <= 6 && self.key.bytes().all(|byte| byte.is_ascii_digit())
    }
}

/// The keys of a name's words.
pub fn keys(text: &str) -> Vec<String> {
    cut(text).into_iter().filter(|word| !word.is_mark()).map(|word| word.key).collect()
}

pub fn cut(text: &str) -> Vec<Word> {
    let (mut words, mut at, mut last_item) = (Vec::<Word>::new(), 0, None);
    while let Some(first) = text[at..].chars().next() {
        let (before, rest) = text.split_at(at);
        let opens = words.last().is_none_or(|word| word.is_mark() && word.key != DASH);
        let item =
            list_item(rest).filter(|(number, _)| opens || last_item == number.checked_sub(1));
        let (keys, length) = match item {
            Some((number, length)) => {
                last_item = Some(number);
                words.extend((!opens).then(|| word(COMMA, at..at)));
                words.push(Word { is_item: true, ..word(&number.to_string(), at..at + length) });
                (String::new(), length)
            }
            None if starts_with(rest, "w/o") => ("without".to_owned(), 3),
            None if starts_with(rest, "w/") => ("with".to_owned(), 2),
            None if first.is_alphanumeric() => spelt(rest),
            None => sign(before, rest, first),
        };
        words.extend(
            keys.split(' ').filter(|it| !it.is_empty()).map(|it| word(it, at..at + length)),
        );
        at += length;
    }
    words
}

fn starts_with(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start))
}

fn word(key: &str, span: Range<usize>) -> Word {
    Word { key: key.to_owned(), span, is_item: false }
}

/// The number and length of `1.`, `1)`, `(1)` or a keycap, if more follows on its line.
fn list_item(text: &str) -> Option<(u32, usize)> {
    let inner = text.strip_prefix('(').unwrap_or(text);
    let digits = inner.bytes().take_while(u8::is_ascii_digit).count();
    let number = inner[..digits].parse().ok().filter(|_| digits <= 2)?;
    let ends = [".)", ".", ")", "\u{fe0f}\u{20e3}", "\u{20e3}"];
    let after = ends.iter().find_map(|end| inner[digits..].strip_prefix(end))?;
    let goes_on = !after.starts_with(|it: char| it.is_ascii_digit() || it == '.')
        && after.trim_start_matches(' ').starts_with(|it: char| !"\n;,.!?".contains(it));
    goes_on.then_some((number, text.len() - after.len()))
}

/// The keys of the word that `text` starts with, with spaces between them, and its length.
fn spelt(text: &str) -> (String, usize) {
    let mut letters = text.char_indices().peekable();
    let (mut length, mut last) = (0, ' ');
    while let Some((at, letter)) = letters.next() {
        let next = letters.peek().map_or(' ', |(_, next)| *next);
        let is_inside = letter.is_alphanumeric()
            || ('\u{300}'..='\u{36f}').contains(&letter)
            || "\u{ad}\u{200b}".contains(letter)
            || "'’´".contains(letter) && next.is_alphabetic()
            || letter == '.' && last.is_ascii_digit() && next.is_ascii_digit();
        if !is_inside {
            break;
        }
        (length, last) = (at + letter.len_utf8(), letter);
    }
    let typed = text[..length].replace(['’', '´'], "'").replace(['\u{ad}', '\u{200b}'], "");
    if typed.contains('.') {
        return (SIGN.to_owned(), length);
    }
    (uncontracted(&typed.to_lowercase()).unwrap_or_else(|| key_of(&typed)), length)
}

/// "we're" is not "were", and "we'll" is not "well".
fn uncontracted(word: &str) -> Option<String> {
    let word = match word {
        "im" => "i'm",
        "ill" => "i'll",
        word => word,
    };
    let (stem, ending) = word.split_once('\'')?;
    let verb = match ending {
        "ll" => "will",
        "re" => "are",
        "m" => "am",
        "d" => "would",
        "ve" => "have",
        "s" if stem.ends_with(|it: char| it.is_ascii_digit()) => return Some(key_of(stem)),
        _ => return None,
    };
    Some(format!("{} {verb}", key_of(stem)))
}

fn key_of(typed: &str) -> String {
    let key = fold(typed).replace(' ', "");
    let key = if key == "em" { "them".to_owned() } else { key };
    if let Some(number) = NUMBERS.split(' ').position(|name| name == key) {
        return number.to_string();
    }
    if let Some((_, ordinal)) = ORDINALS.iter().find(|(name, _)| *name == key) {
        return (*ordinal).to_owned();
    }
    // `army1` and `3men` are two words each. `C4` and `3rd` are one.
    let is_digit = |it: char| it.is_ascii_digit();
    let stem = key.trim_end_matches(is_digit);
    let unit = key.trim_start_matches(is_digit);
    if stem.len() > 2 && stem.len() < key.len() && !stem.contains(is_digit) {
        format!("{stem} {}", &key[stem.len()..])
    } else if unit.len() > 2 && unit.len() < key.len() && !unit.contains(is_digit) {
        format!("{} {unit}", &key[..key.len() - unit.len()])
    } else {
        key
    }
}

/// The key and length of the punctuation or picture that `text` starts with.
fn sign(before: &str, text: &str, first: char) -> (String, usize) {
    const LONG: [(&str, &str); 18] = [
        ("-->", "to"),
        ("->", "to"),
        ("=>", "to"),
        (">>", "to"),
        ("...", COMMA),
        ("..", COMMA),
        ("<3", ""),
        (":-)", ""),
        (":)", ""),
        (":(", ""),
        (":D", ""),
        (";)", LAUGH),
        (":P", LAUGH),
        ("/s", LAUGH),
        ("/j", LAUGH),
        ("!=", "not"),
        ("<-", SIGN),
        ("^^", ""),
    ];
    let next = text[first.len_utf8()..].chars().next().unwrap_or(' ');
    if first == '>'
        && before.trim_end_matches([' ', '>']).chars().last().is_none_or(|it| it == '\n')
    {
        return (QUOTE.to_owned(), 1);
    }
    let is_whole = |(sign, _): &&(&str, &str)| {
        text.strip_prefix(sign).is_some_and(|after| {
            !(sign.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric))
        })
    };
    if let Some((sign, key)) = LONG.iter().find(is_whole) {
        return ((*key).to_owned(), sign.len());
    }
    // A server's own emoji.
    if (text.starts_with("<:") || text.starts_with("<a:"))
        && let Some(end) = text.bytes().take(70).position(|byte| byte == b'>')
    {
        return (String::new(), end + 1);
    }
    let is_speech = next.is_alphanumeric()
        && before.trim_end_matches(' ').chars().last().is_none_or(|it| "\n:,.!".contains(it));
    let is_joined = before.ends_with(char::is_alphanumeric);
    let key = match first {
        '\n' | ';' => LINE,
        '.' | '!' | '。' | '！' => STOP,
        '?' | '¿' | '？' | '❓' | '❔' | '⁉' | '🤔' | '🤷' => ASK,
        ',' | '/' | '|' | '…' | '、' | '，' | '•' => COMMA,
        ':' | '：' => COLON,
        '-' if is_joined && next.is_alphanumeric() => "",
        '-' | '−' if next.is_ascii_digit() => SIGN,
        '-' | '–' | '—' | '−' | '=' | '(' | ')' | '[' | ']' => DASH,
        '>' | '→' | '⇒' | '⟶' | '➡' | '➔' | '➜' | '➝' | '👉' => "to",
        '👍' | '👌' | '✅' | '✔' | '🆗' => "thumb",
        '&' | '+' => "and",
        '"' | '“' | '„' | '«' if is_speech => QUOTE,
        '❌' | '🚫' | '⛔' | '✖' | '👎' | '≠' => "not",
        '😂' | '🤣' | '😜' | '😝' | '😛' | '😉' | '🙃' | '😆' | '🤪' => LAUGH,
        '<' | '←' | '⬅' | '%' | '$' | '~' => SIGN,
        _ => "",
    };
    (key.to_owned(), first.len_utf8())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut_up(text: &str) -> String {
        let shown = |word: Word| if word.is_item { format!("({})", word.key) } else { word.key };
        cut(text).into_iter().map(shown).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn words_are_cut_as_they_are_meant() {
        for (text, keys) in [
            ("We’re off; we were", "we are off \n we were"),
            ("Army1->Ōsano-Wo, THREE men 🙂!", "army 1 to osano wo , 3 men ."),
            ("1. С6 2) the second's", "(1) c6 , (2) the seconds"),
            ("take 3. Then 1.5 or -2?", "take 3 . then % or % 2 ?"),
            ("> rest <:zz:123> ;) don't", "quote rest lol dont"),
        ] {
            assert_eq!(cut_up(text), keys, "{text}");
        }
    }
}

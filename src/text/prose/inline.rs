//! Emphasis, code and links within the lines of prose. A sign that has no partner is text.

use super::{Emphasis, Run};

const SCHEMES: [&str; 2] = ["https://", "http://"];
/// A longer address could be split over two embeds, so it stays text.
const MAX_ADDRESS_BYTES: usize = 500;
/// What a backslash can make literal. Before anything else it is itself.
const SIGNS: &str = "\\*_~|`#>-.[]()";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    Star,
    Underscore,
    Bold,
    Underline,
    Strike,
    Spoiler,
}

impl Sign {
    /// What a row of so many of one character stands for, with the text of each.
    fn of(c: char, count: usize) -> &'static [(Self, &'static str)] {
        match (c, count) {
            ('*', 1) => &[(Self::Star, "*")],
            ('*', 2) => &[(Self::Bold, "**")],
            ('*', 3) => &[(Self::Bold, "**"), (Self::Star, "*")],
            ('_', 1) => &[(Self::Underscore, "_")],
            ('_', 2) => &[(Self::Underline, "__")],
            ('_', 3) => &[(Self::Underline, "__"), (Self::Underscore, "_")],
            ('~', 2) => &[(Self::Strike, "~~")],
            ('|', 2) => &[(Self::Spoiler, "||")],
            ('|', 4) => &[(Self::Spoiler, "||"), (Self::Spoiler, "||")],
            _ => &[],
        }
    }

    /// Whether it can open, and whether it can close, between these characters. This is stricter
    /// than Discord, so that sums, `snake_case` and `^_^` keep their signs.
    fn roles(self, before: char, after: char) -> (bool, bool) {
        let (starts, ends) = (!after.is_whitespace(), !before.is_whitespace());
        let apart = |c: char| !c.is_alphanumeric();
        match self {
            Self::Spoiler => (true, true),
            // Chinese and Japanese have no spaces between their words.
            Self::Star => (
                starts && before != after && !before.is_ascii_alphanumeric() && before != ')',
                ends && !after.is_ascii_alphanumeric(),
            ),
            Self::Underscore | Self::Underline => {
                (starts && before != after && apart(before), ends && apart(after))
            }
            _ if before.is_ascii_digit() && after.is_ascii_digit() => (false, false),
            Self::Bold | Self::Strike => (starts, before != '\n'),
        }
    }
}

#[derive(Clone, Copy)]
enum Token<'a> {
    Text(&'a str),
    Code(&'a str),
    Address(&'a str),
    /// A sign that has found its partner.
    Toggle(Sign),
    LineEnd,
}

#[derive(Default)]
struct Reader<'a> {
    tokens: Vec<Token<'a>>,
    /// For each sign, the token that waits for a partner.
    open: [Option<usize>; 6],
    /// The token of this line's last `[`.
    bracket: Option<usize>,
}

/// The runs of each line. Emphasis may go on over several.
pub(super) fn read(lines: &[&str]) -> Vec<Vec<Run>> {
    let mut reader = Reader::default();
    lines.iter().for_each(|line| reader.line(line));
    let (mut done, mut runs, mut on) = (Vec::new(), Vec::<Run>::new(), [false; 6]);
    for token in reader.tokens {
        let text = match token {
            Token::Text(text) | Token::Code(text) | Token::Address(text) => text,
            Token::Toggle(sign) => {
                on[sign as usize] ^= true;
                continue;
            }
            Token::LineEnd => {
                done.push(std::mem::take(&mut runs));
                continue;
            }
        };
        let [star, underscore, bold, underline, strike, spoiler] = on;
        let (code, address) = (matches!(token, Token::Code(_)), matches!(token, Token::Address(_)));
        let italic = star || underscore;
        let emphasis = Emphasis { bold, italic, underline, strike, spoiler, code, address };
        match runs.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.emphasis == emphasis && !address => last.text += text,
            _ => runs.push(Run { text: text.to_owned(), emphasis }),
        }
    }
    done
}

impl<'a> Reader<'a> {
    fn line(&mut self, line: &'a str) {
        if line.is_empty() {
            self.open[Sign::Star as usize] = None;
            self.open[Sign::Underscore as usize] = None;
        }
        self.bracket = None;
        let mut at = 0;
        while let Some(c) = line[at..].chars().next() {
            at += self.token(line[..at].chars().next_back().unwrap_or('\n'), c, &line[at..]);
        }
        self.tokens.push(Token::LineEnd);
    }

    /// Reads the start of `rest`, which is `c`, and says how many bytes that took.
    fn token(&mut self, before: char, c: char, rest: &'a str) -> usize {
        let row = || &rest[..rest.len() - rest.trim_start_matches(c).len()];
        let (token, length) = match c {
            '\\' if rest[1..].starts_with(|next| SIGNS.contains(next)) => {
                (Token::Text(&rest[1..2]), 2)
            }
            '*' | '_' | '~' | '|' => return self.signs(before, c, row(), rest),
            '`' => code(row(), rest),
            'h' if is_address(rest) => address(rest),
            '[' => {
                self.bracket = Some(self.tokens.len());
                (Token::Text("["), 1)
            }
            // A masked link becomes its label, and then its address in brackets.
            ']' => match self.bracket.take().filter(|_| is_target(&rest[1..])) {
                Some(bracket) => {
                    self.tokens[bracket] = Token::Text("");
                    (Token::Text(" "), 1)
                }
                None => (Token::Text("]"), 1),
            },
            _ => (Token::Text(&rest[..c.len_utf8()]), c.len_utf8()),
        };
        self.tokens.push(token);
        length
    }

    fn signs(&mut self, before: char, c: char, row: &'a str, rest: &str) -> usize {
        let after = rest[row.len()..].chars().next().unwrap_or('\n');
        let signs = Sign::of(c, row.len());
        self.tokens.extend(signs.is_empty().then_some(Token::Text(row)));
        for &(sign, text) in signs {
            let (opens, closes) = sign.roles(before, after);
            let (open, mut token) = (&mut self.open[sign as usize], Token::Text(text));
            // A sign after a space and before a word opens afresh.
            let afresh = sign != Sign::Spoiler && opens && before.is_whitespace();
            match open.take_if(|_| closes && !afresh) {
                Some(partner) => {
                    token = Token::Toggle(sign);
                    self.tokens[partner] = token;
                }
                None if opens => *open = Some(self.tokens.len()),
                None => {}
            }
            self.tokens.push(token);
        }
        row.len()
    }
}

/// A search that fails has passed the last such ticks, so it is not made again.
fn code<'a>(ticks: &'a str, rest: &'a str) -> (Token<'a>, usize) {
    let inside = (ticks.len() <= 2).then(|| rest[ticks.len()..].split_once(ticks)).flatten();
    match inside {
        Some((code, _)) if !code.trim().is_empty() => {
            (Token::Code(code), code.len() + 2 * ticks.len())
        }
        _ => (Token::Text(ticks), ticks.len()),
    }
}

fn is_address(text: &str) -> bool {
    let host = SCHEMES.iter().find_map(|scheme| text.strip_prefix(scheme));
    host.is_some_and(|host| host.starts_with(char::is_alphanumeric))
}

fn is_target(text: &str) -> bool {
    text.strip_prefix('(').is_some_and(|it| is_address(it.strip_prefix('<').unwrap_or(it)))
}

/// No emphasis is read within an address.
fn address(rest: &str) -> (Token<'_>, usize) {
    let end = rest.find(|c: char| c.is_whitespace() || "<>[]()*|\"`".contains(c));
    let address = rest[..end.unwrap_or(rest.len())].trim_end_matches(|c| ".,:;!?'_~”’".contains(c));
    let is_safe = address.len() <= MAX_ADDRESS_BYTES
        && address.chars().all(|c| c.is_ascii_alphanumeric() || "-._~:/?#=&%+,".contains(c))
        && !rest[address.len()..].starts_with('(');
    (if is_safe { Token::Address(address) } else { Token::Text(address) }, address.len())
}

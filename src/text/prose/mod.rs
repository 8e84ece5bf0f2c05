//! Reading story and speech, which people write in Discord's Markdown.
//!
//! That is not CommonMark: it has underlines and spoilers, keeps every line break, and has no HTML.
//! What is read holds only literal text, which each front end escapes. Reading takes linear time.

mod inline;
#[cfg(test)]
mod tests;

const FENCE: &str = "```";
/// Lists within lists go no deeper.
const MAX_DEPTH: usize = 2;
/// Any longer, and it is a year or a sum that ends a sentence.
const MAX_NUMBER_DIGITS: usize = 3;
const MAX_BLANK_LINES: usize = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Emphasis {
    pub bold: bool,
    pub italic: bool,
    pub underline: bool,
    pub strike: bool,
    pub spoiler: bool,
    pub code: bool,
    /// A web address with no character that could be markup.
    pub address: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub text: String,
    pub emphasis: Emphasis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Plain,
    /// From 1, the largest, to 3.
    Heading(usize),
    Item {
        depth: usize,
        number: Option<u16>,
    },
    /// A block of code. Its one run may hold line ends.
    Code,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub quoted: bool,
    pub kind: Kind,
    pub runs: Vec<Run>,
}

impl Line {
    /// Whether it may share its line with other text.
    pub fn is_inline(&self) -> bool {
        !self.quoted && self.kind == Kind::Plain
    }

    /// What stands before a list's item.
    pub fn marker(&self, bullet: char) -> String {
        match self.kind {
            Kind::Item { depth, number: None } => format!("{}{bullet} ", "  ".repeat(depth)),
            Kind::Item { depth, number: Some(n) } => format!("{}{n}. ", "  ".repeat(depth)),
            _ => String::new(),
        }
    }
}

/// Reads text that has no marks.
pub(super) fn read(text: &str) -> Vec<Line> {
    let (mut lines, mut rest) = (Vec::new(), text);
    while let Some((before, code, after)) = fenced(rest) {
        lines.extend(between_fences(before));
        let runs = vec![Run { text: code.to_owned(), emphasis: Emphasis::default() }];
        lines.push(Line { quoted: false, kind: Kind::Code, runs });
        rest = after;
    }
    lines.extend(between_fences(rest));
    lines
}

/// The first block of code, with what is before and after it.
fn fenced(text: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = text.split_once(FENCE)?;
    let (code, after) = rest.split_once(FENCE)?;
    let is_language = |word: &str| word.bytes().all(|byte| byte.is_ascii_lowercase());
    let code = match code.split_once('\n') {
        Some((first, rest)) if is_language(first) && !rest.trim().is_empty() => rest,
        _ => code,
    };
    (!code.trim().is_empty()).then(|| (before, code.trim_matches('\n'), after))
}

fn between_fences(text: &str) -> Vec<Line> {
    let (mut all_quoted, mut blanks) = (false, 0);
    let (mut shapes, mut bodies) = (Vec::new(), Vec::new());
    for mut line in text.trim().lines().map(str::trim_end) {
        if let Some(rest) = line.strip_prefix(">>> ").filter(|_| !all_quoted) {
            (line, all_quoted) = (rest, true);
        }
        let quote = line.strip_prefix("> ").or((line == ">").then_some("")).filter(|_| !all_quoted);
        let (kind, body) = kind_of(quote.unwrap_or(line));
        blanks = if body.is_empty() { blanks + 1 } else { 0 };
        if blanks <= MAX_BLANK_LINES {
            shapes.push((all_quoted || quote.is_some(), kind));
            bodies.push(body);
        }
    }
    let line = |((quoted, kind), runs)| Line { quoted, kind, runs };
    shapes.into_iter().zip(inline::read(&bodies)).map(line).collect()
}

/// What a line is, and its text without the sign of that.
fn kind_of(line: &str) -> (Kind, &str) {
    let bare = line.trim_start_matches(' ');
    let depth = (line.len() - bare.len()).div_ceil(2).min(MAX_DEPTH);
    let Some((sign, body)) = bare.split_once(' ') else { return (Kind::Plain, line) };
    let number = sign
        .strip_suffix('.')
        .filter(|digits| digits.len() <= MAX_NUMBER_DIGITS && !digits.starts_with(['+', '0']))
        .and_then(|digits| digits.parse().ok());
    let kind = match sign {
        "#" | "##" | "###" => Kind::Heading(sign.len()),
        // "* * *" parts two scenes.
        "-" | "*" if body.contains(|c| !"-* ".contains(c)) => Kind::Item { depth, number: None },
        _ if number.is_some() => Kind::Item { depth, number },
        _ => return (Kind::Plain, line),
    };
    (kind, body.trim_start())
}

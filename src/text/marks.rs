//! Styling inside ordinary strings.
//!
//! Every character is literal, and each front end escapes it. Only Unicode noncharacters, which are
//! taken out of all input, carry style. So no name or story can form markup, wherever it is put.

use std::fmt::Display;

use super::prose::{Kind, Line, read};

pub(super) const WORDS_OPEN: char = '\u{FDD0}';
pub(super) const WORDS_TEXT: char = '\u{FDD1}';
pub(super) const WORDS_CLOSE: char = '\u{FDD2}';
const BOLD: char = '\u{FDD3}';
const ITALIC: char = '\u{FDD4}';
const CODE: char = '\u{FDD5}';
const BLOCK: char = '\u{FDD6}';
const MOMENT: char = '\u{FDD7}';
const TIME_OF_DAY: char = '\u{FDDB}';
const COUNTDOWN: char = '\u{FDD8}';
pub(super) const CHANNEL: char = '\u{FDD9}';
pub(super) const END: char = '\u{FDDA}';
const SMALL: char = '\u{FDDC}';
const DIE: char = '\u{FDDD}';
const PROSE: char = '\u{FDDE}';
pub(super) const SPEAKER: char = '\u{FDDF}';
pub(super) const PICTURE: char = '\u{FDE0}';

/// Whether input may hold it.
pub(super) fn is_literal(c: char) -> bool {
    !is_mark(c) && (!c.is_control() || matches!(c, '\n' | '\t'))
}

pub(super) fn is_mark(c: char) -> bool {
    ('\u{FDD0}'..='\u{FDEF}').contains(&c)
}

pub fn bold(text: impl Display) -> String {
    format!("{BOLD}{text}{BOLD}")
}

pub fn italic(text: impl Display) -> String {
    format!("{ITALIC}{text}{ITALIC}")
}

/// Something to type. A command at its start can be tapped where the front end allows, unless it is
/// in people's [own words](super::typed).
pub fn code(text: impl Display) -> String {
    format!("{CODE}{text}{CODE}")
}

/// Lines in a fixed-width font. A phone shows about 32 columns.
pub fn block(text: impl Display) -> String {
    format!("{BLOCK}{text}{BLOCK}")
}

/// Story or speech, which keeps its writer's emphasis, headings, quotes and lists. A state holds only
/// the words, and they get this mark where they are shown.
pub(crate) fn prose(words: impl Display) -> String {
    format!("{PROSE}{words}{PROSE}")
}

/// A whole line in small print.
pub(crate) fn small(line: impl Display) -> String {
    format!("{SMALL}{line}")
}

/// A roll of a six-sided die. It is a face where the front end has one, and else its number.
pub(crate) fn die(roll: impl Display) -> String {
    format!("{DIE}{roll}{END}")
}

/// A date and time, which each reader sees in their own zone.
pub fn moment(unix_seconds: i64) -> String {
    format!("{MOMENT}{unix_seconds}{END}")
}

/// A moment without its date.
pub fn time_of_day(unix_seconds: i64) -> String {
    format!("{TIME_OF_DAY}{unix_seconds}{END}")
}

/// A time as "in 3 hours".
pub fn countdown(unix_seconds: i64) -> String {
    format!("{COUNTDOWN}{unix_seconds}{END}")
}

/// A link to a channel.
pub fn channel(id: &str) -> String {
    format!("{CHANNEL}{id}{END}")
}

/// Input from outside, with no marks and no control characters but line ends and tabs.
pub fn unmarked(input: &str) -> String {
    input.chars().filter(|c| is_literal(*c)).collect()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub bold: bool,
    pub italic: bool,
    pub code: bool,
    pub block: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Span {
    Text(String, Style),
    Moment(i64),
    TimeOfDay(i64),
    Countdown(i64),
    Channel(String),
}

/// A span, or a mark that only some front ends can show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Span(Span),
    /// The line that it starts is in small print.
    Small,
    /// From 1 to 6, and never in code or a block. Any other die is text.
    Die(u8, Style),
    /// The code that follows starts with a slash of the bot's own, so it may name a command.
    Command,
    /// With the style of the text around it.
    Prose(Vec<Line>, Style),
}

/// Splits marked text into the runs that a front end renders.
pub fn spans(text: &str) -> Vec<Span> {
    let bare: String = text.chars().filter(|c| ![SMALL, DIE].contains(c)).collect();
    let mut flat = Vec::new();
    for piece in pieces(&bare) {
        match piece {
            Piece::Prose(lines, around) => flatten(&lines, around, &mut flat),
            Piece::Span(Span::Text(run, style)) => push_text(&mut flat, &run, style),
            other => flat.push(other),
        }
    }
    let span = |piece| if let Piece::Span(span) = piece { Some(span) } else { None };
    flat.into_iter().filter_map(span).collect()
}

/// Prose in the few styles that a span has.
fn flatten(lines: &[Line], around: Style, out: &mut Vec<Piece>) {
    for (index, line) in lines.iter().enumerate() {
        let (end, quote) = (if index > 0 { "\n" } else { "" }, if line.quoted { "> " } else { "" });
        push_text(out, &format!("{end}{quote}{}", line.marker('•')), around);
        for run in &line.runs {
            let style = Style {
                bold: around.bold || run.emphasis.bold || matches!(line.kind, Kind::Heading(_)),
                italic: around.italic || run.emphasis.italic,
                code: around.code || run.emphasis.code,
                block: around.block || line.kind == Kind::Code,
            };
            push_text(out, &run.text, style);
        }
    }
}

/// The same, with small print, dice, commands and prose.
pub(crate) fn pieces(text: &str) -> Vec<Piece> {
    let mut out = Vec::new();
    let mut style = Style::default();
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        let opens_prose = c == PROSE && chars.as_str().contains(PROSE);
        let mut until = |end: char| chars.by_ref().take_while(|c| *c != end).collect::<String>();
        match c {
            BOLD => style.bold ^= true,
            ITALIC => style.italic ^= true,
            CODE => {
                style.code ^= true;
                let is_command = style.code && !style.block && chars.as_str().starts_with('/');
                out.extend(is_command.then_some(Piece::Command));
            }
            BLOCK => style.block ^= true,
            WORDS_OPEN => drop(until(WORDS_TEXT)),
            MOMENT => out.extend(until(END).parse().map(Span::Moment).map(Piece::Span)),
            TIME_OF_DAY => out.extend(until(END).parse().map(Span::TimeOfDay).map(Piece::Span)),
            COUNTDOWN => out.extend(until(END).parse().map(Span::Countdown).map(Piece::Span)),
            CHANNEL => out.push(Piece::Span(Span::Channel(until(END)))),
            PICTURE => drop(until(END)),
            SMALL => out.push(Piece::Small),
            // Prose that has been cut off from its end is literal.
            PROSE if opens_prose => {
                let lines = read(&plain(&until(PROSE)));
                if style.code || style.block {
                    flatten(&lines, style, &mut out);
                } else {
                    out.push(Piece::Prose(lines, style));
                }
            }
            DIE => {
                let roll = unmarked(&until(END));
                match roll.as_bytes() {
                    [digit @ b'1'..=b'6'] if !style.code && !style.block => {
                        out.push(Piece::Die(digit - b'0', style));
                    }
                    _ => push_text(&mut out, &roll, style),
                }
            }
            c if is_mark(c) => {}
            c => push_text(&mut out, c.encode_utf8(&mut [0; 4]), style),
        }
    }
    out
}

fn push_text(pieces: &mut Vec<Piece>, text: &str, style: Style) {
    match pieces.last_mut() {
        _ if text.is_empty() => {}
        Some(Piece::Span(Span::Text(run, last))) if *last == style => run.push_str(text),
        _ => pieces.push(Piece::Span(Span::Text(text.to_owned(), style))),
    }
}

/// The words of each stretch of prose in a text, still marked as their writer's.
pub(crate) fn prose_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(PROSE).skip(1).step_by(2)
}

/// The bare characters, for labels, pictures and matching. Never store the result: a person's
/// words in it could no longer be erased.
pub fn plain(text: &str) -> String {
    if !text.chars().any(is_mark) {
        return text.to_owned();
    }
    let runs = spans(text).into_iter().map(|span| match span {
        Span::Text(run, _) => run,
        Span::Channel(id) => format!("#{id}"),
        Span::Moment(_) | Span::TimeOfDay(_) | Span::Countdown(_) => String::new(),
    });
    runs.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::typed;

    #[test]
    fn only_marks_style_text() {
        let line = format!("**a** {} {}", bold(typed("b")), countdown(7));
        let strong = Style { bold: true, ..Style::default() };
        let bare = |s: &str| Span::Text(s.into(), Style::default());
        assert_eq!(
            spans(&line),
            [bare("**a** "), Span::Text("b".into(), strong), bare(" "), Span::Countdown(7)]
        );
    }

    #[test]
    fn dice_and_small_print_are_plain_text_where_they_cannot_be_shown() {
        assert_eq!(plain(&small(format!("{} beats {}", die(6), bold(die(12))))), "6 beats 12");
        assert_eq!(pieces(&block(format!("a {} b", die(3)))), pieces(&block("a 3 b")));
    }

    #[test]
    fn input_cannot_bring_marks_in() {
        assert_eq!(unmarked(&format!("{}\0\r\n", bold("x"))), "x\n");
    }
}

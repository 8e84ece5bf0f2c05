//! Prose as Discord's Markdown. It is written anew from what was read, so that every sign in it is
//! the bot's own, and each run closes what it opens.

use super::{GAP, chunks, escape, fenced, styled, within_spaces, without_ticks};
use crate::text::Style;
use crate::text::prose::{Emphasis, Kind, Line, Run};

/// Room for a line's prefix and bullet, and for every delimiter at once.
const SIGNS: usize = 48;
/// A mention or a link could begin with one of these, and go on in the text beside it.
const BEGINNINGS: [char; 3] = ['<', '@', ']'];

/// Adds prose to the lines that are `done` and the `open` one. Says whether it has ended its last
/// line, as a heading, a quote, a list and a block of code must.
pub(super) fn write(
    lines: &[Line],
    around: Style,
    max: usize,
    done: &mut Vec<Vec<String>>,
    open: &mut Vec<String>,
) -> bool {
    let (room, mut has_ended) = (max - SIGNS, false);
    keep_apart(open);
    for (index, line) in lines.iter().enumerate() {
        if !has_ended && (index > 0 || (!line.is_inline() && !open.is_empty())) {
            done.push(std::mem::take(open));
        }
        has_ended = !line.is_inline();
        let runs = || line.runs.iter().flat_map(|run| written(run, around, room));
        match line.kind {
            Kind::Code => {
                done.extend(line.runs.iter().flat_map(|run| fenced(&defused(&run.text), room)));
            }
            _ if line.is_inline() => open.extend(runs()),
            _ => done.push(with_signs(line, runs().collect())),
        }
    }
    keep_apart(open);
    has_ended
}

fn keep_apart(line: &mut [String]) {
    if let Some(last) = line.last_mut().filter(|last| last.ends_with(BEGINNINGS)) {
        last.push(GAP);
    }
}

/// A line's runs behind its prefix and its bullet.
fn with_signs(line: &Line, mut runs: Vec<String>) -> Vec<String> {
    match runs.first_mut() {
        Some(first) => first.insert_str(0, &line.marker('-')),
        None => runs.push(GAP.into()),
    }
    let mut prefix = if line.quoted { "> " } else { "" }.to_owned();
    if let Kind::Heading(level) = line.kind {
        prefix += &format!("{} ", "#".repeat(level));
    }
    (!prefix.is_empty()).then_some(prefix).into_iter().chain(runs).collect()
}

/// Code is not escaped, so nothing in it may ping, or end a spoiler around it.
fn defused(code: &str) -> String {
    [("@", "everyone"), ("@", "here"), ("<", "@"), ("|", "|"), ("|", "|")]
        .into_iter()
        .fold(code.to_owned(), |code, (a, b)| {
            code.replace(&[a, b].concat(), &format!("{a}{GAP}{b}"))
        })
}

fn written(Run { text, emphasis }: &Run, around: Style, room: usize) -> Vec<String> {
    let Emphasis { bold, italic, underline, strike, spoiler, code, address } = *emphasis;
    let style =
        Style { bold: bold || around.bold, italic: italic || around.italic, code, ..around };
    let is_escaped = !code && !address;
    let signs = [(underline && is_escaped, "__"), (strike && is_escaped, "~~"), (spoiler, "||")];
    let wrap = |inner: &str| {
        signs.iter().filter(|(is_on, _)| *is_on).fold(inner.to_owned(), |inner, (_, sign)| {
            let gap = if inner.ends_with(&sign[..1]) { GAP.to_string() } else { String::new() };
            format!("{sign}{inner}{gap}{sign}")
        })
    };
    if address {
        // The brackets say where it ends, and keep Discord from showing a preview.
        return vec![wrap(&format!("<{text}>"))];
    }
    let safe = if code { defused(&without_ticks(text)) } else { escape(text) };
    chunks(&safe, room, ' ').map(|chunk| within_spaces(&styled(chunk, style), wrap)).collect()
}

#[cfg(test)]
mod tests {
    use super::super::{pieces, width};
    use crate::text::{prose, small, typed};

    fn one(text: &str) -> String {
        pieces(&prose(typed(text)), 2000).join("<cut>").replace(super::GAP, "·")
    }

    #[test]
    fn prose_keeps_its_style() {
        let text =
            "# Dawn\n**a** *b* __c__ ~~d~~ ||e|| `f`\n\n> g\n- h\n  - i\n2. j\n```\nk\n```\nl";
        assert_eq!(one(text), text);
        assert_eq!(one("_a_ __**b**__\n>>> c\n\nd"), "*a* __**b**__\n> c\n> ·\n> d");
    }

    #[test]
    fn prose_makes_no_mention_mask_command_or_small_print() {
        for (typed, wanted) in [
            ("@everyone <@1> <t:4:R> </go:5>", r"@·everyone <\@1> <t\:4:R> <\/go:5>"),
            ("[a](https://b.example)", "a (<https://b.example>)"),
            (r"\[a\](https://b.example)", r"[a]\(<https://b.example>)"),
            ("-# a\n> -# b\n- -# c", "\\-# a\n> \\-# b\n- \\-# c"),
            ("`/gm undo` 2*3*4", r"`/gm undo` 2\*3\*4"),
            ("||`a||| <@1>`||", "||`a|·|·| <·@1>`||"),
        ] {
            assert_eq!(one(typed), wanted);
        }
    }

    #[test]
    fn its_style_stops_at_its_end() {
        let text = format!("Ann: {} said\n{}\n{}", prose("# a"), prose(">>> **b"), small("c"));
        assert_eq!(pieces(&text, 2000), ["Ann: \n# a\n said\n> \\*\\*b\n-# c"]);
        assert_eq!(pieces(&format!("{}{}", prose("<"), prose("@1>")), 2000), ["<\u{200B}@1>"]);
    }

    #[test]
    fn each_piece_of_long_prose_has_its_whole_style() {
        let all = pieces(&prose(format!("> ||~~__***{}end***__~~||", "word ".repeat(900))), 1024);
        for piece in &all {
            assert!(width(piece) <= 1024);
            assert!(
                piece.starts_with("> ||~~__***word") && piece.ends_with("***__~~||"),
                "{piece}"
            );
        }
        assert_eq!(all.concat().matches("word").count(), 900);
    }
}

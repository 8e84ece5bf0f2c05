//! Marked text as Discord's Markdown: escaped first, measured after, and split where it is too
//! long.

mod prose;

use super::symbols;
use crate::text::{self, Piece, Span, Style};

/// Has no width, and keeps apart what would otherwise be read as one token.
pub const GAP: char = '\u{200B}';
/// Room for the delimiters that are put round a run, and for small print's.
const DELIMITERS: usize = 12;
const SMALL: &str = "-# ";
/// The first runs that style a whole line. Text is escaped, so it never gives one of them.
const PREFIXES: [&str; 8] = [SMALL, "# ", "## ", "### ", "> ", "> # ", "> ## ", "> ### "];

/// Length in UTF-16 units, which is never less than Discord's own count. A placeholder counts as the
/// most that it can become.
pub fn width(text: &str) -> usize {
    text.chars().map(symbols::units).sum()
}

/// Plain text on one line, cut to fit a label.
pub fn clip(text: &str, max: usize) -> String {
    let text = text.trim().replace(['\n', '\t'], " ");
    if width(&text) <= max {
        return text;
    }
    format!("{}…", text[..fitting(&text, max - 1)].trim_end())
}

/// How many bytes of `text` fit in `max` units.
fn fitting(text: &str, max: usize) -> usize {
    let mut used = 0;
    let over = text.char_indices().find(|(_, c)| {
        used += symbols::units(*c);
        used > max
    });
    over.map_or(text.len(), |(index, _)| index)
}

/// `text` as Markdown, in pieces that each stand alone and fit in `max`. It breaks between lines
/// where it can.
pub fn pieces(text: &str, max: usize) -> Vec<String> {
    pack(lines(text, max), max)
}

/// The same for a title, which shows no small print, faces or commands.
pub fn title_pieces(text: &str, max: usize) -> Vec<String> {
    pack(lines_of(text::spans(text).into_iter().map(Piece::Span), max), max)
}

/// Joins lines, each a row of runs that fit in `max`, into as few pieces as possible.
pub fn pack(lines: Vec<Vec<String>>, max: usize) -> Vec<String> {
    let mut done = Vec::new();
    let (mut piece, mut used) = (String::new(), 0);
    for line in lines {
        let whole: usize = line.iter().map(|run| width(run) + 1).sum();
        if used + whole >= max && whole <= max {
            done.push(std::mem::take(&mut piece));
            used = 0;
        }
        let prefix = PREFIXES.into_iter().find(|it| line.first().is_some_and(|run| run == it));
        let prefix = prefix.unwrap_or_default();
        // What must stand before the next run. It starts again in each piece.
        let mut due = prefix;
        for run in line.into_iter().skip(usize::from(!prefix.is_empty())) {
            if used + due.len() + width(&run) + 1 > max {
                done.push(std::mem::take(&mut piece));
                (used, due) = (0, prefix);
            }
            if !due.is_empty() && run.trim().is_empty() {
                continue;
            }
            used += due.len();
            piece += std::mem::take(&mut due);
            if would_join(&piece, &run) {
                piece.push(GAP);
                used += 1;
            }
            used += width(&run);
            piece += &run;
        }
        piece.push('\n');
        used += 1;
    }
    done.push(piece);
    done.iter().map(|piece| piece.trim().to_owned()).filter(|piece| !piece.is_empty()).collect()
}

/// Whether the end of one run and the start of the next could be read as one sign.
fn would_join(before: &str, after: &str) -> bool {
    let both = |signs: &[char]| before.ends_with(signs) && after.starts_with(signs);
    both(&['*', '`']) || ['_', '~', '|'].into_iter().any(|sign| both(&[sign]))
}

/// The lines of `text`, each as runs of Markdown that stand alone and fit in `max`.
pub fn lines(text: &str, max: usize) -> Vec<Vec<String>> {
    lines_of(with_placeholders(text), max)
}

/// The pieces of `text`, with each die and command as a [placeholder](symbols) in its run.
fn with_placeholders(text: &str) -> Vec<Piece> {
    let (mut out, mut is_command) = (Vec::new(), false);
    for piece in text::pieces(text) {
        let opens_command = std::mem::replace(&mut is_command, piece == Piece::Command);
        let (mut run, style) = match piece {
            Piece::Die(roll, style) => (symbols::face(roll).to_string(), style),
            Piece::Span(Span::Text(run, style)) => (run, style),
            Piece::Command => continue,
            other => {
                out.push(other);
                continue;
            }
        };
        match out.last_mut() {
            Some(Piece::Span(Span::Text(last, same))) if *same == style => last.push_str(&run),
            _ => {
                if opens_command {
                    run.insert(0, symbols::COMMAND);
                }
                out.push(Piece::Span(Span::Text(run, style)));
            }
        }
    }
    out
}

fn lines_of(pieces: impl IntoIterator<Item = Piece>, max: usize) -> Vec<Vec<String>> {
    let room = max - DELIMITERS;
    let (mut done, mut line) = (Vec::new(), Vec::<String>::new());
    let mut after_block = false;
    for piece in pieces {
        let block_above = std::mem::take(&mut after_block);
        let span = match piece {
            Piece::Span(span) => span,
            Piece::Prose(lines, around) => {
                after_block = prose::write(&lines, around, max, &mut done, &mut line);
                continue;
            }
            _ => {
                line.extend((piece == Piece::Small && line.is_empty()).then(|| SMALL.to_owned()));
                continue;
            }
        };
        match span {
            Span::Moment(seconds) => line.push(format!("<t:{seconds}:f>")),
            Span::TimeOfDay(seconds) => line.push(format!("<t:{seconds}:t>")),
            Span::Countdown(seconds) => line.push(format!("<t:{seconds}:R>")),
            Span::Channel(id) => line.extend(id.parse::<u64>().map(|id| format!("<#{id}>"))),
            Span::Text(run, style) if style.block => {
                if !line.is_empty() {
                    done.push(std::mem::take(&mut line));
                }
                done.extend(fenced(&run, room));
                after_block = true;
            }
            Span::Text(run, style) => {
                let run = if block_above { run.strip_prefix('\n').unwrap_or(&run) } else { &run };
                for (index, stretch) in run.split('\n').enumerate() {
                    if index > 0 {
                        done.push(std::mem::take(&mut line));
                    }
                    let safe = if style.code { without_ticks(stretch) } else { escape(stretch) };
                    // Any run may end up first in a piece, so each is escaped as a line's start.
                    line.extend(chunks(&safe, room, ' ').map(|chunk| styled(chunk, style)));
                }
            }
        }
    }
    done.push(line);
    done
}

/// A block of code, as lines of one run each.
fn fenced(code: &str, room: usize) -> Vec<Vec<String>> {
    let code = without_ticks(code.trim_matches('\n'));
    chunks(&code, room, '\n').map(|chunk| vec![format!("```\n{}\n```", chunk.trim_end())]).collect()
}

/// Splits text into chunks that fit in `max`. It cuts after a `separator` or a space where it can,
/// and never between a backslash and what it escapes.
pub fn chunks(mut text: &str, max: usize, separator: char) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut end = fitting(text, max);
        if end < text.len() {
            let dangling = text[..end].bytes().rev().take_while(|byte| *byte == b'\\').count() % 2;
            let late = |separator: char| text[..end].rfind(separator).filter(|at| *at > end / 2);
            end = late(separator).or_else(|| late(' ')).map_or(end - dangling, |at| at + 1);
        }
        let (chunk, rest) = text.split_at(end);
        text = rest;
        (!chunk.is_empty()).then_some(chunk)
    })
}

fn styled(run: &str, style: Style) -> String {
    within_spaces(run, |core| {
        let delimiter = match style {
            Style { code: true, .. } => return format!("`{core}`"),
            Style { bold: true, italic: true, .. } => "***",
            Style { bold: true, .. } => "**",
            Style { italic: true, .. } => "*",
            _ => "",
        };
        format!("{delimiter}{}{delimiter}", escape_line_start(core))
    })
}

/// Changes what is between a run's outer spaces, if anything is.
fn within_spaces(run: &str, change: impl FnOnce(&str) -> String) -> String {
    let (core, start) = (run.trim(), run.len() - run.trim_start().len());
    if core.is_empty() {
        return run.to_owned();
    }
    format!("{}{}{}", &run[..start], change(core), &run[start + core.len()..])
}

/// Code has no way to escape a backtick, so it gets one that only looks the same.
fn without_ticks(text: &str) -> String {
    text.replace('`', "\u{2CB}")
}

/// Keeps the start of a line from becoming a heading, a quote or a list.
fn escape_line_start(line: &str) -> String {
    let is_digit = |c: char| c.is_ascii_digit() || symbols::is_face(c);
    let digits = line.len() - line.trim_start_matches(is_digit).len();
    let word = line.split(char::is_whitespace).next().unwrap_or_default();
    let opens = matches!(word, "-" | "+" | "-#" | "#" | "##" | "###") || word.starts_with('>');
    match &word[digits..] {
        "." if digits > 0 && word.len() < line.len() => {
            format!("{}\\{}", &line[..digits], &line[digits..])
        }
        _ if opens => format!("\\{line}"),
        _ => line.to_owned(),
    }
}

/// Escapes only what could be read as markup, a mention or a link, since notifications show the
/// backslashes.
fn escape(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for (index, c) in text.char_indices() {
        let (before, after) = (&text[..index], &text[index + c.len_utf8()..]);
        let in_word =
            before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
        let escaped = match c {
            '\\' | '*' | '`' => true,
            '_' => !in_word,
            '~' | '|' => before.ends_with(c) || after.starts_with(c),
            '(' => before.ends_with(']'),
            '@' | '#' => before.ends_with('<'),
            ':' => before.trim_end_matches(|c: char| c.is_ascii_alphabetic()).ends_with('<'),
            '/' => {
                before.ends_with('<')
                    || (before.ends_with(':') && after.starts_with('/'))
                    || ends_in_host(before)
            }
            _ => false,
        };
        if escaped {
            out.push('\\');
        }
        out.push(c);
        if c == '@' && (after.starts_with("everyone") || after.starts_with("here")) {
            out.push(GAP);
        }
    }
    out
}

/// Discord makes an invitation of `discord.gg/name`, even with no scheme.
fn ends_in_host(text: &str) -> bool {
    let ends_in = |end: &str| {
        text.len().checked_sub(end.len()).and_then(|at| text.get(at..)).map(str::to_lowercase)
    };
    ["discord.gg", "discord.com", "discordapp.com"]
        .iter()
        .any(|host| ends_in(host).as_deref() == Some(host))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::{block, bold, channel, code, countdown, italic, small, typed};

    fn one(text: &str) -> String {
        let mut text = pieces(text, 2000).join("<cut>");
        symbols::Symbols::default().fill(&mut text);
        text
    }

    #[test]
    fn ordinary_text_is_left_alone() {
        for text in [
            "Yotaro 1 beats Kenshin 5. Loses 23 (6+6+6+5), -2 [T4]",
            "snake_case a|b ~5 3 < 4 -> #1 10:30",
        ] {
            assert_eq!(one(text), text);
        }
    }

    #[test]
    fn names_form_no_markup() {
        assert_eq!(
            one("**a** _b_ ~~c~~ ||d|| `e` \\"),
            r"\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\` \\"
        );
        assert_eq!(
            one("<@1> <@&2> <#3> <t:4:R> </go:5> <:x:6>"),
            r"<\@1> <\@&2> <\#3> <t\:4:R> <\/go:5> <\:x:6>"
        );
        assert_eq!(one("[a](https://b.c) Discord.gg/x"), r"[a]\(https:\//b.c) Discord.gg\/x");
        assert_eq!(one("@everyone @here"), "@\u{200B}everyone @\u{200B}here");
        assert_eq!(one("# a\n> b\n - c\n-# d\n12. e"), "\\# a\n\\> b\n \\- c\n\\-# d\n12\\. e");
    }

    #[test]
    fn marks_become_markup() {
        let text = format!(
            "{}{} {} {} {}",
            bold("a "),
            italic("b\nc"),
            code("/x `y`"),
            countdown(7),
            channel("8")
        );
        assert_eq!(one(&text), "**a** *b*\n*c* `/x \u{2CB}y\u{2CB}` <t:7:R> <#8>");
        assert_eq!(one(&format!("{}{}", bold("a"), italic("b"))), "**a**\u{200B}*b*");
        assert_eq!(one(&format!("a\n{}\nb", block("1 *\n2"))), "a\n```\n1 *\n2\n```\nb");
    }

    #[test]
    fn small_print_starts_a_line_and_every_piece_of_it() {
        assert_eq!(one(&format!("{}\nc", small(format!("{} b", bold("a"))))), "-# **a** b\nc");
        assert_eq!(one(&format!("{}\n{}", block("a"), small("b"))), "```\na\n```\n-# b");
        assert_eq!(one(&format!("a {}\n{}\nc", small("b"), small(" "))), "a b\n\nc");
        let long =
            pieces(&small(format!("{0}{1}", bold("word ".repeat(500)), "x".repeat(3000))), 1024);
        assert!(long.iter().all(|piece| piece.starts_with(SMALL) && width(piece) <= 1024));
        assert_eq!(long.concat().matches("word").count(), 500);
    }

    #[test]
    fn peoples_text_makes_no_small_print() {
        let split = format!("{} -# b", "a".repeat(1011));
        for words in ["-# a", "a\n  -# b", "-#\ta", &small("a"), &split] {
            for piece in pieces(&typed(words), 1024) {
                assert!(piece.lines().all(|line| !line.trim().starts_with("-#")), "{piece}");
            }
        }
    }

    #[test]
    fn long_text_is_split_and_nothing_is_dropped() {
        for unit in ["*", "\\", "word ", "line\n", "😀", "x"] {
            for text in [unit.repeat(3000), bold(unit.repeat(3000)), block(unit.repeat(3000))] {
                let pieces = pieces(&text, 1024);
                assert!(pieces.iter().all(|piece| width(piece) <= 1024));
                assert!(pieces.iter().all(|piece| piece.matches("```").count() % 2 == 0));
                let sought = if text.starts_with(&block("")[..3]) {
                    unit.trim().into()
                } else {
                    escape(unit.trim())
                };
                assert_eq!(
                    pieces.iter().map(|piece| piece.matches(&sought).count()).sum::<usize>(),
                    3000,
                    "{unit}"
                );
            }
        }
    }

    #[test]
    fn labels_are_cut_by_their_utf16_length() {
        assert_eq!(clip(&"😀".repeat(5), 6), "😀😀…");
        assert_eq!(clip(" a\nb ", 6), "a b");
    }
}

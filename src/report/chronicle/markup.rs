//! Marked text and cards as HTML.

use chrono::DateTime;
use maud::{Markup, PreEscaped, html};

use super::Told;
use crate::rules::seam::{Card, Tone};
use crate::text::prose::{Kind, Line, Run};
use crate::text::{self, Piece, Span, Style};

/// Longer than any name that the referee accepts.
const MAX_NAME_CHARS: usize = 200;
/// A longer passage is cut, to leave room for the turns.
const MAX_PASSAGE: usize = 30_000;

/// Removes control characters, and the direction overrides with which a name could reverse the rest
/// of its sentence.
fn printable(plain: &str) -> String {
    let hidden = |c: char| {
        matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
            || (c.is_control() && !matches!(c, '\n' | '\t'))
    };
    plain.replace(hidden, "")
}

/// Text without styles, cut to `max` characters, for titles and attributes.
pub fn short(marked: &str, max: usize) -> String {
    printable(&text::shorten(&text::plain(marked), max))
}

pub fn name(marked: &str) -> Markup {
    html! { bdi { (short(marked, MAX_NAME_CHARS)) } }
}

pub fn passage(marked: &str) -> Markup {
    if marked.len() > MAX_PASSAGE {
        html! { (short(marked, MAX_PASSAGE)) }
    } else {
        styled(marked)
    }
}

/// Who knew of a card, unless everyone did.
pub fn told(told: &Told) -> Option<Markup> {
    match told {
        Told::All => None,
        Told::Only(whom) => Some(html! { "Told only to " (name(whom)) }),
        Told::Nobody => Some(html! { "Nobody knew" }),
    }
}

pub fn styled(marked: &str) -> Markup {
    let (mut all, mut is_small) = (String::new(), false);
    let mut add = |inner: Markup, is_small: bool| {
        let is_small = is_small && !inner.0.is_empty();
        let shown = if is_small {
            html! { span.small { (inner) } }
        } else {
            inner
        };
        all += &shown.0;
    };
    for piece in text::pieces(marked) {
        match piece {
            Piece::Small => is_small = true,
            Piece::Command => {}
            Piece::Prose(lines, around) => add(of_prose(&lines, around), is_small),
            Piece::Die(roll, _) => add(html! { span.die { (roll) } }, is_small),
            // Small print ends with its line.
            Piece::Span(Span::Text(run, style)) if is_small && run.contains('\n') => {
                let (small, rest) = run.split_at(run.find('\n').unwrap_or_default());
                add(with_style(small, style), true);
                add(with_style(rest, style), false);
                is_small = false;
            }
            Piece::Span(span) => add(of_span(span), is_small),
        }
    }
    PreEscaped(all)
}

fn of_span(span: Span) -> Markup {
    html! {
        @match span {
            Span::Text(run, style) => (with_style(&run, style)),
            Span::Moment(at) | Span::TimeOfDay(at) | Span::Countdown(at) => {
                @if let Some(time) = DateTime::from_timestamp(at, 0) {
                    (time.format("%-d %B %Y, %H:%M UTC"))
                }
            }
            Span::Channel(_) => "a channel",
        }
    }
}

fn with_style(run: &str, style: Style) -> Markup {
    let mut inner = html! { (printable(run)) };
    if style.bold {
        inner = html! { b { (inner) } };
    }
    if style.italic {
        inner = html! { i { (inner) } };
    }
    if style.code {
        inner = html! { code { (inner) } };
    }
    if style.block {
        inner = html! { samp { (inner) } };
    }
    inner
}

/// Prose of plain lines is inline. Any other is a block.
fn of_prose(lines: &[Line], around: Style) -> Markup {
    if lines.iter().all(Line::is_inline) {
        return blocks(lines, around);
    }
    html! {
        div.prose {
            @for group in lines.chunk_by(|a, b| a.quoted == b.quoted) {
                @let inner = blocks(group, around);
                @if group[0].quoted { blockquote { (inner) } } @else { (inner) }
            }
        }
    }
}

fn blocks(lines: &[Line], around: Style) -> Markup {
    let is_item = |line: &Line| matches!(line.kind, Kind::Item { .. });
    let runs = |line: &Line| html! { @for run in &line.runs { (of_run(run, around)) } };
    html! {
        @for group in lines.chunk_by(|a, b| a.kind == b.kind || (is_item(a) && is_item(b))) {
            @if is_item(&group[0]) {
                ul {
                    @for line in group {
                        @if let Kind::Item { depth, number } = line.kind {
                            li value=[number] class={ "in" (depth) } { (runs(line)) }
                        }
                    }
                }
            } @else {
                @for (index, line) in group.iter().enumerate() {
                    @match line.kind {
                        Kind::Heading(level) => h6 class={ "size" (level) } { (runs(line)) },
                        Kind::Code => samp { (runs(line)) },
                        _ => { @if index > 0 { "\n" } (runs(line)) }
                    }
                }
            }
        }
    }
}

fn of_run(Run { text, emphasis: it }: &Run, around: Style) -> Markup {
    let (bold, italic) = (it.bold || around.bold, it.italic || around.italic);
    let mut inner = with_style(text, Style { bold, italic, code: it.code, block: false });
    if it.underline {
        inner = html! { u { (inner) } };
    }
    if it.strike {
        inner = html! { s { (inner) } };
    }
    if it.spoiler {
        inner = html! { span.spoiler tabindex="0" { (inner) } };
    }
    inner
}

/// The markup, unless it is empty. The page has no empty elements.
pub fn non_empty(markup: Markup) -> Option<Markup> {
    (!markup.0.is_empty()).then_some(markup)
}

pub fn paragraph(inner: Markup) -> Markup {
    html! {
        @if let Some(inner) = non_empty(inner) {
            // A `p` may hold no block. Text is escaped, so this finds only the page's own.
            @if inner.0.contains("<div") { div.p { (inner) } } @else { p { (inner) } }
        }
    }
}

/// The `style` that gives an element the colour of its edge.
pub fn edge(colour: u32) -> String {
    format!("--edge:#{:06x}", colour & 0xFF_FFFF)
}

/// Renders a card. `class` is one more CSS class, and `tag` says who was told.
pub fn card(card: &Card, class: Option<&str>, tag: Option<Markup>) -> Markup {
    let (tone, style) = match card.tone {
        Tone::Plain => (None, None),
        Tone::Story | Tone::Opening => (Some("story"), None),
        Tone::Fight => (Some("fight"), None),
        Tone::Good => (Some("good"), None),
        Tone::Warning => (Some("warning"), None),
        Tone::Victory => (Some("victory"), None),
        Tone::Colour(colour) => (None, Some(edge(colour))),
    };
    let classes: Vec<&str> = [Some("card"), class, tone].into_iter().flatten().collect();
    let inner = html! {
        @if let Some(tag) = tag { small.tag { (tag) } }
        @if let Some(title) = non_empty(styled(&card.title)) { h4 { (title) } }
        @for line in &card.lines { (paragraph(styled(line))) }
        @for (heading, body) in &card.fields {
            @if let Some(heading) = non_empty(styled(heading)) { h5 { (heading) } }
            (paragraph(styled(body)))
        }
        @if let Some(footer) = non_empty(styled(&card.footer)) { small { (footer) } }
    };
    html! {
        @if let Some(inner) = non_empty(inner) {
            div class=(classes.join(" ")) style=[style] { (inner) }
        }
    }
}

//! Marked text and cards as HTML. Every string of the page passes through here.

use chrono::DateTime;

use crate::rules::seam::{Card, Tone};
use crate::text::{self, Span};

/// Longer than any name that the referee accepts.
const MAX_NAME_CHARS: usize = 200;

pub fn escaped(plain: &str) -> String {
    let mut out = String::with_capacity(plain.len());
    for c in plain.chars() {
        match c {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' => out.push_str("&quot;"),
            // A direction override in a name would turn the rest of its sentence round.
            '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => {}
            c if c.is_control() && !matches!(c, '\n' | '\t') => {}
            c => out.push(c),
        }
    }
    out
}

/// Without styles and cut to `most` characters, as titles and attributes need it.
pub fn short(marked: &str, most: usize) -> String {
    escaped(&text::shorten(&text::plain(marked), most))
}

pub fn name(marked: &str) -> String {
    format!("<bdi>{}</bdi>", short(marked, MAX_NAME_CHARS))
}

pub fn styled(marked: &str) -> String {
    let span = |span| match span {
        Span::Text(run, style) => {
            let tags = [
                (style.bold, "b"),
                (style.italic, "i"),
                (style.code, "code"),
                (style.block, "samp"),
            ];
            tags.iter()
                .filter(|(on, _)| *on)
                .fold(escaped(&run), |inner, (_, tag)| format!("<{tag}>{inner}</{tag}>"))
        }
        Span::Moment(seconds) | Span::TimeOfDay(seconds) | Span::Countdown(seconds) => {
            DateTime::from_timestamp(seconds, 0)
                .map(|time| time.format("%-d %B %Y, %H:%M UTC").to_string())
                .unwrap_or_default()
        }
        Span::Channel(_) => "a channel".to_owned(),
    };
    text::spans(marked).into_iter().map(span).collect()
}

/// An element around `inner`, or nothing if that is empty. `open` is the tag with any attributes.
pub fn element(open: &str, inner: &str) -> String {
    let tag = open.split(' ').next().unwrap_or(open);
    if inner.is_empty() { String::new() } else { format!("<{open}>{inner}</{tag}>") }
}

/// An attribute that gives an element the colour of its edge.
pub fn edge(colour: u32) -> String {
    format!(" style=\"--edge:#{:06x}\"", colour & 0xFF_FFFF)
}

/// `tag` is HTML that says who was told.
pub fn card(card: &Card, class: &str, tag: &str) -> String {
    let (tone, colour) = match card.tone {
        Tone::Plain => ("", None),
        Tone::Story | Tone::Opening => (" story", None),
        Tone::Fight => (" fight", None),
        Tone::Good => (" good", None),
        Tone::Warning => (" warning", None),
        Tone::Victory => (" victory", None),
        Tone::Colour(colour) => ("", Some(edge(colour))),
    };
    let mut inner = element("small class=tag", tag) + &element("h4", &styled(&card.title));
    inner.extend(card.lines.iter().map(|line| element("p", &styled(line))));
    for (heading, body) in &card.fields {
        inner += &(element("h5", &styled(heading)) + &element("p", &styled(body)));
    }
    inner += &element("small", &styled(&card.footer));
    element(&format!("div class=\"card{class}{tone}\"{}", colour.unwrap_or_default()), &inner)
}

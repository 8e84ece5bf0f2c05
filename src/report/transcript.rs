//! A message as plain lines, for the terminal.

use chrono::DateTime;

use super::Message;
use crate::store::Millis;
use crate::text::prose::{Kind, Line, Run};
use crate::text::{Piece, Span, faces, pieces, prose, prose_in, spans};

/// Marked text without its marks. Times are in UTC, and countdowns run from `now`.
pub fn as_text(text: &str, now: Millis) -> String {
    let shown = |span| match span {
        Span::Text(run, _) => run,
        Span::Channel(id) => format!("#{id}"),
        Span::Moment(at) => DateTime::from_timestamp(at, 0)
            .unwrap_or_default()
            .format("%a %-d %b %H:%M UTC")
            .to_string(),
        Span::TimeOfDay(at) => {
            DateTime::from_timestamp(at, 0).unwrap_or_default().format("%H:%M UTC").to_string()
        }
        Span::Countdown(at) => {
            let left = std::time::Duration::from_secs((at - now / 1000).max(0) as u64);
            format!("in {}", humantime::format_duration(left)).replace("day", " day")
        }
    };
    spans(text).into_iter().map(shown).collect()
}

/// The same, with the emphasis of its prose in a terminal's escape codes.
fn with_emphasis(text: &str, now: Millis) -> String {
    let (mut out, mut rest) = (String::new(), text);
    for marked in prose_in(text).map(prose) {
        let Some((before, after)) = rest.split_once(&marked) else { break };
        out += &as_text(before, now);
        if let Some(Piece::Prose(lines, _)) = pieces(&marked).first() {
            out += &lines.iter().map(coded).collect::<Vec<_>>().join("\n");
        }
        rest = after;
    }
    out + &as_text(rest, now)
}

fn coded(line: &Line) -> String {
    let run = |Run { text, emphasis: it }: &Run| {
        let bold = it.bold || matches!(line.kind, Kind::Heading(_));
        let codes = [bold, it.italic, it.underline, it.spoiler, it.strike, it.code];
        let codes = codes.into_iter().zip(["1", "3", "4", "7", "9", "36"]);
        let codes: Vec<&str> = codes.filter_map(|(is_on, code)| is_on.then_some(code)).collect();
        if codes.is_empty() {
            text.clone()
        } else {
            format!("\x1b[{}m{text}\x1b[0m", codes.join(";"))
        }
    };
    let runs: String = line.runs.iter().map(run).collect();
    format!("{}{}{runs}", if line.quoted { "> " } else { "" }, line.marker('•'))
}

/// A message's text and cards, without its buttons and files.
pub fn transcript(message: &Message, now: Millis) -> Vec<String> {
    lines(message, now, as_text)
}

/// The same for a terminal that shows styles.
pub(crate) fn styled_transcript(message: &Message, now: Millis) -> Vec<String> {
    lines(message, now, with_emphasis)
}

fn lines(message: &Message, now: Millis, as_text: fn(&str, Millis) -> String) -> Vec<String> {
    let mut out: Vec<String> = as_text(&message.text, now).lines().map(str::to_owned).collect();
    for card in &message.cards {
        let fields = card
            .fields
            .iter()
            .map(|(heading, body)| format!("{heading}:\n  {}", body.replace('\n', "\n  ")));
        let face = faces::names_in(&card.title).next().map_or("", |_| " [portrait]");
        let title = (!card.title.is_empty()).then(|| format!("== {} =={face}", card.title));
        let pictures = card.lines.iter().flat_map(|line| faces::names_in(line));
        let lines = card.lines.iter().cloned().chain(pictures.map(|_| "[picture]".to_owned()));
        let footer = (!card.footer.is_empty()).then(|| format!("({})", card.footer));
        for part in title.into_iter().chain(lines).chain(fields).chain(footer) {
            out.extend(as_text(&part, now).lines().map(|line| format!("| {line}")));
        }
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_prose_is_styled_and_only_when_asked() {
        let message = Message::text(format!("*a* {}", prose("__b__\n- **c**")));
        assert_eq!(transcript(&message, 0), ["*a* b", "• c"]);
        assert_eq!(styled_transcript(&message, 0), ["*a* \x1b[4mb\x1b[0m", "• \x1b[1mc\x1b[0m"]);
    }
}

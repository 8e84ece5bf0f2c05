//! A message as plain lines, for the terminal.

use chrono::DateTime;

use super::Message;
use crate::store::Millis;
use crate::text::{Span, faces, spans};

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

/// A message's text and cards, without its buttons and files.
pub fn transcript(message: &Message, now: Millis) -> Vec<String> {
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

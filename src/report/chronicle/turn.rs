//! The war, turn by turn.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::markup::{self, element, name, short, styled};
use super::{Told, Turn, budget};
use crate::rules::seam::{Card, Drawing};
use crate::text;

/// Of a longer war, the first and the last turns are told.
const MAX_TURNS: usize = 2000;
const MAX_TITLE_CHARS: usize = 80;
/// More than the tags, headings and remarks that surround a turn's entries and its map.
const WRAPPING: usize = 600;

/// Where an entry stands. When a turn must be cut, the earlier kinds are kept: all have seen the
/// public reports.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Act,
    Order,
    NearMiss,
    Letter,
    Secret,
    Public,
}

struct Entry {
    kind: Kind,
    html: String,
}

/// The contents and every turn, in fewer than `room` bytes.
pub fn all(turns: &[Turn], room: usize) -> String {
    if turns.is_empty() {
        return String::new();
    }
    let skipped = turns.len().saturating_sub(MAX_TURNS);
    let turns: Vec<&Turn> = turns
        .iter()
        .take(MAX_TURNS / 2)
        .chain(turns.iter().skip(MAX_TURNS / 2 + skipped))
        .collect();
    let titles: Vec<String> =
        turns.iter().map(|turn| short(&turn.title, MAX_TITLE_CHARS)).collect();
    let links: String = titles
        .iter()
        .enumerate()
        .map(|(at, title)| format!("<a href=#t{at}>{title}</a>"))
        .collect();
    let room = room.saturating_sub(2 * links.len() + WRAPPING * (turns.len() + 1));

    let mut entries: Vec<Vec<Entry>> = turns.iter().map(|turn| entries(turn)).collect();
    let mapped: Vec<(usize, &Drawing)> =
        turns.iter().enumerate().filter_map(|(at, turn)| Some((at, turn.map.as_ref()?))).collect();
    let map_sizes: Vec<usize> = mapped.iter().map(|(_, map)| figure(map).len()).collect();
    // However much was said, a quarter of the page is kept for maps.
    let for_text = room - map_sizes.iter().sum::<usize>().min(room / 4);
    let allowance =
        budget::allowance(entries.iter().map(|entries| size(entries)).collect(), for_text);
    let left_out: Vec<usize> = entries.iter_mut().map(|entries| cut(entries, allowance)).collect();
    let shown = budget::thinned(
        &map_sizes,
        room - entries.iter().map(|entries| size(entries)).sum::<usize>(),
    );
    let mut figures = vec![String::new(); turns.len()];
    for (at, map) in shown.iter().map(|index| mapped[*index]) {
        figures[at] = figure(map);
    }

    let mut page = format!(
        "<section id=turns><h2 class=rule>The war, with the fog lifted</h2><nav>{links}</nav>"
    );
    if shown.len() < mapped.len() {
        page += &remark(&format!(
            "To keep this file small, it shows {} of the {} maps.",
            shown.len(),
            mapped.len()
        ));
    }
    page += "</section>\n";
    for (at, title) in titles.iter().enumerate() {
        if skipped > 0 && at == MAX_TURNS / 2 {
            page += &remark(&format!("Left out here for room: {}.", text::count(skipped, "turn")));
        }
        let mut account = account(&entries[at]);
        if left_out[at] > 0 {
            account += &remark(&format!(
                "Left out for room: {} more of this turn's entries.",
                left_out[at]
            ));
        }
        page += &format!(
            "<article id=t{at}><div class=head><h3>{title}</h3>{}</div><div class=turn>{}{}</div></article>\n",
            steps(at, turns.len()),
            figures[at],
            element("div", &account)
        );
    }
    page
}

fn remark(words: &str) -> String {
    element("p class=aside", words)
}

fn steps(at: usize, count: usize) -> String {
    let back = at.checked_sub(1).map(|back| format!("<a href=#t{back} title=Previous>‹</a>"));
    let next = (at + 1 < count).then(|| format!("<a href=#t{} title=Next>›</a>", at + 1));
    format!(
        "{}<a href=#turns title=Contents>≡</a>{}",
        back.unwrap_or_default(),
        next.unwrap_or_default()
    )
}

/// As an image, a map can run nothing, and its ids cannot meet another's.
fn figure(map: &Drawing) -> String {
    // The reader's font is not the one that was measured, so it is squeezed or stretched to fit.
    let svg = map.svg.replace(" textLength=\"", " lengthAdjust=\"spacingAndGlyphs\" textLength=\"");
    format!(
        "<img alt=\"{}\" src=\"data:image/svg+xml;base64,{}\">",
        short(&map.caption, 600),
        STANDARD.encode(svg)
    )
}

fn entries(turn: &Turn) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut add = |kind, html: String| entries.push(Entry { kind, html });
    for (told, card) in joined(&turn.cards) {
        match told {
            Told::All => add(Kind::Public, markup::card(&card, "", "")),
            Told::Only(whom) => add(
                Kind::Secret,
                markup::card(&card, " secret", &format!("Told only to {}", name(whom))),
            ),
            Told::Nobody => add(Kind::NearMiss, markup::card(&card, " unseen", "Nobody knew")),
        }
    }
    for order in &turn.orders {
        add(Kind::Order, format!("<li><b>{}</b> {}</li>", name(&order.giver), styled(&order.text)));
    }
    for letter in &turn.letters {
        let (from, to, words) = (name(&letter.from), name(&letter.to), styled(&letter.text));
        add(
            Kind::Letter,
            format!("<li><b>{from} to {to}</b><blockquote>{words}</blockquote></li>"),
        );
    }
    turn.acts.iter().for_each(|act| add(Kind::Act, element("li", &styled(act))));
    entries
}

/// Notes that follow each other to the same ears become one card, as they were when posted.
fn joined(cards: &[(Told, Card)]) -> Vec<(&Told, Card)> {
    let is_note =
        |card: &Card| card.title.is_empty() && card.fields.is_empty() && card.footer.is_empty();
    let mut joined: Vec<(&Told, Card)> = Vec::new();
    for (told, card) in cards {
        match joined.last_mut() {
            Some((ears, last))
                if *ears == told && last.tone == card.tone && is_note(last) && is_note(card) =>
            {
                last.lines.extend_from_slice(&card.lines);
            }
            _ => joined.push((told, card.clone())),
        }
    }
    joined
}

fn size(entries: &[Entry]) -> usize {
    entries.iter().map(|entry| entry.html.len()).sum()
}

/// Drops entries until the rest fit, and counts them.
fn cut(entries: &mut Vec<Entry>, mut room: usize) -> usize {
    let mut by_worth: Vec<&mut Entry> = entries.iter_mut().collect();
    by_worth.sort_by_key(|entry| entry.kind);
    let mut dropped = 0;
    for entry in by_worth {
        match room.checked_sub(entry.html.len()) {
            Some(left) => room = left,
            None => {
                entry.html.clear();
                dropped += 1;
            }
        }
    }
    entries.retain(|entry| !entry.html.is_empty());
    dropped
}

/// What was ordered and written, then what came of it.
fn account(entries: &[Entry]) -> String {
    const LISTS: [(Kind, &str); 3] =
        [(Kind::Order, "Secret orders"), (Kind::Letter, "Letters"), (Kind::Act, "The GM's hand")];
    let mut account = String::new();
    for (kind, heading) in LISTS {
        let items: Vec<&str> =
            entries.iter().filter(|entry| entry.kind == kind).map(|entry| &*entry.html).collect();
        if !items.is_empty() {
            let open = if items.len() <= 12 { " open" } else { "" };
            let (count, items) = (items.len(), items.concat());
            account += &format!(
                "<details{open}><summary>{heading} ({count})</summary><ul>{items}</ul></details>"
            );
        }
    }
    let cards = entries.iter().filter(|entry| LISTS.iter().all(|(kind, _)| *kind != entry.kind));
    account.extend(cards.map(|entry| &*entry.html));
    account
}

//! The war, turn by turn.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use maud::{Markup, html};

use super::markup::{self, name, non_empty, short, styled};
use super::{Told, Turn, budget};
use crate::rules::seam::{Card, Drawing};
use crate::text;

/// A longer war shows only its first and last turns.
const MAX_TURNS: usize = 2000;
const MAX_TITLE_CHARS: usize = 80;
/// A longer list starts folded.
const MAX_OPEN_ITEMS: usize = 12;
/// More bytes than the tags, headings and remarks that surround a turn's entries and its map.
const WRAPPING: usize = 600;

/// When a turn must be cut, the earlier kinds are kept. Public reports go first, since everyone has
/// seen them.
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
    html: Markup,
}

/// The table of contents and every turn, in fewer than `room` bytes.
pub fn all(turns: &[Turn], room: usize) -> Markup {
    if turns.is_empty() {
        return Markup::default();
    }
    let skipped = turns.len().saturating_sub(MAX_TURNS);
    let (first, last) =
        (turns.iter().take(MAX_TURNS / 2), turns.iter().skip(MAX_TURNS / 2 + skipped));
    let turns: Vec<&Turn> = first.chain(last).collect();
    let titles: Vec<String> =
        turns.iter().map(|turn| short(&turn.title, MAX_TITLE_CHARS)).collect();
    let links = html! {
        @for (at, title) in titles.iter().enumerate() { a href={ "#t" (at) } { (title) } }
    };
    let room = room.saturating_sub(2 * links.0.len() + WRAPPING * (turns.len() + 1));

    let mut entries: Vec<Vec<Entry>> = turns.iter().map(|turn| entries(turn)).collect();
    let mapped: Vec<(usize, &Drawing)> =
        turns.iter().enumerate().filter_map(|(at, turn)| Some((at, turn.map.as_ref()?))).collect();
    let map_sizes: Vec<usize> = mapped.iter().map(|(_, map)| figure(map).0.len()).collect();
    // However much was said, a quarter of the page is kept for maps.
    let for_text = room - map_sizes.iter().sum::<usize>().min(room / 4);
    let allowance =
        budget::allowance(entries.iter().map(|entries| size(entries)).collect(), for_text);
    let left_out: Vec<usize> = entries.iter_mut().map(|entries| cut(entries, allowance)).collect();
    let for_maps = room - entries.iter().map(|entries| size(entries)).sum::<usize>();
    let shown = budget::thinned(&map_sizes, for_maps);
    let mut maps = vec![None; turns.len()];
    for (at, map) in shown.iter().map(|index| mapped[*index]) {
        maps[at] = Some(map);
    }

    html! {
        section #turns {
            h2.rule { "The war, with the fog lifted" }
            nav { (links) }
            @if shown.len() < mapped.len() {
                p.aside {
                    "To keep this file small, it shows " (shown.len())
                    " of the " (mapped.len()) " maps."
                }
            }
        }
        @for (at, title) in titles.iter().enumerate() {
            @if skipped > 0 && at == MAX_TURNS / 2 {
                p.aside { "Left out here for room: " (text::count(skipped, "turn")) "." }
            }
            article id={ "t" (at) } {
                div.head { h3 { (title) } (navigation(at, turns.len())) }
                div.turn {
                    @if let Some(map) = maps[at] { (figure(map)) }
                    @if let Some(account) = non_empty(account(&entries[at], left_out[at])) {
                        div { (account) }
                    }
                }
            }
        }
    }
}

fn navigation(at: usize, count: usize) -> Markup {
    html! {
        @if at > 0 { a href={ "#t" (at - 1) } title="Previous" { "‹" } }
        a href="#turns" title="Contents" { "≡" }
        @if at + 1 < count { a href={ "#t" (at + 1) } title="Next" { "›" } }
    }
}

/// A map as an image, so that it can run no script and its ids cannot clash with another's.
fn figure(map: &Drawing) -> Markup {
    // The reader's font is not the one that was measured, so it is squeezed or stretched to fit.
    let svg = map.svg.replace(" textLength=\"", " lengthAdjust=\"spacingAndGlyphs\" textLength=\"");
    html! {
        img alt=(short(&map.caption, 600))
            src={ "data:image/svg+xml;base64," (STANDARD.encode(svg)) };
    }
}

fn entries(turn: &Turn) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut add = |kind, html| entries.push(Entry { kind, html });
    for (told, card) in joined(&turn.cards) {
        let (kind, class, tag) = match told {
            Told::All => (Kind::Public, None, None),
            Told::Only(whom) => {
                (Kind::Secret, Some("secret"), Some(html! { "Told only to " (name(whom)) }))
            }
            Told::Nobody => (Kind::NearMiss, Some("unseen"), Some(html! { "Nobody knew" })),
        };
        add(kind, markup::card(&card, class, tag));
    }
    for order in &turn.orders {
        add(Kind::Order, html! { li { b { (name(&order.giver)) } " " (styled(&order.text)) } });
    }
    for letter in &turn.letters {
        let (from, to, words) = (name(&letter.from), name(&letter.to), styled(&letter.text));
        add(Kind::Letter, html! { li { b { (from) " to " (to) } blockquote { (words) } } });
    }
    for act in turn.acts.iter().filter_map(|act| non_empty(styled(act))) {
        add(Kind::Act, html! { li { (act) } });
    }
    entries
}

/// Notes that follow each other to the same audience become one card, as they were when posted.
fn joined(cards: &[(Told, Card)]) -> Vec<(&Told, Card)> {
    let is_note =
        |card: &Card| card.title.is_empty() && card.fields.is_empty() && card.footer.is_empty();
    let mut joined: Vec<(&Told, Card)> = Vec::new();
    for (told, card) in cards {
        match joined.last_mut() {
            Some((audience, last))
                if *audience == told
                    && last.tone == card.tone
                    && is_note(last)
                    && is_note(card) =>
            {
                last.lines.extend_from_slice(&card.lines);
            }
            _ => joined.push((told, card.clone())),
        }
    }
    joined
}

fn size(entries: &[Entry]) -> usize {
    entries.iter().map(|entry| entry.html.0.len()).sum()
}

/// Drops entries until the rest fit, and counts them.
fn cut(entries: &mut Vec<Entry>, mut room: usize) -> usize {
    let mut by_worth: Vec<&mut Entry> = entries.iter_mut().collect();
    by_worth.sort_by_key(|entry| entry.kind);
    let mut dropped = 0;
    for entry in by_worth {
        match room.checked_sub(entry.html.0.len()) {
            Some(left) => room = left,
            None => {
                entry.html.0.clear();
                dropped += 1;
            }
        }
    }
    entries.retain(|entry| !entry.html.0.is_empty());
    dropped
}

/// A turn's orders, letters and GM acts as lists, and then its cards.
fn account(entries: &[Entry], left_out: usize) -> Markup {
    const LISTS: [(Kind, &str); 3] =
        [(Kind::Order, "Secret orders"), (Kind::Letter, "Letters"), (Kind::Act, "The GM's hand")];
    let of_kind = |kind: Kind| entries.iter().filter(move |entry| entry.kind == kind);
    let cards = entries.iter().filter(|entry| LISTS.iter().all(|(kind, _)| *kind != entry.kind));
    html! {
        @for (kind, heading) in LISTS {
            @let count = of_kind(kind).count();
            @if count > 0 {
                details open[count <= MAX_OPEN_ITEMS] {
                    summary { (heading) " (" (count) ")" }
                    ul { @for item in of_kind(kind) { (item.html) } }
                }
            }
        }
        @for card in cards { (card.html) }
        @if left_out > 0 {
            p.aside { "Left out for room: " (left_out) " more of this turn's entries." }
        }
    }
}

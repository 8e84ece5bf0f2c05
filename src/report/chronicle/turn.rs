//! The war, a chapter for each turn.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use maud::{Markup, html};

use super::markup::{self, name, non_empty, paragraph, short, styled};
use super::scenes::{self, Part};
use super::{BeatKind, Chapter, Saga, Told, Turn, budget};
use crate::rules::seam::{Card, Drawing};
use crate::text;

/// A longer war shows only its first and last turns.
const MAX_TURNS: usize = 2000;
const MAX_TITLE_CHARS: usize = 80;
/// In a longer war, a chapter with nothing but the rules' news starts folded.
const MAX_OPEN_CHAPTERS: usize = 12;
const MAX_OPEN_LETTERS: usize = 4;
const MAX_HEADLINE_CHARS: usize = 100;
/// More bytes than the tags, headings and remarks that surround a turn's entries and its map.
const WRAPPING: usize = 900;

/// When a turn must be cut, the earlier kinds are kept. Public reports go first, since everyone has
/// seen them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    /// What a folded chapter says of itself.
    Headline,
    Beat,
    Standings,
    Story,
    Act,
    Order,
    NearMiss,
    Letter,
    Secret,
    Picture,
    Public,
}

struct Entry {
    kind: Kind,
    html: Markup,
}

/// Whether the page has this one of so many turns.
pub fn is_shown(at: usize, turns: usize) -> bool {
    at < MAX_TURNS / 2 || at + MAX_TURNS / 2 >= turns
}

/// The table of contents and every chapter, in fewer than `room` bytes.
pub fn all(all: &[Turn], saga: &Saga, room: usize) -> Markup {
    if all.is_empty() {
        return Markup::default();
    }
    let (skipped, blank) = (all.len().saturating_sub(MAX_TURNS), Chapter::default());
    let ids: Vec<usize> = (0..all.len()).filter(|at| is_shown(*at, all.len())).collect();
    let turns: Vec<&Turn> = ids.iter().map(|id| &all[*id]).collect();
    let chapter = |at: usize| saga.chapters.get(ids[at]).unwrap_or(&blank);
    let titles: Vec<String> =
        turns.iter().map(|turn| short(&turn.title, MAX_TITLE_CHARS)).collect();
    let links = html! {
        @for (at, title) in titles.iter().enumerate() {
            a.turning[chapter(at).turning.is_some()] href={ "#t" (ids[at]) } { (title) }
        }
    };
    let room = room.saturating_sub(2 * links.0.len() + WRAPPING * (turns.len() + 1));

    let mut entries: Vec<Vec<Entry>> =
        turns.iter().enumerate().map(|(at, turn)| entries(turn, chapter(at), saga)).collect();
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
            nav { (links) a href="#after" { "Aftermath" } }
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
            @let (entries, is_last) = (&entries[at], at + 1 == turns.len());
            @let body = html! {
                div.turn {
                    @if let Some(map) = maps[at] { (figure(map)) }
                    @if let Some(account) = non_empty(account(entries, left_out[at])) {
                        div { (account) }
                    }
                }
            };
            @let is_minor = turns.len() > MAX_OPEN_CHAPTERS || maps[at].is_none();
            @if is_minor && !is_last && is_quiet(turns[at], chapter(at)) {
                details.quiet id={ "t" (ids[at]) } {
                    summary { b { (title) } " " (of_kinds(entries, &[Kind::Headline])) }
                    (body)
                }
            } @else {
                article id={ "t" (ids[at]) } {
                    div.head {
                        h3 { (title) }
                        @if chapter(at).turning.is_some() { small.tag { "Turning point" } }
                        (navigation(at, &ids))
                    }
                    (body)
                }
            }
        }
    }
}

fn is_quiet(turn: &Turn, chapter: &Chapter) -> bool {
    let is_news = |kind| matches!(kind, BeatKind::News(_));
    chapter.beats.iter().all(|beat| is_news(beat.kind))
        && chapter.turning.is_none()
        && chapter.passages.is_empty()
        && turn.letters.is_empty()
}

fn navigation(at: usize, ids: &[usize]) -> Markup {
    html! {
        @if at > 0 { a href={ "#t" (ids[at - 1]) } title="Previous" { "‹" } }
        a href="#turns" title="Contents" { "≡" }
        @if let Some(next) = ids.get(at + 1) { a href={ "#t" (next) } title="Next" { "›" } }
    }
}

/// A map as an image, so that it can run no script and its ids cannot clash with another's.
fn figure(map: &Drawing) -> Markup {
    // The reader's font is not the one that was measured, so it is squeezed or stretched to fit.
    let svg = map.svg.replace(" textLength=\"", " lengthAdjust=\"spacingAndGlyphs\" textLength=\"");
    html! {
        img.map alt=(short(&map.caption, 600))
            src={ "data:image/svg+xml;base64," (STANDARD.encode(svg)) };
    }
}

fn entries(turn: &Turn, chapter: &Chapter, saga: &Saga) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut add = |kind, html| entries.push(Entry { kind, html });
    if let Some(beat) = chapter.headline() {
        add(Kind::Headline, html! { (short(&beat.text, MAX_HEADLINE_CHARS)) });
    }
    if let Some(opening) = non_empty(paragraph(styled(&chapter.opening))) {
        add(Kind::Story, html! { div.opening { (opening) } });
    }
    for part in scenes::parts(&chapter.passages, saga) {
        match part {
            Part::Words(words) => add(Kind::Story, words),
            Part::Picture(picture) => add(Kind::Picture, picture),
        }
    }
    for beat in &chapter.beats {
        let tag = match beat.kind {
            BeatKind::Betrayal => Some("Betrayal"),
            BeatKind::Treaty => Some("Treaty"),
            BeatKind::NearMiss => Some("Near miss"),
            BeatKind::News(_) => None,
        };
        let tag = html! { @if let Some(tag) = tag { span.tag { (tag) } " " } };
        add(Kind::Beat, html! { li { (tag) (styled(&beat.text)) } });
    }
    if !chapter.standings.is_empty() {
        add(Kind::Standings, html! { p.standings { (styled(&chapter.standings.join("\n"))) } });
    }
    for (told, card) in joined(&turn.cards) {
        let (kind, class) = match told {
            Told::All => (Kind::Public, None),
            Told::Only(_) => (Kind::Secret, Some("secret")),
            Told::Nobody => (Kind::NearMiss, Some("unseen")),
        };
        add(kind, markup::card(&card, class, markup::told(told)));
    }
    for order in &turn.orders {
        add(Kind::Order, html! { li { b { (name(&order.giver)) } " " (styled(&order.text)) } });
    }
    for letter in &turn.letters {
        let (from, to, words) = (name(&letter.from), name(&letter.to), styled(&letter.text));
        add(
            Kind::Letter,
            html! { div.letter { small { (from) " writes to " (to) } (paragraph(words)) } },
        );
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

fn of_kinds(entries: &[Entry], kinds: &[Kind]) -> Markup {
    html! { @for entry in entries { @if kinds.contains(&entry.kind) { (entry.html) } } }
}

/// A chapter's story, scenes and letters, what mattered in it, and its log.
fn account(entries: &[Entry], left_out: usize) -> Markup {
    let count = |kind: Kind| entries.iter().filter(|entry| entry.kind == kind).count();
    let list = |kind: Kind, heading: &str| {
        html! {
            @if count(kind) > 0 {
                h5 { (heading) " (" (count(kind)) ")" }
                ul { (of_kinds(entries, &[kind])) }
            }
        }
    };
    let log = html! {
        (list(Kind::Order, "Secret orders"))
        (list(Kind::Act, "The GM's hand"))
        (of_kinds(entries, &[Kind::NearMiss, Kind::Secret, Kind::Public]))
    };
    let letters = of_kinds(entries, &[Kind::Letter]);
    html! {
        (of_kinds(entries, &[Kind::Story, Kind::Picture]))
        @if count(Kind::Letter) > MAX_OPEN_LETTERS {
            details.scene { summary { "Letters (" (count(Kind::Letter)) ")" } (letters) }
        } @else {
            (letters)
        }
        @if let Some(beats) = non_empty(of_kinds(entries, &[Kind::Beat])) { ul.beats { (beats) } }
        (of_kinds(entries, &[Kind::Standings]))
        @if let Some(log) = non_empty(log) { details.log { summary { "The full log" } (log) } }
        @if left_out > 0 {
            p.aside { "Left out for room: " (left_out) " more of this turn's entries." }
        }
    }
}

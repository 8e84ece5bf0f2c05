//! The war in one screen.

use maud::{Markup, html};

use super::markup::{edge, name, non_empty, paragraph, passage, short, styled};
use super::turn::is_shown;
use super::{BeatKind, Chronicle, Saga, Tide, quotes};

/// Of near misses, of betrayals and of lines. The chapters have the others.
const MAX_OF_A_KIND: usize = 2;
const MAX_LABEL_CHARS: usize = 16;

pub fn section(war: &Chronicle, saga: &Saga) -> Markup {
    let chapters = saga.chapters.iter().enumerate();
    let turning = chapters.filter_map(|(at, it)| Some((at, styled(it.turning.as_ref()?))));
    let quotes = quotes::best(&war.turns, saga, MAX_OF_A_KIND).into_iter().map(|quote| {
        (
            quote.chapter,
            html! { q { (short(&quote.words, 200)) } " " cite { (name(&quote.speaker)) } },
        )
    });
    let lists = [
        ("Turning points", turning.collect()),
        ("Near misses", weightiest(saga, BeatKind::NearMiss)),
        ("Betrayals", weightiest(saga, BeatKind::Betrayal)),
        ("The best lines", quotes.collect()),
    ];
    html! {
        section #war {
            div.ending {
                @if let Some(outcome) = non_empty(passage(&war.outcome)) { h2 { (outcome) } }
                (paragraph(passage(&war.story)))
                (chart(war, saga))
            }
            div.moments { @for (heading, items) in lists { (moments(war, heading, items)) } }
        }
    }
}

/// Those of the turns that mattered most, in order.
fn weightiest(saga: &Saga, kind: BeatKind) -> Vec<(usize, Markup)> {
    let mut all = Vec::new();
    for (at, chapter) in saga.chapters.iter().enumerate() {
        let beats = chapter.beats.iter().filter(|beat| beat.kind == kind);
        all.extend(beats.enumerate().map(|(nth, beat)| (nth, chapter.swing, at, &beat.text)));
    }
    all.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
    all.truncate(MAX_OF_A_KIND);
    all.sort_by_key(|(_, _, at, _)| *at);
    all.into_iter().map(|(_, _, at, text)| (at, styled(text))).collect()
}

fn label(war: &Chronicle, at: usize) -> String {
    war.turns.get(at).map(|turn| short(&turn.title, MAX_LABEL_CHARS)).unwrap_or_default()
}

fn moments(war: &Chronicle, heading: &str, mut items: Vec<(usize, Markup)>) -> Markup {
    items.retain(|(at, _)| is_shown(*at, war.turns.len()));
    html! {
        @if !items.is_empty() {
            h3.kicker { (heading) }
            @for (at, what) in items {
                a href={ "#t" (at) } { small { (label(war, at)) } span { (what) } }
            }
        }
    }
}

/// Each side's prospects as a line, with the turning points shaded.
fn chart(war: &Chronicle, saga: &Saga) -> Markup {
    let Some([(first, _), _, .., (last, _)]) = saga.tides.first().map(|tide| &tide.points[..])
    else {
        return Markup::default();
    };
    let x = |at: usize| 100.0 * at.saturating_sub(*first) as f64 / (last - first).max(1) as f64;
    // The lines fill the height, since some games' prospects move very little.
    let all = || saga.tides.iter().flat_map(|tide| &tide.points).map(|(_, prospects)| *prospects);
    let (low, high) = (all().fold(1.0, f64::min) - 0.05, all().fold(0.0, f64::max) + 0.05);
    let points = |tide: &Tide| -> String {
        let y = |prospects: f64| 100.0 * (high - prospects) / (high - low);
        tide.points.iter().map(|(at, it)| format!("{:.1},{:.1} ", x(*at), y(*it))).collect()
    };
    let turning = saga.chapters.iter().enumerate().filter(|(_, it)| it.turning.is_some());
    html! {
        figure.tide {
            svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img"
                aria-label="Each side's prospects, turn by turn" {
                @for (at, _) in turning {
                    rect x=(format!("{:.1}", x(at))) width=(format!("{:.1}", x(first + 1))) height="100" {}
                }
                @for tide in &saga.tides { polyline style=(edge(tide.colour)) points=(points(tide)) {} }
            }
            figcaption {
                span { (label(war, *first)) }
                span {
                    "Prospects:"
                    @for tide in &saga.tides { " " b style=(edge(tide.colour)) { (name(&tide.side)) } }
                }
                span { (label(war, *last)) }
            }
        }
    }
}

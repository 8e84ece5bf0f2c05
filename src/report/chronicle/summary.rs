//! The page around the chapters: the epilogue, the standings, the sides, their luck, and the proof of the dice.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::markup::{edge, name, non_empty, paragraph, passage, short};
use super::{Chronicle, LuckTotal, Player, Saga, Side, overview, scenes};
use crate::rules::seam::Card;
use crate::text;

/// The page may run no script and load nothing.
const POLICY: &str = "default-src 'none';img-src data:;style-src 'unsafe-inline'";
/// Of the cast, and of the last words.
const MAX_VOICES_BYTES: usize = 512 << 10;

/// What stands before the chapters, and what after them.
pub fn around(war: &Chronicle, saga: &Saga) -> (Markup, Markup) {
    let before = html! {
        (overview::section(war, saga))
        @if let Some(about) = non_empty(passage(&war.about)) { section.prologue { (paragraph(about)) } }
    };
    let after = html! {
        div #after {
            @if let Some(epilogue) = non_empty(passage(&war.epilogue)) {
                section #epilogue { h2.rule { "Epilogue" } (paragraph(epilogue)) }
            }
            (voices("Last words", &saga.last_words, saga))
            @for (heading, lines) in &saga.lists { (list(heading, lines)) }
            (sides(&war.sides))
            (voices("The cast", &saga.cast, saga))
            (luck(&war.sides))
            (proof(war))
        }
    };
    (before, after)
}

fn voices(heading: &str, cards: &[Card], saga: &Saga) -> Markup {
    let mut bytes = 0;
    let shown = cards.iter().map(|card| scenes::speech(card, None, saga)).take_while(|it| {
        bytes += it.0.len();
        bytes <= MAX_VOICES_BYTES
    });
    let shown: Vec<Markup> = shown.collect();
    html! {
        @if !cards.is_empty() {
            section {
                h2.rule { (heading) }
                @for one in &shown { (one) }
                @if shown.len() < cards.len() {
                    p.aside { "Left out for room: " (cards.len() - shown.len()) " more." }
                }
            }
        }
    }
}

pub fn page(war: &Chronicle, saga: &Saga, parts: &[&Markup]) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width,initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (short(&war.name, 120)) ": a chronicle" }
                style { (PreEscaped(include_str!("style.css"))) (scenes::portrait_styles(saga)) }
            }
            body {
                (header(war))
                main { @for part in parts { (part) } }
                footer { "Refereed by gunbai" }
            }
        }
    }
}

fn header(war: &Chronicle) -> Markup {
    let orders: usize = war.turns.iter().map(|turn| turn.orders.len()).sum();
    let letters: usize = war.turns.iter().map(|turn| turn.letters.len()).sum();
    let players: usize = war.sides.iter().map(|side| side.players.len()).sum();
    let figures = [(players, "player"), (orders, "order"), (letters, "letter")];
    let figures: Vec<String> =
        figures.iter().filter(|(n, _)| *n > 0).map(|(n, noun)| text::count(n, noun)).collect();
    html! {
        header {
            (war_fan())
            div {
                h1 { (name(&war.name)) }
                p.kicker { "A chronicle" @for figure in figures { " · " (figure) } }
            }
        }
    }
}

fn war_fan() -> Markup {
    html! {
        svg viewBox="-20 -24 40 56" width="46" height="64" aria-hidden="true" fill="none"
            stroke="currentColor" stroke-width="1.6" {
            path d="M0-21C22-23 20-4 13 0C19 12 7 16 0 15C-7 16-19 12-13 0C-20-4-22-23 0-21Z" {}
            path d="M0-23V31" stroke-width="2.6" {}
            circle cy="-9" r="6" fill="currentColor" {}
        }
    }
}

fn list(heading: &str, lines: &str) -> Markup {
    html! { section.list { h2.rule { (name(heading)) } (paragraph(passage(lines))) } }
}

fn sides(sides: &[Side]) -> Markup {
    let shown: Vec<&Side> = sides.iter().filter(|it| it.won || !it.players.is_empty()).collect();
    html! {
        @if !shown.is_empty() {
            section {
                h2.rule { "The sides" }
                div.sides {
                    @for side in shown {
                        div.card style=(edge(side.colour)) {
                            @if side.won { small.tag { "★ Victor" } }
                            h3 { (name(&side.name)) }
                            @for player in &side.players { p { (player_name(player)) } }
                        }
                    }
                }
            }
        }
    }
}

fn player_name(player: &Player) -> Markup {
    let differs =
        !player.name.is_empty() && text::plain(&player.name) != text::plain(&player.title);
    html! { (name(&player.title)) @if differs { " " span.aside { (name(&player.name)) } } }
}

/// Successes beyond what the odds promised, to one decimal place.
fn surplus(luck: LuckTotal) -> f64 {
    // Adding zero turns a negative zero into a plain one.
    ((luck.got as f64 - luck.expected as f64) / 100.0).round() / 10.0 + 0.0
}

fn luck(sides: &[Side]) -> Markup {
    let seated =
        sides.iter().flat_map(|side| side.players.iter().map(move |player| (side, player)));
    let mut rolled: Vec<_> = seated.filter(|(_, player)| player.luck.throws > 0).collect();
    rolled.sort_by(|(_, a), (_, b)| surplus(b.luck).total_cmp(&surplus(a.luck)));
    let widest = rolled.iter().map(|(_, player)| surplus(player.luck).abs()).fold(1.0, f64::max);
    html! {
        @if !rolled.is_empty() {
            section {
                h2.rule { "Luck against the odds" }
                ol.luck { @for (side, player) in rolled { (luck_bar(side, player, widest)) } }
                p.aside {
                    "Each throw counts from 0, the worst that could fall, to 1, the best. "
                    "A bar to the right means kinder dice than the odds promised."
                }
            }
        }
    }
}

/// One player's row. A surplus of `widest` fills half of the scale.
fn luck_bar(side: &Side, player: &Player, widest: f64) -> Markup {
    let surplus = surplus(player.luck);
    let width = 50.0 * surplus.abs() / widest;
    let left = if surplus < 0.0 { 50.0 - width } else { 50.0 };
    let [got, expected] = [player.luck.got, player.luck.expected].map(|sum| sum as f64 / 1000.0);
    let throws = text::count(player.luck.throws, "throw");
    html! {
        li style=(edge(side.colour)) {
            span { (player_name(player)) }
            b { (format!("{surplus:+.1}").replace('-', "−")) }
            div.scale { i style=(format!("left:{left:.1}%;width:{width:.1}%")) {} }
            small { (format!("Got {got:.1} where the odds gave {expected:.1}, in {throws}")) }
        }
    }
}

fn proof(war: &Chronicle) -> Markup {
    let mut values = vec![
        ("Seed", &war.seed),
        ("Its hash, published at the start", &war.commitment),
        ("Head of the log", &war.head),
    ];
    values.retain(|(_, value)| !value.is_empty());
    html! {
        @if !values.is_empty() {
            section {
                h2.rule { "Check the dice" }
                dl {
                    @for (what, value) in values {
                        dt { (what) }
                        dd { code { (short(value, 256)) } }
                    }
                }
                p.aside {
                    "Every roll follows from the seed, which was fixed before the first order. "
                    "To check them, fetch the log with " code { "/campaign export" }
                    " and run " code { "gunbai verify" } " on it."
                }
            }
        }
    }
}

//! People's story and speech, with their faces and pictures.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, PreEscaped, html};

use super::markup::{self, name, non_empty, paragraph, styled};
use super::{Saga, Told};
use crate::rules::seam::Card;
use crate::text::faces::{names_in, speaker_in};
use crate::text::{count, plain};

/// A scene shows so many lines, and folds the rest in batches.
const MAX_OPEN_LINES: usize = 10;
const BATCH: usize = 50;
/// In a footer, it follows the place where something was said to one hearer.
const ASIDE: &str = ", aside ";
/// It ends the footer of what a player has told the GM that they do.
pub const DEED: &str = ", a deed";

/// A part of a chapter, which is kept or left out whole.
pub enum Part {
    Words(Markup),
    Picture(Markup),
}

/// The passages in order, but with all that was said in one place gathered where it began.
pub fn parts(passages: &[(Told, Card)], saga: &Saga) -> Vec<Part> {
    let (mut groups, mut places) = (Vec::<Vec<&(Told, Card)>>::new(), BTreeMap::new());
    for passage @ (_, card) in passages {
        let at = match speaker_in(&card.title) {
            Some(_) => {
                // An aside names the place alone.
                let place = place_of(card).0.to_lowercase();
                *places.entry(place.trim_start_matches("in ").to_owned()).or_insert(groups.len())
            }
            None => groups.len(),
        };
        groups.resize_with(groups.len().max(at + 1), Vec::new);
        groups[at].push(passage);
    }
    let mut parts = Vec::new();
    for group in groups {
        match group[0] {
            (_, card) if speaker_in(&card.title).is_some() => parts.extend(scene(&group, saga)),
            (told, card) => {
                parts.push(Part::Words(markup::card(card, Some("tale"), markup::told(told))));
            }
        }
        parts.extend(group.iter().flat_map(|(_, card)| pictures(card, saga)).map(Part::Picture));
    }
    parts
}

/// Where something was said, and to whom if it was an aside.
fn place_of(card: &Card) -> (String, Option<String>) {
    let footer = plain(&card.footer);
    match footer.split_once(ASIDE) {
        Some((place, whom)) => (place.to_owned(), Some(format!("aside {whom}"))),
        None => match footer.strip_suffix(DEED) {
            Some(place) => (place.to_owned(), Some("a deed, told to the GM".to_owned())),
            None => (footer, None),
        },
    }
}

fn scene(lines: &[&(Told, Card)], saga: &Saga) -> Vec<Part> {
    let (open, rest) = lines.split_at(lines.len().min(MAX_OPEN_LINES));
    // Hearers are named when they change.
    let said = |lines: &[&(Told, Card)]| {
        html! {
            @for (nth, (told, card)) in lines.iter().enumerate() {
                @let hearers = match told {
                    Told::Only(whom) if speaker_in(&card.title) == Some(whom.as_str()) => None,
                    Told::Only(whom) if nth == 0 || lines[nth - 1].0 != *told => {
                        Some(format!("heard by {whom}"))
                    }
                    _ => None,
                };
                (speech(card, place_of(card).1.or(hearers), saga))
            }
        }
    };
    let place = place_of(&open[0].1).0;
    let first =
        html! { div.scene { @if !place.is_empty() { h4.kicker { (name(&place)) } } (said(open)) } };
    let more = rest.chunks(BATCH).map(|lines| {
        html! { details.scene { summary { "It goes on: " (count(lines.len(), "line")) } (said(lines)) } }
    });
    std::iter::once(first).chain(more).map(Part::Words).collect()
}

/// A speaker's face and name, and their words. One with no portrait has an initial.
pub fn speech(card: &Card, remark: Option<String>, saga: &Saga) -> Markup {
    let speaker = plain(speaker_in(&card.title).unwrap_or(&card.title));
    let initial = speaker.trim_start_matches("The ").chars().find(|c| c.is_alphanumeric());
    html! {
        div.said {
            @match portrait(card, saga) {
                Some((name, _)) => span class={ "face " (class_of(name)) } {},
                None => span.face aria-hidden="true" { (initial.unwrap_or('?')) },
            }
            div {
                b { (name(&speaker)) }
                @if let Some(remark) = remark { " " span.small { (markup::short(&remark, 400)) } }
                @for line in &card.lines { (paragraph(styled(line))) }
                @for (heading, body) in &card.fields {
                    @if let Some(heading) = non_empty(styled(heading)) { h5 { (heading) } }
                    (paragraph(styled(body)))
                }
            }
        }
    }
}

fn portrait<'a>(card: &Card, saga: &'a Saga) -> Option<(&'a String, &'a String)> {
    saga.pictures.get_key_value(&names_in(&card.title).next()?)
}

fn class_of(picture: &str) -> String {
    std::iter::once('p').chain(picture.chars().filter(char::is_ascii_alphanumeric)).collect()
}

/// A style for each portrait, so that the page holds it once however often it is shown.
pub fn portrait_styles(saga: &Saga) -> Markup {
    let all: BTreeSet<_> = saga.cards().filter_map(|card| portrait(card, saga)).collect();
    let rule =
        |(name, uri): (&String, _)| format!(".{}{{background-image:url({uri})}}", class_of(name));
    PreEscaped(all.into_iter().map(rule).collect())
}

fn pictures<'a>(card: &'a Card, saga: &'a Saga) -> impl Iterator<Item = Markup> + 'a {
    card.lines.iter().flat_map(|line| names_in(line)).map(|name| match saga.pictures.get(&name) {
        Some(uri) => html! { img.plate alt="A picture from the story" src=(uri); },
        None => html! { p.aside { "A picture is left out here for room." } },
    })
}

//! A meeting or a battle as one live post, for each Warlord in it and for the war room.

use std::collections::{BTreeMap, BTreeSet};

use super::{alerts, exchanges, lead};
use crate::rules::rokugan::event::{ClashNews, Event};
use crate::rules::rokugan::state::{ClashId, Public, RoomKind};
use crate::rules::seam::{Audience, Card, Telling, Tone};
use crate::text::count;

/// The blows that one order or close may tell one audience.
const MAX_BLOWS: usize = 200;

/// With the province alone, the war room would see a later battle there go on in the same post.
pub fn post_name(ClashId { at, since }: ClashId) -> String {
    format!("clash {} {since}", at.0)
}

/// The audiences for whom these events hold too many blows to tell.
pub fn swamped(events: &[(Audience, Event)]) -> BTreeSet<Audience> {
    let mut blows = BTreeMap::<Audience, usize>::new();
    for (to, event) in events {
        if let Event::Clash(news) = event {
            *blows.entry(*to).or_default() +=
                news.events.iter().filter(|it| exchanges::is_blow(it)).count();
        }
    }
    blows.into_iter().filter(|(_, blows)| *blows > MAX_BLOWS).map(|(to, _)| to).collect()
}

pub fn tell(public: &Public, to: Audience, news: &ClashNews, is_swamped: bool) -> Vec<Telling> {
    let reader = if let Audience::Seat(seat) = to { Some(seat) } else { None };
    let lead = lead::card(public, news, reader);
    let lines = exchanges::lines(public, &news.events, is_swamped);
    if is_in_digest(to, news) {
        return vec![Telling::new(to, lead.lines(lines)).in_detail()];
    }
    let name = post_name(news.id);
    let mut told = vec![Telling::new(to, lead).leading(&name)];
    if !lines.is_empty() {
        told.push(Telling::new(to, Card::default().lines(lines)).in_post(name));
    }
    told.extend(reader.and_then(|seat| alerts::for_warlord(public, seat, news)));
    told
}

fn is_in_digest(to: Audience, news: &ClashNews) -> bool {
    to == RoomKind::War.audience() && news.is_whole_battle()
}

/// The battles that waited for nobody, as one card with a line for each.
pub fn digest(public: &Public, events: &[(Audience, Event)]) -> Option<Telling> {
    let line = |(to, event): &(Audience, Event)| match event {
        Event::Clash(news) if is_in_digest(*to, news) => {
            let at = news.at.map(|at| format!("{}: ", public.land.province_name(at)));
            Some(at.unwrap_or_default() + &lead::ending(public, news))
        }
        _ => None,
    };
    let lines: Vec<String> = events.iter().filter_map(line).collect();
    let card = Card::new(format!("⚔️ {} fought out", count(lines.len(), "battle")));
    (!lines.is_empty())
        .then(|| Telling::new(RoomKind::War.audience(), card.lines(lines).tone(Tone::Fight)))
}

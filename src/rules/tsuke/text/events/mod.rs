//! Events as cards.

mod advisor;
mod fights;
mod news;
mod page;
mod posts;

use self::page::Page;
use crate::rules::seam::Event as Post;
use crate::rules::seam::{Audience, Card};
use crate::rules::skeleton::{EventText, Views};
use crate::rules::tsuke::Tsuke;
use crate::rules::tsuke::event::Event;

impl EventText for Tsuke {
    /// News waits for its audience's End of Day post. What is left comes last, a card an audience.
    fn narrate(&self, events: Vec<(Audience, Event)>) -> Vec<crate::rules::seam::Telling> {
        let board = &self.board;
        let (mut told, mut pages) = (Vec::new(), Vec::<Page>::new());
        for (nth, (to, event)) in events.into_iter().enumerate() {
            let at = pages.iter().position(|page| page.to == to).unwrap_or_else(|| {
                pages.push(Page::new(to));
                pages.len() - 1
            });
            let page = &mut pages[at];
            let card = match event {
                Event::DayOpened => Some(posts::opening(board, &self.content)),
                Event::Advised(team) => {
                    Some(advisor::advice(&self.view(to.viewer()), &self.content, team))
                }
                Event::DayEnded { day } => {
                    Some(posts::end_of_day(&self.view(to.viewer()), day, page.take_news()))
                }
                Event::Met { encounter, by, gifts } => page.card(
                    nth,
                    || posts::meeting(board, &encounter, by, &gifts),
                    || format!("{}.", posts::meeting_title(board, &encounter, by)),
                ),
                Event::Fought(report) => {
                    page.card(nth, || fights::card(board, &report), || fights::line(board, &report))
                }
                Event::NearMiss(miss) => page.note(|| news::near_miss(board, miss)),
                Event::Character(it) => page.news(nth, || news::character(board, it)),
                Event::Troops(it) => page.news(nth, || news::troops(board, it)),
                Event::Ally(it) => page.news(nth, || news::ally(board, it)),
            };
            told.extend(card.map(|card| Post { to, card }));
        }
        pages.retain(|page| page.news_since.is_some());
        pages.sort_by_key(|page| page.news_since);
        let rest =
            |mut page: Page| Post { to: page.to, card: Card::default().lines(page.take_news()) };
        told.extend(pages.into_iter().map(rest));
        told.into_iter().map(Into::into).collect()
    }
}

//! Events as cards.

mod advisor;
mod fights;
mod news;
mod posts;

use crate::rules::seam::Event as Post;
use crate::rules::seam::{Audience, Card};
use crate::rules::skeleton::{EventText, Views};
use crate::rules::tsuke::Tsuke;
use crate::rules::tsuke::event::Event;

impl EventText for Tsuke {
    /// News waits for its audience's End of Day post. What is left comes last, a card an audience.
    fn narrate(&self, events: Vec<(Audience, Event)>) -> Vec<Post> {
        let board = &self.board;
        let (mut told, mut lines) = (Vec::new(), Vec::new());
        for (to, event) in events {
            let mut tell = |card| told.push(Post { to, card });
            match event {
                Event::DayOpened => tell(posts::opening(board, &self.content)),
                Event::Advised(team) => {
                    tell(advisor::advice(&self.view(to.viewer()), &self.content, team))
                }
                Event::DayEnded { day } => {
                    tell(posts::end_of_day(&self.view(to.viewer()), day, take(&mut lines, to)))
                }
                Event::Met { encounter, by, gifts } => {
                    tell(posts::meeting(board, &encounter, by, &gifts))
                }
                Event::Fought(report) => tell(fights::card(board, &report)),
                Event::NearMiss(miss) => tell(Card::note(news::near_miss(board, miss))),
                Event::Character(it) => lines.push((to, news::character(board, it))),
                Event::Troops(it) => lines.push((to, news::troops(board, it))),
                Event::Ally(it) => lines.push((to, news::ally(board, it))),
            }
        }
        while let Some(&(to, _)) = lines.first() {
            told.push(Post { to, card: Card::default().lines(take(&mut lines, to)) });
        }
        told
    }
}

fn take(lines: &mut Vec<(Audience, String)>, to: Audience) -> Vec<String> {
    lines.extract_if(.., |(audience, _)| *audience == to).map(|(_, line)| line).collect()
}

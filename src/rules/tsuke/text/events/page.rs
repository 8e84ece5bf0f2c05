//! How much one audience is told in one step. It depends only on what that audience hears.

use crate::rules::seam::{Audience, Card};
use crate::rules::tsuke::text::limits;

/// The bytes of cards, and again of news and of details, for the public or a room.
const SHARED_BYTES: usize = 7_000;
/// As that, for a player, whose side's room hears the same.
const OWN_BYTES: usize = 2_500;
/// More cards of fights than this are a wall, so the rest are lines.
const FIGHT_CARDS: usize = 2;

pub fn size(card: &Card) -> usize {
    let fields = card.fields.iter().map(|(heading, body)| heading.len() + body.len());
    card.title.len() + card.lines.iter().map(String::len).chain(fields).sum::<usize>()
}

pub struct Page {
    pub to: Audience,
    /// The first event of the news that waits, by its place in the step.
    pub news_since: Option<usize>,
    /// The title of that news, if it is worth a notification.
    pub alert: Option<String>,
    news: Vec<String>,
    fights: usize,
    left_out: usize,
    room_for_cards: usize,
    room_for_news: usize,
    room_for_details: usize,
}

impl Page {
    pub fn new(to: Audience) -> Self {
        let room = if matches!(to, Audience::Seat(_)) { OWN_BYTES } else { SHARED_BYTES };
        Self {
            to,
            news_since: None,
            alert: None,
            news: Vec::new(),
            fights: 0,
            left_out: 0,
            room_for_cards: room,
            room_for_news: room,
            room_for_details: room,
        }
    }

    pub fn fight(
        &mut self,
        nth: usize,
        card: impl FnOnce() -> Card,
        line: impl FnOnce() -> String,
    ) -> Option<Card> {
        self.fights += 1;
        if self.fights > FIGHT_CARDS { self.news(nth, line) } else { self.card(nth, card, line) }
    }

    /// A card that is only logged, while there is room for one.
    pub fn detail(&mut self, card: impl FnOnce() -> Option<Card>) -> Option<Card> {
        let card = (self.room_for_details > 0).then(card)??;
        self.room_for_details = self.room_for_details.saturating_sub(size(&card));
        Some(card)
    }

    /// A card while there is room for one, and after that a line of news.
    pub fn card(
        &mut self,
        nth: usize,
        card: impl FnOnce() -> Card,
        line: impl FnOnce() -> String,
    ) -> Option<Card> {
        if self.room_for_cards == 0 {
            return self.news(nth, line);
        }
        Some(self.count(card()))
    }

    /// A card of one line, while there is room for it.
    pub fn note(&mut self, line: impl FnOnce() -> String) -> Option<Card> {
        (self.room_for_cards > 0).then(|| self.count(Card::note(line())))
    }

    fn count(&mut self, card: Card) -> Card {
        self.room_for_cards = self.room_for_cards.saturating_sub(size(&card));
        card
    }

    /// Keeps a line for later, so there is never a card to post now.
    pub fn news(&mut self, nth: usize, line: impl FnOnce() -> String) -> Option<Card> {
        self.news_since.get_or_insert(nth);
        if self.room_for_news == 0 {
            self.left_out += 1;
        } else {
            let line = line();
            self.room_for_news = self.room_for_news.saturating_sub(line.len());
            self.news.push(line);
        }
        None
    }

    pub fn take_news(&mut self) -> Vec<String> {
        let (mut news, left_out) =
            (std::mem::take(&mut self.news), std::mem::take(&mut self.left_out));
        news.extend((left_out > 0).then(|| limits::more(left_out)));
        self.news_since = None;
        news
    }
}

//! A message as the outbox holds it: whether it makes a sound, and which live message it is a version
//! of. This is a stored format, and a bare [`Message`] reads as a post.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::{Message, merged};
use crate::rules::seam::Card;
use crate::text::faces;

/// News beyond this stands in a message of its own, above a player's card.
const MAX_NEWS_BYTES: usize = 2500;
const MAX_NEWS_CARDS: usize = 6;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Post {
    /// In a live message, its cards are added to those of the earlier versions. Its text and buttons
    /// take the place of theirs, and so does its map if it has one.
    #[serde(flatten)]
    pub message: Message,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub silent: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub live: Option<Live>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub envelope: Option<Box<Envelope>>,
}

/// What goes with a post to a scene's thread.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Envelope {
    /// Its place among the scene's posts, from 1.
    pub nth: u32,
    /// The thread is locked after it.
    pub locks: bool,
    /// The members who get `by_dm` if it does not reach them in the thread.
    pub hearers: Vec<u32>,
    pub by_dm: Post,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Live {
    /// Tells apart the live messages of one address.
    pub name: String,
    /// It is a new message even if one of that name is live.
    #[serde(skip_serializing_if = "Not::not")]
    pub is_new: bool,
    /// No version follows.
    #[serde(skip_serializing_if = "Not::not")]
    pub is_last: bool,
    /// Stands first, until another takes its place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lead: Option<Card>,
    /// Stands last, in this version only.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tail: Vec<Card>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<PlayerCard>,
}

/// Makes a post a player's card. Its tail, map and buttons are made as it leaves, from the view that
/// the member has then, so no version can be older than the one before it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct PlayerCard {
    pub member: u32,
    /// The stamp of the turn that it was sent in.
    pub turn: String,
    /// The menu that is open.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub menu: String,
    #[serde(skip_serializing_if = "Not::not")]
    pub reminds: bool,
    /// The tap whose answer shows this version too, so that it need not be sent if that arrives. It
    /// is the last field, as `store::live` expects.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tap: Option<i64>,
}

impl Live {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

impl Post {
    pub fn loud(message: Message) -> Self {
        Self { message, ..Self::default() }
    }

    /// It makes a sound only for those whom it pings.
    pub fn quiet(message: Message) -> Self {
        Self { silent: message.pings.is_empty(), ..Self::loud(message) }
    }

    pub fn version(message: Message, live: Live) -> Self {
        Self { live: Some(live), ..Self::quiet(message) }
    }

    pub fn card(&self) -> Option<&PlayerCard> {
        self.live.as_ref()?.card.as_ref()
    }

    /// Whether it tells of anything that stays.
    pub fn has_news(&self) -> bool {
        !self.message.cards.is_empty() || self.live.as_ref().is_some_and(|live| live.lead.is_some())
    }

    /// Whether it is a player's card with more news than leaves room for the card itself.
    pub fn has_much_news(&self) -> bool {
        let cards = &self.message.cards;
        self.card().is_some()
            && (cards.len() > MAX_NEWS_CARDS
                || cards.iter().map(Card::bytes).sum::<usize>() > MAX_NEWS_BYTES)
    }

    /// This version of a live message and the next, as one.
    pub fn followed_by(self, next: Self) -> Self {
        let (old, new) = (self.live.unwrap_or_default(), next.live.unwrap_or_default());
        let (before, after) = (self.message, next.message);
        let has_map = !after.attachments.is_empty();
        let message = Message {
            text: if after.text.is_empty() { before.text } else { after.text },
            cards: merged(before.cards.into_iter().chain(after.cards)),
            attachments: if has_map { after.attachments } else { before.attachments },
            ..after
        };
        let live = Live { is_new: old.is_new || new.is_new, lead: new.lead.or(old.lead), ..new };
        Self { message, silent: self.silent && next.silent, live: Some(live), envelope: None }
    }

    /// Its text, and the cards that stay.
    pub fn news(&self) -> Message {
        let Message { text, pings, cards, .. } = &self.message;
        let cards = match &self.live {
            Some(Live { lead, card: None, .. }) => run_on(lead.iter().chain(cards).cloned()),
            _ => cards.clone(),
        };
        Message { text: text.clone(), pings: pings.clone(), cards, ..Message::default() }
    }

    /// All that comes after its news.
    pub fn tail(&self) -> Message {
        Message {
            cards: self.live.iter().flat_map(|live| live.tail.clone()).collect(),
            attachments: self.message.attachments.clone(),
            rows: self.message.rows.clone(),
            ..Message::default()
        }
    }

    pub fn whole(&self) -> Message {
        let (mut news, tail) = (self.news(), self.tail());
        news.cards.extend(tail.cards);
        Message { attachments: tail.attachments, rows: tail.rows, ..news }
    }
}

/// The cards, with each untitled one as more lines of the one before it, unless that is speech.
pub(crate) fn run_on(cards: impl IntoIterator<Item = Card>) -> Vec<Card> {
    let mut out: Vec<Card> = Vec::new();
    for card in cards {
        match out.last_mut().filter(|last| last.fields.is_empty() && last.footer.is_empty()) {
            Some(last) if card.title.is_empty() && faces::speaker_in(&last.title).is_none() => {
                last.lines.extend(card.lines);
                (last.fields, last.footer) = (card.fields, card.footer);
            }
            _ => out.push(card),
        }
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::Attachment;

    fn round(lead: Option<&str>, line: &str, tail: &str) -> Post {
        let (lead, tail) = (lead.map(Card::new), vec![Card::note(tail)]);
        Post::version(Message::card(Card::note(line)), Live { lead, tail, ..Live::named("fight") })
    }

    #[test]
    fn a_live_post_keeps_every_line_and_only_its_latest_lead_and_tail() {
        let mut first = round(Some("Even"), "R1", "Round 2 closes");
        first.message.attachments.push(Attachment::Chronicle { campaign: 1 });
        let all = first.followed_by(round(Some("Ann leads"), "R2", "Round 3 closes"));
        let all = all.followed_by(round(None, "R3", "Round 4 closes")).whole();
        let fight = Card::new("Ann leads").line("R1").line("R2").line("R3");
        assert_eq!(all.cards, [fight, Card::note("Round 4 closes")]);
        assert_eq!(all.attachments.len(), 1);
    }

    #[test]
    fn a_message_that_the_first_release_stored_reads_as_a_post() {
        let message = Message { text: "Rain.".into(), ..Message::card(Card::new("Day 2")) };
        let stored = serde_json::to_string(&message).unwrap();
        assert_eq!(serde_json::from_str::<Post>(&stored).unwrap(), Post::loud(message));
    }
}

//! Sorting what a sitting said into one message for each room and person.

use std::collections::BTreeMap;

use super::Sitting;
use crate::ledger::Act;
use crate::referee::action::buttons_where;
use crate::referee::{cards, panel};
use crate::report::{Attachment, Message, Weight, merged};
use crate::rules::kit::scenario::Rooms;
use crate::rules::seam::{Actor, Audience, Card, Event, Seat, Tone, Window};
use crate::store::posts::Address;
use crate::text::bold;

/// A post, with how soon it should leave: the lower, the sooner.
pub(super) struct Post {
    pub address: Address,
    pub urgency: i64,
    pub message: Message,
}

/// What there is to send, and what the reply gets.
#[derive(Default)]
pub(super) struct Sorted {
    pub posts: Vec<Post>,
    pub reply: Vec<Card>,
    pub reply_map: bool,
}

/// What all the posts of one sitting are made from.
struct News {
    events: Vec<Event>,
    /// The card that closes a post when a turn has opened.
    turn: Option<(Window, Card)>,
    /// The seats that a window has begun to wait for, and whether it is the turn.
    called: BTreeMap<Seat, bool>,
}

impl Sitting {
    /// Call it once the entries are sealed, so that the chain's head is known.
    pub(super) fn sort_posts(&mut self) -> Sorted {
        let mut sorted = Sorted::default();
        let news = self.gather(&mut sorted);
        self.post_to_channel(&news, &mut sorted.posts);
        let rooms = self.campaign.game.rooms();
        if self.campaign.desk.house.rooms == Rooms::Channels
            && self.campaign.desk.started
            && !self.campaign.desk.cleared
        {
            for room in &rooms {
                let message = self.room_message(&news, Audience::Room(room.id));
                sorted.posts.extend(message.map(|message| Post {
                    address: Address::Room(room.id.0),
                    urgency: 2,
                    message,
                }));
            }
        }
        for (seat, member) in self.campaign.people() {
            let by_dm = self.campaign.desk.house.rooms == Rooms::Dm || !self.campaign.desk.started;
            let rooms = if by_dm { self.campaign.rooms_of(seat, &rooms) } else { Vec::new() };
            let heard: Vec<Audience> =
                rooms.into_iter().map(Audience::Room).chain([Audience::Seat(seat)]).collect();
            let urgency = if news.called.get(&seat) == Some(&false) { 0 } else { 3 };
            let message = self.personal_message(&news, Actor::Seat(seat), &heard);
            sorted.posts.extend(message.map(|message| Post {
                address: Address::Member(member),
                urgency,
                message,
            }));
        }
        for gm in self.campaign.desk.gms.iter().filter(|gm| self.campaign.sees_all(**gm)) {
            let message = self.personal_message(&news, Actor::Gm, &[Audience::Gm]);
            sorted.posts.extend(message.map(|message| Post {
                address: Address::Member(*gm),
                urgency: 3,
                message,
            }));
        }
        sorted.posts.extend(self.asides.drain(..).map(|(address, message)| Post {
            address,
            urgency: 4,
            message,
        }));
        sorted.posts.retain(|post| match post.address {
            Address::Member(member) => {
                self.campaign.member(member).is_some_and(|member| !member.quiet && !member.dms_off)
            }
            _ => true,
        });
        sorted
    }

    fn gather(&mut self, sorted: &mut Sorted) -> News {
        let mut news = News { events: Vec::new(), turn: None, called: BTreeMap::new() };
        // What the close of a turn says belongs on the new turn's card, even to the seat that
        // brought it on.
        let mut asker = self.answering.map(Actor::audience);
        for entry in std::mem::take(&mut self.entries) {
            asker = asker.filter(|_| !(entry.checkpoint && matches!(entry.act, Act::Close { .. })));
            for event in entry.events {
                if Some(event.to) == asker {
                    sorted.reply.push(event.card)
                } else {
                    news.events.push(event)
                }
            }
        }
        sorted.reply_map = asker.is_some_and(|asker| self.maps.contains(&asker));
        self.maps.retain(|to| Some(*to) != asker);

        let open: Vec<_> = self
            .campaign
            .windows()
            .into_iter()
            .map(|(window, clock)| (window, clock.clone()))
            .collect();
        for (window, clock) in open {
            for seat in window.waits_for.iter().filter(|seat| !clock.told.contains(seat)) {
                if window.is_turn() || asker != Some(Audience::Seat(*seat)) {
                    news.called.insert(*seat, window.is_turn());
                }
            }
            self.campaign
                .clock_mut(&window)
                .into_iter()
                .for_each(|clock| clock.told.clone_from(&window.waits_for));
            if !self.opened.contains(&clock.window) {
                continue;
            }
            let line = format!(
                "{} {}",
                cards::deadline(&self.campaign, &window, clock.deadline),
                window.silence
            );
            if window.is_turn() {
                news.turn = Some((window, Card::note(line)));
            } else {
                let card = Card::note(line).tone(Tone::Warning);
                news.events
                    .extend(window.shown_to.iter().map(|to| Event { to: *to, card: card.clone() }));
            }
        }
        news
    }

    fn map_for(&self, to: Audience) -> Attachment {
        let snapshot = self.campaign.desk.counts.entries as i64;
        Attachment::Map { campaign: self.campaign.id, snapshot, viewer: to.viewer() }
    }

    /// The cards, map and buttons for those who read `to` together.
    fn shared_message(&self, news: &News, to: Audience, last: Option<Card>) -> Message {
        let told =
            news.events.iter().filter(|event| event.to == to).map(|event| event.card.clone());
        let mut cards = merged(told);
        // One card where it can be, so that a report and its picture are read together.
        match (
            cards.last_mut().filter(|card| !card.title.is_empty() && card.footer.is_empty()),
            last,
        ) {
            (Some(card), Some(last)) => {
                *card = std::mem::take(card).field("Deadline", last.lines).footer(last.footer)
            }
            (_, last) => cards = merged(cards.into_iter().chain(last)),
        }
        let mut message = Message::cards(cards);
        if self.maps.contains(&to) {
            message = message.with(self.map_for(to));
        }
        let mut buttons: Vec<_> =
            self.buttons.iter().filter(|(under, _)| *under == to).map(|(_, b)| b.clone()).collect();
        let shown = |(window, clock): &(Window, &super::clocks::Clock)| {
            self.opened.contains(&clock.window)
                && (window.is_turn() || window.shown_to.contains(&to))
        };
        if self.campaign.windows().iter().any(shown) {
            buttons.extend(panel::doorway(self.campaign.id));
        }
        message.with_buttons(buttons)
    }

    fn room_message(&self, news: &News, to: Audience) -> Option<Message> {
        let has_news = self.maps.contains(&to) || news.events.iter().any(|event| event.to == to);
        has_news.then(|| {
            self.shared_message(news, to, news.turn.as_ref().map(|(_, card)| card.clone()))
        })
    }

    fn post_to_channel(&self, news: &News, posts: &mut Vec<Post>) {
        let campaign = &self.campaign;
        let last = news
            .turn
            .as_ref()
            .map(|(_, card)| card.clone().footer(format!("Log head {}", &campaign.desk.head)));
        let mut message = self.shared_message(news, Audience::All, last);
        if let Some((Window { waits_for, .. }, _)) = &news.turn
            && let [seat] = waits_for[..]
            && let Some(member) = campaign.holder(seat).member()
        {
            message.text = format!("{}, it is your turn.", bold(campaign.title_of(seat)));
            message.pings.extend(campaign.ping_of(member));
        }
        let victory = message.cards.pop_if(|_| self.ended);
        let has_news = !message.cards.is_empty() || !message.attachments.is_empty();
        let messages = has_news
            .then_some(message)
            .into_iter()
            .chain(victory.into_iter().flat_map(|card| self.finale(card)));
        posts.extend(messages.map(|message| Post {
            address: Address::Channel,
            urgency: 1,
            message,
        }));
    }

    /// The victory, and then the whole war, which takes a while to draw.
    fn finale(&self, victory: Card) -> Vec<Message> {
        let (id, desk) = (self.campaign.id, &self.campaign.desk);
        let buttons = [
            (true, "campaign rematch", "Rematch", Weight::Go),
            (desk.started, "campaign export", "Get the log", Weight::Quiet),
            (
                !self.campaign.layout().rooms.is_empty(),
                "campaign clear",
                "Clear up the rooms (GM)",
                Weight::Danger,
            ),
        ];
        let victory = Message::card(victory.footer(format!("Log head {}", desk.head)))
            .with_buttons(buttons_where(id, &buttons));
        let card = Card::new("📜 The fog lifts")
            .line("Open the chronicle in a browser for every secret order, turn by turn.");
        let war =
            Message::card(card.tone(Tone::Story)).with(Attachment::Animation { campaign: id });
        [victory]
            .into_iter()
            .chain(desk.started.then(|| war.with(Attachment::Chronicle { campaign: id })))
            .collect()
    }

    /// What happened to someone, their map, their deadline and their buttons.
    fn personal_message(&self, news: &News, actor: Actor, heard: &[Audience]) -> Option<Message> {
        let told = news.events.iter().filter(|event| heard.contains(&event.to));
        let told = merged(told.map(|event| event.card.clone()));
        let called = match actor {
            Actor::Seat(seat) => news.called.get(&seat).copied(),
            Actor::Gm => None,
        };
        let with_map = called == Some(true) || heard.iter().any(|to| self.maps.contains(to));
        let is_farewell = self.ended && self.campaign.desk.started && actor != Actor::Gm;
        if told.is_empty() && called.is_none() && !with_map && !is_farewell {
            return None;
        }
        let mut message = Message::cards(told);
        let sight = self.campaign.game.sight(actor.viewer());
        panel::add(&mut message, &self.campaign, actor, sight.as_ref());
        Some(if with_map { message.with(self.map_for(actor.audience())) } else { message })
    }
}

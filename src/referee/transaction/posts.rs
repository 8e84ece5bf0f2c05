//! Sorting what a transaction said into one message for each room and person.

use std::collections::BTreeMap;

use super::pings;
use super::tx::CampaignTx;
use crate::ledger::Act;
use crate::referee::campaign::{Clock, Member, layout};
use crate::referee::ids::MemberId;
use crate::referee::present::buttons::{buttons_where, post_buttons};
use crate::referee::present::cards;
use crate::referee::present::panel::Panel;
use crate::report::{Attachment, Message, Weight, merged};
use crate::rules::kit::scenario::Rooms;
use crate::rules::seam::{Actor, Audience, Card, Event, MenuId, Seat, Tone, Window};
use crate::store::posts::{Address, Urgency};
use crate::text::bold;

pub(super) struct Post {
    pub address: Address,
    pub urgency: Urgency,
    pub message: Message,
}

/// What is for the actor who is being answered, and so goes in their reply and in no post.
#[derive(Default)]
pub(super) struct ForReply {
    pub cards: Vec<Card>,
    pub map: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum WindowKind {
    Turn,
    Short,
}

/// What all the posts of one transaction are made from.
#[derive(Default)]
struct News {
    events: Vec<Event>,
    /// The turn that has opened, and the card with its deadline.
    turn: Option<(Window, Card)>,
    /// The seats that a window has begun to wait for.
    called: BTreeMap<Seat, WindowKind>,
}

/// Call it once the entries are hashed, since posts quote the log's head.
pub(super) fn sort(tx: &mut CampaignTx) -> (Vec<Post>, ForReply) {
    pings::welcome(tx);
    let (news, for_reply) = gather(tx);
    let (campaign, mut posts) = (&tx.campaign, Vec::new());
    for message in channel_messages(tx, &news) {
        posts.push(Post { address: Address::Channel, urgency: Urgency::Channel, message });
    }
    for room in layout::rooms(campaign) {
        if let Some(message) = room_message(tx, &news, Audience::Room(room.id)) {
            posts.push(Post { address: Address::Room(room.id.0), urgency: Urgency::Room, message });
        }
    }
    let by_dm = campaign.state.house.rooms == Rooms::Dm || !campaign.state.started;
    let rooms_by_dm = if by_dm { campaign.game.rooms() } else { Vec::new() };
    for (seat, member) in campaign.people() {
        let rooms = if by_dm { campaign.rooms_of(seat, &rooms_by_dm) } else { Vec::new() };
        let heard: Vec<Audience> =
            rooms.into_iter().map(Audience::Room).chain([Audience::Seat(seat)]).collect();
        if let Some(message) = personal_message(tx, &news, Actor::Seat(seat), &heard) {
            let urgency = match news.called.get(&seat) {
                Some(WindowKind::Short) => Urgency::ShortWindow,
                Some(WindowKind::Turn) => Urgency::Turn,
                None => Urgency::Personal,
            };
            posts.push(Post { address: Address::Member(member.0), urgency, message });
        }
    }
    for gm in campaign.state.gms.iter().filter(|gm| campaign.sees_all(**gm)) {
        if let Some(message) = personal_message(tx, &news, Actor::Gm, &[Audience::Gm]) {
            posts.push(Post {
                address: Address::Member(gm.0),
                urgency: Urgency::Personal,
                message,
            });
        }
    }
    for (address, message) in tx.extra_posts.drain(..) {
        let urgency = if message.pings.is_empty() { Urgency::Extra } else { Urgency::ShortWindow };
        posts.push(Post { address, urgency, message });
    }
    posts.retain(|post| match post.address {
        Address::Member(member) => campaign.member(MemberId(member)).is_some_and(Member::takes_dms),
        Address::Channel | Address::Room(_) => true,
    });
    (posts, for_reply)
}

fn gather(tx: &mut CampaignTx) -> (News, ForReply) {
    let (mut news, mut for_reply) = (News::default(), ForReply::default());
    let mut answered = tx.reply_to.map(Actor::audience);
    for entry in std::mem::take(&mut tx.entries) {
        // The close of a turn is told on the new turn's card, even to the seat that brought it on.
        if entry.checkpoint && matches!(entry.act, Act::Close { .. }) {
            answered = None;
        }
        for event in entry.events {
            if Some(event.to) == answered {
                for_reply.cards.push(event.card);
            } else {
                news.events.push(event);
            }
        }
    }
    for_reply.map = answered.is_some_and(|to| tx.maps.contains(&to));
    tx.maps.retain(|to| Some(*to) != answered);

    let mut out_of_reach = Vec::new();
    for window in tx.campaign.windows().into_iter().map(|(window, _)| window).collect::<Vec<_>>() {
        let Some(clock) = tx.campaign.clock_mut(&window) else { continue };
        let notified = std::mem::replace(&mut clock.notified, window.waits_for.clone());
        clock.pinged.retain(|seat| notified.contains(seat));
        let (is_new, deadline) = (tx.opened.contains(&clock.window), clock.deadline);
        let kind = if window.is_turn() { WindowKind::Turn } else { WindowKind::Short };
        let is_called = |seat: &Seat| {
            !notified.contains(seat)
                && (window.is_turn() || answered != Some(Audience::Seat(*seat)))
        };
        let mut called: Vec<Seat> = window.waits_for.iter().copied().filter(is_called).collect();
        news.called.extend(called.iter().map(|seat| (*seat, kind)));
        called.retain(|seat| {
            let member = tx.campaign.holder(*seat).member().and_then(|id| tx.campaign.member(id));
            member.is_some_and(|member| !member.takes_dms())
        });
        if !called.is_empty() {
            out_of_reach.push((window.clone(), called));
        }
        if !is_new {
            continue;
        }
        let line =
            format!("{} {}", cards::deadline(&tx.campaign, &window, deadline), window.silence);
        if window.is_turn() {
            news.turn = Some((window, Card::note(line)));
        } else {
            let card = Card::note(line).tone(Tone::Warning);
            news.events
                .extend(window.shown_to.iter().map(|to| Event { to: *to, card: card.clone() }));
        }
    }
    pings::ping(tx, out_of_reach);
    (news, for_reply)
}

fn map_for(tx: &CampaignTx, to: Audience) -> Attachment {
    let snapshot = tx.campaign.state.counts.entries as i64;
    Attachment::Map { campaign: tx.campaign.id.0, snapshot, viewer: to.viewer() }
}

/// The cards, map and buttons for those who read `to` together.
fn shared_message(tx: &CampaignTx, news: &News, to: Audience, last: Option<Card>) -> Message {
    let told = news.events.iter().filter(|event| event.to == to).map(|event| event.card.clone());
    let mut cards = merged(told);
    // One card where it can be, so that a report and its picture are read together.
    match (cards.last_mut().filter(|card| !card.title.is_empty() && card.footer.is_empty()), last) {
        (Some(card), Some(last)) => {
            *card = std::mem::take(card).field("Deadline", last.lines).footer(last.footer)
        }
        (_, last) => cards = merged(cards.into_iter().chain(last)),
    }
    let mut message = Message::cards(cards);
    if tx.maps.contains(&to) {
        message = message.with(map_for(tx, to));
    }
    let mut buttons: Vec<_> =
        tx.buttons.iter().filter(|(under, _)| *under == to).map(|(_, b)| b.clone()).collect();
    let shown = |(window, clock): &(Window, &Clock)| {
        tx.opened.contains(&clock.window) && (window.is_turn() || window.shown_to.contains(&to))
    };
    if tx.campaign.windows().iter().any(shown) {
        buttons.extend(post_buttons(tx.campaign.id));
    }
    message.with_buttons(buttons)
}

fn room_message(tx: &CampaignTx, news: &News, to: Audience) -> Option<Message> {
    let has_news = tx.maps.contains(&to) || news.events.iter().any(|event| event.to == to);
    has_news.then(|| shared_message(tx, news, to, news.turn.as_ref().map(|(_, card)| card.clone())))
}

fn channel_messages(tx: &CampaignTx, news: &News) -> Vec<Message> {
    let campaign = &tx.campaign;
    let last = news
        .turn
        .as_ref()
        .map(|(_, card)| card.clone().footer(format!("Log head {}", &campaign.state.head)));
    let mut message = shared_message(tx, news, Audience::All, last);
    if let Some((Window { waits_for, .. }, _)) = &news.turn
        && let [seat] = waits_for[..]
        && let Some(member) = campaign.holder(seat).member()
    {
        message.text = format!("{}, it is your turn.", bold(campaign.title_of(seat)));
        message.pings.extend(campaign.ping_of(member));
    }
    let victory = if tx.ended { message.cards.pop() } else { None };
    let has_news = !message.cards.is_empty() || !message.attachments.is_empty();
    let finale = victory.into_iter().flat_map(|card| finale(tx, card));
    has_news.then_some(message).into_iter().chain(finale).collect()
}

/// The victory, and then the whole war, which takes a while to draw.
fn finale(tx: &CampaignTx, victory: Card) -> Vec<Message> {
    let (id, state) = (tx.campaign.id, &tx.campaign.state);
    let buttons = [
        (true, "campaign rematch", "Rematch", Weight::Go),
        (state.started, "campaign export", "Get the log", Weight::Quiet),
        (
            !layout::rooms(&tx.campaign).is_empty(),
            "campaign clear",
            "Clear up the rooms (GM)",
            Weight::Danger,
        ),
    ];
    let victory = Message::card(victory.footer(format!("Log head {}", state.head)))
        .with_buttons(buttons_where(id, &buttons));
    let card = Card::new("📜 The fog lifts")
        .line("Open the chronicle in a browser for every secret order, turn by turn.");
    let war = Message::card(card.tone(Tone::Story)).with(Attachment::Animation { campaign: id.0 });
    [victory]
        .into_iter()
        .chain(state.started.then(|| war.with(Attachment::Chronicle { campaign: id.0 })))
        .collect()
}

/// What happened to someone, their map, their deadline and their buttons.
fn personal_message(
    tx: &CampaignTx,
    news: &News,
    actor: Actor,
    heard: &[Audience],
) -> Option<Message> {
    let told = news.events.iter().filter(|event| heard.contains(&event.to));
    let told = merged(told.map(|event| event.card.clone()));
    let called = match actor {
        Actor::Seat(seat) => news.called.get(&seat).copied(),
        Actor::Gm => None,
    };
    let with_map = called == Some(WindowKind::Turn) || heard.iter().any(|to| tx.maps.contains(to));
    let is_farewell = tx.ended && tx.campaign.state.started && actor != Actor::Gm;
    if told.is_empty() && called.is_none() && !with_map && !is_farewell {
        return None;
    }
    let mut message = Message::cards(told);
    Panel::new(&tx.campaign, actor, &MenuId::TOP).add_to(&mut message);
    Some(if with_map { message.with(map_for(tx, actor.audience())) } else { message })
}

//! What a transaction sends by DM: a player's card and fights, and word for the GMs.

use super::news::{self, News};
use super::tx::CampaignTx;
use super::{finale, live};
use crate::referee::campaign::{Member, Sent};
use crate::referee::ids::MemberId;
use crate::referee::present::cards;
use crate::referee::present::panel::{Panel, turn_stamp};
use crate::report::{Attachment, Live, Message, PlayerCard, Post, merged};
use crate::rules::seam::{Actor, Audience, MenuId, Seat, Telling, Viewer};
use crate::store::posts::{Address, Urgency};
use crate::text::{bold, countdown, faces};

const CARD: &str = "card";
/// What befalls a seat so few milliseconds after the last such notification is added to its card in silence.
const ALERT_GAP: u64 = 10 * 60_000;

/// A player's live posts, and the next version of their card.
pub(super) fn for_player(
    tx: &mut CampaignTx,
    news: &News,
    (seat, member): (Seat, MemberId),
    hears: &[Audience],
) -> Vec<(Urgency, Post)> {
    let versions = live::versions(tx, news, (Address::Member(member.0), hears), Vec::new());
    let mut cards = merged(news::as_cards(versions.other));
    if tx.ended && tx.campaign.state.started {
        cards.push(finale::farewell(tx, seat));
    }
    let call = notification(tx, news, seat, hears);
    let is_actor = tx.reply_to == Some(Actor::Seat(seat)) && tx.campaign.state.started;
    let tap = tx.request.filter(|_| is_actor && tx.asked.by_tap && tx.asked.in_dm);
    // A question must not stand above the receipt of the order that raised it.
    let comes_down = is_actor && (tx.brings_card || news.asks_actor && !tx.asked.by_tap);
    let is_new = call.is_some() || comes_down;
    let is_outdated = tx.outdated.contains(&seat)
        || !versions.ending.is_empty()
        || news.heard(&[Audience::Seat(seat)]).next().is_some()
        || hears.iter().any(|to| tx.maps.contains(to));
    let is_due = is_new || !cards.is_empty() || (tap.is_none() && (is_actor || is_outdated));

    if is_new && tx.campaign.is_practice() {
        // A practice game has only this one place, and the computer's turn must not be told above the card.
        live::start_anew(tx, Address::Member(member.0));
    }

    let card = |is_new: bool| PlayerCard {
        member: member.0,
        turn: turn_stamp(&tx.campaign),
        menu: if is_actor && !is_new { tx.reply_menu.to_string() } else { String::new() },
        reminds: tx.reminded.contains(&seat),
        tap: None,
    };
    let mut posts = Vec::new();
    if let Some(Sent(tap, _)) = tap {
        let live =
            Live { card: Some(PlayerCard { tap: Some(tap), ..card(false) }), ..Live::named(CARD) };
        posts.push((Urgency::Tap, Post::version(Message::default(), live)));
    }
    let own = [versions.ending, versions.running, versions.closing].into_iter().flatten();
    posts.extend(own.map(|post| (Urgency::Personal, post)));
    if is_due {
        let live =
            Live { is_new, is_last: tx.ended, card: Some(card(is_new)), ..Live::named(CARD) };
        let silent = call.is_none();
        let (urgency, text) = call.unwrap_or((Urgency::Personal, String::new()));
        let message = Message { text, ..Message::cards(cards) };
        posts.push((urgency, Post { silent, ..Post::version(message, live) }));
    }
    posts
}

/// Leaves only the news on the cards of those who have just lost their seats.
pub(super) fn for_unseated(tx: &CampaignTx) -> impl Iterator<Item = (MemberId, Post)> {
    let campaign = &tx.campaign;
    let had_seat = |member: &&Member| {
        let held = campaign.state.sight.seats.iter().any(|(holder, _)| *holder == member.id);
        held && member.stored_roles().player && campaign.applicant(member.id).is_none()
    };
    let gone = campaign.members.iter().filter(had_seat);
    gone.filter(|member| campaign.seat_of(member.id).is_none()).map(|member| {
        let card = Some(PlayerCard { member: member.id.0, ..PlayerCard::default() });
        let live = Live { is_last: true, card, ..Live::named(CARD) };
        (member.id, Post::version(Message::default(), live))
    })
}

/// What a seat's phone is to show, if there is a reason for it to make a sound.
fn notification(
    tx: &mut CampaignTx,
    news: &News,
    seat: Seat,
    hears: &[Audience],
) -> Option<(Urgency, String)> {
    let (campaign, now) = (&tx.campaign, tx.now);
    let war = || bold(&campaign.state.name);
    if let Some(open) = news.called.get(&seat).and_then(|index| news.open.get(*index)) {
        let name = cards::window_name(campaign, &open.window);
        return Some(match open.window.waits_for[..] {
            _ if !open.window.is_turn() => {
                (Urgency::ShortWindow, format!("⏱️ {name}: your answer is needed."))
            }
            [_] => (Urgency::Turn, format!("🎌 It is your turn in {}.", war())),
            _ => (Urgency::Turn, format!("🎌 {name} is open in {}.", war())),
        });
    }
    if tx.ended && campaign.state.started {
        return Some((Urgency::Personal, format!("🏁 {} is over.", war())));
    }
    if let Some(turn) = news.turn().filter(|_| tx.reminded.contains(&seat)) {
        let text = format!(
            "⏰ Reminder: you have no order in {}, and {} closes {}. {}",
            war(),
            campaign.game.title(),
            countdown(turn.deadline / 1000),
            turn.window.silence
        );
        return Some((Urgency::Extra, text));
    }
    let text = match &news.heard(hears).find(|telling| is_alert_for(telling, seat))?.card.title {
        title if title.is_empty() => format!("📣 There is news for you in {}.", war()),
        title => format!("{title} · {}", war()),
    };
    // Someone waits for the reply to what they have said.
    let own = [Audience::Seat(seat)];
    let is_spoken_to = news.heard(&own).any(|it| faces::speaker_in(&it.card.title).is_some());
    let seat_state = tx.campaign.seat_mut(seat)?;
    if !is_spoken_to && seat_state.alerted.is_some_and(|at| now.abs_diff(at) < ALERT_GAP) {
        return None;
    }
    seat_state.alerted = Some(now);
    Some((Urgency::Personal, text))
}

/// What befalls a whole room is no alert for each who reads it by DM.
fn is_alert_for(telling: &Telling, seat: Seat) -> bool {
    telling.manner.alerts && telling.to == Audience::Seat(seat)
}

/// What needs the attention of the GMs who see all, with their buttons.
pub(super) fn for_gms(tx: &CampaignTx, news: &News) -> Option<Post> {
    let told = || news.heard(&[Audience::Gm]);
    let has_map = tx.maps.contains(&Audience::Gm) && tx.reply_to != Some(Actor::Gm);
    if told().next().is_none() && !has_map {
        return None;
    }
    let mut message = Message::cards(merged(news::as_cards(told())));
    Panel::new(&tx.campaign, Actor::Gm, &MenuId::TOP).add_to(&mut message);
    message.attachments.extend(has_map.then(|| map_for(tx, Viewer::Gm)));
    Some(Post { silent: !told().any(|telling| telling.manner.alerts), ..Post::loud(message) })
}

/// A viewer's map as it is at the end of this transaction.
pub(super) fn map_for(tx: &CampaignTx, viewer: Viewer) -> Attachment {
    let snapshot = tx.campaign.state.counts.entries as i64;
    Attachment::Map { campaign: tx.campaign.id.0, snapshot, viewer }
}

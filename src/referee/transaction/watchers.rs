//! What is sent to those who watch, and the end of their watching.

use super::news::{self, News};
use super::personal::map_for;
use super::tx::CampaignTx;
use super::{finale, live};
use crate::referee::ids::MemberId;
use crate::referee::present::buttons::detail_button;
use crate::referee::present::ending::Ending;
use crate::referee::present::watchers::buttons;
use crate::report::{Message, Post, merged};
use crate::rules::seam::{Audience, Viewer};
use crate::store::posts::Address;
use crate::text::{bold, channel};

/// Takes someone off the list. Their live messages stay as they are.
pub fn remove(tx: &mut CampaignTx, member: MemberId) {
    let (state, prefix) = (&mut tx.campaign.state, format!("{}|", Address::Member(member.0)));
    state.watchers.all.retain(|other| *other != member);
    state.watchers.seeing.retain(|other| *other != member);
    state.live.retain(|key, _| !key.starts_with(&prefix));
}

/// Drops those who have taken a seat, become a GM or been forgotten, whichever way that came about.
pub(super) fn prune(tx: &mut CampaignTx) {
    for member in tx.campaign.state.watchers.all.clone() {
        let campaign = &tx.campaign;
        let has_part = campaign.is_gm(member) || campaign.seat_of(member).is_some();
        if has_part || campaign.member(member).is_none() {
            remove(tx, member);
        }
    }
}

/// What the channel is told, for each watcher's DM and without a sound.
pub(super) fn posts(tx: &mut CampaignTx, news: &News) -> Vec<(Address, Post)> {
    let watchers = tx.campaign.state.watchers.all.clone();
    let ending = (tx.ended && !watchers.is_empty()).then(|| ending(tx)).flatten();
    let mut all = Vec::new();
    for member in watchers {
        let address = Address::Member(member.0);
        let versions = live::versions(tx, news, (address, &[Audience::All]), Vec::new());
        let report =
            report(tx, news, member, Message::cards(merged(news::as_cards(versions.other))));
        let last = ending.clone().map(Post::quiet);
        let own = versions.ending.into_iter().chain(report).chain(versions.running);
        all.extend(own.chain(versions.closing).chain(last).map(|post| (address, post)));
    }
    all
}

/// The news under the war's name. A new round is news too, and brings the map and the buttons.
fn report(tx: &CampaignTx, news: &News, member: MemberId, mut message: Message) -> Option<Post> {
    let (campaign, is_new_round) = (&tx.campaign, tx.round_changed && !tx.ended);
    if message.cards.is_empty() && !is_new_round {
        return None;
    }
    message.text = format!("👁️ {} · {}", bold(&campaign.state.name), campaign.game.title());
    let has_map = is_new_round && tx.maps.contains(&Audience::All);
    message.attachments.extend(has_map.then(|| map_for(tx, Viewer::Public)));
    let detail = news.details.get(&Audience::All);
    let detail = detail.map(|turn| detail_button(campaign.id, *turn, Audience::All));
    let own = if is_new_round { buttons(campaign, member) } else { Vec::new() };
    Some(Post::quiet(message.with_buttons(own.into_iter().chain(detail))))
}

/// The victory with the last map. The chronicle is slow to make, so they are sent to the channel's.
fn ending(tx: &CampaignTx) -> Option<Message> {
    let campaign = &tx.campaign;
    let victory = finale::posts(tx, Ending::of(campaign).victory()).into_iter().next()?;
    let (war, place) = (bold(&campaign.state.name), channel(&campaign.channel.0));
    let text = format!("🏁 {war} is over. The rest is in {place}.");
    Some(Message { text, rows: Vec::new(), ..victory })
}

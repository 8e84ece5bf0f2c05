//! Getting a character's words to those who hear them.

use super::scenes;
use super::tx::CampaignTx;
use crate::referee::campaign::speech::MAX_SPEECHES;
use crate::referee::campaign::{Campaign, layout};
use crate::referee::ids::MemberId;
use crate::referee::present::speech::{self, Heard};
use crate::report::{Message, Post};
use crate::rules::seam::{Audience, Card, Company, Refusal, Seat};
use crate::store::posts::Address;

/// Speech to a whole company makes a sound again only after so many milliseconds.
const SOUND_GAP: u64 = 10 * 60_000;

/// Counts one more speech of a seat's, unless it has had its share of this turn.
pub fn count(tx: &mut CampaignTx, seat: Seat) -> Result<(), Refusal> {
    let voice = tx.campaign.state.speech.voice(seat);
    if voice.speeches >= MAX_SPEECHES {
        return Err(Refusal::not_now(format!("You can speak {MAX_SPEECHES} times a turn.")));
    }
    voice.speeches += 1;
    Ok(())
}

/// Whether a seat's player has blocked this member.
pub fn is_blocked(campaign: &Campaign, hearer: Seat, speaker: Option<MemberId>) -> bool {
    let pair = campaign.holder(hearer).member().zip(speaker);
    pair.is_some_and(|(hearer, speaker)| campaign.state.speech.blocks(hearer, speaker))
}

/// Says something to a whole company.
pub fn to_company(tx: &mut CampaignTx, from: Seat, company: &Company, card: &Card) {
    let speaker = tx.campaign.holder(from).member();
    let others = || company.seats.iter().copied().filter(|seat| *seat != from);
    match company.heard_in {
        Some(to) if is_a_channel(&tx.campaign, to) => return tx.tell(to, card.clone()),
        Some(to) => tx.log_for(to, card.clone()),
        None => {
            log(tx, from, company.seats.iter().copied(), card);
            // A thread cannot be hidden from one of its members.
            let is_for_all = !others().any(|seat| is_blocked(&tx.campaign, seat, speaker));
            if let Some(thread) = is_for_all.then(|| scenes::thread_of(tx, company)).flatten() {
                let message = Message::card(card.clone());
                let by_dm = speech::message(&tx.campaign, from, card, Heard::In(company));
                let silent = others().filter(|seat| calls(tx, *seat, false)).count() == 0;
                let hearers = others().filter_map(|seat| tx.campaign.holder(seat).member());
                let (by_dm, hearers) = (Post { silent, ..Post::loud(by_dm) }, hearers.collect());
                return scenes::post(tx, thread, message, by_dm, hearers);
            }
        }
    }
    others().for_each(|seat| relay(tx, from, seat, card, Heard::In(company)));
}

/// Says something to one seat, which the others who are there do not hear.
pub fn to_one(tx: &mut CampaignTx, from: Seat, to: Seat, card: &Card) {
    log(tx, from, [from, to].into_iter(), card);
    relay(tx, from, to, card, Heard::Alone);
}

/// Whether an audience reads in one place, or else has each post by DM.
fn is_a_channel(campaign: &Campaign, to: Audience) -> bool {
    to == Audience::All || !layout::rooms(campaign).is_empty()
}

/// Each has their own copy, so that nobody who comes later can read it.
fn log(tx: &mut CampaignTx, from: Seat, hearers: impl Iterator<Item = Seat>, card: &Card) {
    let speaker = tx.campaign.holder(from).member();
    for seat in hearers {
        if !is_blocked(&tx.campaign, seat, speaker) {
            tx.log_for(Audience::Seat(seat), card.clone());
        }
    }
}

fn relay(tx: &mut CampaignTx, from: Seat, to: Seat, card: &Card, heard: Heard) {
    let campaign = &tx.campaign;
    let Some(member) = campaign.holder(to).member() else { return };
    if is_blocked(campaign, to, campaign.holder(from).member()) {
        return;
    }
    let message = speech::message(campaign, from, card, heard);
    if calls(tx, to, matches!(heard, Heard::Alone)) {
        tx.dm(member, message);
    } else {
        tx.post(Address::Member(member.0), message);
    }
}

/// Whether speech makes a sound for a seat now. If so, that is noted.
fn calls(tx: &mut CampaignTx, to: Seat, is_for_them: bool) -> bool {
    let (now, voice) = (tx.now, tx.campaign.state.speech.voice(to));
    let calls = is_for_them || voice.called.is_none_or(|at| now.abs_diff(at) >= SOUND_GAP);
    if calls {
        voice.called = Some(now);
    }
    calls
}

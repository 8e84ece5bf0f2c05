//! Keeping treaties on the record, telling their parties, and noticing when one is broken.

use super::speech;
use super::tx::CampaignTx;
use crate::referee::campaign::treaties::{Breach, Ended, Seals, Treaty};
use crate::referee::present::speech::report_button;
use crate::referee::present::treaties as shown;
use crate::report::Message;
use crate::rules::seam::{Audience, Card, Event, Seat, SideId};
use crate::store::posts::Address;
use crate::text::{bold, faces};

/// Puts a treaty in the state, new or changed.
pub fn keep(tx: &mut CampaignTx, treaty: &Treaty) {
    let all = &mut tx.campaign.state.treaties.all;
    match all.iter_mut().find(|old| old.id == treaty.id) {
        Some(old) => old.clone_from(treaty),
        None => all.push(treaty.clone()),
    }
    seal(tx, treaty);
}

/// Forgets an offer that has come to nothing. The log still has it.
pub fn discard(tx: &mut CampaignTx, offer: &Treaty) {
    tx.campaign.state.treaties.all.retain(|other| other.id != offer.id);
    seal(tx, offer);
}

fn seal(tx: &mut CampaignTx, treaty: &Treaty) {
    let Event { to, card } = Seals::make(&tx.campaign.state.treaties, &treaty.id);
    tx.log_for(to, card);
}

/// Gives the parties' leaders an offer or a reply. `call` is what their phones show.
pub fn relay(tx: &mut CampaignTx, treaty: &Treaty, from: Seat, card: &Card, call: &str) {
    tx.log_for(Audience::Gm, card.clone());
    tell_leaders(tx, treaty, card, Some(call), Some(from));
}

/// Tells them of an answer that makes no treaty. Without a `call` it makes no sound.
pub fn tell_parties(tx: &mut CampaignTx, offer: &Treaty, card: &Card, call: Option<&str>) {
    tx.log_for(Audience::Gm, card.clone());
    tell_leaders(tx, offer, card, call, None);
}

/// The same for the making or the end of a treaty, of which the forum or else the GM is told too.
pub fn publish(tx: &mut CampaignTx, treaty: &Treaty, card: &Card, call: Option<&str>) {
    let to = if treaty.is_proclaimed() { tx.campaign.game.forum() } else { Audience::Gm };
    tx.tell(to, card.clone());
    tell_leaders(tx, treaty, card, call, None);
}

fn tell_leaders(
    tx: &mut CampaignTx,
    treaty: &Treaty,
    card: &Card,
    call: Option<&str>,
    speaker: Option<Seat>,
) {
    let campaign = &tx.campaign;
    let is_kept = campaign.state.treaties.all.contains(treaty);
    // Whoever took the step has its receipt. Time runs out by nobody's step.
    let actor = tx.author.filter(|_| treaty.ended.is_none_or(|ended| ended.by.is_some()));
    let report = speaker.map(|from| report_button(campaign, from, card));
    let of_side = |&side| shown::leaders(campaign, side).map(move |seat| (side, seat));
    for (side, seat) in treaty.parties.iter().flat_map(of_side).collect::<Vec<_>>() {
        if speaker.is_some() && speech::is_blocked(&tx.campaign, seat, tx.author) {
            continue;
        }
        tx.log_for(Audience::Seat(seat), card.clone());
        let campaign = &tx.campaign;
        let Some(member) = campaign.holder(seat).member().filter(|it| Some(*it) != actor) else {
            continue;
        };
        let buttons = match faces::speaker_in(&card.title) {
            Some(_) => vec![shown::reply_button(campaign, treaty)],
            None if is_kept => shown::buttons(campaign, treaty, side),
            None => Vec::new(),
        };
        let (war, buttons) = (&campaign.state.name, buttons.into_iter().chain(report.clone()));
        let message = Message::card(card.clone().footer(war)).with_buttons(buttons);
        match call.map(|call| format!("{call} in {}.", bold(war))) {
            Some(text) => tx.dm(member, Message { text, ..message }),
            None => tx.post(Address::Member(member.0), message),
        }
    }
}

/// Call it after each act, with the attacks that were made in it. Those from `new_round` on were
/// made in the next round.
pub(super) fn after_act(
    tx: &mut CampaignTx,
    attacks: &[(SideId, SideId)],
    new_round: Option<usize>,
) {
    let state = &mut tx.campaign.state;
    let Some(last) = tx.entries.last().filter(|_| !state.treaties.all.is_empty()) else { return };
    let (turn, entry) = (last.turn, state.counts.entries + tx.entries.len() as u64 - 1);
    if last.checkpoint {
        state.treaties.last_close = entry;
    }
    let (before, after) = attacks.split_at(new_round.unwrap_or(attacks.len()));
    before.iter().for_each(|&(by, on)| note_force(tx, Breach { by, on, turn, entry }));
    expire(tx, turn);
    after.iter().for_each(|&(by, on)| note_force(tx, Breach { by, on, turn, entry }));
}

fn those(tx: &CampaignTx, is_meant: impl Fn(&&Treaty) -> bool) -> Vec<Treaty> {
    tx.campaign.state.treaties.all.iter().filter(is_meant).cloned().collect()
}

/// No player is told, since the referee cannot know who has seen the blow.
fn note_force(tx: &mut CampaignTx, force: Breach) {
    for mut treaty in those(tx, |treaty| treaty.is_broken_by(force)) {
        treaty.breaches.push(force);
        tx.tell(Audience::Gm, shown::breach_card(&tx.campaign, &treaty, force));
        keep(tx, &treaty);
    }
}

fn expire(tx: &mut CampaignTx, turn: u32) {
    let (round, ended) = (tx.campaign.game.round(), Ended { turn, by: None });
    for mut treaty in those(tx, |it| it.stands() && it.last_round().is_some_and(|it| it < round)) {
        treaty.ended = Some(ended);
        keep(tx, &treaty);
        let line = shown::end_line(&tx.campaign, &treaty, ended);
        publish(tx, &treaty, &shown::note(&tx.campaign, &treaty, line), None);
    }
}

/// Takes back what the rules have brought about since the close. What the leaders have agreed or
/// renounced since then stands, and is dated to the turn that is open again.
pub(super) fn undo(tx: &mut CampaignTx) {
    let (turn, round) = (tx.campaign.game.turn(), tx.campaign.game.round());
    let close = tx.campaign.state.treaties.last_close;
    for old in those(tx, |_| true) {
        let mut treaty = old.clone();
        treaty.breaches.retain(|breach| breach.entry < close);
        treaty.offered = treaty.offered.min(turn);
        if let Some(made) = &mut treaty.made {
            (made.turn, made.round) = (made.turn.min(turn), made.round.min(round));
        }
        let has_time_left = treaty.last_round().is_some_and(|last| last >= round);
        treaty.ended.take_if(|ended| ended.by.is_none() && has_time_left);
        treaty.ended.iter_mut().for_each(|ended| ended.turn = ended.turn.min(turn));
        if treaty != old {
            keep(tx, &treaty);
        }
    }
}

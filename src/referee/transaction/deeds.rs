//! Noting what a person's request does, so that `undo` or an edit can take it back.

use serde_json::Value;

use super::progress::{Fate, Source};
use super::tx::CampaignTx;
use crate::referee::campaign::Sent;
use crate::referee::campaign::recent::{
    Deed, Done, Effect, Noted, Recent, applies_quietly, listed, made_up, minus,
};
use crate::rules::seam::{Audience, DynView, Label, Seat, Viewer};
use crate::text::code;

/// For a campaign. Each seat has an equal part, so that none can use up another's.
const MAX_BYTES: usize = 400_000;
const MAX_BYTES_EACH: usize = 24_000;
/// A longer receipt is not kept. It cannot be cut, since it may have marks.
const MAX_TEXT_BYTES: usize = 400;

fn own_index(tx: &CampaignTx) -> Option<usize> {
    let member = tx.author?;
    let key = (member, tx.campaign.seat_of(member));
    tx.campaign.state.recent.iter().position(|recent| (recent.member, recent.seat) == key)
}

/// What the author has done in this turn.
pub fn own(tx: &CampaignTx) -> Option<&Recent> {
    tx.campaign.state.recent.get(own_index(tx)?)
}

pub fn own_mut(tx: &mut CampaignTx) -> Option<&mut Recent> {
    let index = own_index(tx)?;
    tx.campaign.state.recent.get_mut(index)
}

/// This request's deed. A computer has none, and nor has a request that has closed the turn.
pub fn current(tx: &mut CampaignTx) -> Option<&mut Deed> {
    let (member, Sent(request, _)) = (tx.author?, tx.request?);
    if tx.progress.closed {
        return None;
    }
    if own(tx).is_none() {
        let seat = tx.campaign.seat_of(member);
        tx.campaign.state.recent.push(Recent { member, seat, deeds: Vec::new(), forgotten: 0 });
    }
    let deeds = &mut own_mut(tx)?.deeds;
    if deeds.last().is_none_or(|deed| deed.request != request) {
        deeds.push(Deed { request, ..Deed::default() });
    }
    deeds.last_mut()
}

pub fn note_step(tx: &mut CampaignTx, text: String, effect: Effect) {
    let line = match tx.progress.source {
        Source::Line(line) => Some(line),
        Source::Edit => None,
        Source::Undo => return,
    };
    if let Some(deed) = current(tx) {
        deed.steps.push(Done { line, text, effect });
    }
}

/// Notes the order that has just been logged. All that is noted comes from its giver's view.
pub(super) fn note_order(
    tx: &mut CampaignTx,
    (seat, before): (Seat, &dyn DynView),
    order: Value,
    label: &Label,
    receipt: &str,
) {
    tx.progress.note(Fate::Order);
    if tx.request.is_none() || tx.progress.closed || tx.progress.source == Source::Undo {
        return;
    }
    let text = match receipt.len() {
        ..=MAX_TEXT_BYTES => receipt.to_owned(),
        _ => format!("see {}.", code("/history")),
    };
    // What it really rolled, or told to others, may be a secret.
    let is_quiet = || applies_quietly(made_up(before).as_mut(), seat, &order);
    if label.window.is_some() || last_act_was_told_to(tx, seat) || !is_quiet() {
        return note_step(tx, text, Effect::Final);
    }
    let (before, after) = (listed(before), listed(tx.campaign.view(Viewer::Seat(seat)).as_ref()));
    let mut noted = Noted { order, added: minus(&after, &before), removed: minus(&before, &after) };
    // An order that is given a second time takes its own place.
    let is_same = |first: &&Noted| first.order == noted.order;
    if !noted.is_listed()
        && let Some(recent) = own(tx)
        && let Some(first) = recent.steps().filter_map(Done::noted).rfind(is_same)
        && minus(&first.added, &after).is_empty()
    {
        (noted.added, noted.removed) = (first.added.clone(), first.added.clone());
    }
    let text = if noted.added.is_empty() { text } else { String::new() };
    note_step(tx, text, Effect::Noted(noted));
}

fn last_act_was_told_to(tx: &CampaignTx, seat: Seat) -> bool {
    let reaches = |to: Audience| match to {
        Audience::All => true,
        Audience::Seat(told) => told == seat,
        Audience::Room(room) => {
            tx.campaign.rooms_of(seat, &tx.campaign.game.rooms()).contains(&room)
        }
        Audience::Gm | Audience::Chronicle => false,
    };
    tx.entries.last().is_some_and(|entry| entry.events.iter().any(|event| reaches(event.to)))
}

/// Notes a command that has gone on the record without giving an order.
pub fn note_command(tx: &mut CampaignTx) {
    if tx.progress.fate == Fate::Failed && !tx.entries.is_empty() {
        tx.progress.note(Fate::Other);
        note_step(tx, String::new(), Effect::Command);
    }
}

/// A Ready that has been taken back, or said again, is nothing to undo any more.
pub fn forget_ready(tx: &mut CampaignTx) {
    tx.progress.note(Fate::Other);
    for deed in own_mut(tx).into_iter().flat_map(|recent| &mut recent.deeds) {
        deed.steps.retain(|step| step.effect != Effect::Ready);
    }
}

/// Nothing is taken back across a close.
pub(super) fn forget_all(tx: &mut CampaignTx) {
    tx.campaign.state.recent.clear();
    tx.progress.closed = true;
}

/// Keeps the author's deeds within their part, and drops those of people who have left their seats.
pub(super) fn trim(tx: &mut CampaignTx) {
    let (mut all, campaign) = (std::mem::take(&mut tx.campaign.state.recent), &tx.campaign);
    all.retain(|recent| match recent.seat {
        Some(seat) => campaign.holder(seat).member() == Some(recent.member),
        None => campaign.is_gm(recent.member),
    });
    let room = MAX_BYTES_EACH.min(MAX_BYTES / campaign.seats().count().max(1));
    tx.campaign.state.recent = all;
    own_mut(tx).into_iter().for_each(|recent| recent.trim(room));
}

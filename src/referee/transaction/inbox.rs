//! Keeping the GM's inbox up to date.

use super::news::News;
use super::tx::CampaignTx;
use super::{answers, cues};
use crate::referee::campaign::inbox::{Item, Kind, LAPSE_ROUNDS, Shown};
use crate::referee::campaign::{Campaign, Status, hearers};
use crate::referee::ids::{MemberId, stamp};
use crate::referee::present::inbox::{self as shown, Waiting};
use crate::report::{Live, Message, Post};
use crate::rules::seam::{Audience, Card, Manner, Refusal, Tone};
use crate::store::posts::Address;
use crate::text::bold;

const LIST: &str = "inbox";
/// The list makes no sound this soon after its last.
const CALL_GAP: u64 = 10 * 60_000;
/// The same for a new item, while an earlier one still waits. A fight cannot wait so long.
const BUSY_CALL_GAP: u64 = 60 * 60_000;

/// Tells the answers that waited for this close, and lets old deeds lapse. The answers' changes are
/// only tried here: they are acts of their own, and [`sync`] makes them once the close is done.
pub(super) fn at_close(tx: &mut CampaignTx) {
    let inbox = &mut tx.campaign.state.inbox;
    inbox.sent.clear();
    inbox.told.clear();
    let queued: Vec<Item> = inbox.items.extract_if(.., |item| item.queued().is_some()).collect();
    let mut changed = None;
    for mut item in queued {
        let changes = item.queued().unwrap_or_default().to_vec();
        if !changes.is_empty() {
            let mut game = changed.as_ref().unwrap_or(&tx.campaign.game).copy();
            if let Err(refusal) = answers::rehearse(game.as_mut(), &changes) {
                let sender = hearers::sender_name(&tx.campaign, &item);
                let what =
                    format!("Your answer to {sender} was not told, and is back in your inbox.");
                warn(tx, &what, &refusal);
                item.draft.iter_mut().for_each(|draft| draft.queued = None);
                item.round = tx.campaign.game.round();
                tx.campaign.state.inbox.items.push(item);
                continue;
            }
            changed = Some(game);
            tx.campaign.state.inbox.due.push(changes);
        }
        answers::tell(tx, &item);
        tx.campaign.state.inbox.told.push(item);
    }
    let round = tx.campaign.game.round();
    let is_old = |item: &mut Item| {
        item.kind == Kind::Deed && round >= item.round.saturating_add(LAPSE_ROUNDS)
    };
    for item in tx.campaign.state.inbox.items.extract_if(.., is_old).collect::<Vec<_>>() {
        answers::notify(tx, &item, "⌛ Your deed has lapsed with no answer", None);
    }
}

fn warn(tx: &mut CampaignTx, what: &str, refusal: &Refusal) {
    let card = Card::new("⚠️ A change could not be made").line(what).line(refusal.to_string());
    let manner = Manner { alerts: true, ..Manner::default() };
    tx.tell_so(Audience::Gm, card.tone(Tone::Warning), manner);
}

/// Queues again the answers that the undone close has told.
pub(super) fn undo(tx: &mut CampaignTx) {
    let inbox = &mut tx.campaign.state.inbox;
    inbox.items.splice(..0, inbox.told.drain(..));
    inbox.cues.clear();
}

pub(super) fn sync(tx: &mut CampaignTx) -> Result<(), Refusal> {
    // A change may bring on another close.
    while !tx.campaign.state.inbox.due.is_empty() && tx.campaign.state.status.is_in_play() {
        for changes in std::mem::take(&mut tx.campaign.state.inbox.due) {
            match answers::rehearse(tx.campaign.game.copy().as_mut(), &changes) {
                Ok(acts) => answers::edit(tx, acts)?,
                Err(refusal) => {
                    warn(tx, "An answer was told, and none of its changes made.", &refusal)
                }
            }
        }
        tx.settle()?;
    }
    cues::forget_old(tx);
    let mut inbox = std::mem::take(&mut tx.campaign.state.inbox);
    let campaign = &tx.campaign;
    inbox.items.retain(|item| still_stands(campaign, item));
    inbox.without_cues.retain(|gm| campaign.is_gm(*gm));
    if campaign.state.status == Status::Ended {
        inbox.cues.clear();
        inbox.told.clear();
        let drafts = inbox.items.iter_mut().filter_map(|item| item.draft.as_mut());
        drafts.for_each(|draft| draft.queued = None);
    }
    tx.campaign.state.inbox = inbox;
    Ok(())
}

/// A deed goes with its player or with the war, and anything goes with one who is forgotten.
fn still_stands(campaign: &Campaign, item: &Item) -> bool {
    match item.kind {
        Kind::Deed if campaign.state.status == Status::Ended => false,
        Kind::Deed => item.queued().is_some() || campaign.seat_of(item.member) == item.seat,
        Kind::Question | Kind::Report(_) => campaign.member(item.member).is_some(),
    }
}

/// The next version of each GM's list, if it has changed for her.
pub(super) fn posts(tx: &mut CampaignTx, news: &News) -> Vec<(Address, Post)> {
    let mut lists = tx.campaign.state.inbox.shown.clone();
    let (campaign, mut posts) = (&tx.campaign, Vec::new());
    for (gone, _) in lists.extract_if(.., |gm, _| !campaign.is_gm(*gm)) {
        let live = Live { is_last: true, ..Live::named(LIST) };
        posts.push((Address::Member(gone.0), Post::version(Message::default(), live)));
    }
    let state = &campaign.state;
    let has_any = !state.inbox.items.is_empty() || !state.inbox.cues.is_empty();
    // Offers and applicants send word of their own, so they only change a list that is there.
    let may_have_more =
        !state.applicants.is_empty() || news.heard(&[Audience::Gm]).next().is_some();
    for &gm in &state.gms {
        let was = lists.get(&gm);
        if (has_any || was.is_some_and(|was| !was.is_empty || may_have_more))
            && let Some((now, post)) = version(tx, gm, was)
        {
            lists.insert(gm, now);
            posts.push((Address::Member(gm.0), post));
        }
    }
    tx.campaign.state.inbox.shown = lists;
    posts
}

fn version(tx: &CampaignTx, gm: MemberId, was: Option<&Shown>) -> Option<(Shown, Post)> {
    let campaign = &tx.campaign;
    let (all, cues) = (shown::waiting(campaign, gm), shown::cues(campaign, gm));
    let items = || {
        all.iter().filter_map(|one| if let Waiting::Item(item) = one { Some(*item) } else { None })
    };
    if was.is_none() && items().next().is_none() && cues.is_empty() {
        return None;
    }
    let list = shown::list(campaign, gm, &all);
    let stamp = stamp(&serde_json::to_string(&list).unwrap_or_default());
    if was.is_some_and(|was| was.stamp == stamp) {
        return None;
    }
    let war = bold(&campaign.state.name);
    let new_item = items().find(|item| item.is_new && item.member != gm);
    let news = new_item.map(|item| format!("📥 A {} waits for you in {war}.", item.kind.noun()));
    let new_cue = cues.iter().find(|cue| cue.is_new);
    let news = news.or(new_cue.map(|cue| format!("{} · {war}", cue.title)));
    let is_busy = new_cue.is_none() && items().any(|item| !item.is_new && item.queued().is_none());
    let gap = if is_busy { BUSY_CALL_GAP } else { CALL_GAP };
    let called = was.and_then(|was| was.called);
    let call = news.filter(|_| called.is_none_or(|at| tx.now.abs_diff(at) >= gap));
    let numbers = shown::numbers(campaign, gm, &all);
    let last_number =
        numbers.iter().max().map(|it| was.map_or(*it, |was| was.last_number.max(*it)));
    let now = Shown {
        numbers: all.iter().map(Waiting::key).zip(numbers).collect(),
        last_number: last_number.unwrap_or(0),
        stamp,
        is_empty: all.is_empty() && cues.is_empty(),
        called: if call.is_some() { Some(tx.now) } else { called },
    };
    // An edit makes no sound, so the list then moves down to a new message.
    let (silent, is_new) = (call.is_none(), call.is_some() || was.is_none());
    let live = Live { is_new, tail: list.cards, ..Live::named(LIST) };
    let message = Message { rows: list.rows, ..Message::text(call.unwrap_or_default()) };
    Some((now, Post { message, silent, live: Some(live), envelope: None }))
}

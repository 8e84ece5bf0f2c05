//! The next versions of the live messages at one address.
//!
//! A version is sent only if it adds news, or if what its readers are shown has changed. So that a
//! message was edited tells them nothing that the message itself does not.

use std::collections::BTreeMap;

use super::news::{self, News};
use super::tx::CampaignTx;
use crate::ledger::digest;
use crate::report::{Live, Message, Post};
use crate::rules::seam::{Audience, Telling};
use crate::store::posts::Address;

/// What one address is to be sent.
#[derive(Default)]
pub(super) struct Versions<'a> {
    /// Of the messages that this transaction's news ends.
    pub ending: Vec<Post>,
    /// The events that go into no live message.
    pub other: Vec<&'a Telling>,
    pub running: Vec<Post>,
    /// Of those that only lose their tail.
    pub closing: Vec<Post>,
}

/// `tails` has the messages that should be live there, each with all that follows its news. One
/// with no buttons ends, unless an open window names it.
pub(super) fn versions<'a>(
    tx: &mut CampaignTx,
    news: &'a News,
    (address, hears): (Address, &'a [Audience]),
    mut tails: Vec<(String, Message)>,
) -> Versions<'a> {
    let (prefix, mut out) = (format!("{address}|"), Versions::default());
    let shown = &mut tx.campaign.state.live;
    let here = shown
        .range(prefix.clone()..)
        .map_while(|(key, stamp)| Some((key.strip_prefix(&prefix)?.to_owned(), stamp.clone())));
    let was: BTreeMap<String, String> = here.collect();
    let mut told = Vec::new();
    for telling in news.heard(hears) {
        match &telling.manner.post {
            Some(name) if was.contains_key(name) || news.is_running(name) => told.push(name),
            _ => out.other.push(telling),
        }
    }
    for name in told.into_iter().chain(was.keys()) {
        if tails.iter().all(|(known, _)| known != name) {
            tails.push((name.clone(), Message::default()));
        }
    }
    for (name, tail) in tails {
        let is_last = tail.rows.is_empty() && !news.is_running(&name);
        let (stamp, key) = (stamp(&tail), format!("{prefix}{name}"));
        let (lead, cards) = news::in_post(news.heard(hears), &name);
        let has_news = lead.is_some()
            || !cards.is_empty()
            || !tail.text.is_empty()
            || !tail.attachments.is_empty();
        if is_last {
            shown.remove(&key);
        } else if has_news
            || was
                .get(&name)
                .is_none_or(|old| *old != stamp && !(old.is_empty() && tail.is_blank()))
        {
            shown.insert(key, stamp);
        } else {
            continue;
        }
        let live = Live {
            is_new: was.get(&name).is_none_or(|stamp| stamp.is_empty() && (has_news || !is_last)),
            is_last,
            lead,
            tail: tail.cards,
            name,
            card: None,
        };
        let post = Post::version(Message { cards, ..tail }, live);
        match (is_last, has_news) {
            (false, _) => out.running.push(post),
            (true, true) => out.ending.push(post),
            (true, false) => out.closing.push(post),
        }
    }
    out
}

/// Has the live messages at an address go on in new ones, when they next have something to show.
pub(super) fn start_anew(tx: &mut CampaignTx, address: Address) {
    let (prefix, all) = (format!("{address}|"), tx.campaign.state.live.iter_mut());
    all.filter(|(key, _)| key.starts_with(&prefix)).for_each(|(_, stamp)| stamp.clear());
}

fn stamp(tail: &Message) -> String {
    digest(&serde_json::to_string(&(&tail.cards, &tail.rows)).unwrap_or_default())[..12].to_owned()
}

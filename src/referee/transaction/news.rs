//! What a transaction has to tell, and whom its windows have begun to wait for.

use std::collections::{BTreeMap, BTreeSet};

use super::pings;
use super::tx::CampaignTx;
use crate::ledger::Act;
use crate::referee::campaign::Campaign;
use crate::referee::present::cards;
use crate::report::run_on;
use crate::rules::seam::{Actor, Audience, Card, Event, Part, Seat, Telling, Window};
use crate::store::Millis;

/// An open window.
pub(super) struct Open {
    pub window: Window,
    pub deadline: Millis,
    pub is_new: bool,
    /// The name of its live post.
    pub post: Option<String>,
}

impl Open {
    /// A line with its deadline, and what silence does.
    pub fn line(&self, campaign: &Campaign) -> String {
        format!(
            "{} {}",
            cards::deadline(campaign, &self.window, self.deadline),
            self.window.silence
        )
    }
}

/// What all the posts of one transaction are made from.
#[derive(Default)]
pub(super) struct News {
    pub events: Vec<Telling>,
    /// The turn of the latest event for each audience that is kept behind a button.
    pub details: BTreeMap<Audience, u32>,
    /// The short ones first.
    pub open: Vec<Open>,
    /// The seats that a window has begun to wait for, each with its index in `open`.
    pub called: BTreeMap<Seat, usize>,
    /// What the actor who is being answered has brought about, which goes in their reply.
    pub for_reply: Vec<Telling>,
    /// A short window has begun to wait for that actor.
    pub asks_actor: bool,
}

impl News {
    pub fn gather(tx: &mut CampaignTx) -> Self {
        let (mut news, mut answered) = (Self::default(), tx.reply_to.map(Actor::audience));
        let turns: Vec<u32> = tx.entries.iter().map(|entry| entry.turn).collect();
        for (index, entry) in std::mem::take(&mut tx.entries).into_iter().enumerate() {
            let opens_turn =
                entry.turn != *turns.get(index + 1).unwrap_or(&tx.campaign.game.turn());
            // The close of a turn is told on the new turn's card, even to the seat that brought it on.
            if (entry.checkpoint || opens_turn) && matches!(entry.act, Act::Close { .. }) {
                answered = None;
            }
            // In practice the receipt stands next to the public post, and would be read twice.
            let is_in_receipt = tx.campaign.is_practice()
                && !entry.checkpoint
                && entry.events.iter().any(|event| Some(event.to) == answered);
            for (nth, Event { to, card }) in entry.events.into_iter().enumerate() {
                let manner = tx.manners.remove(&(index, nth)).unwrap_or_default();
                let telling = Telling { to, card, manner };
                if telling.manner.part == Part::Unposted {
                    continue;
                }
                if telling.manner.part == Part::Detail {
                    news.details.insert(to, entry.turn);
                } else if Some(to) != answered {
                    let is_repeat =
                        is_in_receipt && to == Audience::All && telling.manner.post.is_some();
                    news.events.extend((!is_repeat).then_some(telling));
                } else {
                    // A live post must not miss a round, and a reply to it needs no sound.
                    let mut copy = telling.clone();
                    copy.manner.alerts = false;
                    news.events.extend(copy.manner.post.is_some().then_some(copy));
                    news.for_reply.push(telling);
                }
            }
        }
        news.call(tx, answered);
        news
    }

    /// Notes whom each window has begun to wait for, and pings those whom no DM reaches.
    fn call(&mut self, tx: &mut CampaignTx, answered: Option<Audience>) {
        let mut out_of_reach = Vec::new();
        for window in tx.campaign.windows().into_iter().map(|(it, _)| it).collect::<Vec<_>>() {
            let Some(clock) = tx.campaign.clock_mut(&window) else { continue };
            let notified = std::mem::replace(&mut clock.notified, window.waits_for.clone());
            clock.pinged.retain(|seat| notified.contains(seat));
            let (is_new, deadline) = (tx.opened.contains(&clock.window), clock.deadline);
            let mut unreached = Vec::new();
            for &seat in window.waits_for.iter().filter(|seat| !notified.contains(seat)) {
                if !window.is_turn() && answered == Some(Audience::Seat(seat)) {
                    self.asks_actor = true;
                } else if tx.campaign.card_holder(seat).is_some() {
                    self.called.entry(seat).or_insert(self.open.len());
                } else if tx.campaign.holder(seat).member().is_some() {
                    unreached.push(seat);
                }
            }
            if !unreached.is_empty() {
                out_of_reach.push((window.clone(), unreached));
            }
            let post = tx.campaign.game.post_of(&window);
            self.open.push(Open { window, deadline, is_new, post });
        }
        pings::ping(tx, out_of_reach);
    }

    pub fn turn(&self) -> Option<&Open> {
        self.open.last().filter(|open| open.window.is_turn())
    }

    /// Whether an open window names a live post.
    pub fn is_running(&self, post: &str) -> bool {
        self.open.iter().any(|open| open.post.as_deref() == Some(post))
    }

    /// By DM, one reader may be in two audiences that are told the same. They hear it once, as it was
    /// told to their seat.
    pub fn heard<'a>(&'a self, by: &'a [Audience]) -> impl Iterator<Item = &'a Telling> {
        let all = || self.events.iter().filter(move |telling| by.contains(&telling.to));
        let is_own = |telling: &&Telling| matches!(telling.to, Audience::Seat(_));
        let own: Vec<&Telling> =
            if by.len() > 1 { all().filter(is_own).collect() } else { Vec::new() };
        all().filter(move |telling| {
            is_own(telling) || own.iter().all(|copy| copy.card != telling.card)
        })
    }
}

/// The cards of events that go into no live message. Those of what began and ended in one
/// transaction stand together, as they would have in its post.
pub(super) fn as_cards<'a>(events: impl IntoIterator<Item = &'a Telling>) -> Vec<Card> {
    let events: Vec<&Telling> = events.into_iter().collect();
    let (mut cards, mut done) = (Vec::new(), BTreeSet::new());
    for telling in &events {
        match &telling.manner.post {
            None => cards.push(telling.card.clone()),
            Some(post) if done.insert(post) => {
                let (lead, lines) = in_post(events.iter().copied(), post);
                cards.extend(run_on(lead.into_iter().chain(lines)));
            }
            Some(_) => {}
        }
    }
    cards
}

/// The latest lead of a live post among these events, and the cards that they add to it.
pub(super) fn in_post<'a>(
    events: impl Iterator<Item = &'a Telling>,
    post: &str,
) -> (Option<Card>, Vec<Card>) {
    let (mut lead, mut added) = (None, Vec::new());
    for telling in events.filter(|telling| telling.manner.post.as_deref() == Some(post)) {
        if telling.manner.part == Part::Lead {
            lead = Some(telling.card.clone());
        } else {
            added.push(telling.card.clone());
        }
    }
    (lead, added)
}

//! The buttons of a player's card: orders, links, pages and Ready.

use crate::referee::campaign::Campaign;
use crate::referee::commands::orders;
use crate::referee::present::panel::{Panel, turn_stamp};
use crate::referee::protocol::Reply;
use crate::referee::request::guards::{need_in_play, need_not_ended};
use crate::referee::request::{Caller, confirm};
use crate::referee::transaction::{CampaignTx, Ending};
use crate::rules::seam::{Actor, Choice, DynView, Link, MenuEntry, MenuId, Refusal};

pub fn order(tx: &mut CampaignTx, caller: &Caller, stamp: &str) -> Result<Reply, Refusal> {
    let campaign = &tx.campaign;
    need_not_ended(campaign)?;
    let Some((panel, entry)) = search(campaign, caller, |panel| panel.find_order(stamp))? else {
        return too_late(campaign, caller);
    };
    let (actor, view) = (panel.actor(), panel.into_view());
    match entry {
        MenuEntry::Order(choice) => give(tx, caller, actor, view.as_ref(), choice),
        MenuEntry::Link(link) => {
            tx.ending = Ending::Discard;
            open(campaign, actor, &link)
        }
    }
}

/// Gives a button's order, or asks first if it is grave.
pub fn give(
    tx: &mut CampaignTx,
    caller: &Caller,
    actor: Actor,
    view: &dyn DynView,
    choice: Choice,
) -> Result<Reply, Refusal> {
    let with_odds = |warning| format!("{warning}\n\nThe order: {}", view.receipt(&choice.order));
    let warning = view.warning(&choice.order).map(with_odds);
    let ask = |warning| confirm::ask(&tx.campaign, caller, &choice.label.text, warning);
    if let Some(question) = warning.and_then(ask) {
        tx.ending = Ending::Discard;
        return Ok(question);
    }
    (tx.reply_to, tx.reply_menu) = (Some(actor), view.menu_after(&choice.order));
    Ok(Reply::text(tx.give(actor, view, choice)?).replacing())
}

pub fn link(campaign: &Campaign, caller: &Caller, stamp: &str) -> Result<Reply, Refusal> {
    need_not_ended(campaign)?;
    match search(campaign, caller, |panel| panel.find_link(stamp))? {
        Some((panel, link)) => open(campaign, panel.actor(), &link),
        None => too_late(campaign, caller),
    }
}

pub fn page(
    campaign: &Campaign,
    caller: &Caller,
    key: &str,
    page: usize,
) -> Result<Reply, Refusal> {
    match search(campaign, caller, |panel| panel.page(key, page))? {
        Some((_, message)) => Ok(Reply::from(message).replacing()),
        None => too_late(campaign, caller),
    }
}

pub fn ready(tx: &mut CampaignTx, caller: &Caller, stamp: &str) -> Result<Reply, Refusal> {
    need_in_play(&tx.campaign)?;
    if stamp == turn_stamp(&tx.campaign) {
        orders::ready_now(tx, caller)
    } else {
        too_late(&tx.campaign, caller)
    }
}

/// Looks in each panel that a button may have come from: the caller's own, and then the GM's.
fn search<'a, T>(
    campaign: &'a Campaign,
    caller: &Caller,
    find: impl Fn(&Panel) -> Option<T>,
) -> Result<Option<(Panel<'a>, T)>, Refusal> {
    let (own, menu) = (caller.actor(campaign)?, &caller.scope.menu);
    let as_gm = (own != Actor::Gm && caller.sees_all(campaign)).then_some(Actor::Gm);
    let look_in = |panel: Panel<'a>| find(&panel).map(|found| (panel, found));
    Ok([own].into_iter().chain(as_gm).find_map(|actor| {
        let found = look_in(Panel::new(campaign, actor, menu));
        if found.is_none() && *menu == MenuId::TOP {
            look_in(Panel::in_format_1(campaign, actor))
        } else {
            found
        }
    }))
}

pub fn open(campaign: &Campaign, actor: Actor, link: &Link<Choice>) -> Result<Reply, Refusal> {
    let mut reply = Reply::text(format!("✅ {}", link.heading)).replacing();
    Panel::new(campaign, actor, &link.to).add_to(&mut reply.message);
    Ok(reply)
}

/// Refuses an old button, and offers the present ones.
fn too_late(campaign: &Campaign, caller: &Caller) -> Result<Reply, Refusal> {
    let why = "It is too late for that button: its time is up, or things have changed. \
               Here is what you can do now.";
    let mut reply = Reply::from(Refusal::not_now(why)).replacing();
    Panel::new(campaign, caller.actor(campaign)?, &MenuId::TOP).add_to(&mut reply.message);
    Ok(reply)
}

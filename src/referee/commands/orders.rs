//! Orders by command, `/orders` and `/ready`.

use super::gm::{blind, views};
use super::shared_verbs::{self, WORDS};
use super::speech;
use crate::ledger::Act;
use crate::referee::campaign::recent::Effect;
use crate::referee::campaign::{Campaign, Status};
use crate::referee::present::panel::Panel;
use crate::referee::present::{cards, inbox};
use crate::referee::protocol::Reply;
use crate::referee::request::guards::{self, need_in_play, need_in_time, need_not_ended};
use crate::referee::request::{Caller, ParsedRequest};
use crate::referee::transaction::progress::Fate;
use crate::referee::transaction::{CampaignTx, Ending, attendance, deeds};
use crate::report::Message;
use crate::rules::seam::{Actor, Card, Choice, DynView, Game, Kind, MenuId, Refusal, Seat};
use crate::text::{either, names};

/// In one message, or taken back by one command.
pub const MAX_ORDERS_AT_ONCE: usize = 60;
/// Stands for every order that can be taken back.
pub const ALL: &str = "all";

/// Gives a shared verb, or one of the rule set's own, to the rule set.
pub fn give(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let (campaign, caller, verb) = (&tx.campaign, &request.caller, request.verb);
    let info = campaign.game.info();
    if request.rules.is_some_and(|rules| rules.name != info.name) {
        let instead = either(shared_verbs::player_orders(info));
        return Err(Refusal::unreadable(format!(
            "This campaign plays {}. Use {instead}.",
            info.name
        )));
    }
    need_not_ended(campaign)?;
    let (by, mut command) = (caller.actor(campaign)?, request.for_rules());
    if shared_verbs::takes_words(verb) {
        tx.words = command.get(WORDS.name).map(str::to_owned);
        command.options.retain(|(name, _)| name != WORDS.name);
    }
    if request.rules.is_none() {
        shared_verbs::check(campaign, &command)?;
    }
    // A button names what its form is about as `#3`.
    let is_id = |value: &str| {
        value.len() < 8 && value.strip_prefix('#').is_some_and(|id| id.parse::<u32>().is_ok())
    };
    let given = verb.params.iter().filter_map(|param| Some((param, command.get(param.name)?)));
    if verb.form
        && command.file.is_none()
        && given.clone().all(|(param, value)| param.kind == Kind::Name && is_id(value))
    {
        let fixed: Vec<_> = given.map(|(param, id)| (param.name, id.to_owned())).collect();
        return Ok(request.form(campaign.id, &fixed, &[]));
    }
    need_in_time(campaign, caller)?;
    if by == Actor::Gm && !tx.author_sees_all() {
        let read = |game: &dyn Game| {
            let view = game.view_at(by.viewer(), &MenuId::TOP);
            view.read(&command).map(|choice| (view, choice))
        };
        return blind::attempt(tx, request, read, |tx, (view, choice)| {
            if guards::need_own_window(&tx.campaign, caller, &choice).is_ok() {
                tx.give(by, view.as_ref(), choice)?;
            }
            Ok(())
        });
    }
    let view = campaign.view(by.viewer());
    let choice = view.read(&command)?;
    guards::need_own_window(campaign, caller, &choice)?;
    if caller.sent_form() {
        tx.reply_menu = view.menu_after(&choice.order);
    }
    tx.reply_to = Some(by);
    Ok(Reply::text(tx.give(by, view.as_ref(), choice)?))
}

pub fn show(campaign: &Campaign, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let Actor::Seat(seat) = request.caller.actor(campaign)? else {
        return views::orders(campaign, request);
    };
    let panel = Panel::new(campaign, Actor::Seat(seat), &request.caller.scope.menu);
    let mut message = Message::card(given(campaign, seat, panel.view()));
    panel.add_to(&mut message);
    inbox::add_take_back(&mut message, campaign, seat);
    Ok(Reply::from(message).replacing())
}

/// Answers `orders` as DM text. The one card comes down to it, so that no second one has buttons.
pub fn bring_card(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let (campaign, actor) = (&tx.campaign, request.caller.actor(&tx.campaign)?);
    match actor {
        Actor::Seat(seat)
            if campaign.state.status.is_in_play() && campaign.card_holder(seat).is_some() =>
        {
            let card = given(campaign, seat, campaign.view(actor.viewer()).as_ref());
            (tx.reply_to, tx.brings_card) = (Some(actor), true);
            Ok(Message::card(card).into())
        }
        _ => {
            tx.ending = Ending::Discard;
            show(campaign, request)
        }
    }
}

fn given(campaign: &Campaign, seat: Seat, view: &dyn DynView) -> Card {
    let mut lines = cards::given_orders(view);
    lines.extend(speech::waiting_words(campaign, seat));
    let letters = campaign.state.letters.iter().filter(|letter| letter.from == seat);
    lines.extend(letters.map(|letter| format!("• A letter to {}", campaign.title_of(letter.to))));
    if lines.is_empty() {
        let awaited = campaign.turn_window().filter(|(window, _)| window.waits_for.contains(&seat));
        lines.push(format!("None yet. {}", awaited.map_or("", |(window, _)| window.silence)));
    }
    Card::new("Your orders").lines(lines).lines(inbox::own_lines(campaign, seat))
}

pub fn cancel(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    need_not_ended(&tx.campaign)?;
    need_in_time(&tx.campaign, &request.caller)?;
    let by = request.caller.actor(&tx.campaign)?;
    tx.reply_to = Some(by);
    Ok(Reply::text(take_back(tx, by, request.command.need("cancel")?)?))
}

/// Takes back the order that is named, or all of them, and returns the receipts.
pub fn take_back(tx: &mut CampaignTx, by: Actor, which: &str) -> Result<String, Refusal> {
    if names::same(which, ALL)
        && let Some(receipt) = taken_back_by_edit(tx)
    {
        return Ok(receipt);
    }
    let mut receipts = Vec::new();
    // One at a time, since each was made for the state as it stood.
    while receipts.len() < MAX_ORDERS_AT_ONCE && (receipts.is_empty() || !tx.is_full()) {
        let view = tx.campaign.view(by.viewer());
        let open = view.given().into_iter().filter_map(|given| Some((given.text, given.cancel?)));
        let mut open: Vec<(String, Choice)> = open.collect();
        let all = names::same(which, ALL);
        if open.is_empty() || (!all && !receipts.is_empty()) {
            break;
        }
        let index = if all {
            0
        } else {
            names::position("order", which, open.iter().map(|(text, _)| text))?
        };
        receipts.push(tx.give(by, view.as_ref(), open.swap_remove(index).1)?);
    }
    if receipts.is_empty() {
        Err(Refusal::not_now("You have no order that can be taken back."))
    } else {
        Ok(receipts.join("\n"))
    }
}

/// Someone who edits an order into `cancel` or `undo` means that order, which the edit has taken back.
pub fn taken_back_by_edit(tx: &mut CampaignTx) -> Option<String> {
    (tx.progress.withdrew == Some(true)).then(|| {
        tx.progress.note(Fate::Order);
        String::new()
    })
}

pub fn ready(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    need_in_play(&tx.campaign)?;
    ready_now(tx, &request.caller)
}

/// Marks the caller ready, by command or by button.
pub fn ready_now(tx: &mut CampaignTx, caller: &Caller) -> Result<Reply, Refusal> {
    let seat = caller.seat(&tx.campaign)?;
    need_in_time(&tx.campaign, caller)?;
    tx.reply_to = Some(Actor::Seat(seat));
    Ok(Reply::text(mark_ready(tx, seat)?).replacing())
}

/// Marks a seat ready, and returns the receipt.
pub fn mark_ready(tx: &mut CampaignTx, seat: Seat) -> Result<String, Refusal> {
    need_in_play(&tx.campaign)?;
    let title = tx.campaign.game.title();
    let window = match tx.campaign.turn_window() {
        Some((window, _)) if window.waits_for.contains(&seat) => window,
        Some(_) => return Err(Refusal::not_now(format!("{title} does not wait for you."))),
        None => {
            return Err(Refusal::not_now(format!(
                "{title} is being resolved. Wait for the next turn to open."
            )));
        }
    };
    attendance::note_activity(tx, seat);
    deeds::forget_ready(tx);
    deeds::note_step(tx, "Ready.".to_owned(), Effect::Ready);
    if let Some(clock) = tx.campaign.clock_mut(&window).filter(|clock| !clock.ready.contains(&seat))
    {
        clock.ready.push(seat);
        tx.act(Act::Ready { seat })?;
    }
    tx.settle()?;
    let is_paused = tx.campaign.state.status == Status::Paused;
    Ok(match tx.campaign.clock_mut(&window) {
        Some(_) if is_paused => {
            format!("✅ You are ready. {title} closes only once the GM has ended the pause.")
        }
        Some(_) => {
            format!(
                "✅ You are ready. {title} closes as soon as everyone is; until then you can \
                 change your orders."
            )
        }
        None if window.waits_for.len() == 1 => "✅ Your turn is over.".to_owned(),
        None => format!("✅ Everyone is ready. {title} has closed."),
    })
}

pub fn unready(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let seat = request.caller.seat(&tx.campaign)?;
    need_in_time(&tx.campaign, &request.caller)?;
    tx.reply_to = Some(Actor::Seat(seat));
    Ok(Reply::text(mark_unready(tx, seat)?).replacing())
}

/// Takes a seat's Ready back, and returns the receipt.
pub fn mark_unready(tx: &mut CampaignTx, seat: Seat) -> Result<String, Refusal> {
    need_in_play(&tx.campaign)?;
    let title = tx.campaign.game.title();
    let turn = tx.campaign.turn_window().filter(|(_, clock)| clock.ready.contains(&seat));
    let why = || Refusal::not_now(format!("You have not said that you are ready in {title}."));
    let window = turn.ok_or_else(why)?.0;
    if let Some(clock) = tx.campaign.clock_mut(&window) {
        clock.ready.retain(|ready| *ready != seat);
    }
    tx.note_latest(Actor::Seat(seat));
    deeds::forget_ready(tx);
    Ok(format!("✅ You are no longer ready. {title} waits for you until its deadline."))
}

//! `/gm answer`. Whatever is written is kept as a draft on its item until it has been told.

use super::{changes, inbox, whisper};
use crate::ledger::Act;
use crate::referee::campaign::inbox::{
    Change, Draft, Hearers, Item, Kind, MAX_QUEUED, MAX_ROLLS, key_of,
};
use crate::referee::campaign::{Campaign, hearers};
use crate::referee::commands::row::Query;
use crate::referee::commands::{deeds, roll};
use crate::referee::ids::{MemberId, reference};
use crate::referee::present::buttons::Action;
use crate::referee::present::inbox::{Waiting, waiting};
use crate::referee::present::past::gm_act;
use crate::referee::protocol::Reply;
use crate::referee::request::ParsedRequest;
use crate::referee::request::guards::need_in_play;
use crate::referee::transaction::{CampaignTx, answers};
use crate::report::{Message, Weight};
use crate::rules::seam::{Audience, Card, Refusal, Tone};
use crate::text::{bold, code, list, names, plain, typed};

/// As a button's `roll:`, it asks for the dice in a form.
const ASK: &str = "#";
const MAX_NAMED: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
enum When {
    Now,
    Close,
}

pub fn times(_: &Query) -> Vec<String> {
    vec!["now".to_owned(), "close".to_owned()]
}

pub fn audiences(query: &Query) -> Vec<String> {
    let (campaign, request) = (query.campaign, query.request);
    let all = inbox::gm_of(campaign, &request.caller)
        .and_then(|gm| Ok(hearers::for_answer(campaign, gm, &meant(campaign, gm, request)?)));
    all.into_iter().flatten().map(|(name, _)| name).collect()
}

/// The item that a command names, or else the only one that has no answer.
fn meant(campaign: &Campaign, gm: MemberId, request: &ParsedRequest) -> Result<Item, Refusal> {
    if let Some(typed) = request.command.get("item") {
        return inbox::find_item(campaign, gm, typed);
    }
    let mut open = waiting(campaign, gm).into_iter().filter_map(|one| match one {
        Waiting::Item(item) if item.queued().is_none() => Some(item),
        _ => None,
    });
    match (open.next(), open.next()) {
        (Some(only), None) => Ok(only.clone()),
        (None, _) => Err(Refusal::not_now("No deed or question waits for your answer.")),
        _ => Err(Refusal::not_now(format!(
            "Several wait. Add {} with a number from {}.",
            code("item:"),
            code("/gm inbox")
        ))),
    }
}

pub fn answer(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let (campaign, command) = (&tx.campaign, &request.command);
    let gm = inbox::gm_of(campaign, &request.caller)?;
    let give_back = |refusal| match command.get("text") {
        Some(text) => Ok(deeds::giving_back(refusal, text)),
        None => Err(refusal),
    };
    let mut item = match meant(campaign, gm, request) {
        Ok(item) => item,
        Err(_) if command.options.is_empty() => return inbox::show(campaign, request),
        Err(refusal) => return give_back(refusal),
    };
    let is_bare = command.options.iter().all(|(name, _)| name == "item");
    if is_bare || command.get("roll") == Some(ASK) {
        return Ok(form(campaign, request, gm, &item, !is_bare));
    }
    let mut reply = match carry_out(tx, request, gm, &mut item) {
        Ok(Some(reply)) => reply,
        Ok(None) => inbox::item_message(&tx.campaign, gm, &item).into(),
        // A form's text is gone once it is sent, so it is kept with its item.
        Err(refusal) if request.caller.sent_form() => {
            let text = format!("⚠️ {refusal}\nNothing was sent, and what you wrote is kept.");
            Message { text, ..inbox::item_message(&tx.campaign, gm, &item) }.into()
        }
        Err(refusal) => return give_back(refusal),
    };
    tx.campaign.state.inbox.put_back(item);
    reply.replaces = true;
    Ok(reply)
}

fn form(
    campaign: &Campaign,
    request: &ParsedRequest,
    gm: MemberId,
    item: &Item,
    only_roll: bool,
) -> Reply {
    let mut defaults = Vec::new();
    if let Some(draft) = &item.draft {
        let to =
            hearers::for_answer(campaign, gm, item).into_iter().find(|(_, to)| *to == draft.to);
        defaults.extend(draft.text.clone().map(|text| ("text", text)));
        defaults.extend(draft.changes.clone().map(|changes| ("changes", changes)));
        defaults.extend(to.map(|(name, _)| ("to", name)));
        defaults.extend(draft.queued.is_some().then(|| ("when", "close".to_owned())));
    }
    let mut reply = request.form(campaign.id, &[("item", format!("#{}", item.key))], &defaults);
    if let Some(form) = &mut reply.form {
        let what = if only_roll { "Roll for" } else { "Answer" };
        form.title = format!("{what} {}", hearers::sender_name(campaign, item));
        form.boxes.retain(|one| match one.name.as_str() {
            name if only_roll => name == "roll",
            name if matches!(item.kind, Kind::Report(_)) => name == "text",
            name => name != "changes" || campaign.sees_all(gm),
        });
        form.boxes.iter_mut().filter(|_| only_roll).for_each(|one| one.value = None);
    }
    reply
}

/// An item's draft for this GM to write in. It then waits for no close until it is sent again.
pub fn draft_of(item: &mut Item, by: MemberId) -> &mut Draft {
    let blank = Draft { by, text: None, changes: None, to: Hearers::Sender, queued: None };
    let draft = item.draft.get_or_insert(blank);
    (draft.by, draft.queued) = (by, None);
    draft
}

/// Brings the draft up to date, rolls, and sends it if that is asked. `None` leaves it a draft.
fn carry_out(
    tx: &mut CampaignTx,
    request: &ParsedRequest,
    gm: MemberId,
    item: &mut Item,
) -> Result<Option<Reply>, Refusal> {
    let (campaign, command) = (&tx.campaign, &request.command);
    let (text, is_form) = (command.get("text"), request.caller.sent_form());
    let all = hearers::for_answer(campaign, gm, item);
    let draft = draft_of(item, gm);
    draft.text = text.map(typed).or(draft.text.take());
    // A box that has been emptied is not sent, and the form for a roll has no such box.
    let is_cleared = is_form && text.is_some();
    draft.changes =
        command.get("changes").map(typed).or(draft.changes.take().filter(|_| !is_cleared));
    match command.get("to") {
        Some(typed) => draft.to = read_audience(campaign, all, typed)?,
        None if is_cleared => draft.to = Hearers::Sender,
        None => {}
    }
    let (to, written) = (draft.to.clone(), draft.changes.clone());
    let when = match command.get("when") {
        Some(typed) => Some(read_time(typed)?).filter(|_| text.is_some() || !is_form),
        None => text.map(|_| When::Now),
    };
    let changes = match written.filter(|_| when.is_some() || command.get("changes").is_some()) {
        Some(written) => read_changes(campaign, gm, &written)?,
        None => Vec::new(),
    };
    if when == Some(When::Close) {
        need_room_at_close(campaign, item)?;
    }
    let has_words = item.draft.as_ref().is_some_and(|draft| draft.text.is_some());
    if when.is_some() && !has_words && item.rolls.is_empty() && command.get("roll").is_none() {
        return Err(Refusal::Missing("text".to_owned()));
    }
    // Nothing may be refused after this, or a GM could see a roll and drop it.
    if let Some(dice) = command.get("roll") {
        roll_for(tx, item, dice)?;
    }
    let Some(when) = when else { return Ok(None) };
    let is_confirmed = matches!(request.caller.action(), Some(Action::Confirmed(_)));
    if let Some(question) = wall_warning(&tx.campaign, item, &to, when).filter(|_| !is_confirmed) {
        return Ok(Some(question));
    }
    send(tx, gm, item, when, changes).map(Some)
}

fn read_audience(
    campaign: &Campaign,
    mut all: Vec<(String, Hearers)>,
    typed: &str,
) -> Result<Hearers, Refusal> {
    let word = match names::fold(typed).as_str() {
        "player" | "them" => "the player",
        "here" | "place" | "scene" | "with them" => "those with them",
        "side" => "their side",
        "all" | "public" => "everyone",
        _ => typed,
    };
    let is_picked = |(name, _): &(String, Hearers)| reference(typed) == Some(key_of(name) as usize);
    if let Some(index) = all.iter().position(is_picked) {
        return Ok(all.swap_remove(index).1);
    }
    whisper::find(campaign, word, all)
}

fn read_time(typed: &str) -> Result<When, Refusal> {
    let times = [("now", When::Now), ("at the close", When::Close), ("later", When::Close)];
    names::find("time", typed, times).map_err(|_| Refusal::value("when", typed, "now, or close"))
}

fn read_changes(campaign: &Campaign, gm: MemberId, written: &str) -> Result<Vec<Change>, Refusal> {
    need_in_play(campaign)?;
    if !campaign.sees_all(gm) {
        return Err(Refusal::not_yours(format!(
            "You have a seat, and whether a change can be made may be a secret. \
             Leave it out of the answer, and use {}.",
            code("/gm edit")
        )));
    }
    changes::read(campaign.game.as_ref(), &plain(written))
}

fn need_room_at_close(campaign: &Campaign, item: &Item) -> Result<(), Refusal> {
    need_in_play(campaign)?;
    let others = campaign.state.inbox.items.iter().filter(|other| other.key != item.key);
    if others.filter(|other| other.queued().is_some()).count() < MAX_QUEUED {
        return Ok(());
    }
    Err(Refusal::not_now(format!(
        "At most {MAX_QUEUED} answers can wait for a close. Send it now."
    )))
}

fn roll_for(tx: &mut CampaignTx, item: &mut Item, dice: &str) -> Result<(), Refusal> {
    need_in_play(&tx.campaign)?;
    if matches!(item.kind, Kind::Report(_)) {
        return Err(Refusal::not_now("A report takes no roll."));
    } else if item.rolls.len() >= MAX_ROLLS {
        return Err(Refusal::not_now(format!("One answer can have {MAX_ROLLS} rolls.")));
    }
    let line = answers::roll(tx, |chance| roll::answer(dice, chance))?;
    let sender = hearers::sender_name(&tx.campaign, item);
    tx.log_for(Audience::Gm, Card::note(format!("For {sender}'s {}: {line}", item.kind.noun())));
    item.rolls.push(line);
    Ok(())
}

/// Even a typed command is asked, since its GM may not have seen whom it would reach.
fn wall_warning(campaign: &Campaign, item: &Item, to: &Hearers, when: When) -> Option<Reply> {
    let across = hearers::across_the_wall(campaign, item.seat?, to);
    let more = across.len().checked_sub(MAX_NAMED).filter(|more| *more > 0);
    let named = across.iter().take(MAX_NAMED).map(|seat| campaign.title_of(*seat));
    let line = format!(
        "It crosses the wall: {} would hear your answer to {}. Nothing has been sent.",
        list(named.chain(more.map(|more| format!("{more} more")))),
        bold(hearers::sender_name(campaign, item))
    );
    let when = if when == When::Now { "now" } else { "close" };
    let send = Action::run(format!("gm answer item:#{} when:{when}", item.key));
    let buttons = [
        Action::Confirmed(Box::new(send)).button(campaign.id, "Yes: send it", Weight::Danger),
        Waiting::Item(item).button(campaign, "No, go back"),
    ];
    let card = Card::new("Are you sure?").line(line).tone(Tone::Warning);
    (!across.is_empty()).then(|| Message::card(card).with_buttons(buttons).into())
}

fn send(
    tx: &mut CampaignTx,
    gm: MemberId,
    item: &mut Item,
    when: When,
    changes: Vec<Change>,
) -> Result<Reply, Refusal> {
    let (sender, noun) = (hearers::sender_name(&tx.campaign, item), item.kind.noun());
    let whom = match &draft_of(item, gm).to {
        Hearers::Sender => sender,
        to => format!("{sender}, and to {}", hearers::name(&tx.campaign, to)),
    };
    let mut lines = item.rolls.clone();
    if when == When::Close {
        tx.record(Act::Gm { what: format!("The GM answered a {noun}, for the close.") });
        draft_of(item, gm).queued = Some(changes);
        tx.campaign.state.inbox.put_back(item.clone());
        lines.insert(0, format!("✅ At the close it is told to {whom}."));
    } else {
        let acts = answers::rehearse(tx.campaign.game.copy().as_mut(), &changes)?;
        tx.campaign.state.inbox.take(item.key);
        tx.record(Act::Gm { what: format!("The GM answered a {noun}.") });
        answers::tell(tx, item);
        lines.extend(acts.iter().filter_map(gm_act));
        answers::edit(tx, acts)?;
        lines.insert(0, format!("✅ Told to {whom}."));
    }
    Ok(inbox::done(&tx.campaign, gm, lines.join("\n")))
}

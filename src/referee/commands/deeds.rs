//! What players send to the GM: `/act`, `/ask`, and reports of speech.

use super::row::Query;
pub use crate::referee::campaign::inbox::Kind;
use crate::referee::campaign::inbox::{Item, LAPSE_ROUNDS, MAX_ITEMS, key_of};
use crate::referee::campaign::{Campaign, hearers};
use crate::referee::ids::{MemberId, reference};
use crate::referee::present::buttons::Action;
use crate::referee::present::inbox::{own_items, own_name};
use crate::referee::present::voice;
use crate::referee::protocol::Reply;
use crate::referee::request::guards::{need_in_play, need_not_ended};
use crate::referee::request::{Caller, ParsedRequest};
use crate::referee::transaction::{CampaignTx, attendance};
use crate::report::chronicle::DEED;
use crate::report::{Button, Message, Weight};
use crate::rules::seam::{Audience, Card, Refusal, Seat};
use crate::text::{capital, code, list, names, plain, prose, shorten, small, typed};

/// Of one person's deeds and questions, and again of their reports.
const MAX_WAITING: usize = 5;
/// Of one person in a turn, with those that they took back.
const MAX_SENT: u32 = 20;
/// Of all who have no seat.
const MAX_FROM_OUTSIDE: usize = 50;
/// In all that waits. Each seat has an equal part, so that none can use up another's.
const MAX_CHARS: usize = 1_200_000;
const GIST_CHARS: usize = 60;

pub fn act(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    send(tx, request, Kind::Deed, "What does your character do?")
}

pub fn ask(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    send(tx, request, Kind::Question, "Ask the GM")
}

fn send(
    tx: &mut CampaignTx,
    request: &ParsedRequest,
    kind: Kind,
    title: &str,
) -> Result<Reply, Refusal> {
    if let Some(text) = request.command.get("text") {
        return file(tx, &request.caller, kind, text);
    }
    need_open(&tx.campaign, tx.author, kind)?;
    let mut reply = request.form(tx.campaign.id, &[], &[]);
    if let Some(form) = &mut reply.form {
        title.clone_into(&mut form.title);
        form.boxes.retain(|one| one.name == "text");
        form.boxes.iter_mut().for_each(|one| one.required = true);
    }
    Ok(reply)
}

/// Whether there is a GM who could be let read what this member sends.
pub fn has_reader(campaign: &Campaign, member: Option<MemberId>) -> bool {
    let seat = member.and_then(|member| campaign.seat_of(member));
    let could_read = |gm: &MemberId| {
        campaign.sees_all(*gm) || seat.is_none_or(|seat| hearers::may_share(campaign, seat, *gm))
    };
    !campaign.is_practice() && campaign.state.gms.iter().any(could_read)
}

/// Refuses before anything is written, where it can.
fn need_open(campaign: &Campaign, member: Option<MemberId>, kind: Kind) -> Result<(), Refusal> {
    match kind {
        Kind::Deed => need_in_play(campaign)?,
        Kind::Question => need_not_ended(campaign)?,
        Kind::Report(_) => {}
    }
    let is_report = |kind| matches!(kind, Kind::Report(_));
    let inbox = &campaign.state.inbox;
    let own = own_items(campaign, member).filter(|item| is_report(item.kind) == is_report(kind));
    let from_outside = || inbox.items.iter().filter(|item| item.seat.is_none()).count();
    let has_seat = member.is_some_and(|member| campaign.seat_of(member).is_some());
    let why = if campaign.is_practice() || campaign.state.gms.is_empty() {
        "This game has no GM, so nobody would read it.".to_owned()
    } else if !has_reader(campaign, member) {
        "The GM plays across the wall from you, and so may not read it.".to_owned()
    } else if own.count() >= MAX_WAITING {
        format!(
            "You have {MAX_WAITING} waiting for the GM already. \
             Wait for an answer, or take one back with {}.",
            code("/ask cancel:")
        )
    } else if member.and_then(|member| inbox.sent.get(&member)) >= Some(&MAX_SENT) {
        format!("You can send the GM {MAX_SENT} things in a turn.")
    } else if inbox.items.len() >= MAX_ITEMS || !has_seat && from_outside() >= MAX_FROM_OUTSIDE {
        "The GM's inbox is full. Try again later.".to_owned()
    } else {
        return Ok(());
    };
    Err(Refusal::not_now(why))
}

/// A refusal that gives back what was written, since a form's text is gone once it is sent.
pub fn giving_back(refusal: Refusal, text: &str) -> Reply {
    let mut reply = Reply::from(refusal);
    reply.message.cards.push(Card::new("What you wrote").line(text));
    reply
}

/// Sends the GM a deed or a question.
pub fn file(
    tx: &mut CampaignTx,
    caller: &Caller,
    kind: Kind,
    text: &str,
) -> Result<Reply, Refusal> {
    let campaign = &tx.campaign;
    let seat = tx.author.and_then(|member| campaign.seat_of(member));
    if kind == Kind::Deed && seat.is_none() {
        return Err(Refusal::not_yours("A deed is for a player with a seat."));
    }
    let may_send = need_open(campaign, tx.author, kind);
    if let Err(refusal) = may_send.and_then(|()| need_room(campaign, tx.author, text)) {
        return Ok(giving_back(refusal, text));
    }
    let member = tx.campaign.enrol(caller.person);
    tx.author = Some(member);
    let gist =
        shorten(&plain(&prose(text)).split_whitespace().collect::<Vec<_>>().join(" "), GIST_CHARS);
    let item = Item { gist: typed(&gist), ..new_item(tx, member, kind, typed(text)) };
    let card = match seat.filter(|_| kind == Kind::Deed) {
        Some(seat) => {
            attendance::note_activity(tx, seat);
            let footer = format!("{}{DEED}", item.place);
            voice::of_seat(&tx.campaign, seat, &item.text)
                .footer(capital(footer.trim_start_matches(", ")))
        }
        None => {
            let name = hearers::sender_name(&tx.campaign, &item);
            Card::new(format!("❓ {name} asks the GM")).line(prose(&item.text))
        }
    };
    tx.log_for(seat.map_or(Audience::Gm, Audience::Seat), card.clone());
    let mut reply = add(tx, item);
    reply.message.cards.push(card);
    Ok(reply)
}

fn need_room(campaign: &Campaign, member: Option<MemberId>, text: &str) -> Result<(), Refusal> {
    let own = own_items(campaign, member).filter(|item| !matches!(item.kind, Kind::Report(_)));
    let waiting: Vec<String> = own.map(|item| plain(&item.text)).collect();
    if waiting.iter().any(|sent| sent == text) {
        return Err(Refusal::not_now("You have sent that already, and it waits for the GM."));
    }
    let allowed = MAX_CHARS / campaign.seats().count().max(1);
    if waiting.concat().chars().count() + text.chars().count() > allowed {
        return Err(Refusal::not_now(format!(
            "In a war of this size you can have {allowed} characters waiting for the GM. \
             Shorten this, or wait for an answer."
        )));
    }
    Ok(())
}

/// Reports someone's speech. `words` are as the log has them. A report is never logged, since the
/// chronicle would tell who made it.
pub fn report(
    tx: &mut CampaignTx,
    reporter: MemberId,
    speaker: Seat,
    words: &str,
) -> Result<Reply, Refusal> {
    let kind = Kind::Report(speaker);
    if own_items(&tx.campaign, Some(reporter)).any(|it| it.kind == kind && it.text == words) {
        return Err(Refusal::not_now("You have reported that already, and it waits for the GM."));
    }
    need_open(&tx.campaign, Some(reporter), kind)?;
    let item = new_item(tx, reporter, kind, words.to_owned());
    Ok(add(tx, item))
}

fn new_item(tx: &CampaignTx, member: MemberId, kind: Kind, text: String) -> Item {
    let (campaign, inbox) = (&tx.campaign, &tx.campaign.state.inbox);
    let mut key = key_of(&format!("{:?} {text}", tx.request));
    while inbox.items.iter().chain(&inbox.told).any(|item| item.key == key) {
        key += 1;
    }
    let seat = campaign.seat_of(member);
    let place = seat.filter(|_| kind == Kind::Deed).map(|seat| hearers::alone(campaign, seat));
    Item {
        key,
        kind,
        member,
        seat,
        text,
        gist: String::new(),
        place: place.as_ref().map(hearers::footer).unwrap_or_default(),
        round: campaign.game.round(),
        shared_with: Vec::new(),
        rolls: Vec::new(),
        draft: None,
        is_new: true,
    }
}

fn add(tx: &mut CampaignTx, item: Item) -> Reply {
    let reply = receipt(&tx.campaign, &item).into();
    let inbox = &mut tx.campaign.state.inbox;
    *inbox.sent.entry(item.member).or_default() += 1;
    inbox.items.push(item);
    reply
}

/// The GMs with a seat who could read an item, if its sender let them.
fn unasked(campaign: &Campaign, item: &Item) -> Vec<MemberId> {
    let could_read = |gm: &MemberId| {
        !hearers::may_read(campaign, *gm, item)
            && item.seat.is_some_and(|seat| hearers::may_share(campaign, seat, *gm))
    };
    campaign.state.gms.iter().copied().filter(could_read).collect()
}

/// Says who reads an item and what comes next, or asks whether a GM who plays may read it.
fn receipt(campaign: &Campaign, item: &Item) -> Message {
    let name = |gm: &MemberId| match campaign.seat_of(*gm) {
        Some(seat) => format!("{} (who plays {})", campaign.name_of(*gm), campaign.title_of(seat)),
        None => campaign.name_of(*gm),
    };
    let button = |option: &str, label: &str, weight| -> Button {
        Action::run(format!("ask {option}:#{}", item.key)).button(campaign.id, label, weight)
    };
    let (noun, back) = (item.kind.noun(), button("cancel", "Take it back", Weight::Quiet));
    let readers = campaign.state.gms.iter().filter(|gm| hearers::may_read(campaign, **gm, item));
    let readers = list(readers.map(name));
    if readers.is_empty() {
        let gms = list(unasked(campaign, item).iter().map(name));
        let text = format!(
            "✋ Your {noun} is kept, and nobody has read it. Your GM has a seat: {gms}. \
             Send it only if that player may know all that it says."
        );
        return Message::text(text)
            .with_buttons([button("share", "Send it anyway", Weight::Go), back]);
    }
    let has_dms = campaign.member(item.member).is_some_and(|member| member.takes_dms());
    let how = match (has_dms, item.seat, item.kind) {
        (true, ..) => "You will be notified of the answer.".to_owned(),
        (false, Some(_), Kind::Deed | Kind::Question) => {
            format!("You take no DMs, so look for the answer in {}.", code("/history"))
        }
        (false, ..) => format!("To get a private answer, turn on DMs with {}.", code("/dms")),
    };
    let more = match item.kind {
        Kind::Deed => format!(
            "It changes nothing by itself, and no turn waits for it. With no answer it lapses \
             after {LAPSE_ROUNDS} rounds. The chronicle will show it."
        ),
        Kind::Question => "The chronicle will show it.".to_owned(),
        Kind::Report(_) => "The speaker is not told, unless they are a GM.".to_owned(),
    };
    let text = format!("✅ Your {noun} has gone to the GM, {readers}. {how}\n{}", small(more));
    Message::text(text).with_buttons([back])
}

/// The caller's own item that an option names.
fn own(tx: &CampaignTx, request: &ParsedRequest, option: &str) -> Result<Item, Refusal> {
    let (campaign, typed) = (&tx.campaign, request.command.need(option)?);
    let own: Vec<&Item> = own_items(campaign, tx.author).collect();
    let called = |item: &&Item| own_name(campaign, item);
    let index = match reference(typed) {
        Some(key) => own.iter().position(|item| item.key as usize == key),
        None if own.is_empty() => None,
        None => match own.iter().rposition(|item| plain(&called(item)) == typed) {
            None => Some(names::position("deed or question", typed, own.iter().map(called))?),
            exact => exact,
        },
    };
    let why = "That does not wait for the GM: it has been answered, taken back or has lapsed.";
    index.map(|index| own[index].clone()).ok_or_else(|| Refusal::not_now(why))
}

pub fn own_names(query: &Query) -> Vec<String> {
    let own = own_items(query.campaign, query.request.caller.member(query.campaign));
    own.map(|item| own_name(query.campaign, item)).collect()
}

pub fn cancel(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let item = own(tx, request, "cancel")?;
    if !item.rolls.is_empty() || item.queued().is_some() {
        return Err(Refusal::not_now("It is too late: the GM has begun to answer it."));
    }
    tx.campaign.state.inbox.take(item.key);
    let line = format!("Taken back. {}", own_name(&tx.campaign, &item));
    if let (Kind::Deed, Some(seat)) = (item.kind, item.seat) {
        tx.log_for(Audience::Seat(seat), Card::note(format!("↩️ {line}")));
    }
    Ok(Reply::text(format!("✅ {line}")).replacing())
}

/// Lets the GMs who have a seat read an item.
pub fn share(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let mut item = own(tx, request, "share")?;
    need_a_reader(&tx.campaign, &item)?;
    let mut gms = unasked(&tx.campaign, &item);
    gms.retain(|gm| !item.shared_with.contains(gm));
    item.is_new = !gms.is_empty();
    item.shared_with.extend(gms);
    // Another GM's unfinished answer would hide it from them.
    item.draft.take_if(|draft| item.is_new && draft.queued.is_none());
    let reply = Reply::from(receipt(&tx.campaign, &item)).replacing();
    tx.campaign.state.inbox.put_back(item);
    Ok(reply)
}

fn need_a_reader(campaign: &Campaign, item: &Item) -> Result<(), Refusal> {
    if has_reader(campaign, Some(item.member)) {
        return Ok(());
    }
    Err(Refusal::not_now("There is no GM now who may read it."))
}

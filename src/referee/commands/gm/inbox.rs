//! `/gm inbox`: the list, and each item with its buttons.

use super::applicants;
use crate::ledger::Act;
use crate::referee::campaign::inbox::{Hearers, Item, Kind, MAX_ROLLS, key_of};
use crate::referee::campaign::{Campaign, hearers};
use crate::referee::commands::row::Query;
use crate::referee::ids::{MemberId, reference};
use crate::referee::present::buttons::{Action, buttons_where};
use crate::referee::present::inbox::{self as shown, Waiting, inbox_button};
use crate::referee::present::panel::{opens_form, order_stamp};
use crate::referee::present::{paging, voice};
use crate::referee::protocol::Reply;
use crate::referee::request::{Caller, ParsedRequest};
use crate::referee::transaction::{CampaignTx, answers};
use crate::report::{BUTTONS_IN_A_ROW, ITEMS_IN_A_MENU, MAX_ROWS, Message, Row, Weight};
use crate::rules::seam::{Card, Choice, Petition, Refusal, Tone};
use crate::text::{bold, count, names, plain, prose, words};

pub fn gm_of(campaign: &Campaign, caller: &Caller) -> Result<MemberId, Refusal> {
    caller.member(campaign).ok_or_else(|| Refusal::not_yours("Only the GM can do that."))
}

/// In a DM a button may be on the live list, which no answer may take the place of.
fn beside_the_list(caller: &Caller, message: Message) -> Reply {
    Reply { replaces: caller.channel().is_some() || !caller.pressed(), ..message.into() }
}

pub fn show(campaign: &Campaign, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let gm = gm_of(campaign, &request.caller)?;
    let message = match request.command.get("item") {
        None => shown::list(campaign, gm, &shown::waiting(campaign, gm)),
        Some(typed) => opened(campaign, gm, &find(campaign, gm, typed)?),
    };
    Ok(beside_the_list(&request.caller, message))
}

/// Finds what waits by a button's key, its number in the list, its line there, or its sender.
pub fn find<'a>(campaign: &'a Campaign, gm: MemberId, typed: &str) -> Result<Waiting<'a>, Refusal> {
    let mut all = shown::waiting(campaign, gm);
    let index = if let Some(key) = reference(typed) {
        let why = "That waits no more: it has been answered, taken back or has lapsed.";
        all.iter().position(|one| one.key() as usize == key).ok_or_else(|| Refusal::not_now(why))?
    } else if all.is_empty() {
        return Err(Refusal::not_now("Nothing waits for your answer."));
    } else if let Ok(number) = typed.parse::<u32>() {
        let why =
            || Refusal::not_now(format!("Nothing in your inbox has the number {number} now."));
        shown::numbers(campaign, gm, &all).iter().position(|it| *it == number).ok_or_else(why)?
    } else if let Some(index) = all.iter().position(|one| plain(&one.summary(campaign)) == typed) {
        index
    } else {
        let senders = all.iter().enumerate().flat_map(|(index, one)| {
            let player = one.member(campaign).map(|member| campaign.name_of(member));
            [one.sender(campaign)].into_iter().chain(player).map(move |name| (name, index))
        });
        let lines = all.iter().map(|one| one.summary(campaign));
        names::find("item", typed, senders).or_else(|_| names::position("item", typed, lines))?
    };
    Ok(all.swap_remove(index))
}

/// The same, for what is answered in words.
pub fn find_item(campaign: &Campaign, gm: MemberId, typed: &str) -> Result<Item, Refusal> {
    match find(campaign, gm, typed)? {
        Waiting::Item(item) => Ok(item.clone()),
        Waiting::Offer(_) | Waiting::Applicant(_) => {
            Err(Refusal::not_now("That has buttons of its own. Open it from your inbox."))
        }
    }
}

pub fn item_names(query: &Query) -> Vec<String> {
    let (campaign, gm) = (query.campaign, query.request.caller.member(query.campaign));
    let all = gm.into_iter().flat_map(|gm| shown::waiting(campaign, gm));
    all.map(|one| one.summary(campaign)).collect()
}

fn opened(campaign: &Campaign, gm: MemberId, one: &Waiting) -> Message {
    match one {
        Waiting::Item(item) => item_message(campaign, gm, item),
        Waiting::Offer(offer) => offer_message(campaign, offer),
        Waiting::Applicant(applicant) => Message::card(applicants::card(campaign, applicant))
            .with_buttons(applicants::buttons(campaign, applicant)),
    }
}

fn offer_message(campaign: &Campaign, offer: &Petition<Choice>) -> Message {
    let answers = offer.answers.iter().map(|answer| {
        (Action::Order(order_stamp(campaign, answer)), &answer.label.text, Weight::Main)
    });
    let forms = offer
        .forms
        .iter()
        .map(|(label, command)| (opens_form(campaign, command), label, Weight::Quiet));
    let buttons = answers
        .chain(forms)
        .map(|(action, label, weight)| action.button(campaign.id, label, weight));
    let card = Card::new(format!("🤝 {}", offer.title)).lines(offer.lines.clone());
    Message::card(card.footer(campaign.describe(offer.from)))
        .with_buttons(buttons.take(MAX_ROWS * BUTTONS_IN_A_ROW))
}

/// An item, the answer so far, and all that can be done with it.
pub fn item_message(campaign: &Campaign, gm: MemberId, item: &Item) -> Message {
    let mut message = Message::cards([item_card(campaign, gm, item), answer_card(campaign, item)]);
    message.cards.retain(|card| !card.lines.is_empty());
    let (key, is_on) = (item.key, campaign.state.status.is_in_play());
    let is_story = is_on && !matches!(item.kind, Kind::Report(_));
    let is_written =
        !item.rolls.is_empty() || item.draft.as_ref().is_some_and(|draft| draft.text.is_some());
    let answer = |more: &str| format!("gm answer item:#{key}{more}");
    let change = match campaign.sees_all(gm) {
        true => format!("gm edit piece:? item:#{key}"),
        false => "gm edit".to_owned(),
    };
    let reported = words::keys(&item.text).next().filter(|_| matches!(item.kind, Kind::Report(_)));
    let remove = format!("gm remove what:#{}", reported.unwrap_or_default());
    let write = buttons_where(
        campaign.id,
        &[
            (true, &answer(""), "Answer…", Weight::Main),
            (is_story && item.rolls.len() < MAX_ROLLS, &answer(" roll:#"), "Roll…", Weight::Quiet),
            (is_story, &change, "Change a piece…", Weight::Quiet),
            (reported.is_some(), &remove, "Remove the words", Weight::Danger),
            (true, &format!("gm inbox dismiss:#{key}"), "Dismiss", Weight::Danger),
        ],
    );
    let may_queue = is_written && is_story && item.queued().is_none();
    let send = buttons_where(
        campaign.id,
        &[
            (is_written, &answer(" when:now"), "Send now", Weight::Go),
            (may_queue, &answer(" when:close"), "Send at the close", Weight::Go),
        ],
    );
    message = message.with_buttons(write);
    message.rows.extend(audience_menu(campaign, gm, item));
    message.with_buttons(send.into_iter().chain([inbox_button(campaign, "Inbox")]))
}

/// The usual audiences and the rooms. The form takes any other by its name.
fn audience_menu(campaign: &Campaign, gm: MemberId, item: &Item) -> Option<Row> {
    let usual = hearers::usual(campaign, item).len();
    let all = hearers::for_answer(campaign, gm, item).into_iter().enumerate();
    let listed = all.filter(|(index, (_, to))| *index < usual || matches!(to, Hearers::These(_)));
    let pick = |(_, (name, to)): (usize, (String, Hearers))| {
        let across = item.seat.map(|seat| hearers::across_the_wall(campaign, seat, &to));
        let detail = across.filter(|all| !all.is_empty()).map(|_| "⚠️ Crosses the wall".to_owned());
        let action = Action::run(format!("gm answer item:#{} to:#{}", item.key, key_of(&name)));
        action.item(campaign.id, name, detail)
    };
    (usual > 1).then(|| {
        paging::drop_down("Who hears the answer", listed.take(ITEMS_IN_A_MENU).map(pick).collect())
    })
}

fn item_card(campaign: &Campaign, gm: MemberId, item: &Item) -> Card {
    let (sender, player) = (hearers::sender_name(campaign, item), campaign.name_of(item.member));
    match (item.kind, item.seat) {
        (Kind::Deed, Some(seat)) => {
            let has_place = campaign.sees_all(gm) && !item.place.is_empty();
            let place = if has_place { format!(" · {}", item.place) } else { String::new() };
            voice::of_seat(campaign, seat, &item.text).footer(format!("{player}'s deed{place}"))
        }
        (Kind::Report(speaker), _) => {
            Card::new(format!("🚩 {sender} reports {}", campaign.describe(speaker)))
                .line(prose(&item.text))
                .tone(Tone::Warning)
        }
        _ => Card::new(format!("❓ {sender} asks")).line(prose(&item.text)),
    }
}

/// It has no lines if there is nothing to say of the answer yet.
fn answer_card(campaign: &Campaign, item: &Item) -> Card {
    let title =
        if item.queued().is_some() { "⏳ Told at the close" } else { "✏️ Not sent yet" };
    let draft = item.draft.as_ref();
    let changes = draft.and_then(|draft| draft.changes.as_ref());
    let by_dm_only =
        matches!(item.kind, Kind::Report(_)) || campaign.seat_of(item.member).is_none();
    let is_unreached =
        by_dm_only && !campaign.member(item.member).is_some_and(|member| member.takes_dms());
    Card::new(title)
        .lines(draft.and_then(|draft| draft.text.as_ref()).map(prose))
        .lines(item.rolls.iter().map(bold))
        .lines(changes.map(|changes| format!("{} {changes}", bold("Changes:"))))
        .lines(draft.map(|draft| format!("{} {}", bold("To:"), hearers::name(campaign, &draft.to))))
        .lines(is_unreached.then(|| "⚠️ They take no DMs, so a private answer is lost.".to_owned()))
}

/// What follows an item that is done with: a word on it, and the way to the next.
pub fn done(campaign: &Campaign, gm: MemberId, text: String) -> Reply {
    let mut all = shown::waiting(campaign, gm);
    all.retain(|one| !matches!(one, Waiting::Item(item) if item.queued().is_some()));
    let card = Card::note(match all.len() {
        0 => "Nothing else waits for your answer.".to_owned(),
        left => format!("Your inbox still has {}.", count(left, "item")),
    });
    let next = all.first().map(|next| next.button(campaign, "Open the next"));
    Reply::from(Message { text, ..Message::card(card) }.with_buttons(next)).replacing()
}

pub fn dismiss(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let gm = gm_of(&tx.campaign, &request.caller)?;
    let item = find_item(&tx.campaign, gm, request.command.need("dismiss")?)?;
    tx.campaign.state.inbox.take(item.key);
    let noun = item.kind.noun();
    tx.record(Act::Gm { what: format!("The GM dismissed a {noun}.") });
    answers::notify(tx, &item, &format!("📭 The GM has closed your {noun} with no answer"), None);
    let sender = hearers::sender_name(&tx.campaign, &item);
    Ok(done(&tx.campaign, gm, format!("✅ Dismissed, and {sender} has been told.")))
}

pub fn switch_cues(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let gm = gm_of(&tx.campaign, &request.caller)?;
    let without = &mut tx.campaign.state.inbox.without_cues;
    Ok(Reply::text(if request.command.flag("narrate")? == Some(true) {
        without.remove(&gm);
        "✅ Your inbox lists each fight and meeting as it starts, unless you have a seat."
    } else {
        without.insert(gm);
        "✅ You are no longer told of fights and meetings."
    }))
}

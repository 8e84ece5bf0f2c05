//! Speaking in character: `/say`, `/words`, and `/story`, which leads to them.

use super::deeds::{self, giving_back};
use super::row::Query;
use crate::ledger::Act;
use crate::referee::campaign::recent::{Done, listed, minus};
use crate::referee::campaign::speech::MAX_SPEECH_CHARS;
use crate::referee::campaign::{Campaign, company};
use crate::referee::present::buttons::{Action, buttons_where};
use crate::referee::present::{inbox, speech as shown, treaties, voice};
use crate::referee::protocol::Reply;
use crate::referee::request::ParsedRequest;
use crate::referee::request::guards::{need_in_play, need_in_time};
use crate::referee::transaction::{CampaignTx, Ending, poses, speech};
use crate::report::{Message, Weight};
use crate::rules::seam::{Card, Company, Letters, Refusal, Seat, Tone, Viewer, Witnesses};
use crate::text::names::{self, NameError};
use crate::text::{bold, capital, code, either, prose, shorten, typed};

/// The same DM is sent again only after so many milliseconds.
const DOUBLE_TAP: u64 = 10_000;

enum Hearers {
    All(Company),
    /// With the company that they share.
    One(Seat, Company),
}

pub fn say(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let (campaign, command) = (&tx.campaign, &request.command);
    need_in_play(campaign)?;
    let seat = request.caller.seat(campaign)?;
    let hearers = find_hearers(campaign, seat, command.get("to"));
    let Some(text) = command.get("text") else {
        let to = match hearers? {
            Some(Hearers::All(company)) => shown::reference(&company),
            Some(Hearers::One(other, _)) => format!("#{}", other.0),
            None => {
                tx.ending = Ending::Discard;
                return story(campaign, request);
            }
        };
        return Ok(request.form(campaign.id, &[("to", to)], &[]));
    };
    // Words that name nobody were meant for those who were there when they were written.
    let in_time = || {
        if command.get("to").is_some() { Ok(()) } else { need_in_time(campaign, &request.caller) }
    };
    let hearers = hearers.and_then(|found| {
        in_time()?;
        need_short(text)?;
        found.ok_or_else(|| where_to_speak(campaign, seat))
    });
    match hearers.and_then(|hearers| speech::count(tx, seat).map(|()| hearers)) {
        Ok(hearers) => Ok(speak(tx, seat, hearers, &typed(text))),
        Err(refusal) => Ok(giving_back(refusal, text)),
    }
}

fn speak(tx: &mut CampaignTx, seat: Seat, hearers: Hearers, words: &str) -> Reply {
    tx.record(Act::Notice);
    let card = voice::of_seat(&tx.campaign, seat, words);
    let (receipt, card) = match hearers {
        Hearers::One(other, company) => {
            let name = tx.campaign.title_of(other);
            let card = card.footer(format!("{}, aside to {name}", capital(&company.name)));
            speech::to_one(tx, seat, other, &card);
            (
                format!(
                    "Only {} hears it. The GM can read it, and so can all after the war.",
                    bold(name)
                ),
                card,
            )
        }
        Hearers::All(company) => {
            let card = card.footer(capital(&company::whereabouts(&company)));
            speech::to_company(tx, seat, &company, &card);
            let others = shown::others(&tx.campaign, seat, &company);
            let receipt = match company.heard_in {
                Some(_) => format!("Said {}.", company::whereabouts(&company)),
                None if others.is_empty() => format!(
                    "No other player is there to hear it, but the chronicle keeps it. \
                     To have the GM answer, use {}.",
                    code("/act")
                ),
                None => format!("Said to {others}."),
            };
            (receipt, card)
        }
    };
    // A DM must show both sides of the talk. In a thread or a channel it would be read twice.
    let echo = tx.asked.in_dm.then_some(card);
    Message { text: format!("✅ {receipt}"), ..Message::cards(echo) }.into()
}

fn need_short(text: &str) -> Result<(), Refusal> {
    if text.chars().nth(MAX_SPEECH_CHARS).is_none() {
        return Ok(());
    }
    Err(Refusal::unreadable(format!(
        "A speech can have {MAX_SPEECH_CHARS} characters. Send it in two parts."
    )))
}

/// `None` if the seat is in several places, and has not said which it means.
fn find_hearers(
    campaign: &Campaign,
    seat: Seat,
    to: Option<&str>,
) -> Result<Option<Hearers>, Refusal> {
    let mut companies = company::of(campaign, seat);
    if companies.is_empty() {
        return Err(Refusal::not_now(format!(
            "Your character has fallen, and is with nobody. You can still use {} and {}.",
            code("/letter"),
            code("/act")
        )));
    }
    let Some(to) = to.filter(|to| !["all", "everyone"].iter().any(|all| names::same(to, all)))
    else {
        let is_clear = companies.len() == 1 || companies[0].heard_in.is_none();
        return Ok(is_clear.then(|| Hearers::All(companies.swap_remove(0))));
    };
    let is_named = |it: &Company| {
        let short = it.name.strip_prefix("the ").unwrap_or(&it.name);
        shown::reference(it) == to || names::same(&it.name, to) || names::same(short, to)
    };
    if let Some(at) = companies.iter().position(is_named) {
        return Ok(Some(Hearers::All(companies.swap_remove(at))));
    }
    let now: Vec<String> = companies.iter().map(|it| shown::hearers(campaign, seat, it)).collect();
    let now = now.join(" ");
    if to.starts_with('=') {
        return Err(Refusal::not_now(format!("You are no longer with the same people. {now}")));
    }
    // Who has a seat is public. Where they are, and who else there may be, is not.
    let other = match campaign.find_seat(to) {
        Err(refusal @ Refusal::Name(NameError::Ambiguous { .. })) => return Err(refusal),
        Ok(other) if other == seat => return Err(Refusal::unreadable("That is your own seat.")),
        found => found.ok(),
    };
    let shared =
        companies.into_iter().find(|it| other.is_some_and(|seat| it.seats.contains(&seat)));
    match other.zip(shared) {
        Some((other, company)) => Ok(Some(Hearers::One(other, company))),
        None => {
            let name = other.filter(|_| to.starts_with('#')).map(|seat| campaign.title_of(seat));
            let name = name.unwrap_or_else(|| typed(&shorten(to, 60)));
            Err(Refusal::not_now(format!("No player called {} is with you. {now}", bold(name))))
        }
    }
}

fn where_to_speak(campaign: &Campaign, seat: Seat) -> Refusal {
    let option = |it: Company| code(format!("to:{}", it.name));
    let options = either(company::of(campaign, seat).into_iter().map(option));
    Refusal::unreadable(format!("You are heard in more than one place. Add {options}."))
}

/// The names that `to:` takes.
pub fn hearers(query: &Query) -> Vec<String> {
    let campaign = query.campaign;
    let Ok(seat) = query.request.caller.seat(campaign) else { return Vec::new() };
    let companies = company::of(campaign, seat);
    let mut others: Vec<Seat> = companies.iter().flat_map(|it| it.seats.clone()).collect();
    others.sort();
    others.dedup();
    let others = others.into_iter().filter(|other| *other != seat);
    let places = companies.iter().filter(|_| companies.len() > 1).map(|it| it.name.clone());
    places.chain(others.map(|other| campaign.describe(other))).collect()
}

/// The latest order of a seat's that stands, and that words can wait for, with its line of `/orders`.
fn last_order(campaign: &Campaign, seat: Seat) -> Option<(serde_json::Value, String)> {
    let recent = campaign.state.recent.iter().find(|recent| recent.seat == Some(seat))?;
    let standing = listed(campaign.view(Viewer::Seat(seat)).as_ref());
    let noted = recent.steps().filter_map(Done::noted).rfind(|noted| {
        !noted.added.is_empty()
            && minus(&noted.added, &standing).is_empty()
            && matches!(campaign.game.witnesses(seat, &noted.order), Witnesses::Later(_))
    })?;
    Some((noted.order.clone(), noted.added.join(" ")))
}

/// Gives words to an order that was given without them, as one is by a button.
pub fn words(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let (campaign, text) = (&tx.campaign, request.command.get("text"));
    need_in_play(campaign)?;
    let seat = request.caller.seat(campaign)?;
    let why = || {
        let say = code("/say");
        Refusal::not_now(format!("You have no order that waits. Give one first, or use {say}."))
    };
    let last = last_order(campaign, seat).ok_or_else(why);
    let Some(text) = text else { return last.map(|_| request.form(campaign.id, &[], &[])) };
    let added = last.and_then(|(order, line)| {
        need_in_time(&tx.campaign, &request.caller)?;
        Ok(format!("✅ {line}{}", poses::prepare(tx, seat, &order, Some(text))?.note))
    });
    Ok(added.map_or_else(|refusal| giving_back(refusal, text), Reply::text))
}

/// The lines of `/orders` for a seat's words that wait.
pub fn waiting_words(campaign: &Campaign, seat: Seat) -> Vec<String> {
    let member = campaign.holder(seat).member().into_iter();
    let poses = member.flat_map(|member| campaign.state.speech.waiting(seat, member));
    poses.map(|pose| format!("• {}, you say: {}", pose.cue.occasion, prose(&pose.words))).collect()
}

pub fn story(campaign: &Campaign, request: &ParsedRequest) -> Result<Reply, Refusal> {
    need_in_play(campaign)?;
    let seat = request.caller.seat(campaign)?;
    let companies = company::of(campaign, seat);
    let last = last_order(campaign, seat);
    let has_reader = deeds::has_reader(campaign, request.caller.member(campaign));
    let card = Card::new("🎭 Your part in the story")
        .lines(companies.iter().map(|it| shown::hearers(campaign, seat, it)))
        .lines(has_reader.then(|| {
            format!("{} tells the GM of anything that the rules do not cover.", bold("Act"))
        }))
        .lines(last.as_ref().map(|(_, line)| {
            format!("{} gives a pose or a battle cry to your last order. {line}", bold("Add words"))
        }))
        .tone(Tone::Story);
    let has_company = companies.iter().any(|it| it.seats.len() > 1);
    let mut others = campaign.seats().map(|(other, _)| other).filter(|other| *other != seat);
    let may_write = others.any(|to| !matches!(campaign.game.letters(seat, to), Letters::Never(_)));
    let rest = [
        (has_company, "say to:?", "Say to one", Weight::Quiet),
        (has_reader, "act", "Act", Weight::Main),
        (last.is_some(), "words", "Add words", Weight::Main),
    ];
    let more = [
        (may_write, "letter", "Letter", Weight::Quiet),
        (has_reader, "ask", "Ask the GM", Weight::Quiet),
        (true, "character", "Portrait", Weight::Quiet),
        (true, "block", "Block", Weight::Quiet),
    ];
    let say = shown::say_buttons(campaign, &companies, Action::Run);
    let message = Message::card(card)
        .with_buttons(say.into_iter().chain(buttons_where(campaign.id, &rest)))
        .with_buttons(
            buttons_where(campaign.id, &more)
                .into_iter()
                .chain(treaties::card_button(campaign, seat))
                .chain(inbox::take_back_button(campaign, seat)),
        );
    Ok(message.into())
}

/// Has a command take a DM's text, unless a tap has sent that DM already.
pub fn send_draft(
    tx: &mut CampaignTx,
    request: &ParsedRequest,
    message: &str,
    handler: fn(&mut CampaignTx, &ParsedRequest) -> Result<Reply, Refusal>,
) -> Result<Reply, Refusal> {
    let seat = request.caller.seat(&tx.campaign)?;
    let last = tx.campaign.state.speech.voice(seat).draft.replace((message.to_owned(), tx.now));
    if last.is_some_and(|(sent, at)| sent == message && tx.now.abs_diff(at) < DOUBLE_TAP) {
        return Err(Refusal::not_now("That has been sent already."));
    }
    let reply = handler(tx, request)?;
    Ok(Reply { replaces: !reply.refused, ..reply })
}

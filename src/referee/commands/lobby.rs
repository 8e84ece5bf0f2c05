//! `/join` and `/leave`.

use super::gm::applicants;
use crate::referee::campaign::{Applicant, Campaign, Holder, MAX_PLAYERS};
use crate::referee::present::buttons::Action;
use crate::referee::protocol::Reply;
use crate::referee::request::ParsedRequest;
use crate::referee::request::guards::need_not_ended;
use crate::referee::transaction::{CampaignTx, seating};
use crate::report::{Message, Weight};
use crate::rules::seam::{Actor, Card, Joining, Refusal, Tone};
use crate::store::Millis;
use crate::store::posts::Address;
use crate::text::{bold, channel, code, shorten, typed};

/// An applicant who comes this soon after the GMs were notified of one makes no sound.
const CALL_GAP: Millis = 60 * 60_000;

pub fn join(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let (campaign, command) = (&tx.campaign, &request.command);
    need_not_ended(campaign)?;
    for (seat, seat_state) in campaign.seats() {
        if campaign.state.started && tx.author.is_some() && seat_state.last == tx.author {
            campaign.game.may_rejoin(seat)?;
        }
    }
    let side = campaign.find_side(command.need("side")?)?;
    let role = seating::choose_role(campaign, side, command.get("role"))?;
    let accepted =
        [("side", format!("#{}", side.0)), ("role", role.into()), ("accept", "true".into())];
    let is_gm = tx.author_is_gm();
    let is_new = !is_gm && tx.author.and_then(|member| campaign.seat_of(member)).is_none();
    if !campaign.state.notice.is_empty() && command.flag("accept")? != Some(true) && is_new {
        return Ok(content_notice(campaign, &request.action_with(&accepted)));
    }
    let needs_approval = campaign.state.house.approval && is_new;
    if needs_approval && command.get("sample").is_none() {
        if request.caller.pressed() {
            return Ok(request.form(campaign.id, &accepted, &[]));
        }
        return Err(Refusal::not_now(format!(
            "The GM approves who joins. Add a few lines of your writing as {}.",
            code("sample:")
        )));
    }

    let member = tx.campaign.enrol(request.caller.person);
    tx.author = Some(member);
    let own_words =
        |name: &str| typed(&shorten(&name.split_whitespace().collect::<Vec<_>>().join(" "), 100));
    let game = &tx.campaign.game;
    let name = command
        .get("name")
        .map(|name| game.cast_name(side, name).unwrap_or_else(|| own_words(name)));
    let joining =
        Joining { side, role: role.to_owned(), player: tx.campaign.name_of(member), name };
    if needs_approval || (tx.campaign.state.started && !is_gm) {
        return apply(tx, Applicant { member, joining, sample: command.get("sample").map(typed) });
    }
    let seat = seating::take_seat(tx, request.caller.request_id, Holder::Member(member), joining)?;
    tx.reply_to = Some(Actor::Seat(seat));
    Ok(Reply::text(format!(
        "✅ You are {} in {}. Give your orders by DM or by button: nobody else sees them.",
        bold(tx.campaign.title_of(seat)),
        channel(&tx.campaign.channel.0)
    )))
}

fn content_notice(campaign: &Campaign, accept: &Action) -> Reply {
    let why =
        format!("Read this first. To join, press the button, or add {}.", code("accept:true"));
    let mut reply = Reply::from(Refusal::not_now(why));
    reply
        .message
        .cards
        .push(Card::new("Content notice").line(&campaign.state.notice).tone(Tone::Warning));
    reply.with_buttons([accept.button(campaign.id, "Accept and join", Weight::Go)])
}

/// Asks the GMs to accept a joiner.
fn apply(tx: &mut CampaignTx, applicant: Applicant) -> Result<Reply, Refusal> {
    let (campaign, member) = (&tx.campaign, applicant.member);
    if campaign.state.applicants.len() >= MAX_PLAYERS {
        return Err(Refusal::not_now("Too many are waiting for the GM already. Try again later."));
    }
    let (what, state) = (applicants::wish(campaign, &applicant.joining), &campaign.state);
    let buttons = applicants::buttons(campaign, &applicant);
    let card = applicants::card(campaign, &applicant).footer(&state.name);
    let mut to_gms = Message::card(card).with_buttons(buttons.clone());
    let (started, gms) = (state.started, state.gms.clone());
    if state.hosting.gms_called.is_some_and(|at| tx.now - at < CALL_GAP) {
        for gm in gms {
            tx.post(Address::Member(gm.0), to_gms.clone());
        }
    } else {
        to_gms.text = format!("🙋 Someone asks to join {}.", bold(&state.name));
        tx.dm_gms(&to_gms);
        tx.campaign.state.hosting.gms_called = Some(tx.now);
    }
    // A GM's DMs may be closed. Until the start, the lobby lists who asks.
    if started {
        let name = tx.campaign.name_of(member);
        let card =
            Card::note(format!("🙋 {name} asks to join {what}. It is for the GM to decide."));
        tx.post(Address::Channel, Message::card(card).with_buttons(buttons));
    }
    tx.campaign.remove_applicant(member);
    tx.campaign.state.applicants.push(applicant);
    Ok(Reply::text(format!(
        "✅ You have asked to join {what}. You will hear when the GM has decided."
    )))
}

pub fn leave(tx: &mut CampaignTx, _: &ParsedRequest) -> Result<Reply, Refusal> {
    need_not_ended(&tx.campaign)?;
    let had_applied = tx.author.is_some_and(|member| tx.campaign.remove_applicant(member));
    match tx.author.and_then(|member| tx.campaign.seat_of(member)) {
        Some(seat) => seating::unseat(tx, seat, "leaves")?,
        None if had_applied => {}
        None => return Err(Refusal::not_yours("You have no seat in this campaign.")),
    }
    Ok(Reply::text("✅ You have left the campaign."))
}

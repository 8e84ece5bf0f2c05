//! `/campaign option`.

use crate::ledger::Act;
use crate::referee::campaign::options::{self, TURN};
use crate::referee::commands::gm::edit::MAX_VALUE_CHARS;
use crate::referee::commands::readings;
use crate::referee::present::{cards, joining, options as menus};
use crate::referee::protocol::Reply;
use crate::referee::request::ParsedRequest;
use crate::referee::request::guards::need_not_ended;
use crate::referee::timing::{Schedule, Unclear};
use crate::referee::transaction::{CampaignTx, Ending};
use crate::report::Message;
use crate::rules::seam::{self, Audience, Card, Refusal};
use crate::text::{bold, code, names, shorten};

const SEES_ALL: &str = "gm_sees_all";

/// Each answer to a menu takes that menu's place.
pub fn option(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let (known, caller) = (options::all(&tx.campaign), &request.caller);
    let Some(name) = request.command.get("name") else {
        tx.ending = Ending::Discard;
        return Ok(Reply::from(menus::overview(&tx.campaign)).replacing());
    };
    let (name, now) = &known[names::position("option", name, known.iter().map(|(name, _)| name))?];
    need_not_ended(&tx.campaign)?;
    if tx.campaign.state.started && !options::is_referees(name) {
        return Err(Refusal::not_now("The rules' own options are fixed once the war has started."));
    }
    let value = match request.command.get("value") {
        None => {
            tx.ending = Ending::Discard;
            return Ok(Reply::from(menus::one(&tx.campaign, name)).replacing());
        }
        Some(menus::TO_BE_TYPED) if caller.pressed() => return Ok(form(tx, request, name, now)),
        Some(value) => shorten(value, MAX_VALUE_CHARS),
    };
    if name == TURN
        && let Err(unclear) = Schedule::parse(&value)
    {
        let options = [("name", TURN.to_owned()), ("value", value)];
        let unclear = Unclear { option: "value".to_owned(), ..unclear };
        return Ok(readings::question(request, tx.campaign.id.into(), &options, unclear));
    }
    let mut text = format!("✅ {}", set(tx, name, &value)?);
    if name == TURN {
        text += &format!("\n{}", cards::next_deadline(&tx.campaign, tx.now));
    }
    let by_menu = caller.pressed() || caller.sent_form();
    let message = if by_menu { menus::overview(&tx.campaign) } else { Message::default() };
    Ok(Reply::from(Message { text, ..message }).replacing())
}

/// A form whose one box holds the option's present value.
fn form(tx: &CampaignTx, request: &ParsedRequest, name: &str, now: &str) -> Reply {
    let mut reply = request.form(tx.campaign.id, &[("name", name.to_owned())], &[]);
    for field in reply.form.iter_mut().flat_map(|form| &mut form.boxes) {
        (field.value, field.required) = (Some(now.to_owned()), true);
        if name == TURN {
            menus::PACE_HINT.clone_into(&mut field.hint);
        }
    }
    reply
}

/// Sets an option, and gives the line by which everyone is told.
fn set(tx: &mut CampaignTx, name: &str, value: &str) -> Result<String, Refusal> {
    let before = options::all(&tx.campaign);
    let state = &mut tx.campaign.state;
    if name == TURN {
        state.pace = Schedule::parse(value)?;
    } else if options::is_referees(name) {
        state.house = seam::options::changed(&state.house, name, value)?;
    } else {
        tx.act(Act::Option { name: name.to_owned(), value: value.to_owned() })?;
    }
    options::note_changes(&mut tx.campaign, before);
    let now = options::value(&tx.campaign, name).unwrap_or_default();
    let note = match name {
        TURN if tx.campaign.state.started => " It applies from the next turn.",
        SEES_ALL if tx.campaign.state.house.gm_sees_all => {
            " A GM with a seat can see every secret."
        }
        _ => "",
    };
    let line = format!("The GM set {} to {}.{note}", code(name), bold(now));
    tx.announce_gm(line.clone());
    if name == SEES_ALL {
        let campaign = &tx.campaign;
        let seen = campaign.people().filter_map(|(_, it)| joining::sight_warning(campaign, it));
        for warning in seen.collect::<Vec<_>>() {
            tx.tell(Audience::All, Card::note(warning));
        }
    }
    Ok(line)
}

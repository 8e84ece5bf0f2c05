//! After the end: `/campaign epilogue`, `farewell` and `chronicle`.

use crate::ledger::Act;
use crate::referee::campaign::{Campaign, Status};
use crate::referee::present::buttons::Action;
use crate::referee::present::ending::{EPILOGUE, LAST_WORDS};
use crate::referee::present::voice;
use crate::referee::protocol::Reply;
use crate::referee::request::ParsedRequest;
use crate::referee::transaction::{CampaignTx, speech};
use crate::report::{Attachment, Button, Message, Weight};
use crate::rules::seam::{Audience, Card, Refusal, Tone};
use crate::store::posts::Address;
use crate::text::{code, plain, prose, typed};

const MAX_FAREWELL_CHARS: usize = 1_000;

fn need_ended(campaign: &Campaign, what: &str) -> Result<(), Refusal> {
    if campaign.state.status == Status::Ended {
        return Ok(());
    }
    Err(Refusal::not_now(format!("{what} must wait until the war has ended.")))
}

fn chronicle_button(campaign: &Campaign) -> Option<Button> {
    let button =
        Action::run("campaign chronicle").button(campaign.id, "Get the chronicle", Weight::Quiet);
    campaign.state.started.then_some(button)
}

fn with_chronicle(campaign: &Campaign, text: &str) -> Message {
    Message::text(text).with(Attachment::Chronicle { campaign: campaign.id.0 })
}

pub fn epilogue(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let campaign = &tx.campaign;
    if campaign.state.status != Status::Ended {
        let end = code("/campaign end epilogue:");
        return Err(Refusal::not_now(format!(
            "The war has not ended. To end it with an epilogue, use {end}."
        )));
    }
    match request.command.get("text") {
        Some(text) => Ok(write(tx, request, text)),
        None => {
            let so_far = Some(plain(&campaign.state.epilogue)).filter(|it| !it.is_empty());
            Ok(request.form(campaign.id, &[], so_far.map(|it| ("text", it)).as_slice()))
        }
    }
}

/// Gives a war that has ended its epilogue, in place of any that it had.
pub(super) fn write(tx: &mut CampaignTx, request: &ParsedRequest, text: &str) -> Reply {
    // It may come from someone who manages the server, and must be theirs to erase.
    tx.author = Some(tx.campaign.enrol(request.caller.person));
    tx.campaign.state.epilogue = typed(text);
    tx.record(Act::Gm { what: "The GM wrote an epilogue.".to_owned() });
    tx.tell(Audience::All, Card::new(EPILOGUE).line(prose(typed(text))).tone(Tone::Story));
    if tx.campaign.state.started {
        tx.post(
            Address::Channel,
            with_chronicle(&tx.campaign, "📜 The chronicle, with its epilogue."),
        );
    }
    Reply::text("✅ The epilogue is posted.").with_buttons(chronicle_button(&tx.campaign))
}

pub fn farewell(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let campaign = &tx.campaign;
    need_ended(campaign, "Last words")?;
    let seat = request.caller.seat(campaign)?;
    let Some(text) = request.command.get("text") else {
        return Ok(request.form(campaign.id, &[], &[]));
    };
    let length = text.chars().count();
    if length > MAX_FAREWELL_CHARS {
        return Err(Refusal::not_now(format!(
            "Last words can have {MAX_FAREWELL_CHARS} characters, and these have {length}."
        )));
    }
    // Several seats may have one title.
    let footer = format!("{LAST_WORDS}, by {}", campaign.player_of(seat));
    let card = voice::of_seat(campaign, seat, &typed(text)).footer(footer);
    speech::count(tx, seat)?;
    tx.record(Act::Notice);
    tx.tell(Audience::All, card);
    let reply = Reply::text("✅ Your last words are posted, and will close the chronicle.");
    Ok(reply.with_buttons(chronicle_button(&tx.campaign)))
}

pub fn chronicle(campaign: &Campaign, _: &ParsedRequest) -> Result<Reply, Refusal> {
    need_ended(campaign, "The chronicle tells every secret, so it")?;
    if !campaign.state.started {
        return Err(Refusal::not_now("This war never began, so it has no chronicle."));
    }
    Ok(with_chronicle(campaign, "📜 Open the chronicle in a browser.").into())
}

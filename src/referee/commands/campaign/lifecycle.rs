//! `/campaign start`, `end`, `clear` and `delete`.

use crate::ledger::Act;
use crate::referee::campaign::{Status, layout};
use crate::referee::present::buttons::desk_button;
use crate::referee::present::{joining, lobby};
use crate::referee::protocol::Reply;
use crate::referee::request::ParsedRequest;
use crate::referee::request::guards::need_not_ended;
use crate::referee::transaction::{CampaignTx, Ending};
use crate::report::Weight;
use crate::rules::seam::{Audience, Outcome, Refusal};
use crate::text::{bold, code, names, typed};

pub fn start(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    need_not_ended(&tx.campaign)?;
    if tx.campaign.state.started {
        return Err(Refusal::not_now("The war has started already."));
    }
    let card = lobby::start(&tx.campaign);
    tx.record(Act::Notice);
    tx.tell(Audience::All, card);
    tx.act(Act::Start { stir: request.caller.request_id.to_string() })?;
    (tx.campaign.state.started, tx.campaign.state.status) = (true, Status::Running);
    if let Some(advice) = request.caller.channel().and_then(joining::rooms_advice)
        && !layout::rooms(&tx.campaign).is_empty()
    {
        return Err(Refusal::not_now(format!("The war has not started. {advice}")));
    }
    let text = format!(
        "✅ The war has begun, and runs by itself. For your tools as GM, use {}.",
        code("/gm desk")
    );
    Ok(Reply::text(text).with_buttons([desk_button(tx.campaign.id)]))
}

pub fn end(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let (campaign, command) = (&tx.campaign, &request.command);
    let epilogue = command.get("epilogue");
    if let (Status::Ended, Some(text), None) =
        (campaign.state.status, epilogue, command.get("winner"))
    {
        return Ok(super::epilogue::write(tx, request, text));
    }
    need_not_ended(campaign)?;
    let winners = match command.get("winner").filter(|winner| !names::same(winner, "none")) {
        None => None,
        Some(winner) if names::same(winner, "draw") => Some(Vec::new()),
        Some(winner) => Some(vec![campaign.find_side(winner)?]),
    };
    // Someone who is not a GM may be ending it, and the epilogue must be theirs to erase.
    tx.author = Some(tx.campaign.enrol(request.caller.person));
    tx.campaign.state.epilogue = epilogue.map(typed).unwrap_or_default();
    tx.end(winners.map(|winners| Outcome {
        winners,
        how: "ended by the GM".into(),
        story: "The GM has ended the war.".into(),
    }));
    Ok(Reply::text("✅ The campaign has ended."))
}

pub fn clear(tx: &mut CampaignTx, _: &ParsedRequest) -> Result<Reply, Refusal> {
    if tx.campaign.state.status != Status::Ended {
        return Err(Refusal::not_now("The rooms are needed until the war ends."));
    }
    tx.campaign.state.cleared = true;
    Ok(Reply::text("✅ The private rooms and their roles are being taken down. The history stays."))
}

pub fn delete(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let (state, mut name) = (&tx.campaign.state, bold(&tx.campaign.state.name));
    // Its successor has the same name, and this may be asked in that one's channel.
    if state.moved.is_some() {
        name = format!("The old copy of {name}");
    }
    if state.status.is_in_play() && request.command.flag("confirm")? != Some(true) {
        let why = if state.moved.is_some() {
            format!("{name} will be erased for good, and the new one goes on. Press the button.")
        } else {
            format!(
                "{name} is still being played, and this cannot be undone. \
                 To go on, press the button, or add {}.",
                code("confirm:true")
            )
        };
        let confirm = request.action_with(&[("confirm", true.to_string())]);
        let button = confirm.button(tx.campaign.id, "Delete it for good", Weight::Danger);
        return Ok(Reply::from(Refusal::not_now(why)).with_buttons([button]));
    }
    tx.ending = Ending::Delete;
    Ok(Reply::text(format!(
        "✅ {name} is erased, with its history and its rooms. What was posted in its channel stays."
    )))
}

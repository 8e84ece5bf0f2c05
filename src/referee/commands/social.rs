//! What players say to each other: `/letter`, `/concede` and `/draw`.

use std::collections::BTreeSet;

use crate::ledger::Act;
use crate::referee::campaign::{Campaign, Letter};
use crate::referee::present::buttons::Action;
use crate::referee::protocol::Reply;
use crate::referee::request::ParsedRequest;
use crate::referee::request::guards::{need_in_play, need_in_time};
use crate::referee::transaction::CampaignTx;
use crate::report::Weight;
use crate::rules::seam::{Audience, Card, Letters, Outcome, Refusal, SideId};
use crate::text::{bold, code, list, plain, typed};

const MAX_LETTERS: usize = 10;
/// In all the letters of a turn. Each seat has an equal part, so that none can use up another's.
const MAX_CHARS: usize = 1_200_000;

pub fn letter(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let (campaign, command) = (&tx.campaign, &request.command);
    need_in_play(campaign)?;
    let from = request.caller.seat(campaign)?;
    let to = campaign.find_seat(command.need("to")?)?;
    let sent = || campaign.state.letters.iter().filter(|letter| letter.from == from);
    let limited = |letter: &Letter| campaign.game.letters(from, letter.to) == Letters::OneATurn;
    match campaign.game.letters(from, to) {
        _ if to == from => return Err(Refusal::unreadable("That is your own seat.")),
        Letters::Never(why) => return Err(Refusal::not_yours(why)),
        Letters::OneATurn if sent().any(limited) => {
            return Err(Refusal::not_now("Only one such letter can go in a turn."));
        }
        _ if sent().count() >= MAX_LETTERS => {
            return Err(Refusal::not_now(format!("You can send {MAX_LETTERS} letters a turn.")));
        }
        _ => {}
    }
    let Some(text) = command.get("text").map(typed) else {
        return Ok(request.form(campaign.id, &[("to", format!("#{}", to.0))], &[]));
    };
    let allowed = MAX_CHARS / campaign.seats().count().max(1);
    let written = sent().map(|letter| &letter.text).chain([&text]);
    if written.map(|text| plain(text).chars().count()).sum::<usize>() > allowed {
        return Err(Refusal::not_now(format!(
            "In a war of this size your letters can have {allowed} characters a turn in all. \
             Shorten this one, or send it next turn."
        )));
    }
    let receipt = format!(
        "✅ Your letter reaches {} at the next close. It reveals no place, and the GM can read it. \
         So can everyone, after the war.",
        bold(campaign.title_of(to))
    );
    tx.record(Act::Letter { from, to, text: text.clone() });
    tx.campaign.state.letters.push(Letter { from, to, text });
    Ok(Reply::text(receipt))
}

/// The side that this seat speaks for.
pub(super) fn led_side(campaign: &Campaign, request: &ParsedRequest) -> Result<SideId, Refusal> {
    need_in_play(campaign)?;
    let place = campaign.game.place(request.caller.seat(campaign)?).filter(|place| place.leads);
    let why = format!(
        "Only a side's leader can do that. To give up your own seat, use {}.",
        code("/leave")
    );
    place.map(|place| place.side).ok_or_else(|| Refusal::not_yours(why))
}

pub fn concede(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let side = led_side(&tx.campaign, request)?;
    tx.record(Act::Notice);
    tx.tell(
        Audience::All,
        Card::note(format!("🏳️ {} concedes.", bold(tx.campaign.side_name(side)))),
    );
    tx.act(Act::Concede { side })?;
    Ok(Reply::text("✅ You have conceded."))
}

/// The sides that have yet to agree to a draw.
pub(super) fn undecided(campaign: &Campaign) -> BTreeSet<SideId> {
    let places = campaign.seats().filter_map(|(seat, _)| campaign.game.place(seat));
    let led = places.filter(|place| place.leads).map(|place| place.side);
    led.filter(|side| !campaign.state.draw.contains(side)).collect()
}

pub fn draw(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let side = led_side(&tx.campaign, request)?;
    need_in_time(&tx.campaign, &request.caller)?;
    let campaign = &mut tx.campaign;
    if request.caller.pressed() && campaign.state.draw.is_empty() {
        return Err(Refusal::not_now(format!(
            "That offer ended with its turn. To make a new one, use {}.",
            code("/draw")
        )));
    }
    if campaign.state.draw.contains(&side) {
        return Err(Refusal::not_now(
            "You have offered a draw already. It stands until this turn closes.",
        ));
    }
    campaign.state.draw.push(side);
    let undecided = undecided(campaign);
    if undecided.is_empty() {
        tx.end(Some(Outcome {
            winners: Vec::new(),
            how: "agreed draw".into(),
            story: "All sides have agreed to a draw.".into(),
        }));
        return Ok(Reply::text("✅ The draw is agreed."));
    }
    let waiting = list(undecided.into_iter().map(|side| campaign.side_name(side)));
    let line = format!(
        "🤝 {} offers a draw. It needs {waiting} to agree before this turn closes.",
        bold(campaign.side_name(side))
    );
    let agree = Action::run("draw").button(campaign.id, "Agree to a draw", Weight::Quiet);
    tx.tell(Audience::All, Card::note(line));
    tx.add_buttons(Audience::All, [agree]);
    Ok(Reply::text("✅ Your offer stands until this turn closes. A computer never agrees to one."))
}

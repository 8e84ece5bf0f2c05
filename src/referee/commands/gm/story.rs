//! `/gm post` and `say`.

use crate::ledger::Act;
use crate::picture::Use;
use crate::referee::campaign::cast::Who;
use crate::referee::campaign::{Campaign, Story};
use crate::referee::present::voice;
use crate::referee::protocol::Reply;
use crate::referee::request::ParsedRequest;
use crate::referee::request::guards::need_not_ended;
use crate::referee::transaction::{CampaignTx, uploads};
use crate::rules::seam::{Card, Refusal, SideId};
use crate::text::{bold, faces, names, shorten, typed};

const MAX_STORIES: usize = 200;

pub fn post(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let (command, now) = (&request.command, tx.campaign.game.turn());
    let Some((text, picture)) = words_and_picture(tx, request)? else {
        return Ok(request.form(tx.campaign.id, &[], &[("day", (now + 1).to_string())]));
    };
    let campaign = &tx.campaign;
    let (side, word) = (side(campaign, request)?, campaign.game.info().turn_word);
    match command.number("day")? {
        Some(turn) if turn < now => {
            Err(Refusal::not_now(format!("{word} {turn} is past, and it is {word} {now} now.")))
        }
        Some(turn) if turn > now => {
            need_not_ended(campaign)?;
            let stories = &mut tx.campaign.state.stories;
            let replaced =
                stories.extract_if(.., |story| (story.turn, story.side) == (turn, side)).count()
                    > 0;
            if stories.len() >= MAX_STORIES {
                return Err(Refusal::not_now(format!(
                    "At most {MAX_STORIES} posts can wait at once."
                )));
            }
            stories.push(Story { turn, side, text, picture });
            let note = if replaced { ", in place of the one that you queued before" } else { "" };
            Ok(Reply::text(format!("✅ It will open {}{note}.", bold(format!("{word} {turn}")))))
        }
        _ => {
            let card = voice::story("📜 From the GM".to_owned(), &text, picture.as_deref());
            tell_now(tx, side, "posted to", &card)
        }
    }
}

pub fn say(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let Some((text, picture)) = words_and_picture(tx, request)? else {
        return Ok(request.form(tx.campaign.id, &[], &[]));
    };
    let side = side(&tx.campaign, request)?;
    let name = request.command.get("as").map(|name| typed(&shorten(name, 100)));
    let speaker = name.unwrap_or_else(|| "The GM".to_owned());
    // The footer keeps a GM's voice from passing for a player's own.
    let mut card = voice::of_character(&tx.campaign, &speaker, &text).footer("Spoken by the GM");
    card.lines.iter_mut().zip(picture).for_each(|(line, name)| *line += &faces::picture(&name));
    if side.is_none() {
        tx.campaign.state.cast.change(Who::Named(&speaker), |one| one.is_known = true);
    }
    tell_now(tx, side, "spoke to", &card)
}

/// `None` if the command has neither.
fn words_and_picture(
    tx: &mut CampaignTx,
    request: &ParsedRequest,
) -> Result<Option<(String, Option<String>)>, Refusal> {
    let picture = uploads::attached(tx, &request.command, Use::Post)?;
    let text = request.command.get("text").map(typed);
    Ok((text.is_some() || picture.is_some()).then(|| (text.unwrap_or_default(), picture)))
}

/// The side that is addressed, or `None` for everyone.
fn side(campaign: &Campaign, request: &ParsedRequest) -> Result<Option<SideId>, Refusal> {
    let typed = request
        .command
        .get("side")
        .filter(|side| !["all", "everyone"].iter().any(|all| names::same(side, all)));
    typed.map(|side| campaign.find_side(side)).transpose()
}

fn tell_now(
    tx: &mut CampaignTx,
    side: Option<SideId>,
    what: &str,
    card: &Card,
) -> Result<Reply, Refusal> {
    let audiences = tx.campaign.audiences_of(side);
    let whom = side.map_or("everyone".to_owned(), |side| tx.campaign.side_name(side));
    if audiences.is_empty() {
        return Err(Refusal::not_now(format!("Nobody plays {whom}.")));
    }
    tx.record(Act::Gm { what: format!("The GM {what} {whom}.") });
    for to in audiences {
        tx.tell(to, card.clone());
    }
    Ok(Reply::text(format!("✅ Posted to {whom}.")))
}

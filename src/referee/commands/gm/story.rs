//! `/gm post` and `say`.

use crate::ledger::Act;
use crate::referee::campaign::{Campaign, Story};
use crate::referee::protocol::Reply;
use crate::referee::request::ParsedRequest;
use crate::referee::request::guards::need_not_ended;
use crate::referee::transaction::CampaignTx;
use crate::rules::seam::{Card, Refusal, SideId, Tone};
use crate::text::{bold, names, shorten, typed};

const MAX_STORIES: usize = 200;

pub fn post(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let (campaign, command) = (&tx.campaign, &request.command);
    let now = campaign.game.turn();
    let Some(text) = command.get("text") else {
        return Ok(request.form(campaign.id, &[], &[("day", (now + 1).to_string())]));
    };
    let (side, text, word) =
        (side(campaign, request)?, typed(text), campaign.game.info().turn_word);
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
            stories.push(Story { turn, side, text });
            let note = if replaced { ", in place of the one that you queued before" } else { "" };
            Ok(Reply::text(format!("✅ It will open {}{note}.", bold(format!("{word} {turn}")))))
        }
        _ => tell_now(
            tx,
            side,
            "posted to",
            &Card::new("📜 From the GM").line(text).tone(Tone::Story),
        ),
    }
}

pub fn say(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let (campaign, command) = (&tx.campaign, &request.command);
    let Some(text) = command.get("text") else { return Ok(request.form(campaign.id, &[], &[])) };
    let speaker = command.get("as").map_or("The GM".to_owned(), |name| typed(&shorten(name, 100)));
    // The footer keeps a GM's voice from passing for a player's own.
    let card = Card::new(format!("💬 {speaker}"))
        .line(typed(text))
        .footer("Spoken by the GM")
        .tone(Tone::Story);
    tell_now(tx, side(campaign, request)?, "spoke to", &card)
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

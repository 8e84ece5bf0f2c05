//! The GM as storyteller.

use super::{Ask, need_unended, said};
use crate::ledger::Act;
use crate::referee::Reply;
use crate::referee::campaign::{Campaign, Sitting, Status, Story};
use crate::rules::seam::{Audience, Card, Outcome, Refusal, SideId, Tone};
use crate::text::{bold, names, shorten, typed};

const MAX_STORIES: usize = 200;

fn side(campaign: &Campaign, ask: &Ask) -> Result<Option<SideId>, Refusal> {
    let typed = ask
        .command()
        .get("side")
        .filter(|side| !["all", "everyone"].iter().any(|all| names::same(side, all)));
    typed.map(|side| campaign.find_side(side)).transpose()
}

fn tell_now(
    sitting: &mut Sitting,
    side: Option<SideId>,
    what: &str,
    card: &Card,
) -> Result<Reply, Refusal> {
    let audiences = sitting.campaign.audiences_of(side);
    let whom = side.map_or("everyone".to_owned(), |side| sitting.campaign.side_name(side));
    if audiences.is_empty() {
        return Err(Refusal::not_now(format!("Nobody plays {whom}.")));
    }
    sitting.record(Act::Gm { what: format!("The GM {what} {whom}.") });
    for to in audiences {
        sitting.tell(to, card.clone());
    }
    said(format!("✅ Posted to {whom}."))
}

pub fn post(sitting: &mut Sitting, ask: &Ask) -> Result<Reply, Refusal> {
    let (campaign, command) = (&sitting.campaign, ask.command());
    let now = campaign.game.turn();
    let Some(text) = command.get("text") else {
        return Ok(ask.form(campaign.id, "gm post", &[("day", (now + 1).to_string())]));
    };
    let (side, text, word) = (side(campaign, ask)?, typed(text), campaign.game.info().turn_word);
    match command.number("day")? {
        Some(turn) if turn < now => {
            Err(Refusal::not_now(format!("{word} {turn} is past, and it is {word} {now} now.")))
        }
        Some(turn) if turn > now => {
            need_unended(campaign)?;
            let stories = &mut sitting.campaign.desk.stories;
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
            said(format!("✅ It will open {}{note}.", bold(format!("{word} {turn}"))))
        }
        _ => tell_now(
            sitting,
            side,
            "posted to",
            &Card::new("📜 From the GM").line(text).tone(Tone::Story),
        ),
    }
}

pub fn say(sitting: &mut Sitting, ask: &Ask) -> Result<Reply, Refusal> {
    let (campaign, command) = (&sitting.campaign, ask.command());
    let Some(text) = command.get("text") else { return Ok(ask.form(campaign.id, "gm say", &[])) };
    let speaker = command.get("as").map_or("The GM".to_owned(), |name| typed(&shorten(name, 100)));
    // The footer keeps a GM's voice from passing for a player's own.
    let card = Card::new(format!("💬 {speaker}"))
        .line(typed(text))
        .footer("Spoken by the GM")
        .tone(Tone::Story);
    tell_now(sitting, side(campaign, ask)?, "spoke to", &card)
}

pub fn end(sitting: &mut Sitting, ask: &Ask) -> Result<Reply, Refusal> {
    let (campaign, command) = (&sitting.campaign, ask.command());
    let epilogue = command.get("epilogue").map(typed);
    if let (Status::Ended, Some(epilogue), None) =
        (campaign.desk.status, &epilogue, command.get("winner"))
    {
        sitting.campaign.desk.epilogue.clone_from(epilogue);
        sitting.record(Act::Gm { what: "The GM wrote an epilogue.".to_owned() });
        sitting.tell(Audience::All, Card::new("📜 Epilogue").line(epilogue).tone(Tone::Story));
        return said("✅ The epilogue is posted.");
    }
    need_unended(campaign)?;
    let winners = match command.get("winner").filter(|winner| !names::same(winner, "none")) {
        None => None,
        Some(winner) if names::same(winner, "draw") => Some(Vec::new()),
        Some(winner) => Some(vec![campaign.find_side(winner)?]),
    };
    // Someone who is no GM may be ending it, and the epilogue must be theirs to erase.
    sitting.member = Some(sitting.campaign.enrol(&ask.request.person));
    sitting.campaign.desk.epilogue = epilogue.unwrap_or_default();
    sitting.end(winners.map(|winners| Outcome {
        winners,
        how: "ended by the GM".into(),
        story: "The GM has ended the war.".into(),
    }));
    said("✅ The campaign has ended.")
}

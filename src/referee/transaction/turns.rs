//! What the referee adds between two turns: the letters that were sent, and the GM's story.

use super::speech;
use super::tx::CampaignTx;
use crate::referee::present::voice;
use crate::rules::seam::{Card, Tone};
use crate::text::prose;

pub fn deliver_letters(tx: &mut CampaignTx) {
    for letter in std::mem::take(&mut tx.campaign.state.letters) {
        let writer = tx.campaign.holder(letter.from).member();
        if speech::is_blocked(&tx.campaign, letter.to, writer) {
            continue;
        }
        let card = Card::new(format!("✉️ A letter from {}", tx.campaign.title_of(letter.from)));
        tx.alert(letter.to, card.line(prose(letter.text)).tone(Tone::Story));
    }
}

/// Starts a turn. The GM's story for it takes the place of the bot's own.
pub fn open_turn(tx: &mut CampaignTx) {
    tx.turn_changed = true;
    let (turn, title) = (tx.campaign.game.turn(), tx.campaign.game.title());
    let state = &mut tx.campaign.state;
    state.turn_opened = tx.now;
    state.draw.clear();
    let due: Vec<_> = state.stories.extract_if(.., |story| story.turn <= turn).collect();
    state.stories_told.clone_from(&due);
    let mut told = Vec::new();
    for story in due {
        for to in tx.campaign.audiences_of(story.side) {
            let card = voice::story(format!("📜 {title}"), &story.text, story.picture.as_deref())
                .tone(Tone::Opening);
            let mut events = tx.entries.last_mut().into_iter().flat_map(|entry| &mut entry.events);
            match events.find(|event| {
                event.to == to && event.card.tone == Tone::Opening && !told.contains(&to)
            }) {
                Some(own) => own.card = Card { title: std::mem::take(&mut own.card.title), ..card },
                None => tx.tell(to, card),
            }
            told.push(to);
        }
    }
}

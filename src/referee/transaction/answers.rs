//! What a GM's answer does: its dice, its words and its changes to pieces.

use super::scenes;
use super::tx::CampaignTx;
use crate::ledger::{Act, GM_ROLL, GM_ROLLED, Roller, perform};
use crate::referee::campaign::hearers;
use crate::referee::campaign::inbox::{Change, Hearers, Item, Kind, NewValue};
use crate::referee::present::inbox::own_name;
use crate::referee::present::voice;
use crate::report::Message;
use crate::rules::dice::{Dice, FastRng};
use crate::rules::seam::{Audience, Card, Game, Manner, Refusal, Seat, Step};
use crate::text::words::unstyled;
use crate::text::{bold, plain, small};

/// Has `throw` roll the campaign's dice and say how they fell, and logs both. Once a die has been
/// thrown even a roll that fails is logged, or it could be used to look at the next one.
pub fn roll(
    tx: &mut CampaignTx,
    throw: impl FnOnce(&mut dyn FnMut(i64) -> i64) -> Result<String, Refusal>,
) -> Result<String, Refusal> {
    let mut entry = tx.new_entry(Act::Notice);
    let cup = &mut tx.campaign.state.dice;
    // Dice that the GM has set are for the rules' next rolls.
    let set = std::mem::take(&mut cup.set);
    let mut roller = Roller { cup, rig: &mut tx.forced_dice, rolls: Vec::new() };
    let thrown = throw(&mut |sides| roller.roll(sides as u32, GM_ROLL).into());
    entry.rolls = roller.rolls;
    tx.campaign.state.dice.set = set;
    let line = match thrown {
        Ok(line) => unstyled(&line),
        Err(refusal) if entry.rolls.is_empty() => return Err(refusal),
        Err(_) => "🎲 A roll with no result: it took too many dice, or had no total.".to_owned(),
    };
    entry.act = Act::Gm { what: format!("{GM_ROLLED}{line}") };
    tx.entries.push(entry);
    Ok(line)
}

/// Makes changes on a copy of the game, and gives their acts. A refused act spoils its transaction,
/// so only these are safe to perform.
pub fn rehearse(game: &mut dyn Game, changes: &[Change]) -> Result<Vec<Act>, Refusal> {
    changes.iter().map(|change| rehearse_one(game, change)).collect()
}

fn rehearse_one(game: &mut dyn Game, change: &Change) -> Result<Act, Refusal> {
    let Change { piece: name, field, to } = change;
    let fails = |why: String| Refusal::not_now(format!("{}, {field}: {why}", bold(name)));
    let (wanted, mut pieces) = (plain(name), game.pieces().into_iter());
    let piece = pieces
        .find(|piece| piece.fields.contains(&field.as_str()) && plain(&piece.name) == wanted)
        .ok_or_else(|| fails("It is no longer in the game.".to_owned()))?;
    let value = match to {
        NewValue::Is(value) => value.clone(),
        NewValue::Plus(more) => {
            let now = game.field(piece.id, field).and_then(|now| now.parse::<i32>().ok());
            let now = now.ok_or_else(|| fails("It is no number.".to_owned()))?;
            now.saturating_add(*more).max(0).to_string()
        }
    };
    let act = Act::Edit { piece: piece.id, name: piece.name, field: field.clone(), value };
    perform(game, &act, &mut Step::unwatched(&mut FastRng::new(0)))
        .map_err(|refusal| fails(refusal.to_string()))?;
    Ok(act)
}

/// Performs edits, and tells everyone that there were some if the rules have not.
pub fn edit(tx: &mut CampaignTx, acts: Vec<Act>) -> Result<(), Refusal> {
    let mut is_secret = false;
    for act in acts {
        tx.act(act)?;
        is_secret |= !tx.has_told(Audience::All);
    }
    if is_secret {
        let line = "📋 The GM edited a piece. Those who may see it have been told.";
        tx.tell(Audience::All, Card::note(line));
    }
    Ok(())
}

/// The GM's words as a card.
pub fn spoken(tx: &CampaignTx, words: Option<&str>) -> Card {
    let mut card = voice::of_character(&tx.campaign, "The GM", words.unwrap_or_default());
    card.lines.retain(|_| words.is_some());
    card
}

/// Tells a card to each group of hearers, with its place as the footer, and returns the seats that
/// have it in their own history. One that is alone is notified.
pub fn speak(tx: &mut CampaignTx, to: &Hearers, card: &Card) -> Vec<Seat> {
    let mut reached = Vec::new();
    for group in hearers::groups(&tx.campaign, to) {
        let card = card.clone().footer(hearers::footer(&group));
        let (audiences, thread) = match group.heard_in {
            Some(audience) => (vec![audience], None),
            None => {
                let seats = group.seats.iter().map(|seat| Audience::Seat(*seat));
                (seats.collect(), scenes::thread_of(tx, &group))
            }
        };
        for audience in audiences {
            if let Audience::Seat(seat) = audience {
                reached.push(seat);
            }
            if thread.is_some() {
                tx.log_for(audience, card.clone());
            } else {
                let manner = Manner { alerts: group.seats.len() == 1, ..Manner::default() };
                tx.tell_so(audience, card.clone(), manner);
            }
        }
        if let Some(thread) = thread {
            tx.post(thread, Message::card(card));
        }
    }
    reached
}

/// Tells an item's answer, with every roll that was made for it. Its sender always hears it.
pub fn tell(tx: &mut CampaignTx, item: &Item) {
    let Some(draft) = &item.draft else { return };
    let card = spoken(tx, draft.text.as_deref()).lines(item.rolls.iter().map(bold));
    let title = format!("📨 The GM answers your {}", item.kind.noun());
    let seat = notify(tx, item, &title, Some(&card));
    let reached = speak(tx, &draft.to, &card);
    if let Some(seat) = seat.filter(|seat| !reached.contains(seat)) {
        // A place may be a secret, so it stands only in their own copy.
        tx.tell(Audience::Seat(seat), card.footer(&item.place));
    }
}

/// Tells a sender what has become of their item, and returns their seat if that is where they were
/// told. Otherwise it goes by DM with the answer: a report, above all, stays out of the log.
pub fn notify(
    tx: &mut CampaignTx,
    item: &Item,
    title: &str,
    answer: Option<&Card>,
) -> Option<Seat> {
    let about = Card::new(title).line(small(own_name(&tx.campaign, item)));
    let is_report = matches!(item.kind, Kind::Report(_));
    let seat = hearers::seat_answered(&tx.campaign, item).filter(|_| !is_report);
    if let Some(seat) = seat {
        let manner = Manner { alerts: answer.is_some(), ..Manner::default() };
        tx.tell_so(Audience::Seat(seat), about, manner);
        return Some(seat);
    }
    let text = format!("{title} · {}", bold(&tx.campaign.state.name));
    let cards = [Card { title: String::new(), ..about }].into_iter().chain(answer.cloned());
    tx.dm(item.member, Message { text, ..Message::cards(cards) });
    if let Some(answer) = answer.filter(|_| !is_report) {
        tx.log_for(Audience::Gm, answer.clone());
    }
    None
}

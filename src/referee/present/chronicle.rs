//! The log of a war that has ended, as its chronicle tells it.

use std::collections::BTreeMap;

use super::cards;
use super::ending::Ending;
use super::past::{actor_name, gm_act, turn_name, without_copies};
use crate::ledger::{Act, Entry, commitment};
use crate::referee::campaign::Campaign;
use crate::report::chronicle::{self, Chronicle, LuckTotal, Told, Turn};
use crate::rules::seam::{Audience, Drawing, Side, SideId, Tone};

/// `maps` have no fog, and come in order with the numbers of their snapshots.
pub fn of(campaign: &Campaign, entries: Vec<(i64, Entry)>, maps: Vec<(i64, Drawing)>) -> Chronicle {
    let mut luck: BTreeMap<_, LuckTotal> = BTreeMap::new();
    let (mut throws, mut at_last_close) = (Vec::new(), 0);
    for (_, entry) in &entries {
        if entry.checkpoint {
            at_last_close = throws.len();
        } else if matches!(entry.act, Act::Undo) {
            throws.truncate(at_last_close);
        }
        throws.extend(entry.luck.iter().copied());
    }
    throws.into_iter().for_each(|throw| luck.entry(throw.seat).or_default().add(throw));
    let state = &campaign.state;
    let side = |(side, id): (Side, SideId)| {
        let player = |seat| chronicle::Player {
            title: campaign.title_of(seat),
            name: campaign.player_of(seat),
            luck: luck.get(&seat).copied().unwrap_or_default(),
        };
        let won = state.outcome.as_ref().is_some_and(|outcome| outcome.winners.contains(&id));
        chronicle::Side {
            name: side.name,
            colour: side.colour,
            won,
            players: campaign.seats_of(id).map(player).collect(),
        }
    };
    let sides = campaign.game.sides().into_iter().zip((0..=u8::MAX).map(SideId)).map(side);
    Chronicle {
        name: state.name.clone(),
        about: state.about.clone(),
        outcome: cards::verdict(campaign),
        story: Ending::of(campaign).story(),
        epilogue: state.epilogue.clone(),
        sides: sides.filter(|side| !side.players.is_empty()).collect(),
        turns: turns(campaign, entries, maps),
        seed: state.dice.seed.clone(),
        commitment: commitment(&state.dice.seed),
        head: state.head.clone(),
    }
}

fn turns(campaign: &Campaign, entries: Vec<(i64, Entry)>, maps: Vec<(i64, Drawing)>) -> Vec<Turn> {
    let (mut turns, mut current) = (Vec::<Turn>::new(), None);
    let (mut maps, mut entries) = (maps.into_iter().peekable(), entries.into_iter().peekable());
    // A close logs the next turn's Opening Post, which belongs to that turn.
    let mut opening = Vec::new();
    while let Some((number, entry)) = entries.next() {
        // After an undo a turn comes round again, and is told again.
        if current.replace(entry.turn) != Some(entry.turn) {
            let (title, cards) = (turn_name(campaign, entry.turn), std::mem::take(&mut opening));
            turns.push(Turn { title, cards, ..Turn::default() });
        }
        let Some(turn) = turns.last_mut() else { continue };
        while let Some((_, map)) = maps.next_if(|(snapshot, _)| *snapshot <= number) {
            turn.map = Some(map);
        }
        turn.acts.extend(gm_act(&entry.act));
        let announced = matches!(entry.act, Act::Gm { .. } | Act::Edit { .. } | Act::End { .. });
        match entry.act {
            Act::Order { by, text, .. } => {
                turn.orders.push(chronicle::Order { giver: actor_name(campaign, by), text })
            }
            Act::Letter { from, to, text } => {
                turn.letters.push(chronicle::Letter {
                    from: campaign.title_of(from),
                    to: campaign.title_of(to),
                    text,
                });
            }
            _ => {}
        }
        let opens_next = entries.peek().is_some_and(|(_, next)| next.turn > entry.turn);
        for event in without_copies(entry.events)
            .into_iter()
            .filter(|event| !announced || event.card.tone == Tone::Story)
        {
            let told = match event.to {
                Audience::All => Told::All,
                Audience::Chronicle => Told::Nobody,
                to => Told::Only(campaign.audience_name(to)),
            };
            let has_opened =
                opens_next && (event.card.tone == Tone::Opening || !opening.is_empty());
            if has_opened { &mut opening } else { &mut turn.cards }.push((told, event.card));
        }
    }
    turns.extend(maps.last().map(|(_, map)| Turn {
        title: "The end".to_owned(),
        map: Some(map),
        ..Turn::default()
    }));
    turns
}

//! What has befallen a Hold, as its player's phone shows it.

use super::actions::defence_print;
use super::war::alliance_card;
use crate::rules::seam::{Card, Tone};
use crate::rules::skyrim::event::{
    ActionEvent, AllianceEvent, Blow, Clearing, Effect, Event, FightEvent, FightResult, Loss,
    PowerEvent, WarEvent,
};
use crate::rules::skyrim::state::power::LOVER_TURNS;
use crate::rules::skyrim::state::{Hold, Map};
use crate::rules::skyrim::text::{leader_name, power_text, sector_list, target_name};
use crate::text::{count, small};

/// The titled card of an event that is worth a notification to `me`.
pub fn alarm(map: &Map, event: &Event, me: Hold) -> Option<Card> {
    let card = match event {
        Event::Blow(blow) => blow_card(map, blow),
        Event::Fight(FightEvent::Defended {
            attack,
            defence,
            guard,
            on_capital,
            result: result @ FightResult::Taken { spoils },
        }) if attack.defender == me => {
            let target = target_name(map, attack.target, *on_capital);
            let more = match spoils.len() {
                0 => String::new(),
                more => format!(" and {more} more"),
            };
            Card::new(format!("🚩 {} takes your {target}{more}", attack.attacker))
                .line(small(defence_print(map, attack, defence, *guard, result)))
        }
        Event::Action(ActionEvent::LeaderDied { hold, leader, .. }) if *hold == me => {
            Card::new(format!("💀 Your {} dies", leader_name(*leader)))
        }
        Event::Power(PowerEvent::Used { hold, power, effect }) if *hold != me => {
            let what = match effect {
                Effect::Charmed(_) => format!("You cannot attack it for {LOVER_TURNS} turns."),
                Effect::Skips(_) => "You skip a turn.".to_owned(),
                Effect::Bent(_) => "It will play your next turn.".to_owned(),
                Effect::AimedAt(at) => format!("{}: {}", sector_list(map, at), power_text(*power)),
                _ => return None,
            };
            Card::new(format!("✨ {hold} uses {power} on you")).line(what)
        }
        Event::War(WarEvent::CapitalBordered { by, capital, .. }) => {
            Card::new(format!("⚠️ {by} borders your capital"))
                .line(small(format!("If {} falls, you are out.", map.name(*capital))))
        }
        Event::War(WarEvent::HoldOut(_)) => {
            Card::new("🏳️ You are out of the war").line("Your land lies unclaimed.")
        }
        Event::Alliance(offer @ AllianceEvent::Offered { .. }) => {
            return Some(alliance_card(offer.clone()));
        }
        Event::Alliance(AllianceEvent::Ended { by, .. }) => {
            Card::new(format!("💔 {by} ends your alliance"))
        }
        _ => return None,
    };
    Some(card.tone(Tone::Warning))
}

pub fn blow_card(map: &Map, blow: &Blow) -> Card {
    match blow {
        Blow::Attacked { by, target, on_capital } => {
            Card::new(format!("⚔️ {by} attacks your {}", target_name(map, *target, *on_capital)))
        }
        Blow::LandLost { cause, sectors } => {
            let lost = count(sectors.len(), "sector");
            Card::new(format!("🚩 You lose {lost} to {}", loss_name(*cause)))
                .line(small(sector_list(map, sectors)))
        }
    }
}

/// The same with its title as a line, so that it takes no embed of its own.
pub fn hushed(card: Card) -> Card {
    Card::note(format!("{}.", card.title)).lines(card.lines)
}

fn loss_name(cause: Loss) -> String {
    let name = match cause {
        Loss::Thief(hold) => return format!("{hold}'s Thief"),
        Loss::Cleared(Clearing::PaleUltimate) => "the Pale's blizzard",
        Loss::Cleared(Clearing::EastmarchUltimate) => "Eastmarch's flood",
        Loss::Cleared(Clearing::Force) => "Unrelenting Force",
        Loss::Cleared(Clearing::Dragon { .. } | Clearing::DragonLeavingThroat) => "the dragon",
        Loss::Cleared(Clearing::Hurricane) => "the hurricane",
        Loss::Mark => "Marked for Death",
        Loss::Flood => "the flood",
        Loss::Rampage => "the dragons",
    };
    name.to_owned()
}

//! The course of the war, alliances and world events.

use crate::rules::kit::fields::announcement;
use crate::rules::kit::named::Named;
use crate::rules::seam::{Card, Tone};
use crate::rules::skyrim::event::{AllianceEvent, Disaster, DisasterCause, WarEvent, WorldEvent};
use crate::rules::skyrim::state::{Hold, Map, Power};
use crate::rules::skyrim::text::refusals::refusal;
use crate::rules::skyrim::text::{sector_list, step_text, talent_text, terms_text};
use crate::text::{bold, code, count, list};

const OPENING: &str = "The High King is dead, and every Jarl has a claim. Spread over the land, \
    guard your capital, and take theirs: the last Hold with a capital wins.";

pub fn war_card(map: &Map, event: WarEvent) -> Card {
    match event {
        WarEvent::Began => Card::new("The war of the Holds").line(OPENING).tone(Tone::Opening),
        WarEvent::OrderRolled { throws, order } => {
            let line = |(index, throw): (usize, &Vec<(Hold, u8)>)| {
                let lead = if index == 0 { "Rolled" } else { "Tied, and rolled again" };
                format!(
                    "{lead}: {}.",
                    list(throw.iter().map(|(hold, die)| format!("{hold} {die}")))
                )
            };
            Card::new("Who goes first")
                .lines(throws.iter().enumerate().map(line))
                .line(format!("The order of play: {}.", list(order)))
        }
        WarEvent::JoinedLate { hold, capital } => {
            Card::note(format!("{hold} joins the war, with its capital at {}.", map.name(capital)))
        }
        WarEvent::TalentTaken { hold, talent } => {
            Card::note(format!("{hold} takes talent {talent}. {}", talent_text(talent)))
        }
        WarEvent::TurnSkipped(hold) => Card::note(format!("{hold} skips this turn.")),
        WarEvent::TurnBent { hold, bender } => {
            Card::note(format!("{}: {bender} plays {hold}'s turn.", bold(Power::BendWill)))
        }
        WarEvent::QueuedStepDropped { step, why } => {
            let (step, why) = (step_text(map, &step), refusal(map, why));
            Card::note(format!("Your queued order, {step}, costs nothing and is dropped. {why}"))
        }
        WarEvent::StepFailed(why) => Card::note(refusal(map, why).to_string()),
        WarEvent::CapitalBordered { hold, capital, by } => {
            let line = format!("Warning: {by} borders {hold}'s capital at {}.", map.name(capital));
            Card::note(line).tone(Tone::Warning)
        }
        WarEvent::HoldOut(hold) => {
            Card::new(format!("{hold} is out")).line("Its land lies unclaimed.").tone(Tone::Warning)
        }
        WarEvent::LandCounted(sizes) => {
            let line = |(hold, size)| format!("{hold}: {}", count(size, "sector"));
            Card::new("The land is counted").lines(sizes.into_iter().map(line))
        }
        WarEvent::Edited { piece, field, value } => {
            Card::note(announcement(&piece, &field, &value))
        }
    }
}

pub fn alliance_card(event: AllianceEvent) -> Card {
    match event {
        AllianceEvent::Offered { from, terms } => {
            let (accept, terms) =
                (code(format!("/skyrim ally with:{from}")), terms_text(terms.as_deref()));
            Card::note(format!("{from} offers you an alliance. Accept with {accept}.{terms}"))
        }
        AllianceEvent::Withdrawn { by } => {
            Card::note(format!("{by} withdraws its offer of an alliance."))
        }
        AllianceEvent::Declined { by } => {
            Card::note(format!("{by} declines your offer of an alliance."))
        }
        AllianceEvent::Made { from, to } => {
            Card::note(format!("{from} and {to} are now allies.")).tone(Tone::Good)
        }
        AllianceEvent::Ended { by, with } => {
            Card::note(format!("{by} ends its alliance with {with}.")).tone(Tone::Warning)
        }
    }
}

pub fn world_card(map: &Map, event: WorldEvent) -> Card {
    Card::note(match event {
        WorldEvent::Struck { disaster, cause } => return disaster_card(disaster, cause),
        WorldEvent::Quiet { round, roll } => {
            format!("Round {round} ends: {roll} on the d60, and the world is quiet.")
        }
        WorldEvent::TurnedToLand { from, sectors } => {
            format!("Turned from {} to land: {}.", from.name(), bold(sector_list(map, &sectors)))
        }
        WorldEvent::Flooded(sectors) => {
            format!("Turned from land to river: {}.", bold(sector_list(map, &sectors)))
        }
        WorldEvent::FloodCutShort => {
            "The flood stops short: this order has used up its dice (S24).".to_owned()
        }
        WorldEvent::Scorched(at) => {
            format!("{} is scorched, and can never be claimed again.", map.name(at))
        }
        WorldEvent::CapitalsMayMove => format!(
            "In its next turn each Hold may move its capital within its home ground: {}.",
            code("/skyrim capital")
        ),
    })
}

fn disaster_card(disaster: Disaster, cause: DisasterCause) -> Card {
    let (name, story) = match disaster {
        Disaster::Earthquake => ("Earthquake", "The ground heaves, and a peak comes down."),
        Disaster::Drought => ("Drought", "No rain falls, and the riverbeds crack."),
        Disaster::Flood => {
            ("Flood", "The thaw comes all at once, and the rivers burst their banks.")
        }
        Disaster::Hurricane => ("Hurricane", "A storm off the sea scours the coast."),
        Disaster::Rampage => ("Dragon rampage", "Dragons hunt the Leaders of every Hold."),
        Disaster::Uproar => {
            ("Political uproar", "The courts are in uproar, and no throne is nailed down.")
        }
    };
    let cause = match cause {
        DisasterCause::RoundEnded { round, roll } => {
            format!("Round {round} ends: {roll} on the d60.")
        }
        DisasterCause::CapitalFell { roll } => format!("A capital has fallen: {roll} on the d6."),
    };
    Card::new(name).line(cause).line(story).tone(Tone::Story)
}

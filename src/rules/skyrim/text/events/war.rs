//! The course of the war, alliances and world events.

use super::deed;
use crate::rules::kit::fields::announcement;
use crate::rules::kit::named::Named;
use crate::rules::seam::{Card, Tone};
use crate::rules::skyrim::event::{AllianceEvent, Disaster, DisasterCause, WarEvent, WorldEvent};
use crate::rules::skyrim::state::{Hold, Map, Power};
use crate::rules::skyrim::text::refusals::refusal;
use crate::rules::skyrim::text::{sector_list, step_text, terms_text};
use crate::text::{bold, code, die, list, small};

const OPENING: &str = "The High King is dead, and every Jarl has a claim. Spread over the land, \
    guard your capital, and take theirs: the last Hold with a capital wins.";

pub fn war_card(map: &Map, event: WarEvent) -> Card {
    match event {
        WarEvent::Began => Card::new("The war of the Holds").line(OPENING).tone(Tone::Opening),
        WarEvent::OrderRolled { throws, order } => {
            let line = |(index, throw): (usize, &Vec<(Hold, u8)>)| {
                let lead = if index == 0 { "Rolled" } else { "Tied, and rolled again" };
                let rolls = throw.iter().map(|(hold, roll)| format!("{hold} {}", die(roll)));
                small(format!("{lead}: {}", list(rolls)))
            };
            Card::note(format!("The order of play: {}.", list(order)))
                .lines(throws.iter().enumerate().map(line))
        }
        WarEvent::RoundOpened(round) => Card::new(format!("Round {round}")).tone(Tone::Story),
        WarEvent::TurnOpened(hold) => Card::note(bold(format!("{hold}'s turn"))),
        WarEvent::TurnPassed(hold) => Card::note(format!("{hold} does nothing.")),
        WarEvent::JoinedLate { hold, capital } => {
            Card::note(format!("{hold} joins the war, with its capital at {}.", map.name(capital)))
        }
        WarEvent::TalentTaken { hold, talent } => {
            Card::note(small(format!("{hold} takes talent {talent}")))
        }
        WarEvent::TurnSkipped(hold) => Card::note(format!("{hold} skips this turn.")),
        WarEvent::TurnBent { hold, bender } => {
            Card::note(format!("{}: {bender} plays {hold}'s turn.", Power::BendWill))
        }
        WarEvent::QueuedStepDropped { step, why } => {
            let (step, why) = (step_text(map, &step), refusal(map, why));
            Card::note(format!("Your queued order, {step}, costs nothing and is dropped. {why}"))
        }
        WarEvent::StepFailed(why) => Card::note(refusal(map, why).to_string()),
        WarEvent::CapitalBordered { hold, capital, by } => {
            Card::note(format!("Warning: {by} borders {hold}'s capital {}.", map.name(capital)))
        }
        WarEvent::HoldOut(hold) => {
            Card::note(format!("🏳️ {} Its land lies unclaimed.", bold(format!("{hold} is out."))))
        }
        WarEvent::LandCounted(sizes) => {
            let sizes = sizes.into_iter().map(|(hold, size)| format!("{hold} {size}"));
            Card::note(format!("{} {}.", bold("The land is counted:"), list(sizes)))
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
            Card::new(format!("🤝 {from} offers you an alliance"))
                .line(format!("Accept with {accept}.{terms}"))
        }
        AllianceEvent::Withdrawn { by } => {
            Card::note(format!("{by} withdraws its offer of an alliance."))
        }
        AllianceEvent::Declined { by } => {
            Card::note(format!("{by} declines your offer of an alliance."))
        }
        AllianceEvent::Made { from, to } => {
            Card::note(format!("🤝 {from} and {to} are now allies."))
        }
        AllianceEvent::Ended { by, with } => {
            Card::note(format!("💔 {by} ends its alliance with {with}."))
        }
    }
}

pub fn world_card(map: &Map, event: WorldEvent) -> Card {
    Card::note(match event {
        WorldEvent::Struck { disaster, cause } => return disaster_card(disaster, cause),
        WorldEvent::Quiet { round, roll } => {
            return deed(
                format!("Round {round} ends, and the world is quiet."),
                format!("{roll} on the d60"),
            );
        }
        WorldEvent::TurnedToLand { from, sectors } => {
            format!("Turned from {} to land: {}.", from.name(), sector_list(map, &sectors))
        }
        WorldEvent::Flooded(sectors) => {
            format!("Turned from land to river: {}.", sector_list(map, &sectors))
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
            format!("Round {round} ends: {roll} on the d60")
        }
        DisasterCause::CapitalFell { roll } => format!("A capital has fallen: {}", die(roll)),
    };
    deed(format!("{} {story}", bold(format!("{name}."))), cause)
}

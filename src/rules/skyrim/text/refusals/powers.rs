//! Refusals of powers and ultimates.

use crate::rules::seam::Refusal;
use crate::rules::skyrim::check::{IllegalPower, IllegalUltimate};
use crate::rules::skyrim::state::{Map, Power};
use crate::rules::skyrim::text::sector_list;
use crate::text::{code, count, either, list};

pub fn power_refusal(power: Power, why: IllegalPower) -> Refusal {
    let why = match why {
        IllegalPower::NotHeld(_) if power == Power::Dragon => {
            "Only the owner of the Throat of the World can send the dragon.".to_owned()
        }
        IllegalPower::NotHeld(held) if held.is_empty() => {
            format!("You do not have {power}. Stones and shouts come from claiming their sectors.")
        }
        IllegalPower::NotHeld(held) => format!("You do not have {power}. You have {}.", list(held)),
        IllegalPower::DropFirst => {
            format!("You may keep only two. First give one up with {}.", code("/skyrim drop"))
        }
        IllegalPower::TakesNoTarget => {
            format!("{power} has no target. Leave out {}.", code("target:"))
        }
        IllegalPower::WrongKindOfTarget => {
            let kind = if power.names_enemy() { "a Hold" } else { "a sector" };
            format!("The target of {power} must be {kind}.")
        }
        IllegalPower::NeedsEnemy(enemies) if enemies.is_empty() => {
            "It works on an enemy, and you have only allies.".to_owned()
        }
        IllegalPower::NeedsEnemy(enemies) => {
            format!("Name an enemy with {}: {}.", code("target:"), either(enemies))
        }
        IllegalPower::NeedsLeader => "The dragon needs a Leader who is on the map.".to_owned(),
        IllegalPower::OneGoalOnly => {
            "Name one sector to sprint toward. You pick the chain after the roll.".to_owned()
        }
        IllegalPower::AlreadyHidden => "The Shadow already hides you this turn.".to_owned(),
        IllegalPower::AlreadyEthereal => "You are already ethereal.".to_owned(),
        IllegalPower::AlreadyBent(enemy) => {
            format!("{enemy}'s next turn is already bent. Wait until it is played.")
        }
    };
    let rule = match power {
        Power::Dragon => "S20",
        stone if stone.is_stone() => "S22",
        _ => "S23",
    };
    Refusal::rule(rule, why)
}

pub fn ultimate_refusal(map: &Map, why: IllegalUltimate) -> Refusal {
    let why = match why {
        IllegalUltimate::Resting { turns } => {
            format!("Your ultimate rests for {}.", count(turns, "more turn"))
        }
        IllegalUltimate::TooLate => {
            "An ultimate comes before your first action. Use it next turn.".to_owned()
        }
        IllegalUltimate::TakesNoSectors => {
            format!("This ultimate names no sectors. Leave out {}.", code("sectors:"))
        }
        IllegalUltimate::NoIntruders => {
            "No enemy Leader stands in your home ground or in a Hold that you have entered, \
             capitals aside."
                .to_owned()
        }
        IllegalUltimate::AlreadyPassing => "You already pass all mountains and rivers.".to_owned(),
        IllegalUltimate::TooFewLeaders(leaders) => {
            format!("You have {} on the map to move.", count(leaders, "Leader"))
        }
        IllegalUltimate::NoRide => {
            "A Leader rides once, between Falkreath's or the Rift's ultimate and your first action."
                .to_owned()
        }
        IllegalUltimate::RideOnlyTo(sectors) => {
            format!("The Leader may ride only to one of {}.", sector_list(map, &sectors))
        }
        IllegalUltimate::NotYours(sector) => {
            format!("{} is not yours. Name a sector that you own.", map.name(sector))
        }
        IllegalUltimate::PaleIsFull => {
            "Only 1 enemy Leader may be in the Pale's home ground. Name a sector outside it."
                .to_owned()
        }
    };
    Refusal::rule("S16", why)
}

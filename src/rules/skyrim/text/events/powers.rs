//! Ultimates, stones, shouts and the dragon.

use super::deed;
use crate::rules::kit::named::Named;
use crate::rules::seam::Card;
use crate::rules::skyrim::event::{Clearing, Effect, PowerEvent};
use crate::rules::skyrim::state::power::LOVER_TURNS;
use crate::rules::skyrim::state::{Hold, Map, Power, Sector};
use crate::rules::skyrim::text::{die_text, leader_name, power_text, sector_list, ultimate_text};
use crate::text::{self, bold, count, small};

/// A new power is explained only to whoever has won it.
pub fn power_card(map: &Map, event: PowerEvent, explains: bool) -> Card {
    let shown = |sectors: &[Sector]| sector_list(map, sectors);
    Card::note(match event {
        PowerEvent::UltimateUsed(hold) => {
            return deed(format!("✨ {hold} uses its ultimate."), ultimate_text(hold).to_owned());
        }
        PowerEvent::Gained { hold, at, terrain, die, power } => {
            let gift = power.map_or_else(
                || "may choose any shout".to_owned(),
                |power| format!("gains {power}"),
            );
            let roll = format!("{} at the {} of {}", text::die(die), terrain.name(), map.name(at));
            match power.filter(|_| explains) {
                Some(power) => return deed(format!("{hold} {gift}. {}", power_text(power)), roll),
                None => small(format!("{hold} {gift}: {roll}")),
            }
        }
        PowerEvent::Chosen { hold, power } => format!("{hold} chooses {power}."),
        PowerEvent::Dropped { hold, power } => format!("{hold} gives up {power}."),
        PowerEvent::Used { hold, power, effect } => return effect_card(map, hold, power, effect),
        PowerEvent::MarkStruck { at, loser, lost } => format!(
            "{} was Marked for Death: {loser} also loses {}.",
            map.name(at),
            sector_list(map, &lost)
        ),
        PowerEvent::Cleared { cause, sectors } => {
            return clearing_card(map, cause, &sectors);
        }
        PowerEvent::UltimateClaimed { hold, sectors } => {
            format!("{hold} claims {}.", shown(&sectors))
        }
        PowerEvent::MountainsRaised(sectors) => format!("Mountains rise at {}.", shown(&sectors)),
        PowerEvent::PassageLost(hold) => format!("Mountains and rivers bar {hold}'s way again."),
    })
}

fn effect_card(map: &Map, hold: Hold, power: Power, effect: Effect) -> Card {
    let uses = format!("✨ {hold} uses {power}");
    Card::note(match effect {
        Effect::Charmed(enemy) => {
            format!("{uses}: {enemy} cannot attack it for {LOVER_TURNS} turns.")
        }
        Effect::Skips(enemy) => format!("{uses}: {enemy} skips a turn."),
        Effect::Bent(enemy) => format!("{uses}: it will play {enemy}'s next turn."),
        Effect::OthersSkip => format!("{uses}: all others skip a turn."),
        Effect::PassesAll => {
            format!("{uses}: this turn it passes mountains and rivers, and ignores castles.")
        }
        Effect::AttacksRaised => format!("{uses}: +1 to all its attack dice this turn."),
        Effect::EtherealNow => format!("{uses}: the attacks on it are cancelled this turn."),
        Effect::EtherealNextTurn => format!("{uses}: the attacks on it are cancelled next turn."),
        Effect::Sprinted { die, bonus, claimed } => {
            return deed(
                format!("{uses}, and claims {}.", count(claimed.len(), "sector")),
                format!("On {}: {}", die_text(die, bonus), sector_list(map, &claimed)),
            );
        }
        Effect::Stole(sectors) => format!("{uses}, and takes {}.", sector_list(map, &sectors)),
        Effect::DragonSent { leader, against } => format!(
            "{hold} gives up {} to send a {} against {}.",
            leader_name(leader),
            bold("dragon"),
            sector_list(map, &against)
        ),
        Effect::AimedAt(sectors) => format!("{uses} on {}.", sector_list(map, &sectors)),
    })
}

fn clearing_card(map: &Map, cause: Clearing, sectors: &[Sector]) -> Card {
    let (subject, roll) = match cause {
        Clearing::PaleUltimate => ("The Pale's blizzard", None),
        Clearing::EastmarchUltimate => ("The flood", None),
        Clearing::Force => ("The shout", None),
        Clearing::Dragon { die, bonus } => ("The dragon", Some(die_text(die, bonus))),
        Clearing::DragonLeavingThroat => ("Its flight from the Throat", None),
        Clearing::Hurricane => ("The hurricane", None),
    };
    if sectors.is_empty() && roll.is_none() {
        return Card::note(format!("{subject} costs nobody a sector."));
    }
    let roll = roll.map(|roll| format!("On {roll}: ")).unwrap_or_default();
    deed(
        format!("{subject} leaves {} unclaimed.", count(sectors.len(), "sector")),
        roll + &sector_list(map, sectors),
    )
}

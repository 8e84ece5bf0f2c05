//! Ultimates, stones, shouts and the dragon.

use crate::rules::kit::named::Named;
use crate::rules::seam::{Card, Tone};
use crate::rules::skyrim::event::{Clearing, Effect, PowerEvent};
use crate::rules::skyrim::state::power::LOVER_TURNS;
use crate::rules::skyrim::state::{Hold, Map, Power, Sector};
use crate::rules::skyrim::text::{die_text, leader_name, power_text, sector_list, ultimate_text};
use crate::text::bold;

pub fn power_card(map: &Map, event: PowerEvent) -> Card {
    let shown = |sectors: &[Sector]| bold(sector_list(map, sectors));
    Card::note(match event {
        PowerEvent::UltimateUsed(hold) => {
            return Card::new(format!("{hold}'s ultimate"))
                .line(ultimate_text(hold))
                .tone(Tone::Story);
        }
        PowerEvent::Gained { hold, at, terrain, die, power } => {
            let gift = match power {
                Some(power) => format!("gains {}. {}", bold(power), power_text(power)),
                None => "may choose any shout.".to_owned(),
            };
            format!("{hold} rolls {die} at the {} of {}, and {gift}", terrain.name(), map.name(at))
        }
        PowerEvent::Chosen { hold, power } => {
            format!("{hold} chooses {}. {}", bold(power), power_text(power))
        }
        PowerEvent::Dropped { hold, power } => format!("{hold} gives up {power}."),
        PowerEvent::Used { hold, power, effect } => effect_line(map, hold, power, effect),
        PowerEvent::MarkStruck { at, loser, lost } => format!(
            "{} was Marked for Death: {loser} also loses {}.",
            map.name(at),
            sector_list(map, &lost)
        ),
        PowerEvent::Cleared { cause, sectors } => {
            format!("{} leaves {} unclaimed.", clearing_subject(cause), shown(&sectors))
        }
        PowerEvent::UltimateClaimed { hold, sectors } => {
            format!("{hold} claims {}.", shown(&sectors))
        }
        PowerEvent::MountainsRaised(sectors) => format!("Mountains rise at {}.", shown(&sectors)),
        PowerEvent::PassageLost(hold) => format!("Mountains and rivers bar {hold}'s way again."),
    })
}

fn effect_line(map: &Map, hold: Hold, power: Power, effect: Effect) -> String {
    let uses = format!("{hold} uses {}", bold(power));
    match effect {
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
        Effect::Sprinted { die, bonus, claimed } => format!(
            "{uses}, rolls {}, and claims {}.",
            die_text(die, bonus),
            sector_list(map, &claimed)
        ),
        Effect::Stole(sectors) => format!("{uses}, and takes {}.", sector_list(map, &sectors)),
        Effect::DragonSent { leader, against } => format!(
            "{hold} gives up {} to send a {} against {}.",
            leader_name(leader),
            bold("dragon"),
            sector_list(map, &against)
        ),
        Effect::AimedAt(sectors) => format!("{uses} on {}.", sector_list(map, &sectors)),
    }
}

fn clearing_subject(cause: Clearing) -> String {
    match cause {
        Clearing::PaleUltimate => "The Pale's blizzard".to_owned(),
        Clearing::EastmarchUltimate => "The flood".to_owned(),
        Clearing::Force => "The shout".to_owned(),
        Clearing::Dragon { die, bonus } => {
            format!("The dragon rolls {}, and", die_text(die, bonus))
        }
        Clearing::DragonLeavingThroat => "Its flight from the Throat".to_owned(),
        Clearing::Hurricane => "The hurricane".to_owned(),
    }
}

//! Moves, castles, Leaders and fights. Each line names its Hold, since `/history` may show it
//! without its turn's heading.

use super::deed;
use crate::rules::seam::Card;
use crate::rules::skyrim::event::{ActionEvent, FightEvent, FightResult};
use crate::rules::skyrim::state::{Attack, Defence, Hold, Map, Unit};
use crate::rules::skyrim::text::{
    attack_dice, defence_text, leader_name, roll_text, sector_list, target_name, unit_name,
};
use crate::text::{self, bold, count};

/// A claim of more sectors is only counted, since the map shows them.
const MAX_NAMED: usize = 3;

pub fn action_card(map: &Map, event: ActionEvent) -> Card {
    let who = |hold: Hold, leader| format!("{hold}'s {}", leader_name(leader));
    Card::note(match event {
        ActionEvent::Moved { hold, total, claimed, leader_at } => {
            let outcome = match claimed.len() {
                0 => format!("{hold} claims nothing."),
                1..=MAX_NAMED => format!("{hold} claims {}.", sector_list(map, &claimed)),
                many => format!("{hold} claims {many} sectors."),
            };
            let unit = unit_name(map, total.roll.unit);
            let now = leader_at.map(|at| format!(", now at {}", map.name(at))).unwrap_or_default();
            return deed(outcome, format!("{unit} rolls {}{now}", roll_text(total)));
        }
        ActionEvent::Rode { hold, leader, to } => {
            format!("{} rides to {}.", who(hold, leader), map.name(to))
        }
        ActionEvent::CastleBegun { hold, at } => {
            format!("{hold} begins a castle at {}.", map.name(at))
        }
        ActionEvent::CastleRaised { hold, at } => {
            format!("🏰 {hold}'s castle stands at {}.", map.name(at))
        }
        ActionEvent::MeditationFailed { hold, leader, die } => {
            let dice = format!("{} rolls {}, and needs a 6", leader_name(leader), text::die(die));
            return deed(format!("{hold} meditates in vain."), dice);
        }
        ActionEvent::ThroatTaken(hold) => {
            format!("{hold} holds the {}.", bold("Throat of the World"))
        }
        ActionEvent::CapitalMoved { hold, from, to } => {
            format!("{hold} moves its capital from {} to {}.", map.name(from), map.name(to))
        }
        ActionEvent::LeaderLeft { hold, leader, from } => format!(
            "{} leaves {}, and returns at the capital next turn.",
            who(hold, leader),
            map.name(from)
        ),
        ActionEvent::LeaderDied { hold, leader, turns } => {
            format!("💀 {} dies, and is gone for {}.", who(hold, leader), count(turns, "turn"))
        }
        ActionEvent::LeaderReturned { hold, leader, at } => {
            format!("{} returns at {}.", who(hold, leader), map.name(at))
        }
    })
}

pub fn fight_card(map: &Map, event: FightEvent) -> Card {
    let lost = |outcome: String, unit, die: u8, need: &str| {
        let (unit, die) = (unit_name(map, unit), text::die(die));
        deed(outcome, format!("{unit} rolls {die}, and needs {need}. The action is lost."))
    };
    Card::note(match event {
        FightEvent::Announced { attack, unit, on_capital } => {
            return attack_card(map, &attack, unit, on_capital);
        }
        FightEvent::Defended { attack, defence, guard, on_capital, result } => {
            let outcome = defence_outcome(map, &attack, on_capital, &result);
            return deed(outcome, defence_print(map, &attack, &defence, guard, &result));
        }
        FightEvent::RiverNotCrossed { hold, unit, target, die } => {
            let outcome = format!("{hold} fails to cross the river to {}.", map.name(target));
            return lost(outcome, unit, die, "1 to 3");
        }
        FightEvent::ThroatNotClimbed { hold, unit, target, die } => {
            let outcome = format!("{hold} fails to climb the Throat at {}.", map.name(target));
            return lost(outcome, unit, die, "a 6");
        }
        FightEvent::ThroatMissedByOne(hold) => {
            format!("{hold} came one pip short of storming the Throat.")
        }
        FightEvent::Lapsed { attacker, target } => format!(
            "{attacker}'s attack on {} lapses: the sector has changed hands.",
            map.name(target)
        ),
        FightEvent::Cancelled { attacker, target } => {
            format!("{attacker}'s attack on {} passes through thin air.", map.name(target))
        }
        FightEvent::CapitalHeldByOne { attacker, defender } => {
            format!("{defender}'s capital held against {attacker} by a single pip.")
        }
        FightEvent::FuryEarned(hold) => {
            format!("{hold} has slain a Leader: +1 to all its rolls next turn.")
        }
    })
}

fn attack_card(map: &Map, attack: &Attack, unit: Unit, on_capital: bool) -> Card {
    let Attack { attacker, defender, .. } = attack;
    let target = target_name(map, attack.target, on_capital);
    let way = if attack.tunnel { ", through the Dwemer tunnels" } else { "" };
    let together = if attack.allied { ", beside an ally" } else { "" };
    deed(
        format!("⚔️ {attacker} attacks {defender}'s {target}."),
        format!("{} leads{way}{together}: {}", unit_name(map, unit), attack_dice(attack)),
    )
}

fn defence_outcome(map: &Map, attack: &Attack, on_capital: bool, result: &FightResult) -> String {
    let Attack { attacker, defender, .. } = attack;
    let target = target_name(map, attack.target, on_capital);
    match result {
        FightResult::Held | FightResult::HeldButLeaderDies => {
            format!("🛡️ {defender} holds {target}.")
        }
        FightResult::Taken { spoils } if spoils.is_empty() => {
            format!("🚩 {attacker} takes {target}.")
        }
        FightResult::Taken { spoils } => {
            format!("🚩 {attacker} takes {target} and {} more.", spoils.len())
        }
    }
}

/// The small print of a fight.
pub fn defence_print(
    map: &Map,
    attack: &Attack,
    defence: &Defence,
    guard: i8,
    result: &FightResult,
) -> String {
    let (Attack { attacker, defender, .. }, dice) = (attack, defence_text(attack, defence, guard));
    match result {
        FightResult::Held => format!("Against {attacker} it rolls {dice}"),
        FightResult::HeldButLeaderDies => {
            format!("Against {attacker} it rolls {dice}. But a 1 against a 6 is death.")
        }
        FightResult::Taken { spoils } if spoils.is_empty() => format!("{defender} rolls {dice}"),
        FightResult::Taken { spoils } => {
            format!("{defender} rolls {dice}. Spoils: {}.", sector_list(map, spoils))
        }
    }
}

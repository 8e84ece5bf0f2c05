//! Moves, castles, Leaders and fights.

use crate::rules::seam::{Card, Tone};
use crate::rules::skyrim::event::{ActionEvent, FightEvent, FightResult};
use crate::rules::skyrim::state::{Attack, Hold, Map, Unit};
use crate::rules::skyrim::text::{attack_dice, dice_lines, roll_text, sector_list, unit_name};
use crate::text::{bold, count};

/// "Winterhold's Leader 1", or "Winterhold's C3".
fn unit_title(map: &Map, hold: Hold, unit: Unit) -> String {
    format!("{hold}'s {}", unit_name(map, unit))
}

pub fn action_line(map: &Map, event: ActionEvent) -> String {
    let who = |hold, leader| unit_title(map, hold, Unit::Leader(leader));
    match event {
        ActionEvent::Moved { hold, total, claimed, leader_at } => {
            let (who, roll) = (unit_title(map, hold, total.roll.unit), roll_text(total));
            let now = leader_at.map(|at| format!(" Now at {}.", map.name(at))).unwrap_or_default();
            format!("{who} rolls {roll}, and claims {}.{now}", bold(sector_list(map, &claimed)))
        }
        ActionEvent::Rode { hold, leader, to } => {
            format!("{} rides to {}.", who(hold, leader), map.name(to))
        }
        ActionEvent::CastleBegun { hold, leader, at } => format!(
            "{} begins a castle at {}. It will stand next turn.",
            who(hold, leader),
            map.name(at)
        ),
        ActionEvent::CastleRaised { hold, at } => {
            format!("{hold}'s castle stands at {}.", map.name(at))
        }
        ActionEvent::MeditationFailed { hold, leader, die } => {
            format!("{} meditates and rolls {die}. Only a 6 brings the shout.", who(hold, leader))
        }
        ActionEvent::ThroatTaken(hold) => {
            format!("{hold} holds the {}.", bold("Throat of the World"))
        }
        ActionEvent::CapitalMoved { hold, from, to } => {
            format!("{hold} moves its capital from {} to {}.", map.name(from), bold(map.name(to)))
        }
        ActionEvent::LeaderLeft { hold, leader, from } => format!(
            "{} leaves {}, and returns at the capital next turn.",
            who(hold, leader),
            map.name(from)
        ),
        ActionEvent::LeaderDied { hold, leader, turns } => {
            format!("{} dies, and is gone for {}.", bold(who(hold, leader)), count(turns, "turn"))
        }
        ActionEvent::LeaderReturned { hold, leader, at } => {
            format!("{} returns at {}.", who(hold, leader), map.name(at))
        }
    }
}

pub fn fight_card(map: &Map, event: FightEvent) -> Card {
    let lost = |hold, unit, target, die: u8, why: &str| {
        let (who, target) = (unit_title(map, hold, unit), map.name(target));
        format!("{who} rolls {die} against {target}, but {why}. The action is lost.")
    };
    Card::note(match event {
        FightEvent::Announced { attack, unit, on_capital } => {
            let what = if on_capital { "capital " } else { "" };
            return attack_card(map, &attack, unit, what);
        }
        FightEvent::Defended { attack, defence, guard, result } => {
            return defence_card(map, &attack, dice_lines(&attack, &defence, guard), result);
        }
        FightEvent::RiverNotCrossed { hold, unit, target, die } => {
            lost(hold, unit, target, die, "the river needs 1 to 3")
        }
        FightEvent::ThroatNotClimbed { hold, unit, target, die } => {
            lost(hold, unit, target, die, "the Throat needs a 6")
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

fn attack_card(map: &Map, attack: &Attack, unit: Unit, what: &str) -> Card {
    let (who, defender) = (unit_title(map, attack.attacker, unit), attack.defender);
    let (target, dice) = (bold(map.name(attack.target)), attack_dice(attack));
    let way = if attack.tunnel { " through the Dwemer tunnels" } else { "" };
    let together =
        attack.allied.then(|| "The allies strike together: +1 to all their dice.".to_owned());
    Card::note(format!("{who} attacks {defender}'s {what}{target}{way} with {dice}."))
        .lines(together)
        .tone(Tone::Fight)
}

pub fn defence_card(map: &Map, attack: &Attack, dice: Vec<String>, result: FightResult) -> Card {
    let target = map.name(attack.target);
    let held = || format!("{} holds {target}", attack.defender);
    let (title, last) = match result {
        FightResult::Held => (held(), None),
        FightResult::HeldButLeaderDies => {
            (held(), Some("But a 1 against a 6 is death.".to_owned()))
        }
        FightResult::Taken { spoils } => {
            let line = || format!("Spoils: {}.", bold(sector_list(map, &spoils)));
            (format!("{} takes {target}", attack.attacker), (!spoils.is_empty()).then(line))
        }
    };
    Card::new(title).lines(dice).lines(last).tone(Tone::Fight)
}

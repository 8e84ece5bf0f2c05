//! Exact odds, in words.

use super::refusals::{self, explained};
use crate::rules::medieval::Medieval;
use crate::rules::medieval::check::rights;
use crate::rules::medieval::odds::{
    at_least, average_hits, chance, contest, melee_chances, morale_chance, stand_falls,
};
use crate::rules::medieval::order::{Action, UnitCheck};
use crate::rules::medieval::parse::lookup;
use crate::rules::medieval::state::{
    Board, Factors, MAX_DICE, NORTH, Pathfinder, Restriction, SOUTH, Throw, UnitId, combat,
    enemy_of, morale, movement,
};
use crate::rules::medieval::view::View;
use crate::rules::seam::{Card, Command, Refusal, SideId};
use crate::rules::skeleton::OddsText;
use crate::text::percent;

fn dice_text(throw: Throw) -> String {
    format!("{} {} at {}", throw.dice, if throw.dice == 1 { "die" } else { "dice" }, throw.number)
}

/// What a volley does, with the hits that the target carries (M28).
fn volley_odds(board: &Board, throw: Throw, target: UnitId) -> String {
    let (hits, stand) = (average_hits(throw), stand_falls(board, throw, target));
    format!("{hits:.1} hits on average, {} to fell a stand", percent(stand))
}

fn verdict((win, lose): (f64, f64)) -> String {
    format!("Win {}, lose {}", percent(win), percent(lose))
}

pub fn unit_check_odds(test: UnitCheck, throw: Throw) -> String {
    match test {
        UnitCheck::Morale | UnitCheck::Reorder => {
            format!("{} to pass", percent(morale_chance(throw.number.value())))
        }
        UnitCheck::Shooting(..) | UnitCheck::Melee(..) => dice_text(throw),
    }
}

/// The dice and the number that a calculator was given.
fn checks(option: &str, numbers: &[u32]) -> Result<(u8, i32), Refusal> {
    match *numbers {
        [number] => Ok((1, number.min(99) as i32)),
        [number, dice] if (1..=MAX_DICE.into()).contains(&dice) => {
            Ok((dice as u8, number.min(99) as i32))
        }
        _ => Err(Refusal::unreadable(format!(
            "Give {option} a number to roll, and then 1 to {MAX_DICE} dice: 6 8."
        ))),
    }
}

pub fn check_calculator(mine: &[u32], theirs: &[u32]) -> Result<Card, Refusal> {
    let (dice, number) = checks("mine", mine)?;
    let mut card = Card::new(format!("A check at {number}"))
        .line(format!("Each die succeeds {}.", percent(chance(number))));
    let chances = (1..=dice).map(|hits| (hits, at_least(hits, (dice, number))));
    let likely = chances.filter(|(_, chance)| dice > 1 && *chance >= 0.0005);
    card = card.field(
        format!("With {dice} dice"),
        likely.map(|(hits, chance)| format!("{hits} or more: {}", percent(chance))),
    );
    if !theirs.is_empty() {
        card =
            card.field("In a melee", [verdict(contest((dice, number), checks("theirs", theirs)?))]);
    }
    Ok(card)
}

pub fn morale_calculator(mine: &[u32], _theirs: &[u32]) -> Result<Card, Refusal> {
    let &[number] = mine else {
        return Err(Refusal::unreadable("Give mine the one number to roll, such as 12."));
    };
    let passes = percent(morale_chance(number.min(99) as i32));
    Ok(Card::new(format!("A morale check at {number}"))
        .line(format!("With a randomizer from a full deck it passes {passes}.")))
}

/// The odds of a command, short enough for a menu.
pub fn action_odds(board: &Board, id: UnitId, action: Action) -> Option<String> {
    match action {
        Action::Shoot(target, None) => {
            let reply =
                if combat::shoots_back(board, target, id) { "; they shoot back" } else { "" };
            Some(format!(
                "{}{reply}",
                volley_odds(board, combat::volley(board, id, target), target)
            ))
        }
        Action::Charge(target) => {
            let approach = Pathfinder::new(board, id.side).charge(id, target).ok()?;
            let melee = combat::melee(board, id, target, approach);
            let flank = if approach.on_flank { ", on their flank" } else { "" };
            let volley = if combat::meets_with_volley(board, target, approach) {
                ", if their volley fells no stand"
            } else {
                ""
            };
            Some(format!("{}{flank}{volley}", verdict(melee_chances(melee))))
        }
        Action::Reorder => Some(format!(
            "{} to pass",
            percent(morale_chance(
                morale::number(board, id, morale::rally_factors(board, id)).value()
            ))
        )),
        Action::Hold => movement::impetuous_target(board, id)
            .map(|target| format!("Else they charge {}", board.unit_name(target))),
        Action::Shoot(_, Some(_)) | Action::Move(..) | Action::Form(..) | Action::Declare(_) => {
            None
        }
    }
}

impl OddsText for Medieval {
    fn odds(view: &View, command: &Command) -> Result<Card, Refusal> {
        let (board, side) = (&view.board, view.side.unwrap_or_else(|| side_meant(view, command)));
        explained(view, rights::sees_army(view, side))?;
        let units: Vec<UnitId> = match command.get("unit") {
            Some(name) => vec![lookup::unit(view, side, name)?],
            None => board.units(side).map(|(id, _)| id).collect(),
        };
        let Some(target) = lookup::optional_enemy(view, side, command.get("target"))? else {
            return Ok(morale_card(board, &units));
        };
        let card = Card::new(format!("Against {}", board.unit_name(target)));
        Ok(units
            .into_iter()
            .fold(card, |card, id| card.field(board.unit_name(id), prospects(board, id, target))))
    }
}

/// For a viewer with no side: the side of the unit named, or else the one that faces the target.
fn side_meant(view: &View, command: &Command) -> SideId {
    let side_of = |name| if lookup::unit(view, SOUTH, name).is_ok() { SOUTH } else { NORTH };
    let facing_target = || command.get("target").map(side_of).map(enemy_of);
    command.get("unit").map(side_of).or_else(facing_target).unwrap_or(SOUTH)
}

fn morale_card(board: &Board, units: &[UnitId]) -> Card {
    let line = |&id: &UnitId| {
        let factors = if board.is_grid() { morale::factors(board, id) } else { Factors::default() };
        let number = morale::number(board, id, factors);
        format!("{}: {} at {number}", board.unit_name(id), percent(morale_chance(number.value())))
    };
    Card::new("To pass a morale check now")
        .lines(units.iter().map(line))
        .footer("With a randomizer from a full deck.")
}

/// What shooting and a charge would bring. Where they cannot be made yet, it says so, and gives the
/// odds head on.
fn prospects(board: &Board, id: UnitId, target: UnitId) -> Vec<String> {
    let caveat = |why: Option<Restriction>| match why {
        Some(why) if board.is_grid() => format!(" They {}.", refusals::restriction_text(why).1),
        Some(_) | None => String::new(),
    };
    let mut lines = Vec::new();
    if board[id].shoots() {
        let throw = if board.is_grid() {
            combat::volley(board, id, target)
        } else {
            combat::shooting_throw(&board[id], &board[target], false)
        };
        let (dice, odds) = (dice_text(throw), volley_odds(board, throw, target));
        lines.push(format!(
            "Shooting: {dice}; {odds}.{}",
            caveat(combat::shot(board, id, target).err())
        ));
    }
    let approach = Pathfinder::new(board, id.side).charge(id, target);
    let (attack, defence) = match approach {
        Ok(approach) if board.is_grid() => {
            let melee = combat::melee(board, id, target, approach);
            (melee.attack, melee.defence)
        }
        Ok(_) | Err(_) => combat::head_on(board, id, target),
    };
    let odds = verdict(contest(attack.dice_and_number(), defence.dice_and_number()));
    let (mine, theirs) = (dice_text(attack), dice_text(defence));
    lines.push(format!("Melee: {mine} against {theirs}. {odds}.{}", caveat(approach.err())));
    lines
}

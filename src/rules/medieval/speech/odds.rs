//! Exact odds, in words.

use crate::rules::medieval::chance::{chance, contest, morale_chance, successes};
use crate::rules::medieval::field::board::Board;
use crate::rules::medieval::field::combat::Throw;
use crate::rules::medieval::field::morale::Factors;
use crate::rules::medieval::field::movement::Survey;
use crate::rules::medieval::field::pieces::{Bar, UnitId};
use crate::rules::medieval::order::{Act, Test};
use crate::rules::medieval::view::View;
use crate::rules::seam::{Card, Command, Refusal};
use crate::text::percent;

const MAX_DICE: u32 = 24;

fn dice_text(throw: Throw) -> String {
    format!("{} {} at {}", throw.dice, if throw.dice == 1 { "die" } else { "dice" }, throw.number)
}

/// What a volley does, with the hits that the target carries (M28).
fn fells(board: &Board, throw: Throw, target: UnitId) -> String {
    let needed = board.options.hits_per_stand.saturating_sub(board[target].hits);
    let stand = successes(throw.dice, throw.number.value()).skip(needed.into()).sum();
    let hits = f64::from(throw.dice) * chance(throw.number.value());
    format!("{hits:.1} hits on average, {} to fell a stand", percent(stand))
}

fn verdict(mine: (u8, i32), theirs: (u8, i32)) -> String {
    let (win, lose) = contest(mine, theirs);
    format!("Win {}, lose {}", percent(win), percent(lose))
}

fn pair(throw: Throw) -> (u8, i32) {
    (throw.dice, throw.number.value())
}

pub fn of_test(test: Test, throw: Throw) -> String {
    match test {
        Test::Morale | Test::Reorder => {
            format!("{} to pass", percent(morale_chance(throw.number.value())))
        }
        _ => dice_text(throw),
    }
}

fn checks(option: &str, numbers: &[u32]) -> Result<(u8, i32), Refusal> {
    match *numbers {
        [number] => Ok((1, number.min(99) as i32)),
        [number, dice @ 1..=MAX_DICE] => Ok((dice as u8, number.min(99) as i32)),
        _ => Err(Refusal::unreadable(format!(
            "Give {option} a number to roll, and then 1 to {MAX_DICE} dice: 6 8."
        ))),
    }
}

pub fn of_checks(mine: &[u32], theirs: &[u32]) -> Result<Card, Refusal> {
    let (dice, number) = checks("mine", mine)?;
    let mut card = Card::new(format!("A check at {number}"))
        .line(format!("Each die succeeds {}.", percent(chance(number))));
    let at_least =
        (1..=dice).map(|hits| (hits, successes(dice, number).skip(hits.into()).sum::<f64>()));
    let likely = at_least.filter(|(_, chance)| dice > 1 && *chance >= 0.0005);
    card = card.field(
        format!("With {dice} dice"),
        likely.map(|(hits, chance)| format!("{hits} or more: {}", percent(chance))),
    );
    if !theirs.is_empty() {
        card = card.field("In a melee", [verdict((dice, number), checks("theirs", theirs)?)]);
    }
    Ok(card)
}

pub fn of_morale(mine: &[u32], _theirs: &[u32]) -> Result<Card, Refusal> {
    let &[number] = mine else {
        return Err(Refusal::unreadable("Give mine the one number to roll, such as 12."));
    };
    let passes = percent(morale_chance(number.min(99) as i32));
    Ok(Card::new(format!("A morale check at {number}"))
        .line(format!("With a randomizer from a full deck it passes {passes}.")))
}

impl View {
    /// The odds of a command, short enough for a menu.
    pub fn chances(&self, id: UnitId, act: Act) -> Option<String> {
        let board = &self.board;
        match act {
            Act::Shoot(target, None) => {
                let reply = if board.shoots_back(target, id) { "; they shoot back" } else { "" };
                Some(format!("{}{reply}", fells(board, board.volley(id, target), target)))
            }
            Act::Charge(target) => {
                let approach = Survey::new(board, id.side).charge(id, target).ok()?;
                let melee = board.melee(id, target, approach);
                let flank = if approach.on_flank { ", on their flank" } else { "" };
                let volley = if board.meets_with_volley(target, approach) {
                    ", if their volley fells no stand"
                } else {
                    ""
                };
                Some(format!("{}{flank}{volley}", verdict(pair(melee.attack), pair(melee.defence))))
            }
            Act::Reorder => Some(format!(
                "{} to pass",
                percent(morale_chance(board.nerve(id, board.rally_factors(id)).value()))
            )),
            Act::Hold => {
                board.lure(id).map(|target| format!("Else they charge {}", board.name(target)))
            }
            _ => None,
        }
    }

    pub fn odds(&self, command: &Command) -> Result<Card, Refusal> {
        let board = &self.board;
        let named = |side: u8| command.get("unit").map(|name| self.unit(side, name)).transpose();
        let side = self.side.unwrap_or_else(|| {
            let is_north = |name: &str| self.unit(0, name).is_err();
            u8::from(
                command.get("unit").map_or(!command.get("target").is_none_or(is_north), is_north),
            )
        });
        self.has_army(side)?;
        let units: Vec<UnitId> = named(side)?
            .map_or_else(|| board.units(side).map(|(id, _)| id).collect(), |id| vec![id]);
        let Some(target) = command.get("target") else {
            let lines = units.iter().map(|id| {
                let number = board.nerve(
                    *id,
                    if board.is_grid() { board.factors(*id) } else { Factors::default() },
                );
                format!(
                    "{}: {} at {number}",
                    board.name(*id),
                    percent(morale_chance(number.value()))
                )
            });
            return Ok(Card::new("To pass a morale check now")
                .lines(lines)
                .footer("With a randomizer from a full deck."));
        };
        let target = self.target(side, target)?;
        let card = Card::new(format!("Against {}", board.name(target)));
        Ok(units
            .into_iter()
            .fold(card, |card, id| card.field(board.name(id), self.prospects(id, target))))
    }

    /// What shooting and a charge would bring. Where they cannot be made yet, it says so, and
    /// reckons head on.
    fn prospects(&self, id: UnitId, target: UnitId) -> Vec<String> {
        let (board, unit, foe) = (&self.board, &self.board[id], &self.board[target]);
        let caveat = |bar: Option<Bar>| {
            bar.filter(|_| board.is_grid())
                .map(|bar| format!(" They {}.", bar.1))
                .unwrap_or_default()
        };
        let mut lines = Vec::new();
        if unit.shoots() {
            let throw =
                if board.is_grid() { board.volley(id, target) } else { unit.volley(foe, false) };
            let (dice, odds) = (dice_text(throw), fells(board, throw, target));
            lines
                .push(format!("Shooting: {dice}; {odds}.{}", caveat(board.shot(id, target).err())));
        }
        let approach = Survey::new(board, id.side).charge(id, target);
        let (attack, defence) = match approach.ok().filter(|_| board.is_grid()) {
            Some(approach) => {
                let melee = board.melee(id, target, approach);
                (melee.attack, melee.defence)
            }
            None => board.head_on(id, target),
        };
        let (mine, theirs, odds) =
            (dice_text(attack), dice_text(defence), verdict(pair(attack), pair(defence)));
        lines.push(format!("Melee: {mine} against {theirs}. {odds}.{}", caveat(approach.err())));
        lines
    }
}

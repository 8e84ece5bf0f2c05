//! Reading what people with real figures ask of the umpire.

use super::lookup;
use crate::rules::kit::named::{Named, named};
use crate::rules::medieval::check::rights;
use crate::rules::medieval::check::umpire::{MAX_CARDS, amount};
use crate::rules::medieval::order::{Call, Mark, Subject, UnitCheck};
use crate::rules::medieval::state::{Factor, Factors, MAX_DICE, SOUTH};
use crate::rules::medieval::text::refusals::{self, explained};
use crate::rules::medieval::view::View;
use crate::rules::seam::{Command, Refusal};
use crate::text::names::same;

/// No unit has more stands (M6).
const MAX_STANDS: u8 = 12;
const MAX_NUMBER: u8 = 99;

named! {
    pub enum CheckKind("check") {
        Morale = ["morale"],
        Reorder = ["reorder", "rally"],
        Shooting = ["shooting", "shoot"],
        Melee = ["melee", "fight"],
        Personal = ["personal"],
    }
}

pub fn measure(command: &Command) -> Result<Call, Refusal> {
    Ok(Call::Measure(command.number("inches")?.ok_or(Refusal::Missing("inches".into()))?))
}

pub fn draw(view: &View, command: &Command) -> Result<Call, Refusal> {
    explained(view, rights::in_table_go(view))?;
    Ok(Call::Draw(number(view, command, "cards", MAX_CARDS)?.unwrap_or(1)))
}

pub fn loss(view: &View, command: &Command) -> Result<Call, Refusal> {
    explained(view, rights::in_table_go(view))?;
    let unit = lookup::any_unit(view, command.need("unit")?)?;
    let stands = if command.get("stands").is_some_and(|typed| same(typed, "all")) {
        view.board[unit].stands
    } else {
        number(view, command, "stands", MAX_STANDS)?.unwrap_or(1)
    };
    Ok(Call::Loss { unit, stands, by: lookup::optional_enemy(view, unit.side, command.get("by"))? })
}

pub fn mark(view: &View, command: &Command) -> Result<Call, Refusal> {
    explained(view, rights::in_table_go(view))?;
    let (mark, piece) = (Mark::parse(command.need("as")?)?, || command.need("piece"));
    Ok(match mark.subject() {
        Subject::Side if mark == Mark::Apart => Call::Side(view.side.unwrap_or(SOUTH), mark),
        Subject::Side => match view.side {
            Some(own) if command.get("piece").is_none() => Call::Side(own, mark),
            Some(_) | None => Call::Side(lookup::side(view, piece()?)?, mark),
        },
        Subject::Unit => Call::Unit(lookup::any_unit(view, piece()?)?, mark),
        // A marker is for a unit's commander, so either may be named.
        Subject::Person if mark == Mark::Unbidden => {
            let name = piece()?;
            let commander = lookup::any_unit(view, name).map(|unit| view.board.commander(unit));
            Call::Person(
                commander.or_else(|error| lookup::any_person(view, name).or(Err(error)))?,
                mark,
            )
        }
        Subject::Person => Call::Person(lookup::any_person(view, piece()?)?, mark),
    })
}

pub fn check(view: &View, command: &Command) -> Result<Call, Refusal> {
    explained(view, rights::in_table_go(view))?;
    let (factors, modifier) = modifiers(command.get("with").unwrap_or_default())?;
    let given = number(view, command, "number", MAX_NUMBER)?.map(i32::from);
    let dice = number(view, command, "dice", MAX_DICE)?;
    let kind = command.get("of").map(CheckKind::parse).transpose()?;
    if let (None, None, Some(number)) = (kind, command.get("unit"), given) {
        return Ok(Call::Check { number: number + i32::from(modifier), dice: dice.unwrap_or(1) });
    }
    let name = command.get("unit").ok_or_else(refusals::nothing_to_check)?;
    let is_person = lookup::any_unit(view, name).is_err() && lookup::any_person(view, name).is_ok();
    let unit = || match given {
        Some(_) => Err(refusals::unit_has_own_number()),
        None => lookup::any_unit(view, name),
    };
    let target = || lookup::enemy(view, unit()?.side, command.need("target")?);
    let test = match kind.unwrap_or(if is_person { CheckKind::Personal } else { CheckKind::Morale })
    {
        CheckKind::Morale => UnitCheck::Morale,
        CheckKind::Reorder => UnitCheck::Reorder,
        CheckKind::Shooting => UnitCheck::Shooting(target()?, dice),
        CheckKind::Melee => UnitCheck::Melee(target()?, dice),
        CheckKind::Personal => {
            let who = lookup::any_person(view, name)?;
            let number =
                given.unwrap_or(view.board.options.personal_check.into()) + i32::from(modifier);
            let captor = lookup::optional_enemy(view, who.side, command.get("target"))?;
            return Ok(Call::Personal { who, number, captor });
        }
    };
    Ok(Call::Test { test, unit: unit()?, factors, modifier })
}

/// An option that, if it is given, must be from 1 to `max`.
fn number(
    view: &View,
    command: &Command,
    option: &'static str,
    max: u8,
) -> Result<Option<u8>, Refusal> {
    command.number(option)?.map(|given| explained(view, amount(option, given, max))).transpose()
}

/// Reads "friends, open flank, -2".
fn modifiers(typed: &str) -> Result<(Factors, i8), Refusal> {
    let (mut factors, mut sum) = (Factors::default(), 0_i8);
    for part in typed.split([',', ';']).filter(|part| !part.trim().is_empty()) {
        let is_one = Factor::parse(part).is_ok() && !part.contains(|c: char| c.is_ascii_digit());
        for word in if is_one { vec![part] } else { part.split_whitespace().collect() } {
            match word.replace('−', "-").parse::<i8>() {
                Ok(by) => sum = sum.saturating_add(by),
                Err(_) => factors.set(Factor::parse(word)?, true),
            }
        }
    }
    Ok((factors, sum))
}

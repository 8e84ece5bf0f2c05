//! Reading what people with real figures ask of the umpire.

use crate::rules::medieval::field::morale::{Factor, Factors};
use crate::rules::medieval::field::pieces::{Fate, PersonId, UnitId};
use crate::rules::medieval::order::{Call, Mark, Test, Trial};
use crate::rules::medieval::play::PERSONAL_CHECK;
use crate::rules::medieval::view::View;
use crate::rules::seam::{Command, Refusal};
use crate::text::{code, count, names};

const MAX_DICE: u32 = 24;
const MAX_CARDS: u32 = 10;

fn bounded(command: &Command, option: &str, most: u32) -> Result<Option<u8>, Refusal> {
    match command.number(option)? {
        Some(number) if !(1..=most).contains(&number) => {
            Err(Refusal::value(option, &number.to_string(), format!("from 1 to {most}")))
        }
        number => Ok(number.map(|number| number as u8)),
    }
}

/// Reads "friends, open flank, -2".
fn modifiers(command: &Command) -> Result<(Factors, i8), Refusal> {
    let (mut factors, mut sum) = (Factors::default(), 0i8);
    for part in command
        .get("with")
        .unwrap_or_default()
        .split([',', ';'])
        .filter(|part| !part.trim().is_empty())
    {
        let whole = Factor::parse(part).is_ok() && !part.contains(|c: char| c.is_ascii_digit());
        for word in if whole { vec![part] } else { part.split_whitespace().collect() } {
            match word.replace('−', "-").parse::<i8>() {
                Ok(by) => sum = sum.saturating_add(by),
                Err(_) => factors = factors.with(Factor::parse(word)?, true),
            }
        }
    }
    Ok((factors, sum))
}

impl View {
    pub(super) fn read_call(&self, command: &Command) -> Result<Call, Refusal> {
        if command.verb == "measure" {
            return Ok(Call::Measure(
                command.number("inches")?.ok_or(Refusal::Missing("inches".into()))?,
            ));
        }
        self.at_table()?;
        Ok(match command.verb.as_str() {
            "draw" => Call::Draw(bounded(command, "cards", MAX_CARDS)?.unwrap_or(1)),
            "loss" => {
                let unit = self.any_unit(command.need("unit")?)?;
                let stands = match command.get("stands") {
                    Some(all) if names::same(all, "all") => self.board[unit].stands,
                    _ => bounded(command, "stands", 12)?.unwrap_or(1),
                };
                Call::Loss { unit, stands, by: self.foe(unit.side, command, "by")? }
            }
            "mark" => match Mark::parse(command.need("as")?)? {
                Mark::Apart => Call::Side(self.side.unwrap_or(0), Mark::Apart),
                mark @ (Mark::CampEntered | Mark::CampCleared) => {
                    match (command.get("piece"), self.side) {
                        (None, Some(side)) => Call::Side(side, mark),
                        _ => {
                            let sides = (0..2).map(|side| (self.board.side_name(side), side));
                            Call::Side(names::find("side", command.need("piece")?, sides)?, mark)
                        }
                    }
                }
                mark @ (Mark::Disordered | Mark::Steady | Mark::Restored) => {
                    Call::Unit(self.any_unit(command.need("piece")?)?, mark)
                }
                Mark::Unbidden => {
                    let name = command.need("piece")?;
                    let commander = self.any_unit(name).map(|unit| self.board.commander(unit));
                    Call::Person(
                        commander.or_else(|error| self.any_person(name).or(Err(error)))?,
                        Mark::Unbidden,
                    )
                }
                mark => Call::Person(self.any_person(command.need("piece")?)?, mark),
            },
            _ => self.read_check(command)?,
        })
    }

    fn read_check(&self, command: &Command) -> Result<Call, Refusal> {
        let (factors, modifier) = modifiers(command)?;
        let (number, dice) = (bounded(command, "number", 99)?, bounded(command, "dice", MAX_DICE)?);
        let trial = command.get("of").map(Trial::parse).transpose()?;
        if let (None, None, Some(number)) = (trial, command.get("unit"), number) {
            return Ok(Call::Check {
                number: i32::from(number) + i32::from(modifier),
                dice: dice.unwrap_or(1),
            });
        }
        let what = format!("Say what to check: {} or {}.", code("unit:Billmen"), code("number:12"));
        let name = command.get("unit").ok_or(Refusal::unreadable(what))?;
        let is_person = self.any_unit(name).is_err() && self.any_person(name).is_ok();
        let trial = trial.unwrap_or(if is_person { Trial::Personal } else { Trial::Morale });
        if trial == Trial::Personal {
            let who = self.any_person(name)?;
            let number = number.map_or(PERSONAL_CHECK, i32::from) + i32::from(modifier);
            return Ok(Call::Personal {
                who,
                number,
                captor: self.foe(who.side, command, "target")?,
            });
        }
        if number.is_some() {
            let why = format!(
                "A unit's check has its own number. Give modifiers as {}.",
                code("with:friends, -2")
            );
            return Err(Refusal::unreadable(why));
        }
        let unit = self.any_unit(name)?;
        let target = || self.target(unit.side, command.need("target")?);
        let test = match trial {
            Trial::Shooting => Test::Shooting(target()?, dice),
            Trial::Melee => Test::Melee(target()?, dice),
            Trial::Reorder => Test::Reorder,
            _ => Test::Morale,
        };
        Ok(Call::Test { test, unit, factors, modifier })
    }

    fn foe(&self, side: u8, command: &Command, option: &str) -> Result<Option<UnitId>, Refusal> {
        command.get(option).map(|name| self.target(side, name)).transpose()
    }

    /// A player's own piece if one has that name, else either side's.
    fn any_unit(&self, typed: &str) -> Result<UnitId, Refusal> {
        let all = (0..2)
            .flat_map(|side| self.board.roll_call(side))
            .map(|(id, _)| (self.board.name(id), id));
        let own = self.side.and_then(|side| self.unit(side, typed).ok());
        own.map_or_else(|| Ok(names::find("unit", typed, all)?), Ok)
    }

    fn any_person(&self, typed: &str) -> Result<PersonId, Refusal> {
        let all = (0..2)
            .flat_map(|side| self.board.persons(side))
            .map(|(id, _)| (self.board.who(id), id));
        let own = self.side.and_then(|side| self.person(side, typed).ok());
        own.map_or_else(|| Ok(names::find("personality", typed, all)?), Ok)
    }

    fn at_table(&self) -> Result<(), Refusal> {
        if self.board.is_grid() {
            let why = format!(
                "That is for real figures, with {}. On the grid the bot does it.",
                code("ground = table")
            );
            return Err(Refusal::not_now(why));
        }
        self.in_go()
    }

    pub(super) fn vet_call(&self, call: Call) -> Result<(), Refusal> {
        let board = &self.board;
        let (side, objection) = match call {
            Call::Measure(_) => return Ok(()),
            Call::Check { .. } | Call::Draw(_) => return self.at_table(),
            Call::Test { unit, .. }
            | Call::Loss { unit, .. }
            | Call::Unit(unit, Mark::Disordered | Mark::Steady)
                if !board[unit].is_on_table() =>
            {
                (unit.side, Some(format!("{} are no longer on the table.", board.name(unit))))
            }
            Call::Test { test: Test::Shooting(..), unit, .. } if !board[unit].shoots() => {
                (unit.side, Some(format!("{} have nothing to shoot with.", board.name(unit))))
            }
            Call::Loss { unit, stands, .. } if stands > board[unit].stands => (
                unit.side,
                Some(format!(
                    "{} have only {}.",
                    board.name(unit),
                    count(board[unit].stands, "stand")
                )),
            ),
            Call::Unit(unit, Mark::Restored) if board[unit].stands >= board[unit].bought => {
                (unit.side, Some(format!("{} have lost no stand.", board.name(unit))))
            }
            Call::Test { unit, .. } | Call::Loss { unit, .. } | Call::Unit(unit, _) => {
                (unit.side, None)
            }
            Call::Person(who, Mark::Freed) => (
                who.side,
                (board[who].fate != Fate::Captured)
                    .then(|| format!("{} is no captive.", board.who(who))),
            ),
            Call::Person(who, Mark::Unbidden) => (who.side, None),
            Call::Personal { who, .. } | Call::Person(who, _) => (
                who.side,
                (!board[who].is_free())
                    .then(|| format!("{} is {}.", board.who(who), board[who].fate.name())),
            ),
            Call::Side(side, _) => (side, None),
        };
        self.at_table()?;
        if self.side.is_some_and(|own| own != side) {
            return Err(Refusal::not_yours(format!(
                "That is for {} or the GM to record.",
                board.side_name(side)
            )));
        }
        objection.map_or(Ok(()), |why| Err(Refusal::not_now(why)))
    }
}

//! Checking the kinds of value that several tables have.

use super::file::{Number, Text};
use crate::rules::kit::named::Named;
use crate::rules::kit::pronouns::Pronouns;
use crate::rules::kit::scenario::{Checker, MAX_TROOPS, NameRule};
use crate::rules::tsuke::state::{Board, Team};
use crate::rules::tsuke::text::scenario as errors;
use crate::text::names;

const MAX_NAME_CHARS: usize = 80;

pub fn name_rule(what: &'static str) -> NameRule {
    NameRule { what, max_chars: MAX_NAME_CHARS, reserved: &[] }
}

/// Gold or troops, which are 0 when left out.
pub fn amount(checker: &mut Checker, key: &str, number: &Option<Number>) -> u32 {
    number.as_ref().map_or(0, |number| checker.number(key, number, 0..=MAX_TROOPS))
}

/// The original's names come first, so that renaming a side changes the meaning of no line.
pub fn team(checker: &mut Checker, board: &Board, side: &Text) -> Option<Team> {
    let names = Team::BOTH.map(|team| (team.name(), team)).into_iter();
    let mut names = names.chain(Team::BOTH.map(|team| (board.side(team), team)));
    let team = names.find(|(name, _)| names::same(name, side.get_ref())).map(|(_, team)| team);
    if team.is_none() {
        checker.error(side, errors::unknown_side(side.get_ref()));
    }
    team
}

pub fn pronouns(checker: &mut Checker, written: &Option<Text>) -> Option<Pronouns> {
    checker.word(written.as_ref()?, Pronouns::parse)
}

//! Checking the kinds of value that several tables have.

use super::file::{Number, Text};
use crate::rules::kit::named::Named;
use crate::rules::kit::scenario::{Checker, MAX_TROOPS, NameRule};
use crate::rules::tsuke::state::Team;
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

pub fn team(checker: &mut Checker, side: &Text) -> Option<Team> {
    let team = Team::BOTH.into_iter().find(|team| names::same(team.name(), side.get_ref()));
    if team.is_none() {
        checker.error(side, errors::unknown_side(side.get_ref()));
    }
    team
}

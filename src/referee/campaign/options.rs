//! A campaign's options, the referee's and the rule set's alike: their values, and what else they
//! could be.

use super::model::Campaign;
use crate::rules::kit::scenario::HouseOptions;
use crate::rules::seam::options;

/// The option that holds a turn's length.
pub const TURN: &str = "turn";

/// The numbers that are offered for an option: so many on each side of its value.
const NEIGHBOURS: usize = 6;
const ROUND_NUMBERS: [u32; 25] = [
    0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 120, 150, 200, 300, 500,
    1000,
];

/// Every option with its value: the referee's, then the rule set's.
pub fn all(campaign: &Campaign) -> Vec<(String, String)> {
    let own = HouseOptions {
        turn: Some(campaign.state.pace.to_string()),
        ..campaign.state.house.clone()
    };
    options::list(&own).into_iter().chain(campaign.game.options()).collect()
}

pub fn value(campaign: &Campaign, name: &str) -> Option<String> {
    value_in(all(campaign), name)
}

fn value_in(options: Vec<(String, String)>, name: &str) -> Option<String> {
    options.into_iter().find(|(known, _)| known == name).map(|(_, value)| value)
}

/// Whether it is one of the referee's, which can be changed after the start too.
pub fn is_referees(name: &str) -> bool {
    value_in(options::list(&HouseOptions::default()), name).is_some()
}

/// Some values that an option other than [`TURN`] would take, with `typed` first if it is one.
pub fn choices(campaign: &Campaign, name: &str, typed: Option<&str>) -> Vec<String> {
    let Some(now) = value(campaign, name) else { return Vec::new() };
    let (house, game) = (&campaign.state.house, &campaign.game);
    let words =
        if is_referees(name) { options::words(house, name) } else { game.option_words(name) };
    if !words.is_empty() {
        return words;
    }
    // Only a rule set knows an option's bounds, so each guess is tried on a copy.
    let as_set = |guess: String| {
        if is_referees(name) {
            return value_in(options::list(&options::changed(house, name, &guess).ok()?), name);
        }
        let mut copy = game.copy();
        copy.set_option(name, &guess).ok()?;
        value_in(copy.options(), name)
    };
    let sides = game.sides().into_iter().map(|side| side.name).take(2 * NEIGHBOURS);
    let guesses = typed.map(str::to_owned).into_iter().chain(numbers_around(&now));
    let mut found = Vec::new();
    for value in guesses.chain(sides).chain(["none".to_owned()]).filter_map(as_set).chain([now]) {
        if !found.contains(&value) {
            found.push(value);
        }
    }
    found
}

/// The number that a value begins with, among its round neighbours.
pub fn numbers_around(value: &str) -> Vec<String> {
    let digits: String = value.chars().take_while(char::is_ascii_digit).collect();
    let number = digits.parse().unwrap_or(10);
    let below = ROUND_NUMBERS.into_iter().filter(|round| *round < number).rev().take(NEIGHBOURS);
    let above = ROUND_NUMBERS.into_iter().filter(|round| *round > number).take(NEIGHBOURS);
    let mut numbers: Vec<u32> = below.chain([number]).chain(above).collect();
    numbers.sort_unstable();
    numbers.iter().map(u32::to_string).collect()
}

/// Notes which options differ from the scenario's, given all of them as they were before a change.
pub fn note_changes(campaign: &mut Campaign, before: Vec<(String, String)>) {
    let (now, known) = (all(campaign), std::mem::take(&mut campaign.state.hosting.originals));
    let original = |(name, value): (String, String)| {
        let first = known.iter().find(|(changed, _)| *changed == name);
        first.cloned().unwrap_or((name, value))
    };
    let originals = before.into_iter().map(original);
    campaign.state.hosting.originals =
        originals.filter(|option| option.0 != TURN && !now.contains(option)).collect();
}

/// The options that differ from the scenario's, with their present values.
pub fn changed(campaign: &Campaign) -> Vec<(String, String)> {
    let originals = &campaign.state.hosting.originals;
    let mut all = all(campaign);
    all.retain(|(name, _)| originals.iter().any(|(changed, _)| changed == name));
    all
}

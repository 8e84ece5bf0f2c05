//! Reading a scenario's domain (M8).

use std::collections::hash_map::{Entry, HashMap};

use toml::Spanned;

use super::file::{DomainKeys, ExtraKeys, TroopKeys};
use crate::rules::kit::named::Named;
use crate::rules::kit::scenario::Checker;
use crate::rules::medieval::state::{Domain, Extra, ExtraPrice, Grade, Prices, Profile, Troop};
use crate::rules::medieval::text::scenario::file_errors;
use crate::text::names::fold;

const MAX_TERRAIN_PIECES: u8 = 12;

pub fn read(checker: &mut Checker, written: &Spanned<DomainKeys>) -> Domain {
    let keys = written.get_ref();
    if keys.terrain_pieces > MAX_TERRAIN_PIECES {
        checker.error(written, file_errors::too_much_terrain(MAX_TERRAIN_PIECES));
    }
    let (name, terrain_pieces) = (keys.name.clone(), keys.terrain_pieces);
    let mut domain = Domain {
        name,
        terrain_pieces,
        profiles: Vec::new(),
        extras: prices(checker, &keys.extras),
    };
    for keys in &keys.troops {
        let Some(troop) = checker.word(&keys.troop, Troop::parse) else { continue };
        if domain.listed(troop).is_some() {
            checker.error(&keys.troop, file_errors::troop_listed_twice(troop));
        } else {
            domain.profiles.push(profile(checker, troop, keys));
        }
    }
    domain
}

fn prices(checker: &mut Checker, extras: &[ExtraKeys]) -> Prices {
    // A file can name types by the hundred thousand, so each spelling is looked up once.
    let (mut known, mut prices) = (HashMap::new(), Vec::new());
    for keys in extras {
        let troop = |word: &Spanned<String>| match known.entry(fold(word.get_ref())) {
            Entry::Occupied(troop) => Some(*troop.get()),
            Entry::Vacant(slot) => {
                checker.word(word, Troop::parse).map(|troop| *slot.insert(troop))
            }
        };
        let troops = keys.types.iter().filter_map(troop).collect();
        let extra = checker.word(&keys.name, Extra::parse);
        prices.extend(extra.map(|extra| ExtraPrice { extra, cost: keys.cost, troops }));
    }
    prices.into()
}

fn profile(checker: &mut Checker, troop: Troop, keys: &TroopKeys) -> Profile {
    let usual = Profile::usual(troop);
    if keys.herce && troop != Troop::Lb {
        checker.error(&keys.troop, file_errors::herce_without_longbows());
    }
    let halves = keys.cost.as_ref().map(|cost| half_points(checker, cost));
    let grade = keys.grade.as_ref().and_then(|grade| checker.word(grade, Grade::parse));
    let mut number = |key, written: &Option<Spanned<i64>>, range| {
        written.as_ref().map(|number| checker.number(key, number, range))
    };
    let least = number("least", &keys.least, 0..=60).unwrap_or(0);
    Profile {
        troop,
        grade: grade.unwrap_or(usual.grade),
        inches: number("move", &keys.inches, 3..=24).map_or(usual.inches, |n| n as u8),
        range: number("range", &keys.range, 0..=72).map_or(usual.range, |n| n as u8),
        shoots: number("shoots", &keys.shoots, 0..=19).map_or(usual.shoots, |n| n as u8),
        melee: number("melee", &keys.melee, -9..=9).map_or(usual.melee, |n| n as i8),
        armour: keys.armour.unwrap_or(usual.armour),
        herce: keys.herce,
        halves: halves.unwrap_or(usual.halves),
        least: least as u16,
        most: number("most", &keys.most, least..=240).map(|n| n as u16),
    }
}

fn half_points(checker: &mut Checker, cost: &Spanned<f64>) -> u8 {
    let halves = cost.get_ref() * 2.0;
    if halves.fract() != 0.0 || !(1.0..=20.0).contains(&halves) {
        checker.error(cost, file_errors::bad_cost(*cost.get_ref()));
    }
    (halves as u8).clamp(1, 20)
}

//! Ready-made armies: a scenario's list, cut or filled to a side's own total.

use crate::rules::medieval::check::army_list;
use crate::rules::medieval::state::{
    ArmyList, Extras, PersonEntry, Quality, Scenario, Terms, Troop, UnitEntry,
};
use crate::rules::medieval::text::outcome;
use crate::rules::seam::SideId;
use crate::text::glossary::Glossary;

/// The half points that must be left for another unit to be raised.
const HALVES_FOR_A_UNIT: u32 = 14;
/// The troops of an army that no scenario wrote, the most wanted first.
const WANTED: [Troop; 14] = {
    use Troop::*;
    [Maa, Lb, Kn, Sp, Xbw, Pk, Bw, Fkn, Cv, Lv, Ha, Lc, Sk, Art]
};

/// A side's ready-made army on these terms.
pub fn army(scenario: &Scenario, side: SideId, terms: Terms) -> ArmyList {
    let setup = &scenario.sides[side.index()];
    let fitting = setup
        .armies
        .iter()
        .filter(|(points, _)| *points <= terms.agreed)
        .max_by_key(|(points, _)| *points);
    let written = fitting
        .map(|(_, list)| fit(list.clone(), terms))
        .filter(|list| army_list::violations(list, terms).is_empty());
    written.unwrap_or_else(|| fit(plain_army(&setup.name, &scenario.titles, terms), terms))
}

fn entry(name: String, troop: Troop, terms: Terms) -> UnitEntry {
    UnitEntry {
        name,
        troop,
        stands: 1,
        grade: terms.domain.profile(troop).grade,
        quality: Quality::Average,
        mercenary: false,
        extras: Extras::default(),
        commander: 0,
        row: None,
    }
}

fn plain_army(side: &str, titles: &Glossary, terms: Terms) -> ArmyList {
    let rank = terms.highest_rank();
    let person =
        |name: String, rank: u8| PersonEntry { name: titles.apply(&name), rank, row: None };
    let allowed =
        |troop: &Troop| terms.domain.listed(*troop).is_some_and(|profile| profile.most != Some(0));
    let troops = WANTED.into_iter().filter(allowed).take(usize::from(rank + 1).min(5));
    let mut list =
        ArmyList { persons: vec![person(outcome::warlord_name(side), rank)], units: Vec::new() };
    list.units.extend(troops.map(|troop| entry(outcome::unit_name(side, troop), troop, terms)));
    if list.units.len() > 3 {
        list.persons.push(person(outcome::leader_name(side), rank - 1));
        list.units.iter_mut().skip(3).for_each(|unit| unit.commander = 1);
    }
    list
}

/// Cuts or fills a list to the domain's limits and the side's total.
fn fit(mut list: ArmyList, terms: Terms) -> ArmyList {
    if let Some(warlord) = list.persons.first_mut() {
        warlord.rank = warlord.rank.max(terms.highest_rank());
    }
    for profile in army_list::limited(terms) {
        let (troop, (least, _)) = (profile.troop, profile.limits(terms.agreed));
        for _ in list.stands(|unit| unit.troop == troop)..least {
            match list
                .units
                .iter_mut()
                .find(|unit| unit.troop == troop && unit.stands < troop.largest_unit())
            {
                Some(unit) => unit.stands += 1,
                None => add_unit(&mut list, entry(outcome::added_unit_name(troop), troop, terms)),
            }
        }
    }
    while list.cost(terms) > terms.total {
        let Some(cut) = cut(&list, terms) else { break };
        list = cut;
    }
    while let Some(grown) = grow(&list, terms) {
        list = grown;
    }
    list
}

/// The stands that make full use of a unit's frontage (M24).
fn full_size(troop: Troop) -> u8 {
    (troop.largest_unit() * 2 / 3).max(1)
}

/// The list with one stand more or less in a unit, the emptiest units first.
fn resized(list: &ArmyList, by: i8) -> impl DoubleEndedIterator<Item = (u8, ArmyList)> {
    let mut units: Vec<_> = list.units.iter().enumerate().collect();
    units.sort_by_key(|(_, unit)| u32::from(unit.stands) * 100 / u32::from(full_size(unit.troop)));
    units.into_iter().filter(move |(_, unit)| by > 0 || unit.stands > 1).map(
        move |(index, unit)| {
            let mut changed = list.clone();
            changed.units[index].stands = unit.stands.saturating_add_signed(by);
            (full_size(unit.troop).saturating_sub(unit.stands), changed)
        },
    )
}

fn cut(list: &ArmyList, terms: Terms) -> Option<ArmyList> {
    resized(list, -1)
        .rev()
        .map(|(_, list)| list)
        .find(|list| army_list::shortfalls(list, terms).is_empty())
}

/// Fills the units that there are, then raises another, and only then overfills them.
fn grow(list: &ArmyList, terms: Terms) -> Option<ArmyList> {
    let left = (2 * terms.total + 1).saturating_sub(list.halves(terms));
    let legal = |list: &ArmyList| {
        list.cost(terms) <= terms.total && army_list::violations(list, terms).is_empty()
    };
    let filled =
        || resized(list, 1).filter(|(room, _)| *room > 0).map(|(_, list)| list).find(legal);
    let raised = || {
        if left < HALVES_FOR_A_UNIT {
            return None;
        }
        let mut models: Vec<&UnitEntry> =
            list.units.iter().filter(|unit| !unit.mercenary).collect();
        models.sort_by_key(|model| {
            list.units.iter().filter(|unit| unit.troop == model.troop).count()
        });
        let mut raised = models.into_iter().map(|model| {
            let (mut grown, stands) = (list.clone(), full_size(model.troop).div_ceil(2));
            add_unit(&mut grown, UnitEntry { stands, quality: Quality::Average, ..model.clone() });
            grown
        });
        raised.find(legal)
    };
    filled().or_else(raised).or_else(|| resized(list, 1).map(|(_, list)| list).find(legal))
}

/// Adds a unit under a name that is still free.
fn add_unit(list: &mut ArmyList, mut unit: UnitEntry) {
    let stem = unit.name.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end().to_owned();
    let mut number = 1;
    while list.units.iter().any(|other| other.name == unit.name) {
        number += 1;
        unit.name = format!("{stem} {number}");
    }
    list.units.push(unit);
}

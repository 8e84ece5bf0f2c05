//! Ready-made armies: a scenario's list, cut or filled to a side's own total.

use super::domain::Terms;
use super::list::{Chief, Entry, List};
use super::troops::{Extras, Quality, Troop};
use crate::text::capital;

/// The troops of an army that no scenario wrote, the most wanted first.
const WANTED: [Troop; 14] = {
    use Troop::*;
    [Maa, Lb, Kn, Sp, Xbw, Pk, Bw, Fkn, Cv, Lv, Ha, Lc, Sk, Art]
};

/// The army that `lists` offer on these terms. Each list comes with the points that it was written
/// for.
pub fn army(side: &str, lists: &[(u32, List)], terms: Terms) -> List {
    let fitting = lists
        .iter()
        .filter(|(points, _)| *points <= terms.agreed)
        .max_by_key(|(points, _)| *points);
    let written = fitting
        .map(|(_, list)| fit(list.clone(), terms))
        .filter(|list| list.faults(terms).is_empty());
    written.unwrap_or_else(|| fit(plain_army(side, terms), terms))
}

fn entry(side: &str, troop: Troop, terms: Terms) -> Entry {
    Entry {
        name: format!("{side} {}", capital(troop.name())),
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

fn plain_army(side: &str, terms: Terms) -> List {
    let rank = terms.highest_rank();
    let chief =
        |title: &str, rank: u8| Chief { name: format!("{title} of {side}"), rank, row: None };
    let allowed =
        |troop: &Troop| terms.domain.listed(*troop).is_some_and(|profile| profile.most != Some(0));
    let troops = WANTED.into_iter().filter(allowed).take(usize::from(rank + 1).min(5));
    let mut list = List { chiefs: vec![chief("Warlord", rank)], units: Vec::new() };
    list.units.extend(troops.map(|troop| entry(side, troop, terms)));
    if list.units.len() > 3 {
        list.chiefs.push(chief("Marshal", rank - 1));
        list.units.iter_mut().skip(3).for_each(|unit| unit.commander = 1);
    }
    list
}

fn fit(mut list: List, terms: Terms) -> List {
    if let Some(warlord) = list.chiefs.first_mut() {
        warlord.rank = warlord.rank.max(terms.highest_rank());
    }
    for profile in terms.domain.profiles.iter().filter(|_| terms.limits) {
        let (troop, (least, _)) = (profile.troop, profile.limits(terms.agreed));
        for _ in list.stands(|unit| unit.troop == troop)..least {
            match list
                .units
                .iter_mut()
                .find(|unit| unit.troop == troop && unit.stands < troop.largest_unit())
            {
                Some(unit) => unit.stands += 1,
                None => add_unit(&mut list, entry("Muster", troop, terms)),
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
fn resized(list: &List, by: i8) -> impl DoubleEndedIterator<Item = (u8, List)> {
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

fn cut(list: &List, terms: Terms) -> Option<List> {
    resized(list, -1).rev().map(|(_, list)| list).find(|list| list.wants(terms).is_empty())
}

/// Fills the units that there are, then raises another, and only then overfills them.
fn grow(list: &List, terms: Terms) -> Option<List> {
    let left = (2 * terms.total + 1).saturating_sub(list.halves(terms));
    let legal = |list: &List| list.cost(terms) <= terms.total && list.faults(terms).is_empty();
    let filled =
        || resized(list, 1).filter(|(room, _)| *room > 0).map(|(_, list)| list).find(legal);
    let raised = || {
        let mut models: Vec<&Entry> = list.units.iter().filter(|unit| !unit.mercenary).collect();
        models.sort_by_key(|model| {
            list.units.iter().filter(|unit| unit.troop == model.troop).count()
        });
        let raised = models.into_iter().map(|model| {
            let (mut grown, stands) = (list.clone(), full_size(model.troop).div_ceil(2));
            add_unit(&mut grown, Entry { stands, quality: Quality::Average, ..model.clone() });
            grown
        });
        raised.take_while(|_| left >= 14).find(legal)
    };
    filled().or_else(raised).or_else(|| resized(list, 1).map(|(_, list)| list).find(legal))
}

/// Adds a unit under a name that is still free.
fn add_unit(list: &mut List, mut unit: Entry) {
    let stem = unit.name.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end().to_owned();
    let mut number = 1;
    while list.units.iter().any(|other| other.name == unit.name) {
        number += 1;
        unit.name = format!("{stem} {number}");
    }
    list.units.push(unit);
}

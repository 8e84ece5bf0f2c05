//! The rules that an army list must keep (M6, M8 to M12).

use crate::rules::medieval::state::{
    ArmyList, Extra, Grade, Profile, Quality, Terms, Troop, UnitEntry,
};

/// Two rows of the grid hold this many.
pub const MAX_UNITS: usize = 48;

/// A rule that a list breaks, with the line of its file that is most to blame.
#[derive(Clone, Debug, PartialEq)]
pub struct Violation {
    pub row: Option<usize>,
    pub rule: ListRule,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ListRule {
    /// It has no Warlord, or a rank, a commander or stands that no row can give.
    Malformed,
    WarlordRank {
        name: String,
        rank: u8,
    },
    LeaderRank {
        name: String,
        rank: u8,
        warlord: u8,
    },
    LeadersTogether {
        together: u32,
        warlord: u8,
    },
    UnitTooLarge {
        name: String,
        troop: Troop,
        stands: u8,
    },
    ExtraNotSold {
        troop: Troop,
        extra: Extra,
    },
    TroopNotListed(Troop),
    WrongGrade {
        name: String,
        troop: Troop,
        written: Grade,
        fixed: Grade,
    },
    TooManyStands {
        troop: Troop,
        stands: u32,
        max: u32,
    },
    TooManyUnits(usize),
    TooCostly(u32),
    NoUnit,
    WarlordWithoutUnit(String),
    LeaderWithoutUnit(String),
    TooFewStands {
        troop: Troop,
        stands: u32,
        min: u32,
    },
    TooManyElite {
        elite: u32,
        all: u32,
    },
}

impl ListRule {
    fn at(self, row: Option<usize>) -> Violation {
        Violation { row, rule: self }
    }
}

/// Every rule that the list breaks.
pub fn violations(list: &ArmyList, terms: Terms) -> Vec<Violation> {
    let mut found = excesses(list, terms);
    found.extend(shortfalls(list, terms));
    let is_sound =
        |unit: &UnitEntry| unit.stands > 0 && usize::from(unit.commander) < list.persons.len();
    if !list.units.iter().all(is_sound) || list.persons.iter().any(|person| person.rank == 0) {
        found.push(ListRule::Malformed.at(None));
    }
    found
}

/// The violations that no further row could put right.
pub fn excesses(list: &ArmyList, terms: Terms) -> Vec<Violation> {
    let mut found = ranks(list, terms);
    for unit in &list.units {
        found.extend(unit_rules(unit, terms).into_iter().map(|rule| rule.at(unit.row)));
    }
    for profile in limited(terms) {
        let (troop, (_, max)) = (profile.troop, profile.limits(terms.agreed));
        let stands = list.stands(|unit| unit.troop == troop);
        if stands > max {
            let row = last_row(list, |unit| unit.troop == troop);
            found.push(ListRule::TooManyStands { troop, stands, max }.at(row));
        }
    }
    if list.units.len() > MAX_UNITS {
        found.push(ListRule::TooManyUnits(list.units.len()).at(None));
    }
    let cost = list.cost(terms);
    if cost > terms.total {
        found.push(ListRule::TooCostly(cost).at(None));
    }
    found
}

/// The violations of having too little of something.
pub fn shortfalls(list: &ArmyList, terms: Terms) -> Vec<Violation> {
    let mut found = lines(list);
    for profile in limited(terms) {
        let (troop, (min, _)) = (profile.troop, profile.limits(terms.agreed));
        let stands = list.stands(|unit| unit.troop == troop);
        if stands < min {
            found.push(ListRule::TooFewStands { troop, stands, min }.at(None));
        }
    }
    let is_elite = |unit: &UnitEntry| unit.quality == Quality::Elite;
    let (elite, all) = (list.stands(is_elite), list.stands(|_| true));
    if terms.limits && elite > all / 4 {
        found.push(ListRule::TooManyElite { elite, all }.at(last_row(list, is_elite)));
    }
    found
}

/// The troop types whose least and most stands are in force.
pub fn limited(terms: Terms<'_>) -> &[Profile] {
    if terms.limits { &terms.domain.profiles } else { &[] }
}

fn last_row(list: &ArmyList, fits: impl Fn(&UnitEntry) -> bool) -> Option<usize> {
    list.units.iter().rfind(|unit| fits(unit))?.row
}

/// Each personality needs a unit (M11, M14).
fn lines(list: &ArmyList) -> Vec<Violation> {
    if list.units.is_empty() {
        return vec![ListRule::NoUnit.at(None)];
    }
    let has_unit =
        |index: usize| list.units.iter().any(|unit| usize::from(unit.commander) == index);
    let idle = list.persons.iter().enumerate().filter(|(index, _)| !has_unit(*index));
    idle.map(|(index, person)| {
        let rule =
            if index == 0 { ListRule::WarlordWithoutUnit } else { ListRule::LeaderWithoutUnit };
        rule(person.name.clone()).at(person.row)
    })
    .collect()
}

/// M10 and M11.
fn ranks(list: &ArmyList, terms: Terms) -> Vec<Violation> {
    let Some(first) = list.persons.first() else { return Vec::new() };
    let (mut found, warlord) = (Vec::new(), first.rank);
    if !(3..=terms.highest_rank()).contains(&warlord) {
        found.push(ListRule::WarlordRank { name: first.name.clone(), rank: warlord }.at(first.row));
    }
    for leader in list.leaders().iter().filter(|leader| leader.rank >= warlord) {
        let (name, rank) = (leader.name.clone(), leader.rank);
        found.push(ListRule::LeaderRank { name, rank, warlord }.at(leader.row));
    }
    let together: u32 = list.leaders().iter().map(|leader| u32::from(leader.rank)).sum();
    if let [_, .., last] = list.leaders()
        && together > warlord.into()
    {
        found.push(ListRule::LeadersTogether { together, warlord }.at(last.row));
    }
    found
}

fn unit_rules(unit: &UnitEntry, terms: Terms) -> Vec<ListRule> {
    let (mut broken, troop) = (Vec::new(), unit.troop);
    if unit.stands > troop.largest_unit() {
        broken.push(ListRule::UnitTooLarge { name: unit.name.clone(), troop, stands: unit.stands });
    }
    let unsold = unit.extras.iter().filter(|extra| terms.domain.price(*extra, troop).is_none());
    broken.extend(unsold.map(|extra| ListRule::ExtraNotSold { troop, extra }));
    if terms.limits {
        match terms.domain.listed(troop).map(|profile| profile.grade) {
            None => broken.push(ListRule::TroopNotListed(troop)),
            Some(fixed) if fixed != unit.grade => {
                let (name, written) = (unit.name.clone(), unit.grade);
                broken.push(ListRule::WrongGrade { name, troop, written, fixed });
            }
            Some(_) => {}
        }
    }
    broken
}

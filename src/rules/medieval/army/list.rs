//! An army list, and the rules that it must keep (M6, M8 to M12).

use serde::{Deserialize, Serialize};

use super::domain::Terms;
use super::troops::{Extras, Grade, Quality, Troop, rank_name};
use crate::rules::seam::Diagnostic;
use crate::text::{count, either};

/// Two rows of the grid hold this many.
pub const MAX_UNITS: usize = 48;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct List {
    /// The Warlord, then his Leaders.
    pub chiefs: Vec<Chief>,
    pub units: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chief {
    pub name: String,
    pub rank: u8,
    /// Its line in the file that it was read from.
    pub row: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub name: String,
    pub troop: Troop,
    pub stands: u8,
    pub grade: Grade,
    pub quality: Quality,
    pub mercenary: bool,
    pub extras: Extras,
    /// A position among the chiefs.
    pub commander: u8,
    pub row: Option<usize>,
}

impl Entry {
    pub fn plain_halves(&self, terms: Terms) -> u32 {
        u32::from(self.stands) * u32::from(terms.stand_halves(self.troop))
    }

    /// With what a mercenary and its extras add.
    pub fn halves(&self, terms: Terms) -> u32 {
        let extras = self.extras.iter().filter_map(|extra| terms.domain.price(extra, self.troop));
        self.plain_halves(terms)
            + 2 * (2 * u32::from(self.mercenary) + extras.map(u32::from).sum::<u32>())
    }
}

impl List {
    pub fn leaders(&self) -> &[Chief] {
        self.chiefs.get(1..).unwrap_or_default()
    }

    pub fn units_beyond_rank(&self) -> u32 {
        self.chiefs
            .first()
            .map_or(0, |warlord| self.units.len().saturating_sub(warlord.rank.into()) as u32)
    }

    pub fn halves(&self, terms: Terms) -> u32 {
        let units: u32 = self.units.iter().map(|unit| unit.halves(terms)).sum();
        units + 4 * self.leaders().len() as u32 + 2 * self.units_beyond_rank()
    }

    /// Only the total is rounded down (M12).
    pub fn cost(&self, terms: Terms) -> u32 {
        self.halves(terms) / 2
    }

    /// M22.
    pub fn break_point(&self, terms: Terms) -> u32 {
        self.units.iter().map(|unit| unit.plain_halves(terms)).sum::<u32>() / 6
    }

    pub fn stands(&self, counted: impl Fn(&Entry) -> bool) -> u32 {
        self.units.iter().filter(|unit| counted(unit)).map(|unit| u32::from(unit.stands)).sum()
    }

    /// Every rule that the list breaks.
    pub fn faults(&self, terms: Terms) -> Vec<Diagnostic> {
        let mut faults = self.excesses(terms);
        faults.extend(self.wants(terms));
        faults
    }

    /// The faults that no further row could mend.
    pub fn excesses(&self, terms: Terms) -> Vec<Diagnostic> {
        let mut faults = self.rank_faults(terms);
        for unit in &self.units {
            unit_faults(unit, terms, &mut faults);
        }
        for profile in terms.domain.profiles.iter().filter(|_| terms.limits) {
            let (stands, (_, most)) =
                (self.stands(|unit| unit.troop == profile.troop), profile.limits(terms.agreed));
            if stands > most {
                let row = self
                    .units
                    .iter()
                    .rfind(|unit| unit.troop == profile.troop)
                    .and_then(|unit| unit.row);
                let (stands_text, name) = (count(stands, "stand"), profile.troop.name());
                let cause = format!(
                    "The army has {stands_text} of {name}, and the domain allows {most} (M8)."
                );
                faults.push(Diagnostic::new(row, cause, format!("Take out {}.", stands - most)));
            }
        }
        if self.units.len() > MAX_UNITS {
            let cause = format!(
                "The army has {} units, and the table has room for {MAX_UNITS}.",
                self.units.len()
            );
            faults.push(Diagnostic::new(None, cause, "Join small units together."));
        }
        let cost = self.cost(terms);
        if cost > terms.total {
            let cause = format!(
                "The army costs {cost} points, and there are {} to spend (M9).",
                terms.total
            );
            faults.push(Diagnostic::new(
                None,
                cause,
                format!("Take out {}.", count(cost - terms.total, "point")),
            ));
        }
        faults
    }

    /// The faults of having too little of something.
    pub fn wants(&self, terms: Terms) -> Vec<Diagnostic> {
        let mut faults = Vec::new();
        if self.units.is_empty() {
            faults.push(Diagnostic::new(
                None,
                "The army has no unit.",
                "Add a row such as: Billmen, Maa, 8.",
            ));
        }
        for (index, chief) in self.chiefs.iter().enumerate().filter(|_| !self.units.is_empty()) {
            if self.units.iter().all(|unit| usize::from(unit.commander) != index) {
                let why = if index == 0 {
                    "to carry his banner (M14)"
                } else {
                    "in his battle line (M11)"
                };
                let cause = format!("{} has no unit {why}.", chief.name);
                faults.push(Diagnostic::new(chief.row, cause, "Name him as a unit's commander."));
            }
        }
        if !terms.limits {
            return faults;
        }
        for profile in &terms.domain.profiles {
            let (stands, (least, _)) =
                (self.stands(|unit| unit.troop == profile.troop), profile.limits(terms.agreed));
            if stands < least {
                let (stands_text, name) = (count(stands, "stand"), profile.troop.name());
                let cause = format!(
                    "The army has {stands_text} of {name}, and the domain asks for {least} (M8)."
                );
                faults.push(Diagnostic::new(None, cause, format!("Add {}.", least - stands)));
            }
        }
        let is_elite = |unit: &Entry| unit.quality == Quality::Elite;
        let (elite, all) = (self.stands(is_elite), self.stands(|_| true));
        if elite > all / 4 {
            let row = self.units.iter().rfind(|unit| is_elite(unit)).and_then(|unit| unit.row);
            let cause = format!(
                "{elite} of the {all} stands are elite, and at most a quarter may be (M8)."
            );
            faults.push(Diagnostic::new(
                row,
                cause,
                format!("Keep {} elite, and make the rest average.", all / 4),
            ));
        }
        faults
    }

    fn rank_faults(&self, terms: Terms) -> Vec<Diagnostic> {
        let Some(warlord) = self.chiefs.first() else { return Vec::new() };
        let (mut faults, rank, highest) = (Vec::new(), warlord.rank, terms.highest_rank());
        if !(3..=highest).contains(&rank) {
            let (name, title, points) = (&warlord.name, rank_name(rank), terms.agreed);
            let cause = format!(
                "{name} has rank {rank} ({title}), which no Warlord has at {points} points (M10)."
            );
            let mend = if highest == 3 {
                "Give him rank 3.".into()
            } else {
                format!("Give him 3 to {highest}.")
            };
            faults.push(Diagnostic::new(warlord.row, cause, mend));
        }
        for leader in self.leaders().iter().filter(|leader| leader.rank >= rank) {
            let cause = format!(
                "{} has rank {}, which is not below the Warlord's {rank} (M11).",
                leader.name, leader.rank
            );
            faults.push(Diagnostic::new(
                leader.row,
                cause,
                format!("Give him {} or less.", rank.max(2) - 1),
            ));
        }
        let together: u32 = self.leaders().iter().map(|leader| u32::from(leader.rank)).sum();
        if let [_, .., last] = self.leaders()
            && together > rank.into()
        {
            let cause = format!(
                "The Leaders' ranks add up to {together}, more than the Warlord's {rank} (M11)."
            );
            faults.push(Diagnostic::new(
                last.row,
                cause,
                format!("Lower them by {}.", together - u32::from(rank)),
            ));
        }
        faults
    }
}

fn unit_faults(unit: &Entry, terms: Terms, faults: &mut Vec<Diagnostic>) {
    let (name, troop, domain) = (&unit.name, unit.troop.name(), terms.domain);
    let mut fault =
        |cause: String, mend: String| faults.push(Diagnostic::new(unit.row, cause, mend));
    let largest = unit.troop.largest_unit();
    if unit.stands > largest {
        let cause = format!(
            "{name} has {} stands, and a unit of {troop} has at most {largest} (M6).",
            unit.stands
        );
        fault(cause, "Take some out, or split it into more units.".into());
    }
    for extra in unit.extras.iter().filter(|extra| domain.price(*extra, unit.troop).is_none()) {
        fault(
            format!("The domain has no extra \"{}\" for {troop} (M12).", extra.name()),
            "Take it out.".into(),
        );
    }
    match domain.listed(unit.troop) {
        _ if !terms.limits => {}
        None => {
            let codes = either(domain.profiles.iter().map(|profile| profile.troop.code()));
            fault(
                format!("The domain {} has no {troop} (M8).", domain.name),
                format!("Use {codes}."),
            );
        }
        Some(profile) if profile.grade != unit.grade => {
            let (written, fixed) = (unit.grade.name(), profile.grade.name());
            let cause = format!(
                "{name} has the grade {written}, but the domain's {troop} have {fixed} (M8)."
            );
            fault(cause, format!("Write {fixed}, or leave the grade empty."));
        }
        Some(_) => {}
    }
}

//! An army list, and what it costs (M12).

use serde::{Deserialize, Serialize};

use super::domain::Terms;
use super::troops::{Extras, Grade, Quality, Troop};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ArmyList {
    /// The Warlord, then his Leaders.
    #[serde(rename = "chiefs")]
    pub persons: Vec<PersonEntry>,
    pub units: Vec<UnitEntry>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PersonEntry {
    pub name: String,
    pub rank: u8,
    /// Its line in the file that it was read from.
    pub row: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnitEntry {
    pub name: String,
    pub troop: Troop,
    pub stands: u8,
    pub grade: Grade,
    pub quality: Quality,
    pub mercenary: bool,
    pub extras: Extras,
    /// A position among the personalities.
    pub commander: u8,
    pub row: Option<usize>,
}

impl UnitEntry {
    /// The cost of its stands alone, in half points.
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

impl ArmyList {
    pub fn leaders(&self) -> &[PersonEntry] {
        self.persons.get(1..).unwrap_or_default()
    }

    pub fn units_beyond_rank(&self) -> u32 {
        self.persons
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
        self.units.iter().map(|unit| unit.plain_halves(terms)).sum::<u32>()
            * terms.breaks_at.twelfths()
            / 24
    }

    pub fn stands(&self, counted: impl Fn(&UnitEntry) -> bool) -> u32 {
        self.units.iter().filter(|unit| counted(unit)).map(|unit| u32::from(unit.stands)).sum()
    }
}

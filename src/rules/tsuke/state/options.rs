//! The house options.

use std::fmt;

use serde::ser::{Error, SerializeMap};
use serde::{Deserialize, Serialize, Serializer};

use super::Class;
use crate::rules::kit::contest::LossTable;
use crate::rules::kit::house::{Captures, Deals, Roll, Written, as_written};
use crate::rules::kit::named::Named;
use crate::rules::tsuke::text;
use crate::text::names;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub days: u32,
    pub towns_to_win: u32,
    pub fights: Fights,
    pub rout: Rout,
    pub healing: Roll,
    /// In hundredths.
    pub march_losses: u32,
    pub winner_deals: Deals<1>,
    pub loser_deals: Deals<0>,
    pub capture_table: Captures,
    pub starting_damage: Roll,
    pub starting_body: Roll,
    pub starting_gold: Roll,
    pub class_damage: ClassBonuses,
    pub class_body: ClassBonuses,
    pub body_cap: u32,
    pub point_damage_cap: u32,
}

/// T26.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fights {
    Auto,
    Live,
}

/// Whether T33 needs both a defeat and five to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rout {
    Both,
    Either,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            days: 30,
            towns_to_win: 8,
            fights: Fights::Auto,
            rout: Rout::Both,
            healing: Roll::new(1, 4, 1),
            march_losses: 10,
            winner_deals: LossTable::USUAL.winner,
            loser_deals: LossTable::USUAL.loser,
            capture_table: Captures::USUAL,
            starting_damage: Roll::new(1, 4, 0),
            starting_body: Roll::new(1, 10, 0),
            starting_gold: Roll::new(1, 6, 0),
            class_damage: ClassBonuses::default(),
            class_body: ClassBonuses::default(),
            body_cap: 20,
            point_damage_cap: 5,
        }
    }
}

impl Options {
    /// What a forced march loses (T13).
    pub fn stragglers(&self, troops: u32) -> u32 {
        troops.saturating_mul(self.march_losses).div_ceil(100).min(troops)
    }

    /// T22.
    pub(crate) fn losses(&self) -> LossTable {
        LossTable { winner: self.winner_deals, loser: self.loser_deals }
    }

    /// A class's dice for Damage, Body and gold (T3).
    pub fn starting(&self, class: Class) -> [Roll; 3] {
        let (damage, body, gold) = class.bonuses();
        [
            self.starting_damage.plus(self.class_damage.of(class).unwrap_or(damage)),
            self.starting_body.plus(self.class_body.of(class).unwrap_or(body)),
            self.starting_gold.plus(gold),
        ]
    }

    /// A state holds the first four always, and a house rule only if it is not the original.
    pub(super) fn store<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self { days, towns_to_win, fights, rout, .. } = *self;
        let original = Self { days, towns_to_win, fights, rout, ..Self::default() };
        let mut map = to.serialize_map(None)?;
        map.serialize_entry("days", &days)?;
        map.serialize_entry("towns_to_win", &towns_to_win)?;
        map.serialize_entry("fights", &fights)?;
        map.serialize_entry("rout", &rout)?;
        if *self != original {
            let table = |options| serde_json::to_value(options).map_err(S::Error::custom);
            let (own, original) = (table(*self)?, table(original)?);
            let all = own.as_object().into_iter().flatten();
            for (name, value) in all.filter(|(name, value)| original[name.as_str()] != **value) {
                map.serialize_entry(name, value)?;
            }
        }
        map.end()
    }
}

/// What classes add to a die, where that is not the original's figure: `monk +1, spy 0`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ClassBonuses([Option<i8>; 10]);

as_written!(ClassBonuses);

const USUAL: &str = "usual";

impl ClassBonuses {
    fn of(&self, class: Class) -> Option<i32> {
        self.0[class as usize].map(i32::from)
    }
}

impl fmt::Display for ClassBonuses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry = |class: &Class| Some(format!("{} {:+}", class.name(), self.of(*class)?));
        let entries: Vec<String> = Class::ALL.iter().filter_map(entry).collect();
        if entries.is_empty() { f.write_str(USUAL) } else { f.write_str(&entries.join(", ")) }
    }
}

impl Written for ClassBonuses {
    const WANTED: &'static str = text::scenario::CLASS_BONUSES;

    fn read(text: &str) -> Option<Self> {
        let mut bonuses = Self::default();
        if names::same(text, USUAL) {
            return Some(bonuses);
        }
        for entry in text.split([',', ';']) {
            let (class, bonus) = entry.split_at(entry.find(|c: char| "+-0123456789".contains(c))?);
            let bonus = bonus.trim().parse().ok().filter(|it| (-99..=99).contains(it))?;
            bonuses.0[Class::parse(class).ok()? as usize] = Some(bonus);
        }
        Some(bonuses)
    }
}

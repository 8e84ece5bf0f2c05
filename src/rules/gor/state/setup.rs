//! What is fixed before the war starts: the scenario and the house options.

use serde::{Deserialize, Serialize, Serializer};

use super::squad::{Rank, SIDES};
use crate::rules::kit::canvas::Livery;
use crate::rules::kit::chart::Chart;
use crate::rules::kit::later;
use crate::rules::kit::named::named;
use crate::rules::seam::SideId;
use crate::text::glossary::Glossary;
use crate::text::names::{self, NameError};

/// The name of a piece that every war has. No side or squad may take it.
pub const WALLS: &str = "walls";
/// The name of the other such piece.
pub const CAMPAIGN: &str = "campaign";

named! {
    #[serde(rename_all = "lowercase")]
    pub enum BattleKind("kind of battle") {
        Field = ["field"],
        Siege = ["siege"],
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The first battle.
    pub battle: BattleKind,
    pub homeland: Option<String>,
    pub walls: u32,
    /// G12: how many times each attack is rolled.
    pub blows: u32,
    pub battles_to_lose: u32,
    /// G1: the size and the die of each rank.
    pub ubar_blood: u32,
    pub master_blood: u32,
    pub registered_blood: u32,
    pub unregistered_blood: u32,
    pub civilian_blood: u32,
    pub ubar_die: u32,
    pub master_die: u32,
    pub registered_die: u32,
    pub unregistered_die: u32,
    pub civilian_die: u32,
    /// G12: each so many on the die, or part of it, deal 1.
    pub damage_step: u32,
    pub most_damage: u32,
    /// G23: the most Blood Points that a squad can have and be captured.
    pub capture_at: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            battle: BattleKind::Field,
            homeland: None,
            walls: 100,
            blows: 1,
            battles_to_lose: 2,
            ubar_blood: 50,
            master_blood: 40,
            registered_blood: 30,
            unregistered_blood: 20,
            civilian_blood: 10,
            ubar_die: 24,
            master_die: 24,
            registered_die: 23,
            unregistered_die: 22,
            civilian_die: 21,
            damage_step: Damage::USUAL.step,
            most_damage: Damage::USUAL.most,
            capture_at: 5,
        }
    }
}

impl Options {
    /// The Blood Points of a full squad.
    pub fn size(&self, rank: Rank) -> u32 {
        match rank {
            Rank::Ubar => self.ubar_blood,
            Rank::Master => self.master_blood,
            Rank::Registered => self.registered_blood,
            Rank::Unregistered => self.unregistered_blood,
            Rank::Civilian => self.civilian_blood,
        }
    }

    /// The sides of its die.
    pub fn die(&self, rank: Rank) -> u32 {
        match rank {
            Rank::Ubar => self.ubar_die,
            Rank::Master => self.master_die,
            Rank::Registered => self.registered_die,
            Rank::Unregistered => self.unregistered_die,
            Rank::Civilian => self.civilian_die,
        }
    }

    pub fn damage(&self) -> Damage {
        Damage { step: self.damage_step, most: self.most_damage }
    }

    pub(super) fn store<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let first = ["battle", "homeland", "walls", "blows", "battles_to_lose"];
        later::store(self, |name| !first.contains(&name), to)
    }
}

/// G12: the table of damage.
#[derive(Clone, Copy, Debug)]
pub struct Damage {
    pub step: u32,
    pub most: u32,
}

impl Damage {
    pub const USUAL: Self = Self { step: 5, most: 5 };

    /// Of one blow, from its roll with any bonus.
    pub fn of(self, roll: u32) -> u32 {
        roll.div_ceil(self.step).clamp(1, self.most)
    }
}

/// G4: a city's people who lead no squad, by rank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Citizens {
    pub master: u32,
    pub registered: u32,
    pub unregistered: u32,
    pub civilian: u32,
}

impl Citizens {
    pub(crate) fn by_rank(self) -> [(Rank, u32); 4] {
        [
            (Rank::Master, self.master),
            (Rank::Registered, self.registered),
            (Rank::Unregistered, self.unregistered),
            (Rank::Civilian, self.civilian),
        ]
    }

    /// Their Blood Points, which are the city's reserve.
    pub fn points(self, options: &Options) -> u32 {
        let points = self.by_rank().map(|(rank, number)| number.saturating_mul(options.size(rank)));
        points.into_iter().fold(0, u32::saturating_add)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SideSetup {
    pub name: String,
    /// The ranks that `/join` hands out first, and that computers fill.
    pub squads: Vec<Rank>,
    pub citizens: Citizens,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub colour: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scenario {
    pub name: String,
    #[serde(rename = "hosts")]
    pub sides: [SideSetup; 2],
    #[serde(default, skip_serializing_if = "Glossary::is_empty")]
    pub titles: Glossary,
    #[serde(default, skip_serializing_if = "Chart::is_blank")]
    pub(crate) chart: Chart,
}

impl Scenario {
    pub fn side(&self, side: SideId) -> &SideSetup {
        &self.sides[side.index() % 2]
    }

    pub fn livery(&self, side: SideId) -> Livery {
        let usual = Livery::of(side.index());
        usual.coloured(self.side(side).colour.unwrap_or(usual.colour))
    }

    pub fn find_side(&self, typed: &str) -> Result<SideId, NameError> {
        names::find("side", typed, SIDES.map(|side| (&self.side(side).name, side)))
    }
}

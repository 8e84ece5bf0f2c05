//! What is fixed before the war starts: the scenario and the house options.

use serde::{Deserialize, Serialize};

use super::squad::{Rank, SIDES};
use crate::rules::kit::chart::Chart;
use crate::rules::kit::named::named;
use crate::rules::seam::SideId;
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
pub struct Options {
    /// The first battle.
    pub battle: BattleKind,
    pub homeland: Option<String>,
    pub walls: u32,
    /// G12: how many times each attack is rolled.
    pub blows: u32,
    pub battles_to_lose: u32,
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
    pub fn points(self) -> u32 {
        let points = self.by_rank().map(|(rank, number)| number.saturating_mul(rank.size()));
        points.into_iter().fold(0, u32::saturating_add)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SideSetup {
    pub name: String,
    /// The ranks that `/join` hands out first, and that computers fill.
    pub squads: Vec<Rank>,
    pub citizens: Citizens,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scenario {
    pub name: String,
    #[serde(rename = "hosts")]
    pub sides: [SideSetup; 2],
    #[serde(default, skip_serializing_if = "Chart::is_blank")]
    pub(crate) chart: Chart,
}

impl Scenario {
    pub fn side(&self, side: SideId) -> &SideSetup {
        &self.sides[side.index() % 2]
    }

    pub fn find_side(&self, typed: &str) -> Result<SideId, NameError> {
        names::find("side", typed, SIDES.map(|side| (&self.side(side).name, side)))
    }
}

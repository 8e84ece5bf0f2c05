//! A domain: the scenario's army list (M8).

use serde::{Deserialize, Serialize};

use super::troops::{Extra, Grade, Troop};
use crate::rules::kit::named::Named;

/// A domain's least and most stands are written for an army of this many points.
const LIMITS_PER_POINTS: u32 = 60;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Domain {
    pub name: String,
    pub terrain_pieces: u8,
    pub profiles: Vec<Profile>,
    pub extras: Prices,
}

/// The prices of extras. A file may repeat itself at any length, and the first price counts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<ExtraPrice>", into = "Vec<ExtraPrice>")]
pub struct Prices {
    written: Vec<ExtraPrice>,
    in_force: Vec<ExtraPrice>,
}

impl Prices {
    /// They name each troop type at most once for each extra.
    pub fn iter(&self) -> impl Iterator<Item = &ExtraPrice> {
        self.in_force.iter()
    }
}

impl From<Vec<ExtraPrice>> for Prices {
    fn from(written: Vec<ExtraPrice>) -> Self {
        let mut is_priced = [[false; Troop::ALL.len()]; Extra::ALL.len()];
        let in_force = written.iter().filter_map(|price| {
            let is_priced = &mut is_priced[price.extra as usize];
            let is_new = |troop: &Troop| !std::mem::replace(&mut is_priced[*troop as usize], true);
            let troops: Vec<Troop> = price.troops.iter().copied().filter(is_new).collect();
            (!troops.is_empty()).then_some(ExtraPrice { troops, ..*price })
        });
        Self { in_force: in_force.collect(), written }
    }
}

impl From<Prices> for Vec<ExtraPrice> {
    fn from(prices: Prices) -> Self {
        prices.written
    }
}

/// An extra that units of some types may buy.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExtraPrice {
    pub extra: Extra,
    pub cost: u8,
    pub troops: Vec<Troop>,
}

/// What a domain says of one troop type. Distances are inches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    pub troop: Troop,
    pub grade: Grade,
    pub inches: u8,
    pub range: u8,
    /// The number that a stand shoots at; 0 if it cannot.
    pub shoots: u8,
    /// Added to its number in a melee.
    pub melee: i8,
    pub armour: bool,
    pub herce: bool,
    /// The cost of a stand, in half points.
    pub halves: u8,
    pub least: u16,
    pub most: Option<u16>,
}

impl Profile {
    /// The figures that hold where a domain gives none.
    pub fn usual(troop: Troop) -> Self {
        use Troop::*;
        let (shoots, range) = match troop {
            Lb | Xbw => (6, 12),
            Bw => (4, 9),
            Sk | Ha => (3, 6),
            Art => (8, 24),
            _ => (0, 0),
        };
        let inches = match troop {
            Art => 3,
            Sk => 9,
            Kn | Fkn | Cv => 12,
            Lc | Ha => 15,
            _ => 6,
        };
        let grade = match troop {
            Kn | Fkn => Grade::Knight,
            Lv | Sk | Bw => Grade::Untrained,
            _ => Grade::Trained,
        };
        let (armour, halves) = (matches!(troop, Kn | Fkn | Maa), troop.usual_halves());
        Self {
            troop,
            grade,
            inches,
            range,
            shoots,
            melee: 0,
            armour,
            herce: false,
            halves,
            least: 0,
            most: None,
        }
    }

    /// The least and most stands in an army of `points`.
    pub fn limits(&self, points: u32) -> (u32, u32) {
        let most = self
            .most
            .map_or(u32::MAX, |most| (u32::from(most) * points).div_ceil(LIMITS_PER_POINTS));
        (u32::from(self.least) * points / LIMITS_PER_POINTS, most)
    }
}

impl Domain {
    pub fn listed(&self, troop: Troop) -> Option<&Profile> {
        self.profiles.iter().find(|profile| profile.troop == troop)
    }

    pub fn profile(&self, troop: Troop) -> Profile {
        self.listed(troop).copied().unwrap_or_else(|| Profile::usual(troop))
    }

    /// What an extra costs a unit of this type, if it may have it. Any knight may fight on foot
    /// (M6).
    pub fn price(&self, extra: Extra, troop: Troop) -> Option<u8> {
        let price =
            self.extras.iter().find(|price| price.extra == extra && price.troops.contains(&troop));
        price
            .map(|price| price.cost)
            .or((extra == Extra::Dismounted && troop.is_knight()).then_some(0))
    }
}

/// A part of an army's points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Share {
    Quarter,
    Third,
    Half,
    TwoThirds,
}

impl Share {
    pub fn twelfths(self) -> u32 {
        [3, 4, 6, 8][self as usize]
    }
}

/// All that a list is bought under.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    pub domain: &'a Domain,
    /// Whether the domain's limits and cost changes are in force.
    pub limits: bool,
    /// The points that the sides agreed on.
    pub agreed: u32,
    /// This side's own total, after its randomizers.
    pub total: u32,
    pub breaks_at: Share,
}

impl Terms<'_> {
    pub fn stand_halves(&self, troop: Troop) -> u8 {
        if self.limits { self.domain.profile(troop).halves } else { troop.usual_halves() }
    }

    /// M10.
    pub fn highest_rank(&self) -> u8 {
        (self.agreed / 10).clamp(3, 10) as u8
    }

    /// The most that a side's randomizers can add to its total, or take from it.
    pub fn max_swing(&self) -> u32 {
        3 * self.randomizers()
    }

    /// The randomizers that each side draws (M9).
    pub fn randomizers(&self) -> u32 {
        self.agreed.div_ceil(20)
    }
}

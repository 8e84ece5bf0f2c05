//! The modifiers of a morale check (M21).

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::grid::{Square, THREAT, Terrain};
use super::pieces::{Banner, Unit, UnitId};
use crate::rules::medieval::chance::Number;
use crate::rules::medieval::named::named;

/// How far off, in squares, a unit heeds another that falls back, or rallies to its banner.
const EARSHOT: u8 = 2;

named! {
    /// What may bear on a check. With real figures the players name them.
    pub enum Factor("modifier") {
        Friends = ["friends", "two friends", "supported"],
        Terrain = ["terrain", "friendly terrain"],
        Line = ["line", "battle line"],
        Banner = ["banner"],
        Flank = ["flank", "open flank"],
        Cavalry = ["cavalry"],
        FriendBack = ["friend falls back", "friend back"],
        EnemyBack = ["enemy falls back", "enemy back"],
        Cover = ["cover"],
        Charge = ["charge"],
        Led = ["led", "personality"],
    }
}

impl Factor {
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Friends => "Morale +10: two formed friends in good order are near",
            Self::Terrain => "Morale +5: friendly terrain is near",
            Self::Line => "Morale +5: it stands in the battle line",
            Self::Banner => "Morale +5: it rallies to a banner",
            Self::Flank => "Morale -5: its own flank is open. Melee +3: it strikes at a flank",
            Self::Cavalry => "Morale -10: foot against formed cavalry in the open",
            Self::FriendBack => "Morale -5: a formed friend falls back",
            Self::EnemyBack => "Morale +5: a formed enemy falls back",
            Self::Cover => "Shooting -2: the target has cover",
            Self::Charge => "Melee +3: the weight of a formed cavalry charge",
            Self::Led => "Melee +2: a personality is with it",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Factors(u16);

impl Factors {
    pub fn with(self, factor: Factor, applies: bool) -> Self {
        let bit = 1 << factor as u16;
        Self(if applies { self.0 | bit } else { self.0 & !bit })
    }

    pub fn has(self, factor: Factor) -> bool {
        self == self.with(factor, true)
    }

    pub fn iter(self) -> impl Iterator<Item = Factor> {
        Factor::ALL.iter().copied().filter(move |factor| self.has(*factor))
    }
}

impl Board {
    /// A unit's number for a morale check, before the randomizer.
    pub fn nerve(&self, id: UnitId, factors: Factors) -> Number {
        let unit = &self[id];
        let banner = self.bears_banner(id) || factors.has(Factor::Banner);
        let faces_horse = unit.is_mounted() || (unit.troop().has_spears() && unit.stands_fast());
        Number::new(unit.morale.into())
            .with(factors.has(Factor::Friends), 10, "friends")
            .with(factors.has(Factor::Terrain), 5, "terrain")
            .with(banner || factors.has(Factor::Line), 5, if banner { "banner" } else { "line" })
            .with(factors.has(Factor::Flank) && !unit.is_block(), -5, "flank")
            .with(factors.has(Factor::Cavalry) && !faces_horse, -10, "cavalry")
            .with(factors.has(Factor::FriendBack), -5, "friend falls back")
            .with(factors.has(Factor::EnemyBack), 5, "enemy falls back")
    }

    /// The modifiers that the grid shows for a unit.
    pub fn factors(&self, id: UnitId) -> Factors {
        let unit = &self[id];
        let beside = || {
            self.friends(id)
                .filter(|(_, friend)| friend.at.distance(unit.at) == 1)
                .map(|(_, unit)| unit)
        };
        let sheltered = self.is_sheltered(id);
        let steady =
            beside().filter(|friend| friend.troop().is_formed() && friend.stands_fast()).count();
        let falls_back = |side: u8| {
            let mut others =
                self.roll_call(side).filter(|(other, _)| *other != id).map(|(_, other)| other);
            others.any(|other| {
                other.turn.fell_back
                    && other.troop().is_formed()
                    && other.at.distance(unit.at) <= EARSHOT
            })
        };
        let ridden_down = self.touching(id).any(|(_, foe)| foe.is_formed_cavalry());
        Factors::default()
            .with(Factor::Friends, steady + usize::from(sheltered) >= 2)
            .with(Factor::Terrain, sheltered)
            .with(Factor::Line, beside().any(|friend| friend.commander == unit.commander))
            .with(Factor::Flank, self.enemies(id).any(|(_, foe)| self.threatens_flank(id, foe)))
            .with(Factor::Cavalry, ridden_down && !self.land.at(unit.at).is_rough())
            .with(Factor::FriendBack, falls_back(id.side))
            .with(Factor::EnemyBack, falls_back(1 - id.side))
    }

    /// The same for a reorder: men rally to their commander's banner (M14).
    pub fn rally_factors(&self, id: UnitId) -> Factors {
        let near = |n: u8| self[UnitId { side: id.side, n }].at.distance(self[id].at) <= EARSHOT;
        let rallies = matches!(self[self.commander(id)].banner, Banner::With(n) if near(n));
        self.factors(id).with(Factor::Banner, rallies)
    }

    /// Friendly terrain is one's own camp, and for foot a wood or a hill.
    fn is_sheltered(&self, id: UnitId) -> bool {
        let unit = &self[id];
        let shelters =
            |square: Square| matches!(self.land.at(square), Terrain::Woods | Terrain::Hill);
        let by_camp =
            self.army(id.side).camp.camp_squares().any(|square| square.distance(unit.at) <= 1);
        by_camp || (!unit.is_mounted() && (shelters(unit.at) || unit.at.neighbours().any(shelters)))
    }

    /// A flank is open unless a friend, rough ground or the table's edge lies next to it, on that
    /// enemy's side.
    fn threatens_flank(&self, id: UnitId, foe: &Unit) -> bool {
        let unit = &self[id];
        if unit.fronts(foe.at) || unit.at.distance(foe.at) > THREAT {
            return false;
        }
        let (ahead, right) = unit.at.bearing(unit.facing, foe.at);
        let eighths = if -ahead > right.abs() { 4 } else { 2 * right.signum() };
        let is_open = |at: Square| {
            !self.land.at(at).is_rough() && self.friends(id).all(|(_, friend)| friend.at != at)
        };
        unit.at.distance(foe.at) == 1
            || unit.at.step(unit.facing.turned(eighths)).is_some_and(is_open)
    }
}

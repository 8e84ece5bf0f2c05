//! A squad, and the words that describe it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::order::Target;
use crate::rules::seam::{Refusal, Seat, SideId};
use crate::text::names;

/// An enum whose values players type and read by name.
pub trait Word: Copy + PartialEq + 'static {
    const WHAT: &'static str;
    const ALL: &'static [Self];

    fn word(self) -> &'static str;

    fn parse(typed: &str) -> Result<Self, Refusal> {
        Ok(names::find(Self::WHAT, typed, Self::ALL.iter().map(|value| (value.word(), *value)))?)
    }

    fn words() -> Vec<String> {
        Self::ALL.iter().map(|value| value.word().to_owned()).collect()
    }
}

macro_rules! words {
    ($(#[$doc:meta])* $name:ident $what:literal { $($value:ident $word:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum $name {
            $(#[serde(rename = $word)] $value),*
        }

        impl Word for $name {
            const WHAT: &'static str = $what;
            const ALL: &'static [Self] = &[$(Self::$value),*];

            fn word(self) -> &'static str {
                match self {
                    $(Self::$value => $word),*
                }
            }
        }
    };
}

words!(Rank "rank" {
    Ubar "ubar", Master "master", Registered "registered", Unregistered "unregistered", Civilian "civilian"
});
words!(Arm "arm" { Infantry "infantry", Cavalry "cavalry", Archers "archers" });
words!(
    /// Named from the squad's own side (G6).
    Zone "zone" { Rear "rear", Line "line", Field "field", EnemyLine "enemy-line", Wall "wall" }
);
words!(Status "status" {
    Fighting "fighting", Absent "absent", Retreated "retreated", Captured "captured", Dead "dead", Scattered "scattered"
});
words!(Ground "kind of battle" { Field "field", Siege "siege" });
words!(Fate "fate" { Release "release", Hold "hold", Execute "execute" });

impl Rank {
    /// G1.
    pub fn size(self) -> u32 {
        match self {
            Self::Ubar => 50,
            Self::Master => 40,
            Self::Registered => 30,
            Self::Unregistered => 20,
            Self::Civilian => 10,
        }
    }

    /// G1.
    pub fn die(self) -> u32 {
        match self {
            Self::Ubar | Self::Master => 24,
            Self::Registered => 23,
            Self::Unregistered => 22,
            Self::Civilian => 21,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Ubar => "Ubar",
            Self::Master => "Master Warrior",
            Self::Registered => "registered Warrior",
            Self::Unregistered => "unregistered Warrior",
            Self::Civilian => "civilian",
        }
    }
}

impl Zone {
    /// As its own side says it: "the field".
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Rear => "the rear",
            Self::Line => "the line",
            Self::Field => "the field",
            Self::EnemyLine => "the enemy line",
            Self::Wall => "the walls",
        }
    }
}

/// A place on the ground, the same for both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Rear(SideId),
    Line(SideId),
    Field,
    Wall,
}

pub const SIDES: [SideId; 2] = [SideId(0), SideId(1)];

pub fn foe(side: SideId) -> SideId {
    SideId(u8::from(side.0 == 0))
}

/// A squad's position in the order of joining, which is the order of rolling (G10).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SquadId(pub usize);

impl SquadId {
    /// What it is called on the cards and pictures of a large battle.
    pub fn number(self) -> usize {
        self.0 + 1
    }
}

/// G8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Crossing {
    pub to: Zone,
    /// Rounds still to march; at 0 it only waits for the way to clear.
    pub left: u32,
}

/// What is remembered of a squad until the next battle opens.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Service {
    pub crossing: Option<Crossing>,
    pub dismounted: bool,
    /// G20.
    pub fought: bool,
    /// G21: it was silent at the last close of a long round.
    pub warned: bool,
    /// G21: it has had its one absence.
    pub vanished: bool,
    /// G21: the turn in which its five minutes began. Without it the grace is a round.
    pub grace: Option<u32>,
    /// G23: it has faced its one attempt at capture.
    pub hunted: bool,
    /// Whom it struck in the last round, for the picture.
    pub struck: Option<Target>,
    /// The Blood Points that the last round cost it.
    pub bled: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Squad {
    pub seat: Seat,
    pub name: Arc<str>,
    pub side: SideId,
    pub rank: Rank,
    pub arm: Arm,
    pub blood: u32,
    pub zone: Zone,
    pub status: Status,
    /// The turn in which it joined.
    pub joined: u32,
    pub service: Service,
}

impl Squad {
    pub fn is_ubar(&self) -> bool {
        self.rank == Rank::Ubar
    }

    pub fn in_battle(&self) -> bool {
        matches!(self.status, Status::Fighting | Status::Absent)
    }

    /// Whether it will take part in the next battle.
    pub fn is_free(&self) -> bool {
        self.in_battle() || self.status == Status::Retreated
    }

    pub fn is_mounted(&self) -> bool {
        self.arm == Arm::Cavalry && !self.service.dismounted
    }

    /// G8: the rounds that it needs to cross the field.
    pub fn pace(&self) -> u32 {
        if self.is_mounted() { 1 } else { 2 }
    }

    /// G6.
    pub fn post(rank: Rank) -> Zone {
        if rank == Rank::Ubar { Zone::Rear } else { Zone::Line }
    }

    pub fn spot(&self) -> Spot {
        match self.zone {
            Zone::Rear => Spot::Rear(self.side),
            Zone::Line => Spot::Line(self.side),
            Zone::EnemyLine => Spot::Line(foe(self.side)),
            Zone::Field => Spot::Field,
            Zone::Wall => Spot::Wall,
        }
    }

    /// G26: the Blood Points that it lacks.
    pub fn room(&self) -> u32 {
        self.rank.size().saturating_sub(self.blood)
    }

    pub fn bleed(&mut self, points: u32) -> u32 {
        let lost = points.min(self.blood);
        self.blood -= lost;
        self.service.bled += lost;
        lost
    }

    /// G17, G22: the loss is rounded down.
    pub fn halve(&mut self) -> u32 {
        self.bleed(self.blood / 2)
    }

    /// G5: a civilian who would be captured or die is scattered instead.
    pub fn set_status(&mut self, status: Status) {
        let spared =
            self.rank == Rank::Civilian && matches!(status, Status::Captured | Status::Dead);
        self.status = if spared { Status::Scattered } else { status };
        self.service.crossing = None;
        self.service.grace = None;
    }
}

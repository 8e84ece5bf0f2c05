//! A squad: its side, rank, arm, place and status.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::rules::kit::named::named;
use crate::rules::seam::{Seat, SideId};

pub const SIDES: [SideId; 2] = [SideId(0), SideId(1)];

pub fn enemy_of(side: SideId) -> SideId {
    SideId(u8::from(side.0 == 0))
}

named! {
    /// G1.
    #[serde(rename_all = "lowercase")]
    pub enum Rank("rank") {
        Ubar = ["ubar"],
        Master = ["master"],
        Registered = ["registered"],
        Unregistered = ["unregistered"],
        Civilian = ["civilian"],
    }
}

impl Rank {
    /// G6.
    pub fn starting_zone(self) -> Zone {
        if self == Self::Ubar { Zone::Rear } else { Zone::Line }
    }
}

named! {
    /// G3.
    #[serde(rename_all = "lowercase")]
    pub enum Arm("arm") {
        Infantry = ["infantry"],
        Cavalry = ["cavalry"],
        Archers = ["archers"],
    }
}

named! {
    /// G6: a part of the ground, named from the squad's own side.
    #[serde(rename_all = "kebab-case")]
    pub enum Zone("zone") {
        Rear = ["rear"],
        Line = ["line"],
        Field = ["field"],
        EnemyLine = ["enemy-line"],
        Wall = ["wall"],
    }
}

impl Zone {
    /// G15: whether it is one of the zones that are closed while the walls stand.
    pub(crate) fn is_forward(self) -> bool {
        matches!(self, Self::Field | Self::EnemyLine)
    }
}

/// A part of the ground, the same for both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Rear(SideId),
    Line(SideId),
    Field,
    Wall,
}

named! {
    #[serde(rename_all = "lowercase")]
    pub enum Status("status") {
        Fighting = ["fighting"],
        /// G21: still on the ground, but it neither acts nor takes damage.
        Absent = ["absent"],
        Retreated = ["retreated"],
        Captured = ["captured"],
        Dead = ["dead"],
        /// G5.
        Scattered = ["scattered"],
    }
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

/// Something that can be attacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    Squad(SquadId),
    Walls,
}

/// G8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Crossing {
    pub to: Zone,
    /// At 0 the squad only waits for the way to clear.
    #[serde(rename = "left")]
    pub rounds_left: u32,
}

/// What is remembered of a squad until the next battle opens.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BattleRecord {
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
    #[serde(rename = "hunted")]
    pub faced_capture: bool,
    /// What it attacked in the last round.
    #[serde(rename = "struck")]
    pub last_target: Option<Target>,
    /// The Blood Points that the last round cost it.
    #[serde(rename = "bled")]
    pub last_loss: u32,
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
    #[serde(rename = "service")]
    pub record: BattleRecord,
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
        self.arm == Arm::Cavalry && !self.record.dismounted
    }

    pub fn is_crossing_to(&self, to: Zone) -> bool {
        self.record.crossing.is_some_and(|crossing| crossing.to == to)
    }

    /// Whether a move would be a crossing (G8), and not a step (G7).
    pub fn must_cross_to(&self, to: Zone) -> bool {
        let goes_back = self.zone == Zone::EnemyLine && to == Zone::Line;
        to == Zone::EnemyLine || goes_back || self.is_crossing_to(to)
    }

    /// G8: the rounds that it needs to cross the field.
    pub fn rounds_to_cross(&self) -> u32 {
        if self.is_mounted() { 1 } else { 2 }
    }

    pub fn place(&self) -> Place {
        match self.zone {
            Zone::Rear => Place::Rear(self.side),
            Zone::Line => Place::Line(self.side),
            Zone::EnemyLine => Place::Line(enemy_of(self.side)),
            Zone::Field => Place::Field,
            Zone::Wall => Place::Wall,
        }
    }

    /// Takes away up to `points`, and returns how many it lost.
    pub fn lose_blood(&mut self, points: u32) -> u32 {
        let lost = points.min(self.blood);
        self.blood -= lost;
        self.record.last_loss += lost;
        lost
    }

    /// G17, G22: the loss is rounded down.
    pub fn lose_half(&mut self) -> u32 {
        self.lose_blood(self.blood / 2)
    }

    /// Puts it in a zone, which ends any crossing.
    pub fn set_zone(&mut self, zone: Zone) {
        self.zone = zone;
        self.record.crossing = None;
    }

    /// G16: a squad that gives up its bows steps down from the walls.
    pub fn set_arm(&mut self, arm: Arm) {
        self.arm = arm;
        if self.zone == Zone::Wall && arm != Arm::Archers {
            self.zone = Zone::Line;
        }
    }

    /// G5: a civilian who would be captured or die is scattered instead.
    pub fn set_status(&mut self, status: Status) {
        let is_spared =
            self.rank == Rank::Civilian && matches!(status, Status::Captured | Status::Dead);
        self.status = if is_spared { Status::Scattered } else { status };
        self.record.crossing = None;
        self.record.grace = None;
    }
}

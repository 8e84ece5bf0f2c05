//! Teams and rooms (R1 to R3).

use serde::{Deserialize, Serialize};

use super::army::MAX_CLANS;
use crate::rules::kit::named::named;
use crate::rules::seam::{Audience, RoomId, Seat, SideId};

named! {
    pub enum Role("role") {
        Daimyo = ["daimyo"],
        Karo = ["karo"],
        Warlord = ["warlord"],
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub seat: Seat,
    pub clan: SideId,
    pub role: Role,
    pub player: String,
    pub name: Option<String>,
}

impl Member {
    /// Their character's name, or else their own.
    pub fn shown_name(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.player)
    }
}

/// The private rooms of R3.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomKind {
    Map,
    War,
    Court(SideId),
    Camp(SideId),
    /// Between two Daimyo, in the order of their clans.
    Talks(SideId, SideId),
}

impl RoomKind {
    pub fn talks(a: SideId, b: SideId) -> Self {
        Self::Talks(a.min(b), a.max(b))
    }

    pub fn id(self) -> RoomId {
        RoomId(u16::from(match self {
            Self::Map => 0,
            Self::War => 1,
            Self::Court(clan) => 10 + clan.0,
            Self::Camp(clan) => 20 + clan.0,
            Self::Talks(a, b) => 100 + 10 * a.0 + b.0,
        }))
    }

    pub fn of(room: RoomId) -> Option<Self> {
        let clan = |digit: u16| {
            (usize::from(digit % 10) < MAX_CLANS).then_some(SideId((digit % 10) as u8))
        };
        match room.0 {
            0 => Some(Self::Map),
            1 => Some(Self::War),
            10..20 => clan(room.0).map(Self::Court),
            20..30 => clan(room.0).map(Self::Camp),
            100..200 => Some(Self::Talks(clan(room.0 / 10)?, clan(room.0)?)),
            _ => None,
        }
    }

    pub fn audience(self) -> Audience {
        Audience::Room(self.id())
    }
}

//! Teams and rooms (R1 to R3).

use serde::{Deserialize, Serialize};

use super::army::{Clans, MAX_CLANS};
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
    /// Between the Daimyo of these clans. Each set has its own, so a newcomer reads no earlier talk.
    Talks(Clans),
}

/// The rooms of three clans or more are numbered from here, with a bit for each clan.
const COUNCILS: u16 = 1 << MAX_CLANS;

impl RoomKind {
    pub fn id(self) -> RoomId {
        RoomId(match self {
            Self::Map => 0,
            Self::War => 1,
            Self::Court(clan) => 10 + u16::from(clan.0),
            Self::Camp(clan) => 20 + u16::from(clan.0),
            Self::Talks(clans) if clans.count() == 2 => {
                100 + clans.iter().fold(0, |digits, clan| 10 * digits + u16::from(clan.0))
            }
            Self::Talks(clans) => clans.iter().fold(COUNCILS, |bits, clan| bits | 1 << clan.0),
        })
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
            100..200 => Some(Self::Talks(Clans::from_iter([clan(room.0 / 10)?, clan(room.0)?]))),
            bits if bits / COUNCILS == 1 => {
                let all = (0..MAX_CLANS as u8).filter(|clan| bits >> clan & 1 == 1);
                Some(Self::Talks(all.map(SideId).collect()))
            }
            _ => None,
        }
    }

    pub fn audience(self) -> Audience {
        Audience::Room(self.id())
    }
}

//! The two sides.

use crate::rules::kit::named::named;
use crate::rules::seam::{Audience, RoomId, SideId};

named! {
    #[derive(PartialOrd, Ord)]
    pub enum Team("side") {
        Prince = ["Prince"],
        Lord = ["Lord"],
    }
}

impl Team {
    pub const BOTH: [Self; 2] = [Self::Prince, Self::Lord];

    pub fn of(side: SideId) -> Self {
        if side.0 == 0 { Self::Prince } else { Self::Lord }
    }

    pub fn index(self) -> usize {
        self as usize
    }

    pub fn side(self) -> SideId {
        SideId(self as u8)
    }

    pub fn room(self) -> RoomId {
        RoomId(self as u16)
    }

    pub fn audience(self) -> Audience {
        Audience::Room(self.room())
    }

    pub fn enemy(self) -> Self {
        Self::BOTH[1 - self.index()]
    }

    /// Vermilion and blue, which colour-blind eyes tell apart.
    pub fn colour(self) -> u32 {
        [0xD5_5E_00, 0x00_72_B2][self.index()]
    }
}

/// A side, or with `None` the public.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Watcher(pub Option<Team>);

impl Watcher {
    pub const ALL: [Self; 3] = [Self(Some(Team::Prince)), Self(Some(Team::Lord)), Self(None)];

    pub fn index(self) -> usize {
        self.0.map_or(2, Team::index)
    }

    pub fn owns(self, team: Option<Team>) -> bool {
        self.0.is_some() && self.0 == team
    }
}

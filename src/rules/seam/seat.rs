//! Who sits where, and who may hear what.

use serde::{Deserialize, Serialize};

/// A place at the table, numbered in order of joining. Only the referee knows which person holds
/// it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Seat(pub u16);

/// A position in [`Rules::sides`](super::Rules::sides).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SideId(pub u8);

impl SideId {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A private room. The rule set numbers its rooms, and never gives a number a second meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RoomId(pub u16);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Side {
    pub name: String,
    /// Other spellings that `/join` takes.
    pub aliases: &'static [&'static str],
    /// 0xRRGGBB.
    pub colour: u32,
    /// The roles that someone could take now, the most needed first. All can see this.
    pub open_roles: Vec<&'static str>,
}

/// A request for a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Joining {
    pub side: SideId,
    /// One of [`Info::roles`](super::Info::roles).
    pub role: String,
    /// The person's own name, as erasable words.
    pub player: String,
    /// What they typed after `name:`, as erasable words.
    pub name: Option<String>,
}

/// What a seat is. Everyone may know it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatInfo {
    pub side: SideId,
    pub role: &'static str,
    /// What the seat is called in lists and letters: "Prince Yotaro", "Lion Karo".
    pub title: String,
    /// Whether it speaks for its side, and so may concede or agree a draw.
    pub leads: bool,
    /// The Discord role that it wears, which opens its rooms. Never a person's words.
    pub badge: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Room {
    pub id: RoomId,
    /// Such as `map-room`. Never a person's words.
    pub name: String,
    pub topic: String,
    /// The side that a GM's post for one side reaches here.
    pub side: Option<SideId>,
    /// The badges that open it.
    pub badges: Vec<String>,
}

/// Whose eyes a view is built for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Viewer {
    /// Anyone who can read the campaign's channel.
    Public,
    /// What all in a room may know.
    Room(RoomId),
    Seat(Seat),
    /// Everything: the GM, and the chronicle.
    Gm,
}

/// Who hears of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Audience {
    /// The campaign's channel.
    All,
    Room(RoomId),
    /// By DM, or in the receipt if that seat gave the order.
    Seat(Seat),
    /// By DM: only what needs the GM's attention.
    Gm,
    /// Nobody, until the end lifts the fog: near misses and the like.
    Chronicle,
}

impl Audience {
    pub fn viewer(self) -> Viewer {
        match self {
            Self::All => Viewer::Public,
            Self::Room(room) => Viewer::Room(room),
            Self::Seat(seat) => Viewer::Seat(seat),
            Self::Gm | Self::Chronicle => Viewer::Gm,
        }
    }
}

/// Who gives an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Actor {
    Seat(Seat),
    Gm,
}

impl Actor {
    pub fn audience(self) -> Audience {
        match self {
            Self::Seat(seat) => Audience::Seat(seat),
            Self::Gm => Audience::Gm,
        }
    }

    pub fn viewer(self) -> Viewer {
        self.audience().viewer()
    }
}

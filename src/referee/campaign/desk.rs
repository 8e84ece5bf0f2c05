//! The referee's own state of a campaign. This is a stored format: a new field needs a default.

use serde::{Deserialize, Serialize};

use super::clocks::Clock;
use crate::ledger::Cup;
use crate::referee::pace::Pace;
use crate::rules::computer::Strength;
use crate::rules::kit::scenario::{Header, HouseOptions};
use crate::rules::seam::{Joining, Outcome, Seat, SideId};
use crate::store::Millis;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Lobby,
    Running,
    Paused,
    Ended,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Lobby => "lobby",
            Self::Running => "running",
            Self::Paused => "paused",
            Self::Ended => "ended",
        }
    }

    /// The war is on, even if its clock has stopped.
    pub fn is_on(self) -> bool {
        matches!(self, Self::Running | Self::Paused)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Holder {
    Member(u32),
    Computer(Strength),
    /// Its pieces are in the game, and nobody orders them.
    Empty,
    /// It was left before the start.
    Gone,
}

impl Holder {
    pub fn member(self) -> Option<u32> {
        match self {
            Self::Member(member) => Some(member),
            _ => None,
        }
    }
}

/// What the referee knows of a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chair {
    pub holder: Holder,
    /// The last person to hold it, who gets it back on joining again.
    pub last: Option<u32>,
    /// Turns in a row without an order.
    pub missed: u32,
    pub away: bool,
}

impl Chair {
    pub fn new(holder: Holder) -> Self {
        Self { holder, last: holder.member(), missed: 0, away: false }
    }

    /// It no longer holds up an early close.
    pub fn is_absent(&self) -> bool {
        self.missed >= 2 || matches!(self.holder, Holder::Empty | Holder::Gone)
    }
}

/// Someone who waits for the GM's consent to join.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Applicant {
    pub member: u32,
    pub joining: Joining,
    pub sample: Option<String>,
}

/// A GM's Opening Post that waits for its turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Story {
    pub turn: u32,
    pub side: Option<SideId>,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Letter {
    pub from: Seat,
    pub to: Seat,
    pub text: String,
}

/// How many of each have been stored.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    pub entries: u64,
    pub posts: i64,
    pub words: i64,
    pub members: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Desk {
    pub name: String,
    pub scenario: String,
    pub about: String,
    pub notice: String,
    pub house: HouseOptions,
    pub pace: Pace,
    pub status: Status,
    pub started: bool,
    pub gms: Vec<u32>,
    /// By seat.
    pub chairs: Vec<Chair>,
    pub applicants: Vec<Applicant>,
    pub clocks: Vec<Clock>,
    /// An order sent before this is late.
    pub turn_opened: Millis,
    pub paused_at: Millis,
    /// Whether anyone has played in this round, and how many rounds in a row nobody has.
    pub stirred: bool,
    pub idle_rounds: u32,
    pub stories: Vec<Story>,
    /// Those that opened this turn, which an undo queues again.
    pub stories_told: Vec<Story>,
    pub letters: Vec<Letter>,
    /// The sides that offer a draw in this turn.
    pub draw: Vec<SideId>,
    pub can_undo: bool,
    pub outcome: Option<Outcome>,
    pub epilogue: String,
    /// The rooms have been taken down.
    pub cleared: bool,
    /// A fingerprint of the rooms and roles last asked for.
    pub layout: String,
    /// Trouble with deliveries, for the GM's `/status`.
    pub alerts: Vec<String>,
    pub cup: Cup,
    pub head: String,
    pub counts: Counts,
}

impl Desk {
    pub fn new(header: Header, name: Option<String>, pace: Pace, seed: String) -> Self {
        Self {
            name: name.unwrap_or_else(|| header.name.clone()),
            scenario: header.name,
            about: header.about,
            notice: header.notice,
            house: header.options,
            pace,
            status: Status::Lobby,
            started: false,
            gms: Vec::new(),
            chairs: Vec::new(),
            applicants: Vec::new(),
            clocks: Vec::new(),
            turn_opened: 0,
            paused_at: 0,
            stirred: false,
            idle_rounds: 0,
            stories: Vec::new(),
            stories_told: Vec::new(),
            letters: Vec::new(),
            draw: Vec::new(),
            can_undo: false,
            outcome: None,
            epilogue: String::new(),
            cleared: false,
            layout: String::new(),
            alerts: Vec::new(),
            cup: Cup::new(seed),
            head: String::new(),
            counts: Counts::default(),
        }
    }
}

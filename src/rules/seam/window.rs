//! Waiting, as data.

use std::fmt;

use super::{Audience, Seat};

/// One question put to the table. Timers and buttons quote it, so a late answer is recognised.
/// Build it from what those who see the window know: a running counter would betray hidden ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WindowId {
    /// One word that the GM can type after `/gm close window:`: `day`, `veto`, `fight`.
    pub name: &'static str,
    pub turn: u32,
    /// Tells apart windows that are open together, such as the town of a fight.
    pub place: u32,
    /// Tells apart windows that follow each other, such as the round of a fight.
    pub step: u32,
}

impl WindowId {
    pub const fn new(name: &'static str, turn: u32) -> Self {
        Self { name, turn, place: 0, step: 0 }
    }
}

impl fmt::Display for WindowId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}.{}", self.name, self.turn, self.place, self.step)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// The turn itself; at most one is open. It closes early once all it waits for say `/ready`.
    Turn,
    /// A short window: the turn's length divided by this.
    Part(u32),
    /// A short window of so many seconds.
    Seconds(u32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    pub id: WindowId,
    pub length: Length,
    /// For a turn, all who take part in it, which everyone may know. For a short window, those who
    /// have not answered yet: the referee closes it when none is left.
    pub waits_for: Vec<Seat>,
    /// Rooms that are shown a short window's deadline, besides the seats that it waits for.
    pub shown_to: Vec<Audience>,
    /// What silence does, as a sentence.
    pub silence: &'static str,
    /// Where a short window is, if several may be open: "Ford".
    pub about: Option<String>,
}

impl Window {
    pub fn turn(id: WindowId, waits_for: Vec<Seat>, silence: &'static str) -> Self {
        Self { id, length: Length::Turn, waits_for, shown_to: Vec::new(), silence, about: None }
    }

    pub fn is_turn(&self) -> bool {
        self.length == Length::Turn
    }
}

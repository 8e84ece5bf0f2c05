//! What happened in a round, as data, so that it can be told at length or in brief.

use super::order::Target;
use super::squad::{SquadId, Zone};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Deed {
    /// G21: the first silent close of a long round.
    Silent,
    Vanished,
    /// G21: it was not back in time, or vanished a second time.
    Forfeited,
    Surrendered,
    Defected {
        lost: u32,
    },
    LetGo,
    Retreat {
        own: [u32; 2],
        block: [u32; 2],
        away: bool,
    },
    Capture {
        target: SquadId,
        own: u32,
        theirs: u32,
        taken: bool,
    },
    /// `turned` if it was meant for a squad that has gone.
    Attack {
        target: Target,
        rolls: Vec<u32>,
        damage: u32,
        turned: bool,
    },
    /// An attack or a capture found nobody.
    Missed,
    Destroyed,
    Moved(Zone),
    Crossing(Zone),
    Barred,
    /// G17.
    Toppled {
        lost: u32,
    },
    /// G9.
    Exposed,
}

/// The record of one close. It keeps nothing when nobody watches.
pub struct Deeds {
    watched: bool,
    pub list: Vec<(SquadId, Deed)>,
    /// What the walls lost.
    pub battered: u32,
    pub breach: bool,
    /// G27: whether there was any damage or move.
    pub stirred: bool,
}

impl Deeds {
    pub fn new(watched: bool) -> Self {
        Self { watched, list: Vec::new(), battered: 0, breach: false, stirred: false }
    }

    pub fn add(&mut self, squad: SquadId, deed: Deed) {
        if self.watched {
            self.list.push((squad, deed));
        }
    }
}

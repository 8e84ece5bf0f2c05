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
    /// G23: another captor has had the one attempt on this squad.
    Forestalled(SquadId),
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

    /// Each squad that left the battle, with whose deed it was.
    pub fn departures(&self) -> impl Iterator<Item = (SquadId, SquadId, &Deed)> {
        self.list.iter().filter_map(|(by, deed)| match deed {
            Deed::Capture { target, taken: true, .. } => Some((*target, *by, deed)),
            Deed::Forfeited
            | Deed::Surrendered
            | Deed::LetGo
            | Deed::Retreat { away: true, .. }
            | Deed::Destroyed => Some((*by, *by, deed)),
            _ => None,
        })
    }

    pub fn add(&mut self, squad: SquadId, deed: Deed) {
        if self.watched {
            self.list.push((squad, deed));
        }
    }
}

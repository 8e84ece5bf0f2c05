//! A close that is under way (T8). It is stored while a live fight waits for answers.

use serde::{Deserialize, Serialize};

use super::{Fight, Leg, PersonId, Team, TownId};

/// The step of the close that comes next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    #[default]
    Duels,
    Battles,
    Rests,
    Marches,
    Assaults,
    Encounters,
    Spies,
    Victory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    Duel(PersonId),
    Battle(Team, TownId),
    Rest(PersonId),
    /// The Prince's army, and the Lord's.
    Meeting([Leg; 2]),
    Ambush(PersonId, Team),
    Lure(PersonId, PersonId),
    Spy(PersonId),
}

/// How far the close has come.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PendingClose {
    pub stage: Stage,
    /// The next is last.
    pub tasks: Vec<Task>,
    pub fight: Option<Fight>,
    /// Their rests are cancelled.
    pub fought: Vec<PersonId>,
    /// They withdrew when challenged, and cannot be challenged again today (T20).
    pub spared: Vec<PersonId>,
    pub arrivals: Vec<Arrival>,
    pub battles: u32,
}

impl PendingClose {
    /// A close of which nothing is known but a fight that it waits for.
    pub fn waiting_for(fight: Option<Fight>) -> Self {
        Self { stage: Stage::Victory, fight, ..Self::default() }
    }

    /// The town that a side's troops at `town` came from today.
    pub fn came_from(&self, team: Team, town: TownId) -> Option<TownId> {
        let arrival = self.arrivals.iter().find(|it| it.team == team && it.leg.to == town);
        arrival.map(|it| it.leg.from)
    }
}

/// Troops that came to a town today.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arrival {
    pub team: Team,
    pub leg: Leg,
    pub attack: bool,
    /// The enemy alone had troops there.
    pub against_holders: bool,
}

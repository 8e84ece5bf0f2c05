//! A duel or a battle that is being fought, with a log of its rounds.

use std::cmp::Ordering;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{Answer, Board, Contingent, Person, PersonId, Spot, Status, Team, TownId};
use crate::rules::kit::contest::{Blow, LossTable, contest};
use crate::rules::seam::{Seat, WindowId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FightKind {
    Duel,
    Battle,
}

/// One of the two camps of a fight, and an index into any pair of things that they have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CampId(u8);

impl CampId {
    /// The camp that began the fight.
    pub const FIRST: Self = Self(0);
    pub const SECOND: Self = Self(1);
    pub const BOTH: [Self; 2] = [Self::FIRST, Self::SECOND];

    pub fn other(self) -> Self {
        Self(1 - self.0)
    }
}

impl<T> Index<CampId> for [T; 2] {
    type Output = T;

    fn index(&self, camp: CampId) -> &T {
        &self.as_slice()[usize::from(camp.0)]
    }
}

impl<T> IndexMut<CampId> for [T; 2] {
    fn index_mut(&mut self, camp: CampId) -> &mut T {
        &mut self.as_mut_slice()[usize::from(camp.0)]
    }
}

/// T22: what each of two armies of this strength takes in a round.
pub(crate) fn blows_taken(table: LossTable, dice: [u32; 2], before: [u32; 2]) -> [Blow; 2] {
    let result = contest(dice[0], dice[1]);
    [table.blow(before[1], result.reverse()), table.blow(before[0], result)]
}

/// One side of a fight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Camp {
    /// None for a hostile encounter.
    pub team: Option<Team>,
    pub spot: Spot,
    /// The challenger, the challenged, or an army's senior character.
    pub chief: Option<PersonId>,
    /// A duel's characters, each with the champion who stands in for them (T18).
    pub line: Vec<(PersonId, Option<PersonId>)>,
    /// An army's fit troops at the start.
    pub mustered: u32,
    pub has_prince: bool,
    /// The rest have got away, and these fight to the end (T21).
    pub rearguard: bool,
    /// Its weary troops could not fall back, and fight as fit (T15).
    pub cornered: bool,
    /// It has withdrawn, or been destroyed.
    pub beaten: bool,
}

impl Camp {
    pub fn new(team: Option<Team>, spot: Spot, chief: Option<PersonId>) -> Self {
        let line = Vec::new();
        Self {
            team,
            spot,
            chief,
            line,
            mustered: 0,
            has_prince: false,
            rearguard: false,
            cornered: false,
            beaten: false,
        }
    }

    /// The hostile encounter that this camp is, if it is one.
    pub fn encounter(&self) -> Option<PersonId> {
        if self.team.is_none() { self.chief } else { None }
    }

    /// Whether someone who began a duel in this camp is still there to fight it.
    pub fn still_has(&self, person: &Person) -> bool {
        person.is_active() && (person.team, person.spot) == (self.team, self.spot)
    }

    pub fn fights_with(&self, contingent: &Contingent) -> bool {
        self.team.is_some_and(|team| contingent.is_at(team, self.spot))
            && (contingent.weary == 0 || self.cornered)
    }

    /// The troops that deal and take losses.
    pub fn strength(&self, board: &Board) -> u32 {
        match self.encounter() {
            Some(id) if board[id].is_free() => board[id].own_troops,
            _ => board.count(|contingent| self.fights_with(contingent)),
        }
    }

    /// The troops that are there, but do not fight.
    pub fn weary(&self, board: &Board) -> u32 {
        let all = self.team.map_or(0, |team| board.troops_at(team, self.spot));
        all.saturating_sub(self.strength(board))
    }
}

/// Something that happened in a fight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FightEvent {
    /// A round between two characters, with the Body that each lost and has left.
    Blows {
        round: u32,
        pair: [PersonId; 2],
        dice: [u32; 2],
        lost: [u32; 2],
        left: [u32; 2],
    },
    /// A round between armies, with their strength before it.
    Clash {
        round: u32,
        dice: [u32; 2],
        before: [u32; 2],
    },
    /// The withdrawer's die comes first.
    Withdrawal {
        camp: CampId,
        dice: [u32; 2],
    },
    Hit {
        on: PersonId,
        lost: u32,
        left: u32,
    },
    Pursuit {
        camp: CampId,
        by: u32,
        left: u32,
    },
    StandsIn {
        champion: PersonId,
        behind: PersonId,
    },
    StepsIn(PersonId),
    Slain(PersonId),
    Rearguard {
        camp: CampId,
        who: Vec<PersonId>,
        troops: u32,
    },
    /// With no town, there is nowhere to go.
    FallsBack {
        camp: CampId,
        to: Option<TownId>,
        troops: u32,
    },
    Cornered {
        camp: CampId,
        troops: u32,
    },
    Destroyed(CampId),
    /// The duel is too long for one day.
    BrokenOff,
    /// T25: the contest, then the table's dice if the victor won it.
    Capture {
        who: PersonId,
        victor: CampId,
        dice: [u32; 2],
        table: Option<[u32; 2]>,
        fate: Status,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Asked {
    pub seat: Seat,
    pub camp: CampId,
    pub answer: Option<Answer>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fight {
    pub kind: FightKind,
    /// Tells it from the day's other fights, by what those in it know.
    pub key: u32,
    /// The rounds fought so far.
    pub round: u32,
    pub camps: [Camp; 2],
    #[serde(rename = "beats")]
    pub log: Vec<FightEvent>,
    /// How much of its log a live fight has posted.
    pub told: usize,
    /// The seats that a live round waits for, the most senior first.
    pub asked: Vec<Asked>,
}

impl Fight {
    pub fn new(kind: FightKind, key: u32, camps: [Camp; 2]) -> Self {
        Self { kind, key, round: 0, camps, log: Vec::with_capacity(8), told: 0, asked: Vec::new() }
    }

    pub fn window_id(&self, day: u32) -> WindowId {
        WindowId { name: "fight", turn: day, place: self.key, step: self.round }
    }

    /// The exchanges of blows so far: one for each pair in each round of a duel.
    pub fn blows(&self) -> usize {
        self.log.iter().filter(|event| matches!(event, FightEvent::Blows { .. })).count()
    }

    /// The troops that each camp has lost so far.
    pub(crate) fn losses(&self, table: LossTable) -> [u32; 2] {
        let (mut lost, mut left) = ([0; 2], [0; 2]);
        for event in &self.log {
            match *event {
                FightEvent::Clash { dice, before, .. } => {
                    let blows = blows_taken(table, dice, before);
                    for camp in CampId::BOTH {
                        left[camp] = before[camp].saturating_sub(blows[camp].total());
                        lost[camp] += before[camp] - left[camp];
                    }
                }
                FightEvent::Pursuit { camp, by, left: now } => {
                    let blow = table.blow(by, Ordering::Greater).total();
                    lost[camp] += if now > 0 { blow } else { blow.min(left[camp]) };
                    left[camp] = now;
                }
                _ => {}
            }
        }
        lost
    }

    /// Of a fight that is over, whether each camp is still there. `strength` is their fit troops.
    pub fn standing(&self, strength: [u32; 2]) -> [bool; 2] {
        CampId::BOTH.map(|camp| match self.kind {
            FightKind::Battle => strength[camp] > 0,
            FightKind::Duel => !self.camps[camp].beaten,
        })
    }

    pub fn victor(&self, strength: [u32; 2]) -> Option<CampId> {
        let stands = self.standing(strength);
        CampId::BOTH.into_iter().find(|camp| stands[*camp] && !stands[camp.other()])
    }

    /// Whether someone has had to roll against capture (T25).
    pub fn has_hunted(&self, id: PersonId) -> bool {
        self.log.iter().any(|event| matches!(event, FightEvent::Capture { who, .. } if *who == id))
    }

    pub fn asked_of(&self, seat: Seat) -> Option<&Asked> {
        self.asked.iter().find(|asked| asked.seat == seat)
    }

    /// The fight as one of its players knows it: without the enemy's answers, or who hides in their
    /// army.
    pub fn seen_by(&self, seat: Seat) -> Option<Self> {
        let camp = self.asked_of(seat)?.camp;
        let mut fight = self.clone();
        fight.asked.retain(|asked| asked.camp == camp);
        fight.camps[camp.other()].has_prince = false;
        Some(fight)
    }
}

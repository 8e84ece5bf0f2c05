//! Meetings and battles (R13 to R21).

use serde::{Deserialize, Serialize};

use super::army::{ArmyId, Clans};
use super::land::ProvinceId;
use crate::rules::kit::named::{Named, named};
use crate::rules::seam::WindowId;

/// A meeting or a battle, with its place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clash {
    pub at: ProvinceId,
    pub fight: Fight,
}

/// Tells a clash from all others, the next in its province included. It is never shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClashId {
    pub at: ProvinceId,
    pub since: u32,
}

/// A meeting or a battle, apart from its place, which the war room is not told.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fight {
    /// The turn in which it began.
    pub since: u32,
    /// Counts its windows.
    pub step: u32,
    /// In the order of play, from the army whose go it is.
    pub seated: Vec<Fighter>,
    /// Late arrivals (R17).
    pub waiting: Vec<ArmyId>,
    /// Whether a round has been fought, after which armies may withdraw (T20).
    #[serde(rename = "blooded")]
    pub has_fought: bool,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fighter {
    pub army: ArmyId,
    /// In a meeting, its secret answer. In a battle, a truce that it has offered since the last
    /// attack.
    pub answer: Option<Answer>,
    /// It has found no way out this turn.
    pub cornered: bool,
}

/// What a Warlord says at a meeting (R13).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    Fight,
    Truce,
    /// What silence would do, without the wait.
    ByStance,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    Meeting,
    /// The first army attacks, offers a truce or withdraws.
    Go,
    /// Two armies pick their pairs.
    Round(Round),
    /// It is played at a table elsewhere (R20). Its Warlords are asked for news once a turn.
    Table {
        asking: bool,
        #[serde(rename = "claim")]
        report: Option<Report>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// Whoever began it, and then the other.
    pub armies: [ArmyId; 2],
    pub picks: [Pick; 2],
    pub withdrawing: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pick {
    Open,
    Dice,
    Chosen(Tactic),
}

named! {
    /// A pair of T16, under a name that says what it beats.
    pub enum Tactic("tactic") {
        Spears = ["Spears", "1-2"],
        Archers = ["Archers", "3-4"],
        Cavalry = ["Cavalry", "5-6"],
    }
}

impl Tactic {
    pub fn of(face: u32) -> Self {
        Self::ALL[(face.saturating_sub(1) as usize / 2) % 3]
    }

    pub fn face(self) -> u32 {
        self as u32 * 2 + 1
    }
}

/// A result reported from the table (R20).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    pub winner: ArmyId,
    pub eliminated: Vec<ArmyId>,
    /// The battle is won outright, and the other opponents are spared (R14).
    pub outright: bool,
    /// The losers who have yet to confirm it.
    pub unconfirmed: Vec<ArmyId>,
}

impl Report {
    pub fn elimination(winner: ArmyId, loser: ArmyId) -> Self {
        Self { winner, eliminated: vec![loser], outright: false, unconfirmed: vec![loser] }
    }

    pub fn win(fight: &Fight, winner: ArmyId, spared: &[ArmyId]) -> Self {
        let eliminated = fight.opponents(winner).filter(|army| !spared.contains(army)).collect();
        Self { winner, eliminated, outright: true, unconfirmed: fight.opponents(winner).collect() }
    }

    /// Whether both tell of the same result, whoever has confirmed them.
    pub fn agrees_with(&self, other: &Self) -> bool {
        (self.winner, &self.eliminated, self.outright)
            == (other.winner, &other.eliminated, other.outright)
    }
}

impl Fighter {
    pub fn new(army: ArmyId) -> Self {
        Self { army, answer: None, cornered: false }
    }
}

impl Fight {
    pub fn meeting(since: u32, armies: impl Iterator<Item = ArmyId>) -> Self {
        let seated = armies.map(Fighter::new).collect();
        Self {
            since,
            step: 0,
            seated,
            waiting: Vec::new(),
            has_fought: false,
            stage: Stage::Meeting,
        }
    }

    pub fn seats(&self) -> impl Iterator<Item = ArmyId> {
        self.seated.iter().map(|fighter| fighter.army)
    }

    pub fn armies(&self) -> impl Iterator<Item = ArmyId> {
        self.seats().chain(self.waiting.iter().copied())
    }

    pub fn has(&self, army: ArmyId) -> bool {
        self.armies().any(|other| other == army)
    }

    pub fn fighter(&self, army: ArmyId) -> Option<&Fighter> {
        self.seated.iter().find(|fighter| fighter.army == army)
    }

    /// The seated armies of other clans.
    pub fn opponents(&self, army: ArmyId) -> impl Iterator<Item = ArmyId> {
        self.seats().filter(move |other| other.clan() != army.clan())
    }

    /// The army whose go it is.
    pub fn acting(&self) -> Option<ArmyId> {
        self.seats().next()
    }

    pub fn is_meeting(&self) -> bool {
        self.stage == Stage::Meeting
    }

    pub fn is_at_table(&self) -> bool {
        matches!(self.stage, Stage::Table { .. })
    }

    pub fn is_seated(&self, army: ArmyId) -> bool {
        self.fighter(army).is_some()
    }

    /// The report that waits to be confirmed.
    pub fn report(&self) -> Option<&Report> {
        if let Stage::Table { report, .. } = &self.stage { report.as_ref() } else { None }
    }

    pub fn clans(&self) -> Clans {
        self.armies().map(ArmyId::clan).collect()
    }

    /// Whether this army has something to answer now.
    pub fn awaits(&self, army: ArmyId) -> bool {
        let silent = || self.fighter(army).is_some_and(|fighter| fighter.answer.is_none());
        match &self.stage {
            Stage::Meeting => silent(),
            Stage::Go => self.acting() == Some(army),
            Stage::Round(round) => {
                round.armies.iter().zip(round.picks).any(|it| it == (&army, Pick::Open))
            }
            Stage::Table { report: Some(report), .. } => report.unconfirmed.contains(&army),
            Stage::Table { report: None, .. } => silent(),
        }
    }

    pub fn id(&self, at: ProvinceId) -> ClashId {
        ClashId { at, since: self.since }
    }

    pub fn window_id(&self, at: ProvinceId) -> Option<WindowId> {
        let name = match &self.stage {
            Stage::Meeting => "meeting",
            Stage::Go | Stage::Round(_) => "fight",
            Stage::Table { asking: false, .. } => return None,
            Stage::Table { report: Some(_), .. } => "report",
            Stage::Table { report: None, .. } => "table",
        };
        Some(WindowId { name, turn: self.since, place: at.0.into(), step: self.step })
    }
}

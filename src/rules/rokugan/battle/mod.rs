//! Meetings and battles (R13 to R21).

mod clashes;
mod dice;
mod melee;
pub mod odds;
mod table;

use serde::{Deserialize, Serialize};

use super::land::{ArmyId, Clans, ProvinceId};
use super::state::Table;
use crate::rules::seam::{Length, Window, WindowId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clash {
    pub at: ProvinceId,
    pub fight: Fight,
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
    pub blooded: bool,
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
        claim: Option<Claim>,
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

/// A pair of T16, under a name that says what it beats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tactic {
    Spears,
    Archers,
    Cavalry,
}

impl Tactic {
    pub const ALL: [Self; 3] = [Self::Spears, Self::Archers, Self::Cavalry];
    pub const RULE: &str = "Spears beat Cavalry, Cavalry beat Archers, Archers beat Spears.";

    pub fn of(face: u32) -> Self {
        Self::ALL[(face.saturating_sub(1) as usize / 2) % 3]
    }

    pub fn face(self) -> u32 {
        self as u32 * 2 + 1
    }

    pub fn name(self) -> &'static str {
        ["Spears", "Archers", "Cavalry"][self as usize]
    }

    pub fn pair(self) -> &'static str {
        ["1-2", "3-4", "5-6"][self as usize]
    }
}

/// A result reported from the table (R20).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Claim {
    pub winner: ArmyId,
    pub eliminated: Vec<ArmyId>,
    /// The battle is won outright, and the other opponents are spared (R14).
    pub outright: bool,
    /// The losers who have yet to confirm it.
    pub unconfirmed: Vec<ArmyId>,
}

impl Fighter {
    pub fn new(army: ArmyId) -> Self {
        Self { army, answer: None, cornered: false }
    }
}

impl Fight {
    pub fn meeting(since: u32, armies: impl Iterator<Item = ArmyId>) -> Self {
        let seated = armies.map(Fighter::new).collect();
        Self { since, step: 0, seated, waiting: Vec::new(), blooded: false, stage: Stage::Meeting }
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

    pub fn acting(&self) -> Option<ArmyId> {
        self.seats().next()
    }

    pub fn is_meeting(&self) -> bool {
        self.stage == Stage::Meeting
    }

    pub fn claim(&self) -> Option<&Claim> {
        if let Stage::Table { claim, .. } = &self.stage { claim.as_ref() } else { None }
    }

    fn clans(&self) -> Clans {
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
            Stage::Table { claim: Some(claim), .. } => claim.unconfirmed.contains(&army),
            Stage::Table { claim: None, .. } => silent(),
        }
    }

    pub fn window_id(&self, at: ProvinceId) -> Option<WindowId> {
        let name = match &self.stage {
            Stage::Meeting => "meeting",
            Stage::Go | Stage::Round(_) => "fight",
            Stage::Table { asking: false, .. } => return None,
            Stage::Table { claim: Some(_), .. } => "report",
            Stage::Table { claim: None, .. } => "table",
        };
        Some(WindowId { name, turn: self.since, place: at.0.into(), step: self.step })
    }
}

impl Clash {
    pub fn window(&self, table: &Table) -> Option<Window> {
        let fight = &self.fight;
        let (part, silence) = match &fight.stage {
            Stage::Meeting => (5, "Silence is a truce with allies, and a fight with anyone else."),
            Stage::Go => (15, "Silence attacks the strongest enemy."),
            Stage::Round(_) => (15, "Silence leaves it to the die."),
            Stage::Table { claim: Some(_), .. } => (5, "Silence leaves it to the GM."),
            Stage::Table { claim: None, .. } => (1, "Without a report the battle goes on."),
        };
        Some(Window {
            id: fight.window_id(self.at)?,
            length: Length::Part(part),
            waits_for: table.leaders_of(fight.seats().filter(|army| fight.awaits(*army))),
            shown_to: Vec::new(),
            silence,
            about: Some(table.land.place(self.at).to_owned()),
        })
    }
}

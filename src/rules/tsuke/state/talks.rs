//! Bargaining with encounters (T35).

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Item, PersonId, RecruitOffer, Team};

/// The talks that one side keeps. A further one ends the stalest.
pub const MAX_TALKS: usize = 20;
/// The lines that a talk keeps. The log has them all.
const MAX_LINES: usize = 12;
pub const MAX_SPEECH_CHARS: usize = 1_000;
pub const MAX_PROMISE_CHARS: usize = 300;

/// What an encounter would be paid to join.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub gold: u32,
    pub troops: u32,
    pub item: Option<Arc<Item>>,
    /// It is remembered, and never enforced.
    #[serde(rename = "words")]
    pub promise: Option<String>,
}

impl Terms {
    pub fn of(RecruitOffer { gold, troops, .. }: RecruitOffer) -> Self {
        Self { gold, troops, ..Self::default() }
    }

    pub fn offer(&self, by: PersonId, ally: PersonId) -> RecruitOffer {
        RecruitOffer { by, ally, gold: self.gold, troops: self.troops }
    }

    /// No rule reads words, so a promise that is asked for is never covered.
    pub fn covers(&self, asked: &Self) -> bool {
        self.gold >= asked.gold
            && self.troops >= asked.troops
            && (asked.item.is_none() || asked.item == self.item)
            && asked.promise.is_none()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Said {
    #[serde(rename = "words")]
    Words(String),
    Offer(Terms),
    /// The encounter states its listed price.
    Price,
    No,
}

/// One side's scene with one encounter. It outlasts whatever that side cannot see happen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Talk {
    pub team: Team,
    pub ally: PersonId,
    /// The side's character who was last in it.
    pub by: PersonId,
    pub lines: Vec<(PersonId, Said)>,
    /// Counts the offers of both, so that a button answers only the one that it was made for.
    pub offers: u32,
    /// All of the side's offer, for as long as that waits among the board's.
    pub offered: Option<Terms>,
    /// The encounter's own offer, which waits for the side.
    pub asked: Option<Terms>,
    pub is_unanswered: bool,
    pub gm_has_spoken: bool,
}

impl Talk {
    pub fn new(team: Team, ally: PersonId, by: PersonId) -> Self {
        Self {
            team,
            ally,
            by,
            lines: Vec::new(),
            offers: 0,
            offered: None,
            asked: None,
            is_unanswered: false,
            gm_has_spoken: false,
        }
    }

    pub fn add(&mut self, speaker: PersonId, said: Said) {
        self.offers = self.offers.wrapping_add(u32::from(matches!(said, Said::Offer(_))));
        self.lines.push((speaker, said));
        self.lines.drain(..self.lines.len().saturating_sub(MAX_LINES));
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Promise {
    pub team: Team,
    pub by: PersonId,
    pub to: PersonId,
    pub words: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Talks {
    /// The stalest first.
    pub open: Vec<Talk>,
    /// Those with which allies were won.
    pub promises: Vec<Promise>,
}

impl Talks {
    fn position(&self, team: Option<Team>, ally: PersonId) -> Option<usize> {
        self.open.iter().position(|talk| (Some(talk.team), talk.ally) == (team, ally))
    }

    pub fn get(&self, team: Option<Team>, ally: PersonId) -> Option<&Talk> {
        self.open.get(self.position(team, ally)?)
    }

    pub fn get_mut(&mut self, team: Option<Team>, ally: PersonId) -> Option<&mut Talk> {
        self.position(team, ally).map(|at| &mut self.open[at])
    }

    pub fn take(&mut self, team: Option<Team>, ally: PersonId) -> Option<Talk> {
        self.position(team, ally).map(|at| self.open.remove(at))
    }

    /// What one side knows of them.
    pub fn of(&self, team: Option<Team>) -> Self {
        Self {
            open: self.open.iter().filter(|it| Some(it.team) == team).cloned().collect(),
            promises: self.promises.iter().filter(|it| Some(it.team) == team).cloned().collect(),
        }
    }
}

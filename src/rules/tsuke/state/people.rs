//! Characters and encounters, and what others know of them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Item, March, Spot, Team, TownId};
use crate::rules::kit::named::named;
use crate::rules::kit::pronouns::Pronouns;
use crate::rules::seam::Seat;

/// Bounds Body and Damage, and so the length of a duel.
pub const MAX_BODY: u32 = 999;
pub const MAX_PEOPLE: usize = 2_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PersonId(pub u16);

impl PersonId {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// Keys this person's dice.
    pub fn piece(self) -> u32 {
        u32::from(self.0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Name {
    pub full: String,
    /// For the lines of a fight, and the map.
    pub short: String,
}

impl Name {
    pub fn new(name: impl Into<String>) -> Arc<Self> {
        let full = name.into();
        Arc::new(Self { short: full.clone(), full })
    }
}

/// In order of seniority (T22). Every encounter is an ally, of nobody as yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Rank {
    Leader,
    Retainer,
    Ally,
    Bodyguard,
}

named! {
    pub enum Status("status") {
        Active = ["active"],
        Slain = ["slain"],
        Captured = ["captured"],
        /// Out of the story, unharmed.
        Gone = ["gone"],
    }
}

/// What is learnt by meeting an encounter (T27).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    pub about: String,
    /// Without one, only the GM can accept an offer.
    pub price: Option<Price>,
    pub spy: bool,
    pub lure: bool,
    /// Brought troops, and so may recall (T15, T28).
    pub commander: bool,
    pub knows_secret: bool,
    /// Hands over what it carries at the first meeting, and leaves.
    pub gift: bool,
    /// Turns hostile on those who linger without paying.
    pub temper: bool,
    /// The names of what it carries.
    #[serde(rename = "wares")]
    pub item_names: Vec<String>,
    /// The troops and gold that it began with, for copies.
    #[serde(rename = "mould")]
    pub original: (u32, u32),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Price {
    pub gold: u32,
    pub troops: u32,
    pub favour: Option<Favour>,
}

impl Price {
    pub fn is_judged(&self) -> bool {
        matches!(self.favour, Some(Favour::Judged(_)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Favour {
    Hold(TownId),
    Visit(TownId),
    /// With the name, which the side may not know otherwise.
    Slay(PersonId, String),
    Bring(Arc<Item>),
    /// Only the GM can tell whether it has been done.
    Judged(String),
}

/// What an ally tells the side that they serve, for as long as they live (T28, T29).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret {
    pub text: String,
    pub reveals: Vec<PersonId>,
    pub watches: Vec<TownId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    pub body: u32,
    /// These two may sink below 1 under a curse, so that lifting it restores them exactly.
    #[serde(rename = "full_body")]
    pub raw_max_body: i32,
    #[serde(rename = "might")]
    pub raw_damage: i32,
}

impl Stats {
    pub fn new(body: u32, damage: u32) -> Self {
        Self { body, raw_max_body: body as i32, raw_damage: damage as i32 }
    }

    pub fn max_body(self) -> u32 {
        self.raw_max_body.clamp(1, MAX_BODY as i32) as u32
    }

    pub fn damage(self) -> u32 {
        self.raw_damage.clamp(1, MAX_BODY as i32) as u32
    }

    pub fn wounds(self) -> u32 {
        self.max_body().saturating_sub(self.body)
    }

    pub fn heal(&mut self, points: u32) {
        self.body += points.min(self.wounds());
    }

    pub fn change(&mut self, body: i32, damage: i32) {
        self.raw_max_body = self.raw_max_body.saturating_add(body);
        self.raw_damage = self.raw_damage.saturating_add(damage);
        self.body = self.body.min(self.max_body());
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Knows {
    Name,
    /// Has heard what the encounter offers.
    #[serde(rename = "Tale")]
    Profile,
    Met,
}

/// The last that a watcher learnt of someone who is not theirs. A view shows this and nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sighting {
    pub day: u32,
    pub spot: Spot,
    /// Still in sight.
    pub now: bool,
    pub knows: Knows,
    pub team: Option<Team>,
    pub status: Status,
    pub stats: Option<Stats>,
    #[serde(rename = "host")]
    pub own_troops: u32,
    pub hostile: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub id: PersonId,
    pub name: Arc<Name>,
    pub rank: Rank,
    pub team: Option<Team>,
    pub seat: Option<Seat>,
    pub status: Status,
    pub spot: Spot,
    pub stats: Stats,
    pub gold: u32,
    /// Whom a bodyguard or ally goes with (T7), or the traveller whom an encounter has found
    /// (T27).
    pub serves: Option<PersonId>,
    pub bound: Option<March>,
    #[serde(rename = "tale")]
    pub profile: Option<Arc<Profile>>,
    pub secret: Option<Arc<Secret>>,
    /// The troops of an encounter that has joined nobody.
    #[serde(rename = "host")]
    pub own_troops: u32,
    pub hostile: bool,
    /// The GM answers every offer.
    pub claimed: bool,
    pub spy: bool,
    /// Has a lure still to use (T28).
    pub lure: bool,
    /// By [`Watcher::index`].
    pub seen: [Option<Sighting>; 3],
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pronouns: Option<Pronouns>,
}

impl Person {
    pub fn new(id: PersonId, name: Arc<Name>, rank: Rank) -> Self {
        Self {
            id,
            name,
            rank,
            team: None,
            seat: None,
            status: Status::Active,
            spot: Spot::Nowhere,
            stats: Stats::default(),
            gold: 0,
            serves: None,
            bound: None,
            profile: None,
            secret: None,
            own_troops: 0,
            hostile: false,
            claimed: false,
            spy: false,
            lure: false,
            seen: [None; 3],
            pronouns: None,
        }
    }

    pub fn is_active(&self) -> bool {
        self.status == Status::Active
    }

    pub fn fights_for(&self, team: Team) -> bool {
        self.is_active() && self.team == Some(team)
    }

    /// An encounter that has joined nobody.
    pub fn is_free(&self) -> bool {
        self.is_active() && self.team.is_none()
    }

    /// A hostile encounter that is on the map or beaten, so that `/gm spawn` makes another.
    pub fn is_spent_template(&self) -> bool {
        self.hostile && (self.spot != Spot::Nowhere || !self.is_free())
    }

    /// An ally who serves this side, and so can be lured from it (T28).
    pub fn is_ally_of(&self, team: Team) -> bool {
        self.fights_for(team) && self.rank == Rank::Ally
    }

    /// Someone of either side, whom an encounter can find (T27).
    pub fn is_traveller(&self) -> bool {
        self.is_active() && self.team.is_some()
    }

    pub fn has_temper(&self) -> bool {
        self.profile.as_ref().is_some_and(|profile| profile.temper)
    }

    /// An ally or bodyguard whom nobody plays.
    pub fn is_follower(&self) -> bool {
        self.seat.is_none() && self.rank != Rank::Leader
    }

    /// The lowest is the most senior (T22).
    pub fn seniority(&self) -> (Rank, PersonId) {
        (if self.seat.is_some() { self.rank.min(Rank::Retainer) } else { self.rank }, self.id)
    }

    pub fn price(&self) -> Option<&Price> {
        self.profile.as_ref()?.price.as_ref()
    }

    pub fn seen_by(&self, team: Team) -> Option<Sighting> {
        self.seen[team.index()]
    }

    pub fn is_in_sight_of(&self, team: Team) -> bool {
        self.seen_by(team).is_some_and(|seen| seen.now)
    }

    pub fn was_met_by(&self, team: Team) -> bool {
        self.seen_by(team).is_some_and(|seen| seen.knows == Knows::Met)
    }
}

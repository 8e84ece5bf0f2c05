//! Characters and encounters, what they carry, and what others know of them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{March, Spot, TownId};
use crate::rules::seam::{Audience, RoomId, Seat, SideId};

/// Bounds Body and Damage, and so the length of a duel.
pub const MAX_BODY: u32 = 999;
pub const MAX_PEOPLE: usize = 2_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Team {
    Prince,
    Lord,
}

impl Team {
    pub const BOTH: [Self; 2] = [Self::Prince, Self::Lord];

    pub fn of(side: SideId) -> Self {
        if side.0 == 0 { Self::Prince } else { Self::Lord }
    }

    pub fn index(self) -> usize {
        self as usize
    }

    pub fn side(self) -> SideId {
        SideId(self as u8)
    }

    pub fn room(self) -> RoomId {
        RoomId(self as u16)
    }

    pub fn audience(self) -> Audience {
        Audience::Room(self.room())
    }

    pub fn enemy(self) -> Self {
        Self::BOTH[1 - self.index()]
    }

    pub fn name(self) -> &'static str {
        ["Prince", "Lord"][self.index()]
    }

    /// Vermilion and blue, which colour-blind eyes tell apart.
    pub fn colour(self) -> u32 {
        [0xD5_5E_00, 0x00_72_B2][self.index()]
    }
}

/// A side, or with `None` the public.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Watcher(pub Option<Team>);

impl Watcher {
    pub const ALL: [Self; 3] = [Self(Some(Team::Prince)), Self(Some(Team::Lord)), Self(None)];

    pub fn index(self) -> usize {
        self.0.map_or(2, Team::index)
    }

    pub fn owns(self, team: Option<Team>) -> bool {
        self.0.is_some() && self.0 == team
    }
}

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Active,
    Slain,
    Captured,
    /// Out of the story, unharmed.
    Gone,
}

impl Status {
    pub fn name(self) -> &'static str {
        ["active", "slain", "captured", "gone"][self as usize]
    }
}

/// What is learnt by meeting an encounter (T27).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tale {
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
    pub wares: Vec<String>,
    /// The troops and gold that it began with, for copies.
    pub mould: (u32, u32),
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
#[serde(rename_all = "lowercase")]
pub enum ItemKind {
    #[default]
    Item,
    Potion,
    Spell,
    Curse,
}

/// T4.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    pub name: String,
    pub kind: ItemKind,
    pub body: i32,
    pub damage: i32,
    pub heal: u32,
    /// Shows where every enemy character is (T11).
    pub scry: bool,
    /// Lifts curses.
    pub lifts: bool,
}

impl Item {
    /// Potions and spells work once, when used. The rest work while they are carried.
    pub fn is_used_up(&self) -> bool {
        matches!(self.kind, ItemKind::Potion | ItemKind::Spell)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Held {
    pub by: PersonId,
    pub item: Arc<Item>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    pub body: u32,
    /// These two may sink below 1 under a curse, so that lifting it restores them exactly.
    pub full_body: i32,
    pub might: i32,
}

impl Stats {
    pub fn new(body: u32, damage: u32) -> Self {
        Self { body, full_body: body as i32, might: damage as i32 }
    }

    pub fn max_body(self) -> u32 {
        self.full_body.clamp(1, MAX_BODY as i32) as u32
    }

    pub fn damage(self) -> u32 {
        self.might.clamp(1, MAX_BODY as i32) as u32
    }

    pub fn wounds(self) -> u32 {
        self.max_body().saturating_sub(self.body)
    }

    pub fn heal(&mut self, points: u32) {
        self.body += points.min(self.wounds());
    }

    pub fn change(&mut self, body: i32, damage: i32) {
        self.full_body = self.full_body.saturating_add(body);
        self.might = self.might.saturating_add(damage);
        self.body = self.body.min(self.max_body());
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Knows {
    Name,
    /// Has heard what the encounter offers.
    Tale,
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
    pub host: u32,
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
    pub tale: Option<Arc<Tale>>,
    pub secret: Option<Arc<Secret>>,
    /// The troops of an encounter that has joined nobody.
    pub host: u32,
    pub hostile: bool,
    /// The GM answers every offer.
    pub claimed: bool,
    pub spy: bool,
    /// Has a lure still to use (T28).
    pub lure: bool,
    /// By [`Watcher::index`].
    pub seen: [Option<Sighting>; 3],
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
            tale: None,
            secret: None,
            host: 0,
            hostile: false,
            claimed: false,
            spy: false,
            lure: false,
            seen: [None; 3],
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

    /// An ally or bodyguard whom nobody plays.
    pub fn is_follower(&self) -> bool {
        self.seat.is_none() && self.rank != Rank::Leader
    }

    /// The lowest is the most senior (T22).
    pub fn seniority(&self) -> (Rank, PersonId) {
        (if self.seat.is_some() { self.rank.min(Rank::Retainer) } else { self.rank }, self.id)
    }

    pub fn price(&self) -> Option<&Price> {
        self.tale.as_ref()?.price.as_ref()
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

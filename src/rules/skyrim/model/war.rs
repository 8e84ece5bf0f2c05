//! All that everyone may know of a game.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::hold::{Hold, Holds, Talent};
use super::map::{Map, Sector, Terrain};
use super::power::{MAX_KEPT, Power};
use crate::rules::seam::{Audience, Card, Outcome, Seat, SideId, Step};
use crate::rules::skyrim::fight::Attack;
use crate::rules::skyrim::play::Turn;
use crate::rules::skyrim::scenario::Options;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct War {
    pub name: String,
    pub options: Options,
    pub map: Map,
    /// The Holds that have a capital on this map.
    pub sides: Vec<Hold>,
    pub realms: [Realm; 9],
    /// The order of joining, and from the start the order of play.
    pub order: Vec<Hold>,
    pub round: u32,
    pub turn: Turn,
    /// Announced, and not yet defended.
    pub attacks: Vec<Attack>,
    pub castles: Vec<Sector>,
    /// Where castles are being built (S13).
    pub sites: Vec<Sector>,
    /// Sectors Marked for Death, and by whom.
    pub marks: Vec<(Sector, Hold)>,
    /// For the map: what changed before its last posting, and what since.
    pub changed: [Vec<Sector>; 2],
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    #[default]
    Unplayed,
    Playing,
    Out,
}

/// One Hold's part in the war.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Realm {
    pub seat: Option<Seat>,
    /// The name that its player gave.
    pub jarl: Option<String>,
    pub status: Status,
    pub capital: Sector,
    pub talent: Option<Talent>,
    pub leaders: Vec<Leader>,
    /// Stones and shouts, the oldest first.
    pub powers: Vec<Power>,
    /// The stones and shouts that have given to it, with what each gave.
    pub visited: Vec<(Sector, Power)>,
    /// The shout sectors at which Hjaalmarch has yet to choose.
    pub choices: Vec<Sector>,
    pub cooldown: u32,
    pub allies: Holds,
    /// Who borders its capital, as far as it has been warned (S8).
    pub warned: Holds,
    /// Whom the Lover keeps it from attacking, and for how many turns.
    pub charmed: Vec<(Hold, u8)>,
    pub skips: u8,
    pub bent_by: Option<Hold>,
    pub ethereal: bool,
    /// Talent 5: +1 to all rolls, until its next turn ends.
    pub fury: bool,
    /// Winterhold's ultimate is at work.
    pub unbound: bool,
    pub sent_dragon: bool,
    /// Political uproar lets it move its capital.
    pub uproar: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leader {
    pub at: Option<Sector>,
    /// While off the map: how many of the owner's turns must end before the return.
    pub wait: u32,
}

impl Realm {
    /// Its Leaders on the map, by index.
    pub fn afield(&self) -> impl Iterator<Item = (u8, Sector)> + '_ {
        self.leaders.iter().zip(0..).filter_map(|(leader, index)| Some((index, leader.at?)))
    }

    pub fn leader_at(&self, index: u8) -> Option<Sector> {
        self.leaders.get(usize::from(index))?.at
    }

    pub fn put_leader(&mut self, index: u8, at: Sector) {
        if let Some(leader) = self.leaders.get_mut(usize::from(index)) {
            *leader = Leader { at: Some(at), wait: 0 };
        }
    }

    /// Its stones, or its shouts.
    pub fn kept(&self, stones: bool) -> impl Iterator<Item = Power> + '_ {
        self.powers.iter().copied().filter(move |power| power.is_stone() == stones)
    }

    /// The powers of which one must be dropped (S23).
    pub fn surplus(&self) -> impl Iterator<Item = Power> + '_ {
        self.powers.iter().copied().filter(|power| self.kept(power.is_stone()).count() > MAX_KEPT)
    }

    pub fn spend(&mut self, power: Power) {
        if let Some(index) = self.powers.iter().position(|held| *held == power) {
            self.powers.remove(index);
        }
    }
}

impl Index<Hold> for War {
    type Output = Realm;

    fn index(&self, hold: Hold) -> &Realm {
        &self.realms[hold.index()]
    }
}

impl IndexMut<Hold> for War {
    fn index_mut(&mut self, hold: Hold) -> &mut Realm {
        &mut self.realms[hold.index()]
    }
}

pub fn d6(step: &mut Step, purpose: &'static str, hold: Hold) -> u8 {
    step.roll(6, purpose, hold.piece()) as u8
}

impl War {
    pub fn new(
        name: String,
        map: Map,
        capitals: &BTreeMap<Hold, Sector>,
        options: Options,
    ) -> Self {
        let realm = |hold| Realm {
            capital: capitals.get(&hold).copied().unwrap_or_default(),
            ..Realm::default()
        };
        Self {
            name,
            options,
            map,
            sides: capitals.keys().copied().collect(),
            realms: Hold::ALL.map(realm),
            order: Vec::new(),
            round: 0,
            turn: Turn::default(),
            attacks: Vec::new(),
            castles: Vec::new(),
            sites: Vec::new(),
            marks: Vec::new(),
            changed: Default::default(),
            outcome: None,
        }
    }

    pub fn has_started(&self) -> bool {
        self.turn.number > 0
    }

    pub fn is_running(&self) -> bool {
        self.has_started() && self.outcome.is_none()
    }

    pub fn side(&self, hold: Hold) -> SideId {
        SideId(self.sides.iter().position(|side| *side == hold).unwrap_or(0) as u8)
    }

    pub fn hold_of(&self, seat: Seat) -> Option<Hold> {
        self.order.iter().copied().find(|hold| self[*hold].seat == Some(seat))
    }

    pub fn is_playing(&self, hold: Hold) -> bool {
        self[hold].status == Status::Playing
    }

    /// In order of play.
    pub fn playing(&self) -> impl Iterator<Item = Hold> + '_ {
        self.order.iter().copied().filter(|hold| self.is_playing(*hold))
    }

    pub fn is_enemy(&self, hold: Hold, other: Hold) -> bool {
        hold != other && self.is_playing(other) && !self[hold].allies.has(other)
    }

    pub fn enemies(&self, hold: Hold) -> impl Iterator<Item = Hold> + '_ {
        self.playing().filter(move |other| self.is_enemy(hold, *other))
    }

    /// The owner of a sector, if that is an enemy of `hold`.
    pub fn enemy_at(&self, hold: Hold, sector: Sector) -> Option<Hold> {
        self.map.owner(sector).filter(|owner| self.is_enemy(hold, *owner))
    }

    pub fn owns(&self, hold: Hold, sector: Sector) -> bool {
        self.map.owner(sector) == Some(hold)
    }

    pub fn owns_a(&self, hold: Hold, terrain: Terrain) -> bool {
        self.map.land_of(hold).any(|sector| self.map.terrain(sector) == terrain)
    }

    pub fn size_of(&self, hold: Hold) -> usize {
        self.map.land_of(hold).count()
    }

    pub fn is_capital(&self, sector: Sector) -> bool {
        self.map.terrain(sector) == Terrain::Capital
    }

    pub fn has_leader(&self, sector: Sector) -> bool {
        self.map.owner(sector).is_some_and(|owner| self[owner].afield().any(|(_, at)| at == sector))
    }

    pub fn has_talent(&self, hold: Hold, talent: Talent) -> bool {
        self[hold].talent == Some(talent)
    }

    /// The home grounds, other than its own, in which it owns a sector (S16).
    pub fn entered(&self, hold: Hold) -> Holds {
        self.map
            .land_of(hold)
            .filter_map(|sector| self.map.ground(sector))
            .filter(|ground| *ground != hold)
            .collect()
    }

    /// The capital of the nearest enemy, or failing that of the nearest ally.
    pub fn nearest_rival(&self, hold: Hold) -> Sector {
        let home = self[hold].capital;
        let others = self.playing().filter(|other| *other != hold);
        let rival = others.min_by_key(|other| {
            (self[hold].allies.has(*other), self.map.distance(home, self[*other].capital))
        });
        rival.map_or(home, |rival| self[rival].capital)
    }

    pub fn whisper(&self, step: &mut Step, hold: Hold, line: impl FnOnce() -> String) {
        if let Some(seat) = self[hold].seat {
            step.note(Audience::Seat(seat), line);
        }
    }

    /// Tells the channel, and these Holds' players on their cards as well.
    pub fn announce(&self, step: &mut Step, concerned: &[Hold], card: impl FnOnce() -> Card) {
        if step.is_watched() {
            let card = card();
            let seats = concerned
                .iter()
                .copied()
                .collect::<Holds>()
                .iter()
                .filter_map(|hold| self[hold].seat);
            for to in [Audience::All].into_iter().chain(seats.map(Audience::Seat)) {
                step.tell(to, || card.clone());
            }
        }
    }

    /// A line for the channel, and for whoever is playing the turn.
    pub fn say(&self, step: &mut Step, line: impl FnOnce() -> String) {
        self.announce(step, &[self.player()], || Card::note(line()));
    }
}

//! One Hold's part in the war: its capital, Leaders and powers.

use serde::{Deserialize, Serialize};

use super::hold::{Hold, Holds, Talent};
use super::map::Sector;
use super::power::{MAX_KEPT, Power};
use crate::rules::seam::Seat;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    #[default]
    Unplayed,
    Playing,
    Out,
}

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
    pub fn leaders_on_map(&self) -> impl Iterator<Item = (u8, Sector)> + '_ {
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

    /// Takes a Leader off the map, until `wait` of the owner's turns have ended.
    pub fn withdraw_leader(&mut self, index: u8, wait: u32) {
        if let Some(leader) = self.leaders.get_mut(usize::from(index)) {
            *leader = Leader { at: None, wait };
        }
    }

    /// Its powers from one table: [`Power::STONES`] or [`Power::SHOUTS`].
    pub fn kept(&self, table: [Power; 6]) -> impl Iterator<Item = Power> + '_ {
        self.powers.iter().copied().filter(move |power| table.contains(power))
    }

    /// The powers of which one must be dropped (S23).
    pub fn surplus(&self) -> impl Iterator<Item = Power> + '_ {
        let [stones, shouts] =
            [Power::STONES, Power::SHOUTS].map(|table| self.kept(table).nth(MAX_KEPT).is_some());
        self.powers
            .iter()
            .copied()
            .filter(move |power| if power.is_stone() { stones } else { shouts })
    }

    pub fn spend(&mut self, power: Power) {
        if let Some(index) = self.powers.iter().position(|held| *held == power) {
            self.powers.remove(index);
        }
    }
}

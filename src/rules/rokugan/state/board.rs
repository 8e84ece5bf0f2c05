//! The marked map, which only the map room sees.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::army::{ALL_ARMIES, ArmyId, Clans};
use super::land::ProvinceId;
use super::public::Public;
use crate::rules::kit::ids::Id;
use crate::rules::seam::SideId;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub control: Vec<Option<SideId>>,
    pub tokens: [Token; ALL_ARMIES],
    /// The moves of the last close.
    pub trails: Vec<Trail>,
}

/// An army as the map room knows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Token {
    pub at: Option<ProvinceId>,
    /// In a meeting or a battle: the map room is not told which.
    pub held: bool,
    /// Off the map, the first turn at whose close it may Return (R15).
    #[serde(rename = "back")]
    pub returns: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trail {
    pub army: ArmyId,
    pub from: ProvinceId,
    pub to: ProvinceId,
    /// It lost a swap (R12).
    pub stopped: bool,
}

impl Token {
    pub fn free_in(at: ProvinceId) -> Self {
        Self { at: Some(at), ..Self::default() }
    }

    pub fn may_return(self, turn: u32) -> bool {
        self.at.is_none() && self.returns <= turn
    }

    /// Whether an order for it could do anything in this turn.
    pub fn is_in_play(self, turn: u32) -> bool {
        self.at.is_some() || self.may_return(turn)
    }
}

impl Board {
    pub fn token(&self, army: ArmyId) -> Token {
        self.tokens[army.index()]
    }

    pub fn token_mut(&mut self, army: ArmyId) -> &mut Token {
        &mut self.tokens[army.index()]
    }

    pub fn owner(&self, province: ProvinceId) -> Option<SideId> {
        self.control[province.index()]
    }

    pub fn armies_at(&self, province: ProvinceId) -> impl Iterator<Item = ArmyId> {
        (0..)
            .map(ArmyId)
            .zip(&self.tokens)
            .filter(move |(_, token)| token.at == Some(province))
            .map(|(army, _)| army)
    }

    pub fn free_armies_at(&self, province: ProvinceId) -> Vec<ArmyId> {
        self.armies_at(province).filter(|army| !self.token(*army).held).collect()
    }

    pub fn clans_at(&self, province: ProvinceId) -> Clans {
        self.armies_at(province).map(ArmyId::clan).collect()
    }

    pub fn provinces_of(&self, clan: SideId) -> u32 {
        self.control.iter().filter(|owner| **owner == Some(clan)).count() as u32
    }

    pub fn capitals_of(&self, public: &Public, clan: SideId) -> usize {
        public.land.clans.iter().filter(|it| self.owner(it.capital) == Some(clan)).count()
    }

    /// Its own provinces need no capture, and an unplayed clan's allow none (R1).
    pub fn can_capture(&self, public: &Public, clan: SideId, province: ProvinceId) -> bool {
        self.owner(province).is_none_or(|owner| owner != clan && public.played.has(owner))
    }

    /// The clans with their numbers of provinces, the most first.
    pub fn standings(&self, public: &Public) -> Vec<(SideId, u32)> {
        let mut clans: Vec<_> =
            public.active.iter().map(|clan| (clan, self.provinces_of(clan))).collect();
        clans.sort_by_key(|(_, provinces)| Reverse(*provinces));
        clans
    }
}

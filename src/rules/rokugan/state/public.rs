//! What everyone may know, on either side of the wall.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::army::{ALL_ARMIES, ArmyId, Clans};
use super::land::Land;
use super::options::Options;
use super::roster::{Member, Role};
use crate::rules::kit::canvas::Livery;
use crate::rules::seam::{Outcome, Seat, SideId, WindowId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Lobby,
    Deploy,
    Orders,
    /// The orders are sealed, and Daimyo answer before they are carried out (R11).
    Veto,
    Over,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Public {
    pub land: Arc<Land>,
    #[serde(serialize_with = "Options::store")]
    pub options: Options,
    pub members: Arc<Vec<Member>>,
    /// Each army's Warlord.
    pub leaders: [Option<Seat>; ALL_ARMIES],
    /// The clans that have entered the war.
    pub played: Clans,
    /// Those of them that have not conceded.
    pub active: Clans,
    pub turn: u32,
    pub phase: Phase,
    pub outcome: Option<Outcome>,
}

impl Public {
    pub fn new(land: Land, options: Options) -> Self {
        Self {
            land: Arc::new(land),
            options,
            members: Arc::default(),
            leaders: Default::default(),
            played: Clans::default(),
            active: Clans::default(),
            turn: 0,
            phase: Phase::Lobby,
            outcome: None,
        }
    }

    /// Whether the war has begun, and has not ended.
    pub fn is_at_war(&self) -> bool {
        !matches!(self.phase, Phase::Lobby | Phase::Over)
    }

    /// Whether the armies have been placed.
    pub fn is_deployed(&self) -> bool {
        self.turn > 0
    }

    /// The window that waits for the Daimyo.
    pub fn window_id(&self) -> Option<WindowId> {
        match self.phase {
            Phase::Lobby | Phase::Over => None,
            Phase::Deploy | Phase::Orders => Some(WindowId::new("turn", self.turn)),
            Phase::Veto => Some(WindowId::new("veto", self.turn)),
        }
    }

    /// R22.
    pub fn provinces_to_win(&self) -> u32 {
        let played: usize =
            self.played.iter().map(|clan| self.land.clan(clan).provinces.len()).sum();
        self.options.provinces_to_win.unwrap_or((played as u32 * 2).div_ceil(3).min(12))
    }

    /// The armies of the clans that are in the war.
    pub fn armies(&self) -> impl Iterator<Item = ArmyId> + use<> {
        self.active.iter().flat_map(ArmyId::of)
    }

    pub fn member(&self, seat: Seat) -> Option<&Member> {
        self.members.iter().find(|member| member.seat == seat)
    }

    pub fn member_name(&self, seat: Seat) -> &str {
        self.member(seat).map_or("", Member::shown_name)
    }

    pub fn team(&self, clan: SideId, role: Role) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(move |member| member.clan == clan && member.role == role)
    }

    pub fn daimyo(&self, clan: SideId) -> Option<Seat> {
        self.team(clan, Role::Daimyo).next().map(|member| member.seat)
    }

    /// Who may be given an army. Without the wall a Daimyo may lead too.
    pub fn commanders(&self, clan: SideId) -> impl Iterator<Item = &Member> {
        let daimyo = if self.options.wall { None } else { self.team(clan, Role::Daimyo).next() };
        self.team(clan, Role::Warlord).chain(daimyo)
    }

    pub fn leader(&self, army: ArmyId) -> Option<Seat> {
        self.leaders[army.index()]
    }

    /// The Warlords of these armies, each once.
    pub fn leaders_of(&self, armies: impl IntoIterator<Item = ArmyId>) -> Vec<Seat> {
        let mut seats: Vec<Seat> =
            armies.into_iter().filter_map(|army| self.leader(army)).collect();
        seats.sort();
        seats.dedup();
        seats
    }

    pub fn led_by(&self, seat: Seat) -> impl Iterator<Item = ArmyId> {
        (0..)
            .map(ArmyId)
            .zip(&self.leaders)
            .filter(move |(_, leader)| **leader == Some(seat))
            .map(|(army, _)| army)
    }

    pub fn livery(&self, clan: SideId) -> Livery {
        let livery = Livery::of(clan.index());
        livery.coloured(self.land.clan(clan).colour.unwrap_or(livery.colour))
    }

    pub fn colour(&self, clan: SideId) -> u32 {
        self.livery(clan).colour
    }
}

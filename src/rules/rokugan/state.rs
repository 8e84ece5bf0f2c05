//! The state, in layers that follow the wall: the table is public, the board is the map room's,
//! a court is its clan's, and the clashes are the war room's.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::battle::Clash;
use super::land::{
    ALL_ARMIES, ARMIES, ArmyId, Battles, Clans, Land, MAX_CLANS, Options, ProvinceId,
};
use super::order::March;
use super::roster::Member;
use crate::rules::seam::{Outcome, Seat, SideId};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rokugan {
    pub(super) table: Table,
    pub(super) board: Board,
    pub(super) courts: [Court; MAX_CLANS],
    pub(super) troops: [Troop; ALL_ARMIES],
    pub(super) clashes: Vec<Clash>,
    /// The Warlords' own stances.
    pub(super) marks: Vec<(Seat, Marks)>,
    pub(super) closing: Closing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Lobby,
    Deploy,
    Orders,
    /// The orders are sealed, and Daimyo answer before they are carried out (R11).
    Veto,
    Over,
}

/// What everyone may know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Table {
    pub land: Arc<Land>,
    pub options: Options,
    pub members: Arc<Vec<Member>>,
    /// Each army's Warlord.
    pub leaders: [Option<Seat>; ALL_ARMIES],
    /// The clans that have entered the war, and those of them that have not conceded.
    pub played: Clans,
    pub active: Clans,
    pub turn: u32,
    pub phase: Phase,
    pub outcome: Option<Outcome>,
}

/// The marked map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub control: Vec<Option<SideId>>,
    pub tokens: [Token; ALL_ARMIES],
    /// The moves of the last close.
    pub trails: Vec<Trail>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Token {
    pub at: Option<ProvinceId>,
    /// In a meeting or a battle: the map room is not told which.
    pub held: bool,
    /// Off the map, the first turn at whose close it may Return (R15).
    pub back: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trail {
    pub army: ArmyId,
    pub from: ProvinceId,
    pub to: ProvinceId,
    /// It lost a swap (R12).
    pub stopped: bool,
}

/// What a clan's Daimyo has decided.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Court {
    pub plans: [Plan; ARMIES],
    pub orders: [Option<March>; ARMIES],
    /// Orders that were taken as written (R8).
    pub sealed: Vec<Sealed>,
    /// This turn's answers (R11): true is a veto.
    pub answers: Vec<(ProvinceId, bool)>,
    pub marks: Marks,
    pub reserve: u32,
    /// The Resources that the Daimyo knows each army to have. Spoils are for the Karo to tell of.
    pub dealt: [u32; ARMIES],
    pub talks: Clans,
}

/// One army's secret deployment (R5).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub at: Option<ProvinceId>,
    pub warlord: Option<Seat>,
    pub resources: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sealed {
    pub army: Option<ArmyId>,
    pub words: String,
    /// What it means, or why it cannot be understood.
    pub reading: Result<March, String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks {
    pub allies: Clans,
    pub enemies: Clans,
}

/// An army as its Warlord knows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Troop {
    pub resources: u32,
    /// Those of them that add nothing until its next go (R14).
    pub bowed: u32,
    /// Absent between battles, unless the GM has set it for the next.
    pub force: Option<u32>,
}

/// What a close has fixed while its veto window is open.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Closing {
    /// Armies that were in a fight at the close (R9).
    pub held: Vec<ArmyId>,
    /// Allies whose battle this close has ended (R19).
    pub calm: Vec<ArmyId>,
    pub questions: Vec<Question>,
}

/// A Capture or a Return that one Daimyo may cancel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub asked: SideId,
    pub at: ProvinceId,
    pub army: ArmyId,
    pub is_return: bool,
}

impl Rokugan {
    /// A game with nothing on it but what is public.
    pub(super) fn blank(table: Table) -> Self {
        let control = table.land.provinces.iter().map(|province| province.home).collect();
        Self {
            table,
            board: Board { control, tokens: Default::default(), trails: Vec::new() },
            courts: Default::default(),
            troops: Default::default(),
            clashes: Vec::new(),
            marks: Vec::new(),
            closing: Closing::default(),
        }
    }

    pub(super) fn court(&self, clan: SideId) -> &Court {
        &self.courts[clan.index()]
    }

    pub(super) fn court_mut(&mut self, clan: SideId) -> &mut Court {
        &mut self.courts[clan.index()]
    }

    pub(super) fn force(&self, army: ArmyId) -> u32 {
        self.troops[army.index()].force(&self.table.options)
    }

    pub(super) fn marks_of(&self, seat: Seat) -> Marks {
        self.marks
            .iter()
            .find(|(owner, _)| *owner == seat)
            .map(|(_, marks)| *marks)
            .unwrap_or_default()
    }

    /// Whether an army takes a clan for a friend: by its Warlord's mark, or failing that its
    /// Daimyo's (R13).
    pub(super) fn is_friend(&self, army: ArmyId, clan: SideId) -> bool {
        let own = self.table.leader(army).map(|seat| self.marks_of(seat)).unwrap_or_default();
        let by_daimyo = !own.enemies.has(clan) && self.court(army.clan()).marks.allies.has(clan);
        clan == army.clan() || own.allies.has(clan) || by_daimyo
    }
}

impl Table {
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

    /// The armies of the clans that are in the war.
    pub fn armies(&self) -> impl Iterator<Item = ArmyId> + use<> {
        self.active.iter().flat_map(ArmyId::of)
    }

    pub fn leader(&self, army: ArmyId) -> Option<Seat> {
        self.leaders[army.index()]
    }

    /// Whether the armies have been placed.
    pub fn is_deployed(&self) -> bool {
        self.turn > 0
    }

    /// R22.
    pub fn provinces_to_win(&self) -> u32 {
        let played: usize =
            self.played.iter().map(|clan| self.land.clan(clan).provinces.len()).sum();
        self.options.provinces_to_win.unwrap_or((played as u32 * 2).div_ceil(3).min(12))
    }
}

impl Board {
    pub fn token(&self, army: ArmyId) -> Token {
        self.tokens[army.index()]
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

    pub fn clans_at(&self, province: ProvinceId) -> Clans {
        self.armies_at(province).map(ArmyId::clan).collect()
    }

    pub fn provinces_of(&self, clan: SideId) -> u32 {
        self.control.iter().filter(|owner| **owner == Some(clan)).count() as u32
    }

    /// Its own provinces need no capture, and an unplayed clan's allow none (R1).
    pub fn can_capture(&self, table: &Table, clan: SideId, province: ProvinceId) -> bool {
        self.owner(province).is_none_or(|owner| owner != clan && table.played.has(owner))
    }

    /// The clans by provinces, the most first.
    pub fn standings(&self, table: &Table) -> Vec<(SideId, u32)> {
        let mut clans: Vec<_> =
            table.active.iter().map(|clan| (clan, self.provinces_of(clan))).collect();
        clans.sort_by_key(|(_, provinces)| std::cmp::Reverse(*provinces));
        clans
    }
}

impl Court {
    pub fn answer(&self, province: ProvinceId) -> Option<bool> {
        self.answers.iter().find(|(at, _)| *at == province).map(|(_, veto)| *veto)
    }

    /// Whether this Daimyo's answer, or silence, cancels it (R11).
    pub fn cancels(&self, question: &Question) -> bool {
        self.answer(question.at)
            .unwrap_or(!question.is_return && !self.marks.allies.has(question.army.clan()))
    }
}

impl Marks {
    pub fn mark(&mut self, clan: SideId, ally: bool) {
        self.allies.set(clan, ally);
        self.enemies.set(clan, !ally);
    }
}

impl Troop {
    pub fn force(&self, options: &Options) -> u32 {
        self.force.unwrap_or(options.entry_force(self.resources))
    }

    /// "Force 14, 3 Resources (1 bowed)". A battle at the table has no Force.
    pub fn text(&self, options: &Options) -> String {
        let bowed = if self.bowed > 0 { format!(" ({} bowed)", self.bowed) } else { String::new() };
        let resources = crate::text::count(self.resources, "Resource") + &bowed;
        match options.battles {
            Battles::Dice => format!("Force {}, {resources}", self.force(options)),
            Battles::Table => resources,
        }
    }
}

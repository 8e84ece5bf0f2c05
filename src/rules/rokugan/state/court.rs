//! What a clan's Daimyo has decided, and what a close asks of them.

use serde::{Deserialize, Serialize};

use super::army::{ARMIES, ArmyId, Clans, RESOURCES};
use super::land::ProvinceId;
use super::public::Public;
use super::roster::Role;
use crate::rules::kit::named::named;
use crate::rules::seam::{Seat, SideId};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Court {
    pub plans: [Plan; ARMIES],
    pub orders: [Option<March>; ARMIES],
    /// Orders that were taken as written (R8).
    pub sealed: Vec<Sealed>,
    /// This turn's answers (R11): true is a veto.
    pub answers: Vec<(ProvinceId, bool)>,
    #[serde(rename = "marks")]
    pub stances: Stances,
    pub reserve: u32,
    /// The Resources that the Daimyo knows each army to have. Spoils are for the Karo to tell of.
    pub dealt: [u32; ARMIES],
    /// The clans with which it has talks of two.
    pub talks: Clans,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub councils: Vec<Council>,
}

/// Talks of three clans or more (R3). Each of them has it in its court.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Council {
    pub by: SideId,
    /// With the one that called it.
    pub clans: Clans,
}

impl Court {
    /// The other clans in each of the talks that this one is in.
    pub fn partners(&self, own: SideId) -> impl Iterator<Item = Clans> {
        let pairs = self.talks.iter().map(|other| Clans::from_iter([other]));
        pairs.chain(self.councils.iter().map(move |council| council.clans.with(own, false)))
    }

    pub fn plan(&self, army: ArmyId) -> Plan {
        self.plans[army.slot()]
    }

    /// The line that gave an army its order, if that was sealed.
    pub fn sealed_for(&self, army: ArmyId) -> Option<&Sealed> {
        self.sealed.iter().find(|sealed| sealed.army == Some(army))
    }

    pub fn answer(&self, province: ProvinceId) -> Option<bool> {
        self.answers.iter().find(|(at, _)| *at == province).map(|(_, veto)| *veto)
    }

    /// Whether this Daimyo's answer, or silence, cancels it (R11).
    pub fn cancels(&self, question: &VetoQuestion) -> bool {
        self.answer(question.at)
            .unwrap_or(!question.is_return && !self.stances.allies.has(question.army.clan()))
    }
}

/// As much of one army's deployment as its Daimyo has chosen (R5).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub at: Option<ProvinceId>,
    pub warlord: Option<Seat>,
    pub resources: Option<u32>,
}

impl Plan {
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }
}

/// Where an army starts, under whom, and with what.
#[derive(Clone, Copy, Debug)]
pub struct Deployment {
    pub at: ProvinceId,
    pub warlord: Option<Seat>,
    pub resources: u32,
}

/// A clan's plans, with all that they leave open filled in (R6).
pub fn deployments(public: &Public, clan: SideId, plans: &[Plan; ARMIES]) -> [Deployment; ARMIES] {
    let home = public.land.clan(clan);
    let mut empty =
        home.provinces.iter().copied().filter(|at| plans.iter().all(|plan| plan.at != Some(*at)));
    let warlords = public.team(clan, Role::Warlord).map(|member| member.seat);
    let mut idle = warlords.filter(|seat| plans.iter().all(|plan| plan.warlord != Some(*seat)));
    let mut spare = RESOURCES.saturating_sub(plans.iter().filter_map(|plan| plan.resources).sum());
    plans.map(|plan| {
        let extra = spare.min(1);
        spare -= extra;
        Deployment {
            at: plan.at.or_else(|| empty.next()).unwrap_or(home.capital),
            warlord: plan.warlord.or_else(|| idle.next()),
            resources: plan.resources.unwrap_or(0) + extra,
        }
    })
}

/// An army's one order of the turn (R7).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum March {
    Stand,
    Move(ProvinceId),
    Capture { at: ProvinceId, then: Option<ProvinceId> },
    Return,
}

impl March {
    pub fn destination(self) -> Option<ProvinceId> {
        match self {
            Self::Move(to) => Some(to),
            Self::Capture { then, .. } => then,
            Self::Stand | Self::Return => None,
        }
    }

    pub fn is_capture(self) -> bool {
        matches!(self, Self::Capture { .. })
    }
}

/// An order that was taken as written, and is explained only at the close (R8).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sealed {
    pub army: Option<ArmyId>,
    pub words: String,
    /// What it means, or why it cannot be understood.
    pub reading: Result<March, String>,
}

named! {
    pub enum Stance("stance") {
        Ally = ["ally"],
        Enemy = ["enemy"],
    }
}

impl Stance {
    /// The stance that an order's stored flag stands for.
    pub fn from_flag(is_ally: bool) -> Self {
        if is_ally { Self::Ally } else { Self::Enemy }
    }
}

/// The clans that a Daimyo or a Warlord has marked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stances {
    pub allies: Clans,
    pub enemies: Clans,
}

impl Stances {
    pub fn mark(&mut self, clan: SideId, stance: Stance) {
        self.allies.set(clan, stance == Stance::Ally);
        self.enemies.set(clan, stance == Stance::Enemy);
    }
}

/// What a close has fixed while its veto window is open.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Closing {
    /// Armies that were in a fight at the close (R9).
    pub held: Vec<ArmyId>,
    /// Allies whose battle this close has ended (R19).
    #[serde(rename = "calm")]
    pub at_peace: Vec<ArmyId>,
    pub questions: Vec<VetoQuestion>,
}

/// A Capture or a Return that one Daimyo may cancel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct VetoQuestion {
    pub asked: SideId,
    pub at: ProvinceId,
    pub army: ArmyId,
    pub is_return: bool,
}

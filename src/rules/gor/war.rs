//! The war as everyone sees it, and what the ground allows.

use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::order::Target;
use super::scenario::{Options, Scenario, TAKEN_NAMES};
use super::squad::{Arm, Ground, Rank, SIDES, Spot, Squad, SquadId, Status, Zone};
use crate::rules::seam::{Outcome, Refusal, Seat, SideId};
use crate::text::names::fold;

/// G23.
pub const CAPTURE_AT: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Lobby,
    Muster,
    Battle,
    Camp { victor: SideId },
    Over,
}

/// G4: how a side's reserve was arrived at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Claim {
    Scenario,
    Listed,
    /// With the Blood Points that were listed.
    Disputed(u32),
    Settled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct City {
    pub reserve: u32,
    pub claim: Claim,
    pub defeats: u32,
}

/// The battle that is being fought, or was fought last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Battle {
    pub number: u32,
    pub ground: Ground,
    pub round: u32,
    pub walls: u32,
    /// G27: rounds in a row with no damage and no move.
    pub quiet: u32,
}

impl Battle {
    pub fn new(number: u32, ground: Ground, options: &Options) -> Self {
        Self {
            number,
            ground,
            round: 1,
            walls: if ground == Ground::Siege { options.walls } else { 0 },
            quiet: 0,
        }
    }
}

/// Why a rule forbids something. It costs nothing to make, since lists of legal orders make many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ban(pub &'static str, pub &'static str);

impl From<Ban> for Refusal {
    fn from(Ban(rule, why): Ban) -> Self {
        Self::rule(rule, why)
    }
}

pub fn require(holds: bool, rule: &'static str, otherwise: &'static str) -> Result<(), Ban> {
    if holds { Ok(()) } else { Err(Ban(rule, otherwise)) }
}

/// Nothing in here is secret.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct War {
    pub scenario: Arc<Scenario>,
    pub options: Options,
    pub home: Option<SideId>,
    pub phase: Phase,
    pub turn: u32,
    pub battle: Battle,
    pub cities: [City; 2],
    pub squads: Vec<Squad>,
    pub outcome: Option<Outcome>,
}

impl Index<SquadId> for War {
    type Output = Squad;

    fn index(&self, id: SquadId) -> &Squad {
        &self.squads[id.0]
    }
}

impl IndexMut<SquadId> for War {
    fn index_mut(&mut self, id: SquadId) -> &mut Squad {
        &mut self.squads[id.0]
    }
}

impl War {
    pub fn city(&self, side: SideId) -> &City {
        &self.cities[side.index() % 2]
    }

    pub fn city_mut(&mut self, side: SideId) -> &mut City {
        &mut self.cities[side.index() % 2]
    }

    pub fn side_name(&self, side: SideId) -> &str {
        &self.scenario.host(side).name
    }

    pub fn ids(&self) -> impl Iterator<Item = SquadId> + use<> {
        (0..self.squads.len()).map(SquadId)
    }

    pub fn of(&self, side: SideId) -> impl Iterator<Item = SquadId> {
        self.ids().filter(move |id| self[*id].side == side)
    }

    /// A side's squads that are still in the battle.
    pub fn army(&self, side: SideId) -> impl Iterator<Item = SquadId> {
        self.of(side).filter(|id| self[*id].in_battle())
    }

    pub fn strength(&self, side: SideId) -> u32 {
        self.army(side).map(|id| self[id].blood).sum()
    }

    /// The Blood Points of all who could fight another battle.
    pub fn survivors(&self, side: SideId) -> u32 {
        self.of(side).filter(|id| self[*id].is_free()).map(|id| self[id].blood).sum()
    }

    pub fn led_by(&self, seat: Seat) -> Option<SquadId> {
        self.squads.iter().position(|squad| squad.seat == seat).map(SquadId)
    }

    pub fn ubar(&self, side: SideId) -> Option<SquadId> {
        self.of(side).find(|id| self[*id].is_ubar())
    }

    /// Every squad's name. One that is already taken gets a number, so that each can be typed.
    pub fn names(&self) -> Vec<String> {
        let others = SIDES.map(|side| self.side_name(side)).into_iter().chain(TAKEN_NAMES);
        let mut taken: BTreeSet<String> = others.map(fold).collect();
        let unique = |id: SquadId| {
            let mut name = self[id].name.to_string();
            while !taken.insert(fold(&name)) {
                name = format!("{name} {}", id.number());
            }
            name
        };
        self.ids().map(unique).collect()
    }

    /// Whether a squad has a part in the present turn.
    pub fn takes_part(&self, id: SquadId) -> bool {
        match self.phase {
            Phase::Muster | Phase::Battle => self[id].in_battle(),
            Phase::Camp { .. } => self[id].is_free(),
            Phase::Lobby | Phase::Over => false,
        }
    }

    pub fn walls_stand(&self) -> bool {
        self.battle.walls > 0
    }

    pub fn defends(&self, side: SideId) -> bool {
        self.home == Some(side)
    }

    /// G3.
    pub fn most_cavalry(&self, side: SideId) -> usize {
        self.of(side).count().div_ceil(3)
    }

    /// G13.
    pub fn at_home(&self, squad: &Squad) -> bool {
        self.defends(squad.side) && squad.rank != Rank::Civilian
    }

    /// G13.
    pub fn bonus(&self, squad: &Squad) -> u32 {
        u32::from(squad.is_mounted()) + u32::from(self.at_home(squad))
    }

    /// G8: whether this side's squads hold the field against a crossing.
    pub fn bars(&self, side: SideId) -> bool {
        self.army(side).any(|id| self[id].zone == Zone::Field && self[id].arm != Arm::Archers)
    }

    /// G9, G11, G15, G16.
    pub fn reach(&self, from: SquadId, target: Target) -> Result<(), Ban> {
        let me = &self[from];
        let Target::Squad(to) = target else {
            require(self.walls_stand(), "G15", "No walls stand in this battle.")?;
            return require(!self.defends(me.side), "G15", "Those are your own walls.");
        };
        let them = &self[to];
        require(me.side != them.side, "G11", "That squad is on your own side.")?;
        require(them.in_battle(), "G11", "That squad is no longer in the battle.")?;
        require(
            them.zone != Zone::Rear,
            "G9",
            "An Ubar cannot be attacked until he has left the rear.",
        )?;
        require(
            me.zone != Zone::Rear,
            "G9",
            "You must leave the rear to attack. Move to the line first.",
        )?;
        if self.walls_stand() {
            require(
                me.arm == Arm::Archers,
                "G15",
                "While the walls stand, only archers can attack a squad.",
            )?;
            return if self.defends(me.side) {
                require(
                    me.zone == Zone::Wall,
                    "G16",
                    "Defenders shoot only from the walls. Move to the wall first.",
                )
            } else {
                require(
                    them.zone == Zone::Wall,
                    "G15",
                    "Nobody inside can be attacked while the walls stand.",
                )
            };
        }
        if me.arm == Arm::Archers {
            let shot = matches!(
                (me.spot(), them.spot()),
                (Spot::Line(_), Spot::Field) | (Spot::Field, Spot::Line(_))
            );
            return require(
                shot,
                "G11",
                "Archers shoot from a line into the field, or from the field into a line.",
            );
        }
        require(
            me.spot() == them.spot(),
            "G11",
            "That squad is out of reach: you must be in the same place. Move first.",
        )
    }

    /// The enemies that a squad could hurt now.
    pub fn in_reach(&self, from: SquadId) -> impl Iterator<Item = SquadId> {
        self.ids().filter(move |id| {
            self[*id].status == Status::Fighting && self.reach(from, Target::Squad(*id)).is_ok()
        })
    }

    /// G23.
    pub fn may_capture(&self, from: SquadId, to: SquadId) -> Result<(), Ban> {
        self.reach(from, Target::Squad(to))?;
        require(
            self[to].blood <= CAPTURE_AT,
            "G23",
            "Only a squad of 5 Blood Points or fewer can be captured.",
        )?;
        require(
            !self[to].service.hunted,
            "G23",
            "That squad has already faced its one capture in this battle.",
        )
    }

    /// G16.
    pub fn may_man_walls(&self, side: SideId, arm: Arm) -> Result<(), Ban> {
        require(self.walls_stand(), "G16", "No walls stand in this battle.")?;
        require(
            self.defends(side) && arm == Arm::Archers,
            "G16",
            "Only the defenders' archers go on the walls.",
        )
    }

    /// G7, G8, G16.
    pub fn may_move(&self, id: SquadId, to: Zone) -> Result<(), Ban> {
        let me = &self[id];
        require(
            me.zone != to || me.service.crossing.is_some(),
            "G7",
            "You are there already. Rest, to hold it.",
        )?;
        match to {
            Zone::Line => return Ok(()),
            Zone::Rear => {
                return Err(Ban(
                    "G7",
                    "Nobody goes back to the rear. To leave the battle, retreat.",
                ));
            }
            Zone::Wall => self.may_man_walls(me.side, me.arm)?,
            Zone::Field | Zone::EnemyLine => {
                require(
                    !self.walls_stand(),
                    "G15",
                    "Nobody takes the field while the walls stand.",
                )?;
            }
        }
        require(me.zone != Zone::Rear, "G7", "From the rear, the first step is to the line.")
    }

    /// Whether a move is a crossing (G8), and not a step (G7).
    pub fn is_crossing(&self, id: SquadId, to: Zone) -> bool {
        let me = &self[id];
        let goes_on = me.service.crossing.is_some_and(|crossing| crossing.to == to);
        goes_on || to == Zone::EnemyLine || (me.zone == Zone::EnemyLine && to == Zone::Line)
    }

    /// Whether losing this battle would lose a side the war (G18, G28).
    pub fn last_stand(&self, side: SideId) -> bool {
        let city_at_stake = self.battle.ground == Ground::Siege && self.defends(side);
        city_at_stake || self.city(side).defeats + 1 >= self.options.battles_to_lose
    }

    pub fn title(&self) -> String {
        let Battle { number, round, ground, .. } = self.battle;
        match (self.phase, ground) {
            (Phase::Lobby | Phase::Muster, _) => "The muster".to_owned(),
            (Phase::Camp { .. }, _) => format!("Camp after battle {number}"),
            (Phase::Over, _) => "The war is over".to_owned(),
            (Phase::Battle, Ground::Field) => format!("Battle {number}, round {round}"),
            (Phase::Battle, Ground::Siege) => format!("Battle {number} (siege), round {round}"),
        }
    }
}

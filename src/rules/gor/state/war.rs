//! The war as everyone sees it.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::setup::{BattleKind, CAMPAIGN, Options, Scenario, WALLS};
use super::squad::{Arm, Rank, SIDES, Squad, SquadId, Status, Target, Zone, enemy_of};
use crate::rules::seam::{Outcome, Seat, SideId};
use crate::text::names::fold;

/// G27: the quiet rounds in a row that end a battle.
pub const QUIET_ROUNDS: u32 = 3;
/// A war of more squads than this is large.
const MAX_IN_SMALL_WAR: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Lobby,
    Muster,
    Battle,
    Camp { victor: SideId },
    Over,
}

impl Phase {
    pub fn name(self) -> &'static str {
        match self {
            Self::Lobby => "lobby",
            Self::Muster => "muster",
            Self::Battle => "battle",
            Self::Camp { .. } => "camp",
            Self::Over => "over",
        }
    }

    pub fn is_camp(self) -> bool {
        matches!(self, Self::Camp { .. })
    }

    /// G3: arms are secret until the muster closes.
    pub fn hides_arms(self) -> bool {
        matches!(self, Self::Lobby | Self::Muster)
    }
}

/// G4: where the figure for a side's reserve comes from.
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
    #[serde(rename = "ground")]
    pub kind: BattleKind,
    pub round: u32,
    pub walls: u32,
    /// G27: rounds in a row with no damage and no move.
    #[serde(rename = "quiet")]
    pub quiet_rounds: u32,
}

impl Battle {
    pub fn new(number: u32, kind: BattleKind, options: &Options) -> Self {
        let walls = if kind == BattleKind::Siege { options.walls } else { 0 };
        Self { number, kind, round: 1, walls, quiet_rounds: 0 }
    }
}

/// Something whose fields the GM can read or edit.
#[derive(Clone, Copy, Debug)]
pub enum PieceId {
    Squad(SquadId),
    Walls,
    Side(SideId),
    Campaign,
}

/// Nothing in here is secret.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct War {
    pub scenario: Arc<Scenario>,
    #[serde(serialize_with = "Options::store")]
    pub options: Options,
    /// The side that the option `homeland` names.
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
    /// A war in its lobby. The options must be valid.
    pub fn new(scenario: Scenario, options: Options) -> Self {
        let city = |side| City {
            reserve: scenario.side(side).citizens.points(&options),
            claim: Claim::Scenario,
            defeats: 0,
        };
        let mut war = Self {
            cities: SIDES.map(city),
            battle: Battle::new(1, options.battle, &options),
            scenario: Arc::new(scenario),
            options: options.clone(),
            home: None,
            phase: Phase::Lobby,
            turn: 0,
            squads: Vec::new(),
            outcome: None,
        };
        war.set_options(options);
        war
    }

    /// Takes valid options, with the homeland and the first battle that follow from them.
    pub fn set_options(&mut self, options: Options) {
        self.home = options.homeland.as_deref().and_then(|name| self.scenario.find_side(name).ok());
        self.battle = Battle::new(1, options.battle, &options);
        let homeland = self.home.map(|home| self.side_name(home).to_owned());
        // Squads and reserves follow the ranks' sizes, unless the GM has set them.
        for squad in self.squads.iter_mut().filter(|it| it.blood == self.options.size(it.rank)) {
            squad.blood = options.size(squad.rank);
        }
        for (city, side) in self.cities.iter_mut().zip(&self.scenario.sides) {
            if city.reserve == side.citizens.points(&self.options) {
                city.reserve = side.citizens.points(&options);
            }
        }
        self.options = Options { homeland, ..options };
    }

    pub fn size(&self, squad: &Squad) -> u32 {
        self.options.size(squad.rank)
    }

    pub fn die(&self, squad: &Squad) -> u32 {
        self.options.die(squad.rank)
    }

    /// G26: the Blood Points that a squad lacks of its rank's size.
    pub fn missing_blood(&self, squad: &Squad) -> u32 {
        self.size(squad).saturating_sub(squad.blood)
    }

    pub fn city(&self, side: SideId) -> &City {
        &self.cities[side.index() % 2]
    }

    pub fn city_mut(&mut self, side: SideId) -> &mut City {
        &mut self.cities[side.index() % 2]
    }

    pub fn side_name(&self, side: SideId) -> &str {
        &self.scenario.side(side).name
    }

    pub fn ids(&self) -> impl Iterator<Item = SquadId> + use<> {
        (0..self.squads.len()).map(SquadId)
    }

    pub fn squads_of(&self, side: SideId) -> impl Iterator<Item = SquadId> {
        self.ids().filter(move |id| self[*id].side == side)
    }

    /// A side's squads that are still in the battle.
    pub fn army(&self, side: SideId) -> impl Iterator<Item = SquadId> {
        self.squads_of(side).filter(|id| self[*id].in_battle())
    }

    /// The enemy squads that a side holds captive.
    pub fn prisoners_of(&self, captor: SideId) -> impl Iterator<Item = SquadId> {
        self.squads_of(enemy_of(captor)).filter(|id| self[*id].status == Status::Captured)
    }

    /// The Blood Points of a side's squads that are still in the battle.
    pub fn strength(&self, side: SideId) -> u32 {
        self.army(side).map(|id| self[id].blood).sum()
    }

    /// The Blood Points of a side's squads that could fight another battle.
    pub fn free_strength(&self, side: SideId) -> u32 {
        self.squads_of(side).filter(|id| self[*id].is_free()).map(|id| self[id].blood).sum()
    }

    pub fn points_of(&self, target: Target) -> u32 {
        match target {
            Target::Squad(id) => self[id].blood,
            Target::Walls => self.battle.walls,
        }
    }

    pub fn led_by(&self, seat: Seat) -> Option<SquadId> {
        self.squads.iter().position(|squad| squad.seat == seat).map(SquadId)
    }

    pub fn ubar(&self, side: SideId) -> Option<SquadId> {
        self.squads_of(side).find(|id| self[*id].is_ubar())
    }

    /// Every squad's name. One that is already taken gets a number, so that each can be typed.
    pub fn names(&self) -> Vec<String> {
        let others = SIDES.map(|side| self.side_name(side)).into_iter().chain([WALLS, CAMPAIGN]);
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

    /// Whether squads go by their numbers, so that a round fits one message and one picture.
    pub fn is_large(&self) -> bool {
        self.squads.len() > MAX_IN_SMALL_WAR
    }

    /// Whether a squad has a part in the present turn.
    pub fn takes_part(&self, id: SquadId) -> bool {
        match self.phase {
            Phase::Muster | Phase::Battle => self[id].in_battle(),
            Phase::Camp { .. } => self[id].is_free(),
            Phase::Lobby | Phase::Over => false,
        }
    }

    /// Whether this is a camp turn, and the squad's leader the Ubar who has just won.
    pub fn is_winning_ubar(&self, id: SquadId) -> bool {
        self[id].is_ubar() && self.phase == Phase::Camp { victor: self[id].side }
    }

    pub fn walls_stand(&self) -> bool {
        self.battle.walls > 0
    }

    pub fn defends(&self, side: SideId) -> bool {
        self.home == Some(side)
    }

    pub fn is_besieged(&self, side: SideId) -> bool {
        self.battle.kind == BattleKind::Siege && self.defends(side)
    }

    /// G3.
    pub fn max_cavalry(&self, side: SideId) -> usize {
        self.squads_of(side).count().div_ceil(3)
    }

    /// G13.
    pub fn has_home_bonus(&self, id: SquadId) -> bool {
        self.defends(self[id].side) && self[id].rank != Rank::Civilian
    }

    /// G13: what a squad adds to each roll of an attack.
    pub fn bonus(&self, id: SquadId) -> u32 {
        u32::from(self[id].is_mounted()) + u32::from(self.has_home_bonus(id))
    }

    /// G8: whether this side's squads hold the field against a crossing.
    pub fn bars_field(&self, side: SideId) -> bool {
        self.army(side).any(|id| self[id].zone == Zone::Field && self[id].arm != Arm::Archers)
    }

    /// G18, G28: whether losing this battle would lose a side the war.
    pub fn is_last_stand(&self, side: SideId) -> bool {
        self.is_besieged(side) || self.city(side).defeats + 1 >= self.options.battles_to_lose
    }

    /// G27: who takes a battle that neither side has won: the homeland, or else the stronger.
    pub fn favoured(&self) -> Option<SideId> {
        let [first, second] = SIDES;
        self.home.or_else(|| match self.free_strength(first).cmp(&self.free_strength(second)) {
            Ordering::Greater => Some(first),
            Ordering::Less => Some(second),
            Ordering::Equal => None,
        })
    }
}

//! The open state of a game. Before the armies meet, a viewer's copy has only their own army.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::agenda::{Question, Task};
use super::army_list::ArmyList;
use super::domain::Terms;
use super::grid::Square;
use super::ids::{NORTH, PersonId, SOUTH, UnitId, enemy_of};
use super::personality::{Banner, Personality, Retainer};
use super::scenario::{Ground, Options, Scenario};
use super::terrain::{Land, Terrain};
use super::unit::Unit;
use crate::rules::seam::{Outcome, Seat, SideId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Lobby,
    /// Turn 0: buying and deploying.
    Muster,
    /// A go is opening or closing, and takes no commands.
    Between,
    Go,
    Over,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub seat: Seat,
    pub side: SideId,
    /// 0 for the Warlord's seat, else which of the list's Leaders it plays.
    pub post: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Army {
    pub list: Arc<ArmyList>,
    pub units: Vec<Unit>,
    pub persons: Vec<Personality>,
    /// Who is Warlord now (M15).
    pub warlord: u8,
    pub cost: u32,
    pub break_point: u32,
    /// The south-west corner of its camp.
    pub camp: Square,
    /// With real figures, the players say when an enemy is in the camp.
    pub camp_entered: bool,
    /// What a GM's edit has added to its losses.
    pub adjustment: i32,
    /// The terrain that its Warlord has placed, until the armies meet (M8).
    pub chosen: Vec<(Terrain, Square)>,
}

/// So many turns running with the armies apart, or with no combat, end the battle (M23).
pub const TURNS_APART: u8 = 3;
pub const TURNS_QUIET: u8 = 5;

/// The counts of turns with no fighting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lull {
    pub begun: bool,
    /// Whether units have been within 15 inches in this turn, and whether any have fought.
    pub near: bool,
    pub combat: bool,
    pub turns_apart: u8,
    pub turns_quiet: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub scenario: Arc<Scenario>,
    #[serde(serialize_with = "Options::store")]
    pub options: Options,
    pub players: Arc<Vec<Player>>,
    pub land: Arc<Land>,
    pub phase: Phase,
    pub turn: u32,
    /// The side that goes first in each turn, and the one whose go it is.
    pub first: SideId,
    pub active: SideId,
    pub armies: [Army; 2],
    pub lull: Lull,
    /// What a player has been asked about a retainer, and what waits for the answer.
    pub question: Option<Question>,
    pub questions_asked: u32,
    pub agenda: VecDeque<Task>,
    pub outcome: Option<Outcome>,
}

impl Board {
    pub fn new(scenario: Scenario, options: Options) -> Self {
        Self {
            land: Arc::new(scenario.land.clone()),
            scenario: Arc::new(scenario),
            options,
            players: Arc::default(),
            phase: Phase::Lobby,
            turn: 0,
            first: SOUTH,
            active: SOUTH,
            armies: Default::default(),
            lull: Lull::default(),
            question: None,
            questions_asked: 0,
            agenda: VecDeque::new(),
            outcome: None,
        }
    }

    pub fn is_grid(&self) -> bool {
        self.options.ground == Ground::Grid
    }

    pub fn terms(&self, total: u32) -> Terms<'_> {
        self.scenario.terms(self.options, total)
    }

    pub fn army(&self, side: SideId) -> &Army {
        &self.armies[side.index()]
    }

    pub fn army_mut(&mut self, side: SideId) -> &mut Army {
        &mut self.armies[side.index()]
    }

    pub fn has_army(&self, side: SideId) -> bool {
        !self.army(side).units.is_empty()
    }

    pub fn side_name(&self, side: SideId) -> &str {
        &self.scenario.sides[side.index()].name
    }

    pub fn unit_name(&self, unit: UnitId) -> &str {
        &self.army(unit.side).list.units[usize::from(unit.n)].name
    }

    pub fn person_name(&self, person: PersonId) -> &str {
        &self.army(person.side).list.persons[usize::from(person.n)].name
    }

    /// Every unit that a side bought, the lost ones too.
    pub fn all_units(&self, side: SideId) -> impl Iterator<Item = (UnitId, &Unit)> + Clone {
        self.army(side).units.iter().zip(0..).map(move |(unit, n)| (UnitId { side, n }, unit))
    }

    /// A side's units on the table.
    pub fn units(&self, side: SideId) -> impl Iterator<Item = (UnitId, &Unit)> + Clone {
        self.all_units(side).filter(|(_, unit)| unit.is_on_table())
    }

    /// Both sides' units on the table.
    pub fn units_on_table(&self) -> impl Iterator<Item = (UnitId, &Unit)> {
        self.units(SOUTH).chain(self.units(NORTH))
    }

    pub fn enemies(&self, of: UnitId) -> impl Iterator<Item = (UnitId, &Unit)> + Clone {
        self.units(enemy_of(of.side))
    }

    pub fn friends(&self, of: UnitId) -> impl Iterator<Item = (UnitId, &Unit)> + Clone {
        self.units(of.side).filter(move |(id, _)| *id != of)
    }

    pub fn persons(&self, side: SideId) -> impl Iterator<Item = (PersonId, &Personality)> + Clone {
        self.army(side)
            .persons
            .iter()
            .zip(0..)
            .map(move |(person, n)| (PersonId { side, n }, person))
    }

    pub fn commander(&self, unit: UnitId) -> PersonId {
        PersonId { side: unit.side, n: self[unit].commander }
    }

    /// The most skilled retainer that a unit's commander has left.
    pub fn best_retainer(&self, unit: UnitId) -> Option<Retainer> {
        self[self.commander(unit)].retainers_left().next_back()
    }

    pub fn warlord(&self, side: SideId) -> PersonId {
        PersonId { side, n: self.army(side).warlord }
    }

    /// The highest in rank who still commands; a free man before a captive.
    pub fn highest_commander(&self, side: SideId) -> Option<PersonId> {
        let commanding = self.persons(side).filter(|(_, person)| person.commands());
        commanding
            .min_by_key(|(_, person)| (!person.is_free(), Reverse(person.rank)))
            .map(|(id, _)| id)
    }

    /// A personality's battle line.
    pub fn line(&self, person: PersonId) -> impl Iterator<Item = (UnitId, &Unit)> + Clone {
        self.units(person.side).filter(move |(_, unit)| unit.commander == person.n)
    }

    /// The personalities in a unit's ranks.
    pub fn leading(&self, unit: UnitId) -> impl Iterator<Item = PersonId> {
        let present =
            move |person: &Personality| person.is_free() && person.leading && person.with == unit.n;
        self.persons(unit.side).filter(move |(_, person)| present(person)).map(|(id, _)| id)
    }

    pub fn bears_banner(&self, unit: UnitId) -> bool {
        self.persons(unit.side).any(|(_, person)| person.banner == Banner::With(unit.n))
    }

    pub fn unit_at(&self, square: Square) -> Option<UnitId> {
        self.units_on_table().find(|(_, unit)| unit.at == square).map(|(id, _)| id)
    }

    /// The enemies next to a unit.
    pub fn touching(&self, id: UnitId) -> impl Iterator<Item = (UnitId, &Unit)> {
        let at = self[id].at;
        self.enemies(id).filter(move |(_, enemy)| enemy.at.distance(at) == 1)
    }

    pub fn is_engaged(&self, id: UnitId) -> bool {
        self.touching(id).next().is_some()
    }

    pub fn nearest_enemy(&self, side: SideId, to: Square) -> Option<(UnitId, &Unit)> {
        self.units(enemy_of(side)).min_by_key(|(_, enemy)| enemy.at.distance_squared(to))
    }

    pub fn player(&self, seat: Seat) -> Option<&Player> {
        self.players.iter().find(|player| player.seat == seat)
    }

    /// The seat that plays a personality: his own, or else the Warlord's.
    pub fn seat_of(&self, person: PersonId) -> Option<Seat> {
        let holder = |post: u8| {
            self.players.iter().find(|player| player.side == person.side && player.post == post)
        };
        holder(person.n).or_else(|| holder(0)).map(|player| player.seat)
    }

    pub fn seats(&self, side: SideId) -> impl Iterator<Item = Seat> {
        self.players.iter().filter(move |player| player.side == side).map(|player| player.seat)
    }

    /// The personalities that a seat gives orders for.
    pub fn played_by(&self, seat: Seat) -> impl Iterator<Item = PersonId> {
        let persons = self.player(seat).into_iter().flat_map(|player| self.persons(player.side));
        persons
            .filter(move |(id, person)| person.commands() && self.seat_of(*id) == Some(seat))
            .map(|(id, _)| id)
    }

    pub fn is_camp_entered(&self, side: SideId) -> bool {
        let army = self.army(side);
        if !self.is_grid() || self.turn == 0 {
            return army.camp_entered;
        }
        self.units(enemy_of(side))
            .any(|(_, enemy)| army.camp.camp_squares().any(|square| square == enemy.at))
    }

    /// The points that a side has lost (M22).
    pub fn lost(&self, side: SideId) -> u32 {
        self.lost_before_edits(side).saturating_add_signed(self.army(side).adjustment)
    }

    /// How much of the way to its break point a side has gone.
    pub fn loss_share(&self, side: SideId) -> f64 {
        f64::from(self.lost(side)) / f64::from(self.army(side).break_point.max(1))
    }

    pub fn lost_before_edits(&self, side: SideId) -> u32 {
        let army = self.army(side);
        let fallen = |unit: &Unit| u32::from(unit.fallen()) * u32::from(unit.profile.halves);
        let rank = army.persons.get(usize::from(army.warlord)).map_or(0, |warlord| warlord.rank);
        army.units.iter().map(fallen).sum::<u32>() / 2
            + if self.is_camp_entered(side) { rank.into() } else { 0 }
    }
}

impl Index<UnitId> for Board {
    type Output = Unit;

    fn index(&self, id: UnitId) -> &Unit {
        &self.army(id.side).units[usize::from(id.n)]
    }
}

impl IndexMut<UnitId> for Board {
    fn index_mut(&mut self, id: UnitId) -> &mut Unit {
        &mut self.army_mut(id.side).units[usize::from(id.n)]
    }
}

impl Index<PersonId> for Board {
    type Output = Personality;

    fn index(&self, id: PersonId) -> &Personality {
        &self.army(id.side).persons[usize::from(id.n)]
    }
}

impl IndexMut<PersonId> for Board {
    fn index_mut(&mut self, id: PersonId) -> &mut Personality {
        &mut self.army_mut(id.side).persons[usize::from(id.n)]
    }
}

//! The squares that a unit can reach, by a move, a charge or an advance (M24, M25).

use std::cell::Cell;
use std::rc::Rc;

use super::board::Board;
use super::grid::{DEPTH, Facing, SQUARES, Square};
use super::ids::{UnitId, enemy_of};
use super::restriction::Restriction;
use super::troops::Troop;
use crate::rules::seam::SideId;

/// A set of squares, as a bit for each.
#[derive(Clone, Copy, Default)]
struct Squares([u32; DEPTH as usize]);

impl Squares {
    fn add(&mut self, square: Square) {
        self.0[square.y as usize] |= 1 << square.x;
    }

    fn has(&self, square: Square) -> bool {
        self.0[square.y as usize] & 1 << square.x != 0
    }
}

/// The table as one side's units must cross it.
pub struct Pathfinder<'a> {
    board: &'a Board,
    friends: Squares,
    enemies: Squares,
    /// Next to an enemy: only a charge enters these, and it ends there.
    zone: Squares,
    /// The latest search, by unit and pace. A unit's charges are weighed one after another.
    latest: Cell<Option<Search>>,
}

type Search = ((UnitId, u8), Rc<[Stop]>);

/// A square that a unit can get to.
#[derive(Clone, Copy, Debug)]
struct Stop {
    at: Square,
    cost: u8,
    in_contact: bool,
}

/// How a charge arrives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Approach {
    pub at: Square,
    pub on_flank: bool,
    /// Whether it moves to make contact, and was not touching already.
    pub with_run: bool,
}

impl<'a> Pathfinder<'a> {
    pub fn new(board: &'a Board, side: SideId) -> Self {
        let none = Squares::default();
        let mut paths =
            Self { board, friends: none, enemies: none, zone: none, latest: Cell::new(None) };
        board.units(side).for_each(|(_, unit)| paths.friends.add(unit.at));
        for (_, enemy) in board.units(enemy_of(side)) {
            paths.enemies.add(enemy.at);
            enemy.at.neighbours().for_each(|square| paths.zone.add(square));
        }
        paths
    }

    /// Every free square within `pace`. Friends can be passed, and one square is always within
    /// reach.
    fn stops(&self, id: UnitId, pace: u8) -> impl Iterator<Item = Stop> + use<> {
        let known = self.latest.take().filter(|(asked, _)| *asked == (id, pace));
        let stops = known.map_or_else(|| self.search(id, pace).into(), |(_, stops)| stops);
        self.latest.set(Some(((id, pace), Rc::clone(&stops))));
        (0..stops.len()).map(move |index| stops[index])
    }

    fn search(&self, id: UnitId, pace: u8) -> Vec<Stop> {
        let unit = &self.board[id];
        let breaking_off = self.zone.has(unit.at);
        let mut costs = [u8::MAX; SQUARES];
        costs[unit.at.index()] = 0;
        let mut found = Vec::with_capacity(32);
        found.push(Stop { at: unit.at, cost: 0, in_contact: false });
        // A square costs the same from every side, so the first visit in order of cost is the
        // cheapest.
        for spent in 0..pace {
            for index in 0..found.len() {
                let from = found[index];
                if from.cost != spent || from.in_contact {
                    continue;
                }
                for at in (0..8)
                    .filter_map(|eighths| from.at.step(Facing::forward(id.side).turned(eighths)))
                {
                    let in_contact = self.zone.has(at);
                    if costs[at.index()] != u8::MAX
                        || self.enemies.has(at)
                        || (in_contact && breaking_off)
                    {
                        continue;
                    }
                    let Some(cost) = unit.cost_of(self.board.land.at(at)).map(|cost| spent + cost)
                    else {
                        continue;
                    };
                    if cost <= pace || spent == 0 {
                        costs[at.index()] = cost;
                        found.push(Stop { at, cost, in_contact });
                    }
                }
            }
        }
        found.retain(|stop| !self.friends.has(stop.at));
        found
    }

    /// The squares where a move that is no charge can end.
    pub fn moves(&self, id: UnitId, pace: u8) -> impl Iterator<Item = Square> + use<> {
        self.stops(id, pace).filter(|stop| !stop.in_contact).map(|stop| stop.at)
    }

    /// The square within a unit's move that is nearest to `goal`, if it is nearer than the unit is.
    pub fn nearest(&self, id: UnitId, goal: Square) -> Option<Square> {
        let unit = &self.board[id];
        self.moves(id, unit.pace())
            .min_by_key(|at| at.distance_squared(goal))
            .filter(|at| at.distance_squared(goal) < unit.at.distance_squared(goal))
    }

    /// The farthest square within a unit's move that lies that way, and no more than `max` squares
    /// off.
    pub fn farthest(&self, id: UnitId, heading: Facing, max: u32) -> Option<Square> {
        let unit = &self.board[id];
        let lies_that_way = |at: &Square| matches!(unit.at.bearing(heading, *at), (1.., 0));
        let ways = self.moves(id, unit.pace()).filter(lies_that_way);
        ways.filter(|at| u32::from(at.distance(unit.at)) <= max)
            .max_by_key(|at| at.distance(unit.at))
    }

    /// How a unit would arrive at an enemy, if it can charge it.
    pub fn charge(&self, id: UnitId, target: UnitId) -> Result<Approach, Restriction> {
        let (unit, foe) = (&self.board[id], &self.board[target]);
        if unit.is_block() {
            return Err(Restriction::ChargeInBlock);
        }
        if unit.troop() == Troop::Art {
            return Err(Restriction::ChargeWithGuns);
        }
        if unit.at.distance(foe.at) == 1 {
            return Ok(Approach { at: unit.at, on_flank: !foe.fronts(unit.at), with_run: false });
        }
        if self.zone.has(unit.at) {
            return Err(Restriction::ChargeFromContact);
        }

        if unit.at.distance(foe.at) > unit.pace() + 1 {
            return Err(Restriction::ChargeTooFar);
        }
        if unit.troop().is_formed() && !unit.fronts(foe.at) {
            return Err(Restriction::ChargeNotAhead);
        }
        // A charge that starts before the target's front is met by it, wherever it ends.
        let on_flank = |at: Square| !foe.fronts(unit.at) && !foe.fronts(at);
        let stops = self.stops(id, unit.pace()).filter(|stop| stop.at.distance(foe.at) == 1);
        let best = stops.min_by_key(|stop| {
            (
                !on_flank(stop.at),
                !foe.fronts(stop.at),
                stop.cost,
                stop.at.distance_squared(foe.at),
                stop.at.distance_squared(unit.at),
            )
        });
        best.map(|stop| Approach { at: stop.at, on_flank: on_flank(stop.at), with_run: true })
            .ok_or(Restriction::ChargeTooFar)
    }

    /// How many squares, up to `max`, a group can go straight ahead without breaking ranks.
    pub fn advance(&self, group: &[UnitId], max: u8) -> u8 {
        let can_go = |id: &UnitId, squares: u8| {
            let unit = &self.board[*id];
            let (mut at, mut spent) = (unit.at, 0);
            for _ in 0..squares {
                let next = at
                    .step(unit.facing)
                    .filter(|next| !self.zone.has(*next) && !self.enemies.has(*next));
                let Some((next, cost)) =
                    next.and_then(|next| Some((next, unit.cost_of(self.board.land.at(next))?)))
                else {
                    return false;
                };
                (at, spent) = (next, spent + cost);
            }
            (spent <= unit.pace() || squares == 1) && !self.friends.has(at)
        };
        let slowest = group.iter().map(|id| self.board[*id].pace()).min().unwrap_or(0);
        (1..=max.min(slowest))
            .rev()
            .find(|squares| group.iter().all(|id| can_go(id, *squares)))
            .unwrap_or(0)
    }
}

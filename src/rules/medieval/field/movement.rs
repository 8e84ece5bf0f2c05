//! Where a unit can go: moves, charges, and lines that advance together (M20, M25).

use super::board::Board;
use super::grid::{DEPTH, Facing, SQUARES, Square, THREAT};
use super::pieces::{Bar, Duty, Unit, UnitId};
use crate::rules::medieval::army::troops::Troop;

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
pub struct Survey<'a> {
    board: &'a Board,
    friends: Squares,
    enemies: Squares,
    /// Next to an enemy: only a charge enters these, and it ends there.
    zone: Squares,
}

/// A square that a unit can get to.
#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub at: Square,
    pub cost: u8,
    pub in_contact: bool,
}

/// How a charge arrives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Approach {
    pub at: Square,
    pub on_flank: bool,
    /// False if the two touched already.
    pub with_run: bool,
}

impl<'a> Survey<'a> {
    pub fn new(board: &'a Board, side: u8) -> Self {
        let none = Squares::default();
        let mut survey = Self { board, friends: none, enemies: none, zone: none };
        board.units(side).for_each(|(_, unit)| survey.friends.add(unit.at));
        for (_, enemy) in board.units(1 - side) {
            survey.enemies.add(enemy.at);
            enemy.at.neighbours().for_each(|square| survey.zone.add(square));
        }
        survey
    }

    /// Every free square within `pace`. Friends can be passed, and one square is always within
    /// reach.
    pub fn stops(&self, id: UnitId, pace: u8) -> Vec<Stop> {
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
        self.stops(id, pace).into_iter().filter(|stop| !stop.in_contact).map(|stop| stop.at)
    }

    /// The square within a unit's move that is nearest to `goal`, if it is nearer than the unit is.
    pub fn nearest(&self, id: UnitId, goal: Square) -> Option<Square> {
        let unit = &self.board[id];
        self.moves(id, unit.pace())
            .min_by_key(|at| at.crow(goal))
            .filter(|at| at.crow(goal) < unit.at.crow(goal))
    }

    /// The farthest square within a unit's move that lies that way, and no more than `most` squares
    /// off.
    pub fn farthest(&self, id: UnitId, heading: Facing, most: u32) -> Option<Square> {
        let unit = &self.board[id];
        let lies_that_way = |at: &Square| matches!(unit.at.bearing(heading, *at), (1.., 0));
        let ways = self.moves(id, unit.pace()).filter(lies_that_way);
        ways.filter(|at| u32::from(at.distance(unit.at)) <= most)
            .max_by_key(|at| at.distance(unit.at))
    }

    pub fn charge(&self, id: UnitId, target: UnitId) -> Result<Approach, Bar> {
        let (unit, foe) = (&self.board[id], &self.board[target]);
        if unit.is_block() {
            return Err(Bar("M7", "cannot charge in a block"));
        }
        if unit.troop() == Troop::Art {
            return Err(Bar("M25", "cannot charge with guns"));
        }
        if unit.at.distance(foe.at) == 1 {
            return Ok(Approach { at: unit.at, on_flank: !foe.fronts(unit.at), with_run: false });
        }
        if self.zone.has(unit.at) {
            return Err(Bar("M25", "must first deal with the enemy next to them"));
        }
        let too_far = Bar("M25", "cannot reach that enemy in one move");
        if unit.at.distance(foe.at) > unit.pace() + 1 {
            return Err(too_far);
        }
        if unit.troop().is_formed() && !unit.fronts(foe.at) {
            return Err(Bar("M25", "can charge only to their front, and must turn first"));
        }
        // A charge that starts before the target's front is met by it, wherever it ends.
        let on_flank = |at: Square| !foe.fronts(unit.at) && !foe.fronts(at);
        let stops =
            self.stops(id, unit.pace()).into_iter().filter(|stop| stop.at.distance(foe.at) == 1);
        let best = stops.min_by_key(|stop| {
            (
                !on_flank(stop.at),
                !foe.fronts(stop.at),
                stop.cost,
                stop.at.crow(foe.at),
                stop.at.crow(unit.at),
            )
        });
        best.map(|stop| Approach { at: stop.at, on_flank: on_flank(stop.at), with_run: true })
            .ok_or(too_far)
    }

    /// How many squares, up to `most`, a group can go straight ahead without breaking ranks.
    pub fn advance(&self, group: &[UnitId], most: u8) -> u8 {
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
        (1..=most.min(slowest))
            .rev()
            .find(|squares| group.iter().all(|id| can_go(id, *squares)))
            .unwrap_or(0)
    }
}

impl Board {
    /// Sorts those of `units` that can still advance into groups that stand side by side in one
    /// battle line.
    pub fn groups(&self, units: impl IntoIterator<Item = UnitId>) -> Vec<Vec<UnitId>> {
        let is_free = |id: &UnitId| !self[*id].has_done(Duty::Manoeuvre) && !self.is_engaged(*id);
        let mut left: Vec<UnitId> = units.into_iter().filter(is_free).collect();
        let beside = |a: &Unit, b: &Unit| {
            let abreast = [2, -2]
                .into_iter()
                .any(|eighths| a.at.step(a.facing.turned(eighths)) == Some(b.at));
            abreast && a.facing == b.facing && a.commander == b.commander
        };
        let mut groups = Vec::new();
        while !left.is_empty() {
            let mut group = vec![left.remove(0)];
            while let Some(next) =
                left.iter().position(|id| group.iter().any(|in_| beside(&self[*in_], &self[*id])))
            {
                group.push(left.remove(next));
            }
            groups.push(group);
        }
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        groups
    }

    /// The way that a unit faces after a move, unless it is told: it keeps the nearest enemy to its
    /// front.
    pub fn facing_after(&self, id: UnitId, at: Square) -> Facing {
        let facing = self[id].facing;
        let nearest = self.nearest_enemy(id.side, at).map(|(_, enemy)| enemy.at);
        nearest.filter(|enemy| !at.fronts(facing, *enemy)).map_or(facing, |enemy| at.towards(enemy))
    }

    /// The enemy that these knights will charge at the end of the go, unless they get a command
    /// (M20).
    pub fn lure(&self, id: UnitId) -> Option<UnitId> {
        let unit = &self[id];
        if !unit.is_impetuous()
            || !unit.is_on_table()
            || unit.has_done(Duty::Manoeuvre)
            || self.is_engaged(id)
        {
            return None;
        }
        let tempts = |foe: &Unit| {
            foe.troop().is_formed() && foe.at.distance(unit.at) <= THREAT && unit.fronts(foe.at)
        };
        self.enemies(id)
            .filter(|(_, foe)| tempts(foe))
            .min_by_key(|(_, foe)| foe.at.crow(unit.at))
            .map(|(id, _)| id)
    }

    /// Where a unit falls back to from an enemy at `from` (M28).
    pub fn retreat(&self, id: UnitId, from: Square) -> Retreat {
        let unit = &self[id];
        let away = from.towards(unit.at);
        let is_free =
            |at: &Square| self.unit_at(*at).is_none() && unit.cost_of(self.land.at(*at)).is_some();
        let ways = [0, 1, -1]
            .into_iter()
            .filter_map(|eighths| unit.at.step(away.turned(eighths)))
            .filter(is_free);
        let safest =
            ways.min_by_key(|at| self.enemies(id).any(|(_, enemy)| enemy.at.distance(*at) == 1));
        match (unit.at.step(away), safest) {
            (None, _) => Retreat::OffTable,
            (_, Some(at)) => Retreat::To(at),
            (_, None) => Retreat::HemmedIn,
        }
    }
}

pub enum Retreat {
    To(Square),
    HemmedIn,
    OffTable,
}

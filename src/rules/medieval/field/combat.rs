//! The dice and numbers of shooting and melee (M26, M27).

use super::board::Board;
use super::formation::{FRONTAGE, Shape};
use super::grid::{Square, Terrain};
use super::movement::Approach;
use super::pieces::{Bar, Unit, UnitId};
use crate::rules::medieval::army::troops::{Extra, Troop};
use crate::rules::medieval::chance::{Number, contest};

/// So many checks against one number.
#[derive(Clone, Copy, Debug)]
pub struct Throw {
    pub dice: u8,
    pub number: Number,
}

/// What one side of a melee has going for it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Edge {
    pub charging: bool,
    pub on_flank: bool,
    pub led: bool,
}

/// A round of melee, before the dice.
#[derive(Clone, Copy, Debug)]
pub struct Melee {
    pub attack: Throw,
    pub defence: Throw,
    /// Whether the defenders answer the charge with their own.
    pub answered: bool,
    /// A neighbour that lends the defenders a stand.
    pub support: Option<UnitId>,
}

impl Melee {
    /// That the attacker deals more hits than it takes, and fewer.
    pub fn chances(&self) -> (f64, f64) {
        let [attack, defence] =
            [self.attack, self.defence].map(|throw| (throw.dice, throw.number.value()));
        contest(attack, defence)
    }
}

impl Unit {
    pub fn volley(&self, target: &Unit, in_cover: bool) -> Throw {
        let (first, second) = self.formation.front_ranks(self.stands);
        let all_ranks = self.formation.shape == Shape::Herce;
        let dice = if all_ranks { self.stands } else { first.min(FRONTAGE) + second.min(FRONTAGE) };
        let number = Number::new(self.profile.shoots.into())
            .with(target.profile.armour, -2, "armour")
            .with(in_cover || target.extras.has(Extra::Pavises), -2, "cover");
        Throw { dice, number }
    }

    pub fn blows(&self, foe: &Unit, edge: Edge) -> Throw {
        let (first, second) = self.formation.front_ranks(self.stands);
        // A block may be overlapped, and all its own stands fight (M7).
        let frontage = if foe.is_block() { u8::MAX } else { FRONTAGE };
        let dice = if self.is_block() {
            self.stands
        } else {
            first.min(frontage) + second.min(frontage) / 2
        };
        let stopped = foe.is_block() || (foe.extras.has(Extra::Stakes) && !edge.on_flank);
        let number = Number::new(i32::from(self.morale / 2))
            .with(edge.charging && self.is_formed_cavalry() && !stopped, 3, "charge")
            .with(edge.on_flank && !foe.is_block(), 3, "flank")
            .with(edge.led, 2, "led")
            .with(self.is_disordered(), -3, "disorder")
            .with(self.profile.melee != 0, self.profile.melee, "weapons");
        Throw { dice, number }
    }

    /// Whether `target` is in its arc: the front, flank to flank for a herce, all round for light
    /// troops.
    fn bears_on(&self, target: Square) -> bool {
        match self.formation.shape {
            _ if matches!(self.troop(), Troop::Sk | Troop::Ha | Troop::Lc) => true,
            Shape::Herce => self.at.bearing(self.facing, target).0 >= 0,
            _ => self.fronts(target),
        }
    }
}

impl Board {
    pub fn shot(&self, id: UnitId, target: UnitId) -> Result<Throw, Bar> {
        let (unit, foe) = (&self[id], &self[target]);
        let bar = |why| Err(Bar("M26", why));
        if !unit.shoots() {
            bar("have nothing to shoot with")
        } else if unit.at.distance(foe.at) > unit.range() {
            bar("are out of range")
        } else if !unit.bears_on(foe.at) {
            bar("do not face that way, and must turn first")
        } else if self.is_engaged(id) {
            bar("cannot shoot with an enemy next to them")
        } else if self.is_engaged(target) {
            bar("cannot shoot into a melee")
        } else if !self.has_sight(unit, unit.at, foe.at) {
            bar("have no clear shot")
        } else {
            Ok(self.volley(id, target))
        }
    }

    /// The easiest mark: rather one that does not shoot back, and then one that carries hits.
    pub fn easiest_shot(&self, id: UnitId) -> Option<UnitId> {
        let shots = self
            .enemies(id)
            .filter_map(|(foe, _)| Some((foe, self.shot(id, foe).ok()?.number.value())));
        shots
            .max_by_key(|(foe, number)| (*number, !self.shoots_back(*foe, id), self[*foe].hits))
            .map(|(foe, _)| foe)
    }

    pub fn volley(&self, id: UnitId, target: UnitId) -> Throw {
        self[id].volley(&self[target], self.land.at(self[target].at) == Terrain::Woods)
    }

    /// Woods stop every shot. From or at a hill, nothing else does. Bows loose over other units.
    pub fn has_sight(&self, unit: &Unit, from: Square, to: Square) -> bool {
        let is_high = [from, to].into_iter().any(|end| self.land.at(end) == Terrain::Hill);
        let overhead = is_high || matches!(unit.troop(), Troop::Lb | Troop::Bw);
        from.between(to).all(|square| match self.land.at(square) {
            Terrain::Woods => false,
            Terrain::Hill if !is_high => false,
            _ => overhead || square == unit.at || self.unit_at(square).is_none(),
        })
    }

    /// Whether a unit that is shot at, or charged, shoots back (M26).
    pub fn shoots_back(&self, id: UnitId, at: UnitId) -> bool {
        self[id].is_on_table() && !self[id].turn.shot_back && self.shot(id, at).is_ok()
    }

    /// Whether the target of a charge can loose at it on its way in.
    pub fn meets_with_volley(&self, target: UnitId, approach: Approach) -> bool {
        let foe = &self[target];
        approach.with_run
            && !approach.on_flank
            && foe.shoots()
            && !foe.turn.shot_back
            && !self.is_engaged(target)
    }

    /// The round that `id` would fight from the end of its approach.
    pub fn melee(&self, id: UnitId, target: UnitId, approach: Approach) -> Melee {
        let (unit, foe) = (&self[id], &self[target]);
        let is_free = |other: UnitId| {
            self[other].stands_fast() && self.touching(other).all(|(enemy, _)| enemy == id)
        };
        let head_on = approach.with_run && !approach.on_flank;
        let answered = head_on && foe.is_formed_cavalry() && is_free(target);
        let helps = |other: UnitId, friend: &Unit| {
            let is_near = friend.at.distance(foe.at) == 1 && friend.at.distance(approach.at) == 1;
            is_near && friend.troop().is_formed() && is_free(other)
        };
        let support = self
            .friends(target)
            .find(|(other, friend)| head_on && helps(*other, friend))
            .map(|(id, _)| id);
        let is_firm =
            [approach.at, foe.at].into_iter().all(|square| !self.land.at(square).is_rough());
        let edge = |id: UnitId, charging: bool, on_flank: bool| {
            let led = self.leading(id).next().is_some();
            Edge { charging: charging && is_firm, on_flank, led }
        };
        let attack = unit.blows(foe, edge(id, approach.with_run, approach.on_flank));
        let mut defence = foe.blows(unit, edge(target, answered, false));
        defence.dice += u8::from(support.is_some());
        Melee { attack, defence, answered, support }
    }

    /// The throws of attacker and defender if one charged the other's front on open ground.
    pub fn head_on(&self, id: UnitId, target: UnitId) -> (Throw, Throw) {
        let edge = |id: UnitId, charging: bool| Edge {
            charging,
            on_flank: false,
            led: self.is_grid() && self.leading(id).next().is_some(),
        };
        let (unit, foe) = (&self[id], &self[target]);
        (unit.blows(foe, edge(id, true)), foe.blows(unit, edge(target, foe.stands_fast())))
    }

    /// The enemy that a unit fights at the end of its go, without a command: the one most nearly
    /// ahead.
    pub fn opponent(&self, id: UnitId) -> Option<(UnitId, Approach)> {
        let unit = &self[id];
        let ahead = self.touching(id).filter(|(_, foe)| unit.is_on_table() && unit.fronts(foe.at));
        let (target, foe) =
            ahead.min_by_key(|(_, foe)| unit.at.bearing(unit.facing, foe.at).1.abs())?;
        Some((target, Approach { at: unit.at, on_flank: !foe.fronts(unit.at), with_run: false }))
    }
}

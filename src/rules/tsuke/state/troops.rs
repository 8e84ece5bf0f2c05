//! Troop Points: counting them, and moving them between contingents.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Board, Control, MAX_NAMED, March, PersonId, Spot, Team, TownId, Unit};
use crate::rules::kit::graph;

/// How far a recall reaches (T15).
pub const RECALL_DAYS: u32 = 3;

/// Troops who share a place, a commander and a past.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contingent {
    pub team: Team,
    pub spot: Spot,
    /// With none, they are a garrison, or march by themselves.
    pub holder: Option<PersonId>,
    pub troops: u32,
    /// The ally who brought them, and with whom they are lost (T29).
    pub source: Option<PersonId>,
    /// The closes for which they cannot fight (T15).
    pub weary: u8,
    pub bound: Option<March>,
}

impl Contingent {
    /// Recalled troops sit out today's close and tomorrow's.
    pub const WEARY_CLOSES: u8 = 2;

    pub fn new(team: Team, spot: Spot, holder: Option<PersonId>, troops: u32) -> Self {
        Self { team, spot, holder, troops, source: None, weary: 0, bound: None }
    }

    pub fn is_at(&self, team: Team, spot: Spot) -> bool {
        self.team == team && self.spot == spot
    }

    pub fn guards(&self, team: Team, town: TownId) -> bool {
        self.holder.is_none() && self.is_at(team, Spot::Town(town))
    }

    pub fn is_with(&self, party: &[PersonId]) -> bool {
        self.holder.is_some_and(|holder| party.contains(&holder))
    }
}

/// What everyone knows of a side's troops in one place (T12).
#[derive(Clone, Debug)]
pub struct Army {
    pub team: Team,
    pub troops: u32,
    /// Those who lead them, the most senior first.
    pub captains: Vec<PersonId>,
}

impl Board {
    pub fn count(&self, which: impl Fn(&Contingent) -> bool) -> u32 {
        self.contingents
            .iter()
            .filter(|contingent| which(contingent))
            .map(|contingent| contingent.troops)
            .sum()
    }

    /// As [`count`](Self::count), for every town at once.
    pub fn by_town(&self, which: impl Fn(&Contingent) -> bool) -> Vec<u32> {
        let mut troops = vec![0; self.land.towns.len()];
        for contingent in self.contingents.iter().filter(|contingent| which(contingent)) {
            if let Spot::Town(town) = contingent.spot {
                troops[town.index()] += contingent.troops;
            }
        }
        troops
    }

    pub fn total(&self, team: Team) -> u32 {
        self.count(|contingent| contingent.team == team)
    }

    pub fn troops_at(&self, team: Team, spot: Spot) -> u32 {
        self.count(|contingent| contingent.is_at(team, spot))
    }

    pub fn army(&self, team: Team, spot: Spot) -> Army {
        let there = self.contingents.iter().filter(|contingent| contingent.is_at(team, spot));
        let mut captains: Vec<PersonId> =
            there.filter_map(|contingent| contingent.holder).collect();
        captains.sort_by_key(|id| self[*id].seniority());
        captains.dedup();
        Army { team, troops: self.troops_at(team, spot), captains }
    }

    pub fn fit_at(&self, team: Team, spot: Spot) -> u32 {
        self.count(|contingent| contingent.is_at(team, spot) && contingent.weary == 0)
    }

    pub fn holds(&self, team: Team, town: TownId) -> bool {
        self.contingents.iter().any(|contingent| contingent.is_at(team, Spot::Town(town)))
    }

    pub fn garrison(&self, team: Team, town: TownId) -> u32 {
        self.count(|contingent| contingent.guards(team, town))
    }

    /// The troops of several garrisons together.
    pub fn garrisons_of(&self, team: Team, towns: &[TownId]) -> u32 {
        let troops = self.by_town(|it| it.team == team && it.holder.is_none());
        towns.iter().map(|town| troops[town.index()]).sum()
    }

    /// The towns with a garrison, in the order of the list.
    pub fn garrisons(&self, team: Team) -> Vec<TownId> {
        let guards = self
            .contingents
            .iter()
            .filter(|contingent| contingent.team == team && contingent.holder.is_none());
        let mut towns: Vec<TownId> =
            guards.filter_map(|contingent| contingent.spot.town()).collect();
        towns.sort_unstable();
        towns.dedup();
        towns
    }

    /// The troops of a character and of those who go with them.
    pub fn troops_with(&self, head: PersonId) -> u32 {
        let (spot, company) = (self[head].spot, LazyCell::new(|| self.company(head)));
        let is_along = |holder| holder == head || company.binary_search(&holder).is_ok();
        self.count(|contingent| contingent.spot == spot && contingent.holder.is_some_and(is_along))
    }

    /// The troops that march with a unit unless it says otherwise (T10).
    pub fn usual_troops(&self, team: Team, unit: Unit) -> u32 {
        match unit {
            Unit::Person(id) => self.troops_with(id),
            Unit::Garrison(town) => self.garrison(team, town),
        }
    }

    /// The number that a march names when its giver does not. A garrison's is fixed at once, so
    /// that troops who join it later do not go too.
    pub fn fixed_troops(&self, team: Team, unit: Unit) -> Option<u32> {
        match unit {
            Unit::Person(_) => None,
            Unit::Garrison(town) => Some(self.garrison(team, town)),
        }
    }

    /// With the whole garrison drawn in (T10).
    pub fn most_troops(&self, team: Team, unit: Unit) -> u32 {
        let garrison = self.spot_of(unit).town().map_or(0, |town| self.garrison(team, town));
        match unit {
            Unit::Person(id) => self.troops_with(id) + garrison,
            Unit::Garrison(_) => garrison,
        }
    }

    pub fn control(&self, town: TownId) -> Control {
        match Team::BOTH.map(|team| self.holds(team, town)) {
            [true, true] => Control::Contested,
            [true, false] => Control::Held(Team::Prince),
            [false, true] => Control::Held(Team::Lord),
            [false, false] => Control::Nobody,
        }
    }

    /// Each place where a side has troops, towns first, and how many.
    pub fn armies(&self, team: Team) -> Vec<(Spot, u32)> {
        let own = self.contingents.iter().filter(|contingent| contingent.team == team);
        let mut armies: Vec<_> = own.map(|it| (it.spot, it.troops)).collect();
        armies.sort_unstable();
        armies.dedup_by(|next, kept| {
            let is_beside = next.0 == kept.0;
            kept.1 += if is_beside { next.1 } else { 0 };
            is_beside
        });
        armies
    }

    pub fn army_spots(&self, team: Team) -> Vec<Spot> {
        self.armies(team).into_iter().map(|(spot, _)| spot).collect()
    }

    /// The towns where a side has troops and the enemy has none, in the order of the list.
    pub fn controlled(&self, team: Team) -> Vec<TownId> {
        let [own, theirs] = [team, team.enemy()].map(|team| self.by_town(|it| it.team == team));
        self.land.ids().filter(|town| own[town.index()] > 0 && theirs[town.index()] == 0).collect()
    }

    /// T32: villages do not count.
    pub fn towns_held(&self, team: Team) -> u32 {
        self.controlled(team).into_iter().filter(|town| !self.land[*town].village).count() as u32
    }

    /// The garrisons that could be recalled to a town, by ways free of enemy troops (T15), in the
    /// order of the list.
    pub fn recallable(&self, team: Team, to: TownId) -> Vec<TownId> {
        let mut towns = self.garrisons(team);
        towns.retain(|town| *town != to);
        if towns.is_empty() {
            return towns;
        }
        let (held, mut roads) = (self.by_town(|it| it.team != team), BTreeSet::new());
        for contingent in self.contingents.iter().filter(|it| it.team != team) {
            if let Spot::Road(leg) = contingent.spot {
                roads.extend([(leg.from, leg.to), (leg.to, leg.from)]);
            }
        }
        let open = |a: TownId, b: TownId| held[b.index()] == 0 && !roads.contains(&(a, b));
        let days = self.land.distances(to, RECALL_DAYS, open);
        towns.retain(|town| days[town.index()].is_some());
        towns
    }

    /// The garrisons that `recall:all` names: the largest, if there are too many.
    pub fn recall_all(&self, team: Team, to: TownId) -> Vec<TownId> {
        let sizes = LazyCell::new(|| self.by_town(|it| it.team == team && it.holder.is_none()));
        graph::nearest(self.recallable(team, to), MAX_NAMED, |town| Reverse(sizes[town.index()]))
    }

    /// T24: where an army falls back to.
    pub fn refuge(&self, team: Team, spot: Spot, came_from: Option<TownId>) -> Option<TownId> {
        let held = self.by_town(|contingent| contingent.team != team);
        let is_free = |town: &TownId| held[town.index()] == 0;
        match spot {
            Spot::Town(town) => came_from.filter(is_free).or_else(|| {
                let roads = self.land[town].roads.iter().filter(|(next, _)| is_free(next));
                roads.min_by_key(|(_, days)| *days).map(|(next, _)| *next)
            }),
            Spot::Road(leg) => [leg.from, leg.to].into_iter().find(is_free),
            Spot::Nowhere => None,
        }
    }

    /// Takes out up to `wanted` troops, the newest first, and gives them back oldest first.
    pub fn detach(
        &mut self,
        mut wanted: u32,
        which: impl Fn(&Contingent) -> bool,
    ) -> Vec<Contingent> {
        let (mut taken, mut has_emptied) = (Vec::new(), false);
        let mut newest = self.contingents.iter_mut().rev().filter(|contingent| which(contingent));
        while wanted > 0
            && let Some(contingent) = newest.next()
        {
            let troops = contingent.troops.min(wanted);
            taken.push(Contingent { troops, ..*contingent });
            contingent.troops -= troops;
            has_emptied |= contingent.troops == 0;
            wanted -= troops;
        }
        if has_emptied {
            self.contingents.retain(|contingent| contingent.troops > 0);
        }
        taken.reverse();
        taken
    }

    /// Takes out all of some troops, and counts them.
    pub fn disband(&mut self, which: impl Fn(&Contingent) -> bool) -> u32 {
        self.detach(u32::MAX, which).iter().map(|contingent| contingent.troops).sum()
    }

    /// Takes out troops as losses fall: on the garrison first, then on the newest contingent (T23).
    pub fn detach_as_losses(
        &mut self,
        wanted: u32,
        which: impl Fn(&Contingent) -> bool,
    ) -> Vec<Contingent> {
        let mut taken =
            self.detach(wanted, |contingent| contingent.holder.is_none() && which(contingent));
        let rest = wanted - taken.iter().map(|contingent| contingent.troops).sum::<u32>();
        taken.extend(self.detach(rest, which));
        taken
    }

    /// Adds troops as the newest contingent, or to one that differs in nothing but size.
    pub fn enlist(&mut self, new: Contingent) {
        match self
            .contingents
            .iter_mut()
            .find(|contingent| Contingent { troops: new.troops, ..**contingent } == new)
        {
            Some(contingent) => contingent.troops += new.troops,
            None if new.troops > 0 => self.contingents.push(new),
            None => {}
        }
    }

    /// Changes up to `wanted` troops, which become the newest contingent, and counts them.
    pub fn regroup(
        &mut self,
        wanted: u32,
        which: impl Fn(&Contingent) -> bool,
        change: impl Fn(&mut Contingent),
    ) -> u32 {
        let mut moved = 0;
        for mut contingent in self.detach(wanted, which) {
            moved += contingent.troops;
            change(&mut contingent);
            self.enlist(contingent);
        }
        moved
    }

    /// Puts a character somewhere with their troops, those who go with them, and whatever has found
    /// them.
    pub fn carry(&mut self, head: PersonId, to: Spot) {
        let going = self.company(head);
        for &id in &going {
            self[id].spot = to;
        }
        self.regroup(
            u32::MAX,
            |contingent| contingent.is_with(&going),
            |contingent| contingent.spot = to,
        );
    }
}

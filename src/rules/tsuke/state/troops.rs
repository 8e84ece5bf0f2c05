//! Troop Points: counting them, and moving them between contingents.

use serde::{Deserialize, Serialize};

use super::{Board, Control, March, PersonId, Spot, Team, TownId, Unit};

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

/// What a forced march loses (T13).
pub fn stragglers(troops: u32) -> u32 {
    troops.div_ceil(10)
}

impl Board {
    pub fn count(&self, which: impl Fn(&Contingent) -> bool) -> u32 {
        self.contingents
            .iter()
            .filter(|contingent| which(contingent))
            .map(|contingent| contingent.troops)
            .sum()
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
        let spot = self[head].spot;
        self.count(|contingent| {
            contingent.spot == spot
                && contingent.holder.is_some_and(|holder| self.goes_with(holder, head))
        })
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

    /// Each place where a side has troops, towns first.
    pub fn army_spots(&self, team: Team) -> Vec<Spot> {
        let mut spots: Vec<Spot> = self
            .contingents
            .iter()
            .filter(|contingent| contingent.team == team)
            .map(|contingent| contingent.spot)
            .collect();
        spots.sort_unstable();
        spots.dedup();
        spots
    }

    /// T32: villages do not count.
    pub fn towns_held(&self, team: Team) -> u32 {
        let towns = self.army_spots(team).into_iter().filter_map(Spot::town);
        towns.filter(|town| !self.land[*town].village && !self.holds(team.enemy(), *town)).count()
            as u32
    }

    /// The garrisons that could be recalled to a town, by ways free of enemy troops (T15).
    pub fn recallable(&self, team: Team, to: TownId) -> Vec<TownId> {
        let mut towns = self.garrisons(team);
        towns.retain(|town| (1..=RECALL_DAYS).contains(&self.land.days(to, *town)));
        if towns.is_empty() {
            return towns;
        }
        let blocks = |contingent: &Contingent, a: TownId, b: TownId| match contingent.spot {
            Spot::Road(leg) => (leg.from, leg.to) == (a, b) || (leg.from, leg.to) == (b, a),
            spot => spot == Spot::Town(b),
        };
        let is_blocked =
            |a, b| self.contingents.iter().any(|it| it.team != team && blocks(it, a, b));
        let open = |a, b| self.land.days(to, b) <= RECALL_DAYS && !is_blocked(a, b);
        let days = self.land.distances(to, RECALL_DAYS, open);
        towns.retain(|town| days[town.index()].is_some());
        towns
    }

    /// T24: where an army falls back to.
    pub fn refuge(&self, team: Team, spot: Spot, came_from: Option<TownId>) -> Option<TownId> {
        let is_free = |town: &TownId| !self.holds(team.enemy(), *town);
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
        let mut taken = Vec::new();
        for contingent in self.contingents.iter_mut().rev().filter(|contingent| which(contingent)) {
            let troops = contingent.troops.min(wanted);
            if troops == 0 {
                break;
            }
            taken.push(Contingent { troops, ..*contingent });
            contingent.troops -= troops;
            wanted -= troops;
        }
        self.contingents.retain(|contingent| contingent.troops > 0);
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
        let from = self[head].spot;
        let going = self
            .people
            .iter()
            .filter(|person| person.spot == from && self.goes_with(person.id, head));
        let going: Vec<PersonId> = going.map(|person| person.id).collect();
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

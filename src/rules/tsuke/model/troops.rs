//! Troop Points: counting them, and moving them between contingents.

use serde::{Deserialize, Serialize};

use super::{Board, Control, March, PersonId, Province, Spot, Team, TownId, Unit};

const RECALL_DAYS: u32 = 3;

/// Troops who share a place, a commander and a past.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Band {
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

impl Band {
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

/// What a forced march loses (T13).
pub fn stragglers(troops: u32) -> u32 {
    troops.div_ceil(10)
}

impl Board {
    pub fn count(&self, which: impl Fn(&Band) -> bool) -> u32 {
        self.bands.iter().filter(|band| which(band)).map(|band| band.troops).sum()
    }

    pub fn total(&self, team: Team) -> u32 {
        self.count(|band| band.team == team)
    }

    pub fn troops_at(&self, team: Team, spot: Spot) -> u32 {
        self.count(|band| band.is_at(team, spot))
    }

    pub fn fit_at(&self, team: Team, spot: Spot) -> u32 {
        self.count(|band| band.is_at(team, spot) && band.weary == 0)
    }

    pub fn holds(&self, team: Team, town: TownId) -> bool {
        self.bands.iter().any(|band| band.is_at(team, Spot::Town(town)))
    }

    pub fn garrison(&self, team: Team, town: TownId) -> u32 {
        self.count(|band| band.guards(team, town))
    }

    /// The towns with a garrison, in the order of the list.
    pub fn garrisons(&self, team: Team) -> Vec<TownId> {
        let guards = self.bands.iter().filter(|band| band.team == team && band.holder.is_none());
        let mut towns: Vec<TownId> = guards.filter_map(|band| band.spot.town()).collect();
        towns.sort_unstable();
        towns.dedup();
        towns
    }

    /// The troops of a character and of those who go with them.
    pub fn troops_with(&self, head: PersonId) -> u32 {
        let spot = self[head].spot;
        self.count(|band| {
            band.spot == spot && band.holder.is_some_and(|holder| self.goes_with(holder, head))
        })
    }

    /// The troops that march with a unit unless it says otherwise (T10).
    pub fn usual_troops(&self, team: Team, unit: Unit) -> u32 {
        match unit {
            Unit::Person(id) => self.troops_with(id),
            Unit::Garrison(town) => self.garrison(team, town),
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
    pub fn camps(&self, team: Team) -> Vec<Spot> {
        let mut spots: Vec<Spot> =
            self.bands.iter().filter(|band| band.team == team).map(|band| band.spot).collect();
        spots.sort_unstable();
        spots.dedup();
        spots
    }

    /// T32: villages do not count.
    pub fn towns_held(&self, team: Team) -> u32 {
        let towns = self.camps(team).into_iter().filter_map(Spot::town);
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
        let blocks = |band: &Band, a: TownId, b: TownId| match band.spot {
            Spot::Road(leg) => (leg.from, leg.to) == (a, b) || (leg.from, leg.to) == (b, a),
            spot => spot == Spot::Town(b),
        };
        let open = |a, b| !self.bands.iter().any(|band| band.team != team && blocks(band, a, b));
        let days = self.land.spread(to, RECALL_DAYS, open);
        towns.retain(|town| days[town.index()] < Province::FAR);
        towns
    }

    /// T15, T28.
    pub fn may_recall(&self, id: PersonId) -> bool {
        !self[id].is_follower() || self[id].tale.as_ref().is_some_and(|tale| tale.commander)
    }

    /// Takes out up to `wanted` troops, the newest first, and gives them back oldest first.
    pub fn detach(&mut self, mut wanted: u32, which: impl Fn(&Band) -> bool) -> Vec<Band> {
        let mut taken = Vec::new();
        for band in self.bands.iter_mut().rev().filter(|band| which(band)) {
            let troops = band.troops.min(wanted);
            if troops == 0 {
                break;
            }
            taken.push(Band { troops, ..*band });
            band.troops -= troops;
            wanted -= troops;
        }
        self.bands.retain(|band| band.troops > 0);
        taken.reverse();
        taken
    }

    /// Takes out troops as losses fall: on the garrison first, then on the newest contingent (T23).
    pub fn detach_as_losses(&mut self, wanted: u32, which: impl Fn(&Band) -> bool) -> Vec<Band> {
        let mut taken = self.detach(wanted, |band| band.holder.is_none() && which(band));
        let rest = wanted - taken.iter().map(|band| band.troops).sum::<u32>();
        taken.extend(self.detach(rest, which));
        taken
    }

    /// Adds troops as the newest contingent, or to one that differs in nothing but size.
    pub fn enlist(&mut self, new: Band) {
        match self.bands.iter_mut().find(|band| Band { troops: new.troops, ..**band } == new) {
            Some(band) => band.troops += new.troops,
            None if new.troops > 0 => self.bands.push(new),
            None => {}
        }
    }

    /// Changes up to `wanted` troops, which become the newest contingent, and counts them.
    pub fn regroup(
        &mut self,
        wanted: u32,
        which: impl Fn(&Band) -> bool,
        change: impl Fn(&mut Band),
    ) -> u32 {
        let mut moved = 0;
        for mut band in self.detach(wanted, which) {
            moved += band.troops;
            change(&mut band);
            self.enlist(band);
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
        self.regroup(u32::MAX, |band| band.is_with(&going), |band| band.spot = to);
    }
}

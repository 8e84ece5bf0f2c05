//! A Leader's quiet actions: building a castle (S13) and meditating (S23).

use super::turn::no_action;
use crate::rules::seam::{Refusal, Step};
use crate::rules::skyrim::model::{Power, Sector, Talent, Terrain, Unit, War, d6};

impl War {
    /// The Leader named, or else a free one, the first that `suits` if any does.
    fn free_leader(
        &self,
        named: Option<u8>,
        suits: impl Fn(Sector) -> bool,
    ) -> Result<(u8, Sector), Refusal> {
        if let Some(index) = named {
            return Ok((index, self.ready_unit(Unit::Leader(index))?));
        }
        self.free_leaders().min_by_key(|(_, at)| !suits(*at)).ok_or_else(|| match self.has_action() {
            true => {
                Refusal::rule("S4", "Only a Leader can do that, and none is free. A sector may still move or attack.")
            }
            false => no_action(),
        })
    }

    /// A castle placed `at_once` may finish one that is being built there.
    pub fn may_build(&self, sector: Sector, at_once: bool) -> bool {
        let clear = |other: &Sector| self.map.distance(*other, sector) > 1;
        self.castles.iter().all(clear)
            && self.sites.iter().all(|site| clear(site) || at_once && *site == sector)
    }

    pub fn plan_castle(&self, leader: Option<u8>) -> Result<(u8, Sector), Refusal> {
        let (index, at) = self.free_leader(leader, |at| self.may_build(at, false))?;
        if !self.may_build(at, false) {
            let why = format!(
                "{} has a castle, or borders one. Move the Leader further off.",
                self.map.name(at)
            );
            return Err(Refusal::rule("S13", why));
        }
        Ok((index, at))
    }

    pub fn build(&mut self, index: u8, at: Sector, step: &mut Step) {
        self.spend_action(Unit::Leader(index));
        if self.has_talent(self.turn.hold, Talent::Mason) {
            return self.raise_castle(at, step);
        }
        self.sites.push(at);
        let who = || self.unit_title(Unit::Leader(index));
        self.say(step, || {
            format!("{} begins a castle at {}. It will stand next turn.", who(), self.map.name(at))
        });
    }

    pub fn raise_castle(&mut self, at: Sector, step: &mut Step) {
        self.sites.retain(|site| *site != at);
        self.castles.push(at);
        self.say(step, || format!("{}'s castle stands at {}.", self.turn.hold, self.map.name(at)));
    }

    /// The shout sectors of the Hold whose turn it is.
    pub fn shrines(&self) -> impl Iterator<Item = Sector> + '_ {
        self.map.all(Terrain::Shout).filter(|sector| self.owns(self.turn.hold, *sector))
    }

    /// The shout that a sector gave to the Hold whose turn it is.
    pub fn shout_of(&self, sector: Sector) -> Option<Power> {
        let visited = &self[self.turn.hold].visited;
        visited
            .iter()
            .find(|(at, power)| *at == sector && !power.is_stone())
            .map(|(_, power)| *power)
    }

    pub fn plan_meditation(
        &self,
        leader: Option<u8>,
        at: Option<Sector>,
    ) -> Result<(u8, Sector), Refusal> {
        let (index, stands) = self.free_leader(leader, |_| true)?;
        let shrines = self.shrines().filter(|shrine| at.is_none_or(|at| at == *shrine));
        let shrine = shrines.min_by_key(|shrine| self.map.distance(*shrine, stands));
        let why = "A Leader meditates on a shout sector that you own. Claim one first.";
        Ok((index, shrine.ok_or_else(|| Refusal::rule("S23", why))?))
    }

    pub fn meditate(&mut self, index: u8, shrine: Sector, step: &mut Step) {
        let hold = self.turn.hold;
        self.spend_action(Unit::Leader(index));
        let die = d6(step, "meditation", hold);
        if let Some(seat) = self[self.player()].seat {
            step.luck(seat, 1.0 / 6.0, f64::from(u8::from(die == 6)));
        }
        if die < 6 {
            let who = || self.unit_title(Unit::Leader(index));
            return self.say(step, || {
                format!("{} meditates and rolls {die}. Only a 6 brings the shout.", who())
            });
        }
        // A shout sector that the GM handed over has not spoken yet.
        let power = self.shout_of(shrine).unwrap_or_else(|| {
            let power = Power::rolled(Power::SHOUTS, d6(step, "shout", hold));
            self[hold].visited.push((shrine, power));
            power
        });
        self.bestow(hold, shrine, die, power, step);
    }
}

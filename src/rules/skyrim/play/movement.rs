//! Moving (S6), with rivers (S7), Dwemer holds (S18), the Throat (S19) and stables (S21).

use serde::{Deserialize, Serialize};

use super::proposal::Purpose;
use super::turn::no_action;
use crate::rules::seam::{Refusal, Step};
use crate::rules::skyrim::fight::die_text;
use crate::rules::skyrim::model::{FAR, FORD, Hold, Sector, Talent, Terrain, Unit, War, d6};
use crate::text::{bold, code};

/// The roll that opens the Dwemer tunnels.
const TUNNEL: u8 = 3;

/// A move whose die is rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stride {
    pub unit: Unit,
    from: Sector,
    /// The second is Whiterun's.
    dice: (u8, Option<u8>),
    /// The roll that was thrown away.
    replaced: Option<u8>,
}

impl Stride {
    pub fn die(self) -> u8 {
        self.dice.0.max(self.dice.1.unwrap_or(0))
    }
}

impl War {
    pub fn stride(&self) -> Option<Stride> {
        match self.turn.proposal.as_ref()?.purpose {
            Purpose::Move(stride) => Some(stride),
            _ => None,
        }
    }

    /// The unit that would make this move.
    pub fn plan_move(&self, to: Sector, unit: Option<Unit>) -> Result<Unit, Refusal> {
        let hold = self.turn.hold;
        self.check_goal(to)?;
        let unit = unit
            .or_else(|| self.free_leaders().next().map(|(index, _)| Unit::Leader(index)))
            .or_else(|| self.nearest_free_sector(to).map(Unit::Sector))
            .ok_or_else(no_action)?;
        let from = self.ready_unit(unit)?;
        let walks = unit.is_leader() && self.owns(hold, to) && from != to;
        if !walks && [TUNNEL, 6].into_iter().all(|die| self.claimable(die).is_empty()) {
            let why = format!(
                "No unclaimed sector borders your land. Use {}, or move a Leader to a sector of your own.",
                code("/attack")
            );
            return Err(Refusal::rule("S6", why));
        }
        Ok(unit)
    }

    /// The plain sector that would best move toward a place: a stable, or else the nearest.
    pub fn nearest_free_sector(&self, to: Sector) -> Option<Sector> {
        let free =
            self.map.land_of(self.turn.hold).filter(|sector| self.may_act(Unit::Sector(*sector)));
        free.min_by_key(|at| (!self.is_stable(*at), self.map.distance(*at, to)))
    }

    pub fn check_goal(&self, to: Sector) -> Result<(), Refusal> {
        match self.map.terrain(to) {
            terrain if terrain.is_land() => Ok(()),
            terrain => Err(Refusal::rule(
                "S1",
                format!(
                    "{} is impassable: {}. Name a land sector.",
                    self.map.name(to),
                    terrain.name()
                ),
            )),
        }
    }

    pub fn start_move(&mut self, to: Sector, unit: Unit, step: &mut Step) {
        let Some(from) = self.place_of(unit) else { return };
        self.spend_action(unit);
        let stride = Stride { unit, from, dice: self.roll_move(step), replaced: None };
        self.propose(Purpose::Move(stride), to, step);
    }

    fn roll_move(&self, step: &mut Step) -> (u8, Option<u8>) {
        let hold = self.turn.hold;
        let first = d6(step, "move", hold);
        self.note_luck(self.player(), &[first], step);
        (first, self.has_ability(hold, Hold::Whiterun).then(|| d6(step, "move", hold)))
    }

    /// The Reach's ability and talent 3. The second roll stands.
    pub fn may_reroll(&self) -> bool {
        let hold = self.turn.hold;
        self.stride().is_some_and(|stride| {
            let pathfinder = stride.unit.is_leader() && self.has_talent(hold, Talent::Pathfinder);
            stride.replaced.is_none() && (pathfinder || self.has_ability(hold, Hold::Reach))
        })
    }

    pub fn reroll(&mut self, step: &mut Step) {
        if let (Some(stride), Some(proposal)) = (self.stride(), self.turn.proposal.take()) {
            let stride =
                Stride { dice: self.roll_move(step), replaced: Some(stride.die()), ..stride };
            self.propose(Purpose::Move(stride), proposal.toward, step);
        }
    }

    pub fn tunnels_open(&self, die: u8) -> bool {
        die == TUNNEL && self.owns_a(self.turn.hold, Terrain::Dwemer)
    }

    /// Whether the sector is unclaimed, and this die is good enough for it.
    pub fn may_claim(&self, sector: Sector, die: u8) -> bool {
        let climbs = die == 6 && !self[self.turn.hold].sent_dragon;
        self.map.is_unclaimed(sector) && (self.map.terrain(sector) != Terrain::Throat || climbs)
    }

    /// All that a move with this die could claim.
    pub fn claimable(&self, die: u8) -> Vec<Sector> {
        let mut sectors = self.frontier(self.turn.hold, die <= FORD);
        if self.tunnels_open(die) {
            sectors.extend(self.map.all(Terrain::Dwemer));
            sectors.sort();
            sectors.dedup();
        }
        sectors.retain(|sector| self.may_claim(*sector, die));
        sectors
    }

    /// Whether it is a stable that serves the Hold whose turn it is.
    pub fn is_stable(&self, sector: Sector) -> bool {
        self.map.terrain(sector) == Terrain::Stable
            && !self.hinders(Hold::Whiterun, self.turn.hold, sector)
    }

    /// The bonus, and whether the roll is doubled and halved.
    fn modifiers(&self, stride: Stride, claimed: &[Sector]) -> (u8, bool, bool) {
        let hold = self.turn.hold;
        let bonus = u8::from(stride.unit.is_leader()) + u8::from(self[hold].fury);
        let doubled = claimed.iter().chain([&stride.from]).any(|sector| self.is_stable(*sector));
        (bonus, doubled, self.hinders(Hold::Falkreath, hold, stride.from))
    }

    /// How many sectors the move gives, if these are among them.
    pub fn move_worth(&self, stride: Stride, claimed: &[Sector]) -> usize {
        let (bonus, doubled, halved) = self.modifiers(stride, claimed);
        usize::from(stride.die() + bonus) << usize::from(doubled) >> usize::from(halved)
    }

    /// "3+1, doubled by the stable = 8".
    pub fn roll_text(&self, stride: Stride, claimed: &[Sector]) -> String {
        let (bonus, doubled, halved) = self.modifiers(stride, claimed);
        let mut text = stride.replaced.map_or_else(String::new, |first| format!("{first}, then "));
        if let (first, Some(second)) = stride.dice {
            text += &format!("{first} and {second}, so ");
        }
        text += &die_text(stride.die(), bonus as i8);
        text += if doubled { ", doubled by the stable" } else { "" };
        text += if halved { ", halved in Falkreath" } else { "" };
        if doubled || halved {
            text += &format!(" to {}", self.move_worth(stride, claimed));
        }
        text
    }

    pub fn finish_move(&mut self, stride: Stride, to: Sector, claimed: &[Sector], step: &mut Step) {
        let hold = self.turn.hold;
        let mut stands = None;
        if let (Unit::Leader(index), Some(at)) = (stride.unit, self.place_of(stride.unit)) {
            let allowed =
                claimed.iter().copied().filter(|sector| self.may_stand(hold, index, *sector));
            let end = match self.owns(hold, to) {
                true => self.walk(index, at, to, stride, claimed),
                false => allowed.min_by_key(|sector| self.map.distance(*sector, to)).unwrap_or(at),
            };
            stands = Some((index, end));
        }
        self.say(step, || {
            let (who, roll) = (self.unit_title(stride.unit), self.roll_text(stride, claimed));
            let stands =
                stands.map(|(_, at)| format!(" Now at {}.", self.map.name(at))).unwrap_or_default();
            format!("{who} rolls {roll}, and claims {}.{stands}", bold(self.map.names(claimed)))
        });
        self.seize(hold, claimed, step);
        if let Some((index, at)) = stands {
            self[hold].put_leader(index, at);
        }
    }

    /// Where a Leader gets to, walking toward a sector through the Hold's own land.
    fn walk(
        &self,
        index: u8,
        from: Sector,
        to: Sector,
        stride: Stride,
        claimed: &[Sector],
    ) -> Sector {
        let hold = self.turn.hold;
        let passes = |over| self.passes(hold, over, stride.die() <= FORD);
        let open = |sector| {
            (self.owns(hold, sector) || claimed.contains(&sector))
                && self.may_stand(hold, index, sector)
        };
        let (walked, left) =
            (self.map.steps_from([from], passes, open), self.map.steps_from([to], passes, open));
        let most = self.move_worth(stride, claimed);
        let reached = self
            .map
            .sectors()
            .filter(|sector| walked.to(*sector) != FAR && usize::from(walked.to(*sector)) <= most);
        reached
            .min_by_key(|sector| {
                (left.to(*sector), self.map.distance(*sector, to), walked.to(*sector))
            })
            .unwrap_or(from)
    }
}

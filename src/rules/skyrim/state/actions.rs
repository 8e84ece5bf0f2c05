//! Whose turn it is, and what is left to do in it (S4).

use super::attack::{Attack, Defence};
use super::hold::Hold;
use super::map::Sector;
use super::realm::Leader;
use super::turn::{MoveRoll, Purpose, Turn, Unit};
use super::war::War;

/// The actions that the Reach's ultimate gives.
const SURGE: usize = 5;

impl War {
    /// Whose player gives the orders now. A Hold under Bend Will still defends itself.
    pub fn player(&self) -> Hold {
        match self.turn.bender {
            Some(bender) if !self.turn.defending => bender,
            _ => self.turn.hold,
        }
    }

    pub fn is_bent(&self, hold: Hold) -> bool {
        self.turn.hold == hold && self.player() != hold
    }

    /// Whether `hold` is that Hold, and not under Bend Will.
    pub fn has_ability(&self, hold: Hold, of: Hold) -> bool {
        hold == of && !self.is_bent(hold)
    }

    /// Whether the ability of `keeper` works against `hold` in this sector.
    pub fn hinders(&self, keeper: Hold, hold: Hold, sector: Sector) -> bool {
        self.map.ground(sector) == Some(keeper) && self.is_enemy(hold, keeper)
    }

    /// The actions left that any unit may take.
    pub fn actions_left(&self) -> usize {
        let turn = &self.turn;
        let counts = |(leader, index): &(&Leader, u8)| {
            leader.at.is_some() || turn.acted.contains(&Unit::Leader(*index))
        };
        let leaders = self[turn.hold].leaders.iter().zip(0..).filter(counts).count();
        let least = if turn.ultimate_used && turn.hold == Hold::Reach { SURGE } else { 1 };
        (leaders.max(least) + usize::from(turn.extra_used)).saturating_sub(turn.acted.len())
    }

    fn may_use_extra(&self, sector: Sector) -> bool {
        !self.turn.extra_used
            && self.has_ability(self.turn.hold, Hold::Rift)
            && self.map.ground(sector) == Some(Hold::Rift)
    }

    /// Whether the Rift still has its extra action, and a sector to take it.
    pub fn has_extra(&self) -> bool {
        let fit =
            |sector| self.may_use_extra(sector) && !self.turn.acted.contains(&Unit::Sector(sector));
        self.turn.hold == Hold::Rift && self.map.land_of(Hold::Rift).any(fit)
    }

    pub fn has_action(&self) -> bool {
        self.actions_left() > 0 || self.has_extra()
    }

    /// Where a unit of the Hold whose turn it is stands.
    pub fn place_of(&self, unit: Unit) -> Option<Sector> {
        self.place_in(self.turn.hold, unit)
    }

    pub fn place_in(&self, hold: Hold, unit: Unit) -> Option<Sector> {
        match unit {
            Unit::Leader(index) => self[hold].leader_at(index),
            Unit::Sector(sector) => self.owns(hold, sector).then_some(sector),
        }
    }

    pub fn may_act(&self, unit: Unit) -> bool {
        let extra = matches!(unit, Unit::Sector(sector) if self.may_use_extra(sector));
        self.place_of(unit).is_some()
            && !self.turn.acted.contains(&unit)
            && (extra || self.actions_left() > 0)
    }

    pub fn free_leaders(&self) -> impl Iterator<Item = (u8, Sector)> + '_ {
        self[self.turn.hold]
            .leaders_on_map()
            .filter(|(index, _)| self.may_act(Unit::Leader(*index)))
    }

    pub fn spend_action(&mut self, unit: Unit) {
        self.turn.extra_used |= matches!(unit, Unit::Sector(sector) if self.may_use_extra(sector));
        self.turn.acted.push(unit);
        self.turn.riders.clear();
    }

    /// Whether the turn has an action or a choice left in it, powers aside.
    pub fn has_work_left(&self) -> bool {
        let realm = &self[self.turn.hold];
        let owes = realm.talent.is_none()
            || realm.uproar
            || !realm.choices.is_empty()
            || realm.surplus().next().is_some();
        self.turn.proposal.is_some() || self.has_action() || owes && self.turn.bender.is_none()
    }

    /// The roll of the move that is proposed now.
    pub fn move_roll(&self) -> Option<MoveRoll> {
        match self.turn.proposal.as_ref()?.purpose {
            Purpose::Move(roll) => Some(roll),
            _ => None,
        }
    }

    /// The first attack that waits for the Hold whose turn it is.
    pub fn next_attack(&self) -> Option<&Attack> {
        self.attacks.iter().find(|attack| attack.defender == self.turn.hold)
    }

    /// The attack whose defence is rolled and waits for the defender's choice.
    pub fn rolled_defence(&self) -> Option<(&Attack, &Defence)> {
        self.next_attack().zip(self.turn.defence.as_ref())
    }

    /// The war as a Hold would find it if its turn came now, with no attack to defend.
    pub fn foreseen(&self, hold: Hold) -> Self {
        Self {
            turn: Turn { number: self.turn.number + 1, hold, ..Turn::default() },
            ..self.clone()
        }
    }
}

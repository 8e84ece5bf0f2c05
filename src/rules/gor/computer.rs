//! Computer players. All of it works from a view.

use std::sync::Arc;

use super::Gor;
use super::odds;
use super::order::{Action, Order, Sheet, Target};
use super::squad::{Arm, Ground, Rank, Spot, SquadId, Status, Zone, foe};
use super::view::View;
use super::war::{Phase, War};
use crate::rules::computer::any_order;
use crate::rules::dice::FastRng;
use crate::rules::seam::SideId;

/// The mean damage of one blow, near enough for every die.
const BLOW: u32 = 3;
/// How many attacks `search` weighs, besides greedy's and one on the Ubar.
const MAX_TARGETS: usize = 4;

impl View {
    /// Any order, but it seldom gives up: else few random wars would see a blow.
    pub(super) fn random(&self, rng: &mut FastRng) -> Option<Order> {
        if self.war.phase == Phase::Battle && self.sheet.action.is_some() && rng.chance(0.8) {
            return None;
        }
        let mut orders = self.orders();
        if rng.chance(0.9) {
            orders.retain(|order| {
                !matches!(order, Order::Act(Action::Surrender | Action::Defect | Action::Retreat))
            });
        }
        any_order(orders, rng)
    }

    pub(super) fn greedy(&self) -> Option<Order> {
        let me = self.me.filter(|me| self.war.takes_part(*me))?;
        match self.war.phase {
            Phase::Battle => self.sheet.action.is_none().then(|| Order::Act(self.war.tactic(me))),
            Phase::Camp { .. } => self.greedy_camp(me),
            _ => self.greedy_muster(me),
        }
    }

    fn greedy_muster(&self, me: SquadId) -> Option<Order> {
        let (war, squad) = (&*self.war, &self.war[me]);
        let legal = |order: &Order| self.allows(*order).is_ok();
        if squad.is_ubar() {
            return None;
        }
        if self.sheet.arm.is_some() {
            return Some(Order::Act(Action::Move(Zone::Wall)))
                .filter(|order| self.sheet.action.is_none() && legal(order));
        }
        // The largest squads ride, and the smallest third shoot from behind them.
        let order_of_size = |id: SquadId| (war[id].rank.size(), usize::MAX - id.0);
        let others = || war.of(squad.side).filter(|id| !war[*id].is_ubar());
        let smaller = others().filter(|id| order_of_size(*id) < order_of_size(me)).count();
        let larger = others().count() - smaller - 1;
        let bows = if war.walls_stand() && war.defends(squad.side) {
            others().count() / 2
        } else {
            others().count() / 3
        };
        let rides = larger < war.most_cavalry(squad.side) && legal(&Order::Arm(Arm::Cavalry));
        Some(Order::Arm(match (smaller < bows, rides) {
            (true, _) => Arm::Archers,
            (false, true) => Arm::Cavalry,
            (false, false) => Arm::Infantry,
        }))
    }

    fn greedy_camp(&self, me: SquadId) -> Option<Order> {
        let war = &*self.war;
        if self.sheet.action.is_none() {
            return Some(Order::Act(Action::Hold));
        }
        let points = self.spare_for(me);
        let wishes = [
            (self.sheet.promised.is_empty() && points > 0)
                .then_some(Order::Reinforce { squad: me, points }),
            (!self.sheet.shares).then_some(Order::Share(true)),
            // Only the homeland has a city to lose, and it need not stake it.
            self.sheet
                .battle
                .is_none()
                .then_some(Order::Battle(Ground::Field))
                .filter(|_| war.home.is_some()),
        ];
        wishes.into_iter().flatten().find(|order| self.allows(*order).is_ok())
    }

    pub(super) fn alternatives(&self, greedy: Order) -> Vec<Order> {
        let war = &*self.war;
        let mut targets = 0;
        let rival = |order: &Order| match (greedy, *order) {
            (Order::Arm(_), Order::Arm(_)) | (Order::Battle(_), Order::Battle(_)) => true,
            (
                Order::Act(_),
                Order::Act(Action::Attack(Target::Squad(id)) | Action::Capture(id)),
            ) => {
                targets += 1;
                targets <= MAX_TARGETS || war[id].is_ubar()
            }
            (Order::Act(_), Order::Act(action)) => {
                !matches!(action, Action::Surrender | Action::Defect)
            }
            _ => false,
        };
        self.orders().into_iter().filter(rival).collect()
    }

    /// Other squads get blank sheets, which whoever plays the guess on fills in.
    pub(super) fn guess(&self) -> Gor {
        let mut sheets = self
            .all_sheets
            .clone()
            .unwrap_or_else(|| vec![Sheet::default(); self.war.squads.len()]);
        for (id, arm) in &self.arms {
            sheets[id.0].arm = Some(*arm);
        }
        if let Some(me) = self.me {
            sheets[me.0] = self.sheet.clone();
        }
        Gor { war: Arc::clone(&self.war), sheets }
    }
}

impl War {
    fn punch(&self) -> u32 {
        BLOW * self.options.blows
    }

    /// The damage that a squad must expect if all who can reach it strike.
    fn threat(&self, me: SquadId) -> u32 {
        self.army(foe(self[me].side))
            .filter(|id| self.reach(*id, Target::Squad(me)).is_ok())
            .count() as u32
            * self.punch()
    }

    /// Whether a squad should save itself for the next battle.
    fn should_retreat(&self, me: SquadId) -> bool {
        let squad = &self[me];
        if self.last_stand(squad.side) || self.walls_stand() {
            return false;
        }
        let (ours, theirs) = (self.strength(squad.side), self.strength(foe(squad.side)));
        let leaderless = self.ubar(squad.side).is_some_and(|ubar| !self[ubar].in_battle());
        let in_peril = squad.is_ubar() && self.threat(me) >= squad.blood;
        (3 * ours < 2 * theirs && self.battle.round > 2)
            || (ours < theirs && (leaderless || in_peril))
    }

    /// An Ubar comes out once he could stand two rounds against all that the enemy has forward.
    fn should_shelter(&self, ubar: SquadId) -> bool {
        let side = self[ubar].side;
        if self.walls_stand() {
            return self.defends(side)
                || self.army(foe(side)).any(|id| self[id].zone == Zone::Wall);
        }
        let forward = self.army(foe(side)).filter(|id| self[*id].zone != Zone::Rear).count() as u32;
        2 * forward * self.punch() > self[ubar].blood && self.battle.quiet == 0
    }

    fn tactic(&self, me: SquadId) -> Action {
        let squad = &self[me];
        if self.should_retreat(me) {
            return Action::Retreat;
        }
        if squad.zone == Zone::Rear && self.should_shelter(me) {
            return Action::Hold;
        }
        let quarry = self.quarry(me);
        if self.walls_stand() {
            return self.siege_tactic(me, quarry);
        }
        match quarry {
            Some(id) if self.should_capture(me, id) => Action::Capture(id),
            Some(id) => Action::Attack(Target::Squad(id)),
            None => {
                self.advance(me).filter(|to| *to != squad.zone).map_or(Action::Hold, Action::Move)
            }
        }
    }

    /// The enemy Ubar if he can be had, or else the weakest enemy that earlier squads will leave
    /// standing.
    fn quarry(&self, me: SquadId) -> Option<SquadId> {
        let mut targets: Vec<SquadId> = self.in_reach(me).collect();
        targets.sort_by_key(|id| {
            (!(self[*id].is_ubar() && self.threat(*id) * 3 >= self[*id].blood), self[*id].blood)
        });
        let first = *targets.first()?;
        let mut ahead = self
            .army(self[me].side)
            .filter(|id| id.0 < me.0 && self.reach(*id, Target::Squad(first)).is_ok())
            .count() as u32;
        let open = targets.into_iter().find(|id| {
            let needed = (self[*id].blood + BLOW / 2).div_ceil(self.punch());
            let open = ahead < needed || self[*id].is_ubar();
            ahead = ahead.saturating_sub(needed);
            open
        });
        open.or(Some(first))
    }

    fn should_capture(&self, me: SquadId, quarry: SquadId) -> bool {
        let (die, blood) = (self[me].rank.die(), self[quarry].blood);
        self.may_capture(me, quarry).is_ok()
            && odds::capture(die, self[quarry].rank.die())
                > odds::at_least(die, self.bonus(&self[me]), self.options.blows, blood)
    }

    fn siege_tactic(&self, me: SquadId, quarry: Option<SquadId>) -> Action {
        let squad = &self[me];
        if !self.defends(squad.side) {
            return Action::Attack(Target::Walls);
        }
        let rams =
            self.army(foe(squad.side)).filter(|id| self[*id].zone != Zone::Rear).count() as u32;
        let doomed = self.battle.walls <= rams * self.punch();
        match (squad.zone, quarry) {
            (Zone::Wall, _) if doomed && squad.blood / 2 > self.punch() => Action::Move(Zone::Line),
            (_, Some(id)) => Action::Attack(Target::Squad(id)),
            _ if self.battle.walls > 2 * rams * self.punch()
                && self.may_move(me, Zone::Wall).is_ok() =>
            {
                Action::Move(Zone::Wall)
            }
            _ => Action::Hold,
        }
    }

    /// Where a squad with nobody in reach should go.
    fn advance(&self, me: SquadId) -> Option<Zone> {
        let (squad, enemy) = (&self[me], foe(self[me].side));
        let enemy_at = |spot| self.army(enemy).any(|id| self[id].spot() == spot);
        if squad.zone == Zone::Rear {
            return Some(Zone::Line);
        }
        // A standstill favours one side, which can therefore let the other come.
        let waits = self.favoured() == Some(squad.side) && self.threat(me) == 0;
        let on_foot = |id: SquadId| self[id].arm == Arm::Infantry && self[id].zone == Zone::Line;
        if squad.arm == Arm::Archers {
            let screens = |id: SquadId| {
                self[id].arm != Arm::Archers && matches!(self[id].zone, Zone::Line | Zone::Field)
            };
            return match squad.zone {
                Zone::Field => Some(Zone::Line),
                _ if enemy_at(squad.spot()) => Some(Zone::Field),
                _ if waits || (self.battle.quiet == 0 && self.army(squad.side).any(screens)) => {
                    None
                }
                _ => Some(Zone::Field),
            };
        }
        if enemy_at(Spot::Line(squad.side)) && squad.zone != Zone::EnemyLine {
            Some(Zone::Line)
        } else if enemy_at(Spot::Field) {
            Some(Zone::Field)
        } else if squad.zone == Zone::EnemyLine {
            enemy_at(Spot::Line(squad.side)).then_some(Zone::Line)
        } else if waits && squad.service.crossing.is_none() {
            None
        } else if squad.zone == Zone::Line
            && squad.is_mounted()
            && self.army(squad.side).any(on_foot)
        {
            // Riders keep pace with the foot, so as not to arrive alone.
            Some(Zone::Field)
        } else {
            Some(Zone::EnemyLine)
        }
    }

    /// Lanchester's square law: an army is worth its Blood Points times its squads.
    fn might(&self, side: SideId) -> f64 {
        let camp = matches!(self.phase, Phase::Camp { .. });
        let (mut blood, mut squads, mut room) = (0.0, 0.0, 0.0);
        for squad in self.of(side).map(|id| &self[id]).filter(|squad| squad.is_free()) {
            let weight = if camp || squad.status != Status::Retreated { 1.0 } else { 0.5 };
            blood +=
                weight * f64::from(squad.blood) * if squad.rank == Rank::Ubar { 1.3 } else { 1.0 };
            squads += weight;
            room += f64::from(squad.room());
        }
        let refill = f64::from(self.city(side).reserve).min(room) * if camp { 1.0 } else { 0.2 };
        (blood + refill) * squads * 0.75_f64.powi(self.city(side).defeats as i32)
    }

    pub fn score(&self, side: SideId) -> f64 {
        let (ours, theirs) = (self.might(side), self.might(foe(side)));
        if ours + theirs > 0.0 { ours / (ours + theirs) } else { 0.5 }
    }
}

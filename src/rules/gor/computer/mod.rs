//! Computer players. They choose from a view, as people do.

mod tactics;

use std::cmp::Reverse;

use super::Gor;
use super::check::is_legal;
use super::order::{Action, Order};
use super::state::{Arm, BattleKind, Phase, SquadId, Status, Target, War, Zone, enemy_of};
use super::view::View;
use crate::rules::dice::FastRng;
use crate::rules::seam::SideId;
use crate::rules::seam::strength::any_order;
use crate::rules::skeleton::{Computer, Offers};

/// How many attacks `search` weighs, besides greedy's and one on the Ubar.
const MAX_TARGETS: usize = 4;

impl Computer for Gor {
    /// Any order, but it seldom gives up, or few random wars would come to blows.
    fn random(view: &View, rng: &mut FastRng) -> Option<Order> {
        if view.war.phase == Phase::Battle && view.sheet.action.is_some() && rng.chance(0.8) {
            return None;
        }
        let mut orders = Self::legal_orders(view);
        if rng.chance(0.9) {
            orders.retain(|order| {
                !matches!(order, Order::Act(Action::Surrender | Action::Defect | Action::Retreat))
            });
        }
        any_order(orders, rng)
    }

    fn greedy(view: &View, _rng: &mut FastRng) -> Option<Order> {
        let me = view.active_squad()?;
        match view.war.phase {
            Phase::Muster => muster_order(view, me),
            Phase::Battle => {
                view.sheet.action.is_none().then(|| Order::Act(tactics::action(&view.war, me)))
            }
            Phase::Camp { .. } => camp_order(view, me),
            Phase::Lobby | Phase::Over => None,
        }
    }

    /// The other answers to the question that `greedy` answers, short of surrender or defection.
    fn alternatives(view: &View, greedy: &Order, _rng: &mut FastRng) -> Vec<Order> {
        let mut targets = 0;
        let mut orders = Self::legal_orders(view);
        orders.retain(|order| {
            if let (Order::Act(_), Order::Act(action)) = (greedy, *order) {
                if let Action::Attack(Target::Squad(id)) | Action::Capture(id) = action {
                    targets += 1;
                    return targets <= MAX_TARGETS || view.war[id].is_ubar();
                }
                return !matches!(action, Action::Surrender | Action::Defect);
            }
            matches!(
                (greedy, order),
                (Order::Arm(_), Order::Arm(_)) | (Order::Battle(_), Order::Battle(_))
            )
        });
        orders
    }

    fn lookahead(&self) -> u32 {
        30
    }

    fn score(&self, side: SideId) -> f64 {
        let (ours, theirs) = (power(&self.war, side), power(&self.war, enemy_of(side)));
        if ours + theirs > 0.0 { ours / (ours + theirs) } else { 0.5 }
    }
}

/// Chooses an arm, and then mans the walls if it can.
fn muster_order(view: &View, me: SquadId) -> Option<Order> {
    if view.war[me].is_ubar() {
        return None;
    }
    if view.sheet.arm.is_none() {
        return Some(Order::Arm(best_arm(view, me)));
    }
    let man_walls = Order::Act(Action::Move(Zone::Wall));
    (view.sheet.action.is_none() && is_legal(view, man_walls)).then_some(man_walls)
}

/// The largest squads ride, and the smallest third shoot: half, if they have walls to shoot from.
fn best_arm(view: &View, me: SquadId) -> Arm {
    let (war, side) = (&*view.war, view.war[me].side);
    let size = |id: SquadId| (war.size(&war[id]), Reverse(id.0));
    let squads = || war.squads_of(side).filter(|id| !war[*id].is_ubar());
    let (total, smaller) = (squads().count(), squads().filter(|id| size(*id) < size(me)).count());
    let larger = total - smaller - 1;
    let archers = if war.walls_stand() && war.defends(side) { total / 2 } else { total / 3 };
    if smaller < archers {
        Arm::Archers
    } else if larger < war.max_cavalry(side) && is_legal(view, Order::Arm(Arm::Cavalry)) {
        Arm::Cavalry
    } else {
        Arm::Infantry
    }
}

/// Returns to camp. An Ubar then refills his own squad first, and shares out the rest.
fn camp_order(view: &View, me: SquadId) -> Option<Order> {
    let sheet = &view.sheet;
    if sheet.action.is_none() {
        return Some(Order::Act(Action::Hold));
    }
    let points = view.spare_for(me);
    let wanted = [
        (sheet.promised.is_empty() && points > 0).then_some(Order::Reinforce { squad: me, points }),
        (!sheet.shares).then_some(Order::Share(true)),
        // Only the homeland has a city to lose, and it need not stake it.
        (sheet.battle.is_none() && view.war.home.is_some())
            .then_some(Order::Battle(BattleKind::Field)),
    ];
    wanted.into_iter().flatten().find(|order| is_legal(view, *order))
}

/// Lanchester's square law: an army is worth its Blood Points times its squads.
fn power(war: &War, side: SideId) -> f64 {
    let in_camp = war.phase.is_camp();
    let (mut blood, mut squads, mut missing) = (0.0, 0.0, 0.0);
    for squad in war.squads_of(side).map(|id| &war[id]).filter(|squad| squad.is_free()) {
        let weight = if in_camp || squad.status != Status::Retreated { 1.0 } else { 0.5 };
        blood += weight * f64::from(squad.blood) * if squad.is_ubar() { 1.3 } else { 1.0 };
        squads += weight;
        missing += f64::from(war.missing_blood(squad));
    }
    let city = war.city(side);
    let refill = f64::from(city.reserve).min(missing) * if in_camp { 1.0 } else { 0.2 };
    (blood + refill) * squads * 0.75_f64.powi(city.defeats as i32)
}

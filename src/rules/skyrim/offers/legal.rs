//! Every piece's legal orders: those of the card first, and then the rest.
//!
//! A large map has a hundred thousand, so what holds for every target is checked only once.

use std::collections::HashSet;

use super::card::{Caps, alliance_orders, card_orders};
use crate::rules::skeleton::Check;
use crate::rules::skyrim::Skyrim;
use crate::rules::skyrim::check::actions::is_walk;
use crate::rules::skyrim::check::attack::{attack_plans, plan_attack};
use crate::rules::skyrim::check::powers::{purpose_of, ways_to_use};
use crate::rules::skyrim::check::sectors::next_picks;
use crate::rules::skyrim::check::step::check_step;
use crate::rules::skyrim::check::{check_attack_room, own_hold};
use crate::rules::skyrim::order::{Order, OrderVerb, PowerUse, TurnStep};
use crate::rules::skyrim::state::building::own_shouts;
use crate::rules::skyrim::state::combat::attackers;
use crate::rules::skyrim::state::movement::{has_room, is_stable};
use crate::rules::skyrim::state::passage::may_stand;
use crate::rules::skyrim::state::pool::may_follow;
use crate::rules::skyrim::state::worth::ranked;
use crate::rules::skyrim::state::{AttackPlan, Hold, Power, Purpose, Rivers, Sector, Unit, War};
use crate::rules::skyrim::view::View;

/// All the orders whose verb is wanted, among a few others.
pub fn orders_of(view: &View, is_wanted: impl Fn(OrderVerb) -> bool) -> Vec<Order> {
    let Ok(me) = own_hold(view) else { return Vec::new() };
    let war = &*view.war;
    let rides = if is_wanted(OrderVerb::Ride) { usize::MAX } else { 0 };
    let mut orders = card_orders(view, &Caps { rides, ..Caps::CARD });
    if !war.has_started() {
        return orders;
    }
    // A button's step leaves the unit out, and the same step with its unit follows.
    orders.retain(|order| {
        !matches!(
            order,
            Order::Play(TurnStep::Move { unit: None, .. } | TurnStep::Attack { unit: None, .. })
        )
    });
    let mut rest = Vec::new();
    if war.player() == me {
        let steps = legal_steps(war, is_wanted).into_iter();
        rest.extend(steps.filter(|step| check_attack_room(war, step).is_ok()).map(Order::Play));
    } else if is_wanted(OrderVerb::Queue) {
        let queued = legal_steps(&war.foreseen(me), |_| true).into_iter().map(Order::Queue);
        rest.extend(queued.filter(|order| Skyrim::check(view, order).is_ok()));
    }
    rest.extend(view.secrets.queue(me).map(|step| Order::Unqueue(Some(step.clone()))));
    rest.extend(alliance_orders(view, me));
    let listed: HashSet<&Order> = orders.iter().collect();
    rest.retain(|order| !listed.contains(order));
    orders.extend(rest);
    orders
}

/// A step for each piece and target of the present turn.
fn legal_steps(war: &War, is_wanted: impl Fn(OrderVerb) -> bool) -> Vec<TurnStep> {
    if let Some(proposal) = &war.turn.proposal {
        return next_picks(war, proposal).map(TurnStep::Pick).collect();
    }
    if war.turn.defending {
        return Vec::new();
    }
    type List = fn(&War) -> Vec<TurnStep>;
    let lists: [(OrderVerb, List); 7] = [
        (OrderVerb::Attack, attack_steps),
        (OrderVerb::Move, move_steps),
        (OrderVerb::Castle, castle_steps),
        (OrderVerb::Meditate, meditation_steps),
        (OrderVerb::Power, power_steps),
        (OrderVerb::Ultimate, ultimate_steps),
        (OrderVerb::Capital, capital_steps),
    ];
    lists.into_iter().filter(|(verb, _)| is_wanted(*verb)).flat_map(|(_, list)| list(war)).collect()
}

/// Each unit's attack on each sector that it borders.
pub fn attack_steps(war: &War) -> Vec<TurnStep> {
    let mut steps = Vec::new();
    for AttackPlan { target, .. } in attack_plans(war) {
        let sectors = attackers(war, target, Rivers::Fordable);
        let leaders = war.free_leaders().filter(|(_, at)| sectors.contains(at));
        let units = leaders
            .map(|(index, _)| Unit::Leader(index))
            .chain(sectors.iter().copied().map(Unit::Sector))
            .filter(|unit| war.may_act(*unit) && plan_attack(war, target, Some(*unit)).is_ok());
        steps.extend(units.map(|unit| TurnStep::Attack { target, unit: Some(unit) }));
    }
    steps
}

/// Each Leader's move toward each land sector. Plain sectors all claim from the same frontier, so
/// their pairs are left at one for each destination, and one for each sector that may act.
fn move_steps(war: &War) -> Vec<TurnStep> {
    let (map, hold, has_room) = (&war.map, war.turn.hold, has_room(war));
    let (places, mut steps) = (destinations(war, hold), Vec::new());
    let step = |to, unit| TurnStep::Move { to, unit: Some(unit) };
    let free: Vec<Sector> =
        map.land_of(hold).filter(|at| has_room && war.may_act(Unit::Sector(*at))).collect();
    let has_stable = free.iter().any(|at| is_stable(war, *at));
    let mover = map.nearest(free.iter().copied().filter(|at| !has_stable || is_stable(war, *at)));
    let leaders: Vec<_> = war.free_leaders().map(|(index, at)| (Unit::Leader(index), at)).collect();
    for &to in &places {
        let able = leaders.iter().filter(|(unit, from)| has_room || is_walk(war, *unit, *from, to));
        steps.extend(able.map(|(unit, _)| step(to, *unit)));
        steps.extend(mover.to(to).map(|from| step(to, Unit::Sector(from))));
    }
    let open = map.nearest(places.into_iter().filter(|to| map.is_unclaimed(*to)));
    for from in free {
        let to = open.to(from).filter(|to| mover.to(*to) != Some(from));
        steps.extend(to.map(|to| step(to, Unit::Sector(from))));
    }
    steps
}

fn castle_steps(war: &War) -> Vec<TurnStep> {
    let steps = war.free_leaders().map(|(index, _)| TurnStep::Castle { leader: Some(index) });
    steps.filter(|step| check_step(war, step).is_ok()).collect()
}

fn meditation_steps(war: &War) -> Vec<TurnStep> {
    let steps = |(index, _)| {
        own_shouts(war).map(move |at| TurnStep::Meditate { leader: Some(index), at: Some(at) })
    };
    war.free_leaders().flat_map(steps).collect()
}

fn power_steps(war: &War) -> Vec<TurnStep> {
    let (hold, mut steps) = (war.turn.hold, Vec::new());
    for power in war.powers_of(hold) {
        let mut uses = ways_to_use(war, power);
        uses.retain(|usage| check_step(war, &TurnStep::Power(usage.clone())).is_ok());
        let targets = match uses.first().and_then(|usage| purpose_of(war, usage)) {
            Some(purpose) => best_first(war, purpose),
            None if power == Power::Sprint => destinations(war, hold),
            None => Vec::new(),
        };
        for usage in uses {
            steps.push(TurnStep::Power(usage.clone()));
            let aimed = targets.iter().map(|at| PowerUse { sectors: vec![*at], ..usage.clone() });
            steps.extend(aimed.map(TurnStep::Power));
        }
    }
    steps
}

fn ultimate_steps(war: &War) -> Vec<TurnStep> {
    let hold = war.turn.hold;
    let targets = match war[hold].leaders_on_map().next() {
        _ if check_step(war, &TurnStep::Ultimate { sectors: Vec::new() }).is_err() => Vec::new(),
        Some((first, _)) if hold == Hold::Rift => {
            war.map.land_of(hold).filter(|at| may_stand(war, hold, first, *at)).collect()
        }
        _ => best_first(war, Purpose::Ultimate(war.entered(hold))),
    };
    targets.into_iter().map(|at| TurnStep::Ultimate { sectors: vec![at] }).collect()
}

fn capital_steps(war: &War) -> Vec<TurnStep> {
    let may_move = check_step(war, &TurnStep::Capital(None)).is_ok();
    let targets = if may_move { best_first(war, Purpose::Capital) } else { Vec::new() };
    targets.into_iter().map(Some).map(TurnStep::Capital).collect()
}

/// The sectors that could each be chosen alone.
fn best_first(war: &War, purpose: Purpose) -> Vec<Sector> {
    let (pool, fits) =
        (ranked(war, purpose, war.nearest_rival(war.turn.hold)), may_follow(war, purpose, &[]));
    pool.into_iter().filter(|sector| fits(*sector)).collect()
}

/// All the land: the nearest to a Hold's capital first, and its own last.
pub fn destinations(war: &War, hold: Hold) -> Vec<Sector> {
    let mut land: Vec<Sector> =
        war.map.sectors().filter(|sector| war.map.terrain(*sector).is_land()).collect();
    land.sort_by_key(|sector| {
        (war.owns(hold, *sector), war.map.distance(*sector, war[hold].capital))
    });
    land
}

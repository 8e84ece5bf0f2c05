//! Every piece's legal orders: those of the card first, and then the rest.

use super::card::{Caps, alliance_orders, card_orders};
use crate::rules::skeleton::Check;
use crate::rules::skyrim::Skyrim;
use crate::rules::skyrim::check::attack::attack_plans;
use crate::rules::skyrim::check::own_hold;
use crate::rules::skyrim::check::powers::{purpose_of, ways_to_use};
use crate::rules::skyrim::check::sectors::next_picks;
use crate::rules::skyrim::check::step::check_step;
use crate::rules::skyrim::order::{Order, PowerUse, TurnStep};
use crate::rules::skyrim::state::building::own_shouts;
use crate::rules::skyrim::state::combat::attackers;
use crate::rules::skyrim::state::movement::nearest_free_sector;
use crate::rules::skyrim::state::ultimate::ultimate_is_due;
use crate::rules::skyrim::state::worth::ranked;
use crate::rules::skyrim::state::{AttackPlan, Hold, Power, Purpose, Rivers, Sector, Unit, War};
use crate::rules::skyrim::view::View;

pub fn all_orders(view: &View) -> Vec<Order> {
    let Ok(me) = own_hold(view) else { return Vec::new() };
    let war = &*view.war;
    let mut orders = card_orders(view, &Caps::NONE);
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
    let mut rest: Vec<Order> = if war.player() == me {
        candidate_steps(war).into_iter().map(Order::Play).collect()
    } else {
        let next = war.foreseen(me);
        let steps =
            candidate_steps(&next).into_iter().filter(|step| check_step(&next, step).is_ok());
        steps.map(Order::Queue).collect()
    };
    rest.extend(view.secrets.queue(me).map(|step| Order::Unqueue(Some(step.clone()))));
    rest.extend(alliance_orders(view, me));
    rest.retain(|order| !orders.contains(order) && Skyrim::check(view, order).is_ok());
    orders.extend(rest);
    orders
}

/// Steps for each piece and target of the present turn. Not all are legal.
fn candidate_steps(war: &War) -> Vec<TurnStep> {
    if let Some(proposal) = &war.turn.proposal {
        return next_picks(war, proposal).map(TurnStep::Pick).collect();
    }
    if war.turn.defending {
        return Vec::new();
    }
    let hold = war.turn.hold;
    let mut steps = attack_steps(war);
    steps.extend(move_steps(war));
    for (index, _) in war.free_leaders() {
        let leader = Some(index);
        steps.push(TurnStep::Castle { leader });
        steps.extend(own_shouts(war).map(|at| TurnStep::Meditate { leader, at: Some(at) }));
    }
    let uses = war.powers_of(hold).into_iter().flat_map(|power| ways_to_use(war, power));
    for usage in uses {
        let targets = match purpose_of(war, &usage) {
            Some(purpose) => best_first(war, purpose),
            None if usage.power == Power::Sprint => destinations(war, hold),
            None => Vec::new(),
        };
        steps.push(TurnStep::Power(usage.clone()));
        steps.extend(
            targets
                .into_iter()
                .map(|at| TurnStep::Power(PowerUse { sectors: vec![at], ..usage.clone() })),
        );
    }
    if ultimate_is_due(war) {
        let targets = if hold == Hold::Rift {
            war.map.land_of(hold).collect()
        } else {
            best_first(war, Purpose::Ultimate(war.entered(hold)))
        };
        steps.extend(targets.into_iter().map(|at| TurnStep::Ultimate { sectors: vec![at] }));
    }
    if war[hold].uproar {
        steps
            .extend(best_first(war, Purpose::Capital).into_iter().map(Some).map(TurnStep::Capital));
    }
    steps
}

fn best_first(war: &War, purpose: Purpose) -> Vec<Sector> {
    ranked(war, purpose, war.nearest_rival(war.turn.hold))
}

/// Each unit's attack on each sector that it borders.
pub fn attack_steps(war: &War) -> Vec<TurnStep> {
    let mut steps = Vec::new();
    for AttackPlan { target, .. } in attack_plans(war) {
        let sectors = attackers(war, target, Rivers::Fordable);
        let leaders = war.free_leaders().filter(|(_, at)| sectors.contains(at));
        let units = leaders
            .map(|(index, _)| Unit::Leader(index))
            .chain(sectors.iter().copied().map(Unit::Sector));
        steps.extend(units.map(|unit| TurnStep::Attack { target, unit: Some(unit) }));
    }
    steps
}

/// Each Leader's move toward each land sector. Plain sectors all claim from the same frontier, so
/// their pairs are left at one for each destination, and one for each sector that may act.
fn move_steps(war: &War) -> Vec<TurnStep> {
    let hold = war.turn.hold;
    let (places, mut steps) = (destinations(war, hold), Vec::new());
    let step = |to, unit| TurnStep::Move { to, unit: Some(unit) };
    for &to in &places {
        steps.extend(war.free_leaders().map(|(index, _)| step(to, Unit::Leader(index))));
        steps.extend(nearest_free_sector(war, to).map(|from| step(to, Unit::Sector(from))));
    }
    for from in war.map.land_of(hold) {
        let open = places.iter().copied().filter(|to| war.map.is_unclaimed(*to));
        if let Some(to) = open.min_by_key(|to| war.map.distance(from, *to))
            && nearest_free_sector(war, to) != Some(from)
        {
            steps.push(step(to, Unit::Sector(from)));
        }
    }
    steps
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

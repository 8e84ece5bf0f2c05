//! What actions are worth, where a plain sector counts 10. Buttons and computer players go by it.

use std::cmp::Reverse;

use crate::rules::kit::ids::Id;
use crate::rules::kit::named::Named;
use crate::rules::skyrim::check::attack::attack_plans;
use crate::rules::skyrim::odds::Fight;
use crate::rules::skyrim::order::TurnStep;
use crate::rules::skyrim::state::building::{may_begin_castle, own_shouts};
use crate::rules::skyrim::state::movement::{claimable, may_claim};
use crate::rules::skyrim::state::passage::{frontier, passes};
use crate::rules::skyrim::state::worth::{
    CAPITAL, PRESSURE, SECTOR, by_distance, enemy_distance, gain, harm, prize_at,
};
use crate::rules::skyrim::state::{AttackPlan, Hold, Rivers, Sector, Unit, War};

/// In hundredths: the weight of the land around a target, and of land that two attacks would both
/// take.
const SPOILS: i32 = 120;

const OVERLAP: i32 = 15;

/// Beyond three dice the chance changes little, and takes much longer to count.
fn rough_chance(war: &War, plan: &AttackPlan) -> f64 {
    let fight = Fight::of(war, plan);
    Fight { dice: fight.dice.min(3), ..fight }.chance()
}

/// What an attack is worth. `priority` weighs its defender, in hundredths.
fn attack_worth(war: &War, plan: &AttackPlan, priority: i32) -> i32 {
    let (hold, target, defender) = (war.turn.hold, plan.target, plan.defender);
    // An alliance is kept for as long as anyone else is left to fight.
    if war[hold].allies.has(defender) && war.enemies(hold).next().is_some() {
        return 0;
    }
    let worth = |sector: Sector| {
        let pressure = by_distance(PRESSURE, war.map.distance(sector, war[defender].capital));
        SECTOR + harm(war, sector).abs() + prize_at(war, sector) + pressure
    };
    // What an earlier attack of this turn may carry off cannot be won twice.
    let taken = |sector: Sector| {
        war.turn.targets.iter().any(|earlier| war.map.distance(*earlier, sector) <= 1)
    };
    let share = |sector: Sector| {
        if taken(sector) { worth(sector) * OVERLAP / 100 } else { worth(sector) }
    };
    let loose = |near: &Sector| {
        war.owns(defender, *near) && !war.is_capital(*near) && !war.has_leader(*near)
    };
    let spoils: i32 = war.map.around(target).filter(loose).map(share).sum();
    let prize =
        if war.is_capital(target) { CAPITAL } else { share(target) + spoils * SPOILS / 100 };
    (rough_chance(war, plan) * f64::from(prize)) as i32 * priority / 100
}

/// Places worth moving toward, the best first, each with what that adds to a move.
pub fn goals(war: &War) -> Vec<(i32, Sector)> {
    let (hold, map) = (war.turn.hold, &war.map);
    let home = war[hold].capital;
    let mut open = frontier(war, hold, Rivers::Barred);
    open.retain(|sector| may_claim(war, *sector, 6));
    if open.is_empty() {
        open = claimable(war, 3);
    }
    let rivals = war.playing().filter(|other| {
        war.is_enemy(hold, *other) || *other != hold && war.enemies(hold).next().is_none()
    });
    let march = map.steps_from(
        rivals.map(|rival| war[rival].capital),
        |over| passes(war, hold, over, Rivers::Barred),
        |_| true,
    );
    let front =
        open.iter().copied().min_by_key(|sector| (march.to(*sector), Reverse(gain(war, *sector))));
    let mut goals: Vec<(i32, Sector)> = front
        .iter()
        .map(|front| (4 + by_distance(PRESSURE, march.to(*front).into()), *front))
        .collect();
    let nearest = map.nearest(open.iter().copied());
    let reach = |prize: Sector| nearest.to(prize).map(|sector| map.distance(sector, prize));
    let prizes =
        map.sectors().filter(|sector| map.is_unclaimed(*sector) && prize_at(war, *sector) > 0);
    goals.extend(
        prizes.filter_map(|prize| Some((prize_at(war, prize) / (1 + reach(prize)? as i32), prize))),
    );
    let gaps: Vec<Sector> =
        open.iter().copied().filter(|sector| map.distance(*sector, home) == 1).collect();
    let danger = if gaps.is_empty() {
        0
    } else {
        by_distance([0, 25, 25, 6], enemy_distance(war, hold, home))
    };
    goals.extend(gaps.first().map(|gap| ((3 + danger) * gaps.len() as i32, *gap)));
    let land = SECTOR * open.len().min(4) as i32;
    goals.iter_mut().for_each(|(worth, _)| *worth += land);
    goals.sort_by_key(|(worth, sector)| (Reverse(*worth), *sector));
    goals
}

/// The actions worth a thought, the best first. The last Leader at a threatened capital stays
/// there.
pub fn advice(war: &War) -> Vec<(i32, TurnStep)> {
    let hold = war.turn.hold;
    if !war.has_action() {
        return Vec::new();
    }
    let home = war[hold].capital;
    let threat = by_distance([0, 85, 75, 10], enemy_distance(war, hold, home));
    let guards = war[hold].leaders_on_map().filter(|(_, at)| *at == home).count();
    let stays = |at: Sector| at == home && guards == 1 && threat > 0;
    let rover =
        war.free_leaders().find(|(_, at)| !stays(*at)).map(|(index, _)| Unit::Leader(index));
    let stand_in = || war.map.land_of(hold).map(Unit::Sector).find(|unit| war.may_act(*unit));
    // Near an enemy a Leader's bonus is not worth the Leader's life.
    let unit = |to| match rover {
        Some(_) if enemy_distance(war, hold, to) > 3 => rover,
        _ => stand_in().or(rover),
    };
    let mut steps: Vec<(i32, TurnStep)> = goals(war)
        .into_iter()
        .take(3)
        .map(|(worth, to)| (worth, TurnStep::Move { to, unit: unit(to) }))
        .collect();
    // The largest Hold is everyone's first enemy.
    let size = |other| if war.is_playing(other) { war.size_of(other) + 10 } else { 0 };
    let sizes: [usize; Hold::COUNT] = std::array::from_fn(|index| size(Hold::ALL[index]));
    let largest = war.enemies(hold).map(|enemy| sizes[enemy.index()]).max().unwrap_or(1);
    let priority = |other: Hold| (100 * sizes[other.index()] / largest).min(100) as i32;
    let attacks = attack_plans(war).into_iter();
    steps.extend(attacks.map(|plan| {
        (
            attack_worth(war, &plan, priority(plan.defender)),
            TurnStep::Attack { target: plan.target, unit: None },
        )
    }));
    for (index, at) in war.free_leaders() {
        if may_begin_castle(war, at) {
            steps.push((
                if at == home { 8 + threat } else { 3 },
                TurnStep::Castle { leader: Some(index) },
            ));
        }
        if guards == 0 && threat > 0 && war.map.distance(at, home) <= 4 {
            steps.push((8 + threat, TurnStep::Move { to: home, unit: Some(Unit::Leader(index)) }));
        }
    }
    if war.free_leaders().next().is_some() && own_shouts(war).next().is_some() {
        steps.push((7, TurnStep::Meditate { leader: None, at: None }));
    }
    steps.retain(|(worth, _)| *worth > 0);
    steps.sort_by_key(|(worth, _)| Reverse(*worth));
    steps
}

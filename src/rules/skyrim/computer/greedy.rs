//! The next step of a turn, by rules of thumb.

use crate::rules::dice::FastRng;
use crate::rules::skyrim::check::attack::attack_plans;
use crate::rules::skyrim::check::powers::{purpose_of, useful_powers};
use crate::rules::skyrim::check::step::check_step;
use crate::rules::skyrim::offers::advice::advice;
use crate::rules::skyrim::order::{PowerUse, TurnStep};
use crate::rules::skyrim::state::building::may_place_castle;
use crate::rules::skyrim::state::movement::may_reroll;
use crate::rules::skyrim::state::pool::pool;
use crate::rules::skyrim::state::ultimate::{riverbanks, ultimate_is_due};
use crate::rules::skyrim::state::worth::{enemy_distance, harm, merits, ranked};
use crate::rules::skyrim::state::{Hold, Power, Purpose, War};

pub fn next_step(war: &War, rng: &mut FastRng) -> Option<TurnStep> {
    let hold = war.turn.hold;
    if let Some((attack, _)) = war.rolled_defence() {
        let vital = war.is_capital(attack.target);
        let saving =
            useful_powers(war).into_iter().find(|usage| vital || usage.power == Power::Steed);
        return Some(saving.map_or(TurnStep::Defend, TurnStep::Power));
    }
    if war.turn.proposal.is_some() {
        let low = war.move_roll().is_some_and(|roll| roll.die() <= 2);
        return Some(if low && may_reroll(war) { TurnStep::Reroll } else { TurnStep::Accept });
    }
    if war.is_bent(hold) {
        return attack_third_party(war);
    }
    let legal = |step: &TurnStep| check_step(war, step).is_ok();
    let free = ultimate_if_wise(war)
        .or_else(|| ride_home(war))
        .or_else(|| safer_capital(war))
        .filter(legal);
    free.or_else(|| {
        useful_powers(war).into_iter().find(|usage| is_wise(war, usage)).map(TurnStep::Power)
    })
    .or_else(|| {
        let mut advice = advice(war);
        advice.truncate(4);
        // A little noise, or equal players would play one game over and over.
        advice.sort_by_cached_key(|(worth, _)| -worth * (100 + rng.below(25) as i32));
        advice.into_iter().map(|(_, step)| step).find(legal)
    })
}

/// Under Bend Will: turns the Hold on a third party, if it borders one.
fn attack_third_party(war: &War) -> Option<TurnStep> {
    let plan =
        attack_plans(war).into_iter().find(|plan| war.is_enemy(war.player(), plan.defender))?;
    Some(TurnStep::Attack { target: plan.target, unit: None })
}

fn ultimate_if_wise(war: &War) -> Option<TurnStep> {
    let hold = war.turn.hold;
    let wise = ultimate_is_due(war)
        && match hold {
            Hold::Reach => war.neighbours(hold).iter().next().is_some(),
            Hold::Rift => is_unguarded(war),
            Hold::Whiterun => enemy_distance(war, hold, war[hold].capital) <= 4,
            Hold::Eastmarch => {
                riverbanks(war, war.entered(hold)).map(|bank| harm(war, bank)).sum::<i32>() >= 30
            }
            _ => true,
        };
    wise.then(|| TurnStep::Ultimate { sectors: Vec::new() })
}

fn is_unguarded(war: &War) -> bool {
    let home = war[war.turn.hold].capital;
    !war.has_leader(home) && enemy_distance(war, war.turn.hold, home) <= 2
}

fn ride_home(war: &War) -> Option<TurnStep> {
    let hold = war.turn.hold;
    (hold == Hold::Rift && !war.turn.riders.is_empty() && is_unguarded(war))
        .then(|| TurnStep::Ride { leader: None, to: war[hold].capital })
}

fn safer_capital(war: &War) -> Option<TurnStep> {
    let realm = Some(&war[war.turn.hold]).filter(|realm| realm.uproar)?;
    let best = *ranked(war, Purpose::Capital, realm.capital).first()?;
    let merit = merits(war, Purpose::Capital);
    (merit(best) > merit(realm.capital) + 20).then_some(TurnStep::Capital(Some(best)))
}

fn is_wise(war: &War, usage: &PowerUse) -> bool {
    let (hold, home) = (war.turn.hold, war[war.turn.hold].capital);
    let best = || {
        let best = |purpose| pool(war, purpose).into_iter().map(merits(war, purpose)).max();
        purpose_of(war, usage).and_then(best).unwrap_or(0)
    };
    let mut storming = war
        .attacks
        .iter()
        .filter(|attack| attack.turn == war.turn.number && war.is_capital(attack.target));
    let within = |a: Hold, b: Hold, steps: u32| {
        war.map.land_of(a).any(|at| war.map.distance(at, war[b].capital) <= steps)
    };
    let at_grips = |enemy: Hold| within(hold, enemy, 2) || within(enemy, hold, 2);
    match usage.power {
        Power::Sprint => true,
        Power::Lover => usage.enemy.is_some_and(|enemy| {
            within(enemy, hold, 1) && war[enemy].charmed.iter().all(|(by, _)| *by != hold)
        }),
        Power::Serpent | Power::BendWill => usage.enemy.is_some_and(at_grips),
        Power::SlowTime => war.enemies(hold).any(at_grips),
        Power::Warrior => storming.next().is_some(),
        Power::Shadow => storming.any(|attack| war.castles.contains(&attack.target)),
        Power::Steed => may_place_castle(war, home) && enemy_distance(war, hold, home) <= 2,
        Power::Marked => !war.has_action() && best() >= 20,
        Power::Thief | Power::Force => best() >= 60,
        Power::Dragon => enemy_distance(war, hold, home) <= 1 && best() >= 400,
        Power::Ethereal => false,
    }
}

//! Rolling and announcing an attack (S8).

use super::alliance::end_alliance;
use super::audience::{note_force, report, tell_hold};
use super::dice::{d6, note_luck};
use crate::rules::seam::Audience;
use crate::rules::skeleton::Resolution;
use crate::rules::skyrim::event::{Blow, Event, FightEvent};
use crate::rules::skyrim::state::combat::{attack_bonus, joins_ally};
use crate::rules::skyrim::state::{Attack, AttackPlan, FirstDie, War};

pub fn launch(war: &mut War, plan: AttackPlan, res: &mut Resolution<Event>) {
    let AttackPlan { unit, target, defender, from, tunnel, .. } = plan;
    let hold = war.turn.hold;
    if tunnel {
        war.turn.proposal = None;
    } else {
        war.spend_action(unit);
    }
    war.turn.targets.push(target);
    note_force(war, res, [defender]);
    if war[hold].allies.has(defender) {
        end_alliance(war, hold, defender, res);
    }
    let first = d6(res, "attack", hold);
    if !plan.need.is_met(first) {
        return fall_short(war, &plan, first, res);
    }
    let dice = [first].into_iter().chain((1..plan.dice).map(|_| d6(res, "attack", hold))).collect();
    let mut allied = false;
    for index in 0..war.attacks.len() {
        if joins_ally(war, &plan, &war.attacks[index]) {
            (war.attacks[index].allied, allied) = (true, true);
        }
    }
    let (turn, shadow, bonus, leader) =
        (war.turn.number, war.turn.shadow, attack_bonus(war), unit.is_leader());
    let attack = Attack {
        attacker: hold,
        defender,
        target,
        from,
        turn,
        dice,
        leader,
        bonus,
        allied,
        tunnel,
        shadow,
    };
    note_luck(war, war.player(), &attack.dice, res);
    let on_capital = war.is_capital(target);
    report(war, res, || FightEvent::Announced { attack: attack.clone(), unit, on_capital });
    // Under Bend Will a player may have their own land attacked.
    if defender != war.player() {
        warn_defender(war, &attack, on_capital, res);
    }
    war.attacks.push(attack);
}

/// One notification stands for all the attacks before a turn. Later ones only show on the card.
fn warn_defender(war: &War, attack: &Attack, on_capital: bool, res: &mut Resolution<Event>) {
    let Attack { attacker, defender, target, .. } = *attack;
    if on_capital || war.attacks.iter().all(|earlier| earlier.defender != defender) {
        tell_hold(war, res, defender, || Blow::Attacked { by: attacker, target, on_capital });
    } else if let Some(seat) = war[defender].seat {
        res.show_map(Audience::Seat(seat));
    }
}

/// Tells of an attack whose first die did not get it across the river or up the Throat.
fn fall_short(war: &War, plan: &AttackPlan, die: u8, res: &mut Resolution<Event>) {
    let (hold, AttackPlan { unit, target, .. }) = (war.turn.hold, *plan);
    if plan.need == FirstDie::Low {
        return report(war, res, || FightEvent::RiverNotCrossed { hold, unit, target, die });
    }
    if die == 5 {
        res.emit(Audience::Chronicle, || FightEvent::ThroatMissedByOne(hold).into());
    }
    report(war, res, || FightEvent::ThroatNotClimbed { hold, unit, target, die });
}

//! Attacks and their damage (G10 to G14).

use super::round::Round;
use super::siege;
use crate::rules::gor::event::{Deed, NearMiss};
use crate::rules::gor::order::Action;
use crate::rules::gor::state::{SquadId, Status, Target, War, enemy_of};
use crate::rules::gor::{check, odds};
use crate::rules::seam::Score;

/// All attacks are aimed and rolled before any lands.
pub fn attacks(round: &mut Round) {
    let mut hits = Vec::new();
    for id in round.war.ids() {
        let Some(Action::Attack(meant)) = round.action(id) else { continue };
        let Some(target) = aim(round.war, id, meant) else {
            round.report(id, Deed::NoTarget);
            continue;
        };
        let (rolls, damage) = roll_blows(round, id);
        round.report(id, Deed::Attack { target, rolls, damage, redirected: target != meant });
        hits.push((id, target, damage));
    }
    for (id, target, damage) in hits {
        land(round, id, target, damage);
    }
    remove_destroyed(round);
}

/// G10: an attack whose target is gone turns on the weakest enemy in reach.
fn aim(war: &War, id: SquadId, meant: Target) -> Option<Target> {
    let is_gone = matches!(meant, Target::Squad(squad) if war[squad].status != Status::Fighting);
    if !is_gone && check::may_attack(war, id, meant).is_ok() {
        return Some(meant);
    }
    check::enemies_in_reach(war, id).min_by_key(|enemy| war[*enemy].blood).map(Target::Squad)
}

/// G12, G13: returns an attack's rolls, which are kept only if anyone reads them, and its damage.
fn roll_blows(round: &mut Round, id: SquadId) -> (Vec<u32>, u32) {
    let (die, bonus) = (round.war.die(&round.war[id]), round.war.bonus(id));
    let (blows, table) = (round.war.options.blows, round.war.options.damage());
    let (mut rolls, mut damage) = (Vec::new(), 0);
    for _ in 0..blows {
        let roll = round.roll(id, die, "attack");
        damage += table.of(roll + bonus);
        if round.res.is_watched() {
            rolls.push(roll);
        }
    }
    // A blow deals 1 or more, and luck runs from 0 to 1.
    let as_luck = |blow: f64| (blow - 1.0) / f64::from(table.most.max(2) - 1);
    let got = as_luck(f64::from(damage) / f64::from(blows));
    round.note_luck(id, || as_luck(odds::mean_blow(table, die, bonus)), got);
    (rolls, damage)
}

fn land(round: &mut Round, id: SquadId, target: Target, damage: u32) {
    round.is_quiet = false;
    round.res.attack(round.war[id].side, enemy_of(round.war[id].side));
    round.war[id].record.fought = true;
    round.war[id].record.last_target = Some(target);
    match target {
        Target::Squad(enemy) => {
            round.war[enemy].record.fought = true;
            let lost = round.war[enemy].lose_blood(damage);
            round.tally(enemy, Score::Lost, lost);
            round.tally(id, Score::Felled, lost);
            if lost > 0 && round.war[enemy].blood == 0 {
                round.tally(id, Score::FightsWon, 1);
            }
        }
        Target::Walls => siege::batter_walls(round, id, damage),
    }
}

/// G14.
fn remove_destroyed(round: &mut Round) {
    for id in round.war.ids() {
        let squad = &mut round.war[id];
        if squad.in_battle() && squad.blood == 0 {
            squad.set_status(Status::Dead);
            round.report(id, Deed::Destroyed);
        } else if squad.is_ubar()
            && squad.record.last_loss > 0
            && squad.blood <= round.war.options.most_damage
        {
            round.report_near_miss(id, NearMiss::UbarNearlyFell);
        }
    }
}

//! What the greedy player does in a round of a battle.

use crate::rules::gor::order::Action;
use crate::rules::gor::state::{Arm, Place, SquadId, Target, War, Zone, enemy_of};
use crate::rules::gor::{check, odds};
use crate::rules::seam::SideId;

pub fn action(war: &War, me: SquadId) -> Action {
    let squad = &war[me];
    if should_retreat(war, me) {
        return Action::Retreat;
    }
    if squad.zone == Zone::Rear && should_shelter(war, me) {
        return Action::Hold;
    }
    let target = best_target(war, me);
    if war.walls_stand() {
        return siege_action(war, me, target);
    }
    match target {
        Some(id) if should_capture(war, me, id) => Action::Capture(id),
        Some(id) => Action::Attack(Target::Squad(id)),
        None => {
            destination(war, me).filter(|to| *to != squad.zone).map_or(Action::Hold, Action::Move)
        }
    }
}

/// The damage of a middling blow.
fn blow_damage(war: &War) -> u32 {
    war.options.damage().of(war.options.registered_die.div_ceil(2))
}

/// The damage to expect from one attack.
fn attack_damage(war: &War) -> u32 {
    blow_damage(war) * war.options.blows
}

/// The damage that a squad must expect if all who can reach it strike.
fn threat(war: &War, id: SquadId) -> u32 {
    check::threats_to(war, id).count() as u32 * attack_damage(war)
}

/// The damage to expect in a round from all that a side has outside its rear.
fn army_damage(war: &War, side: SideId) -> u32 {
    war.army(side).filter(|id| war[*id].zone != Zone::Rear).count() as u32 * attack_damage(war)
}

/// Whether a squad should save itself for the next battle.
fn should_retreat(war: &War, me: SquadId) -> bool {
    let squad = &war[me];
    if war.is_last_stand(squad.side) || war.walls_stand() {
        return false;
    }
    let (ours, theirs) = (war.strength(squad.side), war.strength(enemy_of(squad.side)));
    let is_outmatched = 3 * ours < 2 * theirs && war.battle.round > 2;
    let ubar_has_left = war.ubar(squad.side).is_some_and(|ubar| !war[ubar].in_battle());
    let ubar_in_danger = squad.is_ubar() && threat(war, me) >= squad.blood;
    is_outmatched || (ours < theirs && (ubar_has_left || ubar_in_danger))
}

/// An Ubar comes out once he could stand two rounds against all that the enemy has forward.
fn should_shelter(war: &War, ubar: SquadId) -> bool {
    let (side, enemy) = (war[ubar].side, enemy_of(war[ubar].side));
    if war.walls_stand() {
        return war.defends(side) || war.army(enemy).any(|id| war[id].zone == Zone::Wall);
    }
    2 * army_damage(war, enemy) > war[ubar].blood && war.battle.quiet_rounds == 0
}

/// The enemy Ubar if he could fall within three rounds, or else the weakest enemy that the allies
/// who choose earlier will leave standing.
fn best_target(war: &War, me: SquadId) -> Option<SquadId> {
    let is_doomed_ubar = |id: SquadId| war[id].is_ubar() && threat(war, id) * 3 >= war[id].blood;
    let mut targets: Vec<SquadId> = check::enemies_in_reach(war, me).collect();
    targets.sort_by_key(|id| (!is_doomed_ubar(*id), war[*id].blood));
    let first = *targets.first()?;
    let earlier = war.army(war[me].side).filter(|id| id.0 < me.0);
    let mut allies = earlier.filter(|id| check::reaches(war, *id, first)).count() as u32;
    for id in targets {
        let attacks_needed = (war[id].blood + blow_damage(war) / 2).div_ceil(attack_damage(war));
        if allies < attacks_needed || war[id].is_ubar() {
            return Some(id);
        }
        allies -= attacks_needed;
    }
    Some(first)
}

/// Whether a capture is likelier to remove the target than an attack is.
fn should_capture(war: &War, me: SquadId, target: SquadId) -> bool {
    let die = war.die(&war[me]);
    check::may_capture(war, me, target).is_ok()
        && odds::capture(die, war.die(&war[target]))
            > odds::at_least(
                war.options.damage(),
                die,
                war.bonus(me),
                war.options.blows,
                war[target].blood,
            )
}

/// Besiegers batter the walls. Defenders shoot from them, and step down before they fall.
fn siege_action(war: &War, me: SquadId, target: Option<SquadId>) -> Action {
    let squad = &war[me];
    if !war.defends(squad.side) {
        return Action::Attack(Target::Walls);
    }
    let (walls, battering) = (war.battle.walls, army_damage(war, enemy_of(squad.side)));
    if squad.zone == Zone::Wall && walls <= battering && squad.blood / 2 > attack_damage(war) {
        Action::Move(Zone::Line)
    } else if let Some(id) = target {
        Action::Attack(Target::Squad(id))
    } else if walls > 2 * battering && check::may_move(war, me, Zone::Wall).is_ok() {
        Action::Move(Zone::Wall)
    } else {
        Action::Hold
    }
}

/// Where a squad with nobody in reach should go, if anywhere.
fn destination(war: &War, me: SquadId) -> Option<Zone> {
    if war[me].zone == Zone::Rear {
        Some(Zone::Line)
    } else if war[me].arm == Arm::Archers {
        archers_destination(war, me)
    } else {
        melee_destination(war, me)
    }
}

fn has_enemy_in(war: &War, side: SideId, place: Place) -> bool {
    war.army(enemy_of(side)).any(|id| war[id].place() == place)
}

/// A standstill favours one side, which can therefore let the other come.
fn can_wait(war: &War, me: SquadId) -> bool {
    war.favoured() == Some(war[me].side) && threat(war, me) == 0
}

fn archers_destination(war: &War, me: SquadId) -> Option<Zone> {
    let squad = &war[me];
    let is_screen = |id: SquadId| {
        war[id].arm != Arm::Archers && matches!(war[id].zone, Zone::Line | Zone::Field)
    };
    let is_screened = || war.battle.quiet_rounds == 0 && war.army(squad.side).any(is_screen);
    if squad.zone == Zone::Field {
        Some(Zone::Line)
    } else if !has_enemy_in(war, squad.side, squad.place()) && (can_wait(war, me) || is_screened())
    {
        None
    } else {
        Some(Zone::Field)
    }
}

fn melee_destination(war: &War, me: SquadId) -> Option<Zone> {
    let (squad, side) = (&war[me], war[me].side);
    let own_line_is_broken = has_enemy_in(war, side, Place::Line(side));
    let is_foot_on_line = |id: SquadId| war[id].arm == Arm::Infantry && war[id].zone == Zone::Line;
    if own_line_is_broken && squad.zone != Zone::EnemyLine {
        Some(Zone::Line)
    } else if has_enemy_in(war, side, Place::Field) {
        Some(Zone::Field)
    } else if squad.zone == Zone::EnemyLine {
        own_line_is_broken.then_some(Zone::Line)
    } else if squad.record.crossing.is_none() && can_wait(war, me) {
        None
    } else if squad.zone == Zone::Line && squad.is_mounted() && war.army(side).any(is_foot_on_line)
    {
        // Riders keep pace with the foot, so as not to arrive alone.
        Some(Zone::Field)
    } else {
        Some(Zone::EnemyLine)
    }
}

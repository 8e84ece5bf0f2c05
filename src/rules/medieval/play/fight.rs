//! Shooting, melee, losses and morale (M21, M26 to M29).

use super::context::Context;
use super::{cards, casualties, initiative};
use crate::rules::medieval::event::{Attack, CombatIncident, Heading, MoraleCheck, MoralePurpose};
use crate::rules::medieval::state::{
    Approach, CheckNumber, Factors, Retreat, Status, Task, Throw, UnitId, combat, morale, movement,
    randomizer,
};
use crate::rules::seam::Score;

/// Shoots at one target or two, which may shoot back.
pub fn shoot(cx: &mut Context, id: UnitId, target: UnitId, second: Option<UnitId>) {
    cx.report(Heading::Untitled);
    let targets = || [target].into_iter().chain(second);
    cx.game.board[id].trail.shot_at = Some(cx.game.board[target].at);
    let all = combat::volley(&cx.game.board, id, target).dice;
    let at_second = second.map_or(0, |_| all / 2);
    for (target, dice) in targets().zip([all - at_second, at_second]) {
        let throw = Throw { dice, ..combat::volley(&cx.game.board, id, target) };
        volley(cx, id, target, throw, Attack::Shoot);
    }
    for target in targets() {
        let board = &mut cx.game.board;
        if board[id].is_on_table() && combat::shoots_back(board, target, id) {
            board[target].turn.shot_back = true;
            initiative::mark_unbidden(board, target);
            let throw = combat::volley(board, target, id);
            volley(cx, target, id, throw, Attack::ShootBack);
        }
    }
    cx.report(Heading::Shooting { unit: id, target, second });
}

/// Resolves one volley, and says whether the target stood its ground.
fn volley(cx: &mut Context, id: UnitId, target: UnitId, throw: Throw, attack: Attack) -> bool {
    cx.game.board.lull.combat = true;
    let hits = throw_dice(cx, id, throw, attack);
    let lost = take_hits(cx, target, hits, id);
    follow_losses(cx, target, lost, None);
    lost == 0 || (cx.game.board[target].is_on_table() && stand_or_fall_back(cx, target, id, None))
}

pub fn charge(cx: &mut Context, id: UnitId, target: UnitId, approach: Approach) {
    let board = &mut cx.game.board;
    let meets_volley = combat::meets_with_volley(board, target, approach);
    (board[id].at, board[id].facing) = (approach.at, approach.at.towards(board[target].at));
    board.lull.near = true;
    board[id].turn.fought = true;
    board[target].turn.shot_back |= meets_volley;
    initiative::mark_unbidden(board, target);
    let arrives = !meets_volley
        || volley(cx, target, id, combat::volley(&cx.game.board, target, id), Attack::ShootFirst);
    if arrives {
        melee(cx, id, target, approach);
    } else {
        cx.record_combat(CombatIncident::ChargeStopped);
    }
    cx.report(Heading::Charge { unit: id, target, approach });
}

/// A unit that has not fought this turn fights the enemy before it.
pub fn fight_on(cx: &mut Context, id: UnitId) {
    if !cx.game.board[id].turn.fought
        && let Some((target, approach)) = combat::opponent(&cx.game.board, id)
    {
        cx.report(Heading::Untitled);
        melee(cx, id, target, approach);
        cx.report(Heading::MeleeGoesOn { unit: id, target });
    }
}

fn melee(cx: &mut Context, id: UnitId, target: UnitId, approach: Approach) {
    let board = &mut cx.game.board;
    let melee = combat::melee(board, id, target, approach);
    (board.lull.combat, board.lull.near) = (true, true);
    (board[id].turn.fought, board[target].turn.fought) = (true, true);
    if let Some(support) = melee.support {
        initiative::mark_unbidden(board, support);
        cx.record_combat(CombatIncident::Supported { unit: target, by: support });
    }
    let reply = if melee.answered { Attack::Countercharge } else { Attack::Strike };
    let dealt = throw_dice(cx, id, melee.attack, Attack::Strike);
    let taken = throw_dice(cx, target, melee.defence, reply);
    let (their_loss, own_loss) =
        (take_hits(cx, target, dealt, id), take_hits(cx, id, taken, target));
    follow_losses(cx, target, their_loss, Some(id));
    follow_losses(cx, id, own_loss, Some(target));
    let (loser, winner) = if dealt > taken { (target, id) } else { (id, target) };
    cx.tally(winner, Score::FightsWon, u8::from(dealt != taken));
    if dealt != taken && cx.game.board[loser].is_on_table() {
        stand_or_fall_back(cx, loser, winner, Some(winner));
    }
    turn_to_face(cx, target, id);
}

/// A unit with no enemy before it turns to face its attacker, if the two still touch.
fn turn_to_face(cx: &mut Context, id: UnitId, attacker: UnitId) {
    let board = &mut cx.game.board;
    let (unit, foe) = (board[id], board[attacker]);
    let touch = unit.is_on_table() && foe.is_on_table() && unit.at.distance(foe.at) == 1;
    if touch && combat::opponent(board, id).is_none() {
        board[id].facing = unit.at.towards(foe.at);
        cx.record_combat(CombatIncident::TurnedToFace(id));
    }
}

/// Rolls a unit's dice, and counts the hits.
pub fn throw_dice(cx: &mut Context, unit: UnitId, throw: Throw, attack: Attack) -> u8 {
    let purpose = match attack {
        Attack::Shoot | Attack::ShootBack | Attack::ShootFirst => "shooting",
        Attack::Strike | Attack::Countercharge => "melee",
    };
    let (commander, number) = (cx.game.board.commander(unit), throw.number.value());
    let (mut hits, mut rolls) = (0, Vec::new());
    for _ in 0..throw.dice {
        let (roll, is_hit) = cx.roll_check(commander, number, purpose, unit.key());
        hits += u8::from(is_hit);
        if cx.res.is_watched() {
            rolls.push(roll);
        }
    }
    cx.record_combat(CombatIncident::Threw { unit, attack, number: throw.number, rolls, hits });
    hits
}

/// Turns hits into lost stands (M28), and counts them.
fn take_hits(cx: &mut Context, id: UnitId, hits: u8, by: UnitId) -> u8 {
    let each = cx.game.board.options.hits_per_stand;
    let unit = &mut cx.game.board[id];
    let hits = hits + unit.hits;
    let lost = (hits / each).min(unit.stands);
    let left = unit.stands - lost;
    (unit.stands, unit.hits) = (left, hits % each);
    cx.tally_loss(id, lost, Some(by));
    if lost > 0 && left > 0 {
        cx.record_combat(CombatIncident::LostStands { unit: id, lost, left });
    }
    lost
}

/// Removes a unit with no stands left, or puts its personalities at risk for those that it lost.
/// `foe` is its enemy in a melee.
fn follow_losses(cx: &mut Context, id: UnitId, lost: u8, foe: Option<UnitId>) {
    if !cx.game.board[id].is_on_table() {
        lose_unit(cx, id, Status::Destroyed, foe);
    } else if lost > 0 {
        queue_personal_checks(cx, id, cx.game.board.options.personal_check.into(), foe);
    }
}

/// A personality checks once for a combat, at the worst number that it brings (M29).
fn queue_personal_checks(cx: &mut Context, id: UnitId, number: i32, captor: Option<UnitId>) {
    if !cx.game.board.is_grid() {
        return;
    }
    for who in cx.game.board.leading(id) {
        let is_his =
            |task: &Task| matches!(task, Task::Personal { who: other, .. } if *other == who);
        cx.personal_checks.retain(|task| !is_his(task));
        cx.personal_checks.push(Task::Personal { who, number, captor });
    }
}

fn lose_unit(cx: &mut Context, id: UnitId, status: Status, foe: Option<UnitId>) {
    queue_personal_checks(cx, id, cx.game.board.options.rout_check.into(), foe);
    casualties::remove(cx, id, status, foe);
}

/// Draws the randomizer, rolls the die, and says whether the unit passed (M21).
pub fn check_morale(
    cx: &mut Context,
    id: UnitId,
    number: CheckNumber,
    purpose: MoralePurpose,
) -> bool {
    let card = cards::turn_up(cx, "morale", id.key());
    let needed = number.value() + i32::from(card.map_or(0, randomizer));
    let (roll, passed) = cx.roll_check(cx.game.board.commander(id), needed, "morale", id.key());
    let check = MoraleCheck { number, card, needed, roll, passed };
    cx.record_combat(CombatIncident::Morale { unit: id, purpose, check });
    passed
}

/// Checks a unit's morale against `cause`, and says whether it stood (M28).
fn stand_or_fall_back(cx: &mut Context, id: UnitId, cause: UnitId, foe: Option<UnitId>) -> bool {
    let number = morale::number(&cx.game.board, id, morale::factors(&cx.game.board, id));
    if check_morale(cx, id, number, MoralePurpose::Stand) {
        return true;
    }
    let board = &mut cx.game.board;
    initiative::mark_unbidden(board, id);
    board[id].turn.fell_back = true;
    let stands = board[id].stands;
    if board[id].is_disordered() {
        cx.tally_loss(id, stands, Some(cause));
        lose_unit(cx, id, Status::Routed, foe);
        return false;
    }
    match movement::retreat(board, id, board[cause].at) {
        Retreat::OffTable => {
            cx.tally_loss(id, stands, Some(cause));
            lose_unit(cx, id, Status::Gone, foe);
        }
        Retreat::HemmedIn => {
            board[id].status = Status::Disordered;
            cx.record_combat(CombatIncident::HemmedIn(id));
        }
        Retreat::To(to) => {
            (board[id].status, board[id].at) = (Status::Disordered, to);
            cx.record_combat(CombatIncident::FellBack { unit: id, to });
        }
    }
    false
}

pub fn reorder(cx: &mut Context, id: UnitId, factors: Factors, modifier: i8) {
    let number = morale::number(&cx.game.board, id, factors).plus(modifier);
    if check_morale(cx, id, number, MoralePurpose::Reorder) {
        cx.game.board[id].status = Status::Steady;
    }
}

//! Carrying out commands, and what knights do without one (M14, M17, M20, M25).

use super::context::Context;
use super::{cards, fight, retainers};
use crate::rules::medieval::check::commands::{next_group, volley_target};
use crate::rules::medieval::event::{CommandIncident, Heading, Incident, PersonIncident};
use crate::rules::medieval::order::Action;
use crate::rules::medieval::state::{
    CommandKind, Pathfinder, PersonId, Retainer, Task, UnitId, enemy_of, morale, movement,
};
use crate::rules::seam::Audience;

/// Whether the giver has a receipt that says what the command was. If so, no report repeats it.
#[derive(Clone, Copy)]
pub enum Receipt {
    Given,
    None,
}

/// Pays for a command or sends it by a retainer, and carries it out if it arrives.
pub fn command(
    cx: &mut Context,
    unit: UnitId,
    action: Action,
    by: Option<Retainer>,
    receipt: Receipt,
) {
    match by {
        Some(retainer) => {
            if retainers::send(cx, unit, retainer) {
                perform(cx, unit, action, Receipt::None);
            }
        }
        None => {
            cards::pay(cx.game, unit);
            perform(cx, unit, action, receipt);
        }
    }
}

fn perform(cx: &mut Context, id: UnitId, action: Action, receipt: Receipt) {
    if matches!(action, Action::Charge(_) | Action::Shoot(..) | Action::Declare(CommandKind::Shoot))
    {
        cx.res.attack(id.side, enemy_of(id.side));
    }
    let unit = &mut cx.game.board[id];
    unit.turn.performed[action.kind() as usize] = true;
    let before = *unit;
    match action {
        Action::Charge(target) => {
            if let Ok(approach) = Pathfinder::new(&cx.game.board, id.side).charge(id, target) {
                cx.report(Heading::Untitled);
                fight::charge(cx, id, target, approach);
            }
            return;
        }
        Action::Shoot(target, second) => return fight::shoot(cx, id, target, second),
        Action::Reorder => {
            return fight::reorder(cx, id, morale::rally_factors(&cx.game.board, id), 0);
        }
        Action::Move(to, facing) => (unit.at, unit.facing) = (to, facing),
        Action::Form(formation, to) => (unit.at, unit.formation) = (to, formation),
        Action::Hold | Action::Declare(_) => {}
    }
    let incident = Incident::Command(CommandIncident::Obeyed { unit: id, action, before });
    match receipt {
        Receipt::Given => cx.notice(Audience::All, incident),
        Receipt::None => cx.record(incident),
    }
}

/// Sends each group among `units` straight ahead, for a point.
pub fn advance(cx: &mut Context, units: &[UnitId], max: u8) {
    let mut groups = movement::groups(&cx.game.board, units.iter().copied());
    // A group may be blocked by another that has yet to go.
    while let Some((index, squares)) = next_group(&cx.game.board, &cx.game.deck.held, &groups, max)
    {
        let group = groups.remove(index);
        cards::pay(cx.game, group[0]);
        for &id in &group {
            let unit = &mut cx.game.board[id];
            unit.turn.performed[CommandKind::Manoeuvre as usize] = true;
            unit.at = (0..squares).fold(unit.at, |at, _| at.step(unit.facing).unwrap_or(at));
        }
        cx.record(Incident::Command(CommandIncident::Advanced { group, squares }));
    }
    if !groups.is_empty() {
        cx.record(Incident::Command(CommandIncident::NotAdvanced(groups.concat())));
    }
}

/// Puts a shot on the agenda for each of the seat's units: one at a time, since a shot may end the
/// battle or call for a retainer.
pub fn call_volleys(cx: &mut Context) {
    let board = &mut cx.game.board;
    let own =
        board.units(board.active).filter(|(id, _)| board.seat_of(board.commander(*id)) == cx.actor);
    let volleys: Vec<Task> = own.map(|(id, _)| Task::Volley(id)).collect();
    board.agenda.extend(volleys);
}

pub fn shoot_easiest(cx: &mut Context, unit: UnitId) {
    if let Some(target) = volley_target(&cx.game.board, &cx.game.deck.held, unit) {
        command(cx, unit, Action::Shoot(target, None), None, Receipt::None);
    }
}

pub fn ride(cx: &mut Context, who: PersonId, unit: UnitId, leading: bool) {
    let person = &mut cx.game.board[who];
    (person.with, person.leading, person.has_ridden) = (unit.n, leading, true);
    // Deployment is secret.
    if cx.game.board.turn > 0 {
        let incident = Incident::Person(who, PersonIncident::Rode { unit, leading });
        cx.notice(Audience::All, incident);
    }
}

/// Knights whom nobody holds back charge, or else rush as near as they can.
pub fn charge_unbidden(cx: &mut Context, unit: UnitId) {
    let board = &mut cx.game.board;
    let Some(target) = movement::impetuous_target(board, unit) else { return };
    let paths = Pathfinder::new(board, unit.side);
    if let Ok(approach) = paths.charge(unit, target) {
        cx.report(Heading::Untitled);
        cx.record(Incident::Command(CommandIncident::ChargedUnbidden(unit)));
        fight::charge(cx, unit, target, approach);
    } else if let Some(to) = paths.nearest(unit, board[target].at) {
        (board[unit].at, board[unit].facing) = (to, to.towards(board[target].at));
        cx.record(Incident::Command(CommandIncident::RushedUnbidden { unit, to, target }));
    }
}

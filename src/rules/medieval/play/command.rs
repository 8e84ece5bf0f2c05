//! Carrying out commands (M17, M25).

use super::Play;
use crate::rules::medieval::field::board::Board;
use crate::rules::medieval::field::movement::Survey;
use crate::rules::medieval::field::pieces::{Duty, Retainer, UnitId};
use crate::rules::medieval::order::{Act, Order, Task};
use crate::rules::medieval::speech::labels;
use crate::rules::seam::Audience;
use crate::text::{count, list};

impl Play<'_, '_> {
    /// `unasked` is set where the giver has had no receipt that says what was done.
    pub(super) fn manage(&mut self, order: &Order, unasked: bool) {
        match *order {
            Order::Command { unit, act, by } => {
                let arrived = match by {
                    Some(retainer) => self.send(unit, retainer),
                    None => {
                        self.pay(unit);
                        true
                    }
                };
                if arrived {
                    self.perform(unit, act, unasked || by.is_some());
                }
            }
            Order::Advance { ref units, squares } => self.advance(units, squares),
            Order::Ride { who, unit, leading } => {
                let is_secret = self.game.board.turn == 0;
                let person = &mut self.game.board[who];
                (person.with, person.leading, person.has_ridden) = (unit.n, leading, true);
                if !is_secret {
                    self.announce(unasked, |board| labels::ride_text(board, who, unit, leading));
                }
            }
            _ => {}
        }
    }

    /// One at a time, since a shot may end the battle or call for a retainer.
    pub(super) fn call_volleys(&mut self) {
        let board = &mut self.game.board;
        let own = board
            .units(board.active)
            .filter(|(id, _)| board.seat_of(board.commander(*id)) == self.actor);
        let volleys: Vec<Task> = own.map(|(id, _)| Task::Volley(id)).collect();
        board.agenda.extend(volleys);
    }

    pub(super) fn loose(&mut self, unit: UnitId) {
        if let Some(target) = self.game.board.volley_target(&self.game.deck.held, unit) {
            self.manage(&Order::Command { unit, act: Act::Shoot(target, None), by: None }, true);
        }
    }

    /// Tells everyone what the giver's receipt already says.
    fn announce(&mut self, unasked: bool, line: impl FnOnce(&Board) -> String) {
        if unasked {
            self.say(line);
        } else {
            self.step.note(Audience::All, || line(&self.game.board));
        }
    }

    fn pay(&mut self, unit: UnitId) {
        self.game.deck.pay(&self.game.board, unit);
        self.game.board[unit].turn.spent += 1;
        self.recount(unit.side);
    }

    fn send(&mut self, unit: UnitId, retainer: Retainer) -> bool {
        let who = self.game.board.commander(unit);
        self.game.board[who].retainers[retainer as usize] = false;
        let (roll, arrived) = self.check(who, retainer.number(), "retainer", who.key());
        self.say(|board| {
            let (man, number) = (retainer.name(), retainer.number());
            let end = if arrived { "he gets through" } else { "he never arrives" };
            format!(
                "{} sends his {man} to {}: needs {number}, rolls {roll} → {end}.",
                board.who(who),
                board.name(unit)
            )
        });
        arrived
    }

    fn perform(&mut self, id: UnitId, act: Act, unasked: bool) {
        self.game.board[id].turn.performed[act.duty() as usize] = true;
        match act {
            Act::Charge(target) => {
                if let Ok(approach) = Survey::new(&self.game.board, id.side).charge(id, target) {
                    self.post_notes();
                    self.charge(id, target, approach);
                }
            }
            Act::Shoot(target, second) => self.shoot(id, target, second),
            Act::Reorder => self.reorder(id, self.game.board.rally_factors(id), 0),
            Act::Move(..) | Act::Form(..) | Act::Hold | Act::Declare(_) => {
                self.announce(unasked, |board| labels::act_text(board, id, act));
                let unit = &mut self.game.board[id];
                match act {
                    Act::Move(to, facing) => (unit.at, unit.facing) = (to, facing),
                    Act::Form(formation, to) => (unit.at, unit.formation) = (to, formation),
                    _ => {}
                }
            }
        }
    }

    fn advance(&mut self, units: &[UnitId], most: u8) {
        let mut groups = self.game.board.groups(units.iter().copied());
        // A group may be blocked by another that has yet to go.
        while let Some((index, squares)) = self.next_group(&groups, most) {
            let group = groups.remove(index);
            self.pay(group[0]);
            for &id in &group {
                let unit = &mut self.game.board[id];
                unit.turn.performed[Duty::Manoeuvre as usize] = true;
                unit.at = (0..squares).fold(unit.at, |at, _| at.step(unit.facing).unwrap_or(at));
            }
            let names = |board: &Board| list(group.iter().map(|id| board.name(*id)));
            self.say(|board| format!("{} advance {}.", names(board), count(squares, "square")));
        }
        if !groups.is_empty() {
            let names = |board: &Board| list(groups.iter().flatten().map(|id| board.name(*id)));
            self.say(|board| {
                format!(
                    "{} stay where they are: the way is blocked, or no card is left.",
                    names(board)
                )
            });
        }
    }

    fn next_group(&self, groups: &[Vec<UnitId>], most: u8) -> Option<(usize, u8)> {
        let board = &self.game.board;
        let survey = Survey::new(board, board.active);
        let is_paid =
            |id: UnitId| board.may_command(&self.game.deck.held, id, Duty::Manoeuvre, None).is_ok();
        let paid = groups.iter().enumerate().filter(|(_, group)| is_paid(group[0]));
        paid.map(|(index, group)| (index, survey.advance(group, most)))
            .find(|(_, squares)| *squares > 0)
    }
}

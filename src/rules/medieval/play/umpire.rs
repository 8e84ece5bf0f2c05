//! The umpire for people with real figures.

use super::Play;
use crate::rules::medieval::chance::{passes, randomizer};
use crate::rules::medieval::field::board::Board;
use crate::rules::medieval::field::combat::{Edge, Throw};
use crate::rules::medieval::field::morale::{Factor, Factors};
use crate::rules::medieval::field::pieces::{Fate, PersonId, State, UnitId};
use crate::rules::medieval::order::{Call, Mark, Test};
use crate::text::{bold, code, count, list};

impl Board {
    /// The dice of a test at a real table. For morale and a reorder it is one die, before the
    /// randomizer.
    pub fn test(&self, test: Test, id: UnitId, factors: Factors, modifier: i8) -> Throw {
        let (throw, dice) = match test {
            Test::Morale | Test::Reorder => {
                (Throw { dice: 1, number: self.nerve(id, factors) }, None)
            }
            Test::Shooting(target, dice) => {
                (self[id].volley(&self[target], factors.has(Factor::Cover)), dice)
            }
            Test::Melee(target, dice) => {
                let [charging, on_flank, led] =
                    [Factor::Charge, Factor::Flank, Factor::Led].map(|one| factors.has(one));
                (self[id].blows(&self[target], Edge { charging, on_flank, led }), dice)
            }
        };
        Throw {
            dice: dice.unwrap_or(throw.dice),
            number: throw.number.with(modifier != 0, modifier, "other"),
        }
    }
}

impl Play<'_, '_> {
    pub(super) fn umpire(&mut self, call: Call) {
        match call {
            Call::Check { number, dice } => {
                let rolls: Vec<u32> = (0..dice).map(|_| self.step.roll(20, "check", 0)).collect();
                let passed = rolls.iter().filter(|roll| passes(**roll, number)).count();
                let shown = rolls
                    .iter()
                    .map(|roll| if passes(*roll, number) { bold(roll) } else { roll.to_string() });
                let end = match (dice, passed) {
                    (1, 0) => "it fails".to_owned(),
                    (1, _) => "it succeeds".to_owned(),
                    _ => format!("{passed} of {dice} succeed"),
                };
                self.say(|_| {
                    format!("A check at {number}: {} → {end}.", shown.collect::<Vec<_>>().join(" "))
                });
            }
            Call::Draw(cards) => {
                let cards: Vec<_> = (0..cards)
                    .filter_map(|_| self.game.deck.turn_up(self.step, "randomizer", 0))
                    .collect();
                let sum: i32 = cards.iter().map(|card| i32::from(randomizer(*card))).sum();
                self.say(|_| {
                    format!("Randomizer: {} → {}.", list(&cards), bold(format!("{sum:+}")))
                });
            }
            Call::Test { test, unit, factors, modifier } => {
                self.test(test, unit, factors, modifier)
            }
            Call::Personal { who, number, captor } => self.personal_check(who, number, captor),
            Call::Loss { unit, stands, by } => self.loss(unit, stands, by),
            Call::Unit(id, mark) => {
                let unit = &mut self.game.board[id];
                let was_disordered = unit.is_disordered();
                unit.stands += u8::from(mark == Mark::Restored);
                let is_disordered =
                    mark == Mark::Disordered || (mark == Mark::Restored && was_disordered);
                unit.state = if is_disordered { State::Disordered } else { State::Steady };
                let (stands, state) = (count(unit.stands, "stand"), unit.state.name());
                self.say(|board| format!("{} have {stands}, and are {state}.", board.name(id)));
            }
            Call::Person(who, mark) => self.mark_person(who, mark),
            Call::Side(_, Mark::Apart) => {
                self.game.board.lull.near = false;
                self.say(|board| {
                    format!(
                        "In this turn no unit is within {} of an enemy.",
                        board.options.scale.inches(15)
                    )
                });
            }
            Call::Side(side, mark) => {
                self.game.board.army_mut(side).camp_entered = mark == Mark::CampEntered;
                let enemy = if mark == Mark::CampEntered { "An enemy" } else { "No enemy" };
                self.say(|board| {
                    format!(
                        "{enemy} is in the camp of {}. {}",
                        board.side_name(side),
                        losses(board, side)
                    )
                });
            }
            Call::Measure(_) => {}
        }
    }

    fn test(&mut self, test: Test, id: UnitId, factors: Factors, modifier: i8) {
        let throw = self.game.board.test(test, id, factors, modifier);
        match test {
            Test::Reorder => self.reorder(id, factors, modifier),
            Test::Morale => {
                if self.morale_check(id, throw.number, ["they stand", "they lose their nerve"]) {
                    return;
                }
                self.marker(id);
                let was = std::mem::replace(&mut self.game.board[id].state, State::Disordered);
                self.say(|_| match was {
                    State::Disordered => format!(
                        "They were disordered: if they rout, use {}.",
                        code("/medieval loss")
                    ),
                    _ => "They are disordered, and their commander gets a marker.".to_owned(),
                });
            }
            Test::Shooting(..) | Test::Melee(..) => {
                let is_melee = matches!(test, Test::Melee(..));
                let lull = &mut self.game.board.lull;
                (lull.combat, lull.near) = (true, lull.near || is_melee);
                let (purpose, doing) =
                    if is_melee { ("melee", "strike") } else { ("shooting", "shoot") };
                if self.throw(id, throw, purpose, doing) > 0 {
                    self.say(|board| {
                        let hits = count(board.options.hits_per_stand, "hit");
                        format!("A stand falls to {hits}, and its own side records the loss.")
                    });
                }
            }
        }
    }

    fn loss(&mut self, id: UnitId, stands: u8, by: Option<UnitId>) {
        let board = &mut self.game.board;
        board.lull.combat = true;
        board[id].stands = board[id].stands.saturating_sub(stands);
        let left = board[id].stands;
        if left == 0 {
            self.remove(id, State::Destroyed, by);
        } else {
            self.say(|board| {
                format!(
                    "{} lose {}, and have {left}.",
                    board.name(id),
                    bold(count(stands, "stand"))
                )
            });
        }
        self.say(|board| losses(board, id.side));
    }

    fn mark_person(&mut self, who: PersonId, mark: Mark) {
        let person = &mut self.game.board[who];
        let fate = match mark {
            Mark::Freed => return self.free(who),
            Mark::Wounded if !person.wounded => Fate::Wounded,
            Mark::Wounded | Mark::Dead => Fate::Dead,
            Mark::Captured => Fate::Captured,
            Mark::Swept => Fate::Swept,
            _ => return self.mark(who),
        };
        self.befall(who, fate, None);
    }

    fn mark(&mut self, commander: PersonId) {
        if let Some(who) = self.game.board.add_marker(commander) {
            self.say(|board| {
                format!("{} has {} now.", board.who(who), count(board[who].markers, "marker"))
            });
        }
    }
}

fn losses(board: &Board, side: u8) -> String {
    let (name, lost, limit) =
        (board.side_name(side), count(board.lost(side), "point"), board.army(side).break_point);
    format!("{name} has lost {lost}, and breaks at {limit}.")
}

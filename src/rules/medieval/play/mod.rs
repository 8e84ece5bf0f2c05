//! Playing the game on: all that rolls a die, draws a card or changes the table.

mod command;
mod ending;
mod fate;
mod fight;
mod go;
mod muster;
mod umpire;

pub use fate::{PERSONAL_CHECK, ROUT_CHECK};

use super::Medieval;
use super::chance::{chance, passes};
use super::field::board::{Board, Phase};
use super::field::combat::Throw;
use super::field::pieces::{PersonId, UnitId};
use super::order::{Order, Task};
use crate::rules::seam::{Audience, Card, Seat, Step, Tone};
use crate::text::bold;

/// One step of a game, with the lines of the post that it is writing.
pub struct Play<'a, 'b> {
    pub game: &'a mut Medieval,
    pub step: &'a mut Step<'b>,
    /// The seat whose order this is. It may be giving it by DM, so it gets a copy of each result.
    actor: Option<Seat>,
    lines: Vec<String>,
    /// Personal checks, which wait until the combat that caused them is over.
    perils: Vec<Task>,
}

impl<'a, 'b> Play<'a, 'b> {
    pub fn new(game: &'a mut Medieval, step: &'a mut Step<'b>, actor: Option<Seat>) -> Self {
        Self { game, step, actor, lines: Vec::new(), perils: Vec::new() }
    }

    pub fn order(&mut self, order: &Order) {
        let side = self
            .actor
            .and_then(|seat| self.game.board.player(seat))
            .map_or(0, |player| player.side);
        match order {
            Order::Buy(list, notes) => self.buy(side, list.clone(), notes),
            Order::ReadyMade => self.buy(side, self.ready_made(side), &[]),
            Order::Deploy { .. }
            | Order::Banner(_)
            | Order::Camp(_)
            | Order::Terrain(..)
            | Order::ClearTerrain => {
                self.set_up(side, order);
            }
            Order::Command { .. } | Order::Advance { .. } | Order::Ride { .. } => {
                self.manage(order, false)
            }
            Order::Delegate(line) => {
                self.game.board.agenda.extend(self.actor.map(|seat| Task::Delegated(seat, *line)))
            }
            Order::Volley => self.call_volleys(),
            Order::Redraw(who, retainer) => self.redraw(*who, *retainer),
            Order::Answer(answer) => self.answer(*answer),
            Order::Umpire(call) => self.umpire(*call),
            Order::Standing(_) | Order::Focus(_) | Order::Toggle(_) => {}
        }
        if let Some(seat) = self.actor {
            self.game.note_habits(seat, order);
        }
        self.run();
        // The next order is chosen from the table, so it stands above the buttons.
        let board = &self.game.board;
        let is_seen = matches!(board.phase, Phase::Muster | Phase::Go)
            && !matches!(order, Order::Standing(_));
        if let Some(seat) =
            self.actor.filter(|_| is_seen && board.is_grid() && board.question.is_none())
        {
            self.step.show_map(Audience::Seat(seat));
        }
    }

    /// Works through the agenda until it is empty, a player must be asked, or the battle ends.
    pub fn run(&mut self) {
        loop {
            self.judge();
            let board = &mut self.game.board;
            self.perils.drain(..).rev().for_each(|task| board.agenda.push_front(task));
            if board.phase == Phase::Over {
                (board.question, board.agenda) = Default::default();
            }
            let Some(task) = board.question.is_none().then(|| board.agenda.pop_front()).flatten()
            else {
                break;
            };
            match task {
                Task::Initiative(who) => self.initiative(who),
                Task::OpenGo => self.open_go(),
                Task::Personal { who, number, captor } => self.personal_check(who, number, captor),
                Task::Delegated(seat, line) => self.delegated(seat, line),
                Task::Volley(unit) => self.loose(unit),
                Task::Impetuous(unit) => self.impetuous(unit),
                Task::FightOn(unit) => self.fight_on(unit),
                Task::EndGo => self.end_go(),
            }
        }
        self.post_notes();
    }

    fn say(&mut self, line: impl FnOnce(&Board) -> String) {
        if self.step.is_watched() {
            self.lines.push(line(&self.game.board));
        }
    }

    /// Posts what has been said under a title.
    fn post(&mut self, tone: Tone, title: impl FnOnce(&Board) -> String) {
        if self.lines.is_empty() {
            return;
        }
        let card = Card::new(title(&self.game.board)).lines(self.lines.drain(..)).tone(tone);
        if let Some(seat) = self.actor {
            self.step.tell(Audience::Seat(seat), || card.clone());
        }
        self.step.tell(Audience::All, || card);
    }

    fn post_notes(&mut self) {
        self.post(Tone::Plain, |_| String::new());
    }

    /// Tells each seat of a side.
    pub fn confide(&mut self, side: u8, card: impl Fn(&Board) -> Card) {
        for seat in self.game.board.seats(side) {
            self.step.tell(Audience::Seat(seat), || card(&self.game.board));
        }
    }

    /// One check (M1), as the die and whether it passed.
    fn check(
        &mut self,
        of: PersonId,
        number: i32,
        purpose: &'static str,
        piece: u32,
    ) -> (u32, bool) {
        let roll = self.step.roll(20, purpose, piece);
        let passed = passes(roll, number);
        if let Some(seat) = self.step.is_watched().then(|| self.game.board.seat_of(of)).flatten() {
            self.step.luck(seat, chance(number), f64::from(u8::from(passed)));
        }
        (roll, passed)
    }

    /// Rolls a unit's dice, shows them with the hits in bold, and counts the hits.
    fn throw(&mut self, unit: UnitId, throw: Throw, purpose: &'static str, doing: &str) -> u8 {
        let (commander, number) = (self.game.board.commander(unit), throw.number.value());
        let (mut hits, mut dice) = (0, Vec::new());
        for _ in 0..throw.dice {
            let (roll, hit) = self.check(commander, number, purpose, unit.key());
            hits += u8::from(hit);
            dice.extend(
                self.step.is_watched().then(|| if hit { bold(roll) } else { roll.to_string() }),
            );
        }
        let total =
            || if hits == 0 { "no hit".to_owned() } else { bold(crate::text::count(hits, "hit")) };
        self.say(|board| {
            format!(
                "{} {doing}, needing {}: {} → {}",
                board.name(unit),
                throw.number,
                dice.join(" "),
                total()
            )
        });
        hits
    }

    fn marker(&mut self, unit: UnitId) {
        let commander = self.game.board.commander(unit);
        self.game.board.add_marker(commander);
    }

    /// Brings a side's open counts of cards up to date.
    pub fn recount(&mut self, side: u8) {
        for (person, n) in self.game.board.army_mut(side).persons.iter_mut().zip(0..) {
            person.cards =
                super::deck::hand(&self.game.deck.held, PersonId { side, n }).count() as u8;
        }
    }
}

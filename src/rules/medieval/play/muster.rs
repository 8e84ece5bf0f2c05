//! Turn 0: randomizers, buying, deploying, and the meeting of the armies (M8 to M13, M24).

use std::sync::Arc;

use super::Play;
use crate::rules::medieval::army::bill;
use crate::rules::medieval::army::list::List;
use crate::rules::medieval::chance::randomizer;
use crate::rules::medieval::field::board::Phase;
use crate::rules::medieval::field::deploy::piece_squares;
use crate::rules::medieval::field::pieces::Banner;
use crate::rules::medieval::order::Order;
use crate::rules::medieval::speech::status;
use crate::rules::medieval::view::Purse;
use crate::rules::seam::{Audience, Card, Tone};

impl Play<'_, '_> {
    pub fn begin(&mut self) {
        self.game.board.phase = Phase::Muster;
        let (agreed, draws) =
            (self.game.board.options.points, self.game.board.terms(0).randomizers());
        for side in 0..2 {
            let deck = &mut self.game.deck;
            let cards: Vec<_> = (0..draws)
                .filter_map(|_| deck.turn_up(self.step, "secret points", side.into()))
                .collect();
            let total = agreed
                .saturating_add_signed(cards.iter().map(|card| i32::from(randomizer(*card))).sum());
            let purse = Arc::new(Purse { total, cards });
            self.confide(side, |board| {
                Card::new("Your muster").line(status::purse_line(board, &purse))
            });
            self.game.purses[usize::from(side)] = purse;
        }
        let board = &self.game.board;
        self.step.tell(Audience::All, || {
            let (south, north) = (board.side_name(0), board.side_name(1));
            let lines = [
                format!("The heralds of {south} and {north} have ridden out, and the shires are answering."),
                format!("Each side raises about {agreed} points of troops in secret. Then the armies meet."),
            ];
            Card::new("The muster").lines(lines).tone(Tone::Opening)
        });
        if board.is_grid() {
            self.step.show_map(Audience::All);
        }
    }

    fn total(&self, side: u8) -> u32 {
        self.game.purses[usize::from(side)].total
    }

    pub(super) fn ready_made(&self, side: u8) -> List {
        let board = &self.game.board;
        board.scenario.ready_made(side, board.terms(self.total(side)))
    }

    pub(super) fn buy(&mut self, side: u8, list: List, notes: &[String]) {
        let total = self.total(side);
        self.game.board.raise(side, list, total);
        for (_, habits) in &mut self.game.habits {
            habits.focus = habits.focus.filter(|unit| unit.side != side);
        }
        self.confide(side, |board| {
            let title = format!("The army of {}", board.side_name(side));
            bill::card(title, &board.army(side).list, board.terms(total)).footer(notes.join(" "))
        });
    }

    pub(super) fn set_up(&mut self, side: u8, order: &Order) {
        let board = &mut self.game.board;
        match *order {
            Order::Deploy { unit, at, facing, formation } => {
                if let Some(other) = board.unit_at(at) {
                    board[other].at = board[unit].at;
                }
                (board[unit].at, board[unit].facing, board[unit].formation) =
                    (at, facing, formation);
            }
            Order::Banner(unit) => {
                let commander = board.commander(unit);
                board[commander].banner = Banner::With(unit.n);
            }
            Order::Camp(corner) => board.army_mut(side).camp = corner,
            Order::Terrain(kind, at) => board.army_mut(side).chosen.push((kind, at)),
            _ => board.army_mut(side).chosen.clear(),
        }
        if !board.may_camp(side, board.army(side).camp) {
            board.pitch_camp(side);
        }
    }

    /// Ends turn 0. Silence has bought the ready-made army.
    pub fn meet(&mut self) {
        for side in 0..2 {
            if self.game.board.army(side).units.is_empty() {
                self.buy(side, self.ready_made(side), &[]);
            }
            let board = &mut self.game.board;
            for (kind, at) in std::mem::take(&mut board.army_mut(side).chosen) {
                piece_squares(at)
                    .for_each(|square| Arc::make_mut(&mut board.land).set(square, kind));
            }
        }
        self.game.board.turn = 1;
        for side in 0..2 {
            self.step.tell(Audience::All, || status::order_of_battle(&self.game.board, side));
        }
        let [south, north] = [0, 1].map(|side| self.game.board[self.game.board.warlord(side)].rank);
        let roll = (south == north).then(|| self.step.roll(20, "first go", 0));
        let first = u8::from(roll.map_or(north > south, |roll| roll > 10));
        self.say(|board| match roll {
            Some(roll) => format!(
                "The Warlords are of one rank, and a die of {roll} gives {} the first go.",
                board.side_name(first)
            ),
            None => format!(
                "{} has the higher rank, so {} goes first.",
                board.who(board.warlord(first)),
                board.side_name(first)
            ),
        });
        self.game.board.first = first;
        // Or the side that waits would be left with the muster's buttons.
        self.confide(1 - first, |board| {
            Card::note(format!("The armies have met, and {} goes first.", board.side_name(first)))
        });
        for seat in self.game.board.seats(1 - first) {
            self.step.show_map(Audience::Seat(seat));
        }
        self.begin_turn();
        self.run();
    }
}

//! What a viewer may know: the open table, and their own side's list, total and cards.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Medieval;
use super::deck::{Deck, Held};
use super::field::board::{Army, Board};
use super::field::pieces::UnitId;
use super::order::Habits;
use crate::rules::dice::{FastRng, PlayingCard};
use crate::rules::seam::{Seat, Viewer};

/// A side's own total, and the randomizers that made it (M9).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Purse {
    pub total: u32,
    pub cards: Vec<PlayingCard>,
}

#[derive(Debug, PartialEq)]
pub struct View {
    pub viewer: Viewer,
    pub side: Option<u8>,
    pub board: Board,
    pub purses: [Option<Arc<Purse>>; 2],
    pub held: Vec<Held>,
    pub habits: Habits,
}

impl View {
    pub fn of(game: &Medieval, viewer: Viewer) -> Self {
        let side = match viewer {
            Viewer::Seat(seat) => game.board.player(seat).map(|player| player.side),
            Viewer::Room(room) => u8::try_from(room.0).ok().filter(|side| *side < 2),
            Viewer::Public | Viewer::Gm => None,
        };
        let knows = |other: u8| viewer == Viewer::Gm || side == Some(other);
        let mut board = game.board.clone();
        for hidden in (0..2).filter(|side| game.board.turn == 0 && !knows(*side)) {
            *board.army_mut(hidden) = Army::default();
        }
        Self {
            viewer,
            side,
            board,
            purses: [0, 1].map(|side| knows(side).then(|| game.purses[usize::from(side)].clone())),
            held: game.deck.held.iter().filter(|held| knows(held.by.side)).copied().collect(),
            habits: if let Viewer::Seat(seat) = viewer {
                game.habits_of(seat)
            } else {
                Habits::default()
            },
        }
    }

    pub fn seat(&self) -> Option<Seat> {
        if let Viewer::Seat(seat) = self.viewer { self.side.map(|_| seat) } else { None }
    }

    /// The unit that the seat's buttons are turned to.
    pub fn focus(&self) -> Option<UnitId> {
        self.habits.focus.filter(|focus| self.own_units().any(|unit| unit == *focus))
    }

    pub fn purse(&self, side: u8) -> Option<&Purse> {
        self.purses[usize::from(side)].as_deref()
    }

    /// Whether this is the seat that buys its side's army.
    pub fn is_warlord(&self) -> bool {
        self.seat().and_then(|seat| self.board.player(seat)).is_some_and(|player| player.post == 0)
    }

    /// Deals the hidden hands from the cards that the viewer does not hold.
    pub fn guess(&self, rng: &mut FastRng) -> Medieval {
        let mut deck = Deck::new();
        deck.stock.retain(|card| self.held.iter().all(|held| held.card != *card));
        deck.held.clone_from(&self.held);
        let hidden = (0..2).filter(|side| self.purse(*side).is_none());
        for (by, person) in hidden.flat_map(|side| self.board.persons(side)) {
            for _ in 0..usize::from(person.cards).min(deck.stock.len()) {
                let card = deck.stock.remove(rng.below(deck.stock.len()));
                deck.held.push(Held { by, card, on: None });
            }
        }
        let usual = || Arc::new(Purse { total: self.board.options.points, cards: Vec::new() });
        Medieval {
            board: self.board.clone(),
            deck,
            purses: self.purses.clone().map(|purse| purse.unwrap_or_else(usual)),
            habits: self.seat().map(|seat| (seat, self.habits)).into_iter().collect(),
        }
    }
}

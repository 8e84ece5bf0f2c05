//! The one deck, and the cards that personalities hold (M2, M19).

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::ids::{PersonId, UnitId};
use crate::rules::dice::{PlayingCard, Rank};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HeldCard {
    pub by: PersonId,
    pub card: PlayingCard,
    /// The unit that it has been laid on in this go.
    pub on: Option<u8>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Deck {
    pub stock: Vec<PlayingCard>,
    pub used: Vec<PlayingCard>,
    pub held: Vec<HeldCard>,
}

impl Deck {
    pub fn new() -> Self {
        Self { stock: PlayingCard::deck(), used: Vec::new(), held: Vec::new() }
    }

    pub fn play(&mut self, card: PlayingCard) {
        self.used.push(card);
        if card.rank() == Rank::Joker {
            self.shuffle_back();
        }
    }

    pub fn shuffle_back(&mut self) {
        self.stock.append(&mut self.used);
        // In order, so that whoever checks a draw can tell which card it picked.
        self.stock.sort();
    }

    /// Puts a personality's lowest cards away until he holds `keep`.
    pub fn discard_to(&mut self, person: PersonId, keep: usize) {
        let over = hand(&self.held, person).count().saturating_sub(keep);
        for _ in 0..over {
            if let Some(index) = lowest(&self.held, person, 0) {
                self.used.push(self.held.remove(index).card);
            }
        }
    }

    /// The cards that were laid on units are used, whatever is left of their points.
    pub fn gather(&mut self) {
        while let Some(index) = self.held.iter().position(|held| held.on.is_some()) {
            let card = self.held.remove(index).card;
            self.play(card);
        }
    }

    /// Pays for one more command to a unit. If one higher card pays for all that the unit has done,
    /// it takes the place of the lower one, so that the order of commands wastes nothing.
    pub fn pay(&mut self, board: &Board, unit: UnitId) {
        if credit(&self.held, board, unit) > 0 {
            return;
        }
        let person = board.commander(unit);
        let laid = self.held.iter().position(|held| held.by == person && held.on == Some(unit.n));
        let higher = laid.and_then(|laid| lowest(&self.held, person, points(self.held[laid].card)));
        if let (Some(laid), Some(_)) = (laid, higher) {
            self.held[laid].on = None;
        }
        if let Some(index) = higher.or_else(|| lowest(&self.held, person, 0)) {
            self.held[index].on = Some(unit.n);
        }
    }
}

/// What a card pays for, in commands.
pub fn points(card: PlayingCard) -> u8 {
    match card.rank() {
        Rank::Number => 1,
        Rank::Face => 2,
        Rank::Ace | Rank::Joker => 3,
    }
}

/// What a card adds to a number.
pub fn randomizer(card: PlayingCard) -> i8 {
    points(card) as i8 * if card.is_red() { -1 } else { 1 }
}

/// The cards that a personality has not played.
pub fn hand(held: &[HeldCard], person: PersonId) -> impl Iterator<Item = PlayingCard> {
    held.iter().filter(move |held| held.by == person && held.on.is_none()).map(|held| held.card)
}

/// The position of his lowest card that is worth more than `above`.
pub fn lowest(held: &[HeldCard], person: PersonId, above: u8) -> Option<usize> {
    let free = held.iter().enumerate().filter(|(_, held)| held.by == person && held.on.is_none());
    free.filter(|(_, held)| points(held.card) > above)
        .min_by_key(|(_, held)| points(held.card))
        .map(|(index, _)| index)
}

/// The points left on the cards that lie on a unit.
pub fn credit(held: &[HeldCard], board: &Board, unit: UnitId) -> u8 {
    let laid = held.iter().filter(|held| held.by.side == unit.side && held.on == Some(unit.n));
    laid.map(|held| points(held.card)).sum::<u8>().saturating_sub(board[unit].turn.spent)
}

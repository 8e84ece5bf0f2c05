//! A deck of 54 playing cards.

use std::fmt;

use serde::{Deserialize, Serialize};

const RANKS: [&str; 13] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
/// Black and red in turn, as the two jokers are.
const SUITS: [(char, char); 4] = [('S', '♠'), ('H', '♥'), ('C', '♣'), ('D', '♦')];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlayingCard(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rank {
    Ace,
    Number,
    Face,
    Joker,
}

impl PlayingCard {
    pub fn deck() -> Vec<Self> {
        (0..54).map(Self).collect()
    }

    /// Reads `AS`, `10H`, or `RJ` and `BJ` for the jokers.
    pub fn parse(typed: &str) -> Option<Self> {
        Self::deck().into_iter().find(|card| card.code().eq_ignore_ascii_case(typed))
    }

    pub fn is_red(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn rank(self) -> Rank {
        match self.0 / 4 {
            0 => Rank::Ace,
            1..=9 => Rank::Number,
            10..=12 => Rank::Face,
            _ => Rank::Joker,
        }
    }

    fn face(self) -> Option<(&'static str, (char, char))> {
        Some((RANKS.get(usize::from(self.0 / 4))?, SUITS[usize::from(self.0 % 4)]))
    }

    fn code(self) -> String {
        match self.face() {
            Some((rank, (letter, _))) => format!("{rank}{letter}"),
            None => if self.is_red() { "RJ" } else { "BJ" }.to_owned(),
        }
    }
}

impl fmt::Display for PlayingCard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.face() {
            Some((rank, (_, symbol))) => write!(f, "{rank}{symbol}"),
            None => f.write_str(if self.is_red() { "red joker" } else { "black joker" }),
        }
    }
}

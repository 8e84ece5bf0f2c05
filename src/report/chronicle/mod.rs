//! The whole war with the fog lifted, as one HTML page that needs no script and nothing from
//! outside.
//!
//! All strings are [marked text](crate::text). Whatever is empty is left out of the page.

mod budget;
mod markup;
mod overview;
mod quotes;
mod saga;
mod scenes;
mod summary;
#[cfg(test)]
mod tests;
mod turn;

use crate::rules::seam::{Card, Drawing, Luck};

pub(crate) use self::saga::{Beat, BeatKind, Chapter, Saga, Tide};
pub(crate) use self::scenes::DEED;
pub use crate::compat::report::chronicle::*;

/// The most that Discord takes as an attachment from any server.
const MAX_BYTES: usize = 8 << 20;

#[derive(Clone, Debug, Default)]
pub struct Chronicle {
    pub name: String,
    /// A line below the name, such as the scenario and the dates.
    pub about: String,
    /// Who won, in a few words.
    pub outcome: String,
    /// How it ended, as the rules tell it.
    pub story: String,
    /// The GM's last word.
    pub epilogue: String,
    pub sides: Vec<Side>,
    pub turns: Vec<Turn>,
    pub seed: String,
    /// The hash of the seed, as published at the start.
    pub commitment: String,
    /// The head of the log's hash chain.
    pub head: String,
}

#[derive(Clone, Debug, Default)]
pub struct Side {
    pub name: String,
    /// 0xRRGGBB.
    pub colour: u32,
    pub won: bool,
    pub players: Vec<Player>,
}

#[derive(Clone, Debug, Default)]
pub struct Player {
    /// The seat: "Prince Yotaro", "Lion Karo".
    pub title: String,
    /// Who held it.
    pub name: String,
    pub luck: LuckTotal,
}

/// The sum of a seat's [`Luck`], in thousandths of a success.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LuckTotal {
    pub throws: u64,
    pub expected: u64,
    pub got: u64,
}

impl LuckTotal {
    pub fn add(&mut self, luck: Luck) {
        self.throws += 1;
        self.expected += u64::from(luck.expected);
        self.got += u64::from(luck.got);
    }
}

#[derive(Clone, Debug, Default)]
pub struct Turn {
    pub title: String,
    /// The true map, as the turn opened.
    pub map: Option<Drawing>,
    pub cards: Vec<(Told, Card)>,
    pub orders: Vec<Order>,
    /// What the GM did: edits, undos, set rolls.
    pub acts: Vec<String>,
    pub letters: Vec<Letter>,
}

/// Who heard of a card at the time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Told {
    All,
    /// A room, a seat or the GM, by name.
    Only(String),
    /// A near miss or the like, which is first told here.
    Nobody,
}

#[derive(Clone, Debug)]
pub struct Order {
    pub giver: String,
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct Letter {
    pub from: String,
    pub to: String,
    pub text: String,
}

/// The page, under 8 MiB. A long war loses maps first, then the tails of its wordiest turns, and
/// says so.
pub fn html(chronicle: &Chronicle) -> String {
    html_with(chronicle, &Saga::default())
}

/// The same, told as a story.
pub(crate) fn html_with(chronicle: &Chronicle, saga: &Saga) -> String {
    let (before, after) = summary::around(chronicle, saga);
    let around = summary::page(chronicle, saga, &[&before, &after]).0.len();
    let turns = turn::all(&chronicle.turns, saga, MAX_BYTES.saturating_sub(around));
    summary::page(chronicle, saga, &[&before, &turns, &after]).into_string()
}

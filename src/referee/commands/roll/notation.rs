//! A roll, as data.

use std::fmt;

use crate::text::typed;

/// Why a roll was not made, as a sentence.
pub type Cause = String;

#[derive(Debug)]
pub struct Roll {
    pub repeats: usize,
    pub sum: Sum,
    /// What the total is compared with.
    pub goal: Option<Test>,
    /// "advantage" or "disadvantage", which the dice have already been changed for.
    pub edge: Option<&'static str>,
    pub remark: String,
}

#[derive(Debug)]
pub enum Sum {
    Number(i64),
    Dice(Dice),
    Negative(Box<Sum>),
    Brackets(Box<Sum>),
    /// With a word in square brackets.
    Noted(Box<Sum>, String),
    /// The sign is one of `+-*×/`.
    Pair(Box<Sum>, char, Box<Sum>),
}

#[derive(Debug)]
pub struct Dice {
    pub count: usize,
    pub die: Die,
    /// In the order in which they apply.
    pub modifiers: Vec<Modifier>,
    /// How the modifiers were written.
    pub suffix: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Die {
    Sides(i64),
    Percent,
    /// It shows -1, 0 or 1.
    Fate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modifier {
    Keep(Choice),
    Drop(Choice),
    Explode(Test, Often),
    Reroll(Test, Often),
    /// One more die, if any passes.
    AddOne(Test),
    AtLeast(i64),
    AtMost(i64),
    /// Each die that passes counts so much, and its face counts no more.
    Count(Test, i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Highest(usize),
    Lowest(usize),
    Passing(Test),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Often {
    Once,
    Always,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Is(i64),
    AtLeast(i64),
    AtMost(i64),
}

impl Test {
    pub fn passes(self, value: i64) -> bool {
        match self {
            Self::Is(wanted) => value == wanted,
            Self::AtLeast(least) => value >= least,
            Self::AtMost(most) => value <= most,
        }
    }
}

impl Die {
    pub fn faces(self) -> std::ops::RangeInclusive<i64> {
        match self {
            Self::Sides(sides) => 1..=sides,
            Self::Percent => 1..=100,
            Self::Fate => -1..=1,
        }
    }
}

impl Dice {
    pub fn new(count: usize, die: Die) -> Self {
        Self { count, die, modifiers: Vec::new(), suffix: String::new() }
    }

    pub fn counts_successes(&self) -> bool {
        self.modifiers.iter().any(|modifier| matches!(modifier, Modifier::Count(..)))
    }
}

impl Roll {
    /// How many dice it asks for.
    pub fn dice(&self) -> usize {
        self.repeats * self.sum.count()
    }
}

impl Sum {
    pub fn count(&self) -> usize {
        match self {
            Self::Number(_) => 0,
            Self::Dice(dice) => dice.count,
            Self::Negative(sum) | Self::Brackets(sum) | Self::Noted(sum, _) => sum.count(),
            Self::Pair(left, _, right) => left.count() + right.count(),
        }
    }

    /// From left to right.
    pub fn dice(&mut self) -> Vec<&mut Dice> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Dice(dice) => vec![dice],
            Self::Negative(sum) | Self::Brackets(sum) | Self::Noted(sum, _) => sum.dice(),
            Self::Pair(left, _, right) => left.dice().into_iter().chain(right.dice()).collect(),
        }
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Dice(Dice { count, die, suffix, .. }) => match die {
                Die::Sides(sides) => write!(f, "{count}d{sides}{suffix}"),
                Die::Percent => write!(f, "{count}d%{suffix}"),
                Die::Fate => write!(f, "{count}dF{suffix}"),
            },
            Self::Negative(sum) => write!(f, "-{sum}"),
            Self::Brackets(sum) => write!(f, "({sum})"),
            Self::Noted(sum, note) => write!(f, "{sum} [{}]", typed(note)),
            Self::Pair(left, sign, right) => write!(f, "{left}{sign}{right}"),
        }
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Is(number) => write!(f, "exactly {number}"),
            Self::AtLeast(number) => write!(f, "{number} or more"),
            Self::AtMost(number) => write!(f, "{number} or less"),
        }
    }
}

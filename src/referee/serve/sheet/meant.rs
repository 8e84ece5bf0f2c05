//! What some words of DM text come to.

use crate::rules::reading::{Doubt, Talk};
use crate::rules::seam::{Choice, Command, Link, Refusal};

/// The most readings that are offered for one order.
const MAX_OFFERS: usize = 5;

#[derive(Clone)]
pub enum Meant {
    /// With the command that gives it, unless it is a button's.
    Order(Choice, Option<Command>),
    Ready,
    Unready,
    Undo,
    TakeBack(String),
    Menu(Link<Choice>),
}

impl Meant {
    pub fn order(choice: Choice) -> Self {
        Self::Order(choice, None)
    }

    fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Order(one, _), Self::Order(other, _)) => one.order == other.order,
            (Self::TakeBack(one), Self::TakeBack(other)) => one == other,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

/// Why something was not taken.
pub enum Why {
    Refused(Refusal),
    /// It could mean each of its offers.
    Unclear,
    Doubt(Doubt),
    Talk(Talk),
}

impl From<Refusal> for Why {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

pub enum Outcome {
    Sure(Meant),
    /// With what may have been meant.
    Not(Why, Vec<Meant>),
}

impl Outcome {
    pub fn refused(refusal: Refusal) -> Self {
        Self::Not(refusal.into(), Vec::new())
    }
}

pub fn distinct(all: impl IntoIterator<Item = Meant>) -> Vec<Meant> {
    let mut kept: Vec<Meant> = Vec::new();
    for meant in all {
        if kept.len() < MAX_OFFERS && !kept.iter().any(|other| other.is_same(&meant)) {
            kept.push(meant);
        }
    }
    kept
}

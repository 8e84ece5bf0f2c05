//! How far a transaction has come with its request's lines, which a later edit must know.

use crate::referee::campaign::recent::{LineId, WHOLE};

/// What has come of a line, from the least to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    /// It was refused, or was no order.
    #[default]
    Failed,
    /// It was taken, and is about no order: Ready, for one.
    Other,
    /// It gave an order, or took one back.
    Order,
    /// An edit has left it as it was, so it is not read again.
    Kept,
}

/// Who gives the orders that are being given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Line(LineId),
    /// An edit, to take an old one back.
    Edit,
    /// `undo`. Its orders are no deed, so that the next one goes further back.
    Undo,
}

impl Default for Source {
    fn default() -> Self {
        Self::Line(WHOLE)
    }
}

#[derive(Debug, Default)]
pub struct Progress {
    pub source: Source,
    /// That of the line that is being read.
    pub fate: Fate,
    pub lines: Vec<(LineId, Fate)>,
    /// The lines are only being counted.
    pub surveys: bool,
    /// The lines that an edit leaves as they are.
    pub kept: Vec<LineId>,
    /// In an edit of a message that was taken: whether it has taken an order back.
    pub withdrew: Option<bool>,
    /// The turn has closed meanwhile, and what was done in it is forgotten.
    pub closed: bool,
}

impl Progress {
    pub fn note(&mut self, fate: Fate) {
        self.fate = self.fate.max(fate);
    }
}

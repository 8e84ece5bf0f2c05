//! What the referee needs for the story: who is with whom, and what waits for the GM.

use super::{Audience, Command, Seat};

/// Seats that can hear each other, each of which may know that the others are there.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Company {
    /// Where they are, as all of them may know it: "Sakai", "the war room".
    pub name: String,
    pub seats: Vec<Seat>,
    /// Where their speech is posted. With none they are a meeting, which gets a scene of its own.
    pub heard_in: Option<Audience>,
}

impl Company {
    /// Characters who have met.
    pub fn meeting(name: impl Into<String>, seats: Vec<Seat>) -> Self {
        Self { name: name.into(), seats, heard_in: None }
    }

    /// Seats that all read one channel or room.
    pub fn heard_in(audience: Audience, name: impl Into<String>, seats: Vec<Seat>) -> Self {
        Self { heard_in: Some(audience), ..Self::meeting(name, seats) }
    }
}

/// Something of a rule set's own that waits for the GM's answer, such as an offer to an ally.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Petition<O> {
    pub from: Seat,
    /// One line, for a list.
    pub title: String,
    /// What has been said and offered so far.
    pub lines: Vec<String>,
    /// The GM's orders that answer it.
    pub answers: Vec<O>,
    /// Labelled commands of the rule set that open a form. Their options name things as `#3`, since
    /// they go in a button's id.
    pub forms: Vec<(String, Command)>,
}

impl<O> Petition<O> {
    pub fn new(from: Seat, title: impl Into<String>) -> Self {
        let (lines, answers, forms) = (Vec::new(), Vec::new(), Vec::new());
        Self { from, title: title.into(), lines, answers, forms }
    }

    pub(crate) fn map<T>(self, change: impl FnMut(O) -> T) -> Petition<T> {
        let Self { from, title, lines, answers, forms } = self;
        Petition { from, title, lines, answers: answers.into_iter().map(change).collect(), forms }
    }
}

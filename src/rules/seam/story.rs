//! What the referee needs for the story: who is with whom, who sees an order happen, and what waits
//! for the GM.

use serde::{Deserialize, Serialize};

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

/// Who is shown the words that go with an order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Witnesses {
    /// It happens at once, before these eyes.
    Now(Vec<Audience>),
    /// It waits, and a later step says who saw it.
    Later(Cue),
}

impl Witnesses {
    pub const NONE: Self = Self::Now(Vec::new());
}

/// What the words of an order wait for. This is a stored format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Cue {
    /// A seat's later order with the same number takes its place. With none it takes that of all.
    pub(crate) slot: Option<u32>,
    /// As [`Sighting`] has it. It is blank for an order that only takes another back.
    pub(crate) sign: String,
    /// Says when they were spoken, and nothing that a witness may not know.
    pub(crate) occasion: String,
    /// It is for a later turn, and so outlasts this one.
    pub(crate) is_queued: bool,
}

impl Cue {
    pub(crate) fn on(slot: u32, sign: impl Into<String>, occasion: &str) -> Self {
        Self { slot: Some(slot), sign: sign.into(), occasion: occasion.into(), is_queued: false }
    }

    pub(crate) fn taking_back(slot: Option<u32>) -> Self {
        Self { slot, ..Self::default() }
    }
}

/// The sign of a [`Cue`] whose time has come, and someone who saw it.
pub(crate) type Sighting = (String, Audience);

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

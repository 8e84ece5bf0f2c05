//! What each person has done in this turn, for `undo` and for edits. This is a stored format. No rule
//! depends on it, and no export has it.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::referee::ids::MemberId;
use crate::rules::dice::{Cause, Dice, FastRng};
use crate::rules::seam::{Actor, DynView, Game, Record, Seat, Step};
use crate::text::plain;

/// The fingerprint of one order as it was typed. It has none of the words.
pub type LineId = u32;
/// Stands for the whole of a request that was not read line by line.
pub const WHOLE: LineId = 0;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recent {
    pub member: MemberId,
    pub seat: Option<Seat>,
    /// The oldest first.
    pub deeds: Vec<Deed>,
    /// The latest message of which a deed has been dropped for room.
    pub forgotten: i64,
}

/// What one request did.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Deed {
    pub request: i64,
    /// The DM that it was, or that it was an edit of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<i64>,
    /// That message's lines that have been taken, by this deed or by an earlier one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<LineId>,
    /// Its other lines.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub failed: Vec<LineId>,
    pub steps: Vec<Done>,
}

/// One step of a deed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Done {
    /// `None` for an order by which an edit took an old one back.
    pub line: Option<LineId>,
    /// What to call it.
    pub text: String,
    pub effect: Effect,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    Ready,
    /// A command that is no order, such as a letter.
    Command,
    /// An order that rolled, told someone something, or answered a short window.
    Final,
    Noted(Noted),
}

/// An order that was only noted, and the lines of `/orders` that it changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Noted {
    pub order: Value,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub added: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub removed: Vec<String>,
}

impl Noted {
    /// Whether `/orders` shows what it did. It does not show a stance, for one.
    pub fn is_listed(&self) -> bool {
        !(self.added.is_empty() && self.removed.is_empty())
    }
}

impl Done {
    pub fn noted(&self) -> Option<&Noted> {
        if let Effect::Noted(noted) = &self.effect { Some(noted) } else { None }
    }

    pub fn is_unlisted(&self) -> bool {
        self.noted().is_some_and(|noted| !noted.is_listed())
    }

    /// Its lines of `/orders`, or else its own text.
    pub fn name(&self) -> String {
        let listed = self.noted().filter(|noted| !noted.added.is_empty());
        listed.map_or_else(|| self.text.clone(), |noted| noted.added.join(" "))
    }
}

impl Recent {
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = &Done> {
        self.deeds.iter().flat_map(|deed| &deed.steps)
    }

    /// Drops the oldest deeds, until the rest take no more than so many bytes.
    pub fn trim(&mut self, mut room: usize) {
        let overflows = |deed: &Deed| {
            room = room.saturating_sub(serde_json::to_vec(deed).map_or(0, |json| json.len()));
            room == 0
        };
        if let Some(last) = self.deeds.iter().rposition(overflows) {
            let dropped = self.deeds.drain(..=last).filter_map(|deed| deed.message);
            self.forgotten = dropped.fold(self.forgotten, i64::max);
        }
    }
}

/// A game that is made up from a view. What is tried on it cannot depend on a secret.
pub fn made_up(view: &dyn DynView) -> Box<dyn Game> {
    view.guess(&mut FastRng::new(0))
}

/// Applies an order, and says whether that rolled nothing and told nobody anything.
pub fn applies_quietly(game: &mut dyn Game, seat: Seat, order: &Value) -> bool {
    struct Watched(FastRng, bool);
    impl Dice for Watched {
        fn pick(&mut self, len: usize, cause: Cause) -> usize {
            self.1 = true;
            self.0.pick(len, cause)
        }
    }
    let (mut dice, mut record) = (Watched(FastRng::new(0), false), Record::default());
    let mut step = Step::new(&mut dice, &mut record, 24 * 60 * 60);
    game.apply(Actor::Seat(seat), order, &mut step).is_ok() && !dice.1 && record.events.is_empty()
}

/// The lines of a view's `/orders`.
pub fn listed(view: &dyn DynView) -> Vec<String> {
    view.given().into_iter().map(|given| given.text).collect()
}

/// The lines that are left when each of `taken` has taken one like it away.
pub fn minus(lines: &[String], taken: &[String]) -> Vec<String> {
    let mut counts: HashMap<String, isize> = HashMap::new();
    taken.iter().for_each(|line| *counts.entry(plain(line)).or_default() += 1);
    let is_left = |line: &&String| {
        let count = counts.entry(plain(line)).or_default();
        *count -= 1;
        *count < 0
    };
    lines.iter().filter(is_left).cloned().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_deeds_make_room_and_their_messages_are_known_to_be_forgotten() {
        let deed = |id| Deed { request: id, message: Some(id), ..Deed::default() };
        let deeds = (1..=9).map(deed).collect();
        let mut recent = Recent { member: MemberId(0), seat: None, deeds, forgotten: 0 };
        recent.trim(2 * serde_json::to_vec(&deed(1)).unwrap().len() + 1);
        assert_eq!((recent.deeds, recent.forgotten), (vec![deed(8), deed(9)], 7));
    }
}

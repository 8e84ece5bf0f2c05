//! A GM's own world: changing the names in a scenario file, and in a lobby that was opened from it.
//!
//! Each rule set says what can be changed with a [`World`](super::seam::world::World). An [`Edit`]
//! is what one form changed, and is logged. A [`Draft`] is the file with the edits so far.

mod draft;
mod entries;
pub(crate) mod lines;
mod merge;
mod paths;

pub(crate) use self::draft::{Draft, Edit, HEADER, Reopened};
pub(crate) use self::entries::Entry;

//! Released paths that have been renamed or replaced. Each still works, and each is deprecated.
//!
//! A module here is re-exported whole by the module of the same name. A rule set's file is a child
//! of that rule set instead, since it needs its private parts. Nothing in the crate uses any of them.

pub(crate) mod ledger;
pub(crate) mod referee;
pub(crate) mod report;
pub(crate) mod root;
mod rules;
pub(crate) mod store;

pub(crate) use rules::{computer, dice, kit, seam};

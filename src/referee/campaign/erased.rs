//! What stands in for a row of words that has been erased.

use crate::ledger::digest;
use crate::text::{plain, words};

/// Each differs, so that pieces named by them can be told apart.
pub fn stand_in(key: &str) -> String {
    format!("[erased {}]", &digest(key)[..4])
}

/// Whether marked text is only such a stand-in.
pub fn is_erased(text: &str) -> bool {
    words::keys(text).next().is_some_and(|key| plain(text) == stand_in(key))
}

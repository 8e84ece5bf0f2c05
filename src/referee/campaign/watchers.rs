//! Those who follow a war without a seat. This is a stored format.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::referee::ids::MemberId;

/// Each costs a DM for every public report.
pub const MAX_WATCHERS: usize = 50;
pub const MAX_SEEING: usize = 10;

/// How the log's line ends when the GM lets someone see everything. An import looks for it, so it
/// must not follow any rewording.
pub const LET_SEE: &str = " watch, and see every secret.";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Watchers {
    /// None has a seat or is a GM.
    pub all: Vec<MemberId>,
    /// Those of them whom the GM lets see everything.
    pub seeing: Vec<MemberId>,
    /// Those who ever did.
    pub saw: BTreeSet<MemberId>,
}

impl Watchers {
    pub fn has(&self, member: MemberId) -> bool {
        self.all.contains(&member)
    }

    pub fn see_all(&self, member: MemberId) -> bool {
        self.seeing.contains(&member)
    }

    /// An import's watchers never asked for this campaign, and its GM never let them in. Who saw is
    /// made anew from its log.
    pub fn cut_to(&mut self, _sides: usize, _seats: usize) {
        self.all.clear();
        self.seeing.clear();
    }
}

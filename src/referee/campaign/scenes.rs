//! The meetings that are going on. This is a stored format.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scenes {}

impl Scenes {
    /// Bounds what an import has brought, and drops what was so only in its old channel.
    pub fn cut_to(&mut self, _sides: usize, _seats: usize) {}
}

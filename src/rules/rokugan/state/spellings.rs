//! The provinces' names and labels, ready to be searched. A sheet looks up hundreds of names, and
//! a map may have 10,000.

use std::sync::OnceLock;

use super::land::{Province, ProvinceId};
use crate::rules::kit::graph;
use crate::text::names::{self, NameError};
use crate::text::plain;

/// Up to this many spellings are all compared with what was typed.
const MAX_COMPARED: usize = 100;
/// Of more, only so many of the likeliest are. It is more than a refusal lists.
const SHORTLIST: usize = 12;

/// Each province's name and label, worked out when first needed.
#[derive(Debug, Default)]
pub struct Spellings(OnceLock<Vec<(Spelling, Option<Spelling>)>>);

/// Spellings follow from the provinces, so they never make two lands differ.
impl PartialEq for Spellings {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Spellings {}

impl Spellings {
    pub fn of(&self, provinces: &[Province]) -> &[(Spelling, Option<Spelling>)] {
        let both = |it: &Province| (Spelling::of(&it.name), it.label.as_deref().map(Spelling::of));
        self.0.get_or_init(|| provinces.iter().map(both).collect())
    }
}

#[derive(Debug)]
pub struct Spelling {
    text: String,
    /// Folded, with a space before and after each word.
    spaced: String,
    /// Folded, with no spaces.
    tight: String,
    /// The pairs of adjacent letters, hashed to a bit each.
    pairs: u128,
}

impl Spelling {
    pub fn of(text: &str) -> Self {
        let folded = names::fold(text);
        let tight = folded.replace(' ', "");
        let bit = |pair: &[u8]| 1 << ((u32::from(pair[0]) * 37 + u32::from(pair[1])) % 128);
        let pairs = tight.as_bytes().windows(2).fold(0, |pairs, pair| pairs | bit(pair));
        Self { text: plain(text), spaced: format!(" {folded} "), tight, pairs }
    }

    /// As [`names::same`].
    fn is_same(&self, other: &Self) -> bool {
        self.tight == other.tight
    }

    /// How far it is from what was typed: first in the order in which [`names::find`] prefers its
    /// matches, and then by the pairs of letters that only one of them has.
    fn distance(&self, typed: &Self) -> u32 {
        let start = typed.spaced.trim_end();
        if self.is_same(typed) {
            u32::from(self.text != typed.text.trim()) + u32::from(self.spaced != typed.spaced)
        } else if self.spaced.contains(&typed.spaced) {
            3
        } else if self.spaced.contains(start) || self.tight.starts_with(&typed.tight) {
            4
        } else {
            5 + (self.pairs ^ typed.pairs).count_ones()
        }
    }
}

/// Finds the province that [`names::find`] would.
pub fn find<'a>(
    typed: &str,
    among: impl Iterator<Item = (&'a Spelling, ProvinceId)>,
) -> Result<ProvinceId, NameError> {
    let (wanted, among) = (Spelling::of(typed), among.collect::<Vec<_>>());
    let distances: Vec<u32> = among.iter().map(|(it, _)| it.distance(&wanted)).collect();
    let max = if among.len() > MAX_COMPARED { SHORTLIST } else { MAX_COMPARED };
    let likeliest = graph::nearest(0..among.len(), max, |at| distances[at]);
    names::find("province", typed, likeliest.into_iter().map(|at| (&among[at].0.text, among[at].1)))
}

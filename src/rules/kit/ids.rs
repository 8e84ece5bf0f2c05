//! Ids that are positions in a list, and small sets of them.

use std::fmt;
use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

use crate::rules::seam::SideId;

pub trait Id: Copy {
    fn index(self) -> usize;
    /// `None` if there is no such id.
    fn from_index(index: usize) -> Option<Self>;
}

impl Id for SideId {
    fn index(self) -> usize {
        self.0.into()
    }

    fn from_index(index: usize) -> Option<Self> {
        index.try_into().ok().map(Self)
    }
}

/// A set of ids below 16. It is stored as a number, with one bit for each.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct IdSet<T>(u16, #[serde(skip)] PhantomData<T>);

impl<T: Id> IdSet<T> {
    fn bit(id: T) -> u16 {
        u32::try_from(id.index()).ok().and_then(|index| 1_u16.checked_shl(index)).unwrap_or(0)
    }

    pub(crate) fn has(self, id: T) -> bool {
        self.0 & Self::bit(id) != 0
    }

    pub(crate) fn set(&mut self, id: T, is_member: bool) {
        self.0 = if is_member { self.0 | Self::bit(id) } else { self.0 & !Self::bit(id) };
    }

    pub(crate) fn with(mut self, id: T, is_member: bool) -> Self {
        self.set(id, is_member);
        self
    }

    pub(crate) fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// From the lowest id.
    pub(crate) fn iter(self) -> impl Iterator<Item = T> + Clone {
        let indexes = 0..(u16::BITS - self.0.leading_zeros()) as usize;
        indexes.filter(move |index| self.0 >> index & 1 == 1).filter_map(T::from_index)
    }
}

impl<T> Default for IdSet<T> {
    fn default() -> Self {
        Self(0, PhantomData)
    }
}

impl<T: Id + fmt::Debug> fmt::Debug for IdSet<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl<T: Id> FromIterator<T> for IdSet<T> {
    fn from_iter<I: IntoIterator<Item = T>>(ids: I) -> Self {
        ids.into_iter().fold(Self::default(), |set, id| set.with(id, true))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_is_stored_as_its_bits() {
        let set: IdSet<SideId> = [15, 2, 0].map(SideId).into_iter().collect();
        assert_eq!(serde_json::to_string(&set).unwrap(), "32773");
        assert_eq!(serde_json::from_str::<IdSet<SideId>>("32773").unwrap(), set);
        assert!(set.with(SideId(2), false).iter().eq([SideId(0), SideId(15)]));
        assert!(!set.has(SideId(200)));
    }
}

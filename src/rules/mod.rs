//! The rule sets: pure state machines, with no clock, I/O or Discord type.

pub mod computer;
pub mod dice;
mod erased;
pub mod gor;
pub mod kit;
pub mod medieval;
pub(crate) mod reading;
mod registry;
pub mod rokugan;
pub mod seam;
mod skeleton;
pub mod skyrim;
pub mod tsuke;
pub(crate) mod world;

pub use registry::Registry;

impl Registry {
    /// Every rule set that the program ships, one line each.
    pub fn standard() -> Self {
        let mut all = Self::default();
        all.add::<tsuke::Tsuke>();
        all.add::<rokugan::Rokugan>();
        all.add::<gor::Gor>();
        all.add::<skyrim::Skyrim>();
        all.add::<medieval::Medieval>();
        all
    }
}

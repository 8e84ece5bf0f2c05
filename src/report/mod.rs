//! What people read, built from cards and drawings.

pub mod chronicle;

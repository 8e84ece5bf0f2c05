//! A campaign to and from an export, with little of it in memory at a time.

pub mod moving;
pub mod pack;
mod snapshots;
pub mod unpack;

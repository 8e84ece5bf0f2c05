//! Tools that a rule set may use. None of them knows which game it serves.

pub(crate) mod abridge;
pub mod canvas;
pub(crate) mod chart;
pub mod contest;
pub(crate) mod fields;
pub(crate) mod graph;
pub(crate) mod house;
pub(crate) mod ids;
pub(crate) mod later;
pub(crate) mod named;
pub(crate) mod pronouns;
pub mod scenario;
pub(crate) mod suggest;
pub(crate) mod titles;

pub use crate::compat::kit::*;
